// An opening that the body only just misses.
#include "lint/checks/checks.hpp"

namespace tilescope {
namespace {

/// In tiles.
constexpr double longest_passage = 32;

struct Opening {
  Axis axis;  ///< Across it.
  Box passage;
  Box before;  ///< The body at each end, with its margin.
  Box after;
  Vec2 way;
  bool is_walked_into = false;  ///< A floor leads into it.

  double width() const { return passage.size[axis]; }
};

/// By how much an opening may be too small, and still look as if it were meant to be passed.
double near_miss(double tile) {
  return std::min(2.0, tile / 8);
}

struct GapFinder {
  Inspection& at;
  const LintBody& body = *at.subject.body;
  std::set<std::tuple<Axis, Index, Index>> known{};  // The cells that the openings so far run through.

  /// The engine's margin is enough with a rounding to spare.
  double needed(Axis axis) const { return body.box.size[axis] + 0.99 * body.margin; }

  bool may_be_among_whole_tiles(Axis axis) const {
    const double below = std::ceil(needed(axis) / at.tile[axis] - 1e-9) - 1;
    return below >= 1 && needed(axis) - below * at.tile[axis] <= near_miss(at.tile[axis]) + body.margin;
  }

  /// From the face at the corner to the one across from it, if that is a near miss.
  std::optional<Box> mouth_at(const Corner& corner, Axis axis) {
    const double hair = at.tile[axis] / 1024;
    const double least = body.box.size[axis] - near_miss(at.tile[axis]) - hair;
    if (least <= 0) return std::nullopt;
    const Vec2 across = oriented(axis, corner.outward[axis], 0.0);
    const Vec2 inward = oriented(axis, 0.0, -corner.outward[other(axis)]);
    const Box stick =
        box_of(bounds_of(corner.point + inward * hair, corner.point + inward * (2 * hair) + across * least));
    const Obstacles obstacles = at.obstacles_in(grown(stick, at.tile), stick);
    const double slack = needed(axis) - least;
    const std::optional<Hit> hit = obstacles.cast(stick.at, across * slack);
    if (!hit || hit->time * slack > slack - hair / 16 || is_slope(hit->normal()) ||
        obstacles.holds(stick.at, obstacles.near))
      return std::nullopt;
    return box_of(bounds_of(corner.point, corner.point + across * (least + slack * hit->time)));
  }

  /// The body with its room to spare, flush with either face of the opening, and from `along` on.
  std::optional<Box> body_beside(const Box& mouth, Axis axis, double along) {
    const Box roomy{{}, oriented(axis, needed(axis), body.box.size[other(axis)]), body.box.radius};
    for (const double across : {mouth.end()[axis] - needed(axis), mouth.at[axis]}) {
      const Box placed = placed_at(roomy, oriented(axis, across, along));
      const Obstacles obstacles = at.obstacles_in(placed, placed);
      if (!obstacles.holds(placed.at, obstacles.near)) return placed;
    }
    return std::nullopt;
  }

  bool stands(const Box& box) {
    const Obstacles obstacles = at.obstacles_in(grown(box, at.tile), {{}, box.size});
    return obstacles.cast(box.at, {0, at.tile.y / 8}).has_value();
  }

  /// Nothing for a niche, which leads nowhere.
  std::optional<Opening> opening_from(const Box& mouth, Axis axis, double way) {
    const Axis along = other(axis);
    const double length = body.box.size[along];
    const double start = way > 0 ? mouth.at[along] - length : mouth.at[along];
    const std::optional<Box> before = body_beside(mouth, axis, start);
    if (!before) return std::nullopt;
    const Box slim{oriented(axis, mouth.at[axis] + mouth.size[axis] / 8, start),
                   oriented(axis, mouth.size[axis] * 0.75, length)};
    const Vec2 reach = oriented(along, way * longest_passage * at.tile[along], 0.0);
    const std::optional<Hit> end =
        at.obstacles_in(hull(slim, Box{slim.at + reach, slim.size}), slim).cast(slim.at, reach);
    const double room = longest(reach) * (end ? end->time : 1);
    for (int step = 1; length + (step - 1) * at.tile[along] / 2 < room; ++step) {
      const double gone = std::min(length + step * at.tile[along] / 2, room);
      const std::optional<Box> after = body_beside(mouth, axis, start + way * gone);
      if (!after) continue;
      const Box passage =
          hull(mouth, Box{mouth.at + oriented(along, way * (gone - length), 0.0), mouth.size});
      return Opening{axis,
                     passage,
                     *before,
                     *after,
                     oriented(along, way, 0.0),
                     axis == Axis::y && (stands(*before) || stands(*after))};
    }
    return std::nullopt;
  }

