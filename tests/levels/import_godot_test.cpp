#include "scene/file/scene_file.hpp"
#include "support/import_test.hpp"

namespace tilescope::testing {
namespace {

struct Godot : Import {
  Godot() {
    space.write("project.godot", "");
    space.write("sets/a.tres", R"([gd_resource type="TileSet" format=3]
[ext_resource type="Texture2D" path="res://art.png" id="1"]
[ext_resource type="PackedScene" path="res://crate.tscn" id="2"]
[sub_resource type="TileSetAtlasSource" id="a"]
texture = ExtResource("1")
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
0:0/1/flip_h = true
0:0/1/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
0:0/1/physics_layer_0/polygon_0/one_way = true
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 8, 8, 0, 8, 8)
2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -24, 8, -24, 8, 8, -8, 8)
3:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
[sub_resource type="TileSetScenesCollectionSource" id="b"]
scenes/1/scene = ExtResource("2")
[resource]
physics_layer_0/collision_layer = 1
physics_layer_1/collision_layer = 4
sources/0 = SubResource("a")
sources/1 = SubResource("b")
)");
    space.write("crate.tscn", scene(R"([node name="Crate" type="StaticBody2D"]
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box"))"));
  }

  static std::string scene(const std::string& nodes) {
    return R"([gd_scene format=4]
; A comment, with a [ in it.
[ext_resource type="TileSet" path="res://sets/a.tres" id="set"]
[ext_resource type="PackedScene" path="res://crate.tscn" id="crate"]
[ext_resource type="PackedScene" path="res://part.tscn" id="part"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(10, 6)
metadata/notes = {&"text": "a \"quoted\" ] and
[node] on a new line", "list": Array[int]([1, 2e-05])}
)" + nodes +
           "\n";
  }

  /// Each cell is x, y, source, column, row and alternative.
  static std::string cell_data(const std::vector<int>& fields) {
    std::string bytes = "0, 0";
    for (const int field : fields) bytes += fmt::format(", {}, {}", field & 255, field >> 8 & 255);
    return "tile_map_data = PackedByteArray(" + bytes + ")\n";
  }

  static std::string layer(const std::vector<int>& fields, const std::string& more = "") {
    return scene(R"([node name="Level" type="Node2D"]
[node name="Ground" type="TileMapLayer" parent="."]
tile_set = ExtResource("set")
)" + cell_data(fields) +
                 more);
  }
};

TEST_F(Godot, CellsInEveryForm) {
  const std::string level =
      layer({-1, -2, 0, 0, 0, 0, 0, -2, 0, 0, 0, 1, 1, -2, 0, 1, 0, 0, 2, -2, 0, 9, 9, 0});
  for (const std::string& form : as_people_save(level)) EXPECT_EQ(cells(form), "#-?. up-low");
  EXPECT_EQ(opened(level).scene.map->layout(), (Layout{{16, 16}, {-16, -32}}));
  EXPECT_EQ(cells(layer({}, R"x(tile_map_data = PackedByteArray("AAAAAAAAAAABAAAAABA="))x")), "? down-low");
  EXPECT_EQ(cells(layer({0, 0, 0, 2, 0, 0})), "#/#") << "the map grows to hold a tall shape";
  EXPECT_EQ(cells(layer({0, 0, 0, 1, 0, 0x2000, 1, 0, 0, 1, 0, 0x4000,
                         2, 0, 0, 1, 0, 0x5000, 3, 0, 0, 0, 0, 0x2001})),
            "??\?- ceiling-down-thin steep-up-high steep-down-high");
  const std::string old = scene(R"([node name="Map" type="TileMap"]
tile_set = ExtResource("set")
format = 2
layer_0/name = "Walls"
layer_0/tile_data = PackedInt32Array(65535, 0, 0, 0, 65536, 0)
layer_1/enabled = false
layer_1/tile_data = PackedInt32Array(1, 0, 0))");
  EXPECT_EQ(cells(old), "#? up-low");
  EXPECT_EQ(cells(old, {.layers = {"Map"}}), "#?# up-low");
}

TEST_F(Godot, NodesAreScaledTurnedAndInstanced) {
  const std::vector<int> two{0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0};
  const std::string mirrored = layer(two, "position = Vector2(3, 5)\nscale = Vector2(-2, 2)");
  EXPECT_EQ(cells(mirrored), "?# down-low");
  EXPECT_EQ(opened(mirrored).scene.map->layout(), (Layout{{32, 32}, {-61, 5}}));
  EXPECT_EQ(cells(layer(two, "rotation = 1.5708")), "#/? steep-down-high");
  EXPECT_EQ(cells(layer({0, 0, 0, 0, 0, 1}, "rotation = 3.14159")), "? ?")
      << "a one-way tile that faces down";
  const Scene tilted = opened(layer(two, "rotation = 0.785398")).scene;
  EXPECT_TRUE(is_wall_at(tilted, {0, 22.5}));
  EXPECT_FALSE(is_wall_at(tilted, {0, 22.7}));

  space.write("part.tscn", layer({0, 0, 0, 0, 0, 0}));
  const Map map = *opened(scene(R"([node name="World" type="Node2D"]
position = Vector2(16, 0)
[node name="A" parent="." instance=ExtResource("part")]
[node name="Free" type="Node" parent="."]
[node name="B" parent="Free" instance=ExtResource("part")]
[node name="Ground" parent="Free/B" index="0"]
)" + cell_data({0, 0, 0, 0, 0, 1})))
                       .scene.map;
  EXPECT_THAT(rows_of(map), ElementsAre("-#"));
}

TEST_F(Godot, BodiesBecomeSolidsOrShapesAndThePlayerTheBox) {
  const std::string level = layer({0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 2, 0, 0, 3, 0, 0}, R"(
[node name="Door" parent="." instance=ExtResource("crate")]
position = Vector2(100, 3)
[node name="Shape" parent="Door"]
one_way_collision = true
[node name="Ramp" type="StaticBody2D" parent="."]
[node name="Off" type="CollisionShape2D" parent="Ramp"]
shape = SubResource("box")
disabled = true
[node name="Outline" type="CollisionPolygon2D" parent="Ramp"]
polygon = PackedVector2Array(0, 0, 16, -16, 16, 0)
[node name="Plank" parent="." instance=ExtResource("crate")]
position = Vector2(24, -8)
rotation = 0.3
[node name="AnimationPlayer" type="AnimationPlayer" parent="."]
[node name="Player" type="CharacterBody2D" parent="."]
position = Vector2(40, -50)
[node name="Shape" type="CollisionShape2D" parent="Player"]
position = Vector2(0, -3)
shape = SubResource("box"))");
  const Scene imported = opened(level).scene;
  EXPECT_THAT(rows(level), ElementsAre("??.", "#.."));
  EXPECT_THAT(*imported.solids, ElementsAre(SceneSolid{"Door", {{95, 0}, {10, 6}}, true},
                                            SceneSolid{"crate", {{19, 5}, {10, 6}}}));
  EXPECT_EQ(imported.boxes.at(0).box, (Box{{35, -56}, {10, 6}}));
  EXPECT_THAT(messages(level),
              ::testing::AllOf(::testing::Not(HasSubstr("warning")), HasSubstr("collision_mask")));
  EXPECT_THAT(rows(level, {.solid = "Tilted bodies,Ground physics 1"}), ElementsAre("??.", "#.#"));
}

std::vector<std::string> solid_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const SceneSolid& solid : *scene.solids) names.push_back(solid.name);
  return names;
}

