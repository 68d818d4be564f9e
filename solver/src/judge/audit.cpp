#include "tilescope/audit.hpp"

#include "bevel.hpp"
#include "rules.hpp"

namespace tilescope {
namespace {

using detail::Contact;
using detail::JudgedStep;
using detail::Tolerances;

Ruling misreported(Misreport what, Direction side, double by = 0) {
  return {{Verdict::misreported, by}, side, what};
}

/// Styles differ in what a slope or a step up blocks, and in how far they go there.
bool is_uneven(const JudgedStep& step) {
  const Bounds way = grown(hull(bounds_of(step.start, step.target), step.result), {0, step.habits.step});
  return step.habits.step > 0 ? step.meets_any(way) : step.meets_slope(way);
}

struct AuditedStep {
  const JudgedStep& judged;
  bool is_uneven = false;

  double rounding(Numbers numbers) const {
    return detail::rounding_in(judged.query.map(), judged.step.box, judged.target, numbers);
  }

  bool meets_face(Direction side) const { return is_uneven || judged.passes_face(side); }

  /// Calls `test(Contact)`, until that gives true, for each flat face that is up to `reach` from that side of
  /// the box at `at`, and overlaps the shrunk box sideways.
  template <class Function>
  bool any_face_against(Vec2 at, Direction side, double reach, Function test) const {
    const FaceSearch search{side, -judged.tolerances.error, reach,
                            -judged.query.inset()[other(axis_of(side))], !judged.step.ignore_one_way};
    return !is_uneven && judged.query.any_flat_contact({at, at}, search, test);
  }

