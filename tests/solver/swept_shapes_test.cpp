#include <gtest/gtest.h>

#include "wander.hpp"

namespace tilescope::testing {
namespace {

/// A 45-degree slope from (16, 32) up to (32, 16), between two floors.
Map one_slope(bool one_way = false) {
  Map map = Map::from_rows({"....", "..##", "####"});
  map.place({1, 1}, map.add_shape(shape_of({{0, 1}, {1, 0}, {1, 1}}, one_way)));
  return map;
}

TEST(SweptOnSlopes, EachStyleGoesItsOwnWayUp) {
  const Step step{{{12, 20}, {8, 8}}, {4, 1}};
  const StepResult climbed = sweep(one_slope(), step);
  EXPECT_EQ(climbed.at, (Vec2{16, 16}));
  EXPECT_EQ(climbed.blocked, bit(Direction::down));
  EXPECT_LT(longest(climbed.normal - Vec2{-1, -1} * std::sqrt(0.5)), 1e-12);
  const Vec2 even = sweep(one_slope(), step, {.slope = SlopeStyle::even}).at;
  EXPECT_NEAR(straight_length(even - step.box.at), 4, 1e-9);
  EXPECT_LT(longest(sweep(one_slope(), step, {.slope = SlopeStyle::slide}).at - Vec2{13.5, 18.5}), 1e-9);
  EXPECT_EQ(sweep(one_slope(), {{{8, 24}, {8, 8}}, {4, 1}}, {.walk = 0.5}).blocked,
            bit(Direction::down) | bit(Direction::right));
}

TEST(SweptOnSlopes, SticksDownhillUnlessToldNotTo) {
  const Step step{{{16, 16}, {8, 8}}, {-4, 0.5}};
  EXPECT_EQ(sweep(one_slope(), step).at, (Vec2{12, 20}));
  EXPECT_EQ(sweep(one_slope(), step, {.stick = false}).at, (Vec2{12, 16.5}));
  EXPECT_EQ(sweep(one_slope(), {step.box, {-4, -1}}).at, (Vec2{12, 15}));
}

TEST(SweptOnSlopes, AOneWaySlopeHoldsOnlyFromAbove) {
  EXPECT_EQ(sweep(one_slope(true), {{{16, 4}, {8, 8}}, {0, 30}}).at, (Vec2{16, 16}));
  EXPECT_EQ(sweep(one_slope(true), {{{16, 24}, {8, 8}}, {0, -20}}).at, (Vec2{16, 4}));
  EXPECT_EQ(sweep(one_slope(true), {{{16, 16}, {8, 8}}, {0, 3}, {}, true}).at, (Vec2{16, 19}));
}

TEST(SweptAmongSolids, IsCarriedPushedAndCrushed) {
  const Map map = Map::from_rows({"#####", "....#", "....#", "#####"});
  const auto ride = [&](const Box& box, const Solid& solid) {
    return sweep(map, {box, {}, {}, false, {&solid, 1}});
  };
  const Box box{{20, 24}, {8, 8}};
  EXPECT_EQ(ride(box, {{{16, 32}, {16, 4}}, {3, 2}}).at, (Vec2{23, 26}));
  EXPECT_EQ(ride(box, {{{10, 20}, {8, 16}}, {5, 0}}).at, (Vec2{23, 24}));
  EXPECT_FALSE(ride(box, {{{16, 32}, {16, 4}}, {0, -8}}).crushed);
  EXPECT_TRUE(ride(box, {{{16, 32}, {16, 4}}, {0, -9}}).crushed);
  const StepResult left_behind = ride(box, {{{16, 32}, {16, 4}}, {0, -9}, true});
  EXPECT_FALSE(left_behind.crushed);
  EXPECT_EQ(left_behind.at, (Vec2{20, 16}));
}

TEST(SweptAmongSolids, StandsUpOnlyWhereThereIsRoom) {
  const Map map = Map::from_rows({"#..", "...", "###"});
  const auto stand_up = [&](double x) {
    return sweep(map, {.box = {{x, 20}, {8, 12}}, .move = {}, .wanted_size = Vec2{10, 24}});
  };
  EXPECT_EQ(stand_up(4).size, (Vec2{8, 12}));
  EXPECT_EQ(stand_up(20).size, (Vec2{10, 24}));
  EXPECT_EQ(stand_up(20).at, (Vec2{19, 8}));
}

TEST(SweptAmongShapes, LandsBetweenTwoSlopesFromAHairAbove) {
  Map map({3, 2}, {.tile = {1, 1}});
  map.place({0, 1}, map.add_shape(shape_of({{0, 0}, {1, 0.5}, {1, 1}, {0, 1}})));
  map.place({1, 1}, map.add_shape(shape_of({{0, 0.5}, {1, 1}, {0, 1}})));
  for (int hairs = 0; hairs < 100; ++hairs)
    EXPECT_EQ(sweep(map, {{{1, 0.5 - hairs * 1e-10}, {1, 1}}, {-0.1, 0.1}}).at.x, 0.9) << hairs;
}

TEST(SweptAmongShapes, WalksOnFromAHairBeforeTheTopOfASlope) {
  Map map = Map::from_rows({"....", "....", "####"});
  map.place({1, 1}, map.add_shape(shape_of({{0, 1}, {1, 0}, {1, 1}})));
  for (const double fall : {0.0, 0.5})
    EXPECT_NEAR(sweep(map, {{{15.999999984, 4.00000002}, {16, 12}}, {2, fall}}).at.x, 18, 1e-6);
}

TEST(SweptAmongShapes, SlidesDownAWallPastACornerThatTheWallHides) {
  Map map = Map::from_rows({"...#..", "......", "......"}, {{0.1, 101}, {16777216, -16777216.1}});
  map.place({3, 2}, map.add_shape(shape_of({{0, 0}, {0.4375, 0.1875}, {1, 0}}, true)));
  const Step step{{{16777216.400000002, -16777216.1}, {0.2, 202}}, {-0.0037254505923999845, 10.1}};
  EXPECT_EQ(sweep(map, step).at.y, step.box.at.y + step.move.y);
}

TEST(SweptAmongShapes, IsNeverJudgedAFault) {
  for (std::uint64_t world = 0; world < worlds(4000) && !HasFailure(); ++world) {
    Random random(31, world);
    Map map = random_map(random, {6, 6}, awkward_layout(random), random.between(0, 0.3));
    scatter_shapes(random, map, random.between(0.05, 0.5), random.pick(std::array{2, 4, 16, 3840}));
    wander(random, map, 200);
  }
}

TEST(SweptAmongShapes, IsNeverJudgedAFaultOnHills) {
  for (std::uint64_t world = 0; world < worlds(1000) && !HasFailure(); ++world) {
    Random random(32, world);
    wander(random, random_hills(random, {8, 8}, awkward_layout(random)), 300);
  }
}

// The solver's tolerances meet a few billionths of a tile from a corner, where a random walk seldom ends.
TEST(SweptAmongShapes, IsNotStoppedAHairFromACorner) {
  for (std::uint64_t world = 0; world < worlds(100) && !HasFailure(); ++world) {
    Random random(40, world);
    Map map = random_hills(random, {8, 8}, awkward_layout(random));
    scatter_shapes(random, map, world % 2 == 0 ? 0 : 0.2, 4);
    const Vec2 size = awkward_size(random, map);
    const Obstacles obstacles = obstacles_for(map, {}, {map.layout().origin, size});
    std::vector<Vec2> corners;
    obstacles.any_edge(bounds_of(map.box_of(map.cells())), [&](const ObstacleEdge& face) {
      for (const Vec2 end : {face.edge().from, face.edge().to}) {
        if (is_slope(face.normal()) && is_free(map, {end, size})) corners.push_back(end);
      }
      return false;
    });
    for (int trial = 0; trial < 600 && !corners.empty(); ++trial) {
      const Vec2 hair = per_axis([&](Axis /*axis*/) { return random.between(-2, 2) * obstacles.near; });
      const Vec2 tile = map.layout().tile;
      const Step step{
          {random.pick(corners) + hair, size},
          {random.pick(std::array{-0.125, 0.125}) * tile.x, random.pick(std::array{0.0, 0.03}) * tile.y}};
      const StepResult result = sweep(map, step);
      const Ruling ruling = judge(map, step, result, default_tolerance(map), {});
      ASSERT_FALSE(is_fault(ruling.verdict)) << ruling << ": " << step << "\n-> " << result.at << "\n" << map;
    }
  }
}

TEST(SweptAmongShapes, AFullSquareIsAWholeTile) {
  Random random(33);
  for (int world = 0; world < 100; ++world) {
    const Map tiles = random_map(random, {8, 8}, {}, 0.25, 0);
    Map squares(tiles.size());
    const ShapeId square = squares.add_shape(Shape{"square", {rectangle_piece({0, 0}, {1, 1})}});
    for_each_cell(tiles.cells(), [&](Cell cell) {
      if (tiles.is_solid(cell)) squares.place(cell, square);
    });
    for (int trial = 0; trial < 300; ++trial) {
      const auto whole = [&](std::int64_t count) { return static_cast<double>(random.below(count)); };
      const Step step{{{whole(128), whole(128)}, {1 + whole(24), 1 + whole(24)}},
                      {whole(41) - 20, whole(41) - 20}};
      if (!is_free(tiles, step.box)) continue;
      const StepResult expected = sweep(tiles, step);
      const StepResult result = sweep(squares, step);
      ASSERT_LT(longest(result.at - expected.at), 1e-9) << step << " -> " << result.at << "\n" << tiles;
      ASSERT_EQ(result.blocked, expected.blocked) << step << "\n" << tiles;
    }
  }
}

}  // namespace
}  // namespace tilescope::testing