std::string body(const std::string& name, const std::string& type, const std::string& properties = "") {
  return fmt::format(R"x([node name="{0}" type="{1}" parent="."]
{2}
[node name="Shape" type="CollisionShape2D" parent="{0}"]
shape = SubResource("box")
)x",
                     name, type, properties);
}

TEST_F(Godot, EveryBodyThatIsPartOfTheLevelCollides) {
  const std::string level =
      layer({0, 0, 0, 0, 0, 0},
            body("Rock", "RigidBody2D", "freeze = true") + body("Gone", "StaticBody2D", "process_mode = 4") +
                body("Kept", "StaticBody2D", "process_mode = 4\ndisable_mode = 2") +
                body("Lift", "AnimatableBody2D") + body("MovingPlatform", "CharacterBody2D") +
                body("Slime", "CharacterBody2D") + body("Unmet", "StaticBody2D", "collision_layer = 2") +
                body("Player", "CharacterBody2D"));
  EXPECT_THAT(solid_names(opened(level).scene), ElementsAre("Rock", "Kept", "Lift", "MovingPlatform"));
  EXPECT_THAT(messages(level),
              ::testing::AllOf(HasSubstr("--solid \"Actors\""), ::testing::Not(HasSubstr("warning"))));
}

TEST_F(Godot, ALogIsNotJudgedAgainstWhereAPlatformStarted) {
  space.write("a.tscn", layer({0, 0, 0, 0, 0, 0, 9, 9, 0, 0, 0, 0},
                              body("Lift", "AnimatableBody2D", "position = Vector2(50, 50)")));
  space.write("a.jsonl", R"({"from": [48, 40], "size": [4, 4], "move": [0, 8], "to": [48, 48]})");
  EXPECT_THAT(column_of(space.run("judge a.tscn a.jsonl --json").output, "verdict"), ElementsAre("ok"));
  ASSERT_EQ(space.run("import a.tscn -o a.scene.json").status, 0);
  EXPECT_EQ(load_scene(space / "a.scene.json").solids->size(), 1U);
  EXPECT_THAT(column_of(space.run("judge a.scene.json a.jsonl --json").output, "verdict"), ElementsAre("ok"));
}

