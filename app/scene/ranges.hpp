// The limits of the file format. Each function returns what is wrong, or an empty text.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

std::string map_size_problem(Cell size);
std::string tile_problem(Vec2 tile);
std::string position_problem(Vec2 position, Vec2 tile);
std::string size_problem(Vec2 size, Vec2 tile);
std::string radius_problem(const Box& box);
/// The box with a radius that a user gave. One that only a 32-bit float's rounding makes too large is cut
/// down.
Box with_radius(Box box, double radius);
std::string move_problem(Vec2 move, Vec2 tile);
std::string layout_problem(const Layout& layout, Cell size);
std::string solid_problem(const Solid& solid, Vec2 tile);
std::string logged_problem(const LoggedMove& logged, Vec2 tile);
/// Everything above for a whole scene, and the counts of boxes, frames and substeps.
std::string scene_problem(const Scene& scene);
std::string substep_problem(const Scene& scene, const Lane& lane);

/// Throws an Error if there is a problem.
void refuse(const std::string& problem);

}  // namespace tilescope
