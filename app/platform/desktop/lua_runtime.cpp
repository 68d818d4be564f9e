#include "platform/lua_runtime.hpp"

#include <lua.hpp>

namespace tilescope {
namespace {

constexpr const char* cast_key = "tilescope.cast";
constexpr const char* watch_key = "tilescope.watch";

void check_watch(lua_State* lua, lua_Debug* /*event*/) {
  lua_getfield(lua, LUA_REGISTRYINDEX, watch_key);
  const auto* watch = static_cast<const ScriptWatch*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  watch->check(lua);
}

}  // namespace

struct LuaRuntime::Watched {
  ScriptWatch watch;
};

LuaRuntime::LuaRuntime(const Path& /*folder*/, const ScriptWatch& watch)
    : watched_(std::make_unique<Watched>(Watched{watch})), lua_(luaL_newstate()) {
  luaL_openlibs(lua_);
  // It is taken now, since a script may replace any global.
  luaL_loadstring(lua_, "return require('ffi').cast");
  lua_call(lua_, 0, 1);
  lua_setfield(lua_, LUA_REGISTRYINDEX, cast_key);
  if (!watch.check) return;
  lua_pushlightuserdata(lua_, &watched_->watch);
  lua_setfield(lua_, LUA_REGISTRYINDEX, watch_key);
  luaJIT_setmode(lua_, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
  lua_sethook(lua_, check_watch, LUA_MASKCOUNT, instructions_between_checks);
}

LuaRuntime::~LuaRuntime() {
  lua_close(lua_);
}

/// Indexing a C pointer is something that the JIT compiles inline.
template <class Number>
void LuaRuntime::push_array(const Number* numbers) const {
  lua_getfield(lua_, LUA_REGISTRYINDEX, cast_key);
  lua_pushstring(lua_, sizeof(Number) == 1 ? "const uint8_t*" : "const uint16_t*");
  lua_pushlightuserdata(lua_, const_cast<Number*>(numbers));
  lua_call(lua_, 2, 1);
}

template void LuaRuntime::push_array(const std::uint8_t*) const;
template void LuaRuntime::push_array(const std::uint16_t*) const;

}  // namespace tilescope
