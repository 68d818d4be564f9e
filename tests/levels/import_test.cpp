#include "levels/import.hpp"

#include <map>

#include "export/markup.hpp"
#include "scene/file/scene_file.hpp"
#include "support/import_test.hpp"

namespace tilescope::testing {
namespace {

TEST_F(Import, EveryTiledEncodingGivesTheSameCells) {
  // The ids 0, 1, 0, 1 flipped on x, 0, 2.
  for (
      const std::string data :
      {R"(<data encoding="csv">0,1,0,
2147483649,0,2</data>)",
       R"(<data><tile/><tile gid="1"/><tile/><tile gid="2147483649"/><tile gid="0"/><tile gid="2"/></data>)",
       R"(<data encoding="base64"> AAAAAAEAAAAAAAAAAQAAgAAAAAACAAAA </data>)",
       R"(<data encoding="base64" compression="zlib">eJxjYGBgYGSAACDdAKKZgBgABMAAhQ==</data>)",
       R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NgYGBgZIAAIN0AopmAGADNdV+RGAAAAA==</data>)",
       R"(<data encoding="base64" compression="zstd">KLUv/SAYwQAAAAAAAAEAAAAAAAAAAQAAgAAAAAACAAAA</data>)"}) {
    for (const std::string& form : as_people_save(tmx("<layer name=\"a\">" + data + "</layer>")))
      EXPECT_THAT(rows(form), ElementsAre(".#.", "#.#")) << data;
    EXPECT_THAT(
        error(replaced(tmx("<layer name=\"a\">" + data + "</layer>"), "height=\"2\"", "height=\"1\"")),
        HasSubstr("1.DAT:3:"));
  }
}

