"""`explore` and replays, in pygame and LÖVE."""

import shutil
import time
from xml.etree import ElementTree

import pytest
from exploring import ROOT, Project

LOOP = "        keys = pygame.key.get_pressed()\n"
MEND = ("else WALLS[wall].left", "else WALLS[wall].right")


def with_kit(engine, folder, *command):
    project = Project(ROOT / "examples/walker" / engine, folder, *command)
    shutil.copytree(ROOT / "kits" / engine, project.folder, dirs_exist_ok=True)
    return project


@pytest.fixture
def walker(tmp_path):
    return with_kit("pygame", tmp_path, "/usr/bin/python3", "main.py")


def test_a_pygame_bug_gets_its_line_and_a_replay_that_fails_until_it_is_mended(walker):
    walker.change("main.py", LOOP, LOOP + """\
        for path in ("score.txt", __import__("os").path.expanduser("~/.score")):
            open(path, "w").close()
""")
    before = walker.contents()
    first = walker.errors(frames=2000)[0]
    assert walker.contents() == before
    assert first["lines"][0]["text"].endswith(MEND[0])
    assert "Give --trust" in walker.finish(walker.start("check", "cases"), 2)
    assert "It still occurs on frame" in walker.check(1, "--junit", "report.xml")
    assert ElementTree.parse(walker.root / "report.xml").find(".//failure") is not None
    walker.change("main.py", *MEND)
    assert " 0 failed" in walker.check(0)
    walker.change("main.py", "Rect(40, 82", "Rect(280, 82")
    walker.change("main.py", "dx, dy = 2 *", "dx, dy = 0 *")
    assert "no longer comes to" in walker.check(1)


def test_a_love_game_gives_the_same_with_any_number_of_jobs(tmp_path):
    walker = with_kit("love", tmp_path)
    main = walker.folder / "main.lua"
    main.write_text("debug = true\n" + main.read_text())
    walker.change("main.lua", "function love.load()",
                  'function love.load()\n  love.filesystem.write("save", "1")')
    before = walker.contents()
    alone = walker.explore(1, "--jobs=1")
    assert alone.startswith("kept-velocity") and "1 error and 0 notes" in alone
    assert walker.explore(1, "--jobs=3") == alone
    assert walker.contents() == before
    assert [path.name for path in (walker.root / "cases").iterdir()] == ["kept-velocity-1.replay.json"]
    walker.check(1)
    walker.explore(0, "--baseline=known.jsonl", "--update")
    assert "1 in the baseline" in walker.explore(0, "--baseline=known.jsonl", "--seed=2")
    walker.change("main.lua", "if player.on_floor then player.vy", "if is_stopped then player.vy")
    walker.check(0)
    assert "0 errors and 0 notes" in walker.explore(0)


def tiled_game(folder):
    """Its tiles are those of examples/lint: 1 is grass, 2 is earth, and 4 is grass that is no wall."""
    game = Project(ROOT / "tests/kits/tiled", folder)
    shutil.copy(ROOT / "kits/love/tilescope.lua", game.folder)
    shutil.copy(ROOT / "examples/lint/tiles.png", game.folder)
    rows = ["2000000000002"] * 2 + ["2000000011002", "2000000022002", "2111111122112"]
    walls = ", ".join('{id = %d, properties = {["collidable"] = true}}' % tile for tile in (0, 1))
    game.append("level.lua", """return {
        luaversion = "5.1", width = 13, height = 5, tilewidth = 16, tileheight = 16,
        tilesets = {{name = "t", firstgid = 1, tilewidth = 16, tileheight = 16, image = "tiles.png",
                     tiles = {%s}}},
        layers = {{type = "tilelayer", name = "Tiles", data = {%s}}}}""" % (walls, ",".join("".join(rows))))
    return game


def test_a_tile_of_a_map_that_sti_loads_is_named(tmp_path):
    game = tiled_game(tmp_path)
    assert "floor tiles in level.lua" in game.explore(0)
    game.change("level.lua", "2,1,1,1,1,1,1,1,2", "2,1,1,1,4,4,1,1,2")
    (error,) = game.errors()
    assert (error["cause"], error["where"]["file"]) == ("missing-shape", "level.lua")
    game.check(1)
    game.change("level.lua", "tiles = {{", 'tiles = {{id = 3, properties = {["collidable"] = true}}, {')
    game.check(0)


def test_a_filter_that_makes_every_wall_one_way_gets_its_line(tmp_path):
    game = tiled_game(tmp_path)
    game.change("main.lua", "if other.layer then", "if other.x % 192 == 0 then")
    printed = game.explore(0)
    assert "goes sideways into walls" in printed and "main.lua:30, if other.x" in printed


def test_little_coverage_is_no_all_clear(tmp_path):
    walker = with_kit("love", tmp_path)
    walker.change("main.lua", "120 * way", "5 * way")
    walker.change("main.lua", "if player.on_floor then player.vy", "if is_stopped then player.vy")
    assert "This is no all-clear: only" in walker.explore(2, "--junit=report.xml", frames=1000)
    assert ElementTree.parse(walker.root / "report.xml").find(".//error") is not None


@pytest.mark.parametrize("code, words", [
    ("1 / 0", "ZeroDivisionError"),
    ("while True: pass", "made no progress for 1 s"),
])
def test_a_game_that_fails_keeps_what_was_found(walker, code, words):
    walker.change("main.py", LOOP, f"{LOOP}        if pygame.time.get_ticks() > 9000:\n            {code}\n")
    printed = walker.explore(2, "--timeout=1")
    assert words in printed and "Replay: cases/" in printed


@pytest.mark.parametrize("old, new, words", [
    ("import pygame\n", "import pygame, missing\n", "does not start: it exited with status 1"),
    ("with tilescope.move(player, dx, dy):", "if True:", "logged no move"),
    ("dx, dy = 2 *", "dx, dy = 0 *", "no key moves player"),
])
def test_a_game_that_cannot_be_played_says_why(walker, old, new, words):
    walker.change("main.py", old, new)
    assert words in walker.explore(2)


def test_a_game_without_the_kit_is_told_how_to_get_it(walker):
    (walker.folder / "tilescope.py").unlink()
    assert "tilescope kit pygame" in walker.explore(2)


def test_a_killed_explorer_leaves_no_game_and_the_next_removes_its_copy(walker):
    process = walker.start(*walker.explore_arguments(10**9))
    while not walker.processes():
        time.sleep(0.02)
    process.kill()
    process.communicate()
    for _ in range(500):
        time.sleep(0.02 if walker.processes() else 0)
    assert walker.processes() == []
    walker.change("main.py", "import pygame\n", "import missing\n")
    walker.explore(2)
