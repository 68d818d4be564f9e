// Painting, selecting, copying and pasting tiles.
#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/error.hpp"
#include "editor/tools/tools.hpp"
#include "render/world_sketch.hpp"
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

Stamp plain_stamp(const CellRange& range, const Paint& paint) {
  TileGrid grid{size_of(range),
                std::vector(static_cast<std::size_t>(range.x.count() * range.y.count()), paint.tile)};
  if (paint.shape)
    for_each_cell(grid.cells(),
                  [&](Cell cell) { grid.shapes.emplace_hint(grid.shapes.end(), cell, paint.shape); });
  return {std::move(grid), first_cell(range)};
}

bool has_paint(const Map& map, Cell cell, const Paint& paint) {
  const ShapeRef shape = map.shape_at(cell);
  return map.tile(cell) == paint.tile &&
         (shape && paint.shape ? *shape == *paint.shape : shape == paint.shape);
}

Paint chosen_paint(const Tools& tools) {
  return {tools.tile, tools.tile == Tile::unknown ? tools.shape : nullptr};
}

TileGrid mirror_image(const TileGrid& grid, Axis axis) {
  const auto across = [&](Cell cell) {
    cell[axis] = grid.size[axis] - 1 - cell[axis];
    return cell;
  };
  TileGrid image{grid.size, grid.tiles};
  for_each_cell(grid.cells(),
                [&](Cell cell) { image.tiles[grid.offset(across(cell))] = grid.tiles[grid.offset(cell)]; });
  std::map<ShapeRef, ShapeRef> flips;
  for (const auto& [cell, shape] : grid.shapes) {
    ShapeRef& flip = flips[shape];
    if (!flip) flip = flipped(*shape, axis);
    image.shapes[across(cell)] = flip;
  }
  for (const auto& [cell, pushes] : grid.overrides) {
    Sides& turned = image.overrides[across(cell)];
    for (const Direction side : directions) {
      if ((pushes & bit(side)) != 0) turned |= bit(axis_of(side) == axis ? opposite(side) : side);
    }
  }
  return image;
}

/// Later stamps cover earlier ones. `area` is the map's cells afterwards.
void apply_stamps(OpenScene& open, const std::string& label, const std::vector<Stamp>& stamps,
                  const CellRange& area) {
  const MapRef map = open.scene().map;
  Index count = 0;
  for (const Stamp& stamp : stamps) count += stamp.grid.size.x * stamp.grid.size.y;
  if (count <= most_cell_edits && area == map->cells()) {
    for (const Stamp& stamp : stamps) edit_cells(open, label, placed(stamp.grid, stamp.corner));
    return;
  }
  TileGrid whole = tiles_in(*map, area);
  for (const Stamp& stamp : stamps) overlay(whole, stamp.grid, stamp.corner);
  open.edit(label, [&](Scene& scene) { scene.map = share(with_tiles(*map, whole)); });
}

void paint_cells(OpenScene& open, const std::vector<Cell>& cells, const Paint& paint) {
  std::vector<CellEdit> edits;
  for (const Cell cell : cells) {
    if (!has_paint(*open.scene().map, cell, paint))
      edits.push_back({.cell = cell, .tile = paint.tile, .shape = paint.shape});
  }
  open.document.paint(paint.tile == Tile::empty ? "Erase" : "Paint", edits);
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

void flip_bit(OpenScene& open, Vec2 point, bool restore) {
  const Map& map = *open.scene().map;
  const Cell cell = map.cell_at(point);
  if (!map.is_solid(cell) || map.shape_id(cell) != ShapeId::none)
    return open.say("Only a wall's bits can be overridden.");
  const unsigned bits = map.overridden_bits(cell) ^ bit(side_under(map, point));
  open.document.paint(
      "Override bits",
      {{cell, map.tile(cell),
        restore || bits == map.bits(cell) ? std::nullopt : std::optional(bits & flag::pushes)}});
}

/// What the marked tiles leave behind when they go.
std::shared_ptr<const TileGrid> tiles_under_region(const OpenScene& open) {
  const CoveredTiles& covered = open.tools.covered;
  if (covered.tiles && covered.region == marked_region(open) &&
      covered.map_version == open.document.maps().version())
    return covered.tiles;
  return std::make_shared<const TileGrid>(plain_stamp(marked_region(open), {Tile::empty}).grid);
}

/// Marks tiles that have just been put on `under`.
void mark_over(OpenScene& open, const CellRange& region, std::shared_ptr<const TileGrid> under) {
  open.tools.region = region;
  open.tools.covered = {std::move(under), region, open.document.maps().version()};
}

void move_region(OpenScene& open, const CellRange& from, const TileGrid& under, Cell by) {
  const MapRef map = open.scene().map;
  // Tiles that left the map would be lost.
  by = per_axis([&](Axis axis) {
    return std::clamp(by[axis], -from[axis].first, map->size()[axis] - 1 - from[axis].last);
  });
  TileGrid covered = tiles_in(*map, shifted(from, by));
  overlay(covered, under, Cell{} - by);
  std::erase_if(covered.overrides,
                [&](const auto& entry) { return !contains(covered.cells(), entry.first); });
  if (by != Cell{})
    apply_stamps(open, "Move tiles",
                 {{under, first_cell(from)}, {tiles_in(*map, from), first_cell(from) + by}}, map->cells());
  mark_over(open, shifted(from, by), std::make_shared<const TileGrid>(std::move(covered)));
}

}  // namespace