TEST_F(Godot, Godot3CollidesOnEitherBodysMask) {
  const std::string level = scene("[node name=\"Level\" type=\"Node2D\"]\n" + body("A", "StaticBody2D") +
                                  body("B", "StaticBody2D", "collision_layer = 2") +
                                  body("C", "StaticBody2D", "collision_layer = 0") +
                                  body("D", "StaticBody2D", "collision_layer = 2\ncollision_mask = 2") +
                                  body("Player", "KinematicBody2D"));
  EXPECT_THAT(solid_names(opened(level).scene), ElementsAre("A"));
  EXPECT_THAT(solid_names(opened(replaced(level, "format=4", "format=2")).scene), ElementsAre("A", "B", "C"));
}

TEST_F(Godot, AWorldBoundaryReachesPastTheLevel) {
  const std::string level =
      replaced(layer({0, 0, 0, 0, 0, 0, 100, 0, 0, 0, 0, 0},
                     body("Floor", "StaticBody2D", "position = Vector2(0, 50)")),
               R"("RectangleShape2D" id="box"])", "\"WorldBoundaryShape2D\" id=\"box\"]\ndistance = 2");
  const Scene scene = opened(level).scene;
  for (const double x : {-400, 2000}) {
    EXPECT_FALSE(is_wall_at(scene, {x, 47.9}));
    EXPECT_TRUE(is_wall_at(scene, {x, 48.1}));
  }
}

TEST_F(Godot, SceneTilesAreFlipped) {
  space.write("crate.tscn", space.read("crate.tscn") + "position = Vector2(-3, 0)\n");
  const Scene scene = opened(layer({0, 0, 1, 0, 0, 1, 2, 0, 1, 0, 0, 0x1001, 4, 0, 1, 0, 0, 0x4001})).scene;
  std::vector<Box> boxes;
  for (const SceneSolid& solid : *scene.solids) boxes.push_back(solid.box);
  EXPECT_THAT(boxes, ElementsAre(Box{{0, 5}, {10, 6}}, Box{{38, 5}, {10, 6}}, Box{{69, 0}, {6, 10}}));
}

