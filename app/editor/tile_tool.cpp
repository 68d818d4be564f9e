// Painting, selecting, copying and pasting tiles.
#include <fmt/format.h>

#include "editor/tools.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

/// Past this many cells, building a new map is quicker than editing cell by cell.
constexpr Index most_cell_edits = 100000;

struct Stamp {
  TileGrid grid;
  Cell corner;

  CellRange cells() const { return shifted(grid.cells(), corner); }
};

Stamp plain_stamp(const CellRange& range, Tile tile) {
  return {{size_of(range), std::vector(static_cast<std::size_t>(range.x.count() * range.y.count()), tile)},
          first_cell(range)};
}

/// Later stamps cover earlier ones. `area` is the map's cells afterwards.
void apply_stamps(Editor& editor, const std::string& label, const std::vector<Stamp>& stamps,
                  const CellRange& area) {
  const MapRef map = editor.scene().map;
  Index count = 0;
  for (const Stamp& stamp : stamps) count += stamp.grid.size.x * stamp.grid.size.y;
  if (count <= most_cell_edits && area == map->cells()) {
    for (const Stamp& stamp : stamps) editor.document.paint(label, placed(stamp.grid, stamp.corner));
    return;
  }
  TileGrid whole = tiles_in(*map, area);
  for (const Stamp& stamp : stamps) overlay(whole, stamp.grid, stamp.corner);
  edit(editor, label, [&](Scene& scene) { scene.map = share(with_tiles(*map, whole)); });
}

void paint_cells(Editor& editor, const std::vector<Cell>& cells, Tile tile) {
  std::vector<CellEdit> edits;
  for (const Cell cell : cells) {
    if (editor.scene().map->tile(cell) != tile) edits.push_back({cell, tile});
  }
  editor.document.paint(tile == Tile::empty ? "Erase" : "Paint", edits);
}

/// Kept near the map, so that a stroke far outside it costs nothing.
Cell cell_under(const Map& map, Vec2 point) {
  return per_axis([&](Axis axis) {
    return std::clamp(map.cell_at(point)[axis], -map.size()[axis], 2 * map.size()[axis]);
  });
}

Direction side_under(const Map& map, Vec2 point) {
  const Box tile = map.box_of(map.cell_at(point));
  const Vec2 off = per_axis([&](Axis axis) { return (point[axis] - tile.center()[axis]) / tile.size[axis]; });
  const Axis axis = std::abs(off.x) > std::abs(off.y) ? Axis::x : Axis::y;
  return direction_on(axis, off[axis] > 0);
}

void flip_bit(Editor& editor, Vec2 point, bool restore) {
  const Map& map = *editor.scene().map;
  const Cell cell = map.cell_at(point);
  if (!map.is_solid(cell)) return say(editor, "Only a wall's bits can be overridden.");
  const unsigned bits = map.overridden_bits(cell) ^ bit(side_under(map, point));
  editor.document.paint(
      "Override bits",
      {{cell, map.tile(cell),
        restore || bits == map.bits(cell) ? std::nullopt : std::optional(bits & flag::pushes)}});
}

void move_region(Editor& editor, const CellRange& from, Cell by) {
  const Map& map = *editor.scene().map;
  // Tiles that left the map would be lost.
  by = per_axis([&](Axis axis) {
    return std::clamp(by[axis], -from[axis].first, map.size()[axis] - 1 - from[axis].last);
  });
  if (by != Cell{})
    apply_stamps(editor, "Move tiles",
                 {plain_stamp(from, Tile::empty), {tiles_in(map, from), first_cell(from) + by}}, map.cells());
  editor.tools.region = shifted(from, by);
}

}  // namespace

void press_on_tiles(Editor& editor, Drag& drag, bool right_button) {
  const Tools& tools = editor.tools;
  const MapRef map = editor.scene().map;
  const Cell cell = map->cell_at(drag.from);
  drag.started = true;
  drag.tile = right_button ? Tile::empty : tools.tile;
  drag.region = tools.region;
  drag.kind = tools.tool != Tool::region     ? Drag::Kind::paint
              : contains(tools.region, cell) ? Drag::Kind::move_region
                                             : Drag::Kind::mark_region;
  if (!contains(map->cells(), cell)) {
    if (paints(tools.tool)) say(editor, "That is outside the map. The Map tab makes it larger.");
  } else if (tools.tool == Tool::bits) {
    flip_bit(editor, drag.from, right_button);
  } else if (tools.tool == Tool::fill && map->tile(cell) != drag.tile) {
    edit(editor, "Fill",
         [&](Scene& scene) { scene.map = share(with_tiles(*map, flooded(*map, cell, drag.tile))); });
  }
}

