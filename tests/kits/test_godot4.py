"""The Godot 4 kit, in the engine. GODOT4 is the command that starts it, and scripts/godot4 sets that."""

import os
import shlex

import pytest
from test_godot3 import Checks

# The words of settings.gd. Between them they change each documented setting of CharacterBody2D.
SETTINGS = [
    "circle floor_snap_length=0.0 floor_max_angle=0.2",
    "capsule floor_constant_speed=true floor_snap_length=6.0",
    "floor_constant_speed=true floor_snap_length=6.0",
    "lying floor_stop_on_slope=false slide_on_ceiling=false",
    "bevel floor_block_on_wall=false",
    "safe_margin=0.001 one_way_margin",
    "max_slides=2",
    "conveyor",
    "ferry platform_wall_layers=1 platform_on_leave=1",
    "ferry platform_floor_layers=0",
    "down",
    "left capsule",
    "floating circle pillars",
    "floating wall_min_slide_angle=0.0",
    "collide circle",
]


@pytest.mark.skipif(not os.environ.get("GODOT4"), reason="GODOT4 is not set: run scripts/godot4")
class TestGodot4(Checks):
    godot = os.environ.get("GODOT4", "") + " --headless"

    def test_a_move_has_the_velocity_with_which_the_last_frame_ended(self, game):
        script = game.folder / "game.gd"
        script.write_text(script.read_text().replace(
            "\tif _frame == 200:", "\t_player.velocity.x = 1000 + _frame\n\tif _frame == 200:"))
        self.play(game, "")
        first, *later = [line for line in game.lines() if "move" in line][:5]
        assert "last_velocity" not in first
        assert [move["last_velocity"][0] for move in later] == [1001, 1002, 1003, 1004]

    @pytest.mark.parametrize("words", SETTINGS)
    def test_a_setting_is_judged_and_raises_no_alarm(self, game, words):
        game.run(*shlex.split(self.godot), "--fixed-fps", "60", "-s", "settings.gd", "--", *words.split(),
                 SEED="1")
        assert game.incidents() == []
        verdicts = [frame["verdict"] for frame in game.frames()]
        assert len(verdicts) >= 900 and verdicts.count("ok") > 0.95 * len(verdicts)
        moves = [line for line in game.lines() if "move" in line]
        stopped = [move for move in moves if abs(move["from"][0] + move["move"][0] - move["to"][0]) > 0.1]
        assert len(stopped) > 10
