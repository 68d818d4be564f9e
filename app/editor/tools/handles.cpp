// What dragging a box and dragging a solid share: handles and snapping.
#include <numbers>

#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

double rounded_to(double unit, double value) {
  return std::round(value / unit) * unit;
}

double snapped_length(const Map& map, Snap snap, Axis axis, double value) {
  if (snap == Snap::off || ImGui::GetIO().KeyAlt) return value;
  // Adding zero turns -0 into 0.
  return rounded_to(snap == Snap::tiles ? map.layout().tile[axis] : pixel_of(map), value) + 0.0;
}

double snapped_edge(const Map& map, Snap snap, Axis axis, double value) {
  if (snap != Snap::tiles || ImGui::GetIO().KeyAlt) return snapped_length(map, snap, axis, value);
  const double origin = map.layout().origin[axis];
  return origin + snapped_length(map, snap, axis, value - origin);
}

/// Those that there is room for at this zoom: which edges each holds, and where it is.
std::vector<std::pair<Pair<int>, Vec2>> handles_of(const Box& box, const Camera& camera, const Look& look) {
  constexpr double room_for_corners = 18;
  constexpr double room_for_middle = 30;
  const Vec2 room = box.size * (camera.zoom / look.scale);
  if (longest(room) < room_for_corners) return {};
  std::vector<std::pair<Pair<int>, Vec2>> handles;
  for (const int y : {-1, 0, 1}) {
    for (const int x : {-1, 0, 1}) {
      const Pair<int> edge{x, y};
      const auto is_crowded = [&](Axis axis) { return edge[axis] == 0 && room[axis] < room_for_middle; };
      if (edge == Pair<int>{} || is_crowded(Axis::x) || is_crowded(Axis::y)) continue;
      handles.emplace_back(
          edge, per_axis([&](Axis axis) { return box.center()[axis] + edge[axis] * box.size[axis] / 2; }));
    }
  }
  return handles;
}

/// As the radius grows, the middle of a corner's arc goes inward by this share of it on each axis.
constexpr double arc_inset = 1 - std::numbers::sqrt2 / 2;

/// Just inside the top-right corner, if there is room at this zoom.
std::optional<Vec2> radius_handle_of(const Box& box, const Camera& camera, const Look& look) {
  constexpr double least_side = 40;
  constexpr double margin = 10;
  const double unit = look.scale / camera.zoom;
  if (std::min(box.size.x, box.size.y) < least_side * unit) return std::nullopt;
  return Vec2{box.end().x, box.at.y} + Vec2{-1, 1} * (margin * unit + box.radius * arc_inset);
}

}  // namespace

bool is_on_radius_handle(const Box& box, Vec2 point, const Camera& camera, const Look& look) {
  const std::optional<Vec2> handle = radius_handle_of(box, camera, look);
  return handle && longest(*handle - point) <= grip_radius(camera, look) * 0.8;
}

bool is_on_dot(const Box& box, Vec2 move, Vec2 point, double radius) {
  const bool roomy = longest(box.size) > 3 * radius || longest(move) > radius;
  return roomy && longest(box.center() + move - point) <= radius;
}

std::optional<Pair<int>> handle_at(const Box& box, Vec2 point, const Camera& camera, const Look& look) {
  for (const auto& [edge, at] : handles_of(box, camera, look)) {
    if (longest(at - point) <= grip_radius(camera, look)) return edge;
  }
  return std::nullopt;
}

void draw_handles(const Sketch& sketch, const Box& box, std::optional<Vec2> dot) {
  for (const auto& [edge, at] : handles_of(box, sketch.view.camera, sketch.pen.look())) {
    const Box handle = grown(Box{sketch.view.to_screen(at), {}}, Vec2{1, 1} * sketch.pen.scaled(2.5));
    sketch.pen.fill(grown(handle, {1, 1}), sketch.theme.window);
    sketch.pen.fill(handle, sketch.theme.accent);
  }
  if (const std::optional<Vec2> handle = radius_handle_of(box, sketch.view.camera, sketch.pen.look())) {
    sketch.dot(*handle, sketch.theme.accent, 4);
    sketch.dot(*handle, sketch.theme.window, 2.5);
  }
  if (!dot) return;
  sketch.dot(*dot, sketch.theme.window, 5);
  sketch.dot(*dot, sketch.theme.accent, 4);
}

Vec2 snapped_move(const Map& map, Snap snap, Vec2 move) {
  return per_axis([&](Axis axis) { return snapped_length(map, snap, axis, move[axis]); });
}

Vec2 snapped_position(const Map& map, Snap snap, const Box& box) {
  return per_axis([&](Axis axis) {
    const double by_start = snapped_edge(map, snap, axis, box.at[axis]);
    const double by_end = snapped_edge(map, snap, axis, box.end()[axis]) - box.size[axis];
    const bool end_is_nearer = std::abs(by_end - box.at[axis]) < std::abs(by_start - box.at[axis]);
    return snap == Snap::tiles && end_is_nearer ? by_end : by_start;
  });
}

Box dragged_box(const Map& map, Snap snap, const Drag& drag, Vec2 by) {
  Box box = drag.box;
  if (drag.kind == Drag::Kind::move_box)
    return placed_at(box, snapped_position(map, snap, {box.at + by, box.size}));
  if (drag.kind == Drag::Kind::round_box) {
    const double radius = box.radius + (by.y - by.x) / 2 / arc_inset;
    box.radius = snapped_length(map, snap == Snap::off ? snap : Snap::pixels, Axis::x, radius);
    return with_size(box, box.size);
  }
  for (const Axis axis : axes) {
    if (drag.edge[axis] == 0) continue;
    const double fixed = drag.edge[axis] > 0 ? box.at[axis] : box.end()[axis];
    const double held = drag.edge[axis] > 0 ? box.end()[axis] : box.at[axis];
    const double moved = snapped_edge(map, snap, axis, held + by[axis]);
    box.size[axis] = std::max(std::abs(moved - fixed), pixel_of(map));
    box.at[axis] = moved < fixed ? fixed - box.size[axis] : fixed;
  }
  return resized_as(drag.box, box);
}

Box resized_as(const Box& before, Box after) {
  // A circle or a capsule stays one.
  after.radius = before.radius == largest_radius(before.size) && before.radius > 0 ? HUGE_VAL : before.radius;
  return with_size(after, after.size);
}

}  // namespace tilescope
