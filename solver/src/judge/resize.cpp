// The rules for a step in which the box changes its size.
#include "rules.hpp"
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

Ruling judge_resize(const JudgedStep& before, const StepResult& result) {
  const Map& map = before.query.map();
  const Step& step = before.step;
  const Habits& habits = before.habits;
  const Box end = with_size(placed_at(step.box, result.at), result.size.value_or(step.box.size));
  if (!within_limits(map, {{step.box.at, end.size}, {}})) return {{Verdict::invalid}};
  // Getting out of a wall is the job of the move that follows.
  if (end == step.box && before.starts_in_wall()) return {};
  const Step resting{.box = end, .move = {}, .solids = step.solids};
  Gathered room;
  const JudgedStep after = judged_step(map, resting, {.at = end.at}, before.tolerances.error, habits, room);
  if (after.query.overlaps(after.result)) return judge_overlap(after);
  if (before.starts_in_wall()) return {};
  if (kind_of({step.box, step.move, {}, false, step.solids}) != StepKind::move || step.move != Vec2{})
    return unjudged(Doubt::mixed_step);

  // Whole numbers cannot keep the middle in place when the width changes by an odd number.
  const double allowed = before.tolerances.stop_reach() + spacing_of(habits) / 2;
  if (const Vec2 outside = overhang(step.box, end); longest(outside) > allowed + habits.nudge)
    return fault_by(Verdict::ejected, outside);

  // A skin needs room too, on the sides that grow.
  const Vec2 wanted_size = step.wanted_size.value_or(step.box.size);
  const Vec2 skin = per_axis(
      [&](Axis axis) { return wanted_size[axis] > step.box.size[axis] ? before.tolerances.skin : 0; });
  const Box needed = resized(step.box, wanted_size + Vec2{2 * skin.x, skin.y});
  if (before.query.with_box(needed).is_sunk(needed.at)) return {};
  const Vec2 refused = wanted_size - end.size;
  if (longest(end.size - step.box.size) <= before.tolerances.error && longest(refused) > allowed)
    return {{Verdict::snagged, length(refused)}, Direction::up};
  const Vec2 off = end.at - resized(step.box, end.size).at;
  return longest(off) > allowed ? fault_by(Verdict::ejected, off) : Ruling{};
}

}  // namespace tilescope::detail
