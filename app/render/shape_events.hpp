// The decisions that solvers make among shapes and solids, drawn for trace_sketch.cpp.
#pragma once

#include "render/sketch.hpp"

namespace tilescope {

/// An arrow of a fixed length on the screen, from where the box touches a face with that normal.
void draw_normal(Sketch& sketch, const Box& box, Vec2 normal, const Surface* surface = nullptr);

/// Draws nothing for the events of whole tiles. `path_end` is where the box was last drawn. `is_latest` says
/// that the event is the one that was stepped to.
void draw_shape_event(Sketch& sketch, const Event& event, const Box& path_end, bool is_latest);

/// Where such an event, or any push, leaves the box. Other events give nothing.
std::optional<Box> box_after_shape_event(const Event& event);

}  // namespace tilescope
