// The Lua that runs users' scripts: LuaJIT in a process of its own, or in a browser Lua 5.2 in the page's.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "platform/path.hpp"

struct lua_State;

namespace tilescope {

/// A prime, so that the checks do not keep in step with a loop.
inline constexpr int instructions_between_checks = 4001;

/// In a page, this stands in for a process's output and for killing it.
struct ScriptWatch {
  std::function<void(std::string_view)> print{};  ///< Only a page calls it.
  /// Called every so often with the Lua thread that runs. In a page it may throw a ScriptEnded to end that.
  /// With one, LuaJIT compiles nothing, since compiled code would run past it.
  std::function<void(lua_State*)> check{};
};

/// No `pcall` can catch it, and afterwards the runtime can only be destroyed.
struct ScriptEnded {
  std::string description;
};

class LuaRuntime {
 public:
  /// With its standard libraries open. `folder` is where the script's files are.
  LuaRuntime(const Path& folder, const ScriptWatch& watch);
  ~LuaRuntime();

  lua_State* state() const { return lua_; }
  /// Pushes a value that Lua can index from 0. The numbers, of 8 or 16 bits, are not copied.
  template <class Number>
  void push_array(const Number* numbers) const;

  struct Watched;

 private:
  std::unique_ptr<Watched> watched_;
  lua_State* lua_ = nullptr;
};

}  // namespace tilescope
