#include <gmock/gmock.h>

#include "support/printing.hpp"
#include "support/random_shapes.hpp"

namespace tilescope::testing {
namespace {

TEST(Shapes, AMalformedPieceIsRefusedWithItsCause) {
  using ::testing::HasSubstr;
  EXPECT_THAT(piece_problem({{{0, 0}, {1, 1}}}), HasSubstr("3 to 16"));
  EXPECT_THAT(piece_problem({{{0, 0}, {16, 0}, {0, 16}}}), HasSubstr("from 0 to 1"));
  EXPECT_THAT(piece_problem({{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}), HasSubstr("convex"));
  EXPECT_THAT(piece_problem({{{0, 0}, {1, 0}, {0.25, 0.25}, {0, 1}}}), HasSubstr("convex"));
  EXPECT_NE(piece_problem({{{0, 0}, {0.5, 0.5}, {1, 1}}}), "");
  EXPECT_EQ(Map().add_shape(Shape{"none", {}}), ShapeId::none);
}

TEST(Shapes, AMapKeepsThemWhenCroppedAndLosesOneWhenPaintedOver) {
  Map map({3, 3});
  const Shape slope = shape_of({{0, 1}, {1, 0}, {1, 1}});
  map.place({2, 1}, map.add_shape(slope));
  EXPECT_EQ(map.row_text(1), "..?");
  EXPECT_FALSE(map.has_bare_unknown());
  EXPECT_EQ(*map.cropped({{1, 2}, {1, 1}}).shape_at({1, 0}), slope);
  EXPECT_EQ(map.with_layout({.tile = {8, 4}}).pieces({2, 1})[0].bounds.high, (Vec2{8, 4}));
  map.set({2, 1}, Tile::unknown);
  EXPECT_TRUE(map.has_bare_unknown());
  EXPECT_FALSE(map.has_shapes());
}

TEST(Shapes, ARayMeetsSlopesAndSolids) {
  Map map({4, 2});
  map.place({1, 1}, map.add_shape(shape_of({{0, 1}, {1, 0}, {1, 1}})));
  const RayHit hit = cast_ray(map, {20, 0}, {0, 40}).value();
  EXPECT_LT(longest(hit.point - Vec2{20, 28}), 1e-9);
  EXPECT_LT(longest(hit.exact_normal - Vec2{-1, -1} * std::sqrt(0.5)), 1e-12);
  EXPECT_FALSE(cast_ray(map, {17, 17}, {4, 4}));
  const Solid crate{{{18, 10}, {4, 4}}};
  const RayHit on_crate = cast_ray(map, {20, 0}, {0, 40}, {&crate, 1}).value();
  EXPECT_EQ(on_crate.solid, &crate);
  EXPECT_EQ(on_crate.point, (Vec2{20, 10}));
}

TEST(Shapes, TileSolversTakeARectangleForATileOfThatSize) {
  Map map({3, 2});
  map.place({1, 1}, map.add_shape(Shape{"half", {rectangle_piece({0, 0.5}, {1, 1})}}));
  const Solid crate{{{36, 21}, {10, 8}}};
  for (const char* spec :
       {"quad", "center", "axis", "combined:order=yx", "overlap", "pixel", "sat", "foot", "swept"}) {
    const Solver solver = *parse_solver(spec);
    EXPECT_EQ(solve(solver, map, {{{20, 15}, {8, 8}}, {0, 3}}).at, (Vec2{20, 16})) << spec;
    EXPECT_EQ(solve(solver, map, {{{37, 12}, {8, 8}}, {0, 3}, {}, false, {&crate, 1}}).at, (Vec2{37, 13}))
        << spec;
  }
}

TEST(Shapes, TracingChangesNoResultAmongThem) {
  Random random(37);
  for (int world = 0; world < 150; ++world) {
    Map map = random_map(random, {8, 8}, {}, 0.15);
    scatter_shapes(random, map, 0.3, 4);
    for (int trial = 0; trial < 200; ++trial) {
      const Solver solver{random.pick(builtin_solvers())};
      const Vec2 size = awkward_size(random, map);
      const Box box{awkward_position(random, map, size), size};
      Solid solid = random_solid_by(random, map, box);
      Step step{box, awkward_move(random, map), {}, false, {&solid, random.chance(0.5) ? 1U : 0U}};
      if (random.chance(0.2)) std::swap(solid.move, step.move);
      Trace trace;
      ASSERT_EQ(solve(solver, map, step, &trace), solve(solver, map, step)) << spec_of(solver) << " " << step;
    }
  }
}

TEST(Shapes, OptionsWithNumbersReadBack) {
  for (const char* spec : {"swept:slope=even,stick=off,walk=1.732", "swept:walk=2", "pixel:climb=7"})
    EXPECT_EQ(spec_of(parse_solver(spec).value()), spec);
  EXPECT_EQ(default_habits(*parse_solver("swept:walk=1.732")).walk, 1.732);
  EXPECT_EQ(default_habits(*parse_solver("pixel:climb=7")).step, 7);
  for (const char* spec : {"swept:walk=5", "swept:walk=-1", "pixel:climb=1.5"})
    EXPECT_FALSE(parse_solver(spec)) << spec;
}

TEST(SolidGrid, FindsWhatAPlainSearchDoes) {
  Random random(38);
  const auto random_box = [&] {
    const double most = random.pick(std::array{20.0, 20.0, 300.0, 3000.0});
    return Box{{random.between(-2000, 2000), random.between(-2000, 2000)},
               {random.between(1, most), random.between(1, most)}};
  };
  std::vector<Solid> solids(500);
  for (std::uint32_t id = 0; Solid & solid : solids)
    solid = {random_box(), {random.between(-9, 9), 0}, false, id++ * 7};
  const SolidGrid grid(solids, {16, 16});
  std::vector<Solid> found;
  for (int trial = 0; trial < 2000; ++trial) {
    const Box area = random_box();
    std::vector<Solid> expected;
    std::copy_if(solids.begin(), solids.end(), std::back_inserter(expected),
                 [&](const Solid& solid) { return overlaps(hull(solid.box, solid.moved()), area); });
    grid.find(area, found);
    ASSERT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace tilescope::testing
