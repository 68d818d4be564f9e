#include "editor/tools.hpp"

namespace tilescope {
namespace {

double usable_zoom(const Editor& editor, double zoom) {
  const double tile = longest(editor.scene().map->layout().tile);
  return std::clamp(zoom, 0.005 / tile, 20000 / tile);
}

Box area_of_interest(const Editor& editor) {
  const Scene& scene = editor.scene();
  const Box level = scene.map->box_of(scene.map->cells());
  Box area = level;
  for (const SceneBox& box : scene.boxes) {
    if (overlaps(grown(level, level.size), box.box)) area = hull(area, box.box);
  }
  return area;
}

}  // namespace

void zoom_at(Editor& editor, Vec2 point, double factor) {
  Camera& camera = editor.view.camera;
  const double zoom = usable_zoom(editor, camera.zoom * factor);
  camera = {point + (camera.center - point) * (camera.zoom / zoom), zoom};
  editor.view.fit_wanted = false;
}

void zoom_to_box(Editor& editor) {
  if (editor.view.canvases.empty()) return;
  const Frame* frame = selected_frame(editor);
  const Box action = frame != nullptr ? hull(hull(frame->start(), frame->target()), frame->end())
                                      : selected_box(editor)->box;
  editor.view.camera =
      fitted(grown(action, editor.scene().map->layout().tile * 1.5), editor.view.canvases[0].screen.size, 0);
  zoom_at(editor, action.center(), 1);
}

void steer_camera(Editor& editor, Vec2 canvas_size) {
  View& view = editor.view;
  if (view.fit_wanted) {
    view.camera = fitted(area_of_interest(editor), canvas_size, 12 * editor.look.scale);
    view.camera.zoom = usable_zoom(editor, view.camera.zoom);
  }
  // A whole level in a narrow lane is too small to play in.
  const double playable = 14 * editor.look.scale / longest(editor.scene().map->layout().tile);
  if (editor.playback.mode == Playback::Mode::driving && view.camera.zoom < playable)
    zoom_at(editor, view.camera.center, 1.5 * playable / view.camera.zoom);

  const Frame* frame = selected_frame(editor);
  if (frame == nullptr || editor.runs.lanes()[view.lane].run->request.frame != view.frame) return;
  const bool sought = std::exchange(view.followed_frame, view.frame) != view.frame;
  if (view.fit_wanted || (!sought && editor.playback.mode == Playback::Mode::paused)) return;
  for (const Axis axis : axes) {
    const double slack = canvas_size[axis] / view.camera.zoom * 0.22;
    const double at = frame->end().center()[axis];
    view.camera.center[axis] = std::clamp(view.camera.center[axis], at - slack, at + slack);
  }
}

}  // namespace tilescope
