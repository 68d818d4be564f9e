#include "play/coverage.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace tilescope {

void Coverage::add(const Map& map, const Step& step, const StepResult& result, bool is_judged,
                   std::uint64_t weight) {
  const double tolerance = default_tolerance(map);
  const Vec2 target = step.box.at + result.tried.value_or(step.move);
  const Box area = grown(hull(step.box, {target, step.box.size}), {tolerance, tolerance});
  const bool is_by_solid = std::ranges::any_of(
      step.solids, [&](const Solid& solid) { return overlaps(area, hull(solid.box, solid.moved())); });
  const bool is_in_map = overlaps(area, map.box_of(map.cells()));
  // A game may round its positions to whole pixels, which is no stop.
  const bool is_stopped = !(longest(result.at - target) < 64 * tolerance);
  const bool meets =
      is_stopped || is_by_solid ||
      (is_in_map && map.any(intersection(map.overlapped(area), map.cells()), flag::wall | flag::one_way));
  (is_in_map || is_by_solid ? has_move_in_map : has_move_outside) = true;
  meeting += meets ? weight : 0;
  meeting_judged += meets && is_judged ? weight : 0;
}

void Coverage::add(const Coverage& other) {
  has_move_in_map |= other.has_move_in_map;
  has_move_outside |= other.has_move_outside;
  meeting += other.meeting;
  meeting_judged += other.meeting_judged;
}

std::string gap_in(const Coverage& coverage) {
  if (coverage.has_move_outside && !coverage.has_move_in_map) return "no move is in the map";
  if (2 * coverage.meeting_judged >= coverage.meeting) return {};
  return fmt::format("of the {} that met anything, {} judged", counted(coverage.meeting, "move"),
                     coverage.meeting_judged == 0
                         ? "none was"
                         : "only " + with_commas(coverage.meeting_judged) + " could be");
}

std::string all_clear_refusal(const std::vector<std::string>& gaps) {
  return gaps.empty() ? "" : fmt::format("This is no all-clear: {}.", joined(gaps, "; "));
}

}  // namespace tilescope
