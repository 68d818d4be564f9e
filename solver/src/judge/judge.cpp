#include "tilescope/judge.hpp"

#include "tilescope/free_space.hpp"
#include "tilescope/limits.hpp"
#include "tilescope/solver.hpp"
#include "trial.hpp"

namespace tilescope {
namespace {

using detail::Trial;

constexpr std::array<std::string_view, verdicts.size()> verdict_names{
    "ok", "invalid", "unjudged", "embedded", "ejected", "tunneled", "snagged"};

bool touches_unknown(const Trial& trial) {
  const CellRange touched = per_axis([&](Axis axis) {
    const auto [low, high] = std::minmax({trial.start[axis], trial.target[axis], trial.result[axis]});
    const Ruler& ruler = trial.map.ruler(axis);
    const double size = trial.size[axis];
    return Span{ruler.cell_before(low - ruler.slack(low, size)),
                ruler.cell_at(high + size + ruler.slack(high, size))};
  });
  return trial.map.any(touched, flag::unknown);
}

double embedded_depth(const Trial& trial, const CellRange& cells) {
  double deepest = 0;
  for_each_cell(cells, [&](Cell cell) {
    if (!trial.map.is_solid(cell)) return;
    const Vec2 shared = intersection({trial.result, trial.size}, trial.map.box_of(cell)).size;
    deepest = std::max(deepest, std::min(shared.x, shared.y));
  });
  return deepest;
}

bool starts_in_wall(const Trial& trial) {
  const Box box{trial.start, trial.size};
  if (is_free(trial.map, box)) return false;
  const double reach =
      std::min(trial.tolerance, longest(trial.map.box_of(trial.map.cells()).size + trial.size));
  return trial.map.any(trial.shrunk_cells(trial.start), flag::wall) ||
         !nearest_free(trial.map, box, {reach, reach});
}

/// A box that starts in a wall may go as far as the nearest way out, plus its move.
Judgement judge_escape(const Trial& trial) {
  const double spare = length(trial.result - trial.start) - length(trial.target - trial.start);
  if (spare <= trial.tolerance) return {};
  const Box box{trial.start, trial.size};
  const double reach = std::min(spare, length(hull(box, trial.map.box_of(trial.map.cells())).size));
  const std::optional<Vec2> free = nearest_free(trial.map, box, {reach, reach});
  const double excess = free ? spare - length(*free - trial.start) : 0;
  return excess > trial.tolerance ? Judgement{Verdict::ejected, excess} : Judgement{};
}

Vec2 distance_outside(const Trial& trial) {
  return per_axis([&](Axis axis) {
    const auto [low, high] = std::minmax(trial.start[axis], trial.target[axis]);
    return std::max({0.0, low - trial.result[axis], trial.result[axis] - high});
  });
}

double distance_lost(const Trial& trial) {
  double lost = 0;
  for (const Axis axis : axes) {
    const double short_by = std::abs(trial.target[axis] - trial.result[axis]);
    if (short_by > trial.tolerance && !detail::stop_is_excused(trial, axis)) lost += short_by;
  }
  return lost;
}

Judgement try_verdicts(const Trial& trial) {
  const Map& map = trial.map;
  if (map.has_unknown() && touches_unknown(trial)) return {Verdict::unjudged};
  const CellRange to = trial.shrunk_cells(trial.result);
  if (map.any(to, flag::wall)) return {Verdict::embedded, embedded_depth(trial, to)};
  if (starts_in_wall(trial)) return judge_escape(trial);
  if (const Vec2 outside = distance_outside(trial); longest(outside) > trial.tolerance) {
    return {Verdict::ejected, length(outside)};
  }
  if (!detail::has_clear_path(trial, trial.shrunk_cells(trial.start), to)) {
    return {Verdict::tunneled, length(trial.result - trial.start)};
  }
  const double lost = distance_lost(trial);
  return lost > 0 ? Judgement{Verdict::snagged, lost} : Judgement{};
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  return verdict_names[static_cast<std::size_t>(verdict)];
}

std::optional<Verdict> verdict_from_name(std::string_view name) {
  for (const Verdict verdict : verdicts) {
    if (name_of(verdict) == name) return verdict;
  }
  return std::nullopt;
}

Judgement judge(const Map& map, const Step& step, const StepResult& result, double tolerance) {
  if (result.failure != Failure::none || !is_finite(result.at)) return {Verdict::invalid};
  const Vec2 move = result.tried.value_or(step.move);
  const Vec2 target = step.box.at + move;
  // A box that arrived, with nothing in the area that it crossed, needs no more thought.
  if (result.at == target && map.is_clearly_open(step.box, move)) return {};
  // Rounding a move to whole pixels may take it just past the limit for moves.
  if (!within_limits(map, {step.box, move / 2})) return {Verdict::invalid};

  // Even a tolerance of 0 must not take rounding for a fault.
  for (const Axis axis : axes) {
    const double farthest = std::max(std::abs(step.box.at[axis]), std::abs(target[axis]));
    tolerance = std::max(tolerance, 2 * map.ruler(axis).slack(farthest, step.box.size[axis]));
  }
  const Vec2 inset = per_axis([&](Axis axis) { return std::min(tolerance, step.box.size[axis] / 4); });
  return try_verdicts(
      {map, step.box.at, target, result.at, step.box.size, tolerance, inset, step.ignore_one_way});
}

}  // namespace tilescope
