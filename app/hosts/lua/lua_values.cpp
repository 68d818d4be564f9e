#include "hosts/lua/lua_values.hpp"

#include <lua.hpp>

#include "base/error.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "scene/lua_keys.hpp"

namespace tilescope {
namespace {

constexpr int deepest_table = 128;

std::string_view lua_text(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

std::string table_to_json(lua_State* lua, int index, std::string_view empty_table, int depth) {
  if (depth > deepest_table || lua_checkstack(lua, 4) == 0)
    fail("tables nest deeper than the limit of {}", deepest_table);
  const std::size_t length = lua_objlen(lua, index);
  std::vector<std::string> items(length, "null");
  JsonMembers members;
  bool is_list = length > 0;
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    const int key = lua_gettop(lua) - 1;
    const bool named = lua_type(lua, key) == LUA_TSTRING;
    // JSON keys are text, so any other key goes in brackets.
    members.emplace_back(named ? std::string(lua_text(lua, key))
                               : fmt::format("[{}]", lua_to_json(lua, key, empty_table, depth + 1)),
                         lua_to_json(lua, key + 1, empty_table, depth + 1));
    const double position = named ? 0 : lua_tonumber(lua, key);
    is_list = is_list && position >= 1 && position <= static_cast<double>(length) &&
              position == std::floor(position);
    if (is_list) items[static_cast<std::size_t>(position) - 1] = members.back().second;
  }
  if (members.empty()) return std::string(empty_table);
  std::sort(members.begin(), members.end());
  return is_list ? json_list(items) : JsonObject().members(members).line();
}

}  // namespace

std::string lua_to_json(lua_State* lua, int index, std::string_view empty_table, int depth) {
  switch (lua_type(lua, index)) {
    case LUA_TNIL:
      return "null";
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
      if (!std::isfinite(lua_tonumber(lua, index))) fail("a note holds a number that is not finite");
      return exact(lua_tonumber(lua, index));
    case LUA_TSTRING:
      return json_string(lua_text(lua, index));
    case LUA_TTABLE:
      return table_to_json(lua, index, empty_table, depth);
    default:
      fail("a note holds a {}; only numbers, text, booleans and tables can be shown",
           luaL_typename(lua, index));
  }
}

void push_json(lua_State* lua, const Json& value) {
  if (lua_checkstack(lua, 4) == 0) fail("the state nests too deep");
  if (value.is(Json::Kind::array)) {
    lua_newtable(lua);
    for (int position = 0; const Json item : value) {
      push_json(lua, item);
      lua_rawseti(lua, -2, ++position);
    }
  } else if (value.is(Json::Kind::object)) {
    lua_newtable(lua);
    for (const auto& [key, item] : value.members()) {
      const std::optional<double> number = lua_number_key(key);
      if (number) lua_pushnumber(lua, *number);
      if (!number) lua_pushlstring(lua, key.data(), key.size());
      push_json(lua, item);
      lua_rawset(lua, -3);
    }
  } else if (value.is(Json::Kind::string)) {
    lua_pushlstring(lua, value.text().data(), value.text().size());
  } else if (value.is_number()) {
    lua_pushnumber(lua, value.number());
  } else {
    value ? lua_pushboolean(lua, value.boolean() ? 1 : 0) : lua_pushnil(lua);
  }
}

}  // namespace tilescope