TEST_F(Import, InfiniteMapsAndOffsetsKeepTheEditorsCoordinates) {
  const Map map =
      *opened(
           R"({"infinite": true, "tilewidth": 16, "tileheight": 8, "width": 9, "height": 9, "tilesets": [], "layers": [
    {"type": "group", "name": "g", "offsetx": 3, "layers": [{"type": "tilelayer", "name": "a", "offsetx": 0.5, "chunks": [
      {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 5]}, {"x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 5, 0, 0]}]}]}]})",
           {.layers = {"g/a"}})
           .scene.map;
  EXPECT_THAT(rows_of(map), ElementsAre("#..", "..#"));
  EXPECT_EQ(map.layout(), (Layout{{16, 8}, {-12.5, -8}}));
  const std::string shifted =
      tmx(csv_layer("name=\"a\"", "1,0,0,0,0,0") + csv_layer(R"(name="b" offsetx="8")", "0,0,0,1,0,0"));
  EXPECT_THAT(rows(shifted, {.layers = {"a", "b"}}), ElementsAre("#...", "??.."));
}

TEST_F(Import, PropertiesAndShapesSayWhatIsSolid) {
  space.write("set.tsj", R"({"tilewidth": 16, "tileheight": 8, "tiles": [
    {"id": 0, "properties": [{"name": "Collides", "value": true}]}, {"id": 1, "properties": [{"name": "collides", "value": false}]},
    {"id": 2, "properties": [{"name": "isOneWay", "value": "true"}]}, {"id": 3, "class": "ladder"},
    {"id": 4, "objectgroup": {"objects": [{"x": 0, "y": 8, "polygon": [{"x": 0, "y": 0}, {"x": 16, "y": -8}, {"x": 16, "y": 0}]}]}},
    {"id": 5, "objectgroup": {"objects": [{"x": 0.2, "y": 0, "width": 15.9, "height": 8.1}]}}]})");
  const std::string level =
      tmx(R"(<tileset firstgid="1" source="set.tsj"/>)" + csv_layer("name=\"Sky\"", "9,9,9,9,9,9") +
          csv_layer("name=\"Tiles\"", "1,2,3,4,5,6"));
  EXPECT_THAT(rows(level), ElementsAre("#.-", ".??"));
  EXPECT_THAT(joined(opened(level).messages, "\n"),
              ::testing::AllOf(HasSubstr("chosen by its tiles' properties"), HasSubstr("2 shaped"),
                               HasSubstr("--layer")));
  EXPECT_THAT(rows(level, {.layers = {"tiles"}}), ElementsAre("##-", "#??"));
  EXPECT_THAT(rows(level, {.solid = "2-3,ladder", .one_way = "1"}), ElementsAre("-##", "#.."));
  EXPECT_THAT(error(level, {.solid = "wals"}), HasSubstr("no cell has the value \"wals\""));
  EXPECT_THAT(error(level, {.layers = {"x"}}), HasSubstr("it has \"Sky\", \"Tiles\""));
  EXPECT_THAT(joined(opened(replaced(level, "set.tsj", "gone.tsx")).messages, "\n"),
              HasSubstr("gone.tsx is missing"));
}

TEST_F(Import, GuessesAreNotFooledByLookalikes) {
  const std::string tiles =
      R"(<tileset firstgid="1"><tile id="0" type="Trampoline"/><tile id="1" type="CoinBlock"/><tile id="2" type="deep_water"/>
    <tile id="3"><properties><property name="collides" value="true"/><property name="collidesWithBullets" value="false"/></properties></tile>
    <tile id="4"><objectgroup><object width="16" height="4"/><object width="8" height="8"/></objectgroup></tile>
    <tile id="5"><objectgroup><object width="16" height="4"/><object y="4" width="16" height="4"/></objectgroup></tile></tileset>)";
  EXPECT_THAT(
      rows(tmx(tiles + "<group name=\"Collision\">" + csv_layer("name=\"a\"", "1,2,3,4,5,6") + "</group>")),
      ElementsAre("##.", "#?#"));
  EXPECT_THAT(rows(tmx(csv_layer("name=\"Platform\"", "0,0,0,1,1,0") +
                       csv_layer("name=\"Wallpaper\"", "1,1,1,0,0,1"))),
              ElementsAre("...", "##."));
}

TEST_F(Import, ObjectsOffTheGridAreNeverSquaredOff) {
  const auto objects = [&](const std::string& list) {
    return rows(tmx("<objectgroup name=\"Collisions\">" + list + "</objectgroup>"));
  };
  EXPECT_THAT(objects(R"(<object x="0" y="8" width="40" height="8"/>)"), ElementsAre("...", "##?"));
  EXPECT_THAT(objects(R"(<object type="platform" x="16" y="0"><polyline points="0,0 32,0"/></object>)"),
              ElementsAre(".--", "..."));
  EXPECT_THAT(objects(R"(<object x="0" y="16"><polygon points="0,0 32,-16 32,0"/></object>)"),
              ElementsAre(".?.", "?#."));
  EXPECT_THAT(objects(R"(<object x="16" y="0" width="8" height="16" rotation="90"/>)"),
              ElementsAre("#..", "..."));
  EXPECT_THAT(
      objects(R"(<object gid="1" x="32" y="8" width="16" height="8"/><object x="1" y="1"><point/></object>)"),
      ElementsAre("..#", "..."));
  space.write("t.tx", R"(<template><object width="16" height="16"/></template>)");
  EXPECT_THAT(objects(R"(<object template="t.tx" x="16" y="0"/>)"), ElementsAre(".#.", ".#."));
}

TEST_F(Import, LdtkLevelsWorldsAndOldProjects) {
  const std::string layer =
      R"("__type": "IntGrid", "__identifier": "Walls", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "layerDefUid": 7)";
  space.write(
      "p/b.ldtkl",
      fmt::format(
          R"({{"identifier": "B", "layerInstances": [{{{}, "intGrid": [{{"coordId": 2, "v": 0}}]}}]}})",
          layer));
  const std::string project =
      fmt::format(R"({{"jsonVersion": "1.5.3", "defs": {{"layers": [{{"uid": 7, "intGridValues": [
    {{"value": 3, "identifier": "oneWay"}}, {{"value": 1, "identifier": null}}, {{"value": 2, "identifier": "water"}}]}}]}}, "levels": [],
    "worlds": [{{"identifier": "W", "levels": [{{"identifier": "A", "layerInstances": [{{{}, "intGridCsv": [1, 2, 3]}}]}},
      {{"identifier": "B", "layerInstances": null, "externalRelPath": "p/b.ldtkl"}}]}}]}})",
                  layer);
  EXPECT_THAT(rows(project), ElementsAre("#.-"));
  EXPECT_THAT(rows(project, {.solid = "Water"}), ElementsAre(".#-"));
  EXPECT_THAT(rows(project, {.level = "B"}), ElementsAre("..#"));
  EXPECT_THAT(error(project, {.level = "C"}), HasSubstr("it has W/A, W/B"));
  EXPECT_THAT(error(replaced(project, "[1, 2, 3]", "[1, 2]")), HasSubstr("intGridCsv: expected 3 cells"));
  EXPECT_THAT(error(replaced(project, "IntGrid", "Grid")), HasSubstr("__type: expected IntGrid"));

  space.write("p.ldtk", project);
  space.write("log", R"({"level": "A", "from": [0, 0], "size": [4, 4], "move": [0, 0], "to": [0, 0]}
{"level": "B", "from": [0, 0], "size": [4, 4], "move": [0, 0], "to": [0, 0]})");
  EXPECT_THAT(column_of(space.run("judge p.ldtk log --json").output, "verdict"),
              ElementsAre("embedded", "ok"));
}

