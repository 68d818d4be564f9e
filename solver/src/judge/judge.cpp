// The order in which the rules are applied.
#include "bevel.hpp"
#include "rules.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {
namespace detail {
namespace {

Bounds positions_of(const JudgedStep& step) {
  return hull(bounds_of(step.start, step.target), step.result);
}

bool touches_bare_unknown(const JudgedStep& step, const StepResult& result) {
  const Map& map = step.query.map();
  if (!map.has_bare_unknown()) return false;
  const Vec2 growth = result.size.value_or(step.step.wanted_size.value_or(step.size())) - step.size();
  const Bounds positions = positions_of(step);
  const Vec2 margin = per_axis([&](Axis axis) {
    return map.ruler(axis).slack(positions.low[axis], step.size()[axis]) + longest(growth);
  });
  return any_unknown(map, grown(area_covered(positions, step.size(), 0), margin),
                     [](std::span<const ScaledPiece> pieces) { return pieces.empty(); });
}

/// The same step with faces shorter than the tolerance, and from its way out if it starts sunk by less.
JudgedStep looked_at_closely(const JudgedStep& step) {
  JudgedStep closer = step.with(step.query.with_slivers());
  const Vec2 reach = Vec2{1, 1} * step.tolerances.sunk_reach();
  closer.start = step.query.with(Movers::at_start).nearest_fit(step.start, reach).value_or(step.start);
  closer.target = step.target + (closer.start - step.start);
  return closer;
}

bool has_mover_near(const JudgedStep& step) {
  const Bounds area = area_covered(positions_of(step), step.size(), step.tolerances.contact_reach());
  return std::any_of(step.step.solids.begin(), step.step.solids.end(),
                     [&](const Solid& solid) { return solid.moves() && passes_through(solid, area); });
}

/// The push out of a piece, a solid or an arc, however slight, may take the feet below a one-way top.
bool starts_sunk_off_grid(const JudgedStep& step) {
  return step.query.any_overlap(step.start, [&](const Overlap& overlap) {
    return step.query.radius() > 0 || !overlap.owner.is_whole_tile();
  });
}

Ruling judge_motion(const JudgedStep& step, bool crushed, bool starts_in_wall) {
  if (starts_in_wall) return crushed ? Ruling{} : judge_escape(step.with(step.query.with(Movers::at_start)));
  return kind_of(step.step) == StepKind::move && !crushed ? judge_move(step)
                                                          : judge_among_movers(step, crushed);
}

Ruling judge_position(const JudgedStep& step, const StepResult& result, bool starts_in_wall) {
  if (step.step.wanted_size) return judge_resize(step, result);
  if (!result.crushed && step.query.overlaps(step.result)) return judge_overlap(step);
  const Ruling ruling = judge_motion(step, result.crushed, starts_in_wall);
  if (!is_fault(ruling.verdict)) return ruling;
  // The rules for slopes, steps and movers ask which faces the shrunk box meets, and so miss the shortest.
  // Before reporting a fault, judge again with those, since a real lip may explain it.
  const bool needs_look = step.habits.step > 0 || has_mover_near(step) ||
                          (ruling.verdict == Verdict::tunneled && starts_sunk_off_grid(step));
  if (!needs_look && !step.query.may_have_slopes()) return ruling;
  const JudgedStep closer = looked_at_closely(step);
  if (!needs_look && !closer.meets_slope(positions_of(closer))) return ruling;
  const bool is_still_in_wall = starts_in_wall && closer.start == step.start;
  return is_fault(judge_motion(closer, result.crushed, is_still_in_wall).verdict) ? ruling : Ruling();
}

}  // namespace

Ruling judge_overlap(const JudgedStep& step) {
  Ruling ruling{{Verdict::embedded}};
  step.query.any_overlap(step.result, [&](const Overlap& overlap) {
    if (overlap.depth > ruling.by)
      ruling = {{Verdict::embedded, overlap.depth}, side_blocked_by(overlap.normal, step.habits.walk)};
    return false;
  });
  return ruling;
}

namespace {

/// Whether the step's round bodies meet anything else at these positions than their bounding boxes would.
bool differs_from_bounds(const Map& map, const Step& step, const Tolerances& margins,
                         const Bounds& positions) {
  const Obstacles world =
      obstacles_for(map, step.solids, step.wanted_size ? resized(step.box, *step.wanted_size) : step.box);
  double radius = 0;
  Bounds area = hull(positions, resized(step.box, step.wanted_size.value_or(step.box.size)).at);
  for (const Solid& solid : step.solids) {
    radius = std::max(radius, corner_radius(solid.box));
    area = hull(area, Bounds{positions.low - solid.move, positions.high - solid.move});
    area = hull(area, Bounds{positions.low + solid.move, positions.high + solid.move});
  }
  return ContactQuery(world, margins)
      .any_contact(
          grown(area, Vec2{1, 1} * (radius + world.radius)), -HUGE_VAL,
          [](Vec2 normal) { return is_slope(normal); },
          [&](const Contact& contact) { return contact.is_arc || world.radius > 0; });
}

}  // namespace

Ruling apply_rules(const JudgedStep& step, const StepResult& result) {
  if (touches_bare_unknown(step, result)) return unjudged(Doubt::bare_unknown);
  const bool starts_in_wall = step.step.solids.empty()
                                  ? step.starts_in_wall()
                                  : step.with(step.query.with(Movers::at_start)).starts_in_wall();
  Ruling ruling = judge_position(step, result, starts_in_wall);
  ruling.started_in_wall = starts_in_wall;
  return ruling;
}

std::optional<Verdict> quick_verdict(const Map& map, const Step& step, const StepResult& result,
                                     double tolerance, const Habits& habits) {
  if (result.failure != Failure::none || !is_finite(result.at)) return Verdict::invalid;
  const Vec2 move = result.tried.value_or(step.move);
  const bool is_plain = !step.wanted_size && !result.crushed;
  // A box that arrived, with nothing in the area that it crossed, needs no more thought.
  if (is_plain && step.solids.empty() && step.box.radius == 0 && result.at == step.box.at + move &&
      map.is_clearly_open(step.box, move))
    return Verdict::ok;
  // Rounding a move to whole pixels may take it just past the limit for moves.
  if (!within_limits(map, {.box = step.box, .move = move / 2, .wanted_size = step.wanted_size}))
    return Verdict::invalid;
  if (is_plain && is_plainly_right(map, step, result, tolerance, habits)) return Verdict::ok;
  return std::nullopt;
}

}  // namespace detail

