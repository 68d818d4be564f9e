// Adding, moving, resizing and aiming boxes.
#include "editor/tools.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr double grip_radius = 6;

/// The box and move at the start of the frame on show.
std::optional<Step> step_on_show(const Editor& editor, std::size_t lane, std::size_t box) {
  if (box >= editor.scene().boxes.size()) return std::nullopt;
  const Frame* frame = lane < editor.runs.lanes().size()
                           ? editor.runs.lanes()[lane].run->frame(box, editor.view.frame)
                           : nullptr;
  return frame != nullptr ? frame->query.step : Step{editor.scene().boxes[box].box, {}};
}

bool can_aim(const Editor& editor) {
  const Drive& drive = selected_box(editor)->drive;
  return std::holds_alternative<MoveList>(drive) ||
         (std::holds_alternative<Physics>(drive) && editor.view.frame == 1);
}

bool can_reshape(const Editor& editor) {
  return selected_box(editor) != nullptr && !std::holds_alternative<Logged>(selected_box(editor)->drive) &&
         editor.playback.mode == Playback::Mode::paused;
}

/// The handles that there is room for at this zoom.
std::vector<std::pair<Pair<int>, Vec2>> handles_of(const Editor& editor, const Box& box) {
  const Vec2 room = box.size * (editor.view.camera.zoom / editor.look.scale);
  std::vector<std::pair<Pair<int>, Vec2>> handles;
  for (int index = 0; index < 9 && longest(room) >= 18; ++index) {
    const Pair<int> edge{index % 3 - 1, index / 3 - 1};
    if ((edge.x == 0 && (edge.y == 0 || room.x < 30)) || (edge.y == 0 && room.y < 30)) continue;
    handles.emplace_back(
        edge, per_axis([&](Axis axis) { return box.center()[axis] + edge[axis] * box.size[axis] / 2; }));
  }
  return handles;
}

double snapped(const Editor& editor, Axis axis, double value, bool is_position) {
  const Map& map = *editor.scene().map;
  if (editor.settings.snap == Snap::off || ImGui::GetIO().KeyAlt) return value;
  const bool tiles = editor.settings.snap == Snap::tiles;
  const double origin = tiles && is_position ? map.layout().origin[axis] : 0;
  const double unit = tiles ? map.layout().tile[axis] : pixel_of(map);
  return origin + std::round((value - origin) / unit) * unit + 0.0;
}

/// With tiles, whichever edge is nearer to a line snaps, so that a box can stand on a floor.
Vec2 snapped_position(const Editor& editor, const Box& box) {
  return per_axis([&](Axis axis) {
    const double by_start = snapped(editor, axis, box.at[axis], true);
    const double by_end = snapped(editor, axis, box.end()[axis], true) - box.size[axis];
    return editor.settings.snap == Snap::tiles &&
                   std::abs(by_end - box.at[axis]) < std::abs(by_start - box.at[axis])
               ? by_end
               : by_start;
  });
}

