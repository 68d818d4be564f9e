#include <gtest/gtest.h>

#include "support/printing.hpp"
#include "support/random_shapes.hpp"

namespace tilescope::testing {
namespace {

Verdict judged(const Map& map, const Step& step, Vec2 result, const Habits& habits = {}) {
  return judge(map, step, {.at = result}, default_tolerance(map), habits).verdict;
}

TEST(JudgeOfRoundBodies, ACornerInAFlatFloorExcusesNothing) {
  const Map map = Map::from_rows({"....", "....", "####"});
  const Step step{{{8, 20}, {12, 12}, 6}, {3, 2}};
  EXPECT_EQ(judged(map, step, {11, 20}), Verdict::ok);
  EXPECT_EQ(judged(map, step, {10, 20}), Verdict::snagged);
  EXPECT_EQ(judged(map, step, {11.5, 20}), Verdict::ejected);
  EXPECT_EQ(judged(map, step, {11, 19.5}), Verdict::ejected);
}

TEST(JudgeOfRoundBodies, ALedgeMayHoldOrShedIt) {
  const Map map = Map::from_rows({"...", "#..", "#.."});
  const Step step{{{14, 7}, {10, 10}, 5}, {0, 2}};
  EXPECT_EQ(judged(map, step, step.box.at), Verdict::ok);
  EXPECT_EQ(judged(map, step, {15, 8}), Verdict::ok);
  EXPECT_EQ(judged(map, step, {14, 9}), Verdict::embedded);
  EXPECT_EQ(judged(map, step, {18, 8}), Verdict::ejected);
  // A solver that takes it for its bounding box stops it in the air.
  EXPECT_EQ(judged(map, {{{15, 6}, {10, 10}, 5}, {0, 1}}, {15, 6}), Verdict::snagged);
}

TEST(JudgeOfRoundBodies, ASolverOfBoundingBoxesIsJudgedOnlyAwayFromCorners) {
  const Map map = Map::from_rows({"......", "####..", "####.."});
  const Knows boxes{true, true, true, true};
  const auto doubt = [&](double x) {
    const Step step{{{x, 6}, {10, 10}, 5}, {0, 1}};
    return doubt_about(boxes, map, step, {.at = step.box.at}, default_tolerance(map));
  };
  EXPECT_EQ(doubt(27), Doubt::none);
  EXPECT_EQ(doubt(62), Doubt::lacks_round);
}

TEST(JudgeOfRoundBodies, ABevelIsAFaultOnlyIfItIsOneForBothShapes) {
  const Map map = Map::from_rows({"....", "##..", "##.."});
  const Habits bevelled{.bevel = 4 / (2 - std::sqrt(2.0))};
  // The corner of the ledge is in the middle of a bevel of 4 px.
  const Step step{{{30, -2}, {16, 20}}, {0, 2}};
  EXPECT_EQ(judged(map, step, {30, -2}), Verdict::embedded);
  EXPECT_EQ(judged(map, step, {30, -2}, bevelled), Verdict::ok);
  EXPECT_EQ(judged(map, step, {31, -1}, bevelled), Verdict::ok);
  EXPECT_EQ(judged(map, step, {30, 0}, bevelled), Verdict::embedded);
  EXPECT_EQ(judged(map, {{{4, -4}, {16, 20}}, {3, 1}}, {5, -4}, bevelled), Verdict::snagged);
}

TEST(JudgeFromAbove, HasNoStepAndNoSnap) {
  const Map map = Map::from_rows({"....", "....", "####"});
  const Step step{{{8, 22}, {8, 8}}, {3, 0}};
  EXPECT_EQ(judged(map, step, {11, 24}, {.step = 4}), Verdict::ok);
  EXPECT_EQ(judged(map, step, {11, 24}, {.step = 4, .floating = true}), Verdict::ejected);
}

TEST(JudgeFromAbove, MayKeepItsSpeedAlongAWall) {
  const Map map = Map::from_rows({"....", "....", "####"});
  const Step step{{{8, 24}, {8, 8}}, {3, 4}};
  const Habits keeps{.floating = true, .constant_speed = true};
  EXPECT_EQ(judged(map, step, {13, 24}, {.floating = true}), Verdict::ejected);
  EXPECT_EQ(judged(map, step, {13, 24}, keeps), Verdict::ok);
  EXPECT_EQ(judged(map, step, {13.5, 24}, keeps), Verdict::ejected);
  EXPECT_EQ(judged(map, {{{8, 4}, {8, 8}}, {3, 4}}, {13, 8}, keeps), Verdict::ejected);
}

TEST(JudgeFromAbove, MayStopDeadOnlyWithinItsAngle) {
  const Map map = Map::from_rows({"....", "....", "####"});
  const Habits habits{.floating = true, .min_slide_angle = 15};
  EXPECT_EQ(judged(map, {{{8, 24}, {8, 8}}, {1, 4}}, {8, 24}, habits), Verdict::ok);
  EXPECT_EQ(judged(map, {{{8, 24}, {8, 8}}, {1.5, 4}}, {8, 24}, habits), Verdict::snagged);
  EXPECT_EQ(judged(map, {{{8, 20}, {8, 8}}, {1, 4}}, {8, 20}, habits), Verdict::snagged);
  EXPECT_EQ(judged(map, {{{8, 24}, {8, 8}}, {4, 0.5}}, {8, 24}, {.min_slide_angle = 90}), Verdict::ok);
}

TEST(JudgeFromAbove, IsTheSameInEveryDirection) {
  Random random(57);
  const auto whole = [&](std::int64_t most) {
    return per_axis([&](Axis) { return static_cast<double>(random.below(2 * most + 1) - most); });
  };
  const auto turned = [](Vec2 v) { return Vec2{v.y, v.x}; };
  const Habits habits{.floating = true, .constant_speed = true, .min_slide_angle = 15};
  for (int world = 0; world < 60; ++world) {
    const Map map = random_map(random, {5, 5}, {.tile = {8, 8}}, 0.2, 0);
    Map other(map.size(), map.layout());
    for_each_cell(map.cells(), [&](Cell cell) { other.set({cell.y, cell.x}, map.tile(cell)); });
    for (int trial = 0; trial < 100; ++trial) {
      const Step step{{whole(16) + Vec2{16, 16}, {6, 6}, 3}, whole(5)};
      const Vec2 result = step.box.at + (random.chance(0.3) ? Vec2{} : step.move + whole(2));
      if (!is_free(map, step.box)) continue;
      ASSERT_EQ(judged(map, step, result, habits),
                judged(other, {placed_at(step.box, turned(step.box.at)), turned(step.move)}, turned(result),
                       habits))
          << step << " -> " << result << "\n"
          << map;
    }
  }
}

TEST(OneWayMargin, LiftsOnlyFeetThatAreWithinIt) {
  const Map map = Map::from_rows({"....", "--..", "...."});
  const Habits habits{.one_way_margin = 8};
  EXPECT_EQ(judged(map, {{{4, 14}, {8, 8}}, {0, 1}}, {4, 8}), Verdict::ejected);
  EXPECT_EQ(judged(map, {{{4, 14}, {8, 8}}, {0, 1}}, {4, 8}, habits), Verdict::ok);
  EXPECT_EQ(judged(map, {{{4, 18}, {8, 8}}, {0, 1}}, {4, 8}, habits), Verdict::ejected);
  EXPECT_EQ(judged(map, {{{50, 14}, {8, 8}}, {0, 1}}, {50, 8}, habits), Verdict::ejected);
}

}  // namespace
}  // namespace tilescope::testing
