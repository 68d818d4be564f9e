// Seeded maps, boxes and moves for property tests.
#pragma once

#include <cstdlib>

#include "base/random.hpp"
#include "tilescope/tilescope.hpp"

namespace tilescope::testing {

/// TILESCOPE_LONG_RUN=30 makes the tests that count their worlds by this thirty times as long.
inline std::uint64_t worlds(std::uint64_t usual) {
#ifdef TILESCOPE_SANITIZED
  usual /= 5;  // Ten times as slow, and the plain build tries them all.
#endif
  const char* times = std::getenv("TILESCOPE_LONG_RUN");
  return usual * (times != nullptr ? std::stoull(times) : 1);
}

inline Map random_map(Random& random, Cell size, const Layout& layout, double solid, double one_way = 0.08) {
  std::vector<Tile> tiles(static_cast<std::size_t>(size.x * size.y));
  for (Tile& tile : tiles)
    tile = random.chance(solid) ? Tile::solid : random.chance(one_way) ? Tile::one_way : Tile::empty;
  return Map(size, layout, tiles);
}

/// Unit, fractional and non-square tiles, near and far from the origin.
inline Layout awkward_layout(Random& random) {
  const auto tile = [&](Axis /*axis*/) {
    return random.pick(std::array{16.0, 16.0, 1.0, 1.0, 0.1, 0.3, 7.0, 101.0, 1.0 / 3});
  };
  const auto origin = [&](Axis /*axis*/) {
    return random.pick(std::array{0.0, 0.0, -40.0, 0.7, 16777216.0, -16777216.1, 123456.789});
  };
  return {per_axis(tile), per_axis(origin), random.chance(0.5)};
}

inline Vec2 awkward_size(Random& random, const Map& map) {
  return per_axis([&](Axis axis) {
    return map.layout().tile[axis] *
           random.pick(std::array{1.0, 1.0, 2.0, 0.3, 0.75, 0.01, 3.0, 1 + 0x1p-50, random.between(0.05, 4)});
  });
}

/// A circle, a capsule, or a box with corners that are rounded a little or a lot.
inline Box awkwardly_rounded(Random& random, Box box) {
  if (random.chance(0.3)) box.size.x = box.size.y = std::min(box.size.x, box.size.y);
  box.radius = largest_radius(box.size) * random.pick(std::array{1.0, 1.0, 1.0, 0.5, 0.01, random.unit()});
  return box;
}

inline Vec2 awkward_move(Random& random, const Map& map) {
  const double speed = random.pick(std::array{0.1, 0.1, 0.5, 1.0, 3.0, 40.0, 1e-9});
  return per_axis([&](Axis axis) {
    return map.layout().tile[axis] * speed *
           random.pick(std::array{0.0, 1.0, -1.0, 1.0, random.between(-1, 1)});
  });
}

/// On a grid line, flush against one, or anywhere; maybe in a wall.
inline Vec2 awkward_position(Random& random, const Map& map, Vec2 size) {
  return per_axis([&](Axis axis) {
    const double line = map.ruler(axis).line(random.below(map.size()[axis]));
    return random.pick(std::array{line, line - size[axis], line + random.unit() * map.layout().tile[axis]});
  });
}

}  // namespace tilescope::testing
