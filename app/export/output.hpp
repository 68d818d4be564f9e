// What an output may replace: an earlier output of its kind, and never a file that is being read.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

enum class OutputKind : std::uint8_t {
  scene,
  junit,
  cpp_test,
  lua_test,
  python_test,
  tmx,
  csv,
  png,
  gif,
  lua_solver
};

// Each of these throws an Error that names `output`. Call them before the work, so that none is wasted.

/// Refuses a path that cannot be written, or that holds a file of another kind. An empty file has no kind.
void require_replaceable(const Path& output, OutputKind kind);
/// Refuses the scene's own file, its level with that level's companions and art, and the code of its lanes
/// and of `more_lanes`.
void protect_inputs(const Path& output, const Scene& scene, const Path& scene_file,
                    const std::vector<Lane>& more_lanes = {});

}  // namespace tilescope
