#include "lint/stops.hpp"
#include "support/lint_test.hpp"
#include "support/random_world.hpp"

namespace tilescope::testing {
namespace {

struct Lips : LintTest {
  /// Those of the tiles g and d.
  void change_plain_tops(const char* top) const {
    for (const std::string tile : {"0:0/0", "1:0/0"}) {
      const std::string points = tile + "/physics_layer_0/polygon_0/points = PackedVector2Array(";
      change_tiles(points + "-8, -8, 8, -8", points + top);
    }
  }
};

const std::vector<std::string> floor_with_lips{"", "ggglgggglggg"};
constexpr const char* high_top = "-8, -8.5, 8, -8.5";

TEST_F(Lips, OneTileIsOneProblemAndItsFixMendsIt) {
  EXPECT_THAT(lint_rows(floor_with_lips), ElementsAre("lip"));
  EXPECT_EQ(text(),
            "lip, in 2 cells: tile (2, 0) of tiles.tres has its top 0.5 px above its neighbours', which "
            "stops a 12x16 player dead.\n"
            "  In the TileSet editor, move its two top points to y = -8.\n"
            "  The first is at (56, 15.5) in level.tscn: layer Ground, cell (3, 1).\n");
  change_tiles(high_top, "-8, -8, 8, -8");
  EXPECT_THAT(lint_rows(floor_with_lips), ElementsAre());
}

TEST_F(Lips, ALowOrCrookedTileIsBlamedAndNotItsNeighbour) {
  change_tiles(high_top, "-7.75, -7.25, 8, -8");
  EXPECT_THAT(lint_rows(floor_with_lips), ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("tile (2, 0) of tiles.tres has its top 0.75 px below"));
  EXPECT_THAT(text(), HasSubstr("move its point at (-7.75, -7.25) to y = -8."));
}

TEST_F(Lips, ATileThatIsOutOfLineWithSeveralKindsIsTheOneProblem) {
  change_plain_tops("-8, -5, 8, -5");
  change_tiles(high_top, "-8, -8, 8, -8");
  EXPECT_THAT(lint_rows({"", "ggggldddlgggg"}), ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("tile (2, 0) of tiles.tres has its top 3 px above"));
}

TEST_F(Lips, TheMostUsedTileIsBlamedIfSeveralKindsAgreeAgainstIt) {
  change_plain_tops("-8, -6, 8, -6");
  change_tiles(high_top, "-8, -7, 8, -7");
  EXPECT_THAT(lint_rows({"", "llllgllldllll"}), ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("tile (2, 0) of tiles.tres has its top 1 px above"));
}

// Godot 4.6 stops a box at a lip of 0.08 px, which is its margin, and not at one of 0.06.
TEST_F(Lips, OneWithinTheMarginOrLargeEnoughToBeMeantIsNone) {
  for (const auto& [top, count] :
       {std::pair("8.06", 0U), {"8.08", 1U}, {"9", 1U}, {"11.5", 1U}, {"12", 0U}}) {
    space.write("tiles.tres", read_file(example_path("lint/tiles.tres")));
    change_tiles(high_top, fmt::format("-8, -{0}, 8, -{0}", top));
    EXPECT_EQ(lint_rows(floor_with_lips).size(), count) << top;
  }
}

TEST_F(Lips, OneThatTheBodyGetsOverIsANote) {
  EXPECT_THAT(lint_rows(floor_with_lips, godot_player({24, 7}, "ball")), ElementsAre("lip?"));
  EXPECT_THAT(text(), HasSubstr("which a round player rolls over"));
  EXPECT_THAT(lint_nodes(godot_layer("Ground", floor_with_lips) + godot_player(), {.habits = {.step = 1}}),
              ElementsAre("lip?"));
}

TEST_F(Lips, TheFixIsInTheTilesOwnTermsWhenItsCellIsFlipped) {
  const std::string ceiling = godot_layer("Ground", {"ggglggg"}, "", 0x2000);
  EXPECT_THAT(lint_nodes(ceiling + godot_player({24, 30})), ElementsAre("lip?"));
  EXPECT_THAT(text(), HasSubstr("has its bottom 0.5 px below"));
  EXPECT_THAT(text(), HasSubstr("move its two top points to y = -8."));
  EXPECT_THAT(lint_nodes(ceiling + godot_player({24, 30}, "box", "motion_mode = 1")), ElementsAre("lip"));
}

TEST_F(Lips, ACellHasTheEditorsNumberInAMirroredAndScaledLayer) {
  lint_nodes(godot_layer("Ground", {"", "ggglggg"}, "scale = Vector2(-2, 2)") + godot_player({-24, 7}));
  EXPECT_THAT(text(), HasSubstr("has its top 1 px above"));
  EXPECT_THAT(text(), HasSubstr("to y = -8."));
  EXPECT_THAT(text(), HasSubstr("cell (3, 1)"));
}

TEST_F(Lips, ALayerOrABodyThatIsOutOfLineIsNamed) {
  const std::string ground = godot_layer("Ground", {"", "gggg"}) + godot_player();
  EXPECT_THAT(lint_nodes(ground + godot_layer("More", {"", "....ggggggg"}, "position = Vector2(0, -0.5)")),
              ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("layer More lies 0.5 px above layer Ground"));
  EXPECT_THAT(lint_nodes(ground + godot_body("Bridge", "StaticBody2D", {96, 24.75}, "slab")),
              ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("node Bridge/Shape has its top 0.75 px below its neighbour's"));
  EXPECT_THAT(text(), HasSubstr("Move it, or just its top, up by 0.75 px."));
  EXPECT_THAT(lint_nodes(ground + godot_body("Ferry", "AnimatableBody2D", {96, 24.75}, "slab")),
              ElementsAre());
}

TEST_F(Lips, OneAtABodyThatAScriptMayMoveIsANote) {
  const std::string raft =
      godot_body("Raft", "StaticBody2D", {96, 24.75}, "slab", R"(script = ExtResource("2"))");
  EXPECT_THAT(lint_rows({"", "gggg"}, godot_player() + raft), ElementsAre("lip?"));
}

TEST_F(Lips, NoneIsFoundWhereThePlayerCannotBe) {
  EXPECT_THAT(lint_rows({"ggglggg", "#.....#", "ggggggg"}, godot_player({24, 24}, "ball")), ElementsAre());
  EXPECT_THAT(lint_rows({"..#....", "ggl#ggg"}), ElementsAre());
}

TEST_F(Lips, ASlopeHasOneOnlyIfItsFootIsOffTheFloor) {
  const std::vector<std::string> mound{"", "..../gg\\", "ggggddddgggg"};
  EXPECT_THAT(lint_rows(mound), ElementsAre());
  change_tiles("(8, -8, 8, 8, -8, 8)", "(8, -8, 8, 8, -8, 8, -8, 7.25)");
  EXPECT_THAT(lint_rows(mound), ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("tile (6, 0)"));
}

TEST_F(Lips, ATiledShapeIsMendedInItsOwnPixels) {
  const Path map = space.write("a.tmx", R"(<map width="5" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16">
<tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
<tile id="1"><objectgroup><object x="0" y="0.75" width="16" height="15.25"/></objectgroup></tile></tileset>
<layer name="Ground"><data encoding="csv">0,0,0,0,0,1,1,2,1,1</data></layer></map>)");
  EXPECT_THAT(lint_file(map), ElementsAre());
  EXPECT_EQ(report.checks_run, 0U);
  EXPECT_THAT(lint_file(map, {.size = Vec2{10, 14}}), ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("tile 1 in rock of a.tmx has its top 0.75 px below"));
  EXPECT_THAT(text(), HasSubstr("In the Tile Collision Editor, move its two top points to y = 0."));
}

/// A floor of pieces whose tops are level, or a little apart, or far apart.
Map uneven_floor(Random& random, std::vector<double>& tops) {
  Map map({24, 3});
  const std::vector<double> choices{8, 8, 8, 8.25, 7.5, 12};
  for (Index col = 0; col < map.size().x; ++col) {
    tops.push_back(random.pick(choices));
    map.place({col, 2},
              map.add_shape(Shape{std::to_string(col), {rectangle_piece({0, tops.back() / 16}, {1, 1})}}));
  }
  return map;
}

TEST(LipProperties, EverySmallStepIsFoundAndStopsSweptThere) {
  Random random(29);
  for (int turn = 0; turn < 30; ++turn) {
    std::vector<double> tops;
    const LintSubject subject = with_body({share(uneven_floor(random, tops))}, {.size = Vec2{10, 14}});
    std::set<double> expected;
    for (std::size_t col = 1; col < tops.size(); ++col) {
      const double step = std::abs(tops[col] - tops[col - 1]);
      if (step > 0 && step <= 1) expected.insert(16.0 * static_cast<double>(col));
    }
    std::set<double> found;
    for (const Flaw& flaw : lint(subject).flaws) {
      for (const FlawPlace& place : flaw.places) {
        found.insert(place.area.at.x);
        const Step step{place.body, place.move};
        const Frame frame{{step}, solve(*parse_solver("swept"), *subject.map, step), {}};
        const std::optional<Stoppage> stop =
            stop_of(*subject.map, frame, {default_tolerance(*subject.map)}, nullptr);
        ASSERT_TRUE(stop);
        EXPECT_EQ(stop->obstacle, fmt::format("a {} px lip", place.size));
      }
    }
    EXPECT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace tilescope::testing
