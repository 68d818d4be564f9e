// What the pointer and the editing keys do.
#pragma once

#include "editor/editor.hpp"
#include "render/sketch.hpp"

namespace tilescope {

// camera.cpp
void zoom_at(Editor& editor, Vec2 point, double factor);
void zoom_to_box(Editor& editor);
/// Fits the view if that is wanted, and keeps the box in sight as frames go by.
void steer_camera(Editor& editor, Vec2 canvas_size);

// box_tool.cpp
/// What a press at `point` in a lane would grab, and of which box.
std::optional<std::pair<Drag, std::size_t>> box_grip_at(const Editor& editor, std::size_t lane, Vec2 point);
void drag_box(Editor& editor, Vec2 point);
void draw_box_handles(const Editor& editor, Sketch& sketch, std::size_t lane);
/// Starts the selected box here, with the move that is on show.
void put_box_at(Editor& editor, Vec2 at);
void add_box(Editor& editor, const Box& box);
void add_box_in_view(Editor& editor);
void delete_box(Editor& editor);
void duplicate_box(Editor& editor);
/// A box that suits the map, standing on a floor near `point` if there is one.
Box box_standing_near(const Map& map, Vec2 point);

// tile_tool.cpp
constexpr bool paints(Tool tool) {
  return tool >= Tool::brush && tool <= Tool::fill;
}
void press_on_tiles(Editor& editor, Drag& drag, bool right_button);
void drag_tiles(Editor& editor, Vec2 point);
void draw_tile_cursor(const Editor& editor, Sketch& sketch);
void copy_tiles(Editor& editor);
void paste_tiles(Editor& editor);
void erase_region(Editor& editor);
void shift_region(Editor& editor, Cell by);

// pointer.cpp
void choose_tool(Editor& editor, Tool tool);
std::string tool_hint(const Editor& editor);
/// Call with a canvas as the last ImGui item.
void handle_pointer(Editor& editor, std::size_t canvas, std::size_t lane);
void nudge(Editor& editor, Direction direction, bool far);
void delete_selection(Editor& editor);

/// A pixel, or a sixteenth of a tile where tiles are only a few units wide.
inline double pixel_of(const Map& map) {
  return default_tolerance(map) * 1024 >= 4 ? 1 : default_tolerance(map) * 64;
}

}  // namespace tilescope
