#include "log/map_differences.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "geometry/outline.hpp"
#include "tilescope/judge.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_differences_listed = 10000;
/// Of a tile, or of its area. Two programs may cut one curve into other pieces.
constexpr double shape_slack = 0.01;

std::string_view cell_words(Tile tile) {
  constexpr std::array<std::string_view, 4> words{"empty", "a wall", "one-way", "a shape"};
  return words[static_cast<std::size_t>(tile)];
}

/// The area, negative where it is one-way, and its moment, which tells a slope from its mirror image.
std::pair<double, Vec2> mass_of(const Shape& shape) {
  double area = 0;
  Vec2 moment;
  for (const Piece& piece : shape.pieces) {
    const std::vector<Vec2>& points = piece.points;
    for (std::size_t corner = 2; corner < points.size(); ++corner) {
      const double part = std::abs(signed_area({points[0], points[corner - 1], points[corner]}));
      area += piece.one_way ? -part : part;
      moment = moment + (points[0] + points[corner - 1] + points[corner]) * (part / 3);
    }
  }
  return {area, moment};
}

bool look_alike(const ShapeRef& a, const ShapeRef& b) {
  if (!a || !b) return true;
  const auto first = mass_of(*a);
  const auto second = mass_of(*b);
  return std::abs(first.first - second.first) <= shape_slack &&
         longest(first.second - second.second) <= shape_slack;
}

}  // namespace

MapDifferences differences_between(const Map& in_game, const Terrain& level, const std::string& name) {
  const Map& map = *level.map;
  const Layout& ours = in_game.layout();
  const Layout& theirs = map.layout();
  const Cell corner = in_game.cell_at(map.box_of(Cell{}).center());
  const bool is_one_grid = ours.tile == theirs.tile &&
                           longest(in_game.box_of(corner).at - theirs.origin) <= default_tolerance(in_game);
  MapDifferences differences{ours, name};
  if (!is_one_grid) {
    differences.grids =
        fmt::format("The game's tiles are {} from {}, and the level's {} from {}.", brief_size(ours.tile),
                    brief(ours.origin), brief_size(theirs.tile), brief(theirs.origin));
  }
  const Cell shift = is_one_grid ? corner : Cell{};
  const auto compare = [&](Cell cell) {
    const Cell twin = cell - shift;
    const Tile tile = contains(in_game.cells(), cell) ? in_game.tile(cell) : Tile::empty;
    const Tile other = contains(map.cells(), twin) ? map.tile(twin) : Tile::empty;
    if (tile == other && (tile != Tile::unknown || look_alike(in_game.shape_at(cell), map.shape_at(twin))))
      return;
    const Box inside = grown(map.box_of(twin), theirs.tile * -shape_slack);
    if (tile != Tile::empty && !level.solids.in(map, inside, 0).empty()) return;
    if (++differences.count <= most_differences_listed) differences.cells.push_back({cell, tile, other});
  };
  for_each_cell(in_game.cells(), compare);
  for_each_cell(shifted(map.cells(), shift), [&](Cell cell) {
    if (!contains(in_game.cells(), cell)) compare(cell);
  });
  return differences;
}

std::string summary_of(const MapDifferences& differences) {
  if (differences.count == 0) return differences.grids;
  return fmt::format("{}{}The game's map{} differs from the level in {}.", differences.grids,
                     differences.grids.empty() ? "" : " ",
                     differences.level.empty() ? "" : " of " + excerpt(differences.level),
                     counted(differences.count, "cell"));
}

std::string words_for(const CellDifference& difference) {
  const bool is_reshaped = difference.in_game == difference.in_level;
  return fmt::format("({}, {}) is {} in the game, and {} in the level", difference.cell.x, difference.cell.y,
                     cell_words(difference.in_game),
                     is_reshaped ? "another" : cell_words(difference.in_level));
}

}  // namespace tilescope