void drag_tiles(Editor& editor, Vec2 point) {
  Drag& drag = *editor.tools.drag;
  const CellRange all = editor.scene().map->cells();
  const Cell first = cell_under(*editor.scene().map, drag.from);
  const Cell cell = cell_under(*editor.scene().map, point);
  const std::optional<Cell> last = std::exchange(drag.last_cell, cell);
  const Tool tool = editor.tools.tool;
  if (last == cell || tool == Tool::fill || tool == Tool::bits) return;
  if (tool == Tool::brush) return paint_cells(editor, line_cells(last.value_or(first), cell), drag.tile);

  // A shape is drawn anew each time, so that the lanes follow it.
  editor.document.cancel_gesture();
  const CellRange range = intersection(hull(range_of(first), range_of(cell)), all);
  if (tool == Tool::line) paint_cells(editor, line_cells(first, cell), drag.tile);
  if (tool == Tool::rectangle) apply_stamps(editor, "Rectangle", {plain_stamp(range, drag.tile)}, all);
  if (drag.kind == Drag::Kind::mark_region) editor.tools.region = range;
  if (drag.kind == Drag::Kind::move_region) move_region(editor, drag.region, cell - first);
}

void draw_tile_cursor(const Editor& editor, Sketch& sketch) {
  const Colour accent = editor.theme().accent;
  const Map& map = sketch.map;
  if (!is_empty(editor.tools.region)) {
    sketch.fill(map.box_of(editor.tools.region), faded(accent, 0.15F));
    sketch.outline(map.box_of(editor.tools.region), {accent, 2, Stroke::dashed});
  }
  if (editor.view.lit_cell) {
    sketch.fill(map.box_of(*editor.view.lit_cell), faded(accent, 0.3F));
    sketch.outline(map.box_of(*editor.view.lit_cell), {accent, 3});
  }
  const std::optional<Vec2> pointer = editor.view.pointer;
  if (!pointer || editor.tools.tool < Tool::brush || !contains(map.cells(), map.cell_at(*pointer))) return;
  Box cursor = map.box_of(map.cell_at(*pointer));
  sketch.outline(cursor, {accent, 1.5});
  if (editor.tools.tool != Tool::bits) return;
  const Direction side = side_under(map, *pointer);
  cursor.size[axis_of(side)] /= 4;
  if (is_positive(side)) cursor.at[axis_of(side)] += 3 * cursor.size[axis_of(side)];
  sketch.fill(cursor, faded(accent, 0.5F));
}

void copy_tiles(Editor& editor) {
  const Map& map = *editor.scene().map;
  const TileGrid grid = tiles_in(map, is_empty(editor.tools.region) ? map.cells() : editor.tools.region);
  ImGui::SetClipboardText(grid_text(grid).c_str());
  editor.copied = grid;
  say(editor, fmt::format("Copied {}x{} tiles as text.", grid.size.x, grid.size.y));
}

void paste_tiles(Editor& editor) {
  const char* clipboard = ImGui::GetClipboardText();
  const CellRange all = editor.scene().map->cells();
  Stamp stamp{parse_grid_text(clipboard != nullptr ? clipboard : ""),
              is_empty(editor.tools.region) ? Cell{} : first_cell(editor.tools.region)};
  // The text has no room for overridden bits.
  if (stamp.grid.size == editor.copied.size && stamp.grid.tiles == editor.copied.tiles)
    stamp.grid.overrides = editor.copied.overrides;
  if (const auto pointer = editor.view.pointer;
      pointer && contains(all, editor.scene().map->cell_at(*pointer)))
    stamp.corner = editor.scene().map->cell_at(*pointer);
  const CellRange area = hull(all, stamp.cells());
  refuse(map_size_problem(size_of(area)));
  apply_stamps(editor, "Paste tiles", {stamp}, area);
  editor.tools.tool = Tool::region;
  editor.tools.region = stamp.cells();
  editor.view.fit_wanted = editor.view.fit_wanted || area != all;
}

void erase_region(Editor& editor) {
  apply_stamps(editor, "Delete tiles", {plain_stamp(editor.tools.region, Tile::empty)},
               editor.scene().map->cells());
}

void shift_region(Editor& editor, Cell by) {
  move_region(editor, CellRange(editor.tools.region), by);
}

}  // namespace tilescope