  void look_at(const Corner& corner, Axis axis, std::vector<Opening>& openings) {
    const std::optional<Box> mouth = mouth_at(corner, axis);
    if (!mouth) return;
    at.pause();
    const double way = -corner.outward[other(axis)];
    const Cell cell = at.map.cell_at(mouth->center() + oriented(axis, 0.0, way * at.tile[other(axis)] / 8));
    if (known.contains({axis, cell.x, cell.y})) return;
    const std::optional<Opening> opening = opening_from(*mouth, axis, way);
    if (!opening) return;
    CellRange cells = at.map.overlapped(opening->passage);
    cells[axis] = {cell[axis], cell[axis]};
    for_each_cell(cells, [&](Cell one) { known.emplace(axis, one.x, one.y); });
    if (at.is_played(opening->before) || at.is_played(opening->after)) openings.push_back(*opening);
  }
};

FlawWords gap_words(const Inspection& at, const Opening& opening, bool is_only_way) {
  const LintBody& body = *at.subject.body;
  const char* measure = opening.axis == Axis::y ? "high" : "wide";
  const std::string margin = body.margin > 0 ? fmt::format(" with its margin of {}", brief(body.margin)) : "";
  const std::string shape = body.shape.node.empty() ? "the player's box" : owner_words(body.shape);
  return {fmt::format("{} is {} px {}, and {} needs {}{}.", is_only_way ? "the only way on" : "an opening",
                      brief(opening.width()), measure, at.player_words(),
                      brief(body.box.size[opening.axis] + body.margin), margin),
          fmt::format("If it is meant to be passed, make {} at most {} px {}, or enlarge the opening.", shape,
                      brief(std::floor(2 * (opening.width() - 2 * body.margin)) / 2), measure)};
}

}  // namespace

CheckOutcome check_tight_gaps(Inspection& at) {
  if (!at.subject.body) return lacks_body;
  if (!at.subject.body->is_known && at.subject.body->shape.node.empty())
    return {false, "only a marker gives the player's size, and its hitbox may differ"};
  GapFinder finder{at};
  std::vector<Opening> openings;
  std::optional<std::vector<Corner>> plain;
  for (const Axis axis : axes) {
    for (const Corner& corner : at.shaped_corners()) finder.look_at(corner, axis, openings);
    if (!finder.may_be_among_whole_tiles(axis) && !at.map.has_shapes() && at.subject.solids->empty())
      continue;
    if (!plain) plain = plain_corners(at.map);
    for (const Corner& corner : *plain) finder.look_at(corner, axis, openings);
  }
  if (openings.empty()) return {};

  Regions regions(at.map, at.subject.solids);
  for (const Opening& opening : openings) regions.block(opening.passage);
  const Region start = at.subject.start ? regions.around(*at.subject.start) : Region::none;
  const LintBody& body = *at.subject.body;
  for (Opening& opening : openings) {
    const Region before = regions.around(opening.before);
    const Region after = regions.around(opening.after);
    const bool is_only_way =
        before != after && start != Region::none && (before == start || after == start) &&
        (regions.is_open(start) || (!regions.is_open(before) && !regions.is_open(after)));
    if (after == start && before != start) {
      std::swap(opening.before, opening.after);
      opening.way = opening.way * -1;
    }
    const bool is_on_the_way = opening.is_walked_into || opening.axis == Axis::x || body.floating;
    // Someone who makes the body just as large as the opening means it to fit.
    const bool is_exact_fit = opening.width() >= body.box.size[opening.axis] && opening.is_walked_into;
    const Vec2 move = opening.way * (at.tile[other(opening.axis)] / 2);
    at.add({.cause = Cause::tight_gap,
            .severity = error_if(body.is_known && is_on_the_way && (is_only_way || is_exact_fit)),
            .culprit = at.subject.origin(),
            .is_by_place = true},
           {.spot = opening.passage.center(),
            .area = opening.passage,
            .body = opening.before,
            .move = move,
            .size = opening.width()},
           [&] { return gap_words(at, opening, is_only_way); });
  }
  return {};
}

}  // namespace tilescope