CellRange marked_region(const OpenScene& open) {
  return intersection(open.tools.region, open.scene().map->cells());
}

void mark_all_tiles(OpenScene& open) {
  choose_tool(open, Tool::region);
  mark_over(open, open.scene().map->cells(), nullptr);
}

void edit_cells(OpenScene& open, const std::string& label, const std::vector<CellEdit>& edits) {
  std::set<ShapeRef> shapes;
  for (const CellEdit& edit : edits) shapes.insert(edit.shape);
  const auto is_new = [&](const ShapeRef& shape) { return is_new_to(*open.scene().map, shape); };
  if (std::cmp_less_equal(edits.size(), most_cell_edits) && std::ranges::none_of(shapes, is_new))
    return open.document.paint(label, edits);
  // Undoing cell by cell would leave new shapes in the map, so the whole map is replaced.
  open.edit(label, [&](Scene& scene) {
    Map map = *scene.map;
    for (const CellEdit& edit : edits) {
      if (!contains(map.cells(), edit.cell)) continue;
      apply_edit(map, edit);
      if (edit.shape && !map.shape_at(edit.cell)) fail("the map would be past the limit of 16,384 shapes");
    }
    scene.map = share(std::move(map));
  });
}

void press_on_tiles(OpenScene& open, Drag& drag, bool right_button) {
  const Tools& tools = open.tools;
  drag.paint = right_button ? Paint{Tile::empty} : chosen_paint(tools);
  if (paints(tools.tool) && tools.tool != Tool::ramp && is_new_to(*open.scene().map, drag.paint.shape)) {
    // A step of its own, so that the stroke stays cheap and can be drawn anew.
    save_shape(open, drag.paint.shape);
    open.document.end_gesture();
  }
  const MapRef map = open.scene().map;
  const Cell cell = map->cell_at(drag.from);
  drag.started = true;

  drag.region = marked_region(open);
  drag.kind = Drag::Kind::paint;
  if (tools.tool == Tool::region)
    drag.kind = contains(drag.region, cell) ? Drag::Kind::move_region : Drag::Kind::mark_region;
  if (drag.kind == Drag::Kind::move_region) drag.covered = tiles_under_region(open);
  if (!contains(map->cells(), cell)) {
    if (paints(tools.tool) && tools.tool != Tool::ramp)
      open.say("That is outside the map. The Map tab makes it larger.");
  } else if (tools.tool == Tool::bits) {
    flip_bit(open, drag.from, right_button);
  } else if (tools.tool == Tool::fill && !has_paint(*map, cell, drag.paint)) {
    open.edit("Fill", [&](Scene& scene) {
      scene.map = share(with_tiles(*map, flooded(*map, cell, drag.paint.tile, drag.paint.shape)));
    });
  }
}

void drag_tiles(OpenScene& open, Vec2 point) {
  Drag& drag = *open.tools.drag;
  const CellRange all = open.scene().map->cells();
  const Cell first = cell_under(*open.scene().map, drag.from);
  const Cell cell = cell_under(*open.scene().map, point);
  const std::optional<Cell> last = std::exchange(drag.last_cell, cell);
  const Tool tool = open.tools.tool;
  if (last == cell || tool == Tool::fill || tool == Tool::bits || tool == Tool::ramp) return;
  if (tool == Tool::brush) return paint_cells(open, line_cells(last.value_or(first), cell), drag.paint);

  // A shape is drawn anew each time, so that the lanes follow it.
  open.document.cancel_gesture();
  const CellRange range = intersection(hull(range_of(first), range_of(cell)), all);
  if (tool == Tool::line) paint_cells(open, line_cells(first, cell), drag.paint);
  if (tool == Tool::rectangle) apply_stamps(open, "Rectangle", {plain_stamp(range, drag.paint)}, all);
  if (drag.kind == Drag::Kind::mark_region) mark_over(open, range, nullptr);
  if (drag.kind == Drag::Kind::move_region) move_region(open, drag.region, *drag.covered, cell - first);
}

