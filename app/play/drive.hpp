// The arithmetic of each way to drive a box. Saved runs depend on it bit for bit, so it never changes.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

/// What a drive carries from one frame to the next.
struct Motion {
  Vec2 velocity;
  bool grounded = false;
};

void apply_keys(const Controls& controls, Keys keys, Motion& motion);
Motion first_motion(const Drive& drive);
/// Sets the move of `step` for a frame counted from 0. Past the drive's end the box stands still.
void drive_step(const Drive& drive, std::size_t frame, Vec2 tile, Motion& motion, Step& step);
/// A blocked axis loses its velocity.
void settle(Motion& motion, const Step& step, const StepResult& result);

}  // namespace tilescope
