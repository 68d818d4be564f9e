"""`explore` and replays, in Godot 4. GODOT is its program, and scripts/godot4 sets that."""

import os
import re
import shutil
import subprocess

import pytest
from exploring import ROOT, Project

pytestmark = pytest.mark.skipif(not os.environ.get("GODOT4"), reason="GODOT4 is not set: run scripts/godot4")

CALL = "\tmove_and_slide()"
SOUND = "--scene=res://sound.tscn"
FERRY = """
[node name="Holder" type="Node2D" parent="."]
position = Vector2(60, 40)

[node name="Ferry" type="%s" parent="Holder"]

[node name="Picture" type="Sprite2D" parent="Holder/Ferry"]

[node name="Shape" type="CollisionShape2D" parent="Holder/Ferry"]
scale = Vector2(4, 0.5)
shape = SubResource("box")
"""
SWING = """
var time: float = 0
func _process(delta: float) -> void:
\ttime += delta
\t$%s.position.x = %d + 20 * sin(time)
"""


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """Importing takes longer than most of the tests."""
    home = tmp_path_factory.mktemp("imported")
    folder = shutil.copytree(ROOT / "examples/lint", home / "game")
    subprocess.run([os.environ["GODOT"], "--headless", "--import"], cwd=folder, capture_output=True,
                   check=True, env={**os.environ, "HOME": str(home)})
    return folder


@pytest.fixture
def project(imported, tmp_path):
    made = Project(imported, tmp_path)
    # A time in the future says that the editor has seen every change.
    os.utime(made.folder / ".godot/global_script_class_cache.cfg", (4e9, 4e9))
    return made


def only_error(project, *options):
    (error,) = project.errors(*options)
    assert "It still occurs" in project.check(1)
    return error


def add_level_script(project):
    project.change("sound.tscn", "[sub_resource",
                   '[ext_resource type="Script" path="res://level.gd" id="3"]\n[sub_resource')
    project.change("sound.tscn", 'name="Level" type="Node2D"]',
                   'name="Level" type="Node2D"]\nscript = ExtResource("3")')


def add_ferry(project, kind, moved, x):
    (project.folder / "level.gd").write_text("extends Node2D" + SWING % (moved, x))
    add_level_script(project)
    project.append("sound.tscn", FERRY % kind)


def test_a_project_that_was_never_imported_stays_as_it_is_and_so_do_its_saves(tmp_path):
    project = Project(ROOT / "examples/lint", tmp_path)
    project.append("player.gd", """
func _ready() -> void:
\tfor path: String in ["user://save", "res://save"]:
\t\tFileAccess.open(path, FileAccess.WRITE).store_line("played")
""")
    before = project.contents()
    printed = project.explore(1)
    assert project.contents() == before
    guide = (ROOT / "docs/guides/explore-a-game.md").read_text()
    for line in re.search(r"```text\n(.*?)```", guide, re.S)[1].splitlines():
        assert re.sub(r"[\d,.]+", "N", line) in re.sub(r"[\d,.]+", "N", printed)


@pytest.mark.parametrize("cause", ["lip", "missing-shape", "wrong-layer", "invisible-wall", "too-steep",
                                   "tight-gap",
                                   "one-way", "one-way-margin"])
def test_a_bug_in_a_level_is_its_one_error(project, cause):
    assert only_error(project, f"--scene={cause}.tscn")["cause"] == cause


def test_a_mended_tile_passes_and_the_jobs_change_nothing(project):
    assert project.explore(1, "--jobs=1", frames=8000) == project.explore(1, "--jobs=3", frames=8000)
    project.change("tiles.tres", "-8.5", "-8")
    project.check(0)
    (project.folder / "lip.tscn").unlink()
    assert "does not start" in project.check(2)


def test_a_sound_level_has_no_problem(project):
    project.change("player.gd", CALL,
                   "\tfloor_snap_length = 4\n" + CALL)
    printed = project.explore(0, SOUND, frames=10000)
    assert "0 errors and 0 notes" in printed and "Played on 100%" in printed


