// The words that files and messages use for axes, directions, sides and keys.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {

inline constexpr std::array<std::string_view, 4> direction_names{"up", "down", "left", "right"};
inline constexpr std::array<std::string_view, 4> side_names{"top", "bottom", "left", "right"};
/// In the order of their bits.
inline constexpr std::string_view key_letters = "UDLRJ";

constexpr std::string_view name_of(Axis axis) {
  return axis == Axis::x ? "x" : "y";
}
constexpr std::string_view name_of(Direction direction) {
  return direction_names[static_cast<std::size_t>(direction)];
}
constexpr std::string_view side_name(Direction direction) {
  return side_names[static_cast<std::size_t>(direction)];
}

inline std::vector<std::string> names_in(Sides sides, const std::array<std::string_view, 4>& names) {
  std::vector<std::string> found;
  for (const Direction direction : directions) {
    if ((sides & bit(direction)) != 0) found.emplace_back(names[static_cast<std::size_t>(direction)]);
  }
  return found;
}

/// Takes either word, "up" or "top". Returns 0 for any other.
constexpr Sides side_from_name(std::string_view name) {
  for (const Direction direction : directions) {
    if (name == name_of(direction) || name == side_name(direction)) return bit(direction);
  }
  return 0;
}

}  // namespace tilescope
