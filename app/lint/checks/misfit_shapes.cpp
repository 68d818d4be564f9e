// A tile whose shape does not go with its picture, so that the player stops at what looks open.
#include "base/lists.hpp"
#include "lint/checks/checks.hpp"
#include "lint/drawn_layer.hpp"

namespace tilescope {
namespace {

/// In cells. A slope rises by at least this, and its shape has to be off by as much.
constexpr double least_misfit = 0.4;
constexpr double least_ground_likeness = 0.95;

/// How high something reaches from the cell's bottom, in cells, near its left side, its middle and its right
/// side.
using Profile = std::array<double, 3>;

template <class Test>
Profile profile_of(Test is_filled) {
  constexpr int rows = 16;
  Profile heights{};
  for (std::size_t column = 0; column < heights.size(); ++column) {
    const double x = 0.1 + 0.4 * static_cast<double>(column);
    for (int row = 0; row < rows; ++row) {
      const double height = (row + 0.5) / rows;
      if (is_filled(Vec2{x, 1 - height})) heights[column] = height;
    }
  }
  return heights;
}

bool is_ramp(const Profile& heights) {
  return std::abs(heights[0] - heights[2]) >= least_misfit &&
         std::abs(heights[0] + heights[2] - 2 * heights[1]) < 0.2;
}

FlawPlace place_beside(Inspection& at, const Owner& tile, Direction open_side) {
  const Box cell = at.subject.origins->box_of(tile);
  const Axis axis = axis_of(open_side);
  const Vec2 move = unit_vector(open_side) * (cell.size[axis] / -2);
  Box body = box_against(at.body(), opposite(open_side),
                         (is_positive(open_side) ? cell.end() : cell.at)[axis], cell.center()[other(axis)]);
  if (!at.is_floating()) body.at.y = cell.end().y - body.size.y;
  body.at = body.at - move / 2;
  return {.spot = cell.center(), .area = cell, .body = body, .move = move, .owner = tile};
}

struct MisfitFinder {
  Inspection& at;
  const LevelLayer& layer;
  const Origins& origins = *at.subject.origins;
  std::map<const LevelValue*, std::optional<std::pair<Profile, Profile>>>
      ramps{};  // Of its picture and its shape.

  void add(const Owner& tile, Direction open_side, Severity severity, const std::string& words,
           const char* fix) {
    FlawPlace place = place_beside(at, tile, open_side);
    if (tile.value->guess == Tile::one_way) place.encounter = Encounter::entered;
    const Obstacles obstacles = at.obstacles_in(grown(place.body, at.tile), place.body);
    if (obstacles.holds(place.body.at, obstacles.near) || !at.is_played(place.body)) return;
    const Origin culprit = tile_alone(origins.origin_of(tile));
    at.add({Cause::invisible_wall, severity, culprit}, place, [&] {
      return FlawWords{owner_words(culprit) + words, fix};
    });
  }

  std::optional<std::pair<Profile, Profile>> misfit_of(const Owner& tile) const {
    const Profile art = profile_of([&](Vec2 point) { return is_opaque_at(*tile.value, point); });
    if (!is_ramp(art)) return std::nullopt;
    const Box cell = origins.box_of(tile);
    const Outlines outlines = origins.outlines_of(tile);
    const Profile shape = profile_of([&](Vec2 point) {
      const Vec2 in_map = cell.at + Vec2{point.x * cell.size.x, point.y * cell.size.y};
      return std::ranges::any_of(outlines, [&](const Outline& one) { return distance_to(one, in_map) == 0; });
    });
    const std::size_t foot = art[0] < art[2] ? 0 : 2;
    return shape[foot] - art[foot] >= least_misfit ? std::optional(std::pair(art, shape)) : std::nullopt;
  }

  void check_ramp(const Owner& tile) {
    const auto& misfit = remembered(ramps, tile.value, [&] { return misfit_of(tile); });
    if (!misfit) return;
    const auto& [art, shape] = *misfit;
    const bool is_mirrored =
        is_ramp(shape) && std::abs(shape[0] - art[2]) + std::abs(shape[2] - art[0]) < least_misfit;
    const char* fix =
        is_mirrored ? "Flip its shape to match its picture." : "Draw its shape along the slope.";
    const Direction foot = direction_on(Axis::x, art[2] < art[0]);
    const bool is_one_way = tile.value->guess == Tile::one_way;
    const std::string words =
        is_mirrored ? fmt::format(" is a {}slope whose shape rises the other way, so the player {}.",
                                  is_one_way ? "one-way " : "",
                                  is_one_way ? "walks into it" : "meets a wall at its foot")
        : is_one_way
            ? " is drawn as a slope, and its one-way shape is high at the foot, so the player walks into it."
            : " is drawn as a slope, and its shape has a wall at the foot.";
    add(tile, foot, error_if(is_mirrored), words, fix);
  }

  /// Seen from above, it is a wall that looks just like the ground on most of its sides.
  void check_ground(DrawnLayer& drawn, const Owner& tile) {
    const TileSamples* own = drawn.art_in(tile.cell);
    if (own == nullptr || own->cover < 1) return;
    std::vector<Direction> open_sides(directions.begin(), directions.end());
    std::erase_if(open_sides, [&](Direction side) {
      const Cell cell = neighbour(tile.cell, side);
      const TileSamples* ground = drawn.has_collision(cell) ? nullptr : drawn.art_in(cell);
      return ground == nullptr || ground->cover < 1 ||
             share_in(*own, ground->palette) < least_ground_likeness;
    });
    if (open_sides.size() < 2) return;
    add(tile, open_sides.front(), error_if(open_sides.size() == directions.size()),
        " looks like the ground around it and has collision, so the player stops at thin air.",
        "Remove its shape in the tileset.");
  }
};

}  // namespace

void add_misfit_shapes(Inspection& at) {
  const Origins& origins = *at.subject.origins;
  if (!origins.level().marks_collision) return;
  for (const auto& [index, choices] : origins.selection()) {
    const LevelLayer& layer = origins.level().layers[index];
    if (!layer.is_shown || layer.kind == "bodies") continue;
    MisfitFinder finder{at, layer};
    std::optional<DrawnLayer> drawn;
    if (at.is_floating()) drawn.emplace(at, layer);
    for_each_cell(layer.cells, [&](Cell cell) {
      const std::optional<Owner> tile = Origins::tile_in(layer, cell);
      if (!tile || !origins.collides(*tile)) return;
      if (cell.x == layer.cells.x.first) at.pause();
      drawn ? finder.check_ground(*drawn, *tile) : finder.check_ramp(*tile);
    });
  }
}

}  // namespace tilescope
