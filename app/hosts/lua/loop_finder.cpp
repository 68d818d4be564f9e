#include "hosts/lua/loop_finder.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <array>

#include "base/lists.hpp"

namespace tilescope {
namespace {

constexpr int least_loop_samples = 20;
constexpr int most_loop_samples = 200;
constexpr std::chrono::milliseconds time_for_loop_samples{30};
constexpr int most_calls_sampled = 100;
constexpr std::array<std::string_view, 4> host_chunks{"@lua_map.lua", "@lua_shapes.lua", "@lua_state.lua",
                                                      "@lua_trace.lua"};

/// Those in the user's own files, from the outermost.
std::vector<std::pair<std::string, int>> running_calls(lua_State* lua) {
  std::vector<std::pair<std::string, int>> calls;
  lua_Debug call{};
  for (int level = 0; level < most_calls_sampled && lua_getstack(lua, level, &call) != 0; ++level) {
    lua_getinfo(lua, "Sl", &call);
    const std::string_view source = call.source;
    if (source.starts_with('@') && !is_one_of(source, host_chunks))
      calls.emplace(calls.begin(), source.substr(1), call.currentline);
  }
  return calls;
}

}  // namespace

bool LoopFinder::take_sample(lua_State* lua) {
  const std::vector<std::pair<std::string, int>> calls = running_calls(lua);
  if (calls_.empty()) calls_ = calls;
  auto [kept, seen] = std::mismatch(calls_.begin(), calls_.end(), calls.begin(), calls.end());
  if (kept != calls_.end() && seen != calls.end()) {
    // A loop begins on the first of its lines.
    *kept = std::min(*kept, *seen);
    ++kept;
  }
  if (!calls.empty()) calls_.erase(kept, calls_.end());
  if (++samples_ == 1) begun_ = Clock::now();
  return samples_ >= (Clock::now() - begun_ > time_for_loop_samples ? least_loop_samples : most_loop_samples);
}

std::string LoopFinder::place() const {
  if (calls_.empty()) return "";
  const Path file = (folder_ / calls_.back().first).lexically_normal().lexically_relative(folder_);
  return fmt::format("{}:{}", file.string(), calls_.back().second);
}

}  // namespace tilescope