def test_a_hop_names_the_snap_that_cures_it(project):
    project.change("too-steep.tscn", "floor_max_angle", "metadata/unused")
    error = only_error(project, "--scene=too-steep.tscn")
    assert (error["cause"], error["where"]) == (
        "hop", {"file": "too-steep.tscn", "node": "Player", "property": "floor_snap_length"})
    length = re.search(r"from 1 to (\d+)", error["fix"])[1]
    project.change("too-steep.tscn", "metadata/unused", f"floor_snap_length = {length}\nmetadata/unused")
    project.check(0)
    project.explore(0, "--scene=too-steep.tscn")


@pytest.mark.parametrize("kind, moved, x, property, mended", [
    ("StaticBody2D", "Holder/Ferry", 0, "type", 'type="AnimatableBody2D" parent="Holder"]'),
    ("AnimatableBody2D", "Holder", 60, "sync_to_physics",
     'type="AnimatableBody2D" parent="Holder"]\nsync_to_physics = false'),
])
def test_a_platform_that_does_not_carry_is_named(project, kind, moved, x, property, mended):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    add_ferry(project, kind, moved, x)
    error = only_error(project, SOUND)
    assert error["cause"] == "carry"
    assert error["where"] == {"file": "sound.tscn", "node": "Holder/Ferry", "property": property}
    project.change("level.gd", "+ 20 * sin", "+ 50 + 20 * sin")
    assert "It still occurs" in project.check(1)
    project.change("sound.tscn", f'type="{kind}" parent="Holder"]', mended)
    project.check(0)


@pytest.mark.parametrize("code, cause, property, line", [
    ("\tif is_on_floor():\n\t\tvelocity.y = 0\n" + CALL +
     "\n\tif Input.is_action_just_pressed('ui_accept'):\n\t\tvelocity.y = -JUMP",
     "lost-jump", "velocity", "velocity.y = 0"),
    ("\tif Input.is_action_just_pressed('ui_accept') and scale.x == 1:\n\t\tvar tween := create_tween()\n"
     "\t\ttween.tween_property(self, 'scale', Vector2(2, 1), 0.05)\n"
     "\t\ttween.tween_property(self, 'scale', Vector2.ONE, 0.2)\n" + CALL,
     "moved-outside", "scale", "tween.tween_property"),
    ("\tcollision_mask |= 4 * int(Engine.get_physics_frames() < 9)\n"
     "\tif Input.is_action_just_pressed('ui_accept'):\n\t\tset_collision_mask_value(3, false)\n" + CALL,
     "wrong-layer", "collision_mask", "set_collision_mask_value"),
    ("\tcollision_mask |= 4 * int(Engine.get_physics_frames() < 9)\n"
     "\tif Input.is_action_just_pressed('ui_accept'):\n\t\tcollision_mask &= ~4\n"
     "\telif not collision_mask & 4:\n\t\tset_collision_mask_value(4, true)\n" + CALL,
     "wrong-layer", "collision_mask", "set_collision_mask_value(4"),
])
def test_a_bug_in_the_script_gets_its_property_and_line(project, code, cause, property, line):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    sound = (project.folder / "player.gd").read_text()
    project.change("player.gd", CALL, code)
    error = only_error(project, SOUND)
    assert (error["cause"], error["where"]["node"], error["where"]["property"]) == (cause, "Player", property)
    lines = (project.folder / "player.gd").read_text().splitlines()
    assert lines[error["where"]["line"] - 1].strip().startswith(line)
    (project.folder / "player.gd").write_text(sound)
    project.check(0)


