// Handing the pointer and the editing keys to the present tool.
#include <fmt/format.h>

#include "base/text.hpp"
#include "editor/tools/tools.hpp"
#include "render/verdict_style.hpp"

namespace tilescope {
namespace {

/// A place on a fault map.
struct Spot {
  Vec2 start;
  Sample sample;
};

std::optional<Spot> spot_under(const OpenScene& open, std::size_t lane, Vec2 point) {
  if (open.tools.tool != Tool::select || lane >= open.scene().lanes.size()) return std::nullopt;
  const FaultPicture* picture = open.fault_maps.picture_of(open.scene().lanes[lane].id);
  const FaultMap* faults = picture != nullptr ? picture->map.get() : nullptr;
  const std::optional<Cell> index = faults != nullptr ? faults->sample_under(point) : std::nullopt;
  if (!index || faults->at(*index) == Sample::in_wall) return std::nullopt;
  return Spot{faults->lattice.start(*index), faults->at(*index)};
}

ImGuiMouseCursor cursor_for(const Drag& drag) {
  if (drag.kind == Drag::Kind::pan) return ImGuiMouseCursor_Arrow;
  if (drag.kind == Drag::Kind::aim || drag.kind == Drag::Kind::lay_path) return ImGuiMouseCursor_Hand;
  if (drag.kind == Drag::Kind::move_box) return ImGuiMouseCursor_ResizeAll;
  if (drag.edge.x == 0) return ImGuiMouseCursor_ResizeNS;
  if (drag.edge.y == 0) return ImGuiMouseCursor_ResizeEW;
  return drag.edge.x == drag.edge.y ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeNESW;
}

std::string solid_note(const SceneSolid& solid) {
  return fmt::format("{}: a {}solid of {}{}.", printable(solid.name), solid.one_way ? "one-way " : "",
                     brief_size(solid.box.size), solid.moves->empty() ? "" : " that moves");
}

void show_what_is_under(OpenScene& open, const Look& look, std::size_t lane, Vec2 point) {
  if (open.tools.tool != Tool::select) return;
  if (const std::optional<Drag> handle = solid_handle_at(open, look, point)) {
    ImGui::SetMouseCursor(cursor_for(*handle));
    if (handle->kind == Drag::Kind::lay_path)
      open.view.pointer_note = is_shuttle(*selected_solid(open)->moves)
                                   ? "Drag this dot to where the solid is to go."
                                   : "Dragging this dot replaces the solid's moves with a straight path.";
  } else if (const std::optional<BoxGrip> grip = box_grip_at(open, look, lane, point)) {
    ImGui::SetMouseCursor(cursor_for(grip->drag));
    if (grip->drag.kind == Drag::Kind::pan) {
      open.view.pointer_note = "This box comes from a game's log, so it stays where the game had it.";
    } else if (open.frame_number() > 1 && grip->drag.kind != Drag::Kind::aim) {
      open.view.pointer_note = "Dragging changes the box at frame 1, and the whole run follows.";
    }
  } else if (const std::optional<std::size_t> solid = solid_at(open, look, point)) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    open.view.pointer_note = solid_note((*open.scene().solids)[*solid]);
  } else if (const std::optional<Spot> spot = spot_under(open, lane, point)) {
    open.view.pointer_note = fmt::format("From {}: {}{}. Click to put the box there.", brief(spot->start),
                                         verdict_of(spot->sample) ? "" : "the ", name_of(spot->sample));
  }
}

/// Adds a box of the usual size, which a drag then resizes from its corner.
Drag start_new_box(OpenScene& open, Snap snap, Vec2 point) {
  const std::size_t boxes_before = open.scene().boxes.size();
  add_box(open, snap, {point, box_standing_near(*open.scene().map, point).size});
  open.tools.tool = Tool::select;
  if (open.scene().boxes.size() == boxes_before) return {.from = point};
  return {
      .kind = Drag::Kind::new_box, .from = point, .box = {open.selected_box()->box.at, {}}, .edge = {1, 1}};
}

Drag start_new_solid(OpenScene& open, Snap snap, Vec2 point) {
  add_solid(open, snap, point);
  const SceneSolid* added = selected_solid(open);
  if (added == nullptr) return {.from = point};
  return {.kind = Drag::Kind::new_box,
          .from = point,
          .box = {added->box.at, {}},
          .is_of_solid = true,
          .edge = {1, 1}};
}

/// Selects what is under the pointer: a handle of the selected solid, or else a box, or else a solid.
Drag grab(OpenScene& open, const Look& look, std::size_t lane, Vec2 point) {
  if (const std::optional<Drag> handle = solid_handle_at(open, look, point)) return *handle;
  if (const std::optional<BoxGrip> grip = box_grip_at(open, look, lane, point)) {
    open.tools.solid.reset();
    open.select_box(grip->box);
    open.select_lane(lane);
    return grip->drag;
  }
  const std::optional<std::size_t> solid = solid_at(open, look, point);
  if (!solid) return {.from = point};
  open.tools.solid = solid;
  return {.kind = Drag::Kind::move_box, .from = point, .box = selected_solid(open)->box, .is_of_solid = true};
}

void press(OpenScene& open, const Look& look, Snap snap, std::size_t canvas, std::size_t lane, Vec2 point) {
  const bool left = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const bool right = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  const Tool tool = open.tools.tool;
  open.document.end_gesture();
  Drag drag{.from = point};
  if (tool == Tool::select && left) {
    drag = grab(open, look, lane, point);
  } else if (tool == Tool::add_solid && left) {
    drag = start_new_solid(open, snap, point);
  } else if (tool == Tool::add_box && left) {
    drag = start_new_box(open, snap, point);
  } else if (left || (right && (paints(tool) || tool == Tool::bits))) {
    press_on_tiles(open, drag, right);
  }
  // An edit must not make the view slide under the pointer.
  if (drag.kind != Drag::Kind::pan) {
    open.view.framing = Framing::by_hand;
    open.playback.mode = Playback::Mode::paused;
  }
  drag.canvas = canvas;
  open.tools.drag = drag;
}

void follow_drag(OpenScene& open, const Look& look, Snap snap, Vec2 point) {
  Drag& drag = *open.tools.drag;
  drag.started = drag.started || longest(point - drag.from) * open.view.camera.zoom >= 3 * look.scale;
  if (!drag.started) return;
  switch (drag.kind) {
    case Drag::Kind::pan:
      open.view.camera.center = open.view.camera.center + drag.from - point;
      open.view.framing = Framing::by_hand;
      return;
    case Drag::Kind::move_box:
    case Drag::Kind::resize_box:
    case Drag::Kind::aim:
    case Drag::Kind::new_box:
    case Drag::Kind::lay_path:
      return drag.is_of_solid ? drag_solid(open, snap, point) : drag_box(open, snap, point);
    case Drag::Kind::paint:
    case Drag::Kind::mark_region:
    case Drag::Kind::move_region:
      return drag_tiles(open, point);
  }
}

void release(OpenScene& open, std::size_t lane, Vec2 point) {
  const Drag drag = *open.tools.drag;
  open.tools.drag.reset();
  const bool clicked = !drag.started && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  // Panning or painting in another lane must not take the jumps and hunts away from the user's own.
  if (clicked && drag.kind == Drag::Kind::pan) {
    open.select_lane(lane);
    open.tools.solid.reset();
  }
  if (drag.kind == Drag::Kind::paint && open.tools.tool == Tool::ramp) lay_ramp(open, drag, point);
  if (const std::optional<Spot> spot = spot_under(open, lane, point); spot && clicked) {
    // On a box a click only selects it, unless the spot under it is tinted.
    const bool on_tinted_box =
        drag.kind == Drag::Kind::move_box && !drag.is_of_solid && is_tinted(spot->sample);
    if (drag.kind == Drag::Kind::pan || on_tinted_box) put_box_at(open, spot->start);
  }
  open.document.end_gesture();
}

}  // namespace

