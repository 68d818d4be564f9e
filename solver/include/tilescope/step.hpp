// What goes into a solver and what comes out.
#pragma once

#include <optional>
#include <string_view>

#include "tilescope/geometry.hpp"

namespace tilescope {

struct Step {
  Box box;
  Vec2 move;
  Vec2 remainder{};             ///< The state that the box's last step returned.
  bool ignore_one_way = false;  ///< Drop through one-way tiles.

  friend bool operator==(const Step&, const Step&) = default;
};

enum class Failure : std::uint8_t { none, out_of_range, buried, too_many_substeps, reported };

std::string_view describe(Failure failure);

struct StepResult {
  Vec2 at;
  Sides blocked = 0;  ///< A push up blocks the bottom: bit(Direction::down).
  Failure failure = Failure::none;
  Vec2 remainder{};
  std::optional<Vec2> tried{};  ///< The move really attempted, if the solver changed it first.

  friend bool operator==(const StepResult&, const StepResult&) = default;
};

}  // namespace tilescope
