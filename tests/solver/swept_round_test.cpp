#include "wander.hpp"

namespace tilescope::testing {
namespace {

constexpr Vec2 up{0, -1};

/// A floor at y = 32, with a kerb of that height from x = 32 on.
Map floor_with_lip(double height) {
  Map map = Map::from_rows({"....", "....", "####"});
  const ShapeId kerb = map.add_shape({"kerb", {rectangle_piece({0, 1 - height / 16}, {1, 1})}});
  map.place({2, 1}, kerb);
  map.place({3, 1}, kerb);
  return map;
}

TEST(SweptRound, RollsOverSeamsAndLandsOnThem) {
  const Map map = Map::from_rows({"....", "....", "####"});
  const StepResult rolled = sweep(map, {{{2, 20}, {12, 12}, 6}, {37, 0.5}});
  EXPECT_EQ(rolled.at, (Vec2{39, 20}));
  EXPECT_EQ(rolled.normal, up);
  for (const double x : {10.0, 10 + 1e-7, 9.99}) {
    const StepResult landed = sweep(map, {{{x, 0}, {12, 12}, 6}, {0, 50}});
    EXPECT_EQ(landed.at, (Vec2{x, 20}));
    EXPECT_EQ(landed.normal, up);
  }
}

TEST(SweptRound, ClimbsALipThatStopsABox) {
  const Step boxed{{{14, 8}, {12, 24}}, {16, 0.5}};
  const Step capsule{{{14, 8}, {12, 24}, 6}, {16, 0.5}};
  EXPECT_EQ(sweep(floor_with_lip(1), boxed).at, (Vec2{20, 8}));
  EXPECT_EQ(sweep(floor_with_lip(1), capsule).at, (Vec2{30, 7}));
  // A lip of 3 px meets the arc at 60 degrees, which is too steep.
  const StepResult stopped = sweep(floor_with_lip(3), capsule);
  EXPECT_NEAR(stopped.at.x, 26 - std::sqrt(27.0), 1e-9);
  EXPECT_EQ(stopped.blocked, bit(Direction::down) | bit(Direction::right));
}

TEST(SweptRound, RestsOnALedgeUntilItsCornerIsTooSteep) {
  const Map map = Map::from_rows({"...", "#..", "#.."});
  const StepResult resting = sweep(map, {{{14, -6}, {10, 10}, 5}, {0, 20}});
  EXPECT_EQ(resting.at.x, 14);
  EXPECT_NEAR(resting.at.y, 7, 1e-12);
  EXPECT_LT(longest(resting.normal - Vec2{0.6, -0.8}), 1e-12);
  const StepResult sliding = sweep(map, {{{15, -6}, {10, 10}, 5}, {0, 20}});
  EXPECT_GT(sliding.at.x, 16);
  EXPECT_GT(sliding.at.y, 9);
}

TEST(SweptRound, PassesUpThroughOneWayTilesAndIsHeldByTheirCorners) {
  const Map map = Map::from_rows({"....", "---.", "...."});
  EXPECT_EQ(sweep(map, {{{2, 8}, {12, 12}, 6}, {24, -1}}).at, (Vec2{26, 7}));
  EXPECT_NEAR(sweep(map, {{{46, -6}, {10, 10}, 5}, {0, 20}}).at.y, 7, 1e-12);
}

TEST(SweptRound, MeetsRoundSolidsAndRidesMovers) {
  const Map map({8, 8});
  const Solid ball{{{30, 10}, {10, 10}, 5}};
  EXPECT_NEAR(sweep(map, {{{0, 10}, {10, 10}, 5}, {40, 0}, {}, false, {&ball, 1}}).at.x, 20, 1e-12);
  // A box's corner meets the ball 4 px above its middle.
  EXPECT_NEAR(sweep(map, {{{0, 1}, {10, 10}}, {40, 0}, {}, false, {&ball, 1}}, {.walk = 0.5}).at.x, 22,
              1e-12);
  const Solid lift{{{0, 32}, {16, 4}}, {2, -1}};
  EXPECT_LT(longest(sweep(map, {{{14, 23}, {10, 10}, 5}, {}, {}, false, {&lift, 1}}).at - Vec2{16, 22}),
            1e-9);
  EXPECT_NEAR(cast_ray(map, {0, 11}, {60, 0}, {&ball, 1})->point.x, 32, 1e-6);
}

TEST(SweptRound, FitsWhereItsBoundsDoNot) {
  const Map map = Map::from_rows({"..", ".#"});
  EXPECT_TRUE(is_free(map, {{7, 7}, {10, 10}, 5}));
  EXPECT_FALSE(is_free(map, {{8, 8}, {10, 10}, 5}));
  EXPECT_LT(longest(*nearest_free(map, {{8, 8}, {10, 10}, 5}, {16, 16}) - Vec2{8, 7}), 1e-9);
}

TEST(SweptRound, RefusesARadiusThatDoesNotFit) {
  for (const double radius : {-1.0, 5.001, double{NAN}})
    EXPECT_EQ(sweep(Map({8, 8}), {{{20, 20}, {10, 20}, radius}, {1, 0}}).failure, Failure::out_of_range)
        << radius;
}

TEST(SweptRound, IsNeverJudgedAFaultAmongTiles) {
  for (std::uint64_t world = 0; world < worlds(100) && !HasFailure(); ++world) {
    Random random(51, world);
    wander(random, random_map(random, {6, 6}, awkward_layout(random), random.between(0, 0.4)), 200,
           Corners::round);
  }
}

TEST(SweptRound, IsNeverJudgedAFaultAmongShapes) {
  for (std::uint64_t world = 0; world < worlds(100) && !HasFailure(); ++world) {
    Random random(52, world);
    Map map = random_map(random, {6, 6}, awkward_layout(random), random.between(0, 0.3));
    scatter_shapes(random, map, random.between(0.05, 0.5), random.pick(std::array{2, 4, 16, 3840}));
    wander(random, map, 200, Corners::round);
  }
}

TEST(SweptRound, IsNeverJudgedAFaultOnHills) {
  for (std::uint64_t world = 0; world < worlds(100) && !HasFailure(); ++world) {
    Random random(53, world);
    wander(random, random_hills(random, {8, 8}, awkward_layout(random)), 200, Corners::round);
  }
}

}  // namespace
}  // namespace tilescope::testing
