"""What only Windows can get wrong. The Linux program says what is right."""

import json
import signal
import struct
import subprocess

import pytest
from conftest import PACKAGE, ROOT, is_running, until, windows_path

HELPER = ROOT / "tests/windows/helper.c"
TALL_BOX = "scenes/01-tall-box.scene.json"
LOG_LINES = (ROOT / "examples/logs/snag.jsonl").read_bytes().splitlines(keepends=True)


def first_result(space, solver, *more):
    space.copy(TALL_BOX, "s.json")
    _, output, errors = space.windows("run", "s.json", "--json", "--solver", solver, *more)
    assert output, errors
    return json.loads(output.splitlines()[0])


def test_the_package_needs_only_windows_and_a_click_opens_no_console(space):
    for name, subsystem in (("tilescope.exe", 2), ("tilescope.com", 3)):
        image = (PACKAGE / name).read_bytes()
        assert struct.unpack_from("<H", image, struct.unpack_from("<I", image, 0x3C)[0] + 92)[0] == subsystem
        assert b"PerMonitorV2" in image
        assert b"--type=14" in space.call("wrestool", "-l", PACKAGE / name).stdout, "an icon"
        table = space.call("x86_64-w64-mingw32-objdump", "-p", PACKAGE / name).stdout.decode().lower()
        needed = {line.split()[-1].removesuffix(".dll") for line in table.splitlines() if "dll name:" in line}
        assert "kernel32" in needed
        assert needed <= set(
            "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version "
            "winmm".split()
        )
    assert "Mike Pall" in (PACKAGE / "third_party/licences.txt").read_text()
    assert space.windows("check", windows_path(PACKAGE / "examples/scenes"))[1].endswith(
        "23 passed, 0 failed\n"
    )


@pytest.mark.parametrize(
    "search",
    [
        "--solver quad --solver pixel --walk --vary",
        "--solver sat --solver foot --with slopes,movers,sizes",
        "--solver lua:snag.lua",
    ],
)
def test_a_hunt_and_its_cases_are_those_of_linux(space, search):
    space.copy("solvers/seam_snagger.lua", "snag.lua")
    hunt = [
        "hunt",
        *search.split(),
        "--size",
        "4x4-30x30",
        "--speed",
        "12",
        "--moves",
        "10000",
        "--json",
        "-o",
        "例",
    ]
    ours = space.windows(*hunt)
    cases = {path.name: path.read_bytes() for path in (space / "例").iterdir()}
    (space / "例").rename(space / "from-windows")
    assert ours[:2] == space.linux(*hunt)[:2]
    assert cases and cases == {path.name: path.read_bytes() for path in (space / "例").iterdir()}


def test_paths_outside_ascii_and_backslashes_reach_linux_whole(space):
    space.copy("solvers/seam_snagger.lua", "код/ядро.lua")
    space.write("код/解.lua", 'return require("ядро")')
    space.write("étage/床.txt", "........\n........\n########\n")
    status, output, errors = space.windows(
        "hunt",
        windows_path(space / "étage/床.txt"),
        "--solver",
        "lua:код\\解.lua",
        "--size",
        "12x12",
        "--speed",
        "4",
        "--moves",
        "5000",
        "-o",
        "場\\合",
    )
    assert status == 1, errors
    assert "場/合/" in output
    status, output, errors = space.linux("check", "場/合", "--trust")
    assert (status, errors) == (1, ""), "Linux finds the script, and sees the fault"
    assert space.windows("check", "場\\合", "--trust") == (status, output, errors)
    assert "無.json: cannot read it" in space.windows("run", "無.json")[2]


def test_a_plugin_runs_and_its_crash_is_named(space):
    space.compile(ROOT / "examples/solvers/axis.c", "軸.dll", "-shared")
    assert first_result(space, "plugin:軸.dll")["to"] == [20, 32]
    space.write(
        "bad.c",
        """#include <stdio.h>
        #include "tilescope_plugin.h"
        int32_t tilescope_plugin_version(void) { return 1; }
        const char* tilescope_step(const tilescope_map* m, const tilescope_move* v, tilescope_result* r) {
          puts("last words");
          return *(const char* volatile*)0;
        }""",
    )
    space.compile(space / "bad.c", "bad.dll", "-shared")
    assert first_result(space, "plugin:bad.dll")["error"].endswith(
        "(access violation); it last printed: last words"
    )
    space.write("text.dll", "no code")
    assert "not a DLL for 64-bit Windows" in first_result(space, "plugin:text.dll")["error"]


