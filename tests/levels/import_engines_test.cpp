// PICO-8, Ogmo and GameMaker, what is refused, and the real levels of all engines.
#include "log/log_kind.hpp"
#include "support/import_test.hpp"

namespace tilescope::testing {
namespace {

std::string hex_line(std::string digits, std::size_t width) {
  digits.resize(width, '0');
  return digits + "\n";
}

TEST_F(Import, Pico8GoesByFlags) {
  std::string cart = std::string("pico-8 cartridge\nversion 41\n__lua__\n\x01\xFF\0 to_x\n__gfx__\n", 53);
  for (int line = 0; line < 64; ++line) cart += hex_line("0000000088888888", 128);
  cart += hex_line("0010", 128) + "__gff__\n" + hex_line("00020406", 256) + "__map__\n" +
          hex_line("01020304", 256);
  const auto start = [&](const ImportChoices& choices, std::size_t row) {
    return rows(cart, choices).at(row).substr(0, 5);
  };
  EXPECT_EQ(start({}, 0), "#.#..");
  EXPECT_THAT(messages(cart), HasSubstr("flag1 on 2 cells, flag2 on 2 cells"));
  EXPECT_EQ(start({.solid = "flag2", .one_way = "4"}, 0), ".##-.");
  EXPECT_EQ(start({.layers = {"map", "shared"}}, 32), ".#...");
  EXPECT_THAT(error(cart.substr(0, cart.size() - 9)), HasSubstr("1.DAT: line 74: expected 256 digits"));
  EXPECT_THAT(error(replaced(cart, "01020304", "0102x304")), HasSubstr("line 74: column 5"));
  EXPECT_THAT(error(cart.substr(0, cart.find("__gff__"))), HasSubstr("without a __map__"));
  EXPECT_EQ(kind_of_log(space.write("a.p8", cart)), LogContents::none);
  std::vector<std::string> warnings;
  EXPECT_EQ(draw_art(std::get<Level>(parse_level_file(cart, "a.p8")).art, warnings).image.pixels[0],
            (Rgba{255, 0, 0x4D, 255}));
}

TEST_F(Import, SlopesThatAreOnlyPicturesAreNamed) {
  EXPECT_THAT(messages(read_file(example_path("levels/meadow.p8"))),
              HasSubstr("give --shape 4=down45 --shape 3=up45"));
}

TEST_F(Import, OgmoInEveryForm) {
  const auto level = [](const std::string& layer) {
    return R"({"ogmoVersion": "3.4.0", "width": 20, "height": 16, "layers": [{"name": "a", "gridCellWidth": 8,
      "gridCellHeight": 8, "gridCellsX": 4, "gridCellsY": 2, )" +
           layer + "}]}";
  };
  for (
      const char* layer :
      {R"("grid": ["0", "1", "0", "a", "0", "0"])", R"("grid2D": [["0", "1", "0"], ["a"]])",
       R"("data": [-1, 0, -1, 5, -1, -1])", R"("data2D": [[-1, 0], [5, -1, -1]])",
       R"("dataCoords": [[-1], [0, 0], [-1], [1, 2], [-1], [-1]])",
       R"("dataCoords2D": [[[-1], [0, 0]], [[1, 2]]])",
       R"("entities": [{"name": "wall", "x": 8, "y": 0}, {"name": "wall", "x": 4, "y": 12, "originX": 4, "originY": 4}, {"name": "bat"}])"})
    EXPECT_EQ(cells(level(layer)), ".#./#..") << layer;
  EXPECT_EQ(cells(level(R"("data2D": [[0, 0]], "tileFlags2D": [[4, 2]])"), {.shapes = {"0=up45"}}),
            "??./... down45 ceiling-down45");
  EXPECT_THAT(error(level(R"("data": [1, 2])")), HasSubstr("layers[0].data: expected 6 cells"));
  space.write("game.ogmo", R"({"layers": [{"name": "a", "legend": {".": "#00000000", "0": "#000000ff"}}]})");
  EXPECT_EQ(cells(level(R"("grid2D": [[".", "0"]])")), ".#./...");
}

struct GameMaker : Import {
  static std::string reference(const std::string& name) {
    return fmt::format(R"({{"name": "{0}", "path": "things/{0}.yy",}})", name);
  }
  static std::string instance(const std::string& name, const std::string& place) {
    return fmt::format(R"({{"objectId": {}, {},}},)", reference(name), place);
  }
  OpenedLevel room(const std::string& layers, const ImportChoices& choices = {}) const {
    return opened(R"({"resourceType": "GMRoom", "roomSettings": {"Width": 64, "Height": 32,}, "layers": [)" +
                      layers + ",],}",
                  choices, "rooms/a/a.yy");
  }
};

TEST_F(GameMaker, TileLayers) {
  const auto layer = [&](const std::string& data) {
    return R"({"resourceType": "GMRLayer", "name": "Group", "layers": [{"resourceType": "GMRTileLayer", "name": "Tiles", "gridX": 32,
      "tilesetId": )" +
           reference("set") + R"(, "tiles": {"SerialiseWidth": 3, "SerialiseHeight": 2, )" + data + "}}]}";
  };
  const std::string packed = R"("TileCompressedData": [-2, -2147483648, 2, 5, 268435461, -2, 0])";
  EXPECT_THAT(error_of([&] { room(layer(packed)); }),
              ::testing::ContainsRegex("a.yy:2:[0-9]+: .*set.yy is missing"));
  space.write("things/set.yy", R"({"tileWidth": 8, "tileHeight": 4})");
  for (const std::string& data :
       {packed, std::string(R"("TileSerialiseData": [0, 2147483648, 5, 268435461, 0, 0])")}) {
    const Map map = *room(layer(data), {.shapes = {"5=up45"}}).scene.map;
    EXPECT_THAT(rows_of(map), ElementsAre("..?", "?.."));
    EXPECT_EQ(map.shape_at({0, 1})->name, "down45");
    EXPECT_EQ(map.layout().tile, (Vec2{8, 4}));
  }
  const std::string one_lost =
      layer(packed) + "," + replaced(replaced(layer(packed), "set.yy", "gone.yy"), "Group", "Lost");
  EXPECT_THAT(error_of([&] { room(one_lost, {.layers = {"Lost/Tiles"}}); }), HasSubstr("gone.yy is missing"));
  EXPECT_THAT(error_of([&] { room(layer(R"("TileCompressedData": [-2000000000, 1])")); }),
              HasSubstr("expected 6 cells"));
}

TEST_F(GameMaker, WallObjects) {
  const std::string sprite =
      R"({"bbox_left": 0, "bbox_top": 0, "bbox_right": 15, "bbox_bottom": 15, "frames": [{"name": "frame"}], )";
  space.write("things/sBox.yy", sprite + R"("collisionKind": 1, "sequence": {"xorigin": 8, "yorigin": 16}})");
  space.write("things/sSlope.yy", sprite + R"("collisionKind": 0})");
  for (const std::string name : {"oWall", "oCoin", "Oplayer"})
    space.write("things/" + name + ".yy", R"({"spriteId": )" + reference("sBox") + "}");
  space.write("things/oIce.yy", R"({"spriteMaskId": )" + reference("sBox") + R"(, "parentObjectId": )" +
                                    reference("oWall") + "}");
  space.write("things/obj_slope.yy", R"({"spriteId": )" + reference("sSlope") + "}");
  const std::string layer =
      R"({"resourceType": "GMRInstanceLayer", "name": "Instances", "gridX": 16, "gridY": 16, "instances": [)" +
      instance("oWall", R"("x": 16, "y": 32, "scaleX": -2)") +
      instance("oIce", R"("x": 40, "y": 32, "scaleY": 0.5)") + instance("oCoin", R"("x": 24, "y": 16)") +
      instance("Oplayer", R"("x": 8, "y": 16)") + instance("obj_slope", R"("x": 64, "y": 0, "scaleX": -1)") +
      instance("oBlock", R"("x": 0, "y": 0)") + "]}";
  const OpenedLevel level = room(layer);
  EXPECT_THAT(rows_of(*level.scene.map), ElementsAre("...?", "##?."));
  EXPECT_EQ(level.scene.map->shape_at({2, 1})->name, "half");
  EXPECT_TRUE(level.scene.map->has_bare_unknown()) << "the slope's picture is missing";
  EXPECT_EQ(level.scene.boxes.at(0).box, (Box{{0, 0}, {16, 16}}));
  EXPECT_THAT(joined(level.messages, "\n"), HasSubstr("oBlock.yy is missing"));
  EXPECT_THAT(rows_of(*room(layer, {.solid = "oCoin,oWall"}).scene.map), ElementsAre(".#..", "##?."));
  EXPECT_EQ(room(layer, {.shapes = {"obj_slope=up45"}}).scene.map->shape_at({3, 0})->name, "down45");

  Image picture(16, 16);
  for (int row = 0; row < 16; ++row)
    std::fill_n(&picture.pixels[picture.offset(0, row)], 8, Rgba{0, 0, 0, 255});
  space.write("things/frame.png", encode_png(picture));
  EXPECT_EQ(room(layer).scene.map->shape_at({3, 0})->name, "half-right");
}

struct GameMakerMasks : GameMaker {
  /// Frames of 32x16. The first is opaque in its top-left tile's left half, and the second in that tile's
  /// bottom half.
  GameMakerMasks() {
    std::array frames{Image(32, 16), Image(32, 16)};
    for (int row = 0; row < 16; ++row) {
      std::fill_n(&frames[0].pixels[frames[0].offset(0, row)], 8, Rgba{0, 0, 0, 255});
      std::fill_n(&frames[1].pixels[frames[1].offset(0, row)], row < 8 ? 0 : 16, Rgba{0, 0, 0, 255});
    }
    space.write("things/a.png", encode_png(frames[0]));
    space.write("things/b.png", encode_png(frames[1]));
  }

