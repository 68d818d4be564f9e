// Lanes by their specs.
#pragma once

#include "scene/edits.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope::testing {

inline void set_lanes(Scene& scene, const std::vector<std::string>& specs) {
  scene.lanes.clear();
  for (const std::string& spec : specs) add_lane(scene, parse_lane(spec));
}

}  // namespace tilescope::testing
