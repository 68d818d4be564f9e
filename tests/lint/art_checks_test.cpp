// The checks that hold a level's art against its collision.
#include "levels/art_cover.hpp"
#include "support/lint_test.hpp"

namespace tilescope::testing {
namespace {

struct ArtChecks : LintTest {
  /// A Tiled map whose walls are painted in a hidden layer, with the art's tiles as their ids in tiles.png.
  Path painted_map(const std::vector<std::string>& art, const std::vector<std::string>& walls,
                   char backdrop = '.') const {
    const auto layer = [&](const char* attributes, const std::vector<std::string>& rows) {
      std::vector<std::string> ids;
      for (const char symbol : joined(rows, "")) ids.push_back(std::to_string(tile_symbols.find(symbol) + 1));
      return fmt::format(R"(<layer {}><data encoding="csv">{}</data></layer>)", attributes, joined(ids, ","));
    };
    return space.write(
        "a.tmx",
        fmt::format(R"(<map width="{}" height="{}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>{}{}{}
<objectgroup name="Things"><object name="Player" x="24" y="40"/></objectgroup></map>)",
                    art[0].size(), art.size(),
                    layer(R"(name="Far")", std::vector(art.size(), std::string(art[0].size(), backdrop))),
                    layer(R"(name="Art")", art), layer(R"(name="Collision" visible="0")", walls)));
  }

