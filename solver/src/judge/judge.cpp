#include "tilescope/judge.hpp"

#include "judged_step.hpp"
#include "tilescope/free_space.hpp"
#include "tilescope/limits.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {
namespace {

using detail::JudgedStep;

bool touches_unknown(const JudgedStep& step) {
  const CellRange touched = per_axis([&](Axis axis) {
    const auto [low, high] = std::minmax({step.start[axis], step.target[axis], step.result[axis]});
    const Ruler& ruler = step.map.ruler(axis);
    const double size = step.size[axis];
    return Span{ruler.cell_before(low - ruler.slack(low, size)),
                ruler.cell_at(high + size + ruler.slack(high, size))};
  });
  return step.map.any(touched, flag::unknown);
}

double embedded_depth(const JudgedStep& step, const CellRange& cells) {
  double deepest = 0;
  for_each_cell(cells, [&](Cell cell) {
    if (!step.map.is_solid(cell)) return;
    const Vec2 shared = intersection({step.result, step.size}, step.map.box_of(cell)).size;
    deepest = std::max(deepest, std::min(shared.x, shared.y));
  });
  return deepest;
}

bool starts_in_wall(const JudgedStep& step) {
  const Box box{step.start, step.size};
  if (is_free(step.map, box)) return false;
  const double reach = std::min(step.tolerance, longest(step.map.box_of(step.map.cells()).size + step.size));
  return step.map.any(step.shrunk_cells(step.start), flag::wall) ||
         !nearest_free(step.map, box, {reach, reach});
}

/// A box that starts in a wall may go as far as the nearest way out, plus its move.
Judgement judge_escape(const JudgedStep& step) {
  const double spare = length(step.result - step.start) - length(step.target - step.start);
  if (spare <= step.tolerance) return {};
  const Box box{step.start, step.size};
  const double reach = std::min(spare, length(hull(box, step.map.box_of(step.map.cells())).size));
  const std::optional<Vec2> free = nearest_free(step.map, box, {reach, reach});
  const double excess = free ? spare - length(*free - step.start) : 0;
  return excess > step.tolerance ? Judgement{Verdict::ejected, excess} : Judgement{};
}

Vec2 distance_outside(const JudgedStep& step) {
  return per_axis([&](Axis axis) {
    const auto [low, high] = std::minmax(step.start[axis], step.target[axis]);
    return std::max({0.0, low - step.result[axis], step.result[axis] - high});
  });
}

double distance_lost(const JudgedStep& step) {
  double lost = 0;
  for (const Axis axis : axes) {
    const double short_by = std::abs(step.target[axis] - step.result[axis]);
    if (short_by > step.tolerance && !detail::stop_is_excused(step, axis)) lost += short_by;
  }
  return lost;
}

Judgement try_verdicts(const JudgedStep& step) {
  const Map& map = step.map;
  if (map.has_unknown() && touches_unknown(step)) return {Verdict::unjudged};
  const CellRange to = step.shrunk_cells(step.result);
  if (map.any(to, flag::wall)) return {Verdict::embedded, embedded_depth(step, to)};
  if (starts_in_wall(step)) return judge_escape(step);
  if (const Vec2 outside = distance_outside(step); longest(outside) > step.tolerance) {
    return {Verdict::ejected, length(outside)};
  }
  if (!detail::has_clear_path(step, step.shrunk_cells(step.start), to)) {
    return {Verdict::tunneled, length(step.result - step.start)};
  }
  const double lost = distance_lost(step);
  return lost > 0 ? Judgement{Verdict::snagged, lost} : Judgement{};
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  return info_of(verdict).name;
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
  return try_verdicts({.map = map,
                       .start = step.box.at,
                       .target = target,
                       .result = result.at,
                       .size = step.box.size,
                       .tolerance = tolerance,
                       .inset = inset,
                       .ignore_one_way = step.ignore_one_way});
}

}  // namespace tilescope