TEST_F(Import, CsvInEveryDialect) {
  const std::string clean = "0,1,0\n2,0,2\n";
  std::vector<std::string> forms = as_people_save(clean);
  forms.insert(forms.end(),
               {replaced(clean, ",", ";"), replaced(clean, ",", "\t"), replaced(clean, ",", " "),
                replaced(clean, ",", " , "), "0,1,0,\n2,0,2", "Level 1\n" + clean, "One-way test\n" + clean,
                "-1 5 -1\n5 -1 5\n", ". # .\n# . #\n", "My level, first try\n\n" + clean,
                "Level 1,,\n,,\n" + clean + ",,\n", "a,b,c\n" + clean, "sep=;\n0;1,0;0\n2;0;2\n",
                "\"0\",\"1\",\"0\"\n\n2.0,0.0,2.0\n", "-1,0,-1\n-2147483643,-1,1073741829\n", ",x\nx,,x\n"});
  for (const std::string& form : forms) EXPECT_THAT(rows(form), ElementsAre(".#.", "#.#")) << form;
  EXPECT_THAT(rows("-1,5,-2147483643,0\n", {.solid = "5"}), ElementsAre(".##."));
  for (const std::string damage : {"#DIV/0!", "(1)", "1-", "NaN", "2.5"}) {
    EXPECT_THAT(error("0,1,0\n1," + damage + ",1\n0,0,0\n"), HasSubstr("line 2, column 2"));
  }
  EXPECT_THAT(error("0,1,0\n1,1,1\n2,0"), HasSubstr("line 3 has 2 cells"));
}

