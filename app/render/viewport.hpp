// Where the world is on the screen.
#pragma once

#include "base/points.hpp"
#include "tilescope/geometry.hpp"

namespace tilescope {

struct Camera {
  Vec2 center;
  double zoom = 1;  ///< Screen units per world pixel.

  bool operator==(const Camera&) const = default;
};

struct Viewport {
  Camera camera;
  Box screen;

  Vec2 to_screen(Vec2 world) const { return screen.center() + (world - camera.center) * camera.zoom; }
  Box to_screen(const Box& world) const {
    return {to_screen(world.at), world.size * camera.zoom, world.radius * camera.zoom};
  }
  /// At least `least` screen units wide and high, so that it does not vanish.
  Box to_screen(const Box& world, double least) const {
    const Box shown = to_screen(world);
    const Box large =
        grown(shown, per_axis([&](Axis axis) { return std::max(0.0, least - shown.size[axis]) / 2; }));
    return {large.at, large.size, shown.radius};
  }
  Vec2 to_world(Vec2 point) const { return camera.center + (point - screen.center()) / camera.zoom; }
  Box visible() const { return {to_world(screen.at), screen.size / camera.zoom}; }
};

/// Shows all of `world` on a canvas of `size`, with `margin` screen units around it.
inline Camera fitted(const Box& world, Vec2 size, double margin) {
  const Vec2 zoom = per_axis(
      [&](Axis axis) { return std::max(size[axis] - 2 * margin, 8.0) / std::max(world.size[axis], 1e-9); });
  return {world.center(), std::min(zoom.x, zoom.y)};
}

}  // namespace tilescope