void choose_tool(OpenScene& open, Tool tool) {
  open.tools.tool = tool;
  open.tools.region = {};
  open.tools.solid.reset();
}

void choose_tile(OpenScene& open, Tile tile) {
  if (!paints(open.tools.tool)) choose_tool(open, Tool::brush);
  open.tools.tile = tile;
}

std::string_view tool_hint(const OpenScene& open) {
  if (open.playback.mode == Playback::Mode::driving)
    return "Arrows or WASD move, space jumps, down drops through, C crouches. P or Escape stops.";
  if (selected_solid(open) != nullptr)
    return "Drag the solid or a handle. Drag its dot to make it move, and press Space to watch.";
  return row_of(tool_infos, open.tools.tool).hint;
}

void handle_pointer(OpenScene& open, const Look& look, Snap snap, std::size_t canvas, std::size_t lane) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool dragging_here = open.tools.drag && open.tools.drag->canvas == canvas;
  if (!ImGui::IsMousePosValid()) {
    if (!ImGui::IsItemActive() && dragging_here) open.tools.drag.reset();
    return;
  }
  const Vec2 point = open.viewport(canvas).to_world(vec(io.MousePos));
  if (ImGui::IsItemHovered() || dragging_here) open.view.pointer = point;
  if (ImGui::IsItemHovered() && !open.tools.drag) {
    if (io.MouseWheel != 0) zoom_at(open, point, std::pow(1.2, io.MouseWheel));
    show_what_is_under(open, look, lane, point);
  }
  if (ImGui::IsItemActivated()) press(open, look, snap, canvas, lane, point);
  if (!open.tools.drag || open.tools.drag->canvas != canvas) return;
  follow_drag(open, look, snap, point);
  if (!ImGui::IsItemActive()) release(open, lane, point);
}

void nudge(OpenScene& open, Direction direction, bool far) {
  if (!is_empty(marked_region(open))) return shift_region(open, neighbour({}, direction));
  const Map& map = *open.scene().map;
  const Axis axis = axis_of(direction);
  const double distance = (is_positive(direction) ? 1 : -1) * (far ? map.layout().tile[axis] : pixel_of(map));
  if (selected_solid(open) != nullptr)
    return edit_solid(open, "Nudge the solid", [&](SceneSolid& solid) { solid.box.at[axis] += distance; });
  open.edit_box("Nudge the box", [&](SceneBox& box) {
    if (!std::holds_alternative<Logged>(box.drive)) box.box.at[axis] += distance;
  });
}

void duplicate_selection(OpenScene& open) {
  selected_solid(open) != nullptr ? duplicate_solid(open) : duplicate_box(open);
}

void delete_selection(OpenScene& open) {
  if (selected_solid(open) != nullptr) return delete_solid(open);
  if (is_empty(marked_region(open))) return delete_box(open);
  erase_region(open);
}

}  // namespace tilescope