TEST_F(Import, TextPngAndTheBooksMaps) {
  for (const std::string& form : as_people_save("1.-\n##~\n"))
    EXPECT_THAT(rows(form), ElementsAre("..-", "##-"));
  for (const std::string title : {"Level 1\n", "Level1\n\n"})
    EXPECT_THAT(rows(title + "101\n111\n"), ElementsAre("#.#", "###"));
  EXPECT_THAT(rows("  X\n\nXX\n"), ElementsAre("..#", "...", "##."));
  EXPECT_THAT(rows("aé b\n", {.solid = "é,space", .one_way = "ab"}), ElementsAre("-##-"));

  Image image(3, 1);
  image.pixels = {{0, 0, 0, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}};
  EXPECT_THAT(rows(encode_png(image)), ElementsAre("#.#"));
  image.pixels[2] = {0xDF, 0x71, 0x26, 255};
  EXPECT_THAT(rows(encode_png(image), {.one_way = "DF7126"}), ElementsAre(".#-"));
  image.pixels[1][3] = 0;
  EXPECT_THAT(rows(encode_png(image)), ElementsAre("#.#"));
  EXPECT_THAT(error(encode_png(image).substr(0, 50)), HasSubstr("cut off"));

  EXPECT_THAT(rows("|a comment\r\nSIZE 2 1\r\nTILE 0 0 0\r\nTILE 3 2 0 WARP\r\nPLAYER 5 5\r\n"),
              ElementsAre("#.#"));
  EXPECT_THAT(rows("SIZE 3 1\nTILE 1 0 0 0 0\nTILE 1 0 0 0 1\nTILE 1 1 0 0 0\nTILE 1 1 0 2 1\n"),
              ElementsAre(".#."));
  EXPECT_THAT(error("SIZE 3 1\nTILE 1 0 0 0 0\nTILE 1 0"), HasSubstr("line 3"));
}

TEST_F(Import, RefusesWhatIsNoGridOfBoxes) {
  for (const std::string orientation : {"isometric", "hexagonal", "staggered"})
    EXPECT_THAT(error(tmx("", "orientation=\"" + orientation + "\"")), HasSubstr(orientation));
  EXPECT_THAT(error(tmx("<layer>").substr(0, 90)), HasSubstr("not valid XML"));
  EXPECT_THAT(error("<tileset name=\"a\"/>"), HasSubstr("tileset"));
  EXPECT_THAT(error("PK\x03\x04junk"), HasSubstr("not text"));
  EXPECT_THAT(error(" \n"), HasSubstr("empty"));
}

TEST_F(Import, ASceneRemembersItsSourceWhichIsNeverWritten) {
  space.write("in/a.csv", "0,1\n2,0\n");
  ASSERT_EQ(space.run("import in/a.csv --one-way 2 --tile 8x4 -o a.scene.json").status, 0);
  EXPECT_THAT(space.read("a.scene.json"),
              HasSubstr(R"("source": {"file": "in/a.csv", "one_way": "2", "tile": [8, 4])"));
  for (const char* arguments :
       {"import in/a.csv -o in/a.csv", "export a.scene.json --as csv -o in/../in/a.csv"})
    EXPECT_EQ(space.run(arguments).status, 2);
  EXPECT_EQ(space.read("in/a.csv"), "0,1\n2,0\n");
}

TEST_F(Import, TiledReadsOursAndWeReadWhatItWrites) {
  const Map map = Map::from_rows({".#-", "?.#"}, {{16, 8}, {-32, 4}});
  EXPECT_EQ(rows(map_as_csv(map)), rows_of(map));
  space.write("ours.tmx", map_as_tmx(map));
  for (const std::string name : {"back.tmx", "back.json", "back.csv"}) {
    const Outcome outcome =
        space.shell("HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen tiled --export-map " +
                    name.substr(5) + " ours.tmx " + name);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const Map back = *open_level(space / name, {}).scene.map;
    if (name == "back.csv") {
      EXPECT_THAT(rows_of(back), ElementsAre(".##", "#.#")) << "Tiled's CSV keeps ids only";
    } else {
      EXPECT_EQ(back, map);
    }
  }
}

TEST_F(Import, ArtIsFlippedAndPlacedLikeTheTiles) {
  Image sheet(16, 8);
  sheet.pixels[0] = {255, 0, 0, 255};
  space.write("art.png", encode_png(sheet));
  const std::string level =
      tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="8"><image source="art.png"/></tileset>)" +
          csv_layer("", "1,2147483649,0,0,0,0"));
  std::vector<std::string> warnings;
  const LevelArt art = draw_art(std::get<Level>(parse_level_file(level, space / "a.tmx")).art, warnings);
  ASSERT_EQ(art.area, (Box{{0, 0}, {32, 8}}));
  EXPECT_EQ(art.image.pixels[0], sheet.pixels[0]);
  EXPECT_EQ(art.image.pixels[31], sheet.pixels[0]);
  EXPECT_EQ(std::count(art.image.pixels.begin(), art.image.pixels.end(), sheet.pixels[0]), 2);
  draw_art(std::get<Level>(parse_level_file(level, space / "elsewhere/a.tmx")).art, warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("missing")));
}

