#include "scene/tile_shapes.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/file/world.hpp"
#include "scene/ranges.hpp"
#include "scene/shapes.hpp"

namespace tilescope {
namespace {

std::vector<std::string_view> pasted_rows(std::string_view text) {
  std::vector<std::string_view> rows;
  std::size_t indent = std::string_view::npos;
  for (std::string_view line : lines_of(text)) {
    const std::string_view bare = trimmed(line);
    if (bare.starts_with("```") || bare.starts_with('[') || bare.starts_with(']') || bare.ends_with('['))
      continue;
    if (bare.starts_with('"')) line = bare.substr(1, bare.find('"', 1) - 1);
    while (line.starts_with('>')) line.remove_prefix(1);
    if (bare.empty() && rows.empty()) continue;
    indent = std::min(indent, line.find_first_not_of(" \t"));
    rows.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
  }
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  for (std::string_view& row : rows) row.remove_prefix(std::min(indent, row.size()));
  return rows;
}

}  // namespace

std::vector<Cell> line_cells(Cell from, Cell to) {
  const Cell distance{std::abs(to.x - from.x), std::abs(to.y - from.y)};
  std::vector<Cell> cells{from};
  for (Cell done; done != distance;) {
    const Axis axis = (2 * done.x + 1) * distance.y < (2 * done.y + 1) * distance.x ? Axis::x : Axis::y;
    ++done[axis];
    cells.push_back(neighbour(cells.back(), direction_on(axis, to[axis] > from[axis])));
  }
  return cells;
}

std::vector<CellEdit> filled(const CellRange& range, Tile tile, const ShapeRef& shape) {
  std::vector<CellEdit> edits;
  for_each_cell(range, [&](Cell cell) { edits.push_back({cell, tile, {}, shape}); });
  return edits;
}

TileGrid tiles_in(const Map& map, const CellRange& range) {
  TileGrid grid{size_of(range), {}};
  for_each_cell(range, [&](Cell cell) {
    grid.tiles.push_back(contains(map.cells(), cell) ? map.tile(cell) : Tile::empty);
    if (map.shape_id(cell) != ShapeId::none) grid.shapes[cell - first_cell(range)] = map.shape_at(cell);
  });
  for (const auto& [cell, pushes] : map.overrides()) {
    if (contains(range, cell)) grid.overrides[cell - first_cell(range)] = pushes;
  }
  return grid;
}

std::vector<CellEdit> placed(const TileGrid& grid, Cell corner) {
  std::vector<CellEdit> edits;
  for_each_cell(grid.cells(), [&](Cell cell) {
    edits.push_back({corner + cell, grid.tiles[grid.offset(cell)]});
  });
  for (const auto& [cell, pushes] : grid.overrides) edits[grid.offset(cell)].pushes = pushes;
  for (const auto& [cell, shape] : grid.shapes) edits[grid.offset(cell)].shape = shape;
  return edits;
}

void overlay(TileGrid& whole, const TileGrid& grid, Cell corner) {
  const CellRange covered = intersection(shifted(grid.cells(), corner), whole.cells());
  for_each_cell(covered,
                [&](Cell cell) { whole.tiles[whole.offset(cell)] = grid.tiles[grid.offset(cell - corner)]; });
  std::erase_if(whole.overrides, [&](const auto& entry) { return contains(covered, entry.first); });
  for (const auto& [cell, pushes] : grid.overrides) whole.overrides[corner + cell] = pushes;
  std::erase_if(whole.shapes, [&](const auto& entry) { return contains(covered, entry.first); });
  for (const auto& [cell, shape] : grid.shapes) {
    if (contains(covered, corner + cell)) whole.shapes[corner + cell] = shape;
  }
}

Map with_tiles(const Map& map, const TileGrid& grid) {
  Map changed(grid.size, map.layout(), grid.tiles);
  std::map<ShapeRef, ShapeId> ids;
  for (const ShapeRef& shape : map.shapes()) ids[shape] = changed.add_shape(shape);
  for (const auto& [cell, shape] : grid.shapes) {
    const ShapeId id = remembered(ids, shape, [&, &added = shape] { return intern(changed, added); });
    if (id == ShapeId::none) fail("the map would be past the limit of 16,384 shapes");
    changed.place(cell, id);
  }
  for (const auto& [cell, pushes] : grid.overrides) changed.set_override(cell, pushes);
  return changed;
}

TileGrid flooded(const Map& map, Cell seed, Tile tile, const ShapeRef& shape) {
  TileGrid grid = tiles_in(map, map.cells());
  std::vector<bool> is_reached(grid.tiles.size());
  std::deque<Cell> front;
  const auto reach = [&](Cell cell) {
    if (!contains(map.cells(), cell) || is_reached[grid.offset(cell)] || map.tile(cell) != map.tile(seed) ||
        map.shape_id(cell) != map.shape_id(seed))
      return;
    is_reached[grid.offset(cell)] = true;
    grid.tiles[grid.offset(cell)] = tile;
    grid.shapes.erase(cell);
    if (shape) grid.shapes[cell] = shape;
    front.push_back(cell);
  };
  reach(seed);
  for (; !front.empty(); front.pop_front()) {
    for (const Direction direction : directions) reach(neighbour(front.front(), direction));
  }
  return grid;
}

std::string grid_text(const TileGrid& grid) {
  std::string text;
  for (Index done = 0; const Tile tile : grid.tiles) {
    text += symbol_of(tile);
    if (++done % grid.size.x == 0) text += '\n';
  }
  if (grid.shapes.empty()) return text;
  return text + JsonObject().members(shape_members(with_tiles(Map(), grid), std::nullopt)).line() + "\n";
}

TileGrid parse_grid_text(std::string_view text) {
  const std::size_t shapes_start = std::min(text.find(R"({"shapes")"), text.size());
  const std::vector<std::string_view> rows = pasted_rows(text.substr(0, shapes_start));
  TileGrid grid{{0, static_cast<Index>(rows.size())}, {}};
  for (const std::string_view row : rows) grid.size.x = std::max(grid.size.x, static_cast<Index>(row.size()));
  if (grid.size.x == 0) fail("the clipboard holds no rows of tiles, such as ..##--");
  refuse(map_size_problem(grid.size));
  for (std::size_t number = 1; const std::string_view row : rows) {
    for (const std::string_view character : characters_of(row)) {
      const std::optional<Tile> tile = character == " " ? Tile::empty : tile_from_symbol(character[0]);
      if (!tile)
        fail("row {} of the clipboard has {}, which is none of . # - ? or a space", number,
             excerpt(character));
      grid.tiles.push_back(*tile);
    }
    grid.tiles.resize(number++ * static_cast<std::size_t>(grid.size.x));
  }
  if (shapes_start == text.size()) return grid;
  Map map = with_tiles(Map(), grid);
  const JsonDocument shapes(std::string(lines_of(text.substr(shapes_start))[0]), "the clipboard's shapes");
  read_shapes(shapes.root(), map);
  return tiles_in(map, map.cells());
}

}  // namespace tilescope
