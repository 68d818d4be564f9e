// Each habit excuses one thing, and no more.
#include <gtest/gtest.h>

#include "support/printing.hpp"
#include "support/random_world.hpp"

namespace tilescope::testing {
namespace {

/// A 12x12 box. The floor's top is at y = 48, and a block at x = 64 to 80 stands on it, under one in the air.
Verdict with_habits(const Habits& habits, Vec2 start, Vec2 move, Vec2 result) {
  const Map map = Map::from_rows({"..#...", "......", "....#.", "######"});
  return judge(map, {{start, {12, 12}}, move}, {result}, default_tolerance(map), habits).verdict;
}

TEST(Habits, ASkinExcusesOnlyWhatIsNearAFaceAndWithinIt) {
  const Habits skin{.skin = 0.1};
  EXPECT_EQ(with_habits({}, {8, 34}, {0, 4}, {8, 35.92}), Verdict::snagged);
  EXPECT_EQ(with_habits(skin, {8, 34}, {0, 4}, {8, 35.92}), Verdict::ok);
  EXPECT_EQ(with_habits(skin, {8, 36}, {2, 0}, {10, 35.92}), Verdict::ok) << "pushed clear";
  EXPECT_EQ(with_habits(skin, {8, 34}, {0, 4}, {8, 35.8}), Verdict::snagged) << "too far from the face";
  EXPECT_EQ(with_habits(skin, {8, 20}, {2, 0}, {9.92, 20}), Verdict::snagged) << "in the open";
  EXPECT_EQ(with_habits(skin, {8, 34}, {0, 4}, {8, 36.08}), Verdict::embedded);
  EXPECT_EQ(with_habits(skin, {19, 36}, {3, 1}, {20, 36}), Verdict::snagged) << "at a seam";
}

TEST(Habits, ASkinCatchesOnACornerButDoesNotStickToOne) {
  const Habits skin{.skin = 0.1};
  EXPECT_EQ(with_habits(skin, {50, 20}, {4, 0}, {51.9, 20}), Verdict::ok);
  EXPECT_EQ(with_habits(skin, {50, 20}, {4, 0}, {51.995, 20}), Verdict::snagged);
  EXPECT_EQ(with_habits(skin, {50, 18}, {4, 4}, {51.9, 19.9}), Verdict::snagged) << "on both axes";
}

TEST(Habits, ANudgeNeedsACornerThatIsClippedByNoMore) {
  const Habits nudge{.nudge = 4};
  EXPECT_EQ(with_habits({}, {23, 17}, {0, -4}, {20, 13}), Verdict::ejected);
  EXPECT_EQ(with_habits(nudge, {23, 17}, {0, -4}, {20, 13}), Verdict::ok);
  EXPECT_EQ(with_habits(nudge, {25, 17}, {0, -4}, {20, 13}), Verdict::ejected) << "clipped by 5";
  EXPECT_EQ(with_habits(nudge, {8, 17}, {0, -4}, {5, 13}), Verdict::ejected) << "no corner";
  EXPECT_EQ(with_habits(nudge, {8, 34}, {0, 4}, {8, 34}), Verdict::snagged) << "it is no skin";
}

TEST(Habits, NumbersAllowTheirOwnRounding) {
  const Habits whole{.numbers = Numbers::whole};
  EXPECT_EQ(with_habits(whole, {8, 20}, {1.4, 0}, {9, 20}), Verdict::ok);
  EXPECT_EQ(with_habits(whole, {8, 20}, {1.4, 0}, {10, 20}), Verdict::ok);
  EXPECT_EQ(with_habits(whole, {8, 20}, {2, 0}, {9, 20}), Verdict::snagged);
  const Vec2 far{1048576, 20};
  EXPECT_EQ(with_habits({}, far, {1.3, 0}, far + Vec2{1.25, 0}), Verdict::snagged);
  EXPECT_EQ(with_habits({.numbers = Numbers::float32}, far, {1.3, 0}, far + Vec2{1.25, 0}), Verdict::ok);
  EXPECT_EQ(with_habits({.numbers = Numbers::float32}, {8, 20}, {1.3, 0}, {9.25, 20}), Verdict::snagged);
}

TEST(Habits, OnlyAMovePastTheLongestMayBeCutAndOnlyDownToIt) {
  const Habits limited{.max_move = 16};
  EXPECT_EQ(with_habits(limited, {0, 18}, {30, 0}, {16, 18}), Verdict::ok);
  EXPECT_EQ(with_habits(limited, {0, 18}, {30, 0}, {12, 18}), Verdict::snagged);
  EXPECT_EQ(with_habits(limited, {0, 18}, {15, 0}, {12, 18}), Verdict::snagged);
}

TEST(Habits, NoneMakesARightResultWrong) {
  Random random(3);
  for (int world = 0; world < 40; ++world) {
    const Map map = random_map(random, {10, 10}, {}, 0.2);
    const Habits habits{.skin = random.between(0, 0.5),
                        .numbers = static_cast<Numbers>(random.below(3)),
                        .nudge = random.between(0, 4)};
    History history;
    Step step{
        {{random.between(16, 128), random.between(16, 128)}, {random.between(4, 30), random.between(4, 30)}},
        {}};
    for (int frame = 0; frame < 400; ++frame) {
      if (random.chance(0.1)) step.move = {random.between(-6, 6), random.between(-6, 6)};
      const StepResult result = sweep(map, step);
      ASSERT_FALSE(is_fault(
          audit(map, step, result, {result.blocked}, default_tolerance(map), habits, &history).verdict))
          << step << "\n"
          << map;
      step.box.at = result.at;
    }
  }
}

}  // namespace
}  // namespace tilescope::testing
