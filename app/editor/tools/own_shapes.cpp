// Choosing a shape to paint with, and changing the scene's own.
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

bool is_stock(const Shape& shape) {
  const ShapeRef stock = stock_shape(shape.name);
  return stock && *stock == shape;
}

/// The same map without those shapes, whose cells become empty.
Map without_shapes(const Map& map, const std::function<bool(const ShapeRef&)>& goes) {
  TileGrid grid = tiles_in(map, map.cells());
  for (const auto& [cell, shape] : grid.shapes) {
    if (goes(shape)) grid.tiles[grid.offset(cell)] = Tile::empty;
  }
  std::erase_if(grid.shapes, [&](const auto& entry) { return goes(entry.second); });
  Map blank({1, 1}, map.layout());
  for (const ShapeRef& shape : map.shapes()) {
    if (!goes(shape)) blank.add_shape(shape);
  }
  return with_tiles(blank, grid);
}

}  // namespace

ShapeId id_in(const Map& map, const Shape& shape) {
  const std::vector<ShapeRef>& known = map.shapes();
  const auto found = std::ranges::find_if(known, [&](const ShapeRef& other) { return *other == shape; });
  return found != known.end() ? static_cast<ShapeId>(found - known.begin() + 1) : ShapeId::none;
}

bool is_new_to(const Map& map, const ShapeRef& shape) {
  return shape && !is_stock(*shape) && id_in(map, *shape) == ShapeId::none;
}

std::vector<ShapeRef> own_shapes(const Map& map) {
  std::vector<ShapeRef> own = map.shapes();
  std::erase_if(own, [](const ShapeRef& shape) { return is_stock(*shape); });
  return own;
}

bool has_own_shape_chosen(const OpenScene& open) {
  return !is_stock(*open.tools.shape) && id_in(*open.scene().map, *open.tools.shape) != ShapeId::none;
}

void choose_shape(OpenScene& open, ShapeRef shape) {
  // The ramp tool cuts its own shapes.
  if (open.tools.tool == Tool::ramp) choose_tool(open, Tool::brush);
  choose_tile(open, Tile::unknown);
  open.tools.shape = std::move(shape);
}

void save_shape(OpenScene& open, const ShapeRef& shape, const ShapeRef& replaced) {
  open.edit(replaced ? "Change the shape" : "Add a shape", [&](Scene& scene) {
    Map map = *scene.map;
    if (const ShapeId old = replaced ? id_in(map, *replaced) : ShapeId::none; old != ShapeId::none) {
      map.replace_shape(old, shape);
    } else if (intern(map, shape) == ShapeId::none) {
      fail("the map would be past the limit of 16,384 shapes");
    }
    scene.map = share(std::move(map));
  });
}

void remove_chosen_shape(OpenScene& open) {
  const ShapeRef chosen = std::exchange(open.tools.shape, Tools().shape);
  const auto is_chosen = [&](const ShapeRef& shape) { return *shape == *chosen; };
  open.edit("Remove the shape",
            [&](Scene& scene) { scene.map = share(without_shapes(*scene.map, is_chosen)); });
  open.say(fmt::format("Removed {}, and emptied its cells; Ctrl+Z undoes that.", excerpt(chosen->name)));
}

void remove_unused_shapes(OpenScene& open) {
  const MapRef map = open.scene().map;
  const std::vector<ShapeRef> own = own_shapes(*map);
  std::set<ShapeRef> unused(own.begin(), own.end());
  for_each_cell(map->cells(), [&](Cell cell) { unused.erase(map->shape_at(cell)); });
  open.say(fmt::format("Removed {}.", counted(unused.size(), "unused shape")));
  if (unused.empty()) return;
  const auto is_unused = [&](const ShapeRef& shape) { return unused.contains(shape); };
  open.edit("Remove unused shapes",
            [&](Scene& scene) { scene.map = share(without_shapes(*map, is_unused)); });
}

}  // namespace tilescope
