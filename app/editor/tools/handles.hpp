// What dragging a box and dragging a solid share: handles and snapping.
#pragma once

#include "editor/state/settings.hpp"
#include "editor/state/view.hpp"
#include "render/sketch.hpp"

namespace tilescope {

/// How near a handle a press must be, in the world.
inline double grip_radius(const Camera& camera, const Look& look) {
  return 6 * look.scale / camera.zoom;
}

struct Handle {
  Pair<int> edge;
  Vec2 at;
};

/// The handles that there is room for at this zoom.
std::vector<Handle> handles_of(const Box& box, const Camera& camera, const Look& look);
void draw_handles(const Sketch& sketch, const Box& box);
/// The dot that a move or a path is dragged by.
void draw_dot_handle(const Sketch& sketch, Vec2 at);

Vec2 snapped_move(const Map& map, Snap snap, Vec2 move);
/// With tiles, whichever edge is nearer to a line snaps, so that a box can stand on a floor.
Vec2 snapped_position(const Map& map, Snap snap, const Box& box);
/// The drag's box, with the edges that it holds moved `by`.
Box dragged_to_size(const Map& map, Snap snap, const Drag& drag, Vec2 by);

}  // namespace tilescope
