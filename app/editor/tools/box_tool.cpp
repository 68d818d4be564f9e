// Adding, moving, resizing and aiming boxes.
#include "editor/tools/tools.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr double grip_radius = 6;

/// The box and move at the start of the frame on show.
std::optional<Step> step_on_show(const OpenScene& open, std::size_t lane, std::size_t box) {
  if (box >= open.scene().boxes.size()) return std::nullopt;
  const Frame* frame = open.runs().frame(lane, box, open.frame_number());
  return frame != nullptr ? frame->query.step : Step{open.scene().boxes[box].box, {}};
}

bool can_aim(const OpenScene& open) {
  const Drive& drive = open.selected_box()->drive;
  return std::holds_alternative<MoveList>(drive) ||
         (std::holds_alternative<Physics>(drive) && open.frame_number() == 1);
}

bool can_reshape(const OpenScene& open) {
  return open.selected_box() != nullptr && !std::holds_alternative<Logged>(open.selected_box()->drive) &&
         open.playback.mode == Playback::Mode::paused;
}

struct Handle {
  Pair<int> edge;
  Vec2 at;
};

/// The handles that there is room for at this zoom.
std::vector<Handle> handles_of(const Box& box, const Camera& camera, const Look& look) {
  constexpr double room_for_corners = 18;
  constexpr double room_for_middle = 30;
  const Vec2 room = box.size * (camera.zoom / look.scale);
  if (longest(room) < room_for_corners) return {};
  std::vector<Handle> handles;
  for (const int y : {-1, 0, 1}) {
    for (const int x : {-1, 0, 1}) {
      const Pair<int> edge{x, y};
      const auto is_crowded = [&](Axis axis) { return edge[axis] == 0 && room[axis] < room_for_middle; };
      if (edge == Pair<int>{} || is_crowded(Axis::x) || is_crowded(Axis::y)) continue;
      handles.push_back(
          {edge, per_axis([&](Axis axis) { return box.center()[axis] + edge[axis] * box.size[axis] / 2; })});
    }
  }
  return handles;
}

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

/// With tiles, whichever edge is nearer to a line snaps, so that a box can stand on a floor.
Vec2 snapped_position(const Map& map, Snap snap, const Box& box) {
  return per_axis([&](Axis axis) {
    const double by_start = snapped_edge(map, snap, axis, box.at[axis]);
    const double by_end = snapped_edge(map, snap, axis, box.end()[axis]) - box.size[axis];
    const bool end_is_nearer = std::abs(by_end - box.at[axis]) < std::abs(by_start - box.at[axis]);
    return snap == Snap::tiles && end_is_nearer ? by_end : by_start;
  });
}

Box resized(const Map& map, Snap snap, const Drag& drag, Vec2 by) {
  Box box = drag.box;
  for (const Axis axis : axes) {
    if (drag.edge[axis] == 0) continue;
    const double fixed = drag.edge[axis] > 0 ? box.at[axis] : box.end()[axis];
    const double held = drag.edge[axis] > 0 ? box.end()[axis] : box.at[axis];
    const double moved = snapped_edge(map, snap, axis, held + by[axis]);
    box.size[axis] = std::max(std::abs(moved - fixed), pixel_of(map));
    box.at[axis] = moved < fixed ? fixed - box.size[axis] : fixed;
  }
  return box;
}

void set_move(SceneBox& box, std::size_t frame, Vec2 move) {
  if (auto* physics = std::get_if<Physics>(&box.drive)) physics->velocity = move - physics->gravity;
  if (auto* list = std::get_if<MoveList>(&box.drive)) {
    std::vector<Vec2> moves = *list->moves;
    moves.resize(frames_shown(box));
    moves[std::min(frame, moves.size()) - 1] = move;
    list->moves = std::move(moves);
  }
}

void append_box(OpenScene& open, const std::string& label, SceneBox box) {
  box.name = unused_box_name(open.scene(), box.name);
  open.edit(label, [&](Scene& scene) { scene.boxes.push_back(box); });
  if (!open.scene().boxes.empty()) open.select_box(open.scene().boxes.size() - 1);
}

}  // namespace

std::optional<BoxGrip> box_grip_at(const OpenScene& open, const Look& look, std::size_t lane, Vec2 point) {
  const std::vector<SceneBox>& boxes = open.scene().boxes;
  const double radius = grip_radius * look.scale / open.view.camera.zoom;
  const auto grip = [&](Drag::Kind kind, std::size_t box, Pair<int> edge = {}) {
    const bool logged = std::holds_alternative<Logged>(boxes[box].drive);
    const Drag drag{.kind = logged ? Drag::Kind::pan : kind,
                    .from = point,
                    .box = boxes[box].box,
                    .move = step_on_show(open, lane, box)->move,
                    .edge = edge};
    return BoxGrip{drag, box};
  };
  if (can_reshape(open)) {
    const Step step = *step_on_show(open, lane, open.box_index());
    const bool roomy = longest(step.box.size) > 3 * radius || longest(step.move) > radius;
    if (can_aim(open) && roomy && longest(step.box.center() + step.move - point) <= radius)
      return grip(Drag::Kind::aim, open.box_index());
    for (const auto& [edge, at] : handles_of(step.box, open.view.camera, look)) {
      if (longest(at - point) <= radius) return grip(Drag::Kind::resize_box, open.box_index(), edge);
    }
  }
  // The selected box first, and each by its start or by its result.
  for (std::size_t turn = 0; turn < boxes.size(); ++turn) {
    const std::size_t box = (open.box_index() + turn) % boxes.size();
    const Frame* frame = open.runs().frame(lane, box, open.frame_number());
    const Box start = frame != nullptr ? frame->start() : boxes[box].box;
    if (holds(grown(start, Vec2{radius, radius} / 2), point) ||
        (frame != nullptr && holds(frame->end(), point)))
      return grip(Drag::Kind::move_box, box);
  }
  return std::nullopt;
}