  void write_sprite(const std::string& properties) const {
    space.write("things/s.yy",
                R"({"bbox_left": 0, "bbox_top": 0, "bbox_right": 15, "bbox_bottom": 15, "width": 32,
      "height": 16, "frames": [{"name": "a"}, {"name": "b"}], )" +
                    properties + "}");
  }
  /// One of each object, side by side.
  std::string row_of(const std::vector<std::pair<std::string, std::string>>& objects,
                     const std::string& more = "") const {
    std::string instances;
    for (int x = 0; const auto& [name, properties] : objects) {
      space.write("things/" + name + ".yy",
                  fmt::format(R"({{"spriteId": {}, {}}})", reference("s"), properties));
      instances += instance(name, fmt::format(R"("x": {}, "y": 0{})", std::exchange(x, x + 16), more));
    }
    return R"({"resourceType": "GMRInstanceLayer", "gridX": 16, "gridY": 16, "instances": [)" + instances +
           "]}";
  }
  std::string tile_layer(const std::string& data) const {
    space.write("things/set.yy", R"({"tileWidth": 8, "tileHeight": 16, "spriteId": )" + reference("s") + "}");
    return R"({"resourceType": "GMRTileLayer", "name": "Tiles", "tilesetId": )" + reference("set") +
           R"(, "tiles": {"SerialiseWidth": 3, "SerialiseHeight": 1, "TileSerialiseData": [)" + data + "]}}";
  }
};

