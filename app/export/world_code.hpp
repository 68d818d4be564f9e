// States, shapes and solids as source code, for exported tests.
#pragma once

#include "base/json.hpp"
#include "export/language.hpp"
#include "scene/scene.hpp"

namespace tilescope {

std::string lua_value(const Json& value);

/// In C++, statements that give `map` its shapes. In Lua, two values: the list of shapes, and each cell's
/// place in it, by row and then by column. In Python, the items of a list, each with its name, pieces and
/// cells.
std::string shapes_code(const Map& map, Language language);
/// The items of a list, each with its box, `one_way`, `loop` and moves.
std::string scene_solids_code(const std::vector<SceneSolid>& solids, Language language);
/// A list, of which each item has its box, move and `one_way`.
std::string step_solids_code(Solids solids, Language language);

}  // namespace tilescope
