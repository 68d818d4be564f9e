// What a game does on purpose. Each habit excuses one thing, where a larger tolerance would excuse all.
#pragma once

#include "tilescope/geometry.hpp"

namespace tilescope {

/// What a game's positions and sizes can be.
enum class Numbers : std::uint8_t { doubles, float32, whole };

/// Lengths are in pixels. The defaults are those of an exact solver.
struct Habits {
  double skin = 0;  ///< Near a face the box may stop early, or be pushed, by this much.
  Numbers numbers = Numbers::doubles;
  bool whole_moves = false;    ///< The game asks only for whole moves. The judge does not read this.
  double nudge = 0;            ///< A box that clips a corner by this much may be moved around it.
  double max_move = HUGE_VAL;  ///< A longer move, measured in a straight line, may be cut down to this.
  bool one_way = true;         ///< The game has one-way tiles. The judge does not read this.

  friend bool operator==(const Habits&, const Habits&) = default;
};

/// The nearest value that such numbers can hold.
inline double nearest_number(Numbers numbers, double value) {
  if (numbers == Numbers::float32) return static_cast<double>(static_cast<float>(value));
  return numbers == Numbers::whole ? std::round(value) + 0.0 : value;
}

/// The straight-line length that Habits::max_move limits.
inline double straight_length(Vec2 move) {
  return std::sqrt(move.x * move.x + move.y * move.y);
}

}  // namespace tilescope