TEST_F(GameMakerMasks, SolidObjectsAndChildrenOfWallsCollide) {
  write_sprite(R"("collisionKind": 1)");
  const std::string child = R"("parentObjectId": )" + reference("oWall");
  const std::string solid = R"("solid": true)";
  const std::string layer = row_of({{"oCrate", solid},
                                    {"oSwitchBlock", child},
                                    {"oPlatform", child},
                                    {"oWallGun", ""},
                                    {"oOneWay", child},
                                    {"oEnemy", solid},
                                    {"oPlayer", solid}});
  EXPECT_EQ(rows_of(*room(layer).scene.map).at(0), "###.-");
  EXPECT_THAT(rows_of(*room(row_of({{"oCrate", solid}}) + "," + tile_layer("0, 0, 1")).scene.map).at(0),
              ::testing::StartsWith("###."))
      << "a crate does not make the tiles mere art";
}

TEST_F(GameMakerMasks, APreciseMaskIsThatOfTheFrameOrOfAllFrames) {
  const auto wall = [&](int frame) {
    return room(row_of({{"oWall", ""}}, fmt::format(R"(, "imageIndex": {})", frame))).scene;
  };
  write_sprite(R"("collisionKind": 4)");
  EXPECT_EQ(wall(0).map->shape_at({0, 0})->name, "half-left");
  EXPECT_EQ(wall(1).map->shape_at({0, 0})->name, "half");
  write_sprite(R"("collisionKind": 0)");
  EXPECT_TRUE(is_wall_at(wall(0), {4, 4}) && is_wall_at(wall(0), {12, 12}));
  EXPECT_FALSE(is_wall_at(wall(0), {12, 4}));
}

TEST_F(GameMakerMasks, TilesHaveTheirSpritesPreciseMask) {
  write_sprite(R"("collisionKind": 0)");
  space.write("things/a.png", space.read("things/b.png"));
  const std::string layer = tile_layer("1, 536870913, 2");
  const Map map = *room(layer).scene.map;
  EXPECT_THAT(rows_of(map), ElementsAre("??."));
  EXPECT_EQ(map.shape_at({0, 0})->name, "half");
  EXPECT_EQ(map.shape_at({1, 0})->name, "half-top");
  write_sprite(R"("collisionKind": 1)");
  EXPECT_THAT(rows_of(*room(layer).scene.map), ElementsAre("###"));
}

