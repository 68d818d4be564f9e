// `swept` takes no short cut while it is traced, so a trace shows what each short cut must give.
#include <gtest/gtest.h>

#include "support/printing.hpp"
#include "support/random_shapes.hpp"

namespace tilescope::testing {
namespace {

/// Plays a box on maps of tiles and of hills. `next_move` gives its moves, in tiles.
template <class Function>
void expect_same_bits(std::uint64_t seed, bool is_round, Function next_move) {
  const Solver usual = *parse_solver("swept");
  for (std::uint64_t world = 0; world < worlds(400); ++world) {
    Random random(seed, world);
    Map map = random_hills(random, {12, 10}, awkward_layout(random));
    scatter_shapes(random, map, world % 4 == 1 ? 0.1 : 0, 4);
    if (world % 2 == 0) map = random_map(random, {14, 14}, map.layout(), 0.15, world % 4 == 0 ? 0 : 0.1);
    const Solver solver =
        random.chance(0.7)
            ? usual
            : *parse_solver(random.pick(std::array{"swept:walk=4", "swept:walk=0.5", "swept:slope=slide",
                                                   "swept:slope=even,stick=off"}));
    Step step{{{}, awkward_size(random, map)}, {}};
    if (is_round) step.box = awkwardly_rounded(random, step.box);
    for (int frame = 0; frame < 200; ++frame) {
      if (frame % 50 == 0) step.box.at = awkward_position(random, map, step.box.size);
      const Vec2 move = next_move(random);
      step.move = per_axis([&](Axis axis) { return move[axis] * map.layout().tile[axis]; });
      step.ignore_one_way = random.chance(0.05);
      Trace trace;
      const StepResult traced = solve(solver, map, step, &trace);
      const StepResult result = solve(solver, map, step);
      ASSERT_TRUE(result == traced && result.normal == traced.normal)
          << spec_of(solver) << " " << step << "\n-> " << result.at << " " << result.blocked << " "
          << result.normal << "\nnot " << traced.at << " " << traced.blocked << " " << traced.normal << "\n"
          << map;
      step.box.at = result.at;
    }
  }
}

Vec2 walking_move(Random& random) {
  return {random.pick(std::array{0.0, 0.25, -0.25, random.between(-0.4, 0.4), random.between(-1, 1)}),
          random.chance(0.1) ? 0 : 0.25};
}

Vec2 flying_move(Random& random) {
  const double speed = random.pick(std::array{0.01, 0.3, 1.0, 3.0});
  return per_axis([&](Axis) {
    return speed * random.pick(std::array{0.0, 1.0, -1.0, random.between(-1, 1), random.between(-1, 1),
                                          random.between(-1, 1)});
  });
}

TEST(SweptsShortCuts, ChangeNoBitOfAWalk) {
  expect_same_bits(39, false, walking_move);
}

TEST(SweptsShortCuts, ChangeNoBitOfAFlight) {
  expect_same_bits(55, false, flying_move);
}

TEST(SweptsShortCuts, ChangeNoBitForARoundBox) {
  expect_same_bits(56, true, [](Random& random) {
    return random.chance(0.5) ? walking_move(random) : flying_move(random);
  });
}

}  // namespace
}  // namespace tilescope::testing
