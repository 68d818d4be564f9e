// Lua values to and from JSON, for a solver's notes, and for its state once lua_state.lua has made it plain.
#pragma once

#include "base/json.hpp"

struct lua_State;

namespace tilescope {

/// `index` must be absolute. Throws an Error for functions, cycles and numbers that are not finite.
std::string lua_to_json(lua_State* lua, int index, std::string_view empty_table = "{}", int depth = 0);
void push_json(lua_State* lua, const Json& value);

}  // namespace tilescope
