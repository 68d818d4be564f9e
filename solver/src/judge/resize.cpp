// The rules for a step in which the box changes its size. docs/solids.md states them.
#include "shaped_step.hpp"
#include "tilescope/solver.hpp"

namespace tilescope::detail {
namespace {

/// How far the smaller of the two boxes' extents sticks out of the larger, on each axis.
Vec2 overhang(const Box& before, const Box& after) {
  return per_axis([&](Axis axis) {
    const double at_start = after.at[axis] - before.at[axis];
    const double at_end = after.end()[axis] - before.end()[axis];
    return std::clamp(0.0, std::min(at_start, at_end), std::max(at_start, at_end));
  });
}

}  // namespace

Ruling judge_resize(const JudgedStep& judged, const Step& step, const StepResult& result,
                    const Habits& habits) {
  const Box end{result.at, result.size.value_or(step.box.size)};
  if (!within_limits(judged.map, {{step.box.at, end.size}, {}})) return {{Verdict::invalid}};
  const auto facts_for = [&](const Box& box) {
    const Step resting{.box = box, .move = {}, .solids = step.solids};
    return shaped_step(judged_step(judged.map, resting, {.at = box.at}, judged.tolerance, habits), resting,
                       habits);
  };
  const ShapedStep before = facts_for(step.box);
  // Getting out of a wall is the job of the move that follows.
  if (end == step.box && before.is_in_wall(before.start)) return {};
  if (const std::optional<Ruling> ruling = judge_ends(before, facts_for(end))) return *ruling;
  if (kind_of({step.box, step.move, {}, false, step.solids}) != StepKind::move || step.move != Vec2{})
    return unjudged(Doubt::mixed_step);

  const double allowed = before.tolerance + before.skin + (habits.numbers == Numbers::whole ? 0.5 : 0);
  if (const Vec2 outside = overhang(step.box, end); longest(outside) > allowed + habits.nudge)
    return {{Verdict::ejected, length(outside)}, main_direction(outside)};

  // A skin needs room too, on the sides that grow.
  const Vec2 wanted_size = step.wanted_size.value_or(step.box.size);
  const Vec2 skin =
      per_axis([&](Axis axis) { return wanted_size[axis] > step.box.size[axis] ? before.skin : 0; });
  const Box needed = resized(step.box, wanted_size + Vec2{2 * skin.x, skin.y});
  const Obstacles world = obstacles_for(judged.map, step.solids, needed);
  if (world.holds(needed.at, world.near / 2)) return {};
  const Vec2 refused = wanted_size - end.size;
  if (longest(end.size - step.box.size) <= before.tolerance && longest(refused) > allowed)
    return {{Verdict::snagged, length(refused)}, Direction::up};
  const Vec2 off = end.at - resized(step.box, end.size).at;
  return longest(off) > allowed ? Ruling{{Verdict::ejected, length(off)}, main_direction(off)} : Ruling{};
}

}  // namespace tilescope::detail
