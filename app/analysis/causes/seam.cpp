#include "analysis/causes/rule.hpp"

namespace tilescope::causes::seam {

/// The side of the box on which the floor or the wall lies that the face is buried in.
Direction side_of_wall(const Clues& clues, const WrongPush& push) {
  return side_towards(clues.start, other(axis_of(push.direction)), push.face.owner());
}

bool is_at_seam(const Clues& clues, const std::optional<WrongPush>& push) {
  if (!push || !push->face.is_buried || clues.acts_from_outside(*push) || !clues.way_in(*push)) return false;
  const Box& owner = push->face.owner();
  if (clues.verdict == Verdict::snagged) {
    // A cancelled move ends before the face. It is still the next tile that did it, not one under the box.
    const auto is_before = [&](const Box& box) {
      return intersection(box, owner).size[axis_of(push->direction)] <= clues.tolerance;
    };
    return push->is_anchored || (is_before(clues.start) && is_before(clues.end));
  }
  // Through the deeper side a push is wrong with or without a neighbour, so the seam is not to blame.
  const double depth = -clues.gap(clues.target, push->face.surface);
  return push->is_anchored &&
         depth <= clues.flush_gap - gap_to(clues.target, side_of_wall(clues, *push), owner);
}

/// The corners that a round body's move takes it into, that are hidden in a flat floor or wall, and that
/// would push it the way that it was pushed.
std::vector<Contact> hidden_corners(const Clues& clues) {
  if (!is_stop_or_push(clues.verdict) || !clues.push_direction || clues.start.radius == 0) return {};
  std::vector<Contact> corners = clues.corners_at(clues.target, 0);
  std::erase_if(corners, [&](const Contact& corner) {
    return !corner.is_buried || dot(corner.surface.normal, unit_vector(*clues.push_direction)) <= 0;
  });
  return corners;
}

Fit by_geometry(const Clues& clues) {
  if (const std::optional<Contact> joint = clues.one_way_joint())
    return Conclusion{"It caught on the corner where two one-way tiles join.", joint->surface};
  for (const Contact& corner : hidden_corners(clues)) {
    const Axis axis = axis_of(*clues.push_direction);
    const double way_out = corner.surface.normal[axis] * -clues.gap(clues.target, corner.surface);
    if (std::abs(clues.correction[axis] - way_out) <= std::abs(way_out) / 8)
      return Conclusion{"It was pushed out of a corner that lies hidden in a flat surface.", corner.surface};
  }
  return fits_if(!clues.is_at_arc && is_at_seam(clues, clues.sure_push()));
}

Fit by_hidden_corner(const Reproduction& repro) {
  const Clues& clues = repro.whole_clues;
  for (const Contact& corner : hidden_corners(clues)) {
    const Axis axis = axis_of(*clues.push_direction);
    const Frame without = repro.runner.run(without_owners(repro.whole, {&corner.surface, 1}));
    if (std::abs((without.end().at - clues.end.at)[axis]) > std::abs(clues.correction[axis]) / 2)
      return blame(corner.surface, "The move takes it into the hidden corner of {}, which pushes it aside.",
                   repro.name_of_owner(corner.surface));
  }
  return std::nullopt;
}

Fit by_experiment(const Reproduction& repro) {
  if (Fit fit = repro.is_plain() ? by_hidden_corner(repro) : std::nullopt; fit || repro.whole_clues.is_at_arc)
    return fit;
  const std::optional<WrongPush>& push = repro.push();
  if (!push || !is_at_seam(repro.clues, push)) return std::nullopt;
  const Surface& face = push->face.surface;
  const Clues& whole = repro.whole_clues;
  const bool is_in_evidence = is_stop_or_push(whole.verdict) && whole.push_direction == push->direction &&
                              whole.touched(opposite(push->direction), face);
  const std::string name =
      is_in_evidence ? "that face"
                     : fmt::format("the buried {} of {}", face_name(face.normal), repro.name_of_owner(face));
  const Direction side = side_of_wall(repro.clues, *push);
  const double sunk = -gap_to(whole.target, side, face.owner);
  if (sunk <= 0 || whole.is_at_slope) return blame(face, "It meets {}.", name);
  return blame(face, "The move takes the box {} px into {}, and there it meets {}.", brief(sunk),
               surface_name(side), name);
}

constexpr CauseInfo info{
    .key = "seam",
    .symptom = "catches where two tiles meet in a flat floor or wall",
    .shows = "A face or a corner that is buried in a neighbouring tile stopped or pushed the box.",
    .mistake =
        "Each tile is resolved alone, by its least overlap, or x is tested with the box "
        "already sunk into the floor.",
    .cure =
        "Move and resolve one axis at a time, and push back only on that axis. Or skip "
        "every face and corner that has a solid neighbour. A round body may also take the deepest tile "
        "first.",
    .engine_cure =
        "Give the floor one collider in place of one for each tile, or round off the bottom corners of the "
        "player's shape. In Arcade, call calculateFacesWithin after you change tiles.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = change::splitting | change::removing};

}  // namespace tilescope::causes::seam
