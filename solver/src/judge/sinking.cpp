// Feet that end a little below a floor. The tolerance lets that pass as standing on it, so the next step must
// be held to the same view, or a box could go through a one-way top in two steps with a fault in neither.
#include "rules.hpp"
#include "tilescope/limits.hpp"

namespace tilescope::detail {
namespace {

/// A step, or the gap between two steps.
struct Arrival {
  Vec2 start;
  Vec2 target;
  Box end;
  Movers movers = Movers::at_end;  // Where they are as it ends.
  bool ignore_one_way = false;
};

/// Most feet are nowhere near a grid line, which is much quicker to see than to search for a floor.
bool may_be_sunk(const JudgedStep& step, const Box& box, double reach) {
  const Map& map = step.query.map();
  const Ruler& ruler = map.ruler(Axis::y);
  const double depth = box.at.y - (ruler.line(ruler.nearest_line(box.end().y)) - box.size.y);
  // With a reach of half a tile, the floor need not be on the nearest line.
  return (depth > 0 && depth <= reach) || 2 * reach >= map.layout().tile.y || map.has_shapes() ||
         !step.query.solids().empty();
}

double depth_below(const Contact& floor, Vec2 position) {
  return floor.gap(position) / floor.edge.normal.y;
}

double depth_in_flat_solid(const ContactQuery& query, const Box& box, double reach) {
  const double inset = std::min(reach, box.size.x * Tolerances::most_inset);
  double depth = 0;
  query.any_flat_contact({box.at, box.at}, {Direction::down, -reach, reach, -inset, false},
                         [&](const Contact& floor) {
                           depth = std::max(depth, depth_below(floor, box.at));
                           return false;
                         });
  return depth;
}

Sinking sinking_after(const JudgedStep& step, const Arrival& arrival, const Sinking& before) {
  const Tolerances& tolerances = step.tolerances;
  const Vec2 end = arrival.end.at;
  const double reach = std::min(tolerances.asked, arrival.end.size.y * Tolerances::most_inset);
  if (!may_be_sunk(step, arrival.end, reach)) return {};
  const ContactQuery query = step.query.with_box(arrival.end).with(arrival.movers).with(Blocking::all);
  // From a solid floor the box may walk onto a one-way top that is level with it.
  if (const double depth = depth_in_flat_solid(query, arrival.end, reach); depth > 0) return {depth, 1};
  if (arrival.ignore_one_way) return {};

  // The tolerance holds on each axis, so it lets a box sink deeper into a slope.
  const double deepest = reach * (1 + limits::gradient);
  const ContactQuery tops = query.with(Blocking::one_way);
  const auto floor_at = [&](double x) { return tops.cast({x, end.y - deepest}, {0, deepest}); };
  const std::optional<Impact> floor = floor_at(end.x);
  const double depth = floor && !floor->is_arc ? depth_below(*floor, end) : 0;
  if (depth <= 0 || (depth > reach && !floor->owner.has_slope())) return {};

  // A box whose jump ends just short of a one-way top has not landed on it, and may fall back.
  const Vec2 underfoot{0, tolerances.exact_reach()};
  const bool has_lower_floor = depth > tolerances.sliding_depth() && query.cast(end, underfoot);
  const bool was_held = arrival.target.y - end.y > tolerances.asked && !has_lower_floor;
  if (was_held) return {depth, 1};
  const Vec2 start = arrival.start - Vec2{0, before.depth};
  const Solid* solid = arrival.movers == Movers::at_end ? floor->owner.solid : nullptr;
  const bool began_above = floor->gap(solid != nullptr ? start + solid->move : start) >= -tolerances.near;
  // Otherwise it may have come in from the side, just under the top.
  const bool came_down =
      began_above &&
      (floor_at(start.x) || query.with_box(step.step.box).with(Movers::at_start).cast(start, underfoot));
  const bool stays = before.depth > 0 && depth <= before.depth + tolerances.settling();
  return came_down || stays ? Sinking{depth, before.frames + 1} : Sinking();
}

/// A game may round its position between two steps, or let a platform carry the box without logging that.
Sinking sinking_at_start(const JudgedStep& step, Vec2 last_end, const Sinking& before) {
  if (step.start == last_end) return before;
  if (before.depth == 0 && !(longest(step.start - last_end) <= step.tolerances.asked)) return {};
  return sinking_after(step, {last_end, step.start, step.step.box, Movers::at_start}, before);
}

}  // namespace

Ruling judge_sinking(const JudgedStep& step, const StepResult& result, Vec2 last_end, Sinking& sinking) {
  const Step& given = step.step;
  const Sinking before = sinking_at_start(step, last_end, sinking);
  sinking = {};
  if (before.depth != 0 && !given.wanted_size && !given.ignore_one_way) {
    Step lifted = given;
    StepResult lifted_result = result;
    lift_to_floor(lifted, lifted_result, before.depth);
    Ruling ruling = judge(step.query.map(), lifted, lifted_result, step.tolerances.asked, step.habits);
    ruling.frames = before.frames + 1;
    ruling.sunk = before.depth;
    if (ruling.verdict == Verdict::tunneled) return ruling;
  }
  const Box end = with_size(placed_at(given.box, result.at),
                            given.wanted_size ? result.size.value_or(step.size()) : step.size());
  sinking = sinking_after(step, {step.start, step.target, end, Movers::at_end, given.ignore_one_way}, before);
  return {};
}

}  // namespace tilescope::detail
