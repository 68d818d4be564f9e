// Levels that are too large to see an event in without the camera's help.
#pragma once

#include "support/lanes.hpp"

namespace tilescope::testing {

/// A floor with one block on it, at column 40. A 12x48 box walks into the block on frame 3.
inline Scene wide_level(Cell size = {80, 12}) {
  Map map(size);
  for (Index col = 0; col < size.x; ++col) map.set({col, size.y - 1}, Tile::solid);
  map.set({40, size.y - 2}, Tile::solid);
  Scene scene;
  const double top = static_cast<double>(size.y - 4) * 16;
  scene.map = share(std::move(map));
  scene.boxes = {{"player", {{610, top}, {12, 48}}, MoveList{std::vector<Vec2>(3, {7, 0})}}};
  return scene;
}

}  // namespace tilescope::testing