TEST_F(Godot, AUidWinsOverAStalePath) {
  space.write("moved/b.tres",
              replaced(replaced(space.read("sets/a.tres"), "format=3", R"(format=3 uid="uid://b")"),
                       "0:0/0 = 0", "0:0/0/physics_layer_0/polygon_0/one_way = true"));
  const std::string level = replaced(layer({0, 0, 0, 0, 0, 0}), R"(id="set")", R"(uid="uid://b" id="set")");
  EXPECT_EQ(cells(level), "-");
  EXPECT_EQ(cells(replaced(level, "sets/a.tres", "gone.tres")), "-");
  EXPECT_EQ(cells(replaced(level, "uid://b", "uid://unknown")), "#");
}

TEST_F(Godot, AProjectOpensOnASceneThatHasWalls) {
  space.write("a_menu.tscn", layer({0, 0, 0, 9, 9, 0}));
  space.write("levels/10.tscn", layer({0, 0, 0, 0, 0, 1}));
  space.write("levels/9.tscn", layer({0, 0, 0, 0, 0, 0}));
  const auto project = [&](const std::string& level) {
    return opened("config_version=5\n", {.level = level}, "project.godot").scene;
  };
  EXPECT_EQ(project("").source->choices.level, "levels/9.tscn");
  EXPECT_THAT(rows_of(*project("10").map), ElementsAre("-"));
}

TEST_F(Godot, TileSetsOfGodot3) {
  const std::string level = R"([gd_scene format=2]
[ext_resource path="res://art.png" type="Texture" id=1]
[sub_resource type="ConvexPolygonShape2D" id=1]
points = PoolVector2Array( 0, 16, 16, 8, 16, 16 )
[sub_resource type="RectangleShape2D" id=2]
extents = Vector2( 8, 8 )
[sub_resource type="TileSet" id=3]
0/texture = ExtResource( 1 )
0/region = Rect2( 0, 0, 16, 16 )
0/shapes = [ { "shape": SubResource( 1 ) } ]
1/texture = ExtResource( 1 )
1/tile_mode = 2
1/autotile/tile_size = Vector2( 16, 16 )
1/shapes = [ {
"autotile_coord": Vector2( 1, 0 ),
"one_way": true,
"shape": SubResource( 2 ),
"shape_transform": Transform2D( 1, 0, 0, 1, 8, 8 )
} ]
[node name="TileMap" type="TileMap"]
tile_set = SubResource( 3 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( -1, 0, 0, -65536, 536870912, 0, -65535, -2147483648, 0, -65534, 1, 1, -65533, 1, 0 )
)";
  EXPECT_EQ(cells(level), "??\?-. up-low down-low steep-up-high");
  EXPECT_EQ(opened(level).scene.map->layout().origin, (Vec2{-16, -16}));
  EXPECT_EQ(cells(replaced(level, "0/texture", "0/other")), "...-.")
      << "the engine skips a tile with no texture";
  EXPECT_EQ(cells(replaced(level, "/texture", "/other")), cells(level)) << "unless the art has been stripped";
  EXPECT_THAT(error(replaced(level, "format=2", "format=3")), HasSubstr("save it again"));
  EXPECT_EQ(opened(level + "compatibility_mode = true\ncell_tile_origin = 2\n").scene.map->tile({0, 1}),
            Tile::unknown)
      << "a tile hangs from the bottom of its cell";
  EXPECT_THAT(error(level + "mode = 1\n"), HasSubstr("1.DAT:25:8: the tile map is isometric"));
}

TEST_F(Godot, ArtIsDrawn) {
  Image sheet(16, 16);
  sheet.pixels[0] = {255, 0, 0, 255};
  space.write("art.png", encode_png(sheet));
  std::vector<std::string> warnings;
  const LevelArt art = draw_art(
      std::get<Level>(parse_level_file(layer({0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}), space / "a.tscn")).art,
      warnings);
  ASSERT_EQ(art.area, (Box{{0, 0}, {32, 16}}));
  EXPECT_EQ(art.image.pixels[0], sheet.pixels[0]);
  EXPECT_EQ(art.image.pixels[31], sheet.pixels[0]);
}

TEST_F(Godot, BrokenFilesAreNamedWithThePlace) {
  const std::string level = layer({0, 0, 0, 0, 0, 0});
  EXPECT_THAT(error(level.substr(0, level.size() - 8)),
              ::testing::ContainsRegex("1.DAT:13:[0-9]+: .*cut off"));
  for (std::size_t size = 5; size < level.size() - 2; size += 3)
    EXPECT_THAT(error(level.substr(0, size)), HasSubstr("1.DAT")) << size;
  EXPECT_THAT(error(replaced(level, "a.tres", "b.tres")),
              ::testing::ContainsRegex("1.DAT:12:12: .*b.tres is missing"));
  const std::string holder = level + R"([node name="A" parent="." instance=ExtResource("part")])";
  EXPECT_THAT(messages(holder), ::testing::ContainsRegex("1.DAT:15:36: .*missing.*part.tscn"));
  space.write("part.tscn", holder);
  EXPECT_THAT(error(holder), ::testing::ContainsRegex("part.tscn:15:36: .*cycle"));
  space.write("crate.tscn", layer({0, 0, 1, 0, 0, 1}));
  EXPECT_THAT(error(layer({0, 0, 1, 0, 0, 1})), HasSubstr("cycle"));
  EXPECT_THAT(error(space.read("sets/a.tres")), HasSubstr("open a scene"));
}

}  // namespace
}  // namespace tilescope::testing
