// Tiled's Lua export, which games in LÖVE load.
#include "support/import_test.hpp"

namespace tilescope::testing {
namespace {

struct LuaImport : Import {
  const std::string map = read_text(source_path("tests/fuzz/corpus/tiled_lua/shapes.lua"));
};

TEST_F(LuaImport, ItsPropertiesAndShapesAreThoseOfTheMap) {
  EXPECT_EQ(cells(map), "..?/### up45");
  std::string with_returns = map;
  std::ranges::replace(with_returns, '\n', '\r');
  EXPECT_EQ(cells(with_returns), cells(map));
}

TEST_F(LuaImport, ATilesetsTransparentColourIsNotDrawnInAnySyntax) {
  Image picture(16, 16);
  std::ranges::fill(picture.pixels, Rgba{0, 255, 254, 255});
  picture.pixels[1] = {9, 9, 9, 255};
  space.write("keyed.png", encode_png(picture));
  const std::string xml =
      tmx(R"(<tileset firstgid="1"><image source="keyed.png" trans="00fffe"/></tileset>)" +
          csv_layer("", "0,0,0,1,1,1"));
  const std::string lua =
      replaced(map, "firstgid = 1,", R"(firstgid = 1, image = "keyed.png", transparentcolor = "#00fffe",)");
  for (const std::string& text : {xml, lua}) {
    const Level level = std::get<Level>(read_level_file(space.write("level", text)));
    const Image& read = level.sheets.begin()->second->image();
    EXPECT_EQ(read.pixels[0][3], 0);
    EXPECT_EQ(read.pixels[1][3], 255);
  }
}

TEST_F(LuaImport, AMapWithChunksIsInfinite) {
  const std::string chunk = "chunks = { { x = -4, y = 0, width = 2, height = 1, data = { 1, 1 } } }";
  const Scene scene = opened(replaced(map, "data = { 3, 0, 2, 1, 1, 1 }", chunk)).scene;
  EXPECT_TRUE(is_wall_at(scene, {-56, 8}));
}

TEST_F(LuaImport, CodeIsRefusedAtItsPlace) {
  EXPECT_THAT(error(replaced(map, "  width = 3,\n", "  width = os.exit(1),\n")),
              HasSubstr(":6:11: expected a number, a string or a table, found \"os.exit(1),\""));
  EXPECT_THAT(error("print(1)\n" + map), HasSubstr(":1:1: expected \"return\""));
  EXPECT_THAT(error(map.substr(0, map.size() - 3)), HasSubstr("found the end of the file"));
  EXPECT_THAT(error(replaced(map, "properties = {}", "properties = " + std::string(100'000, '{'))),
              HasSubstr("nested at most"));
}

TEST_F(LuaImport, AWrongValueIsNamedByItsLine) {
  EXPECT_THAT(error(replaced(map, "{ 3, 0, 2, 1, 1, 1 }", "{ 3, 0 }")), HasSubstr(":33:"));
}

}  // namespace
}  // namespace tilescope::testing