void draw_tile_cursor(const OpenScene& open, Sketch& sketch) {
  const Colour accent = sketch.theme.accent;
  const Map& map = sketch.map;
  if (!is_empty(marked_region(open)))
    sketch.mark(map.box_of(marked_region(open)), 0.15F, {accent, 2, Stroke::dashed});
  if (open.view.lit_cell) sketch.mark(map.box_of(*open.view.lit_cell), 0.3F, {accent, 3});
  const std::optional<Vec2> pointer = open.view.pointer;
  const bool works_on_boxes = row_of(tool_infos, open.tools.tool).work == ToolInfo::Work::boxes;
  if (pointer && open.tools.tool == Tool::ramp) return draw_ramp_cursor(open, sketch);
  if (!pointer || works_on_boxes || !contains(map.cells(), map.cell_at(*pointer))) return;
  Box cursor = map.box_of(map.cell_at(*pointer));
  sketch.outline(cursor, {accent, 1.5});
  if (const ShapeRef shape = chosen_paint(open.tools).shape; shape && paints(open.tools.tool)) {
    for (const Piece& piece : shape->pieces)
      fill_piece(sketch.pen, sketch.view.to_screen(cursor), piece, faded(accent, 0.4F));
  }
  if (open.tools.tool != Tool::bits) return;
  const Direction side = side_under(map, *pointer);
  cursor.size[axis_of(side)] /= 4;
  if (is_positive(side)) cursor.at[axis_of(side)] += 3 * cursor.size[axis_of(side)];
  sketch.fill(cursor, faded(accent, 0.5F));
}

TileGrid copy_tiles(OpenScene& open) {
  const Map& map = *open.scene().map;
  TileGrid grid = tiles_in(map, is_empty(marked_region(open)) ? map.cells() : marked_region(open));
  ImGui::SetClipboardText(grid_text(grid).c_str());
  open.say(fmt::format("Copied {}x{} tiles as text.", grid.size.x, grid.size.y));
  return grid;
}

void paste_tiles(OpenScene& open, const TileGrid& copied) {
  const char* clipboard = ImGui::GetClipboardText();
  const CellRange all = open.scene().map->cells();
  Stamp stamp{parse_grid_text(clipboard != nullptr ? clipboard : ""),
              is_empty(marked_region(open)) ? Cell{} : first_cell(marked_region(open))};
  // The text has no room for overridden bits.
  if (stamp.grid.size == copied.size && stamp.grid.tiles == copied.tiles)
    stamp.grid.overrides = copied.overrides;
  if (const auto pointer = open.view.pointer; pointer && contains(all, open.scene().map->cell_at(*pointer)))
    stamp.corner = open.scene().map->cell_at(*pointer);
  const CellRange area = hull(all, stamp.cells());
  refuse(map_size_problem(size_of(area)));
  auto under = std::make_shared<const TileGrid>(tiles_in(*open.scene().map, stamp.cells()));
  apply_stamps(open, "Paste tiles", {stamp}, area);
  choose_tool(open, Tool::region);
  mark_over(open, stamp.cells(), std::move(under));
  if (area != all) open.view.framing = Framing::level;
}

void erase_region(OpenScene& open) {
  apply_stamps(open, "Delete tiles", {{*tiles_under_region(open), first_cell(marked_region(open))}},
               open.scene().map->cells());
}

void flip_selection(OpenScene& open, Axis axis) {
  const CellRange region = marked_region(open);
  if (is_empty(region)) return choose_shape(open, flipped(*open.tools.shape, axis));
  const MapRef map = open.scene().map;
  auto under = tiles_under_region(open);
  apply_stamps(open, "Flip tiles", {{mirror_image(tiles_in(*map, region), axis), first_cell(region)}},
               map->cells());
  mark_over(open, region, std::move(under));
}

void shift_region(OpenScene& open, Cell by) {
  move_region(open, marked_region(open), *tiles_under_region(open), by);
}

}  // namespace tilescope
