#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

double usable_zoom(const OpenScene& open, double zoom) {
  const double tile = longest(open.scene().map->layout().tile);
  return std::clamp(zoom, 0.005 / tile, 20000 / tile);
}

Box area_of_interest(const OpenScene& open) {
  const Scene& scene = open.scene();
  const Box level = scene.map->box_of(scene.map->cells());
  Box area = level;
  for (const SceneBox& box : scene.boxes) {
    if (overlaps(grown(level, level.size), box.box)) area = hull(area, box.box);
  }
  return area;
}

}  // namespace

void zoom_at(OpenScene& open, Vec2 point, double factor) {
  Camera& camera = open.view.camera;
  const double zoom = usable_zoom(open, camera.zoom * factor);
  camera = {point + (camera.center - point) * (camera.zoom / zoom), zoom};
  open.view.fit_wanted = false;
}

void zoom_to_box(OpenScene& open) {
  if (open.view.canvases.empty()) return;
  const Frame* frame = open.selected_frame();
  const Box action =
      frame != nullptr ? hull(hull(frame->start(), frame->target()), frame->end()) : open.selected_box()->box;
  open.view.camera =
      fitted(grown(action, open.scene().map->layout().tile * 1.5), open.view.canvases[0].screen.size, 0);
  zoom_at(open, action.center(), 1);
}

void steer_camera(OpenScene& open, const Look& look, Vec2 canvas_size) {
  View& view = open.view;
  if (view.fit_wanted) {
    view.camera = fitted(area_of_interest(open), canvas_size, 12 * look.scale);
    view.camera.zoom = usable_zoom(open, view.camera.zoom);
  }
  // A whole level in a narrow lane is too small to play in.
  const double playable = 14 * look.scale / longest(open.scene().map->layout().tile);
  if (open.playback.mode == Playback::Mode::driving && view.camera.zoom < playable)
    zoom_at(open, view.camera.center, 1.5 * playable / view.camera.zoom);

  const Frame* frame = open.selected_frame();
  if (frame == nullptr || open.runs().lanes()[open.lane_index()].run->request.frame != open.frame_number())
    return;
  const bool sought = view.followed_frame != open.frame_number();
  view.followed_frame = open.frame_number();
  if (view.fit_wanted || (!sought && open.playback.mode == Playback::Mode::paused)) return;
  for (const Axis axis : axes) {
    const double slack = canvas_size[axis] / view.camera.zoom * 0.22;
    const double at = frame->end().center()[axis];
    view.camera.center[axis] = std::clamp(view.camera.center[axis], at - slack, at + slack);
  }
}

}  // namespace tilescope
