#include "play/drive.hpp"

#include "base/overloaded.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
void apply_keys(const Controls& controls, Keys keys, Motion& motion) {
  const auto held = [&](Direction direction) { return (keys & bit(direction)) != 0 ? 1.0 : 0.0; };
  for (const Axis axis : axes) {
    if (axis == Axis::y && !controls.top_down) continue;
    const double wanted = controls.run * (held(direction_on(axis, true)) - held(direction_on(axis, false)));
    double& speed = motion.velocity[axis];
    speed = std::clamp(wanted, speed - controls.acceleration, speed + controls.acceleration);
  }
  if (controls.top_down) return;
  if (motion.grounded && (keys & jump_key) != 0) motion.velocity.y = -controls.jump;
  motion.velocity.y = std::min(motion.velocity.y + controls.gravity, controls.fall);
}

Motion first_motion(const Drive& drive) {
  const auto* physics = std::get_if<Physics>(&drive);
  return {physics != nullptr ? physics->velocity : Vec2{}};
}

void drive_step(const Drive& drive, std::size_t frame, Vec2 tile, Motion& motion, Step& step) {
  step.move = {};
  step.ignore_one_way = false;
  step.wanted_size.reset();
  std::visit(Overloaded{[&](const MoveList& list) {
                          if (frame < list.moves->size()) step.move = (*list.moves)[frame];
                        },
                        [&](const Physics& physics) {
                          step.move = motion.velocity = per_axis([&](Axis axis) {
                            const double most = limits::move_tiles * tile[axis];
                            return std::clamp(motion.velocity[axis] + physics.gravity[axis], -most, most);
                          });
                        },
                        [&](const Played& played) {
                          if (frame >= played.keys->size()) return;
                          const Keys keys = (*played.keys)[frame];
                          apply_keys(played.controls, keys, motion);
                          step.move = motion.velocity;
                          step.ignore_one_way =
                              !played.controls.top_down && (keys & bit(Direction::down)) != 0;
                        },
                        [&](const Logged& log) {
                          if (frame >= log.moves->size()) return;
                          const LoggedMove& logged = (*log.moves)[frame];
                          step = {logged.from,           logged.move, step.remainder,
                                  logged.ignore_one_way, {},          logged.wanted_size};
                        }},
             drive);
}

void settle(Motion& motion, const Step& step, const StepResult& result) {
  // A jump up a slope may touch it, and goes on rising.
  const bool is_rising = is_slope(result.normal) && motion.velocity.y < 0;
  const Sides blocked = is_rising ? result.blocked & ~bit(Direction::down) : result.blocked;
  for (const Axis axis : axes) {
    if ((blocked & sides_on(axis)) != 0) motion.velocity[axis] = 0;
  }
  // A whole-pixel solver does not try the floor on every frame, so staying level keeps the box grounded.
  motion.grounded =
      (blocked & bit(Direction::down)) != 0 || (motion.grounded && result.at.y == step.box.at.y);
}

}  // namespace tilescope
