"""The Godot 3 kit, in the engine. The Godot 4 kit has the same game, and shares these checks."""

import shlex

PACK = """extends SceneTree
func _initialize():
    var packer = PCKPacker.new()
    packer.pck_start("game.pck", 32)
    for name in ["project.godot", "cave.tscn", "hill.tscn", "game.gd", "tilescope.gd"]:
        packer.add_file("res://" + name, "res://" + name)
    packer.flush(false)
    quit()
"""


def placed_polygons(polygons):
    """Each copy of each polygon, as its sorted points in the world."""
    return [sorted([x + left, y + top] for x, y in polygon["points"])
            for polygon in polygons for left, top in polygon["at"]]


class Checks:
    godot = ""

    def play(self, game, twist, **environment):
        """Plays the game to its end, and gives the kit's warnings."""
        done = game.run(*shlex.split(self.godot), "--fixed-fps", "60", TWIST=twist, **environment)
        output = done.stdout + done.stderr
        assert "The end." in output and "SCRIPT ERROR" not in output, output
        return [line for line in output.splitlines() if "Tilescope: " in line]

    def test_the_planted_bug_is_named_and_nothing_else(self, game):
        self.play(game, "bug")
        assert [(found["verdict"], found["cause"], found["level"]) for found in game.incidents()] == [
            ("dropped", "carry", "cave.tscn")]

    def test_the_mended_game_is_logged_whole_and_has_no_fault(self, game):
        assert self.play(game, "") == []
        assert game.incidents() == []
        verdicts = [frame["verdict"] for frame in game.frames()]
        assert verdicts.count("ok") >= max(395, len(verdicts) - 5)

        lines = game.lines()
        cave, hill = (line for line in lines if "map" in line)
        assert (cave["level"], hill["level"]) == ("cave.tscn", "hill.tscn")
        assert cave["engine"] == "godot"
        assert hill["map"] == {"tile": [16, 16], "origin": [-32, 8]}
        assert len(hill["polygons"]) == 5  # Walls, ledges, two slopes and the crate, each outline once.
        placed = placed_polygons(hill["polygons"])
        assert len(placed) == 26  # Not the body on another layer.
        assert [[16, 72], [32, 56], [32, 72]] in placed
        assert [[48, 56], [48, 72], [64, 72]] in placed  # The flipped slope.
        assert [[128, 62], [128, 72], [138, 62], [138, 72]] in placed
        [ledges] = (polygon for polygon in hill["polygons"] if polygon["one_way"])
        assert ledges["cells"] == [[7, 1], [8, 1]] and ledges["origin"]["tile"]
        assert any("node" in polygon["origin"] for polygon in hill["polygons"])
        assert any(frame["contact"].get("cell") == [10, 2] for frame in game.frames() if "contact" in frame)
        [door] = (line for line in lines if "remove_polygons" in line)
        assert placed_polygons(door["remove_polygons"]) == [[[128, 40], [128, 56], [144, 40], [144, 56]]]
        assert door["add_polygons"] == []
        assert [line["mark"] for line in lines if "mark" in line] == ['dug a "door"', "F4"]
        moves = [line for line in lines if "move" in line]
        assert {move["values"]["state"] for move in moves if "values" in move} == {"ride", "walk"}
        carried = [move for move in moves for solid in move.get("solids", []) if solid["move"] == [0.5, 0]]
        assert len(carried) > 20

        replayed = game.frames("--solver", f"exec:{self.godot} -s tilescope.gd")
        assert max((frame.get("differs_by", 0) for frame in replayed), default=0) < 0.24

    def test_a_new_wall_and_another_mask_raise_no_alarm(self, game):
        self.play(game, "changes")
        assert game.incidents() == []
        lines = game.lines()
        assert [len(line["polygons"]) for line in lines if line.get("level") == "hill.tscn"] == [5, 6, 5]
        assert {line["skip"] for line in lines if "skip" in line} >= {
            "the level has just changed", "another collision mask"}

    def test_bad_values_are_logged_as_null_or_as_text(self, game):
        self.play(game, "nan")
        lost = next(line for line in game.lines() if "odd" in line.get("values", {}))
        assert "skip" not in lost and lost["move"] == [None, None]
        assert lost["values"]["odd"] is None and lost["values"]["text"].endswith("\n\\")

    def test_an_unwritable_log_gets_one_warning(self, game):
        warnings = self.play(game, "nan", TILESCOPE_LOG="no/such/folder.jsonl")
        assert len(warnings) == 1 and "cannot write" in warnings[0]

    def test_a_packed_game_logs_to_its_user_folder_and_says_where(self, game, tmp_path_factory):
        (game.folder / "pack.gd").write_text(PACK)
        project = game.folder / "project.godot"
        project.write_text(project.read_text() + 'config/name="Packed"\n')
        data = tmp_path_factory.mktemp("data")
        game.run(*shlex.split(self.godot), "-s", "pack.gd", XDG_DATA_HOME=str(data))
        pack, game.folder = game.folder / "game.pck", tmp_path_factory.mktemp("elsewhere")
        done = game.run(*shlex.split(self.godot), "--fixed-fps", "60", "--main-pack", pack,
                        XDG_DATA_HOME=str(data))
        [game.log] = data.rglob("tilescope.jsonl")
        assert f"Tilescope logs to {game.log}\n" in done.stdout
        assert [line["level"] for line in game.lines() if "map" in line] == ["cave.tscn", "hill.tscn"]
        assert list(game.folder.iterdir()) == []

    def test_under_the_debugger_a_move_has_the_place_of_its_call(self, game):
        game.run(*shlex.split(self.godot), "--fixed-fps", "60", "-d")
        [source] = {line["source"] for line in game.lines() if "move" in line}
        file, number = source.split(":")
        assert "Tilescope.move_and_slide" in (game.folder / file).read_text().splitlines()[int(number) - 1]

    def test_a_capsule_is_judged(self, game):
        assert self.play(game, "capsule") == []
        assert {(*line["size"], line["radius"]) for line in game.lines() if "move" in line} == {(10, 14, 5)}
        assert game.incidents() == []
        assert [frame["verdict"] for frame in game.frames()].count("ok") > 380

    def test_a_tilted_box_gets_one_warning_and_is_not_judged(self, game):
        warnings = self.play(game, "tilted")
        assert len(warnings) == 1 and "upright rectangle" in warnings[0]
        assert all("shape" in line["skip"] for line in game.lines() if "move" in line)


class TestGodot3(Checks):
    godot = "godot3-server"