Box resized(const Editor& editor, const Drag& drag, Vec2 by) {
  Box box = drag.box;
  for (const Axis axis : axes) {
    if (drag.edge[axis] == 0) continue;
    const double fixed = drag.edge[axis] > 0 ? box.at[axis] : box.end()[axis];
    const double moved =
        snapped(editor, axis, (drag.edge[axis] > 0 ? box.end()[axis] : box.at[axis]) + by[axis], true);
    box.size[axis] = std::max(std::abs(moved - fixed), pixel_of(*editor.scene().map));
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

void append_box(Editor& editor, const std::string& label, SceneBox box) {
  box.name = unused_box_name(editor.scene(), box.name);
  edit(editor, label, [&](Scene& scene) { scene.boxes.push_back(box); });
  editor.view.box = std::max<std::size_t>(editor.scene().boxes.size(), 1) - 1;
}

}  // namespace

std::optional<std::pair<Drag, std::size_t>> box_grip_at(const Editor& editor, std::size_t lane, Vec2 point) {
  const std::vector<SceneBox>& boxes = editor.scene().boxes;
  const double radius = grip_radius * editor.look.scale / editor.view.camera.zoom;
  const auto grip = [&](Drag::Kind kind, std::size_t box, Pair<int> edge = {}) {
    const bool logged = std::holds_alternative<Logged>(boxes[box].drive);
    return std::pair(Drag{logged ? Drag::Kind::pan : kind, 0, point, boxes[box].box,
                          step_on_show(editor, lane, box)->move, edge},
                     box);
  };
  if (can_reshape(editor)) {
    const Step step = *step_on_show(editor, lane, editor.view.box);
    const bool roomy = longest(step.box.size) > 3 * radius || longest(step.move) > radius;
    if (can_aim(editor) && roomy && longest(step.box.center() + step.move - point) <= radius)
      return grip(Drag::Kind::aim, editor.view.box);
    for (const auto& [edge, at] : handles_of(editor, step.box)) {
      if (longest(at - point) <= radius) return grip(Drag::Kind::resize_box, editor.view.box, edge);
    }
  }
  // The selected box first, and each by its start or by its result.
  for (std::size_t turn = 0; turn < boxes.size(); ++turn) {
    const std::size_t box = (editor.view.box + turn) % boxes.size();
    const Frame* frame = lane < editor.runs.lanes().size()
                             ? editor.runs.lanes()[lane].run->frame(box, editor.view.frame)
                             : nullptr;
    const Box start = frame != nullptr ? frame->start() : boxes[box].box;
    if (holds(grown(start, Vec2{radius, radius} / 2), point) ||
        (frame != nullptr && holds(frame->end(), point)))
      return grip(Drag::Kind::move_box, box);
  }
  return std::nullopt;
}

void drag_box(Editor& editor, Vec2 point) {
  const Drag& drag = *editor.tools.drag;
  const Vec2 by = point - drag.from;
  const char* label = drag.kind == Drag::Kind::new_box    ? "Add a box"
                      : drag.kind == Drag::Kind::aim      ? "Aim the box"
                      : drag.kind == Drag::Kind::move_box ? "Move the box"
                                                          : "Resize the box";
  edit_box(editor, label, [&](SceneBox& box) {
    if (drag.kind == Drag::Kind::aim) {
      set_move(box, editor.view.frame,
               per_axis([&](Axis axis) { return snapped(editor, axis, drag.move[axis] + by[axis], false); }));
    } else if (drag.kind == Drag::Kind::move_box) {
      box.box.at = snapped_position(editor, {drag.box.at + by, drag.box.size});
    } else {
      box.box = resized(editor, drag, by);
    }
  });
}

void draw_box_handles(const Editor& editor, Sketch& sketch, std::size_t lane) {
  if (editor.tools.tool != Tool::select || !can_reshape(editor)) return;
  const Theme& theme = editor.theme();
  const Step step = *step_on_show(editor, lane, editor.view.box);
  for (const auto& [edge, at] : handles_of(editor, step.box)) {
    const Box handle = grown(Box{sketch.view.to_screen(at), {}}, Vec2{1, 1} * sketch.pen.scaled(2.5));
    sketch.pen.fill(grown(handle, {1, 1}), theme.window);
    sketch.pen.fill(handle, theme.accent);
  }
  if (!can_aim(editor)) return;
  sketch.dot(step.box.center() + step.move, theme.window, 5);
  sketch.dot(step.box.center() + step.move, theme.accent, 4);
}

void put_box_at(Editor& editor, Vec2 at) {
  const std::optional<Step> step = step_on_show(editor, editor.view.lane, editor.view.box);
  if (!step) return;
  // A later frame's move means nothing from a new start, so it goes to a box of its own and the run is kept.
  const bool in_place =
      editor.view.frame == 1 && !std::holds_alternative<Logged>(selected_box(editor)->drive);
  if (in_place) {
    edit_box(editor, "Move the box", [&](SceneBox& box) { box.box.at = at; });
  } else {
    append_box(editor, "Add a box", {"probe", {at, step->box.size}, MoveList{std::vector{step->move}}});
    seek(editor, 1);
  }
}

void add_box(Editor& editor, const Box& box) {
  append_box(editor, "Add a box",
             {editor.scene().boxes.empty() ? "player" : "box",
              {snapped_position(editor, box), box.size},
              MoveList{std::vector{Vec2{}}}});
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

void add_box_in_view(Editor& editor) {
  add_box(editor, box_standing_near(*editor.scene().map, editor.view.camera.center));
  choose_tool(editor, Tool::select);
}

void delete_box(Editor& editor) {
  edit(editor, "Delete the box", [&](Scene& scene) {
    scene.boxes.erase(scene.boxes.begin() + static_cast<std::ptrdiff_t>(editor.view.box));
  });
}

void duplicate_box(Editor& editor) {
  SceneBox copy = *selected_box(editor);
  copy.box.at.x += editor.scene().map->layout().tile.x;
  append_box(editor, "Duplicate the box", std::move(copy));
}

}  // namespace tilescope
