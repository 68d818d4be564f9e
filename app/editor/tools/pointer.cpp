// Handing the pointer and the editing keys to the present tool.
#include <fmt/format.h>

#include "base/text.hpp"
#include "editor/tools/tools.hpp"
#include "levels/import.hpp"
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
  if (drag.kind == Drag::Kind::aim || drag.kind == Drag::Kind::lay_path || drag.kind == Drag::Kind::round_box)
    return ImGuiMouseCursor_Hand;
  if (drag.kind == Drag::Kind::move_box) return ImGuiMouseCursor_ResizeAll;
  if (drag.edge.x == 0) return ImGuiMouseCursor_ResizeNS;
  if (drag.edge.y == 0) return ImGuiMouseCursor_ResizeEW;
  return drag.edge.x == drag.edge.y ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeNESW;
}

/// A handle of the selected solid, or else a box, or else a solid.
std::optional<Grip> grip_at(const OpenScene& open, const Look& look, std::size_t lane, Vec2 point) {
  if (const std::optional<Drag> handle = solid_handle_at(open, look, point))
    return Grip{*handle, *open.tools.solid};
  if (std::optional<Grip> box = box_grip_at(open, look, lane, point)) return box;
  const std::optional<std::size_t> solid = solid_at(open, look, point);
  if (!solid) return std::nullopt;
  const Box place = (*open.scene().solids)[*solid].box;
  return Grip{{.kind = Drag::Kind::move_box, .from = point, .box = place, .is_of_solid = true}, *solid};
}

std::string grip_note(const OpenScene& open, const Grip& grip) {
  const Drag::Kind kind = grip.drag.kind;
  if (kind == Drag::Kind::pan) return "This box comes from a game's log, so it stays where the game had it.";
  if (kind == Drag::Kind::round_box)
    return "Drag this ring inward to round the corners, up to a circle or a capsule.";
  if (!grip.drag.is_of_solid)
    return open.frame_number() > 1 && kind != Drag::Kind::aim
               ? "Dragging changes the box at frame 1, and the whole run follows."
               : "";
  const SceneSolid& solid = (*open.scene().solids)[grip.index];
  if (kind == Drag::Kind::resize_box) return "";
  if (kind == Drag::Kind::lay_path)
    return is_shuttle(*solid.moves) ? "Drag this dot to where the solid is to go."
                                    : "Dragging this dot replaces the solid's moves with a straight path.";
  return fmt::format("{}: a {}solid of {}{}.", printable(solid.name), solid.one_way ? "one-way " : "",
                     brief_size(solid.box.size), solid.moves->empty() ? "" : " that moves");
}

void show_what_is_under(OpenScene& open, const Look& look, std::size_t lane, Vec2 point) {
  if (open.tools.tool != Tool::select) return;
  if (const std::optional<Grip> grip = grip_at(open, look, lane, point)) {
    ImGui::SetMouseCursor(cursor_for(grip->drag));
    open.view.pointer_note = grip_note(open, *grip);
  } else if (const std::optional<Spot> spot = spot_under(open, lane, point)) {
    open.view.pointer_note = fmt::format("From {}: {}{}. Click to put the box there.", brief(spot->start),
                                         verdict_of(spot->sample) ? "" : "the ", name_of(spot->sample));
  }
}

/// Adds a box or a solid of the usual size, which a drag then resizes from its corner.
Drag start_new_box(OpenScene& open, Snap snap, Vec2 point, bool is_solid) {
  const std::size_t boxes_before = open.scene().boxes.size();
  is_solid ? add_solid(open, snap, point)
           : add_box(open, snap, {point, usual_box_size(open.scene().map->layout().tile)});
  open.tools.tool = Tool::select;
  if (is_solid ? selected_solid(open) == nullptr : open.scene().boxes.size() == boxes_before)
    return {.from = point};
  const Vec2 corner = is_solid ? selected_solid(open)->box.at : open.selected_box()->box.at;
  return {.kind = Drag::Kind::new_box,
          .from = point,
          .box = {corner, {}},
          .is_of_solid = is_solid,
          .edge = {1, 1}};
}

void place_selection(OpenScene& open, const Drag& drag, const Box& place) {
  const std::string verb = drag.kind == Drag::Kind::move_box  ? "Move the "
                           : drag.kind == Drag::Kind::new_box ? "Add a "
                                                              : "Resize the ";
  if (drag.is_of_solid)
    return edit_solid(open, verb + "solid", [&](SceneSolid& solid) { solid.box = place; });
  open.edit_box(verb + "box", [&](SceneBox& box) { box.box = place; });
}

/// Selects what is under the pointer.
Drag grab(OpenScene& open, const Look& look, std::size_t lane, Vec2 point) {
  const std::optional<Grip> grip = grip_at(open, look, lane, point);
  if (!grip) return {.from = point};
  open.tools.solid = grip->drag.is_of_solid ? std::optional(grip->index) : std::nullopt;
  if (grip->drag.is_of_solid) return grip->drag;
  open.select_box(grip->index);
  open.select_lane(lane);
  return grip->drag;
}

void press(OpenScene& open, const Look& look, Snap snap, std::size_t canvas, std::size_t lane, Vec2 point) {
  const bool left = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const bool right = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  const Tool tool = open.tools.tool;
  open.document.end_gesture();
  Drag drag{.from = point};
  if (tool == Tool::select && left) {
    drag = grab(open, look, lane, point);
  } else if ((tool == Tool::add_box || tool == Tool::add_solid) && left) {
    drag = start_new_box(open, snap, point, tool == Tool::add_solid);
  } else if (left || (right && (paints(tool) || tool == Tool::bits))) {
    press_on_tiles(open, drag, right);
  }
  // An edit must not make the view slide under the pointer.
  if (drag.kind != Drag::Kind::pan) {
    open.view.framing = Framing::by_hand;
    open.playback.pause();
  }
  drag.canvas = canvas;
  open.tools.drag = drag;
}

void follow_drag(OpenScene& open, const Look& look, Snap snap, Vec2 point) {
  Drag& drag = *open.tools.drag;
  drag.started = drag.started || longest(point - drag.from) * open.view.camera.zoom >= 3 * look.scale;
  if (!drag.started) return;
  const Map& map = *open.scene().map;
  const Vec2 by = point - drag.from;
  switch (drag.kind) {
    case Drag::Kind::pan:
      open.view.camera.center = open.view.camera.center + drag.from - point;
      open.view.framing = Framing::by_hand;
      return;
    case Drag::Kind::move_box:
    case Drag::Kind::resize_box:
    case Drag::Kind::round_box:
    case Drag::Kind::new_box:
      return place_selection(open, drag, dragged_box(map, snap, drag, by));
    case Drag::Kind::aim:
      return aim_box(open, snapped_move(map, snap, drag.move + by));
    case Drag::Kind::lay_path:
      return lay_path(open, drag.path, snapped_move(map, snap, drag.path.reach + by));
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
  if (open.playback.is_driving())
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