def test_a_jump_that_is_refused_at_walls_gets_its_line(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    project.change("player.gd", "is_on_floor()", "is_on_floor_only()")
    (error,) = project.errors(SOUND, frames=30000)
    assert error["cause"] == "lost-jump" and "is_on_floor_only" in error["lines"][0]["text"]
    project.check(1)
    project.change("player.gd", "is_on_floor_only()", "is_on_floor()")
    project.check(0)


@pytest.mark.parametrize("after, setting, cause, property", [
    ('type="AnimatableBody2D" parent="Holder"]', "collision_layer = 2", "wrong-layer", "collision_mask"),
    ('type="CollisionShape2D" parent="Holder/Ferry"]', "one_way_collision = true\nrotation = 3.14159",
     "one-way", "rotation"),
    ('type="CharacterBody2D" parent="."]', "platform_floor_layers = 2", "carry", "platform_floor_layers"),
])
def test_a_setting_that_spoils_a_platform_is_named(project, after, setting, cause, property):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    add_ferry(project, "AnimatableBody2D", "Holder/Ferry", 0)
    project.change("sound.tscn", after, f"{after}\n{setting}")
    error = only_error(project, SOUND)
    assert (error["cause"], error["where"]["property"]) == (cause, property)
    project.change("sound.tscn", setting, "")
    project.check(0)


def add_sprite(project, parent, size):
    project.append("sound.tscn", f'\n[node name="Art" type="Sprite2D" parent="{parent}"]\n'
                   f'texture = ExtResource("art")\nregion_enabled = true\nregion_rect = Rect2(0, 0, 16, 16)\n'
                   f'scale = Vector2({size[0] / 16}, {size[1] / 16})\n')
    if "tiles.png" not in (project.folder / "sound.tscn").read_text():
        project.change("sound.tscn", "[sub_resource",
                       '[ext_resource type="Texture2D" path="res://tiles.png" id="art"]\n[sub_resource')


@pytest.mark.parametrize("parent, size, setting, fix", [
    ("Player", (12, 16), "position = Vector2(0, 7)", "move the shape of Player down by 7 px"),
    ("Player", (12, 16), "position = Vector2(-5, 0)", "move the shape of Player left by 5 px"),
    ("Holder/Ferry", (48, 8), "offset = Vector2(-6, 0)", "move the shape of Holder/Ferry left by 18 px"),
])
def test_a_shape_that_is_off_its_sprite_is_told_where_to_go(project, parent, size, setting, fix):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    add_ferry(project, "AnimatableBody2D", "Holder/Ferry", 0)
    add_sprite(project, parent, size)
    project.append("sound.tscn", setting)
    error = only_error(project, SOUND)
    assert error["cause"] == "off-sprite" and fix in error["fix"]
    project.explore(0, SOUND, "--baseline=known.jsonl", "--update")
    assert "1 in the baseline" in project.explore(0, SOUND, "--baseline=known.jsonl", "--seed=2")
    project.change("sound.tscn", setting, "")
    project.check(0)
    assert "0 errors and 0 notes" in project.explore(0, SOUND)


WALL = """
[node name="Wall" type="StaticBody2D" parent="."]
position = Vector2(88, 76)

[node name="Shape" type="CollisionShape2D" parent="Wall"]
scale = Vector2(1, 2.5)
shape = SubResource("box")
"""
PLANK = """
[node name="Plank{number}" type="StaticBody2D" parent="."]
position = Vector2({x}, {y})

[node name="Shape" type="CollisionShape2D" parent="Plank{number}"]
one_way_collision = true
scale = Vector2(2, 0.25)
shape = SubResource("box")
"""
ISOMETRIC_TILES = """[gd_resource type="TileSet" format=3]
[ext_resource type="Texture2D" path="res://tiles.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 4, 0, 0, 8, 4, 0, 8)
0:0/1 = 1
%s
[resource]
tile_shape = 1
tile_size = Vector2i(16, 8)
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
"""
ISOMETRIC_ROOM = """extends Node2D
func _ready() -> void:
\t$Ground.clear()
\tfor row: int in range(12, 32):
\t\tfor col: int in range(-1, 7):
\t\t\tif row < 14 or row > 29 or col in [-1, 6]:
\t\t\t\t$Ground.set_cell(Vector2i(col, row), 0, Vector2i.ZERO)
\t$Ground.set_cell(Vector2i(4, 21), 0, Vector2i.ZERO, 1)
"""
SLANT = "PackedVector2Array(-8, 4, -6, 1, 8, 6, 6, 8)"
WALL_BODY = 'type="StaticBody2D" parent="."]'
WALL_SHAPE = 'type="CollisionShape2D" parent="Wall"]'
PLAYER = 'type="CharacterBody2D" parent="."]'


@pytest.mark.parametrize("after, setting, cause, node, property", [
    (WALL_SHAPE, "disabled = true", "missing-shape", "Wall", "disabled"),
    (WALL_SHAPE, "one_way_collision = true", "one-way", "Wall", "one_way_collision"),
    (WALL_SHAPE, "position = Vector2(-9, 0)", "off-sprite", "Wall", "shape"),
    (WALL_SHAPE, "rotation = 1.5707964", "off-sprite", "Wall", "shape"),
    (WALL_BODY, "collision_layer = 2", "wrong-layer", "Wall", "collision_mask"),
    (PLAYER, "up_direction = Vector2(0, 1)", "sides", "Player", "up_direction"),
    ('type="TileMapLayer" parent="."]', "collision_enabled = false", "missing-shape", "Ground",
     "collision_enabled"),
])
def test_a_setting_that_spoils_a_wall_or_the_ground_is_named(project, after, setting, cause, node, property):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    project.append("sound.tscn", WALL)
    add_sprite(project, "Wall", (12, 40))
    project.change("sound.tscn", after, f"{after}\n{setting}")
    error = only_error(project, SOUND)
    assert (error["cause"], error["where"]["node"], error["where"]["property"]) == (cause, node, property)
    project.change("sound.tscn", setting, "")
    assert "0 errors and 0 notes" in project.explore(0, SOUND)


def test_tiles_whose_polygons_count_from_the_corner_are_told_where_to_go(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    tiles = project.folder / "tiles.tres"
    tiles.write_text(tiles.read_text().replace("-8, -8, 8, -8, 8, 8, -8, 8", "0, 0, 16, 0, 16, 16, 0, 16"))
    fixes = [error["fix"] for error in project.errors(SOUND) if error["cause"] == "off-sprite"]
    assert fixes and all("move its polygon left by 8 px and up by 8 px" in fix for fix in fixes)


def test_a_platform_outside_the_mask_is_found_though_any_key_would_mend_the_mask(project):
    project.change("player.gd", CALL,
                   "\tfloor_snap_length = 4\n\tif keys:\n\t\tset_collision_mask_value(2, true)\n" + CALL)
    add_ferry(project, "AnimatableBody2D", "Holder/Ferry", 0)
    project.change("sound.tscn", 'parent="Holder"]', 'parent="Holder"]\ncollision_layer = 2')
    (error,) = project.errors(SOUND, frames=20000)
    assert error["cause"] == "wrong-layer" and not error.get("lines")


def test_a_tile_whose_polygon_is_half_its_size_is_told_its_size(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    project.change("tiles.tres", "-8, -8, 8, -8, 8, 8, -8, 8", "-4, -4, 4, -4, 4, 4, -4, 4")
    assert any("change the size of its polygon to 16x16" in error["fix"] for error in project.errors(SOUND))


def test_a_dash_in_the_script_of_a_state_gets_its_line(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n\tif not $Dash.runs(keys):\n\t" + CALL)
    project.append("dash.gd", "extends Node\nfunc runs(keys: Vector2) -> bool:\n"
                   "\tif Engine.get_physics_frames() % 30 > 5:\n\t\treturn false\n"
                   "\tget_parent().position += Vector2(keys.x * 4, 0)\n\treturn true\n")
    project.change("sound.tscn", "[sub_resource",
                   '[ext_resource type="Script" path="res://dash.gd" id="dash"]\n[sub_resource')
    project.append("sound.tscn", '\n[node name="Dash" type="Node" parent="Player"]\n'
                   'script = ExtResource("dash")\n')
    error = only_error(project, SOUND)
    assert (error["cause"], error["lines"][0]["file"], error["lines"][0]["line"]) == (
        "moved-outside", "dash.gd", 5)


def test_a_line_that_spoils_both_jumps_and_falls_is_one_problem(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n\tif is_on_wall():\n"
                   "\t\tvelocity.y = 0\n" + CALL)
    printed = project.explore(1, SOUND, frames=30000)
    assert "1 error and 0 notes" in printed and "if is_on_wall():" in printed


def test_a_floating_body_that_asks_for_the_floor_is_told_its_mode(project):
    project.change("player.gd", "motion_mode == MOTION_MODE_FLOATING", "false")
    project.change("sound.tscn", PLAYER, PLAYER + "\nmotion_mode = 1")
    error = only_error(project, SOUND)
    assert (error["cause"], error["where"]["property"]) == ("sides", "motion_mode")


def test_a_top_down_player_that_slides_only_at_a_glance_is_told_its_angle(project):
    project.change("sound.tscn", PLAYER, PLAYER + "\nmotion_mode = 1\nwall_min_slide_angle = 1.3")
    error = only_error(project, SOUND)
    assert (error["cause"], error["where"]["property"]) == ("sticky", "wall_min_slide_angle")


def test_a_script_that_never_calls_the_engine_gets_its_line(project):
    project.change("player.gd", CALL, "\tvelocity = keys * SPEED\n\tposition += velocity * delta")
    error = only_error(project, SOUND)
    assert (error["cause"], error["lines"][0]["text"]) == ("moved-outside", "position += velocity * delta")


@pytest.mark.parametrize("code, words", [
    ("\tfloor_snap_length = 4\n" + CALL + "\n" + CALL, "is moved twice in a frame"),
    ("\tfloor_snap_length = 4\n\tfloor_stop_on_slope = false\n" + CALL, "slides down slopes"),
    ("\tfloor_snap_length = 4\n" + CALL + "\n\tif is_on_wall() and velocity.y < 0:\n\t\tvelocity.y = 0",
     "stops rising as soon as it touches a wall"),
    ("\tfloor_snap_length = 4\n" + CALL + "\n\tposition = position.floor()", "position = position.floor()"),
    ("\tfloor_snap_length = 4\n" + CALL + "\n\tposition = position.round()", "position = position.round()"),
])
def test_what_may_be_meant_is_a_note(project, code, words):
    project.change("too-steep.tscn", "floor_max_angle", "metadata/unused")
    project.change("player.gd", CALL, code)
    assert words in project.explore(0, "--scene=too-steep.tscn", frames=20000)


def add_planks(project, y):
    for number in range(3):
        project.append("sound.tscn", PLANK.format(number=number, x=60 + 24 * number, y=y))
        add_sprite(project, f"Plank{number}", (24, 4))


def test_a_solid_body_between_one_way_ones_is_named(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n" + CALL)
    add_planks(project, 62)
    assert "0 errors and 0 notes" in project.explore(0, SOUND, frames=10000)
    project.change("sound.tscn", 'parent="Plank1"]\none_way_collision = true', 'parent="Plank1"]')
    (error,) = project.errors(SOUND, frames=40000)
    assert (error["cause"], error["where"]["node"]) == ("one-way", "Plank1")


def test_a_snap_that_takes_the_player_down_ledges_is_named(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 48\n" + CALL)
    add_planks(project, 62)
    (error,) = project.errors(SOUND, frames=10000)
    assert (error["cause"], error["lines"][0]["text"]) == ("floor-snap", "floor_snap_length = 48")


@pytest.mark.parametrize("tile, cause, words", [
    ("0:0/1/flip_h = true", "missing-shape", "though it has one when it is flipped"),
    ("0:0/1/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -4, 0, -8, 8, -4, 0, 0)", "off-sprite",
     "move its polygon down by 8 px"),
    ("0:0/1/flip_h = true\n0:0/1/physics_layer_0/polygon_0/points = " + SLANT + "\n"
     "0:0/2 = 2\n0:0/2/physics_layer_0/polygon_0/points = " + SLANT, "off-sprite", "flip its polygon too"),
])
def test_an_isometric_tile_is_compared_with_its_foot(project, tile, cause, words):
    (project.folder / "tiles.tres").write_text(ISOMETRIC_TILES % tile)
    (project.folder / "level.gd").write_text(ISOMETRIC_ROOM)
    add_level_script(project)
    project.change("sound.tscn", PLAYER, PLAYER + "\nmotion_mode = 1")
    (error,) = [error for error in project.errors(SOUND, frames=10000) if error["cause"] != "lip"]
    assert error["cause"] == cause and "alternative 1" in error["where"]["tile"] and words in str(error)


def test_a_margin_that_makes_the_player_hover_is_named(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n\tsafe_margin = 4\n" + CALL)
    error = only_error(project, SOUND)
    assert (error["cause"], error["where"]["property"]) == ("gap", "safe_margin")


def test_a_body_without_gravity_does_not_hang_on_walls(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n\tvelocity = keys * SPEED\n" + CALL)
    assert "sticky" not in project.explore(0, SOUND, frames=8000)


def test_one_line_that_sets_the_position_is_one_problem(project):
    project.change("player.gd", CALL, "\tfloor_snap_length = 4\n\tif keys.y > 0 and is_on_floor():\n"
                   "\t\tposition.y += 12\n\t\tif keys.x:\n\t\t\treturn\n" + CALL)
    error = only_error(project, SOUND)
    assert (error["cause"], error["lines"][0]["text"]) == ("moved-outside", "position.y += 12")


def test_a_top_down_player_that_does_not_slide_is_told_to(project):
    project.change("player.gd", CALL, "\tmove_and_collide(keys * SPEED * delta)")
    error = only_error(project, SOUND)
    assert error["cause"] == "sticky" and "move_and_slide" in error["fix"]


def test_a_drop_through_a_solid_floor_is_no_problem(project):
    project.change("player.gd", CALL,
                   "\tfloor_snap_length = 4\n\tif keys.y > 0 and is_on_floor():\n"
                   "\t\tposition.y += 2\n" + CALL)
    assert "0 errors and 0 notes" in project.explore(0, SOUND)


@pytest.mark.parametrize("call", ["call('move_and_slide')", "Tilescope.move_and_slide(self)"])
def test_a_call_that_cannot_be_replaced_or_has_the_kit_is_judged_too(project, call):
    shutil.copy(ROOT / "kits/godot4/tilescope.gd", project.folder)
    project.change("player.gd", CALL, f'\t{call}\nconst Tilescope = preload("res://tilescope.gd")')
    assert only_error(project)["cause"] == "lip"


@pytest.mark.parametrize("code, words", [
    ("OS.crash('')", "the game crashed"),
    ("while true: pass", "made no progress for 2 s"),
])
def test_a_crash_or_a_hang_keeps_what_was_found(project, code, words):
    project.change("player.gd", CALL, f"{CALL}\n\tif Engine.get_physics_frames() > 1400:\n\t\t{code}")
    printed = project.explore(2, "--timeout=2")
    assert words in printed and "Replay: cases/lip-1.replay.json" in printed


def test_an_interrupt_keeps_what_was_found(project):
    assert "Replay: cases/lip-1.replay.json" in project.interrupt(10)


@pytest.mark.parametrize("name, old, new, words", [
    ("lip.tscn", 'type="CharacterBody2D"', 'type="Node2D"', "has no player.*These seem to be levels: res://"),
    ("lip.tscn", "[gd_scene", "[damaged", "does not start"),
    ("player.gd", "extends CharacterBody2D", "extends CharacterBody2D\nfunc",
     "no key moves Player.*Parse Error"),
    ("player.gd", "SPEED: float = 120", "SPEED: float = 0", "no key moves Player"),
    ("project.godot", "config_version=5", "config_version=4", "Godot 3 project"),
])
def test_a_project_that_cannot_be_played_says_why(project, name, old, new, words):
    project.change(name, old, new)
    assert re.search(words, project.explore(2), re.S)


def test_a_missing_or_wrong_godot_is_named(project):
    assert "there is no such program" in project.explore(2, "--godot=nowhere")
    old = project.root / "old"
    old.write_text("#!/bin/sh\necho 4.2.1.stable.official\n")
    old.chmod(0o755)
    assert "is Godot 4.2, and it takes 4.4" in project.explore(2, f"--godot={old}")
    project.environment.update(GODOT="", PATH="/nowhere")
    assert "Godot is not on the PATH. Name it with --godot" in project.explore(2)