/// The choices under which a row of expected.tsv counts its cells.
ImportChoices counting_choices(std::string_view file, std::string_view level, std::string_view rule) {
  ImportChoices choices{std::string(level == "-" ? "" : level), {}, {}, {}, {}};
  if (rule.starts_with("chars:")) choices.solid = rule.substr(6);
  if (contains(file, ".tm") || file.ends_with(".json") || file.ends_with(".ldtk"))
    choices.layers = {std::string(rule)};
  if (file.ends_with(".ldtk")) choices.solid = "1-9";
  return choices;
}

TEST_F(Import, RealLevelsGiveTheirExpectedCells) {
  const Path maps = source_path("../shared/maps");
  if (!is_folder(maps)) GTEST_SKIP() << "the shared maps are not beside the checkout";
  const std::string table = read_text(maps / "expected.tsv");
  for (const std::string_view line : lines_of(table)) {
    const std::vector<std::string_view> row = split(line, '\t');
    if (row[0] == "file") continue;
    SCOPED_TRACE(line);
    if (contains(row[0], "test_shifted")) {
      EXPECT_THAT(error_of([&] { open_level(maps / row[0], {}); }), HasSubstr("isometric"));
      continue;
    }
    const Map map = *open_level(maps / row[0], counting_choices(row[0], row[1], row[2])).scene.map;
    const auto pair = [&](std::size_t column) {
      return Vec2{parse_number(row[column]).value_or(16), parse_number(row[column + 1]).value_or(16)};
    };
    EXPECT_EQ(map.size(), (Cell{*parse_integer(row[3]), *parse_integer(row[4])}));
    EXPECT_EQ(map.layout().tile, pair(5));
    EXPECT_EQ(map.layout().origin,
              (Vec2{pair(7).x * pair(5).x + (row[0] == "flame/map.tmx" ? 50 : 0), pair(7).y * pair(5).y}));
    EXPECT_EQ(
        std::count_if(map.data().begin(), map.data().end(), [](std::uint8_t flags) { return flags != 0; }),
        parse_integer(row[9]));
  }
  const auto count = [&](const char* file, char symbol) {
    const std::string cells = joined(rows_of(*open_level(maps / file, {}).scene.map), "");
    return std::count(cells.begin(), cells.end(), symbol);
  };
  EXPECT_EQ(count("ldtk/Typical_2D_platformer_example.ldtk", '#'), 441 + 195) << "ladders are not walls";
  EXPECT_EQ(count("bevy-ecs-tiled/demo.tmx", '#') + count("bevy-ecs-tiled/demo.tmx", '?'), 103)
      << "only tiles with shapes";
  EXPECT_EQ(count("melonjs/map2.json", '-'), 90) << "seven platforms, 3,150 px in all";
  EXPECT_EQ(count("monogame/1.txt", '#'), 41);
}

/// The benchmark load_values shows that the cost of this does not grow with the square.
// Labels: long
TEST_F(Import, ACsvGridMayHaveEveryValueDifferentAndListThemAll) {
  std::string grid;
  std::vector<std::string> listed;
  for (int value = 1; value <= 65000; ++value) {
    grid += fmt::format("{}{}", value, value % 250 == 0 ? "\n" : ",");
    if (value % 2 == 0) listed.push_back(std::to_string(value));
  }
  const Scene scene =
      open_content(parse_level_file(grid, "a.csv"), "a.csv", {.solid = joined(listed, ",")}).scene;
  EXPECT_EQ(rows_of(*scene.map), std::vector(260, replaced(std::string(125, '!'), "!", ".#")));
}

}  // namespace
}  // namespace tilescope::testing
