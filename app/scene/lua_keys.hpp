// The keys in square brackets by which a state's JSON holds what only Lua has.
#pragma once

#include "base/text.hpp"

namespace tilescope {

/// The number that a key such as "[3]" stands for.
inline std::optional<double> lua_number_key(std::string_view key) {
  if (!key.starts_with('[') || !key.ends_with(']')) return std::nullopt;
  return parse_number(key.substr(1, key.size() - 2));
}

/// Whether a state has a part that lua_state.lua must revive, such as a metatable.
inline bool has_lua_marks(std::string_view state) {
  return contains(state, "\"[lua:");
}

}  // namespace tilescope
