#include "platform/lua_runtime.hpp"

#include <lua.hpp>

#include <cstdlib>

#include "base/embedded.hpp"

extern "C" int luaopen_bit(lua_State* lua);

namespace tilescope {

/// A script that was ended has left its state half changed, and that cannot be closed. So all its memory is
/// kept in a ring, and freed without Lua's help.
struct LuaRuntime::Watched {
  struct alignas(8) Block {
    Block* before = this;
    Block* after = this;
  };

  ScriptWatch watch;
  Block ring{};
  std::size_t bytes = 0;
  lua_Hook scripts_hook = nullptr;

  explicit Watched(ScriptWatch given) : watch(std::move(given)) {}
  Watched(const Watched&) = delete;
  Watched& operator=(const Watched&) = delete;
  ~Watched() {
    for (Block* block = ring.after; block != &ring;) std::free(std::exchange(block, block->after));
  }
};

namespace {

using Watched = LuaRuntime::Watched;

constexpr std::size_t most_script_bytes = std::size_t{256} << 20U;

void* allocate_watched(void* owner, void* memory, std::size_t old_size, std::size_t size) {
  auto& watched = *static_cast<Watched*>(owner);
  Watched::Block* old = memory != nullptr ? static_cast<Watched::Block*>(memory) - 1 : nullptr;
  watched.bytes -= old != nullptr ? old_size : 0;
  if (size > most_script_bytes - watched.bytes) throw ScriptEnded{"ran past the page's limit of 256 MiB"};
  watched.bytes += size;
  if (old != nullptr) {
    old->before->after = old->after;
    old->after->before = old->before;
  }
  auto* block = size > 0 ? static_cast<Watched::Block*>(std::realloc(old, sizeof *old + size)) : nullptr;
  if (block == nullptr) {
    std::free(old);
    if (size > 0) throw ScriptEnded{"ran out of memory"};
    return nullptr;
  }
  *block = {&watched.ring, watched.ring.after};
  block->before->after = block->after->before = block;
  return block + 1;
}

Watched& watched_by(lua_State* lua) {
  void* owner = nullptr;
  lua_getallocf(lua, &owner);
  return *static_cast<Watched*>(owner);
}

/// Lua has one hook, which the watch and the script's own must share.
void on_hook(lua_State* lua, lua_Debug* event) {
  Watched& watched = watched_by(lua);
  event->event == LUA_HOOKCOUNT ? watched.watch.check(lua) : watched.scripts_hook(lua, event);
}

/// For Lua to call with a thread, or with nothing for the running one, after its hook has been set.
int restore_watch(lua_State* lua) {
  lua_State* thread = lua_isthread(lua, 1) ? lua_tothread(lua, 1) : lua;
  if (const lua_Hook hook = lua_gethook(thread); hook != nullptr && hook != on_hook)
    watched_by(lua).scripts_hook = hook;
  lua_sethook(thread, on_hook, lua_gethookmask(thread) | LUA_MASKCOUNT, instructions_between_checks);
  // Setting a hook starts the count again.
  watched_by(lua).watch.check(lua);
  return 0;
}

int print_text(lua_State* lua) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, 1, &size);
  watched_by(lua).watch.print({text, size});
  return 0;
}

}  // namespace

LuaRuntime::LuaRuntime(const Path& folder, const ScriptWatch& watch)
    : watched_(std::make_unique<Watched>(watch)), lua_(lua_newstate(allocate_watched, watched_.get())) {
  lua_atpanic(lua_, [](lua_State*) -> int { throw ScriptEnded{"raised an error outside its step"}; });
  luaL_openlibs(lua_);
  luaL_requiref(lua_, "bit", luaopen_bit, 1);
  lua_settop(lua_, 0);
  const std::string_view prelude = embedded("lua_page.lua");
  luaL_loadbuffer(lua_, prelude.data(), prelude.size(), "=lua_page.lua");
  lua_pushstring(lua_, folder.string().c_str());
  lua_pushcfunction(lua_, print_text);
  lua_pushcfunction(lua_, restore_watch);
  lua_call(lua_, 3, 0);
  lua_sethook(lua_, on_hook, LUA_MASKCOUNT, instructions_between_checks);
}

LuaRuntime::~LuaRuntime() = default;

template <class Number>
void LuaRuntime::push_array(const Number* numbers) const {
  *static_cast<const Number**>(lua_newuserdata(lua_, sizeof numbers)) = numbers;
  lua_createtable(lua_, 0, 1);
  lua_pushcfunction(lua_, [](lua_State* caller) {
    lua_pushinteger(caller,
                    (*static_cast<const Number**>(lua_touserdata(caller, 1)))[lua_tointeger(caller, 2)]);
    return 1;
  });
  lua_setfield(lua_, -2, "__index");
  lua_setmetatable(lua_, -2);
}

template void LuaRuntime::push_array(const std::uint8_t*) const;
template void LuaRuntime::push_array(const std::uint16_t*) const;

}  // namespace tilescope
