// The rules for a step in which solids move.
#include "rules.hpp"

namespace tilescope::detail {
namespace {

/// A step as it is among the map and the still solids, and the movers that can reach its box.
struct Ridden {
  JudgedStep step;
  Room room = room_for(step, step.target);
  std::vector<Solid> movers{};

  Bounds box() const { return {step.start + step.query.body().low, step.start + step.query.body().high}; }

  /// Whether the box and the mover may touch at a round corner, which deflects the box as a slope does.
  bool meets_arc_of(const Solid& mover) const {
    const Bounds seen =
        hull(room.bounds, Bounds{room.bounds.low - mover.move, room.bounds.high - mover.move});
    const ContactQuery query = step.query.with_only({&mover, 1}).with(Movers::at_start);
    return query.is_round() && query.any_contact(
                                   seen, -HUGE_VAL, [](Vec2 normal) { return is_slope(normal); },
                                   [](const Contact&) { return true; });
  }

  void find_movers() {
    std::vector<Solid> others;
    std::copy_if(
        step.query.solids().begin(), step.query.solids().end(), std::back_inserter(others),
        [&](const Solid& solid) { return solid.moves() && !(solid.one_way && step.step.ignore_one_way); });
    const auto is_involved = [&](const Solid& solid) {
      return passes_through(solid, area_covered(room.bounds, step.size(), step.tolerances.stop_reach()));
    };
    for (auto next = others.begin();
         (next = std::find_if(others.begin(), others.end(), is_involved)) != others.end();) {
      for (const Vec2 from : {step.start, step.target}) {
        const Room more = room_for(step, from + next->move);
        room = {hull(room.bounds, more.bounds), room.has_slope || more.has_slope};
      }
      if (meets_arc_of(*next)) {
        const double aside = length(next->move) + length(step.move());
        room = {grown(room.bounds, {aside, aside}), true};
      }
      movers.push_back(*next);
      others.erase(next);
    }
  }

  /// Whether the box begins up to `gap` above a mover's top or `sunk` below it, with more than `width` of
  /// its flat bottom over it.
  bool rests(double gap, double sunk, double width) const {
    return std::any_of(movers.begin(), movers.end(), [&](const Solid& solid) {
      const double rounded = step.query.radius() + corner_radius(solid.box);
      return solid.box.at.y - box().high.y <= gap && box().high.y - solid.box.at.y <= sunk &&
             std::min(solid.box.end().x - box().low.x, box().high.x - solid.box.at.x) - rounded > width;
    });
  }

  /// How far a mover that began behind the box passes its near edge, on each axis.
  Pair<std::optional<double>> pushes() const {
    Pair<std::optional<double>> most;
    for (const Solid& solid : movers) {
      for (const Axis axis : axes) {
        const double move = solid.move[axis];
        if (move == 0 || (solid.one_way && (axis == Axis::x || move > 0))) continue;
        const double gap =
            move > 0 ? box().low[axis] - solid.box.end()[axis] : solid.box.at[axis] - box().high[axis];
        const double push = std::abs(move) - gap;
        if (gap >= -step.tolerances.contact_reach() && push > -step.tolerances.stop_reach())
          most[axis] = std::max({most[axis].value_or(0), push, 0.0});
      }
    }
    return most;
  }

  Ruling judge_crush(Vec2 carry) const {
    if (room.has_slope) return {};
    const Pair<std::optional<double>> push = pushes();
    Vec2 way = per_axis([&](Axis axis) { return std::copysign(push[axis].value_or(0), carry[axis]); });
    if (push.y && carry.y < 0) way.x = carry.x;
    const double reach = step.tolerances.contact_reach();
    if (rests(reach, reach, -reach)) way = carry;
    for (const Axis axis : axes) {
      if (push[axis] &&
          step.meets_against(bounds_of(step.start, step.start + way), direction_on(axis, carry[axis] > 0)))
        return {};
    }
    return {{Verdict::miscrushed}, main_direction(carry)};
  }

  /// Seen from the movers, they stand still and the box goes from its start to its result less their move.
  std::optional<Ruling> judge_through_movers(Vec2 carry) const {
    if (room.has_slope) return std::nullopt;
    const Vec2 end = step.result - carry;
    ContactQuery query = step.query.with_only(movers).with(Movers::at_start);
    if (step.meets_against(room.bounds, Direction::up)) query = query.with(Blocking::solid);
    // A game that moves the box before or after its platforms may take any way through the room.
    const Bounds window = step.move() == Vec2{}
                              ? bounds_of(step.start, end)
                              : hull(room.bounds, Bounds{room.bounds.low - carry, room.bounds.high - carry});
    return judge_path(query, {step.start, end, query.inset(), step.start, window});
  }

  Ruling judge_carry(Vec2 carry) const {
    const Vec2 off = step.start + carry - step.result;
    const double allowed = step.tolerances.stop_reach();
    const bool is_mixed = step.move() != Vec2{};
    // With a move of its own, only a box that stands and is left standing is surely dropped.
    const bool is_left_on_x =
        std::abs(off.x) > allowed &&
        (!is_mixed || (step.move().x == 0 && step.move().y > 0 && step.result.x == step.start.x));
    // Another of the movers may have come down to the box's feet.
    const auto holds_result = [&](const Solid& solid) {
      return std::abs(solid.moved().at.y - step.size().y - step.result.y) <= allowed;
    };
    const bool is_left_on_y = std::abs(off.y) > allowed && step.habits.promises.stick && !is_mixed &&
                              std::none_of(movers.begin(), movers.end(), holds_result);
    // Whole numbers may have passed a one-way top that lies between two pixels.
    const double sunk = subpixels_of(step.habits) > 0 ? step.tolerances.near : step.resting_gap();
    if ((!is_left_on_x && !is_left_on_y) || step.habits.floating ||
        !rests(step.resting_gap(), sunk, step.tolerances.error + (is_mixed ? std::abs(carry.x) : 0)) ||
        step.meets_any(room.bounds))
      return {};
    return fault_by(Verdict::dropped, {is_left_on_x ? off.x : 0, is_left_on_y ? off.y : 0});
  }
};

}  // namespace

Ruling judge_among_movers(const JudgedStep& step, bool crushed) {
  Ridden ridden{step.with(step.query.with(Movers::left_out))};
  ridden.find_movers();
  if (ridden.movers.empty()) return crushed ? Ruling{{Verdict::miscrushed}} : judge_move(ridden.step);
  const Vec2 carry = ridden.movers[0].move;
  if (std::any_of(ridden.movers.begin(), ridden.movers.end(),
                  [&](const Solid& solid) { return longest(solid.move - carry) > step.tolerances.near; }))
    return unjudged(Doubt::movers_differ);

  Room room = ridden.room;
  if (step.move() != Vec2{}) {
    if (crushed || room.has_slope) return unjudged(Doubt::mixed_step);
    // Engines carry a box by what its platform did a frame before, which may be the other way.
    room = {grown(room.bounds, {std::abs(carry.x), std::abs(carry.y)}), true};
  }
  if (crushed) return ridden.judge_crush(carry);
  // The movers are left out of this step, but a skin keeps the box off their faces as it does off any other.
  room.leeway = step.tolerances.skin;
  if (step.habits.nudge > 0 && ridden.step.meets_any(bounds_of(step.start, step.target)))
    room.leeway += step.habits.nudge;
  if (const std::optional<Ruling> ruling = judge_way(ridden.step, room)) return *ruling;
  if (const std::optional<Ruling> ruling = ridden.judge_through_movers(carry)) return *ruling;
  return ridden.judge_carry(carry);
}

}  // namespace tilescope::detail
