// Values, shapes and solids as source code, for exported tests. What takes no `lua` reads the same in both.
#pragma once

#include "base/json.hpp"
#include "scene/scene.hpp"

namespace tilescope {

/// A string literal. Every byte that could end it, or a line, is written as a number.
std::string literal(std::string_view text, bool lua);
std::string pair_code(Vec2 pair);
std::string lua_value(const Json& value);

/// Statements that give `map` its shapes.
std::string cpp_shapes_code(const Map& map);
/// Two values: the list of shapes, and each cell's place in it, by row and then by column.
std::string lua_shapes_code(const Map& map);
/// The items of a list, each with its box, `one_way`, `loop` and moves.
std::string scene_solids_code(const std::vector<SceneSolid>& solids);
/// A list, of which each item has its box, move and `one_way`.
std::string step_solids_code(Solids solids);

}  // namespace tilescope
