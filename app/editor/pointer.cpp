// Handing the pointer and the editing keys to the present tool.
#include <fmt/format.h>

#include "editor/tools.hpp"

namespace tilescope {
namespace {

/// The start under the pointer in a lane's fault map, and its sample.
std::optional<std::pair<Vec2, std::uint8_t>> fault_under(const Editor& editor, std::size_t lane, Vec2 point) {
  const FaultMap* faults =
      lane < editor.runs.lanes().size() ? editor.runs.lanes()[lane].faults.get() : nullptr;
  const std::optional<Cell> sample = faults != nullptr ? faults->sample_under(point) : std::nullopt;
  if (!sample || editor.tools.tool != Tool::select || faults->at(*sample) == sample_in_wall)
    return std::nullopt;
  return std::pair(faults->lattice.start(*sample), faults->at(*sample));
}

void show_what_is_under(Editor& editor, std::size_t lane, Vec2 point) {
  if (editor.tools.tool != Tool::select) return;
  if (const auto grip = box_grip_at(editor, lane, point)) {
    const Pair<int> edge = grip->first.edge;
    ImGui::SetMouseCursor(grip->first.kind == Drag::Kind::aim ? ImGuiMouseCursor_Hand
                          : edge == Pair<int>{}               ? ImGuiMouseCursor_ResizeAll
                          : edge.x == 0                       ? ImGuiMouseCursor_ResizeNS
                          : edge.y == 0                       ? ImGuiMouseCursor_ResizeEW
                          : edge.x == edge.y                  ? ImGuiMouseCursor_ResizeNWSE
                                                              : ImGuiMouseCursor_ResizeNESW);
    if (grip->first.kind == Drag::Kind::pan) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_Arrow);
      editor.view.pointer_note = "This box comes from a game's log, so it stays where the game had it.";
    } else if (editor.view.frame > 1 && grip->first.kind != Drag::Kind::aim) {
      editor.view.pointer_note = "Dragging changes the box at frame 1, and the whole run follows.";
    }
  } else if (const auto fault = fault_under(editor, lane, point)) {
    const std::string_view word = fault->second == sample_disagrees ? "the lanes disagree"
                                  : editor.view.faults == FaultView::disagreement
                                      ? "the lanes agree"
                                      : name_of(static_cast<Verdict>(fault->second));
    editor.view.pointer_note =
        fmt::format("From {}: {}. Click to put the box there.", brief(fault->first), word);
  }
}

void press(Editor& editor, std::size_t canvas, std::size_t lane, Vec2 point) {
  const bool left = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const bool right = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  const Tool tool = editor.tools.tool;
  editor.document.end_gesture();
  if (left) editor.view.lane = lane;
  Drag drag{.from = point};
  if (tool == Tool::select && left) {
    if (const auto grip = box_grip_at(editor, lane, point)) std::tie(drag, editor.view.box) = *grip;
  } else if (tool == Tool::add_box && left) {
    const Vec2 size = box_standing_near(*editor.scene().map, point).size;
    const std::size_t before = editor.scene().boxes.size();
    add_box(editor, {point, size});
    if (editor.scene().boxes.size() > before)
      drag = {Drag::Kind::new_box, 0, point, {selected_box(editor)->box.at, {}}, {}, {1, 1}};
    editor.tools.tool = Tool::select;
  } else if (left || (right && (paints(tool) || tool == Tool::bits))) {
    press_on_tiles(editor, drag, right);
  }
  // An edit must not make the view slide under the pointer.
  if (drag.kind != Drag::Kind::pan) {
    editor.view.fit_wanted = false;
    editor.playback.mode = Playback::Mode::paused;
  }
  drag.canvas = canvas;
  editor.tools.drag = drag;
}

void follow_drag(Editor& editor, Vec2 point) {
  Drag& drag = *editor.tools.drag;
  drag.started =
      drag.started || longest(point - drag.from) * editor.view.camera.zoom >= 3 * editor.look.scale;
  if (!drag.started) return;
  if (drag.kind == Drag::Kind::pan) {
    editor.view.camera.center = editor.view.camera.center + drag.from - point;
    editor.view.fit_wanted = false;
  } else {
    drag.kind >= Drag::Kind::paint ? drag_tiles(editor, point) : drag_box(editor, point);
  }
}

void release(Editor& editor, std::size_t lane, Vec2 point) {
  const Drag drag = *std::exchange(editor.tools.drag, std::nullopt);
  const bool clicked =
      drag.kind <= Drag::Kind::move_box && !drag.started && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  // On a box a click only selects it, unless the spot under it is tinted.
  const auto fault = fault_under(editor, lane, point);
  if (fault && clicked && (drag.kind == Drag::Kind::pan || fault->second != 0))
    put_box_at(editor, fault->first);
  editor.document.end_gesture();
}

}  // namespace

void choose_tool(Editor& editor, Tool tool) {
  editor.tools.tool = tool;
  editor.tools.region = {};
}

std::string tool_hint(const Editor& editor) {
  if (editor.playback.mode == Playback::Mode::driving)
    return "Arrows or WASD move, space jumps, down drops through. P or Escape stops.";
  switch (editor.tools.tool) {
    case Tool::select:
      return "Drag a box, a handle, or the dot at its arrow's tip. Drag the ground to pan; the wheel zooms.";
    case Tool::add_box:
      return "Drag out a new box, or click for one of the usual size.";
    case Tool::region:
      return "Drag to mark tiles, and drag the marked ones to move them. Ctrl+C copies them as text.";
    case Tool::bits:
      return "Click a side of a wall to flip its bit; the right button restores it. Only push bits read "
             "these.";
    default:
      return "Drag to paint. The right button erases, and the middle one pans.";
  }
}

void handle_pointer(Editor& editor, std::size_t canvas, std::size_t lane) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool dragging_here = editor.tools.drag && editor.tools.drag->canvas == canvas;
  if (!ImGui::IsMousePosValid()) {
    if (!ImGui::IsItemActive() && dragging_here) editor.tools.drag.reset();
    return;
  }
  const Vec2 point =
      Viewport{editor.view.camera, editor.view.canvases[canvas].screen}.to_world(vec(io.MousePos));
  if (ImGui::IsItemHovered() || dragging_here) editor.view.pointer = point;
  if (ImGui::IsItemHovered() && !editor.tools.drag) {
    if (io.MouseWheel != 0) zoom_at(editor, point, std::pow(1.2, io.MouseWheel));
    show_what_is_under(editor, lane, point);
  }
  if (ImGui::IsItemActivated()) press(editor, canvas, lane, point);
  if (!editor.tools.drag || editor.tools.drag->canvas != canvas) return;
  follow_drag(editor, point);
  if (!ImGui::IsItemActive()) release(editor, lane, point);
}

void nudge(Editor& editor, Direction direction, bool far) {
  if (!is_empty(editor.tools.region)) return shift_region(editor, neighbour({}, direction));
  const Map& map = *editor.scene().map;
  const Axis axis = axis_of(direction);
  const double distance = (is_positive(direction) ? 1 : -1) * (far ? map.layout().tile[axis] : pixel_of(map));
  edit_box(editor, "Nudge the box", [&](SceneBox& box) {
    if (!std::holds_alternative<Logged>(box.drive)) box.box.at[axis] += distance;
  });
}

void delete_selection(Editor& editor) {
  is_empty(editor.tools.region) ? delete_box(editor) : erase_region(editor);
}

}  // namespace tilescope
