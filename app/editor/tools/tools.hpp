// What the pointer and the editing keys do.
#pragma once

#include "base/enum_table.hpp"
#include "editor/state/open_scene.hpp"
#include "editor/state/settings.hpp"
#include "render/sketch.hpp"
#include "scene/tile_shapes.hpp"

namespace tilescope {

// camera.cpp
void zoom_at(OpenScene& open, Vec2 point, double factor);
/// The level and its boxes, without most of any thick wall around them.
Box level_area(const OpenScene& open);
/// Fills the view with what the selected box does on the frame on show.
void frame_event(OpenScene& open);
/// Goes back to the view from before a pause, since a close one is no place to play in.
void leave_event(OpenScene& open);
void frame_area(OpenScene& open, const Box& area);
/// What the camera is to be fitted to, unless the user steers it. Call it before the lanes are laid out.
std::optional<Box> choose_subject(OpenScene& open);
/// Fits the view to that, or else keeps the box in sight as frames go by.
void steer_camera(OpenScene& open, const Look& look, Vec2 canvas_size, const std::optional<Box>& subject);

// box_tool.cpp
struct Grip {
  Drag drag;
  std::size_t index = 0;  ///< Of the box, or of the solid.
};

/// What a press at `point` in a lane would grab.
std::optional<Grip> box_grip_at(const OpenScene& open, const Look& look, std::size_t lane, Vec2 point);
/// Sets its move on the frame on show.
void aim_box(OpenScene& open, Vec2 move);
void draw_box_handles(const OpenScene& open, Sketch& sketch, std::size_t lane);
/// Starts the selected box here, with the move that is on show.
void put_box_at(OpenScene& open, Vec2 at);
void add_box(OpenScene& open, Snap snap, const Box& box);
void add_box_in_view(OpenScene& open, Snap snap);
void delete_box(OpenScene& open);
void duplicate_box(OpenScene& open);
/// A box that suits the map, standing on a floor near `point` if there is one.
Box box_standing_near(const Map& map, Vec2 point);
/// A pixel, or a sixteenth of a tile where tiles are only a few units wide.
double pixel_of(const Map& map);

// solid_tool.cpp

/// Null if there is none. While there is one, the editing keys are about it and not the box.
const SceneSolid* selected_solid(const OpenScene& open);
/// Does nothing if none is selected.
void edit_solid(OpenScene& open, const std::string& label, const std::function<void(SceneSolid&)>& change);
/// That of the selected solid. A still solid's has no reach, and at first a speed that suits the map.
Shuttle selected_path(const OpenScene& open);
void set_selected_path(OpenScene& open, const std::string& label, const Shuttle& path);
/// The drag that a press on a handle of the selected solid would begin.
std::optional<Drag> solid_handle_at(const OpenScene& open, const Look& look, Vec2 point);
/// On the frame on show. The selected one comes first, and then the topmost.
std::optional<std::size_t> solid_at(const OpenScene& open, const Look& look, Vec2 point);
void lay_path(OpenScene& open, Shuttle path, Vec2 reach);
void draw_solid_handles(const OpenScene& open, Sketch& sketch);
void add_solid(OpenScene& open, Snap snap, Vec2 corner);
void add_solid_in_view(OpenScene& open, Snap snap);
void delete_solid(OpenScene& open);
void duplicate_solid(OpenScene& open);

// own_shapes.cpp

/// None if the map lacks it.
ShapeId id_in(const Map& map, const Shape& shape);
/// Whether painting it would give the map another shape of its own. False for null.
bool is_new_to(const Map& map, const ShapeRef& shape);
/// Those that are not stock shapes.
std::vector<ShapeRef> own_shapes(const Map& map);
bool has_own_shape_chosen(const OpenScene& open);
void choose_shape(OpenScene& open, ShapeRef shape);
/// Adds it to the map, or puts it in every cell that has `replaced`.
void save_shape(OpenScene& open, const ShapeRef& shape, const ShapeRef& replaced = nullptr);
void remove_chosen_shape(OpenScene& open);
void remove_unused_shapes(OpenScene& open);

// ramp_tool.cpp

/// From where the drag began.
void lay_ramp(OpenScene& open, const Drag& drag, Vec2 point);
/// The pointer must be over a canvas.
void draw_ramp_cursor(const OpenScene& open, Sketch& sketch);

// tile_tool.cpp
constexpr bool paints(Tool tool) {
  return row_of(tool_infos, tool).work == ToolInfo::Work::paints;
}
/// The marked tiles that are in the map, which may have shrunk since.
CellRange marked_region(const OpenScene& open);
void mark_all_tiles(OpenScene& open);
/// As one step of the history, together with any shapes that they bring.
void edit_cells(OpenScene& open, const std::string& label, const std::vector<CellEdit>& edits);
void press_on_tiles(OpenScene& open, Drag& drag, bool right_button);
void drag_tiles(OpenScene& open, Vec2 point);
void draw_tile_cursor(const OpenScene& open, Sketch& sketch);
/// Puts them on the clipboard as text, and returns them with what the text cannot hold.
TileGrid copy_tiles(OpenScene& open);
/// From the clipboard. `copied` is what copy_tiles() gave last.
void paste_tiles(OpenScene& open, const TileGrid& copied);
void erase_region(OpenScene& open);
void shift_region(OpenScene& open, Cell by);
/// Mirrors the marked tiles, or else the shape that is painted with.
void flip_selection(OpenScene& open, Axis axis);

// pointer.cpp
void choose_tool(OpenScene& open, Tool tool);
/// Takes the brush too, unless the present tool paints.
void choose_tile(OpenScene& open, Tile tile);
std::string_view tool_hint(const OpenScene& open);
/// Call with a canvas as the last ImGui item.
void handle_pointer(OpenScene& open, const Look& look, Snap snap, std::size_t canvas, std::size_t lane);
void nudge(OpenScene& open, Direction direction, bool far);
void duplicate_selection(OpenScene& open);
void delete_selection(OpenScene& open);

// handles.cpp has what dragging a box and dragging a solid share.

/// How near a handle a press must be, in the world.
inline double grip_radius(const Camera& camera, const Look& look) {
  return 6 * look.scale / camera.zoom;
}

/// Whether `point` is on the dot that a move or a path is dragged by. A tiny box with a tiny move has none.
bool is_on_dot(const Box& box, Vec2 move, Vec2 point, double radius);
/// The handle at `point`, as -1, 0 or 1 on each axis.
std::optional<Pair<int>> handle_at(const Box& box, Vec2 point, const Camera& camera, const Look& look);
bool is_on_radius_handle(const Box& box, Vec2 point, const Camera& camera, const Look& look);
void draw_handles(const Sketch& sketch, const Box& box, std::optional<Vec2> dot);

Vec2 snapped_move(const Map& map, Snap snap, Vec2 move);
/// With tiles, whichever edge is nearer to a line snaps, so that a box can stand on a floor.
Vec2 snapped_position(const Map& map, Snap snap, const Box& box);
/// The drag's box, moved `by` as a whole, at the edges that it holds, or at its corners.
Box dragged_box(const Map& map, Snap snap, const Drag& drag, Vec2 by);
/// `after`, with the radius that `before` keeps at that size.
Box resized_as(const Box& before, Box after);

}  // namespace tilescope
