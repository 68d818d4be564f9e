#include "diagnose/trial.hpp"

namespace tilescope {
namespace {

/// The exact numbers are multiples of this share of a tile. It is coarse enough for 32-bit floats.
constexpr double exact_grid_tiles = 0x1p-14;

template <class Function>
MapRef redrawn(Cell size, const Layout& layout, Function tile_at) {
  std::vector<Tile> tiles;
  tiles.reserve(static_cast<std::size_t>(size.x * size.y));
  for_each_cell({{0, size.x - 1}, {0, size.y - 1}}, [&](Cell cell) { tiles.push_back(tile_at(cell)); });
  return share(Map(size, layout, tiles));
}

template <class T>
Pair<T> swapped(Pair<T> pair) {
  return {pair.y, pair.x};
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
  const CellRange moved = map.overlapped(hull(start, {start.at + frame.query.step.move, start.size}));
  const bool is_near = longest(frame.end().at - start.at) < 64 * longest(map.layout().tile);
  return is_near ? hull(moved, map.overlapped(frame.end())) : moved;
}

Trial with_step(Trial trial, Vec2 start, Vec2 move) {
  trial.query.step.box.at = start;
  trial.query.step.move = move;
  return trial;
}

Trial with_tiles(Trial trial, std::span<const Cell> cells, Tile tile) {
  Map map = *trial.map;
  for (const Cell cell : cells) map.set(cell, tile);
  trial.map = share(std::move(map));
  return trial;
}

Trial at_origin(Trial trial) {
  Layout layout = trial.map->layout();
  trial.query.step.box.at = trial.box().at - layout.origin;
  layout.origin = {};
  trial.map = share(trial.map->with_layout(layout));
  return trial;
}

Trial cut_out(const Trial& trial, const CellRange& kept) {
  const Map part = trial.map->cropped(kept);
  return with_step({share(part.with_layout({trial.tile()})), trial.query},
                   trial.box().at - part.layout().origin, trial.move());
}

Trial mirrored(const Trial& trial, Axis axis) {
  const Map& map = *trial.map;
  Trial changed{redrawn(map.size(), map.layout(),
                        [&](Cell cell) {
                          cell[axis] = map.size()[axis] - 1 - cell[axis];
                          return map.tile(cell);
                        }),
                {trial.query.step}};
  const Box whole = map.box_of(map.cells());
  Step& step = changed.query.step;
  step.box.at[axis] = whole.at[axis] + (whole.end()[axis] - step.box.end()[axis]);
  step.move[axis] = 0 - step.move[axis];
  step.remainder[axis] = 0 - step.remainder[axis];
  return changed;
}

Trial transposed(const Trial& trial) {
  const Map& map = *trial.map;
  const Layout layout{swapped(trial.tile()), swapped(map.layout().origin), map.layout().solid_outside};
  const Step step{{swapped(trial.box().at), swapped(trial.box().size)},
                  swapped(trial.move()),
                  swapped(trial.query.step.remainder)};
  return {redrawn(swapped(map.size()), layout, [&](Cell cell) { return map.tile(swapped(cell)); }), {step}};
}

Trial stretched(const Trial& trial, Vec2 tile) {
  const auto scaled = [&](Vec2 value) {
    return per_axis([&](Axis axis) { return value[axis] * tile[axis] / trial.tile()[axis]; });
  };
  const Layout& layout = trial.map->layout();
  Trial changed{share(trial.map->with_layout({tile, scaled(layout.origin), layout.solid_outside})),
                trial.query};
  changed.query.step.box = {scaled(trial.box().at), scaled(trial.box().size)};
  changed.query.step.move = scaled(trial.move());
  return changed;
}

Trial with_exact_numbers(const Trial& trial, Vec2 steps) {
  const double grid = std::exp2(std::floor(std::log2(longest(trial.tile())))) * exact_grid_tiles;
  const auto snapped = [&](double value) { return std::round(value / grid) * grid; };
  const auto snapped_size = [&](Vec2 size) {
    return per_axis([&](Axis axis) { return std::max(snapped(size[axis]), grid); });
  };
  const Vec2 tile = snapped_size(trial.tile());
  const Vec2 size = snapped_size(trial.box().size);
  const Layout& layout = trial.map->layout();
  const Vec2 origin = per_axis([&](Axis axis) { return snapped(layout.origin[axis]); });
  const auto position = [&](Vec2 in_world) {
    const Vec2 at = in_world - layout.origin;
    return origin + per_axis([&](Axis axis) {
             const double old_tile = layout.tile[axis];
             for (const bool far_edge : {false, true}) {
               const double edge = at[axis] + (far_edge ? trial.box().size[axis] : 0);
               const double line = std::round(edge / old_tile);
               if (std::abs(edge - line * old_tile) < grid / 8)
                 return line * tile[axis] - (far_edge ? size[axis] : 0);
             }
             return snapped(at[axis] * tile[axis] / old_tile) + steps[axis] * grid;
           });
  };
  const Layout exact{tile, origin, layout.solid_outside};
  Trial changed{exact == layout ? trial.map : share(trial.map->with_layout(exact)), trial.query};
  changed.query.step.box = {position(trial.box().at), size};
  changed.query.step.move = position(trial.box().at + trial.move()) - changed.box().at;
  return changed;
}

}  // namespace tilescope