void drag_box(OpenScene& open, Snap snap, Vec2 point) {
  const MapRef map = open.scene().map;
  const Drag drag = *open.tools.drag;
  const Vec2 by = point - drag.from;
  if (drag.kind == Drag::Kind::aim) {
    const Vec2 move =
        per_axis([&](Axis axis) { return snapped_length(*map, snap, axis, drag.move[axis] + by[axis]); });
    const std::size_t frame = open.frame_number();
    open.edit_box("Aim the box", [&](SceneBox& box) { set_move(box, frame, move); });
  } else if (drag.kind == Drag::Kind::move_box) {
    const Vec2 at = snapped_position(*map, snap, {drag.box.at + by, drag.box.size});
    open.edit_box("Move the box", [&](SceneBox& box) { box.box.at = at; });
  } else {
    open.edit_box(drag.kind == Drag::Kind::new_box ? "Add a box" : "Resize the box",
                  [&](SceneBox& box) { box.box = resized(*map, snap, drag, by); });
  }
}

void draw_box_handles(const OpenScene& open, Sketch& sketch, std::size_t lane) {
  if (open.tools.tool != Tool::select || !can_reshape(open)) return;
  const Theme& theme = sketch.pen.theme();
  const Step step = *step_on_show(open, lane, open.box_index());
  for (const auto& [edge, at] : handles_of(step.box, open.view.camera, sketch.pen.look())) {
    const Box handle = grown(Box{sketch.view.to_screen(at), {}}, Vec2{1, 1} * sketch.pen.scaled(2.5));
    sketch.pen.fill(grown(handle, {1, 1}), theme.window);
    sketch.pen.fill(handle, theme.accent);
  }
  if (!can_aim(open)) return;
  sketch.dot(step.box.center() + step.move, theme.window, 5);
  sketch.dot(step.box.center() + step.move, theme.accent, 4);
}

void put_box_at(OpenScene& open, Vec2 at) {
  const std::optional<Step> step = step_on_show(open, open.lane_index(), open.box_index());
  if (!step) return;
  // A later frame's move means nothing from a new start, so it goes to a box of its own and the run is kept.
  const bool in_place =
      open.frame_number() == 1 && !std::holds_alternative<Logged>(open.selected_box()->drive);
  if (in_place) {
    open.edit_box("Move the box", [&](SceneBox& box) { box.box.at = at; });
  } else {
    append_box(open, "Add a box", {"probe", {at, step->box.size}, MoveList{std::vector{step->move}}});
    open.seek(1);
  }
}

void add_box(OpenScene& open, Snap snap, const Box& box) {
  append_box(open, "Add a box",
             {open.scene().boxes.empty() ? "player" : "box",
              {snapped_position(*open.scene().map, snap, box), box.size},
              MoveList{std::vector{Vec2{}}}});
}

double pixel_of(const Map& map) {
  const double shorter_side = std::min(map.layout().tile.x, map.layout().tile.y);
  return shorter_side >= 4 ? 1 : shorter_side / 16;
}

Box box_standing_near(const Map& map, Vec2 point) {
  const Vec2 tile = map.layout().tile;
  const Vec2 size{tile.x * 0.75, tile.y * 1.5};
  std::optional<Box> best;
  const Cell middle = per_axis(
      [&](Axis axis) { return std::clamp<Index>(map.cell_at(point)[axis], 0, map.size()[axis] - 1); });
  for_each_cell(intersection(grown(range_of(middle), 48), map.cells()), [&](Cell cell) {
    const Box box{map.box_of(cell).at + Vec2{tile.x / 8, -size.y}, size};
    if ((map.bits(cell) & bit(Direction::up)) == 0 || map.tile(cell) == Tile::unknown || cell.y < 2 ||
        !is_free(map, box))
      return;
    if (!best || length(box.center() - point) < length(best->center() - point)) best = box;
  });
  return best.value_or(Box{point - size / 2, size});
}

void add_box_in_view(OpenScene& open, Snap snap) {
  add_box(open, snap, box_standing_near(*open.scene().map, open.view.camera.center));
  choose_tool(open, Tool::select);
}

void delete_box(OpenScene& open) {
  const auto index = static_cast<std::ptrdiff_t>(open.box_index());
  open.edit("Delete the box", [&](Scene& scene) { scene.boxes.erase(scene.boxes.begin() + index); });
}

void duplicate_box(OpenScene& open) {
  SceneBox copy = *open.selected_box();
  copy.box.at.x += open.scene().map->layout().tile.x;
  append_box(open, "Duplicate the box", std::move(copy));
}

}  // namespace tilescope