TEST_F(GameMakerMasks, ANineSliceSpriteStretchesOnlyItsMiddle) {
  write_sprite(R"("collisionKind": 1, "nineSlice": {"enabled": true, "left": 12, "right": 12})");
  const Scene scene = room(row_of({{"oWall", ""}}, R"(, "scaleX": 1.25)")).scene;
  EXPECT_TRUE(is_wall_at(scene, {19.9, 4}));
  write_sprite(R"("collisionKind": 1, "nineSlice": {"enabled": true, "left": 16, "right": 8})");
  EXPECT_FALSE(is_wall_at(room(row_of({{"oWall", ""}}, R"(, "scaleX": 2)")).scene, {16.1, 4}));
}

TEST_F(GameMakerMasks, AProjectOpensOnARoomThatHasWalls) {
  write_sprite(R"("collisionKind": 1)");
  room(row_of({{"oWall", ""}}));
  space.write("rooms/menu/menu.yy", replaced(space.read("rooms/a/a.yy"), "oWall", "oButton"));
  const std::string project = R"({"resourceType": "GMProject", "RoomOrderNodes": [
    {"roomId": {"path": "rooms/menu/menu.yy"}}, {"roomId": {"path": "rooms/a/a.yy"}}]})";
  EXPECT_EQ(opened(project, {}, "game.yyp").scene.name, "a");
}

TEST_F(Import, WhatIsNotReadIsRefusedByName) {
  const std::vector<std::pair<std::string, const char*>> files{
      {"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!29 &1\n", "Unity"},
      {std::string("RSRC\0\0\0\0", 8), "binary Godot"},
      {"config_version=5\n[application]\n", "Godot project"},
      {R"(<level width="32"><solids/></level>)", "Ogmo 2"},
      {R"({"modelName": "GMRoom"})", "before 2.3"},
      {R"({"resourceType": "GMProject"})", "rooms/NAME/NAME.yy"},
      {"level = [\n  \"####\",\n  \"#..#\",\n]\n", "source code"},
      {"extends Node2D\nfunc _ready():\n\tpass\n", "source code"},
      {"// The level.\nint map[] = {\n1,1,1,\n0,0,0\n};\n", "source code"},
      {"[\"####\",\n \"#..#\"]\n", "source code"},
      {"name: first\nwidth: 3\n", "not a grid"},
      {"Some notes about\nthe first level, and\nwhat happens there\n", "not a grid"}};
  for (const auto& [bytes, words] : files) EXPECT_THAT(error(bytes), HasSubstr(words)) << bytes;
  EXPECT_THAT(error_of([&] { opened(encode_png(Image(2, 2)), {}, "a.p8.png"); }), HasSubstr("SAVE NAME.P8"));
  for (const char* name : {"a.lua", "a.py", "a.tscn", "a.p8", "a.unity", "a.yy"}) {
    EXPECT_THAT(rows_of(*opened("for the castle\n#ape=(\n#key.#\n", {}, name).scene.map),
                ElementsAre("#.....", "#....#"))
        << name;
  }
}

TEST_F(Import, RealEnginesLevelsGiveTheirExpectedCells) {
  const Path maps = source_path("../shared/engine-maps");
  if (!is_folder(maps)) GTEST_SKIP() << "the engines' maps are not beside the checkout";
  const std::string table = read_text(maps / "expected.tsv");
  for (int number = 0; const std::string_view line : lines_of(table)) {
    if (number++ == 0) continue;
    SCOPED_TRACE(line);
    const std::vector<std::string_view> row = split(line, '\t');
    const std::vector<std::string_view> words = split(row[1], '|');
    ImportChoices choices;
    for (std::size_t at = 0; at + 1 < words.size(); at += 2)
      (words[at] == "--layer" ? choices.layers.emplace_back() : choices.solid.emplace()) = words[at + 1];
    // The table counts only the tiles of a Godot scene.
    const Level level = std::get<Level>(read_level_file(maps / row[0]));
    for (const LevelLayer& layer : level.layers) {
      if (layer.kind == "tiles" && layer.score == likelihood::marked) choices.layers.push_back(layer.name);
    }
    const Map map = *open_level(maps / row[0], choices).scene.map;
    CellRange used;
    for_each_cell(map.cells(), [&](Cell cell) {
      used = map.tile(cell) != Tile::empty ? hull(used, range_of(cell)) : used;
    });
    const std::string expected =
        read_text(maps / fmt::format("expected/{:02}-{}.txt", number - 1, split(row[0], '/')[0]));
    EXPECT_EQ(joined(rows_of(map.cropped(used)), "\n"),
              trimmed(std::string_view(expected).substr(expected.find('\n'))));
    EXPECT_FALSE(map.has_bare_unknown());
  }
}

}  // namespace
}  // namespace tilescope::testing
