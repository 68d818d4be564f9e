// Where a round body can be taken for its bounding box.
#pragma once

#include "tilescope/judge.hpp"

namespace tilescope {

/// Whether a corner or a slope is so near that the step's round bodies differ from their bounding boxes.
inline bool is_near_arc(const Map& map, const Step& step, Vec2 result) {
  Knows boxes = knows_all;
  boxes.round = false;
  return doubt_about(boxes, map, step, {.at = result}, default_tolerance(map)) == Doubt::lacks_round;
}

}  // namespace tilescope
