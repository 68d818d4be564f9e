// The Lua that runs users' scripts: LuaJIT in a process of its own, or in a browser Lua 5.2 in the page's.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "platform/path.hpp"

struct lua_State;

namespace tilescope {

/// What stands in for a process's output and for killing it. With a process, neither is called.
struct ScriptWatch {
  std::function<void(std::string_view)> print{};
  /// Called every so often while a script runs. It throws a ScriptEnded to end that.
  std::function<void()> check{};
};

/// No `pcall` can catch it, and afterwards the runtime can only be destroyed.
struct ScriptEnded {
  std::string description;
};

class LuaRuntime {
 public:
  /// With its standard libraries open. `folder` is where the script's files are.
  LuaRuntime(const Path& folder, const ScriptWatch& watch);
  LuaRuntime(const LuaRuntime&) = delete;
  LuaRuntime& operator=(const LuaRuntime&) = delete;
  ~LuaRuntime();

  lua_State* state() const { return lua_; }
  /// Each pushes a value that Lua can index from 0. The numbers are not copied.
  void push_array(const std::uint8_t* numbers) const;
  void push_array(const std::uint16_t* numbers) const;

  struct Watched;

 private:
  std::unique_ptr<Watched> watched_;
  lua_State* lua_ = nullptr;
};

}  // namespace tilescope
