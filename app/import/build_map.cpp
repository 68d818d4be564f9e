// Laying the chosen layers over one another, and saying what was done.
#include "base/error.hpp"
#include "base/text.hpp"
#include "import/choices.hpp"
#include "import/import.hpp"
#include "scene/ranges.hpp"
#include "scene/tile_shapes.hpp"

namespace tilescope {
namespace {

/// Where layers meet, a wall wins over an odd shape, and that over a one-way tile.
void lay_over(Tile& cell, Tile tile) {
  constexpr std::array<int, 4> strength{0, 3, 1, 2};
  if (strength[static_cast<std::size_t>(tile)] > strength[static_cast<std::size_t>(cell)]) cell = tile;
}

/// Where a layer's cells fall on the lines of the base layer, in cells.
struct Placement {
  const LevelLayer& layer;
  const LevelLayer& base;

  double line(Axis axis, Index index) const {
    const double exact =
        (layer.offset[axis] - base.offset[axis] + static_cast<double>(index) * layer.tile[axis]) /
        base.tile[axis];
    return std::clamp(std::abs(exact - std::round(exact)) < 1e-6 ? std::round(exact) : exact, -0x1p40,
                      0x1p40);
  }
  Span touched(Axis axis, Span cells) const {
    return {static_cast<Index>(std::floor(line(axis, cells.first))),
            static_cast<Index>(std::ceil(line(axis, cells.last + 1))) - 1};
  }
  Span filled(Axis axis, Span cells) const {
    return {static_cast<Index>(std::ceil(line(axis, cells.first))),
            static_cast<Index>(std::floor(line(axis, cells.last + 1))) - 1};
  }
  CellRange touched(const CellRange& cells) const {
    return is_empty(cells) ? cells : per_axis([&](Axis axis) { return touched(axis, cells[axis]); });
  }
};

void lay_layer(const Placement& place, const std::vector<Tile>& tiles, const CellRange& extent,
               TileGrid& grid) {
  const LevelLayer& layer = place.layer;
  const bool aligned = layer.tile == place.base.tile && layer.offset == place.base.offset;
  const auto at = [&](Cell cell) -> Tile& { return grid.tiles[grid.offset(cell - first_cell(extent))]; };
  for_each_cell(layer.cells, [&](Cell cell) {
    const std::size_t index = layer.indices[layer.offset_of(cell)];
    if (index == 0 || tiles[index - 1] == Tile::empty) return;
    const Tile tile = layer.values[index - 1].partial ? Tile::unknown : tiles[index - 1];
    if (aligned) return lay_over(at(cell), tile);
    const CellRange filled = per_axis([&](Axis axis) { return place.filled(axis, range_of(cell)[axis]); });
    for_each_cell(place.touched(range_of(cell)), [&](Cell under) {
      if (!contains(filled, under)) return lay_over(at(under), Tile::unknown);
      if (tile != Tile::one_way || under.y == filled.y.first) lay_over(at(under), tile);
    });
  });
}

std::string layer_note(const LevelLayer& layer, const std::vector<Tile>& tiles, bool guessed) {
  std::array<std::vector<std::string>, 4> lists;
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const LevelValue& value = layer.values[index];
    const std::string word = value.name.empty() ? value.key : fmt::format("{} ({})", value.key, value.name);
    std::vector<std::string>& list = lists[static_cast<std::size_t>(tiles[index])];
    if (value.count > 0 && list.size() < 40 && std::find(list.begin(), list.end(), word) == list.end())
      list.push_back(word);
  }
  std::string note =
      fmt::format("layer {} ({}{}): solid {}", excerpt(layer.name), layer.kind,
                  guessed && !layer.reason.empty() ? "; " + layer.reason : "", some_of(lists[1]));
  if (!lists[2].empty()) note += "; one-way " + some_of(lists[2]);
  if (!lists[0].empty()) note += "; empty " + some_of(lists[0]);
  return printable(note);
}

void write_notes(Imported& imported, const Level& level, const ImportChoices& choices, const TileGrid& grid) {
  const auto count = [&](Tile tile) {
    return static_cast<std::size_t>(std::count(grid.tiles.begin(), grid.tiles.end(), tile));
  };
  const Vec2 tile = imported.map.layout().tile;
  imported.notes.push_back(fmt::format("{}: {}x{} cells of {}, {} solid, {} one-way", level.format,
                                       grid.size.x, grid.size.y, brief_size(tile),
                                       with_commas(count(Tile::solid)), with_commas(count(Tile::one_way))));
  if (level.levels.size() > 1) {
    imported.notes.push_back(printable(
        fmt::format("level {}; --level chooses from {}", excerpt(level.level), some_of(level.levels))));
  }
  for (std::size_t slot = 0; slot < imported.layers.size(); ++slot) {
    const LevelLayer& layer = level.layers[imported.layers[slot]];
    imported.notes.push_back(layer_note(layer, imported.tiles[slot], choices.layers.empty()));
    imported.warnings.insert(imported.warnings.end(), layer.warnings.begin(), layer.warnings.end());
  }
  std::vector<std::string> others;
  for (std::size_t index = 0; index < level.layers.size(); ++index) {
    if (!std::binary_search(imported.layers.begin(), imported.layers.end(), index))
      others.push_back(excerpt(level.layers[index].name));
  }
  imported.notes.push_back(fmt::format("--solid and --one-way choose other values{}",
                                       others.empty() ? "" : "; --layer chooses from " + some_of(others)));
  if (!level.has_tile_size && !choices.tile)
    imported.notes.emplace_back("the file gives no tile size; --tile WxH sets it");
  if (count(Tile::unknown) > 0) {
    imported.warnings.push_back(
        fmt::format("{} with a slope, a partial shape or an edge off the grid became ?, and moves near "
                    "them are not judged",
                    counted(count(Tile::unknown), "cell")));
  }
  if (count(Tile::empty) == grid.tiles.size()) imported.warnings.emplace_back("no cell is solid");
  if (count(Tile::solid) == grid.tiles.size()) imported.warnings.emplace_back("every cell is solid");
}

}  // namespace