  const std::string air = std::string(16, '.');
  const std::vector<std::string> meadow{air, air, air, air, std::string(16, 'g')};
};

TEST_F(ArtChecks, AFloorTileWithNoShapeIsOneErrorHoweverLongItsRun) {
  EXPECT_THAT(lint_rows({"", "gggmggg"}), ElementsAre("missing-shape"));
  EXPECT_THAT(lint_rows({"", "gmmmmmmmg", "ddddddddd"}), ElementsAre("missing-shape"));
  EXPECT_THAT(text(), HasSubstr("missing-shape, in 7 cells: tile (3, 0) of tiles.tres"));
  EXPECT_THAT(lint_rows({"", "ggggm"}), ElementsAre("missing-shape"));
}

TEST_F(ArtChecks, TheHollowSideOfAWallIsFoundThoughNoRunOfItEndsAtAWall) {
  EXPECT_THAT(lint_rows({"....mg", "....mg", "....mg", "....mg", "....mg", "gggggg"}, godot_player({24, 71})),
              ::testing::Contains(::testing::StartsWith("missing-shape")));
}

TEST_F(ArtChecks, AFloorThatHasNoShapeAtAllIsFoundUnderTheStart) {
  EXPECT_THAT(lint_rows({"", "", "mmmmmm"}), ElementsAre("missing-shape"));
  EXPECT_THAT(text(), HasSubstr("in 6 cells"));
}

TEST_F(ArtChecks, ABodyThatNothingDrawsIsAnInvisibleWall) {
  const auto with = [&](const std::string& more) {
    return lint_rows({"", "", "gggggggg"}, godot_player({24, 23}) + more);
  };
  const std::string body = godot_body("Thing", "StaticBody2D", {72, 24});
  EXPECT_THAT(with(body), ElementsAre("invisible-wall"));
  EXPECT_THAT(text(), HasSubstr("node Thing/Shape is a wall where nothing is drawn"));
  EXPECT_THAT(with(body + R"([node name="Look" type="Sprite2D" parent="Thing"])"), ElementsAre());
  EXPECT_THAT(with(godot_body("Barrier", "StaticBody2D", {72, 24})), ElementsAre());
  EXPECT_THAT(with(godot_body("Thing", "StaticBody2D", {134, 24})), ElementsAre());
}

TEST_F(ArtChecks, FillDecorationAndSecretsAreNoErrors) {
  EXPECT_THAT(lint_rows({"", "ggggg", "dmmmd", "ddddd"}), ElementsAre());
  EXPECT_THAT(lint_rows({"...m", "gggggg"}), ElementsAre("missing-shape?"));
  EXPECT_THAT(lint_rows({"...g", "...m", "...g", "gggg"}, godot_player({24, 7}, "ball")),
              ElementsAre("missing-shape?"));
  // Like water in a pit, it does not look like the stone beside it.
  EXPECT_THAT(lint_rows({"", "###m###"}), ElementsAre());
  EXPECT_THAT(lint_rows({"", "gggmggg"}, godot_player() + godot_body("Trap", "Area2D", {56, 24})),
              ElementsAre());
}

TEST_F(ArtChecks, AShapeOutsideTheMaskIsAnErrorUnlessSomethingLooksForIt) {
  const std::vector<std::string> rows{"", "gggwggg"};
  EXPECT_THAT(lint_rows(rows), ElementsAre("wrong-layer"));
  EXPECT_THAT(text(),
              HasSubstr("draw its polygon on physics layer 0. Or add collision layer 2 to the mask."));
  EXPECT_THAT(lint_rows(rows, godot_player({24, 7}, "box", "collision_mask = 3")), ElementsAre());
  EXPECT_THAT(lint_rows({"", "ggg..gg"}, godot_player() + godot_layer("More", {"", "...ww"})),
              ElementsAre("wrong-layer"));
  EXPECT_THAT(
      lint_rows(rows, godot_player() + godot_body("Hurt", "Area2D", {0, -90}, "box", "collision_mask = 2")),
      ElementsAre());
  space.write("own.gd", "func _ready():\n\tset_collision_mask_value(2, true)\n");
  EXPECT_THAT(lint_rows(rows, godot_player({24, 7}, "box", R"(script = ExtResource("2"))")),
              ElementsAre("wrong-layer?"));
}

TEST_F(ArtChecks, APaintedLayerMayLackACellOrHaveOneTooMany) {
  for (const char backdrop : {'.', '#'}) {
    EXPECT_THAT(lint_file(painted_map(meadow, meadow, backdrop)), ElementsAre());
    std::vector<std::string> walls = meadow;
    walls[4][5] = '.';
    EXPECT_THAT(lint_file(painted_map(meadow, walls, backdrop)), ElementsAre("missing-shape"));
    EXPECT_THAT(text(), HasSubstr("Cover it in layer Collision"));
  }
  std::vector<std::string> walls = meadow;
  walls[3][5] = 'g';
  EXPECT_THAT(lint_file(painted_map(meadow, walls, '#')), ElementsAre("invisible-wall"));
  EXPECT_THAT(text(), HasSubstr("layer Collision, cell (5, 3)"));
  EXPECT_THAT(lint_file(painted_map(meadow, walls)), ElementsAre("invisible-wall"));
}

TEST_F(ArtChecks, ABorderIsNoInvisibleWall) {
  std::vector<std::string> walls = meadow;
  for (std::string& row : walls) row.front() = row.back() = 'g';
  EXPECT_THAT(lint_file(painted_map(meadow, walls)), ElementsAre());
}

TEST_F(ArtChecks, WithoutItsPictureALevelSaysWhatIsLeftOut) {
  remove_quietly(space / "tiles.png");
  EXPECT_THAT(lint_rows({"...i", "gggmggg"}), ElementsAre());
  EXPECT_EQ(
      left_out(),
      "Left out missing-shape, wrong-layer and invisible-wall, since the level's art is missing or unknown.");
}

TEST_F(ArtChecks, ABackdropIsMarkedInTheDrawnArt) {
  lint_file(painted_map(meadow, meadow, '#'));
  std::vector<std::string> warnings;
  const Image image = art_against(*report.subject.origins, *report.subject.map, warnings).image;
  EXPECT_EQ(image.pixels[image.offset(8, 8)][3], backdrop_alpha);
  EXPECT_EQ(image.pixels[image.offset(8, 72)][3], 255);
}

TEST_F(ArtChecks, ASlopeWhoseShapeHasAWallAtItsFootIsAnInvisibleWall) {
  const std::vector<std::string> rows{"", ".../gg", "gggddd"};
  EXPECT_THAT(lint_rows(rows), ElementsAre());
  change_tiles("(8, -8, 8, 8, -8, 8)", "(-8, -8, 8, 8, -8, 8.0)");
  EXPECT_THAT(lint_rows(rows), ElementsAre("invisible-wall"));
  EXPECT_THAT(text(), HasSubstr("tile (6, 0) of tiles.tres is a slope whose shape rises the other way"));
  change_tiles("(-8, -8, 8, 8, -8, 8.0)", "(-8, -8, 8, -8, 8, 8, -8, 8)");
  EXPECT_THAT(lint_rows(rows), ElementsAre("invisible-wall?"));
}

TEST_F(ArtChecks, AOneWaySlopeWhoseShapeRisesTheOtherWayIsAnErrorToo) {
  const std::vector<std::string> rows{"", ".../gg", "gggddd"};
  change_tiles("(8, -8, 8, 8, -8, 8)",
               "(8, -8, 8, 8, -8, 8.0)\n6:0/0/physics_layer_0/polygon_0/one_way = true");
  EXPECT_THAT(lint_rows(rows), ElementsAre());
  change_tiles("(8, -8, 8, 8, -8, 8.0)", "(-8, -8, 8, 8, -8, 8.0)");
  EXPECT_THAT(lint_rows(rows), ElementsAre("invisible-wall"));
}

TEST_F(ArtChecks, AStackOfOneWayBlocksIsANoteAndARowOfThemIsNothing) {
  change_tiles("1:0/0 = 0", "1:0/0 = 0\n1:0/0/physics_layer_0/polygon_0/one_way = true");
  EXPECT_THAT(lint_rows({"", "", "....ddd", "", "gggggggg"}), ElementsAre());
  EXPECT_THAT(lint_rows({"", "", "....d", "....d", "gggggggg"}), ElementsAre("one-way?"));
}

TEST_F(ArtChecks, ASolidTileBetweenOneWayOnesIsAnErrorUnlessItStandsOnSomething) {
  change_tiles("one_way_margin = 12.0", "one_way_margin = 1.0");
  EXPECT_THAT(lint_rows({"", "...=gg=", "", "", "gggggggg"}), ElementsAre("one-way"));
  EXPECT_THAT(lint_rows({"", "...=gg=", "....dd", "....dd", "gggggggg"}), ElementsAre());
}

TEST_F(ArtChecks, SeenFromAboveAWallThatLooksLikeTheGroundIsInvisibleAndARoofIsNoHole) {
  const std::string player = godot_player({24, 24}, "ball", "motion_mode = 1");
  EXPECT_THAT(lint_rows({"mmmmmmm", "mmmmmmm", "mmmmgmm", "mmmmmmm"}, player),
              ::testing::Contains("invisible-wall"));
  EXPECT_THAT(lint_rows({"", "", "", "..gggm", "..gggm"}, player), ElementsAre("missing-shape?"));
}

}  // namespace
}  // namespace tilescope::testing
