#include <utility>

#include "editor/tools/tools.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

/// A level no larger than this, in tiles, shows its events well enough when it is shown whole.
constexpr double small_level = 8;
constexpr double tiles_around_event = 1.25;
/// In units of the interface. An event is never shown larger, so that some of its surroundings are.
constexpr double largest_tile_for_event = 120;
constexpr Index most_wall_trimmed = 32;

double usable_zoom(const OpenScene& open, double zoom) {
  const double tile = longest(open.scene().map->layout().tile);
  return std::clamp(zoom, 0.005 / tile, 20000 / tile);
}

bool is_all_wall(const Map& map, const CellRange& line) {
  for (Index row = line.y.first; row <= line.y.last; ++row) {
    for (Index col = line.x.first; col <= line.x.last; ++col) {
      if (!map.is_solid({col, row}) || map.shape_id({col, row}) != ShapeId::none) return false;
    }
  }
  return true;
}

/// Many levels lie in a thick frame of walls, of which a tile or two is enough to see.
CellRange without_thick_walls(const Map& map) {
  CellRange inside = map.cells();
  for (const Direction side : directions) {
    const Axis axis = axis_of(side);
    Index& edge = is_positive(side) ? inside[axis].last : inside[axis].first;
    for (Index trimmed = 0; trimmed < most_wall_trimmed && inside[axis].count() > 1; ++trimmed) {
      CellRange line = inside;
      line[axis] = {edge, edge};
      if (!is_all_wall(map, line)) break;
      edge += is_positive(side) ? -1 : 1;
    }
  }
  return intersection(grown(inside, 2), map.cells());
}

bool is_small(const Map& map, const Box& area) {
  const Vec2 most = map.layout().tile * small_level;
  return area.size.x <= most.x && area.size.y <= most.y;
}

/// What the selected box does on this frame, in each lane that starts it where the selected lane does.
std::optional<Box> event_on_show(const OpenScene& open) {
  const Frame* chosen = open.selected_frame();
  if (chosen == nullptr)
    return open.selected_box() != nullptr ? std::optional(open.selected_box()->box) : std::nullopt;
  Box area = event_area(*chosen);
  for (const Frame* frame : open.runs().frames(open.box_index(), open.frame_number())) {
    if (frame != nullptr && frame->first().start() == chosen->first().start())
      area = hull(area, event_area(*frame));
  }
  return area;
}

Box framed_area(const OpenScene& open) {
  const Map& map = *open.scene().map;
  const std::optional<Box> event = open.view.framing == Framing::event ? event_on_show(open) : std::nullopt;
  if (!event) return level_area(open);
  const Box whole = hull(map.box_of(map.cells()), *event);
  return is_small(map, whole) ? whole : grown(*event, map.layout().tile * tiles_around_event);
}

void keep_box_in_sight(OpenScene& open, Vec2 canvas_size) {
  View& view = open.view;
  const Frame* frame = open.selected_frame();
  if (frame == nullptr) return;
  const LaneRun& run = *open.selected_live().run;
  // A game does not wait for the lanes.
  const bool is_live = open.following && open.is_flowing();
  if (!is_live && (open.following ? !open.is_current(run) : run.request.frame != open.frame_number())) return;
  const bool sought = view.followed_frame != open.frame_number();
  view.followed_frame = open.frame_number();
  if (view.framing != Framing::by_hand || (!sought && !open.is_flowing())) return;
  for (const Axis axis : axes) {
    const double reach = canvas_size[axis] / view.camera.zoom / 2;
    const double slack = std::clamp(reach * 0.8 - frame->last().end().size[axis] / 2, 0.0, reach * 0.44);
    const double at = frame->last().end().center()[axis];
    view.camera.center[axis] = std::clamp(view.camera.center[axis], at - slack, at + slack);
  }
}

}  // namespace

Box level_area(const OpenScene& open) {
  const Map& map = *open.scene().map;
  const Box level = map.box_of(map.cells());
  Box area = is_small(map, level) ? level : map.box_of(without_thick_walls(map));
  for (const SceneBox& box : open.scene().boxes) {
    if (overlaps(grown(level, level.size), box.box)) area = hull(area, box.box);
  }
  return area;
}

void zoom_at(OpenScene& open, Vec2 point, double factor) {
  Camera& camera = open.view.camera;
  const double zoom = usable_zoom(open, camera.zoom * factor);
  camera = {point + (camera.center - point) * (camera.zoom / zoom), zoom};
  open.view.framing = Framing::by_hand;
}

void frame_event(OpenScene& open) {
  open.view.framing = Framing::event;
  open.view.shows_worst = false;
  open.view.followed_frame = open.frame_number();
  open.view.framed_revision = open.document.revision();
}

void frame_area(OpenScene& open, const Box& area) {
  open.view.framing = Framing::by_hand;
  open.view.followed_frame = open.frame_number();
  open.view.wanted_area = area;
  open.view.area_camera = open.view.camera;
  open.view.subject = area.size;
}

void leave_event(OpenScene& open) {
  View& view = open.view;
  const std::optional<SavedCamera> before = std::exchange(view.before_pause, std::nullopt);
  if (view.framing != Framing::event) return;
  view.framing = before ? before->framing : Framing::level;
  if (before) view.camera = before->camera;
}

std::optional<Box> choose_subject(OpenScene& open) {
  View& view = open.view;
  const Map& map = *open.scene().map;
  const bool has_moved_on =
      view.followed_frame != open.frame_number() || view.framed_revision != open.document.revision();
  if (view.framing == Framing::event && has_moved_on)
    view.framing = is_small(map, map.box_of(map.cells())) ? Framing::level : Framing::by_hand;
  if (view.framing == Framing::by_hand) return std::nullopt;
  const Box subject = framed_area(open);
  view.subject = subject.size;
  return subject;
}

void steer_camera(OpenScene& open, const Look& look, Vec2 canvas_size, const std::optional<Box>& subject) {
  View& view = open.view;
  const double tile = longest(open.scene().map->layout().tile);
  if (subject && view.framing != Framing::by_hand) {
    view.camera = fitted(*subject, canvas_size, 12 * look.scale);
    if (view.framing == Framing::event)
      view.camera.zoom = std::min(view.camera.zoom, largest_tile_for_event * look.scale / tile);
    view.camera.zoom = usable_zoom(open, view.camera.zoom);
  }
  if (view.framing != Framing::by_hand || view.camera != view.area_camera) view.wanted_area.reset();
  if (view.wanted_area) {
    view.camera = fitted(*view.wanted_area, canvas_size, 0);
    view.camera.zoom = usable_zoom(open, view.camera.zoom);
    view.area_camera = view.camera;
  }
  // A whole level in a narrow lane is too small to play in.
  const double playable = 14 * look.scale / tile;
  const bool is_played = std::exchange(view.wants_playable_zoom, false) || open.playback.is_driving();
  if (is_played && view.camera.zoom < playable)
    zoom_at(open, view.camera.center, 1.5 * playable / view.camera.zoom);
  keep_box_in_sight(open, canvas_size);
}

}  // namespace tilescope