Imported build_map(const Level& level, const ImportChoices& choices) {
  if (!choices.level.empty() && level.levels.empty())
    fail("there is no level {}: this format holds one level, with no name", excerpt(choices.level));
  Imported imported{{}, chosen_layers(level, choices), {}, {}, level.warnings};
  imported.tiles = chosen_tiles(level, imported.layers, choices, imported.warnings);

  // The finest grid can hold the others.
  const LevelLayer& base = level.layers[*std::min_element(
      imported.layers.begin(), imported.layers.end(),
      [&](std::size_t a, std::size_t b) { return level.layers[a].tile.x < level.layers[b].tile.x; })];
  refuse(tile_problem(base.tile));
  CellRange extent;
  for (const std::size_t index : imported.layers) {
    extent = hull(extent, Placement{level.layers[index], base}.touched(level.layers[index].cells));
  }
  if (is_empty(extent)) extent = range_of({});
  const Vec2 tile = choices.tile.value_or(base.tile);
  const Layout layout{tile, per_axis([&](Axis axis) {
                        return static_cast<double>(extent[axis].first) * tile[axis] +
                               base.offset[axis] * (tile[axis] / base.tile[axis]);
                      })};
  refuse(layout_problem(layout, size_of(extent)));

  TileGrid grid{size_of(extent),
                std::vector<Tile>(static_cast<std::size_t>(extent.x.count() * extent.y.count()))};
  for (std::size_t slot = 0; slot < imported.layers.size(); ++slot) {
    lay_layer({level.layers[imported.layers[slot]], base}, imported.tiles[slot], extent, grid);
  }
  imported.map = Map(grid.size, layout, grid.tiles);
  write_notes(imported, level, choices, grid);
  return imported;
}

}  // namespace tilescope
