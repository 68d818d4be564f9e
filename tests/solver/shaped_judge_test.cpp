#include <gtest/gtest.h>

#include "support/printing.hpp"
#include "support/random_shapes.hpp"

namespace tilescope::testing {
namespace {

Verdict verdict_on(const Map& map, const Step& step, const StepResult& result, const Habits& habits = {}) {
  return judge(map, step, result, default_tolerance(map), habits).verdict;
}

TEST(JudgeAmongShapes, ALipExcusesAStopAndASeamDoesNot) {
  for (const double lip : {0.0, 1e-7}) {
    Map map = Map::from_rows({"..", ".."});
    map.place({0, 1}, map.add_shape({"low", {rectangle_piece({0, 0.5}, {1, 1})}}));
    map.place({1, 1}, map.add_shape({"next", {rectangle_piece({0, 0.5 - lip / 16}, {1, 1})}}));
    EXPECT_EQ(verdict_on(map, {{{6, 16}, {8, 8}}, {4, 1}}, {.at = {8, 16}}),
              lip > 0 ? Verdict::ok : Verdict::snagged);
  }
}

TEST(JudgeAmongShapes, AStartSlightlyInASlopeExcusesNoThrowAndNoTrip) {
  Map map = Map::from_rows({"..........", "..........", "##########", ".........."}, {.origin = {-32, 0}});
  map.place({4, 1}, map.add_shape(shape_of({{0, 1}, {1, 0}, {1, 1}})));
  const Box box{{32, 16.1}, {8, 8}};
  EXPECT_EQ(verdict_on(map, {box, {1, 0}}, {{33, 15}}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, {box, {1, 0}}, {{900, -500}}), Verdict::ejected);
  EXPECT_EQ(verdict_on(map, {box, {1, 0}}, {{33, 5}}), Verdict::ejected);
  EXPECT_EQ(verdict_on(map, {box, {0, 40}}, {{32, 56.1}}), Verdict::tunneled);
  const Solid lift{{{60, 20}, {16, 4}}, {0, -1}};
  const Step ride{{{62, 12.1}, {8, 8}}, {}, {}, false, {&lift, 1}};
  EXPECT_EQ(verdict_on(map, ride, {{62, 11}}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, ride, {{62, -40}}), Verdict::ejected);
}

TEST(JudgeAmongShapes, TheWayOutOfAWallNeedNotBeAGapThatOnlyJustFits) {
  Map map = Map::from_rows({".....#", "....##", "..####"}, {{0.3, 0.3}, {}, true});
  map.place({2, 0}, map.add_shape({"post", {rectangle_piece({0.25, 0}, {0.75, 1})}}));
  const Step step{{{1.7392275881804382, 0.27456792534059371}, {0.003, 0.30000000000000027}}, {}};
  EXPECT_EQ(verdict_on(map, step, sweep(map, step)), Verdict::ok);
}

TEST(JudgeAmongShapes, TheWayOutOfAWallMayLeadJustUnderAOneWaySlope) {
  Map map = Map::from_rows({"#....", "....."});
  map.place({2, 1}, map.add_shape(shape_of({{0, 0.95}, {0.5, 0}, {0.5, 0.95}}, true)));
  EXPECT_EQ(verdict_on(map, {{{0, 12}, {16, 16}}, {60, 0}}, {{60, 16}}), Verdict::ok);
}

TEST(JudgeAmongShapes, ASlightPushOutOfASolidMayTakeTheFeetBelowAOneWayTop) {
  const Map map = Map::from_rows({".", "-"});
  const Solid lid{{{0, 0}, {16, 8.001}}};
  const Step step{{{4, 8}, {8, 8}}, {0, 4}, {}, false, {&lid, 1}};
  EXPECT_EQ(verdict_on(map, step, sweep(map, step)), Verdict::ok);
}

TEST(JudgeAmongShapes, AFootSensorMayStopRightOnAWall) {
  const Map map = Map::from_rows({".#", "##"});
  const Step step{{{8, 8}, {8, 8}}, {6, 0}};
  EXPECT_EQ(verdict_on(map, step, {.at = {12, 8}}, {.foot = 0}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, step, {.at = {12.1, 8}}, {.foot = 0}), Verdict::embedded);
}

TEST(JudgeAmongShapes, ACornerBesideAFootSensorMayBePushedOutOfATile) {
  const Map map = Map::from_rows({"...", "...", "#.."});
  const Step step{{{10.5, 10}, {12, 24}}, {0.25, 0}};
  EXPECT_EQ(verdict_on(map, step, {.at = {10.75, 8}}, {.foot = 0}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, step, {.at = {10.75, 7}}, {.foot = 0}), Verdict::ejected);
}

TEST(JudgeAmongShapes, TheWayOutOfAWallMayLeadUnderASlope) {
  Map map = Map::from_rows({"....", "....", "....", "....", ".#..", "##..", "##.."}, {.tile = {1, 16}});
  map.place({2, 0}, map.add_shape(shape_of({{0, 0}, {1, 0}, {1, 1}})));
  const Step step{{{1.5, 84}, {0.01, 12}}, {-1, -80}};
  EXPECT_EQ(verdict_on(map, step, sweep(map, step)), Verdict::ok);
}

TEST(JudgeAmongShapes, ASteepSlopeThatTurnsTheBoxBackBreaksNoPromise) {
  Map map = Map::from_rows({"..", ".-"}, {.tile = {1, 16}});
  map.place({0, 1}, map.add_shape(shape_of({{0, 0}, {0.36, 0.23}, {0.3, 0.37}})));
  const Step step{{{0.7, 0}, {0.3, 16}}, {-1, 8.65}};
  const StepResult result = sweep(map, step);
  EXPECT_GT(result.at.x, step.box.at.x);
  EXPECT_EQ(verdict_on(map, step, result, {.promises = {.pace = true}}), Verdict::ok);
}

TEST(JudgeAmongShapes, NorDoesOneThatTakesItAPartOfTheWayBack) {
  Map map = Map::from_rows({"...", "-..", "..."});
  map.place({2, 1}, map.add_shape(shape_of({{0.5, 0.125}, {1, 0}, {0.375, 1}}, true)));
  map.place({1, 2}, map.add_shape(shape_of({{0, 0.125}, {1, 0.625}, {1, 1}})));
  const Step step{{{16, 0}, {16, 16}}, {40, 40}};
  const StepResult result = sweep(map, step);
  EXPECT_LT(result.at.x, 22) << "it meets the slope past 23";
  EXPECT_EQ(verdict_on(map, step, result, {.promises = {.pace = true}}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, {step.box, {40, 0}}, {{18, 0}}, {.promises = {.pace = true}}), Verdict::snagged);
}

TEST(JudgeAmongShapes, APathLeadsOverTheTipOfASteepOneWayFloorInAGapThatJustFits) {
  Map map = Map::from_rows({"..#...", "#.....", "......", "......", "....#."},
                           {{1.0 / 3, 101}, {-16777216.1, 0}, true});
  map.place({5, 2},
            map.add_shape({"spike", {{{{0.5, 0}, {0, 1}, {1, 0}}}, {{{1, 0.5}, {0, 1}, {0.5, 0}}, true}}}));
  const Step step{{{-16777216.1, 404}, {1.1421973708615925, 101}}, {7.4681147194493622, -4040}};
  const StepResult result = sweep(map, step);
  EXPECT_EQ(result.at.y, 101);
  EXPECT_EQ(verdict_on(map, step, result), Verdict::ok);
}

TEST(JudgeAmongShapes, AStepHabitMaySnapAwayTheRiseOfASlopeButNotAJump) {
  const Map map = Map::from_rows({"...", "###"});
  const Box box{{8, 8}, {8, 8}};
  const StepResult level{.at = {10.5, 8}};
  EXPECT_EQ(verdict_on(map, {box, {2.5, -1.75}}, level, {.step = 4}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, {box, {2.5, -1.75}}, level), Verdict::snagged);
  EXPECT_EQ(verdict_on(map, {box, {2.5, -3}}, level, {.step = 4}), Verdict::snagged);
  EXPECT_EQ(verdict_on(map, {{{8, 5}, box.size}, {2.5, -1.75}}, {.at = {10.5, 5}}, {.step = 1}),
            Verdict::snagged);
}

TEST(JudgeAmongShapes, WholeNumbersAPixelAwayDoNotRest) {
  const Habits whole{.numbers = Numbers::whole, .promises = {.stick = true}};
  const Solid ferry{{{0, 20}, {32, 4}}, {3, 0}, true};
  Map map({2, 3});
  for (const double y : {11.0, 12.0, 13.0}) {
    EXPECT_EQ(verdict_on(map, {{{8, y}, {8, 8}}, {}, {}, false, {&ferry, 1}}, {.at = {8, y}}, whole),
              y == 12 ? Verdict::dropped : Verdict::ok);
  }
  map.place({0, 1}, map.add_shape(shape_of({{0, 0}, {1, 1}, {0, 1}})));
  for (const double y : {9.0, 10.0})
    EXPECT_EQ(verdict_on(map, {{{2, y}, {8, 8}}, {8, 0}}, {.at = {10, y}}, whole),
              y == 10 ? Verdict::hopped : Verdict::ok);
}

TEST(JudgeAmongShapes, PromisesAreFaultsOnlyWherePromised) {
  Map map = Map::from_rows({"....", "..##", "####"});
  map.place({1, 1}, map.add_shape(shape_of({{0, 1}, {1, 0}, {1, 1}})));
  const Box box{{16, 16}, {8, 8}};
  for (const auto& [move, at, promises, verdict] :
       {std::tuple{Vec2{4, 1}, Vec2{18, 14}, Promises{.pace = true}, Verdict::snagged},
        {Vec2{0, 2}, Vec2{15, 17}, Promises{.hold = true}, Verdict::slid},
        {Vec2{-4, 1}, Vec2{12, 17}, Promises{.stick = true}, Verdict::hopped}}) {
    EXPECT_EQ(verdict_on(map, {box, move}, {at}), Verdict::ok);
    EXPECT_EQ(verdict_on(map, {box, move}, {at}, {.promises = promises}), verdict);
  }
}

TEST(JudgeAmongShapes, ARiderMustBeCarriedAndMayNotFallThrough) {
  const Map map({8, 8});
  const Box box{{20, 24}, {8, 8}};
  const Solid platform{{{16, 32}, {32, 4}}, {3, -14}, true};
  const Step ride{box, {}, {}, false, {&platform, 1}};
  EXPECT_EQ(verdict_on(map, ride, {{23, 10}}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, ride, {{20, 10}}), Verdict::dropped);
  EXPECT_EQ(verdict_on(map, ride, {{23, 24}}), Verdict::tunneled);
  EXPECT_EQ(verdict_on(map, ride, {{23, 5}}), Verdict::ejected);
  EXPECT_EQ(verdict_on(map, ride, {.at = box.at, .crushed = true}), Verdict::miscrushed);
}

TEST(JudgeAmongShapes, AGamesOwnStepOfRidingAndWalkingIsJudged) {
  const Map map({8, 8});
  const Solid platform{{{16, 32}, {32, 4}}, {2, -1}, true};
  const Step step{{{20, 24}, {8, 8}}, {1.5, 3}, {}, false, {&platform, 1}};
  EXPECT_EQ(verdict_on(map, step, {{23.5, 23}}), Verdict::ok);
  EXPECT_EQ(verdict_on(map, step, {{21.5, 27}}), Verdict::tunneled);
  EXPECT_EQ(verdict_on(map, step, {{21.5, 8}}), Verdict::ejected);
}

TEST(JudgeAmongShapes, SaysWhatASolverDoesNotKnow) {
  Map map({8, 2});
  map.place({1, 1}, map.add_shape(shape_of({{0, 1}, {1, 0}, {1, 1}})));
  map.place({4, 1}, map.add_shape(Shape{"half", {rectangle_piece({0, 0.5}, {1, 1})}}));
  const Solid crate{{{100, 20}, {8, 8}}};
  const auto doubt_at = [&](double x, const Knows& knows) {
    return doubt_about(knows, map, {{{x, 10}, {8, 8}}, {1, 2}, {}, false, {&crate, 1}}, {{x + 1, 12}}, 0.01);
  };
  EXPECT_EQ(doubt_at(16, {}), Doubt::lacks_shapes);
  EXPECT_EQ(doubt_at(16, {.shapes = true}), Doubt::lacks_slopes);
  EXPECT_EQ(doubt_at(66, {.shapes = true}), Doubt::none);
  EXPECT_EQ(doubt_at(100, {.shapes = true}), Doubt::lacks_solids);
  EXPECT_EQ(doubt_at(40, {}), Doubt::none);
}

}  // namespace
}  // namespace tilescope::testing
