#include "analysis/clues.hpp"

#include "base/points.hpp"

namespace tilescope {

bool Clues::meets_slope() const {
  const bool is_at_face = !evidence.contacts.empty() && !evidence.contacts.front().is_flat();
  return is_at_face || slope_under(start) || slope_under(end);
}

bool Clues::meets_mover() const {
  const double margin = flush_gap + pixel_of(map.layout().tile);
  return has_mover_in(solids, grown(hull(hull(start, target), end), {margin, margin}));
}

std::optional<Contact> Clues::one_way_joint() const {
  if (!is_stop_or_push(verdict) || start.radius == 0) return std::nullopt;
  for (const Box& place : {end, target, start}) {
    for (const Contact& corner : corners_at(place, flush_gap)) {
      const Vec2 point = corner.surface.ends[0];
      const auto goes_on_from_corner = [&](const Surface& other) {
        return other.one_way && !has_same_owner(other, corner.surface) &&
               std::ranges::any_of(faces_of(other), [&](const Surface& face) {
                 return face.normal.y < 0 && face.ends[0] != face.ends[1] &&
                        std::min(longest(face.ends[0] - point), longest(face.ends[1] - point)) <= rounding;
               });
      };
      if (corner.surface.one_way && gap(start, corner.surface) >= -flush_gap &&
          std::ranges::any_of(owners_in(map, solids, grown(Box{point, {}}, {tolerance, tolerance})),
                              goes_on_from_corner))
        return corner;
    }
  }
  return std::nullopt;
}

std::optional<Direction> Clues::find_push_direction() const {
  if (verdict == Verdict::ejected) return frame.judgement.direction;
  if (!is_own_move || !is_misplaced(verdict)) return std::nullopt;
  if (verdict == Verdict::snagged) return opposite(frame.judgement.direction);

  const Box way = hull(Box{start.at, {}}, {target.at, {}});
  const Vec2 outside = end.at - nearest_point(way, end.at);
  // A slope rightly lifts a box off its way. That is to blame only if it leads through the face.
  const Contact* face = evidence.face();
  const bool is_only_climbing = is_at_slope && verdict == Verdict::embedded && face != nullptr &&
                                dot(correction, face->surface.normal) >= -tolerance;
  if (longest(outside) <= flush_gap || is_only_climbing) return std::nullopt;
  return main_direction(outside);
}

std::optional<WrongPush> Clues::guess_push() const {
  if (!push_direction) return std::nullopt;
  const bool has_stopped_beside = verdict == Verdict::snagged && !evidence.gap && !evidence.contacts.empty();
  if (has_stopped_beside) return push_by(evidence.contacts.front().surface, *push_direction);
  const std::optional<Contact> flush = touched(opposite(*push_direction));
  return flush ? std::optional(push_by(flush->surface, *push_direction, true)) : std::nullopt;
}

const Contact* Clues::entry() const {
  return is_entry(verdict) && is_own_move && !push_direction && starts_free() ? evidence.face() : nullptr;
}

bool Clues::has_leapt_over(const Contact& face) const {
  const Direction side = opposite(main_direction(face.surface.normal));
  return std::abs(move[axis_of(side)]) > face.owner().size[axis_of(side)] &&
         gap_to(end, opposite(side), face.owner()) >= -tolerance;
}

bool Clues::is_whole_pixel_miss() const {
  const double by = frame.judgement.by;
  return profile.ends_whole && !is_from_audit(frame.judgement) &&
         ((by > 0 && by < 1) || (is_own_move && is_stop_or_push(verdict) && evidence.lost < 1));
}

WrongPush Clues::push_by(const Surface& owner, Direction direction, bool is_anchored) const {
  std::optional<Surface> way_out;
  double reach = HUGE_VAL;
  for (const Surface& face : faces_of(owner)) {
    reach = std::min(reach, -std::min(gap(start, face), gap(target, face)));
    if (dot(face.normal, unit_vector(direction)) > 0 && (!way_out || gap(end, face) > gap(end, *way_out)))
      way_out = face;
  }
  return {direction, contact(end, way_out.value_or(owner)), is_anchored, reach};
}

bool Clues::acts_from_outside(const WrongPush& wrong) const {
  if (wrong.reach > tolerance || !starts_free()) return false;
  const double skin = settings.habits.skin;
  if (skin == 0 || -wrong.reach > skin) return true;
  // Within a skin the owner is meant to push, and a stop at a buried face is wrong at any distance.
  return (verdict == Verdict::snagged && !wrong.face.is_buried) || wrong.face.gap < -skin;
}

std::optional<Contact> Clues::way_in(const WrongPush& wrong) const {
  const Vec2 out = wrong.face.surface.normal;
  // A face that the box began outside of comes first, and of two such the one that is not opposite the push.
  const auto rank = [&](const Contact& face) {
    return std::pair(std::min(face.gap_at_start + tolerance, 0.0), dot(face.surface.normal, out));
  };
  std::optional<Contact> best;
  for (const Surface& surface : faces_of(wrong.face.surface)) {
    const Contact face = contact(start, surface);
    const bool is_way_in = face.gap_at_start >= -tolerance || !face.is_buried;
    if (surface.normal != out && is_way_in && (!best || rank(face) > rank(*best))) best = face;
  }
  return best;
}

}  // namespace tilescope
