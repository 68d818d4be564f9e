// Seeded maps with shapes, and solids, for property tests.
#pragma once

#include "support/random_world.hpp"

namespace tilescope::testing {

inline Shape shape_of(std::vector<Vec2> points, bool one_way = false) {
  return {"shape", {{std::move(points), one_way}}};
}

/// Rectangles, triangles and quadrilaterals whose points are multiples of 1 / `grain`.
inline Piece random_piece(Random& random, std::int64_t grain) {
  const auto fraction = [&] {
    return random.chance(0.5) ? static_cast<double>(random.below(2))
                              : static_cast<double>(random.below(grain + 1)) / static_cast<double>(grain);
  };
  for (;;) {
    Piece piece = rectangle_piece({fraction(), fraction()}, {fraction(), fraction()});
    if (random.chance(0.7)) {
      piece.points.resize(random.chance(0.6) ? 3 : 4);
      for (Vec2& point : piece.points) point = {fraction(), fraction()};
    }
    if (piece_problem(piece).empty()) return piece;
  }
}

/// Puts shapes into a share of the cells that are not solid.
inline void scatter_shapes(Random& random, Map& map, double share, std::int64_t grain, double one_way = 0.2) {
  std::vector<ShapeId> ids;
  for (int count = 0; count < 8; ++count) {
    Shape shape{"shape", {random_piece(random, grain)}};
    if (random.chance(0.2)) shape.pieces.push_back(random_piece(random, grain));
    for (Piece& piece : shape.pieces) piece.one_way = random.chance(one_way);
    ids.push_back(map.add_shape(mirrored(shape, Axis::x)));
    ids.push_back(map.add_shape(shape));
  }
  for_each_cell(map.cells(), [&](Cell cell) {
    if (!map.is_solid(cell) && random.chance(share)) map.place(cell, random.pick(ids));
  });
}

/// Ground of flats and slopes of 45 degrees and 2:1, with now and then a ledge or a ceiling.
inline Map random_hills(Random& random, Cell size, const Layout& layout = {}) {
  Map map(size, layout);
  const auto add = [&](const Shape& shape) {
    return std::array{map.add_shape(shape), map.add_shape(mirrored(shape, Axis::x))};
  };
  const auto steep = add(shape_of({{0, 1}, {1, 0}, {1, 1}}));
  const auto low = add(shape_of({{0, 1}, {1, 0.5}, {1, 1}}));
  const auto high = add(shape_of({{0, 0.5}, {1, 0}, {1, 1}, {0, 1}}));
  Index col = 0;
  const auto column = [&](Index row, ShapeId shape) {
    for (Index below = row + 1; below < size.y; ++below) map.set({col, below}, Tile::solid);
    map.place({col, row}, shape);
    if (random.chance(0.08)) map.set({col, row - 2}, Tile::solid);
    ++col;
  };
  for (Index row = size.y / 2; col < size.x;) {
    const bool down = row < 4 || (row < size.y - 3 && random.chance(0.5));
    const std::int64_t kind = random.below(10);
    const Index slope_row = down ? row + 1 : row;
    if (kind < 3) {
      column(row, ShapeId::none);
      continue;
    }
    if (kind < 6) column(slope_row, steep.at(down ? 1 : 0));
    if (kind >= 6 && kind < 9) {
      column(slope_row, down ? high[1] : low[0]);
      column(slope_row, down ? low[1] : high[0]);
    }
    row += down ? 1 : -1;
  }
  return map;
}

/// A solid near `box`: often under its feet or flush against it.
inline Solid random_solid_by(Random& random, const Map& map, const Box& box) {
  const Vec2 size = awkward_size(random, map);
  const Vec2 at = per_axis([&](Axis axis) {
    const double tile = map.layout().tile[axis];
    return random.pick(std::array{box.end()[axis], box.at[axis] - size[axis], box.at[axis],
                                  random.between(box.at[axis] - size[axis] - tile, box.end()[axis] + tile),
                                  random.between(box.at[axis] - size[axis], box.end()[axis])});
  });
  return {.box = {at, size}, .one_way = random.chance(0.25)};
}

}  // namespace tilescope::testing
