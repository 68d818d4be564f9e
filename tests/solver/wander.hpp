// A random walk of `swept`, with the judge on every step.
#pragma once

#include <gtest/gtest.h>

#include "support/printing.hpp"
#include "support/random_shapes.hpp"

namespace tilescope::testing {

enum class Corners : std::uint8_t { sharp, round };

inline SweepOptions random_options(Random& random) {
  if (random.chance(0.5)) return {};
  return {static_cast<SlopeStyle>(random.below(3)), random.chance(0.5),
          random.pick(std::array{1.0, 1.0, 0.5, 2.0, 4.0})};
}

/// Plays one box, and reports the first step that is judged a fault.
inline void wander(Random& random, const Map& map, int frames, Corners corners = Corners::sharp) {
  const SweepOptions options = random_options(random);
  const bool sticks = options.stick && options.slope != SlopeStyle::slide;
  const Habits habits{
      .walk = options.walk,
      .promises = {options.slope == SlopeStyle::climb, options.slope != SlopeStyle::slide, sticks}};
  const Vec2 size = awkward_size(random, map);
  Box box{awkward_position(random, map, size), size};
  const bool is_round = corners == Corners::round;
  if (is_round && random.chance(0.9)) box = awkwardly_rounded(random, box);
  Vec2 move;
  std::vector<Solid> solids;
  for (int frame = 0; frame < frames; ++frame) {
    if (random.chance(0.3)) move = awkward_move(random, map);
    if (!overlaps(box, map.box_of(map.cells())) || random.chance(0.01))
      box.at = awkward_position(random, map, size);
    if (random.chance(0.05)) {
      solids.resize(static_cast<std::size_t>(random.below(3)));
      for (Solid& solid : solids) {
        solid = random_solid_by(random, map, box);
        if (is_round && random.chance(0.4)) solid.box = awkwardly_rounded(random, solid.box);
      }
    }
    Step step{box, move, {}, random.chance(0.05), solids};
    if (!solids.empty() && random.chance(0.4)) {
      const Vec2 carry = awkward_move(random, map);
      for (Solid& solid : solids) solid.move = random.chance(0.8) ? carry : Vec2{};
      step.move = {};
    } else if (random.chance(0.03)) {
      step = {box, {}, {}, false, solids, awkward_size(random, map)};
    }
    const StepResult result = sweep(map, step, options);
    if (result.failure == Failure::buried) return;
    const Ruling ruling = judge(map, step, result, default_tolerance(map), habits);
    ASSERT_FALSE(is_fault(ruling.verdict))
        << ruling << ", style " << static_cast<int>(options.slope) << " stick " << options.stick << " walk "
        << options.walk << " drop " << step.ignore_one_way << " crushed " << result.crushed << ": " << step
        << "\n-> " << result.at << "\n"
        << map;
    box = with_size(placed_at(box, result.at), result.size.value_or(box.size));
    for (Solid& solid : solids) solid = {solid.moved(), {}, solid.one_way};
  }
}

}  // namespace tilescope::testing