std::string_view name_of(Verdict verdict) {
  return info_of(verdict).name;
}

std::optional<Verdict> verdict_from_name(std::string_view name) {
  for (const Verdict verdict : verdicts) {
    if (name_of(verdict) == name) return verdict;
  }
  return std::nullopt;
}

Ruling judge(const Map& map, const Step& step, const StepResult& result, double tolerance,
             const Habits& habits) {
  const auto judge_shape = [&](const Step& shaped, double error) -> Ruling {
    if (const std::optional<Verdict> verdict = detail::quick_verdict(map, shaped, result, error, habits))
      return {{*verdict}};
    Gathered room;
    return detail::apply_rules(detail::judged_step(map, shaped, result, error, habits, room), result);
  };
  return habits.bevel > 0 ? detail::judge_bevelled(step, tolerance, habits.bevel, judge_shape, judge_shape)
                          : judge_shape(step, tolerance);
}

Judgement judge(const Map& map, const Step& step, const StepResult& result, double tolerance) {
  static constexpr Habits none;
  const Ruling ruling = judge(map, step, result, tolerance, none);
  return {ruling.verdict, ruling.by};
}

Doubt doubt_about(const Knows& knows, const Map& map, const Step& step, const StepResult& result,
                  double tolerance, const Habits& habits) {
  if (step.wanted_size && !knows.sizes) return Doubt::lacks_sizes;
  const bool minds_shapes = map.has_shapes() && !(knows.shapes && knows.slopes);
  const bool minds_solids = !step.solids.empty() && !knows.solids;
  const bool minds_arcs = !knows.round && obstacles_for(map, step.solids, step.box).is_round();
  if ((!minds_shapes && !minds_solids && !minds_arcs) || result.failure != Failure::none ||
      !is_finite(result.at))
    return Doubt::none;
  const Box& box = step.box;
  const detail::Tolerances margins{
      .error = tolerance, .skin = habits.skin, .near = obstacles_for(map, {}, box).near};
  const double reach = margins.contact_reach() + habits.nudge + detail::spacing_of(habits);
  // What a solver takes for the nearest way out of a wall depends on all that is as near as its result.
  const double escape = map.any(map.covered(box), flag::wall) ? length(result.at - box.at) : 0;
  const Bounds way = hull(bounds_of(box.at, box.at + result.tried.value_or(step.move)), result.at);
  const Bounds area = detail::area_covered(way, box.size, reach + escape);
  if (minds_solids && detail::has_solid_in(step, area)) return Doubt::lacks_solids;
  const auto is_unknown = [&](std::span<const ScaledPiece> pieces) {
    return knows.shapes ? has_slope(pieces) : !pieces.empty();
  };
  if (minds_shapes && detail::any_unknown(map, area, is_unknown))
    return knows.shapes ? Doubt::lacks_slopes : Doubt::lacks_shapes;
  const Bounds positions = grown(way, Vec2{1, 1} * (reach + escape + habits.step));
  return minds_arcs && detail::differs_from_bounds(map, step, margins, positions) ? Doubt::lacks_round
                                                                                  : Doubt::none;
}

}  // namespace tilescope