def test_a_plugin_finds_its_dlls_and_can_be_rebuilt_while_it_runs(space):
    space.write("p/part.c", "__declspec(dllexport) double twenty(void) { return 20; }")
    space.compile(space / "p/part.c", "p/part.dll", "-shared")
    space.write(
        "p/a.c",
        """#include <stdio.h>
        #include "tilescope_plugin.h"
        double twenty(void);
        int32_t tilescope_plugin_version(void) { fclose(fopen("loaded", "w")); return 1; }
        const char* tilescope_step(const tilescope_map* m, const tilescope_move* v, tilescope_result* r) {
          r->x = twenty(), r->y = 32;
          return 0;
        }""",
    )
    space.compile(space / "p/a.c", "p/a.dll", "-shared", space / "p/part.dll")
    space.start(
        PACKAGE / "tilescope.com", *"hunt --solver plugin:p/a.dll --size 4x4 --speed 1 --moves 1e12".split()
    )
    until((space / "p/loaded").exists, "the plugin to be loaded")
    assert first_result(space, "plugin:p/a.dll")["to"] == [20, 32]
    start_game(space, "private-log", "p/a.dll")


def test_a_program_gets_its_quoted_arguments(space):
    space.compile(HELPER, "my solver.exe")
    assert first_result(space, 'exec:"my solver.exe" "two words"')["to"] == [20, 32]
    assert "exited with status" in first_result(space, "exec:missing.exe")["error"]


def test_an_endless_script_is_stopped(space):
    space.write("loop.lua", "return function() while true do end end")
    assert "no reply within" in first_result(space, "lua:loop.lua", "--timeout", "0.5")["error"]


def test_no_child_outlives_a_killed_program(space):
    space.compile(HELPER, "helper.exe")
    space.copy(TALL_BOX, "s.json")
    program = space.start(PACKAGE / "tilescope.com", "run", "s.json", "--solver", "exec:helper hang")
    until(lambda: is_running("helper(.exe)? sleep"), "the solver's own child")
    program.kill()
    until(lambda: not is_running("helper(.exe)? +(sleep|hang)"), "the children to end")


def start_game(space, how, log="game.jsonl"):
    space.compile(HELPER, "helper.exe")
    game = space.start("helper.exe", how, log, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    assert game.stdout.readline().strip() == b"open"
    return game


def test_a_log_that_the_game_holds_open_is_followed_until_ctrl_c(space):
    game = start_game(space, "log")
    game.stdin.write(b"".join(LOG_LINES[:3]))
    with open(space / "out", "wb") as output:
        judge = space.start(PACKAGE / "tilescope.com", "judge", "game.jsonl", "--follow", stdout=output)
    game.stdin.write(b"".join(LOG_LINES[3:]))
    until(lambda: "seam, " in (space / "out").read_text(), "the problem")
    judge.send_signal(signal.SIGINT)
    judge.wait(30)
    until(lambda: (space / "game.jsonl").read_bytes() == b"".join(LOG_LINES), "the game")
    summary = space.linux("judge", "game.jsonl")
    assert space.windows("judge", "game.jsonl") == summary
    assert space.windows("judge", "-", input=b"".join(LOG_LINES))[:2] == summary[:2]
    assert "moves judged" in (space / "out").read_text().splitlines()[-1], "it ends with its summary"


def test_a_log_that_the_game_keeps_to_itself_is_explained(space):
    start_game(space, "private-log")
    status, _, errors = space.windows("judge", "game.jsonl", "--follow")
    assert status == 2
    assert "game.jsonl: cannot read it" in errors


def test_a_save_that_cannot_replace_its_file_leaves_it_whole_and_no_draft(space):
    space.write("level.txt", "....\n####\n")
    space.write(".tilescope-draft-0", "left by a crash")
    for _ in range(2):
        assert space.windows("import", "level.txt", "-o", "game.json")[0] == 0
    assert sorted(path.name for path in space.folder.iterdir()) == ["game.json", "level.txt"]
    saved = (space / "game.json").read_bytes()
    start_game(space, "log", "game.json")
    status, _, errors = space.windows("import", "level.txt", "--tile", "8x8", "-o", "game.json")
    assert status == 2
    assert "Does another program have it open?" in errors
    assert (space / "game.json").read_bytes() == saved
    assert not list(space.folder.glob(".tilescope-draft*"))


def test_a_game_is_explored_from_a_copy_and_its_replay_is_checked(space):
    space.write("game/main.py", "K_LEFT, K_RIGHT")
    space.write("game/tilescope.py", "")
    space.compile(ROOT / "tests/windows/helper.c", "game/walker.exe")
    status, output, errors = space.windows("explore", "game", "--frames=4000", "-o", "cases",
                                           "--", "walker", "game")
    assert (status, errors) == (1, ""), output
    assert "Played player with K_LEFT and K_RIGHT." in output
    assert not (space / "game/save.txt").exists()
    until(lambda: not is_running("walker.exe"), "the game to end")
    status, output, errors = space.windows("check", "cases", "--trust")
    assert status == 1 and "It still occurs" in output, errors
