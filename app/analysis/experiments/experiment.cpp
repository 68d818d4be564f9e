#include "analysis/experiments/experiment.hpp"

#include "play/make_case.hpp"
#include "scene/shapes.hpp"

namespace tilescope {
namespace {

/// The exact numbers are multiples of this share of a tile. It is coarse enough for 32-bit floats.
constexpr double exact_grid_tiles = 0x1p-14;

template <class T>
Pair<T> swapped(Pair<T> pair) {
  return {pair.y, pair.x};
}

std::vector<Solid> copy_of(Solids solids) {
  return {solids.begin(), solids.end()};
}

Experiment with_solids(const MapRef& map, Query query, std::vector<Solid> solids) {
  query.set_solids(std::move(solids));
  return {map, std::move(query)};
}

}  // namespace

std::vector<Cell> filled_cells(const Map& map, const CellRange& range) {
  std::vector<Cell> cells;
  for_each_cell(range, [&](Cell cell) {
    if (map.tile(cell) != Tile::empty) cells.push_back(cell);
  });
  return cells;
}

CellRange cells_of(const Map& map, const Frame& frame) {
  const Box start = frame.start();
  const CellRange moved = cells_reached(map, frame.query.step, start.at, {});
  const bool is_near = longest(frame.end().at - start.at) < 64 * longest(map.layout().tile);
  return is_near ? hull(moved, map.overlapped(frame.end())) : moved;
}

Experiment with_step(Experiment experiment, Vec2 start, Vec2 move) {
  experiment.query.step.box.at = start;
  experiment.query.step.move = move;
  return experiment;
}

Experiment with_tiles(Experiment experiment, std::span<const Cell> cells, Tile tile) {
  if (cells.empty()) return experiment;
  Map map = *experiment.map;
  for (const Cell cell : cells) map.set(cell, tile);
  experiment.map = share(std::move(map));
  return experiment;
}

std::vector<Surface> owners_of(const Experiment& experiment) {
  Box area = experiment.map->box_of(experiment.map->cells());
  for (const Solid& solid : experiment.solids()) area = hull(area, solid.moved());
  return owners_in(*experiment.map, experiment.solids(), area);
}

Experiment without_owners(const Experiment& experiment, std::span<const Surface> owners) {
  std::vector<Solid> solids = copy_of(experiment.solids());
  std::vector<Cell> cells;
  for (const Surface& owner : owners) {
    if (!owner.is_solid) cells.push_back(owner.cell);
    if (owner.is_solid && !solids.empty()) std::erase(solids, solid_of(experiment.solids(), owner));
  }
  return with_solids(with_tiles(experiment, cells, Tile::empty).map, experiment.query, solids);
}

Experiment with_only_owners(const Experiment& experiment, std::span<const Surface> owners) {
  std::vector<Surface> others = owners_of(experiment);
  for (const Surface& kept : owners)
    std::erase_if(others, [&](const Surface& one) { return has_same_owner(one, kept); });
  return without_owners(experiment, others);
}

Experiment with_only_movers(const Experiment& experiment) {
  std::vector<Solid> movers = copy_of(experiment.solids());
  std::erase_if(movers, [](const Solid& solid) { return !solid.moves(); });
  return with_solids(share(Map({1, 1}, {experiment.tile()})), experiment.query, movers);
}

Experiment with_walls_for(const Experiment& experiment, std::span<const Surface> owners) {
  Map map = *experiment.map;
  std::vector<Solid> solids = copy_of(experiment.solids());
  for (const Surface& owner : owners) {
    if (owner.is_solid) {
      const Solid* found = &solid_of(experiment.solids(), owner);
      solids[static_cast<std::size_t>(found - experiment.solids().data())].one_way = false;
    } else if (const ShapeRef shape = map.shape_at(owner.cell)) {
      Shape wall = *shape;
      for (Piece& piece : wall.pieces) piece.one_way = false;
      map.place(owner.cell, map.add_shape(std::move(wall)));
    } else {
      map.set(owner.cell, Tile::solid);
    }
  }
  return with_solids(share(std::move(map)), experiment.query, solids);
}

Experiment with_bodies(const MapRef& map, Query query, const std::function<void(Box&, Vec2& move)>& change) {
  change(query.step.box, query.step.move);
  std::vector<Solid> solids = copy_of(query.step.solids);
  for (Solid& solid : solids) change(solid.box, solid.move);
  return with_solids(map, std::move(query), std::move(solids));
}

Experiment at_origin(const Experiment& experiment) {
  const Layout& layout = experiment.map->layout();
  return with_bodies(share(experiment.map->with_layout({layout.tile, {}, layout.solid_outside})),
                     experiment.query, [&](Box& box, Vec2& /*move*/) { box.at = box.at - layout.origin; });
}

Experiment cut_out(const Experiment& experiment, const CellRange& kept) {
  const Map part = experiment.map->cropped(kept);
  return with_bodies(share(part.with_layout({experiment.tile()})), experiment.query,
                     [&](Box& box, Vec2& /*move*/) { box.at = box.at - part.layout().origin; });
}

Map redrawn(const Map& map, Cell size, const Layout& layout, const std::function<Cell(Cell)>& source) {
  const CellRange cells{{0, size.x - 1}, {0, size.y - 1}};
  std::vector<Tile> tiles;
  tiles.reserve(static_cast<std::size_t>(size.x * size.y));
  for_each_cell(cells, [&](Cell cell) { tiles.push_back(map.tile(source(cell))); });
  Map made(size, layout, tiles);
  for (const ShapeRef& shape : map.shapes()) made.add_shape(shape);
  if (map.has_shapes())
    for_each_cell(cells, [&](Cell cell) { made.place(cell, map.shape_id(source(cell))); });
  return made;
}

Experiment mirrored(const Experiment& experiment, Axis axis) {
  const Map& map = *experiment.map;
  Map image = redrawn(map, map.size(), map.layout(), [&](Cell cell) {
    return oriented(axis, map.size()[axis] - 1 - cell[axis], cell[other(axis)]);
  });
  for (std::size_t index = 0; index < map.shapes().size(); ++index)
    image.replace_shape(static_cast<ShapeId>(index + 1), flipped(*map.shapes()[index], axis));
  Query query = experiment.query;
  query.state = nullptr;
  query.step.remainder[axis] = 0 - query.step.remainder[axis];
  const Box whole = map.box_of(map.cells());
  return with_bodies(share(std::move(image)), query, [&](Box& box, Vec2& move) {
    box.at[axis] = whole.at[axis] + (whole.end()[axis] - box.end()[axis]);
    move[axis] = 0 - move[axis];
  });
}

Experiment transposed(const Experiment& experiment) {
  const Map& map = *experiment.map;
  const Layout layout{swapped(experiment.tile()), swapped(map.layout().origin), map.layout().solid_outside};
  Map image = redrawn(map, swapped(map.size()), layout, swapped<Index>);
  for (std::size_t index = 0; index < map.shapes().size(); ++index) {
    Shape shape = *map.shapes()[index];
    for (Piece& piece : shape.pieces)
      std::ranges::transform(piece.points, piece.points.begin(), swapped<double>);
    image.replace_shape(static_cast<ShapeId>(index + 1), std::make_shared<const Shape>(std::move(shape)));
  }
  Query query = without_state(experiment.query);
  query.step.remainder = swapped(experiment.query.step.remainder);
  return with_bodies(share(std::move(image)), query, [](Box& box, Vec2& move) {
    box = {swapped(box.at), swapped(box.size), box.radius};
    move = swapped(move);
  });
}

Experiment stretched(const Experiment& experiment, Vec2 tile) {
  const auto scaled = [&](Vec2 value) {
    return per_axis([&](Axis axis) { return value[axis] * tile[axis] / experiment.tile()[axis]; });
  };
  const Layout& layout = experiment.map->layout();
  const MapRef map = share(experiment.map->with_layout({tile, scaled(layout.origin), layout.solid_outside}));
  Query query = experiment.query;
  if (std::optional<Vec2>& wanted = query.step.wanted_size) wanted = scaled(*wanted);
  return with_bodies(map, query, [&](Box& box, Vec2& move) {
    box = with_size(placed_at(box, scaled(box.at)), scaled(box.size));
    move = scaled(move);
  });
}

Experiment with_exact_numbers(const Experiment& experiment, Vec2 steps) {
  const double grid = std::exp2(std::floor(std::log2(longest(experiment.tile())))) * exact_grid_tiles;
  const auto snapped = [&](double value) { return std::round(value / grid) * grid; };
  const auto snapped_size = [&](Vec2 size) {
    return per_axis([&](Axis axis) { return std::max(snapped(size[axis]), grid); });
  };
  const Vec2 tile = snapped_size(experiment.tile());
  const Vec2 size = snapped_size(experiment.box().size);
  const Layout& layout = experiment.map->layout();
  const Vec2 origin = per_axis([&](Axis axis) { return snapped(layout.origin[axis]); });
  const auto exact_place = [&](Axis axis, double place) {
    return origin[axis] + snapped((place - layout.origin[axis]) * tile[axis] / layout.tile[axis]);
  };
  const std::vector<Surface> near =
      owners_in(*experiment.map, experiment.solids(), grown(experiment.swept(), layout.tile));
  const auto position = [&](Vec2 at) {
    return per_axis([&](Axis axis) {
      const Ruler& ruler = experiment.map->ruler(axis);
      for (const bool is_far_edge : {false, true}) {
        const double edge = at[axis] + (is_far_edge ? experiment.box().size[axis] : 0);
        std::vector lines{ruler.line(ruler.nearest_line(edge))};
        for (const Surface& one : near) lines.push_back((is_far_edge ? one.owner.at : one.owner.end())[axis]);
        for (const double line : lines) {
          if (std::abs(edge - line) < grid / 8)
            return exact_place(axis, line) - (is_far_edge ? size[axis] : 0);
        }
      }
      return exact_place(axis, at[axis]) + steps[axis] * grid;
    });
  };
  const Layout exact{tile, origin, layout.solid_outside};
  const MapRef map = exact == layout ? experiment.map : share(experiment.map->with_layout(exact));
  Experiment changed = with_bodies(map, experiment.query, [&](Box& box, Vec2& move) {
    const Vec2 low = per_axis([&](Axis axis) { return exact_place(axis, box.at[axis]); });
    box = with_size(
        placed_at(box, low),
        snapped_size(per_axis([&](Axis axis) { return exact_place(axis, box.end()[axis]); }) - low));
    move = {snapped(move.x), snapped(move.y)};
  });
  changed.query.step.box = with_size(placed_at(experiment.box(), position(experiment.box().at)), size);
  changed.query.step.move = position(experiment.box().at + experiment.move()) - changed.box().at;
  return changed;
}

}  // namespace tilescope
