#include <set>

#include "scene/file/scene_file.hpp"
#include "support/import_test.hpp"

namespace tilescope::testing {
namespace {

TEST(LevelFormats, HelpAndChoosersFollowFromTheTable) {
  EXPECT_EQ(level_format_names(), "Tiled, LDtk, Godot, GameMaker, PICO-8, Ogmo, CSV, text or PNG");
  EXPECT_THAT(level_endings({FileRole::project}),
              ::testing::UnorderedElementsAre(".godot", ".yyp", ".ogmo", ".tiled-project"));
  std::set<std::string_view> keys;
  for (const LevelFormat& format : level_formats()) {
    EXPECT_TRUE(keys.insert(format.key).second) << format.key;
    EXPECT_EQ(format.mark, lowercase(format.mark));
  }
}

TEST(LevelFormats, ALevelIsKnownByItsStartWhateverItsGameHasPutInIt) {
  EXPECT_TRUE(has_level_mark("[gd_scene format=3]\n[node name=\"to_x\""));
  EXPECT_TRUE(has_level_mark(R"({"__header__": {"fileType": "LDtk Project JSON"}, "defs": {"to_x")"));
  EXPECT_FALSE(has_level_mark("x,y,w,h,dx,dy,to_x,to_y\n0,0,8,8,1,0,1,0\n"));
}

// In Windows-1252, \351 is an e with an acute accent, \350 one with a grave, and \260 a degree sign.
TEST_F(Import, ALevelInACodePageGivesTheSameMap) {
  EXPECT_THAT(rows("Niveau d'\351t\351\n0;0;1\n1;1;1\n"), ElementsAre("..#", "###"));
  EXPECT_THAT(rows("\351\351#\n###\n"), ElementsAre("..#", "###"));
  EXPECT_THAT(rows("\351\351#\n###\n", {.solid = "é"}), ElementsAre("##.", "..."));
  EXPECT_THAT(rows("0;0;b\351ton\n1;1;b\351ton\n"), ElementsAre("..#", "###"));
  const std::string map = tmx("<!-- \350 \260 -->" + csv_layer("name=\"walls \351\"", "0,0,1,1,1,1") +
                              csv_layer("name=\"Haie \350\"", "1,0,0,0,0,0"));
  EXPECT_THAT(rows(map), ElementsAre("..#", "###"));
  EXPECT_THAT(messages(map), HasSubstr("layer \"walls \uFFFD\""));
  EXPECT_THAT(rows(map, {.layers = {"Haie è"}}), ElementsAre("#..", "..."));
}

TEST_F(Import, ALevelInACodePageIsChosenByItsRealName) {
  const auto level = [](const char* name, const char* cells) {
    return fmt::format(
        R"({{"identifier": "{}", "layerInstances": [{{"__identifier": "Walls", "__type": "IntGrid",
        "__gridSize": 8, "__cWid": 2, "__cHei": 1, "intGridCsv": [{}]}}]}})",
        name, cells);
  };
  const auto project = [&](const char* first, const char* second) {
    return R"({"jsonVersion": "1.5", "levels": [)" + level(first, "1, 0") + ", " + level(second, "0, 1") +
           "]}";
  };
  EXPECT_THAT(rows(project("Ch\342teau", "For\352t")), ElementsAre("#."));
  EXPECT_THAT(rows(project("Ch\342teau", "For\352t"), {.level = "Forêt"}), ElementsAre(".#"));
  EXPECT_THAT(rows(project("Ch\342teau", "For\352t"), {.level = "forêt"}), ElementsAre(".#"));
  EXPECT_THAT(error(project("Pr\351s", "Pr\350s")),
              HasSubstr("line 2: two different names would both read as \"Pr\uFFFDs\""));
}

TEST_F(Import, AnAccentInACodePageIsRefusedOnlyWhereSomethingWouldBeLost) {
  EXPECT_THAT(error("\351..\n..\350\n###\n"), HasSubstr("line 2: two different names"));
  // These two bytes would become one cell, and shift the wall beside them.
  EXPECT_THAT(error("\351\260#\n###\n"), HasSubstr("line 1: two different names"));
  EXPECT_THAT(error("0 0 pr\351s\n0 0 0\n1 1 1\n1 1 1\n1 1 pr\350s\n"),
              HasSubstr("line 5: two different names"));
  space.write("décor.tsx", "<tileset/>");
  EXPECT_THAT(error(tmx("<tileset source=\"d\351cor.tsx\"/>" + csv_layer("", "0,0,1,1,1,1"))),
              HasSubstr("line 3: the file \"d\uFFFDcor.tsx\" cannot be found, since"));
  const auto says_to_save =
      HasSubstr("has a character that is not Unicode, and could mean several things. Save");
  EXPECT_THAT(error("{\"defs\": {}, \"levels\": [{\"externalRelPath\": \"\351.ldtkl\"}]}"),
              ::testing::AllOf(HasSubstr("is missing"), says_to_save));
  const std::string scene = tall_box_scene("\"note\": \"\xE9\"");
  EXPECT_THAT(error(scene), says_to_save);
  EXPECT_THAT(error_of([&] { load_scene(space.write("a.scene.json", scene)); }), says_to_save);
}

TEST_F(Import, ALayerForEnemiesIsNotThePlayersInAnyFormat) {
  EXPECT_THAT(rows(R"({"ogmoVersion": "3.4", "width": 32, "height": 16, "layers": [
      {"name": "EnemyCollision", "gridCellWidth": 16, "gridCellHeight": 16, "grid2D": [["1", "0"]]},
      {"name": "Walls", "gridCellWidth": 16, "gridCellHeight": 16, "grid2D": [["0", "1"]]}]})"),
              ElementsAre(".#"));
}

}  // namespace
}  // namespace tilescope::testing
