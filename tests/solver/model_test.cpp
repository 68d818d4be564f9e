// The solver that stands for hand-written code.
#include <gtest/gtest.h>

#include "support/printing.hpp"
#include "support/random_world.hpp"
#include "tilescope/tilescope.hpp"

namespace tilescope::testing {
namespace {

TEST(Model, IsSoundWithNoSlip) {
  Random random(27);
  for (int world = 0; world < 60; ++world) {
    const Map map = random_map(random, {12, 12}, awkward_layout(random), 0.2);
    for (int trial = 0; trial < 200; ++trial) {
      const Vec2 size = awkward_size(random, map);
      const Step step{{awkward_position(random, map, size), size}, awkward_move(random, map)};
      if (!is_free(map, step.box) || !within_limits(map, step)) continue;
      const StepResult result = solve(*parse_solver(trial % 2 == 0 ? "model" : "model:order=yx"), map, step);
      ASSERT_EQ(judge(map, step, result, default_tolerance(map)).verdict, Verdict::ok) << step << "\n" << map;
    }
  }
}

TEST(Model, EachSlipEndsWhereItsCodeWould) {
  const Map map = Map::from_rows({"...#", "...#", "####"});
  const Step step{{{33.5, 18.25}, {12, 12}}, {4, 3}};
  for (const auto& [options, end] : {std::pair{"order=xy", Vec2{36, 20}},
                                     {"stop=cancel,stop_at=x", {33.5, 20}},
                                     {"stop=step", {35.5, 19.25}},
                                     {"stop=back", {35.5, 19.25}},
                                     {"stop=none,stop_at=down", {36, 21.25}},
                                     {"gap=0.5,gap_at=right", {35.5, 20}},
                                     {"gap=-1,gap_at=y", {36, 21}},
                                     {"bounce=1", {34.5, 18.75}},
                                     {"sticky=x", {36, 18.25}},
                                     {"sticky=whole", {33.5, 18.25}},
                                     {"sticky=skip", {36, 21.25}},
                                     {"depth=1,depth_at=down", {36, 21.25}},
                                     {"shift_x=1,inset_x=1", {37, 20}},
                                     {"reach=-2,reach_at=down", {36, 21.25}}}) {
    EXPECT_EQ(solve(parse_solver(std::string("model:") + options).value(), map, step).at, end) << options;
  }
}

TEST(Model, KeepsSeveralNumbersInItsSpec) {
  const std::string spec = "model:order=both,gap=-1.25,gap_at=far,reach=3,shift_y=256";
  EXPECT_EQ(spec_of(parse_solver(spec).value()), spec);
  std::string error;
  EXPECT_FALSE(parse_solver("model:gap=300", &error));
  EXPECT_EQ(error, "gap must be a number from -256 to 256, not \"300\"");
}

}  // namespace
}  // namespace tilescope::testing