  /// What a solver says of one-way floors is believed wherever the box began.
  bool has_floor_within(double probe) const {
    const Tolerances& tolerances = judged.tolerances;
    const Vec2 at = judged.result;
    if (judged.has_flat_face({at, at}, {Direction::down, -tolerances.error, probe, tolerances.stop_reach()}))
      return true;
    return judged.query.with(Blocking::all)
        .any_contact(
            bounds_of(at, at + Vec2{0, probe}), -HUGE_VAL,
            [](Vec2 normal) { return normal.y < 0 && is_slope(normal); },
            [](const Contact&) { return true; });
  }
};

bool falls_short(const JudgedStep& step, Direction side) {
  const Axis axis = axis_of(side);
  const double sign = is_positive(side) ? 1 : -1;
  return sign * step.move()[axis] > 0 &&
         sign * (step.target - step.result)[axis] > step.tolerances.stop_reach() + step.habits.nudge;
}

/// A box that is pushed out of a wall on one axis has no reason to stand still on the other.
Ruling check_escape(const JudgedStep& step) {
  for (const Direction side : directions) {
    const Axis axis = axis_of(side);
    if (!falls_short(step, side) || std::abs((step.result - step.start)[axis]) > step.tolerances.error)
      continue;
    const double move = step.move()[axis];
    const Bounds onward = bounds_of(step.result, step.result + oriented(axis, move, 0.0));
    const FaceSearch ahead{.side = side, .least_gap = -step.size()[axis], .most_gap = std::abs(move)};
    const bool is_in_the_way = !step.query.is_open(onward) || step.meets_slope(onward) || is_uneven(step) ||
                               step.has_flat_face(bounds_of(step.start, step.result), ahead);
    if (!is_in_the_way) return {{Verdict::snagged, std::abs(move)}, side};
  }
  return {};
}

Ruling check_tried(const Step& step, const StepResult& result, const Habits& habits) {
  if (!result.tried || straight_length(step.move) > habits.max_move) return {};
  const Vec2 off = step.move - *result.tried;
  const Axis axis = std::abs(off.x) >= std::abs(off.y) ? Axis::x : Axis::y;
  if (std::abs(off[axis]) < drift_limit) return {};
  return misreported(Misreport::tried, direction_on(axis, off[axis] > 0), std::abs(off[axis]));
}

Ruling check_blocked(const AuditedStep& step, Sides blocked) {
  for (const Direction side : directions) {
    const bool is_given = (blocked & bit(side)) != 0;
    if (is_given && !step.meets_face(side)) return misreported(Misreport::blocked_by_nothing, side);
    if (!is_given && !step.is_uneven && falls_short(step.judged, side))
      return misreported(Misreport::block_left_out, side);
  }
  return {};
}

Ruling check_grounded(const AuditedStep& audited, bool grounded) {
  const JudgedStep& step = audited.judged;
  if (step.habits.floating) return {};
  const double reach = step.tolerances.stop_reach();
  const bool means_stopped = step.habits.grounded_if_stopped;
  if (grounded) {
    // A box that moves y first is stopped by the ledge that it then walks off.
    if (means_stopped && step.step.move.y > 0 && step.result.y < step.start.y + step.step.move.y &&
        step.passes_face(Direction::down))
      return {};
    const double probe = Tolerances::ground_probe * step.query.map().layout().tile.y + step.tolerances.error;
    return audited.has_floor_within(std::max(reach, probe))
               ? Ruling{}
               : misreported(Misreport::grounded, Direction::down);
  }
  if (step.step.move.y < 0 || step.move().y < 0) return {};
  const bool was_stopped = falls_short(step, Direction::down);
  // A fall that is rounded to nothing still presses on the floor. A flag that misses it flickers.
  const bool presses = step.step.move.y > step.tolerances.error && step.result.y == step.start.y;
  if (means_stopped && !was_stopped && !presses) return {};
  // A box that is only near a floor rests on it if the floor stopped it.
  const double rounding = audited.rounding(Numbers::doubles);
  const bool rests = audited.any_face_against(
      step.result, Direction::down, was_stopped ? reach : rounding,
      [&](const Contact& floor) { return !floor.one_way || floor.gap(step.start) >= -rounding / 2; });
  return rests ? misreported(Misreport::not_grounded, Direction::down) : Ruling{};
}

/// What a move may gain or lose without adding to a drift.
double harmless_miss(const JudgedStep& step, Axis axis, double rounding) {
  if (step.habits.numbers != Numbers::fixed) return rounding;
  return rounding + std::min(detail::spacing_of(step.habits),
                             Tolerances::unnoticed_loss * step.query.map().layout().tile[axis]);
}

Ruling check_drift(const AuditedStep& audited, Axis axis, double rounding, History& history) {
  const JudgedStep& step = audited.judged;
  const double error = (step.result - step.start - step.step.move)[axis];
  const bool is_exact = std::abs(error) <= harmless_miss(step, axis, rounding);
  double& drift = history.drift[axis];
  std::uint32_t& frames = history.frames_adrift[axis];
  if (is_exact && drift == 0) return {};

  // Some games clear their remainder when the box stands still.
  const bool is_accounted_for = (step.habits.remainder && step.step.move[axis] == 0 && is_exact) ||
                                std::abs((step.result - step.target)[axis]) > step.tolerances.error ||
                                straight_length(step.step.move) > step.habits.max_move ||
                                audited.meets_face(direction_on(axis, false)) ||
                                audited.meets_face(direction_on(axis, true));
  drift = is_accounted_for ? 0 : drift + (is_exact ? 0 : error);
  frames = is_accounted_for ? 0 : frames + 1;
  if (std::abs(drift) <= std::max(drift_limit, step.tolerances.error) + Tolerances::drift_rounding) return {};
  return {{Verdict::drifted, std::abs(drift)}, direction_on(axis, drift > 0), Misreport::none, frames};
}

Ruling check_rest(const AuditedStep& audited, Axis axis, double allowed, History& history) {
  const JudgedStep& step = audited.judged;
  const Vec2 move = step.step.move;
  const Direction side = direction_on(axis, move[axis] > 0);
  const double reach = step.tolerances.stop_reach();
  const auto is_run_into = [&](const Contact& face) { return face.gap(step.start) < std::abs(move[axis]); };
  const bool is_pressed =
      move[axis] != 0 && audited.any_face_against(step.start, side, reach, is_run_into) &&
      audited.any_face_against(step.result, side, reach, [](const Contact&) { return true; });
  std::uint32_t& frames = history.frames_pressed[axis];
  frames = !is_pressed ? 0 : move == history.move ? frames + 1 : 1;
  const double change = (step.result - step.start)[axis];
  if (frames < frames_to_rest || std::abs(change) <= allowed) return {};
  return {
      {Verdict::restless, std::abs(change)}, direction_on(axis, change > 0), Misreport::none, frames_to_rest};
}

Ruling check_over_time(const AuditedStep& audited, History& history) {
  const JudgedStep& step = audited.judged;
  const double rounding = audited.rounding(step.habits.numbers);
  if (longest(step.start - history.end) > rounding) history = {};
  // A tolerance that has been raised stands for a skin of that size.
  const double raised =
      step.tolerances.error > default_tolerance(step.query.map()) ? step.tolerances.error : 0;
  const double allowed = std::max({rounding, step.tolerances.skin, raised});
  Ruling found;
  for (const Axis axis : axes) {
    for (const Ruling& ruling :
         {check_drift(audited, axis, rounding, history), check_rest(audited, axis, allowed, history)}) {
      if (found.verdict == Verdict::ok) found = ruling;
    }
  }
  history.move = step.step.move;
  return found;
}

/// For a move that is right and starts free.
Ruling check_move(const JudgedStep& step, const Report& report, History* history) {
  const AuditedStep audited{step, is_uneven(step)};
  Ruling ruling = report.blocked ? check_blocked(audited, *report.blocked) : Ruling{};
  if (ruling.verdict == Verdict::ok && report.grounded) ruling = check_grounded(audited, *report.grounded);
  if (history == nullptr) return ruling;
  // A wrong report does not break a run of frames.
  const Ruling over_time = check_over_time(audited, *history);
  if (over_time.verdict == Verdict::drifted) *history = {};
  return ruling.verdict == Verdict::ok ? over_time : ruling;
}

Ruling audit_shape(const Map& map, const Step& step, const StepResult& result, const Report& report,
                   double tolerance, const Habits& habits, History* history) {
  const std::optional<Verdict> quick = detail::quick_verdict(map, step, result, tolerance, habits);
  if (quick == Verdict::invalid) {
    if (history != nullptr) *history = {};
    return {{Verdict::invalid}};
  }
  const bool says_nothing = report.blocked.value_or(0) == 0 && !report.grounded;
  if (quick && history == nullptr && says_nothing && result.at == step.box.at + step.move)
    return check_tried(step, result, habits);

  Gathered room;
  JudgedStep judged = detail::judged_step(map, step, result, tolerance, habits, room);
  // A solver's own epsilon holds feet that are just below a one-way top, as it would on a solid floor.
  judged.spared_depth = std::max(judged.spared_depth, judged.query.inset().y);
  const Ruling position = quick ? Ruling{} : detail::apply_rules(judged, result);
  Ruling ruling = position;
  const auto is_open = [&] { return ruling.verdict == Verdict::ok; };
  Sinking sinking;
  if (is_open() && history != nullptr) {
    sinking = history->sinking;
    ruling = detail::judge_sinking(judged, result, history->end, sinking);
  }
  if (is_open()) ruling = check_tried(step, result, habits);
  const bool is_move = is_open() && kind_of(step) == StepKind::move;
  if (is_move) ruling = position.started_in_wall ? check_escape(judged) : check_move(judged, report, history);
  if (history != nullptr) {
    if (!is_move || position.started_in_wall) *history = {};
    history->end = result.at;
    history->sinking = sinking;
  }
  ruling.started_in_wall = position.started_in_wall;
  return ruling;
}

}  // namespace

void lift_to_floor(Step& step, StepResult& result, double sunk) {
  step.box.at.y -= sunk;
  if (kind_of(step) != StepKind::ride) step.move.y += sunk;
  if (result.tried) result.tried->y += sunk;
}

Ruling audit(const Map& map, const Step& step, const StepResult& result, const Report& report,
             double tolerance, const Habits& habits, History* history) {
  if (!(habits.bevel > 0)) return audit_shape(map, step, result, report, tolerance, habits, history);
  History copy = history != nullptr ? *history : History();
  const auto audit_with = [&](History* kept) {
    return [&, kept](const Step& shaped, double error) {
      return audit_shape(map, shaped, result, report, error, habits, kept);
    };
  };
  return detail::judge_bevelled(step, tolerance, habits.bevel, audit_with(history),
                                audit_with(history != nullptr ? &copy : nullptr));
}

}  // namespace tilescope
