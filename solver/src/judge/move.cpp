// The rules for a move: the box must end in its room, by a clear path, and stop only for a reason.
#include <numbers>

#include "rules.hpp"

namespace tilescope::detail {
namespace {

/// Whether the move runs into a corner that the box would clear after a nudge in that direction.
bool clips_corner(const JudgedStep& step, Direction direction) {
  const Axis sideways = axis_of(direction);
  const Axis axis = other(sideways);
  if (step.move()[axis] == 0) return false;
  const double error = step.tolerances.error;
  const Bounds straight = bounds_of(step.start, step.target);
  const FaceSearch ahead{
      .side = direction_on(axis, step.move()[axis] > 0), .least_gap = -error, .one_way = false};
  const FaceSearch beside{opposite(direction), -error, error, error, false};
  return step.query.any_flat_contact(straight, ahead, [&](const Contact& face) {
    const Vec2 corner = is_positive(direction) ? face.edge.to : face.edge.from;
    const double least_overlap =
        is_positive(direction) ? (corner - straight.high)[sideways] : (straight.low - corner)[sideways];
    // A face may end where the next tile's begins, and then it has no side to slip along.
    return face.gap(step.target) < 0 && least_overlap <= step.habits.nudge + error &&
           step.has_flat_face({corner, corner}, beside);
  });
}

/// Whether `push` is no more than the shortest way out of a whole tile or a solid that a corner beside the
/// foot is in.
bool frees_a_corner(const JudgedStep& step, Vec2 push) {
  return step.has_foot() &&
         step.query.with_box(step.step.box).any_overlap(step.start, [&](const Overlap& overlap) {
           const Bounds allowed = grown(bounds_of(Vec2{}, overlap.push), Vec2{1, 1} * step.tolerances.error);
           return overlap.owner.piece == nullptr && touches(allowed, {push, push});
         });
}

/// Whether the box ends against a face that its move meets too squarely to slide along.
bool may_stop_dead(const JudgedStep& step) {
  if (step.habits.min_slide_angle <= 0) return false;
  const double degrees = std::min(step.habits.min_slide_angle + Tolerances::angle_error, 90.0);
  const double least = std::cos(degrees * (std::numbers::pi / 180)) * straight_length(step.move());
  return step.meets({step.result, step.result},
                    [&](Vec2 normal) { return -dot(normal, step.move()) > least; });
}

Ruling judge_room(const JudgedStep& step, const Room& room) {
  const double error = step.tolerances.error;
  const Vec2 outside = per_axis([&](Axis axis) {
    return step.result[axis] - std::clamp(step.result[axis], room.bounds.low[axis], room.bounds.high[axis]);
  });
  if (longest(outside) <= error || frees_a_corner(step, outside)) return {};
  const Vec2 unexplained = per_axis([&](Axis axis) {
    const double distance = std::abs(outside[axis]);
    const bool is_habit =
        distance > error && (distance <= error + room.leeway || is_within_leeway(step, axis, outside[axis]));
    return is_habit ? 0 : outside[axis];
  });
  return longest(unexplained) > error ? fault_by(Verdict::ejected, unexplained) : Ruling{};
}

}  // namespace

bool is_within_leeway(const JudgedStep& step, Axis axis, double amount) {
  const double skin = step.tolerances.skin;
  const double nudge = step.habits.nudge;
  const double excess = std::abs(amount) - step.tolerances.error;
  if (excess > skin + nudge) return false;
  // A margin pushes away from the corners of tiles too, so also along a face.
  const bool by_skin = skin > 0 && std::any_of(directions.begin(), directions.end(),
                                               [&](Direction side) { return step.passes_face(side); });
  const bool by_nudge = nudge > 0 && clips_corner(step, direction_on(axis, amount > 0));
  return excess <= (by_skin ? skin : 0) + (by_nudge ? nudge : 0);
}

bool may_turn_back(const JudgedStep& step, const Room& room) {
  return room.has_slope || step.habits.step > 0 || step.meets_slope(bounds_of(step.start, step.result));
}

std::optional<Ruling> judge_path(const ContactQuery& query, const PathQuery& path) {
  const PathAnswer answer = query.find_path(path);
  if (answer == PathAnswer::exists) return std::nullopt;
  if (answer == PathAnswer::too_many_pieces) return unjudged(Doubt::too_many_pieces);
  return Ruling{{Verdict::tunneled, length(path.to - path.from)}, main_direction(path.to - path.from)};
}

std::optional<Ruling> judge_way(const JudgedStep& step, const Room& room) {
  if (const Ruling ruling = judge_room(step, room); is_fault(ruling.verdict)) return ruling;
  PathQuery path{
      .from = step.start, .to = step.result, .inset = step.query.inset(), .one_way_start = step.start};
  if (may_turn_back(step, room)) path.window = hull(room.bounds, step.result);
  return judge_path(step.query, path);
}

Ruling judge_move(const JudgedStep& step) {
  const Room room = room_for(step, step.target);
  if (const std::optional<Ruling> ruling = judge_way(step, room)) return *ruling;
  const Ruling stop = room.has_slope ? judge_stop_on_slopes(step) : judge_stop(step);
  if (is_fault(stop.verdict) && may_stop_dead(step)) return {};
  // On flat ground, a box that does not step up or down has kept every promise if it got this far.
  return stop.verdict == Verdict::ok && (room.has_slope || step.habits.step > 0) ? judge_promises(step, room)
                                                                                 : stop;
}

}  // namespace tilescope::detail
