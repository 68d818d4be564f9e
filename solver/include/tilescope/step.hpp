// What goes into a solver and what comes out.
#pragma once

#include <optional>
#include <string_view>

#include "tilescope/geometry.hpp"

namespace tilescope {

/// One box and the move that it wants to make in one frame.
struct Step {
  Box box;
  Vec2 move;
  Vec2 remainder{};             ///< The state that the box's last step returned.
  bool ignore_one_way = false;  ///< Drop through one-way tiles.

  friend bool operator==(const Step&, const Step&) = default;
};

/// Why a solver gave no result. `reported` is for a user's own solver.
enum class Failure : std::uint8_t { none, out_of_range, buried, too_many_substeps, reported };

/// The cause in words, or an empty text for Failure::none. The text lives as long as the program.
std::string_view describe(Failure failure);

struct StepResult {
  Vec2 at;            ///< The new top-left corner.
  Sides blocked = 0;  ///< A push up blocks the bottom: bit(Direction::down).
  Failure failure = Failure::none;
  Vec2 remainder{};             ///< The part of a pixel that `pixel` carries to the next step.
  std::optional<Vec2> tried{};  ///< The move really attempted, if the solver changed it first.

  friend bool operator==(const StepResult&, const StepResult&) = default;
};

}  // namespace tilescope
