// What a game does on purpose. Each habit excuses one thing, where a larger tolerance would excuse all.
#pragma once

#include "tilescope/geometry.hpp"

namespace tilescope {

/// What a game's positions and sizes can be. `fixed` is fixed point, with Habits::subpixels to a pixel.
enum class Numbers : std::uint8_t { doubles, float32, whole, fixed };

/// What a game promises about walkable slopes. Each is a fault only where it is promised.
struct Promises {
  bool pace = false;   ///< Walking loses no speed on x.
  bool hold = false;   ///< A box that stands does not slide.
  bool stick = false;  ///< A box that walks downhill, or rides down, stays on the ground.

  friend bool operator==(const Promises&, const Promises&) = default;
};

/// Lengths are in pixels. The defaults are those of an exact solver.
struct Habits {
  double skin = 0;  ///< Near a face the box may stop early, or be pushed, by this much.
  Numbers numbers = Numbers::doubles;
  bool whole_moves = false;    ///< The game asks only for whole moves. The judge does not read this.
  double nudge = 0;            ///< A box that clips a corner by this much may be moved around it.
  double max_move = HUGE_VAL;  ///< A longer move, measured in a straight line, may be cut down to this.
  bool one_way = true;         ///< The game has one-way tiles. The judge does not read this.
  double walk = 1;             ///< The steepest gradient that the box walks on.
  double step = 0;             ///< The most that one move may step up, or snap down.
  double foot = HUGE_VAL;      ///< The width of the sensor that stands on the ground, if the box does not.
  Promises promises{};
  std::uint32_t subpixels = 16;      ///< How many make a pixel, with Numbers::fixed. It must not be 0.
  bool remainder = false;            ///< What whole or fixed numbers cannot hold is carried to the next move.
  bool grounded_if_stopped = false;  ///< `grounded` says that a floor stopped this move.
  bool floating = false;             ///< The game is seen from above: it has no floor, no step and no snap.
  bool constant_speed = false;       ///< A move that a face deflects may keep its whole length.
  double min_slide_angle = 0;  ///< In degrees. A move that is nearer than this to head-on may stop dead.
  double one_way_margin = 0;   ///< A one-way floor may lift feet that are this far below it.
  double bevel = 0;            ///< The corners are cut off, by no more than this radius would round them.

  friend bool operator==(const Habits&, const Habits&) = default;
};

/// How many positions a pixel has: 1 for whole numbers, more for fixed point, and 0 for floats.
constexpr double subpixels_of(const Habits& habits) {
  if (habits.numbers == Numbers::fixed) return habits.subpixels;
  return habits.numbers == Numbers::whole ? 1 : 0;
}

/// The nearest value that such numbers can hold. For Numbers::fixed, use the overload that takes Habits.
inline double nearest_number(Numbers numbers, double value) {
  if (numbers == Numbers::float32) {
    // Without `volatile`, g++ 12 at -O2 drops the rounding when it does x and y at once.
    const volatile auto rounded = static_cast<float>(value);
    return static_cast<double>(rounded);
  }
  return numbers == Numbers::whole ? std::round(value) + 0.0 : value;
}

/// The nearest value that a game with these habits can hold.
inline double nearest_number(const Habits& habits, double value) {
  if (habits.numbers != Numbers::fixed) return nearest_number(habits.numbers, value);
  return std::round(value * habits.subpixels) / habits.subpixels + 0.0;
}

/// Whether neither part has a fraction.
inline bool are_whole(Vec2 values) {
  return values == Vec2{std::floor(values.x), std::floor(values.y)};
}

}  // namespace tilescope
