#include "lint/corners.hpp"

#include <unordered_map>

#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/points.hpp"
#include "tilescope/obstacles.hpp"

namespace tilescope {
namespace {

constexpr std::array<Vec2, 4> diagonals{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

Vec2 corner_toward(const Bounds& bounds, Vec2 outward) {
  return per_axis([&](Axis axis) { return outward[axis] < 0 ? bounds.low[axis] : bounds.high[axis]; });
}

/// Adds the corners of the map's tiles and pieces that lie in `area`, and that no neighbour hides.
void add_corners_in(const Map& map, const Bounds& area, std::vector<Corner>& corners) {
  const double step = 1e-5 * longest(map.layout().tile);
  Obstacles specks = obstacles_for(map, {}, {area.low, {step, step}});
  specks.body = grown(Bounds{}, Vec2{step, step} / 4);
  specks.blocking = Blocking::solid;
  const auto offer = [&](const Turn& turn) {
    if (!touches(grown(area, {step, step}), {turn.point, turn.point}) ||
        specks.holds(turn.point + turn.from * step, 0) || specks.holds(turn.point + turn.to * step, 0))
      return;
    const Vec2 outward = turn.from + turn.to;
    corners.push_back({turn.point, {std::copysign(1.0, outward.x), std::copysign(1.0, outward.y)}});
  };
  specks.for_each(area, [&](const Obstacle& obstacle) {
    if (obstacle.piece != nullptr) {
      for (const Turn& turn : obstacle.piece->turns)
        offer({obstacle.corner + turn.point, turn.from, turn.to});
    } else if ((map.flags(obstacle.cell) & flag::unknown) == 0) {
      for (const Vec2 way : diagonals)
        offer({corner_toward(map.bounds_of(obstacle.cell), way), {way.x, 0}, {0, way.y}});
    }
  });
}

/// What is in a cell and the eight around it.
using Surroundings = std::array<std::uint16_t, 9>;

struct SurroundingsHash {
  std::size_t operator()(const Surroundings& cells) const {
    std::size_t hash = 0;
    for (const std::uint16_t cell : cells) hash = hash * 4099 + cell;
    return hash;
  }
};

Surroundings surroundings_of(const Map& map, Cell middle) {
  Surroundings cells{};
  for_each_cell(grown(range_of(middle), 1), [&, next = cells.begin()](Cell cell) mutable {
    const unsigned flags = map.flags(cell);
    const unsigned shape = (flags & flag::unknown) != 0 ? 2 + static_cast<unsigned>(map.shape_id(cell)) : 0;
    *next++ = static_cast<std::uint16_t>(shape != 0 ? shape : flags / flag::wall);
  });
  return cells;
}

/// Most shaped cells are a floor among others like it, so each kind of place is looked at once.
void add_corners_of_shapes(const Map& map, std::vector<Corner>& corners) {
  std::unordered_map<Surroundings, std::vector<Corner>, SurroundingsHash> known;
  for_each_cell_with(map, flag::unknown, [&](Cell cell) {
    if (map.shape_id(cell) == ShapeId::none) return;
    allow_pause();
    const Bounds place = map.bounds_of(cell);
    const auto find = [&] {
      std::vector<Corner> found;
      add_corners_in(map, place, found);
      for (Corner& corner : found) corner.point = corner.point - place.low;
      return found;
    };
    for (const Corner& corner : remembered(known, surroundings_of(map, cell), find))
      corners.push_back({place.low + corner.point, corner.outward});
  });
}

}  // namespace

std::vector<Corner> corners_near_shapes(const Map& map, const SceneSolids& solids) {
  std::vector<Corner> corners;
  if (map.has_shapes()) add_corners_of_shapes(map, corners);
  for (const SceneSolid& solid : *solids) {
    allow_pause();
    const Bounds bounds = bounds_of(solid.box);
    for (const Vec2 way : diagonals) {
      if (!solid.one_way && solid.box.radius == 0) corners.push_back({corner_toward(bounds, way), way});
      // Each diagonal stands for the side that runs clockwise from its corner.
      const Bounds side = bounds_of(corner_toward(bounds, way), corner_toward(bounds, {-way.y, way.x}));
      add_corners_in(map, grown(side, map.layout().tile / 4), corners);
    }
  }
  // A corner on a grid line is found from each cell that it touches.
  const double grain = 1e-7 * longest(map.layout().tile);
  const auto key = [&](const Corner& corner) {
    return std::array{std::round(corner.point.y / grain), std::round(corner.point.x / grain),
                      corner.outward.x, corner.outward.y};
  };
  std::ranges::sort(corners, {}, key);
  const auto is_same = [&](const Corner& a, const Corner& b) { return key(a) == key(b); };
  corners.erase(std::unique(corners.begin(), corners.end(), is_same), corners.end());
  return corners;
}

std::vector<Corner> plain_corners(const Map& map) {
  std::vector<Corner> corners;
  for_each_cell_with(map, sides_on(Axis::x), [&](Cell cell) {
    const unsigned flags = map.flags(cell);
    if ((flags & (flag::wall | flag::unknown)) != flag::wall) return;
    for (const Vec2 way : diagonals) {
      const Sides both = bit(direction_on(Axis::x, way.x > 0)) | bit(direction_on(Axis::y, way.y > 0));
      if ((flags & both) == both) corners.push_back({corner_toward(map.bounds_of(cell), way), way});
    }
  });
  return corners;
}

}  // namespace tilescope
