// Options that are numbers.
#pragma once

#include "tilescope/solver.hpp"

namespace tilescope::detail {

inline void keep_thousandths(Choices& choices, unsigned thousandths) {
  choices[6] = static_cast<std::uint8_t>(thousandths >> 8U);
  choices[7] = static_cast<std::uint8_t>(thousandths & 255U);
}

/// `usual` are the numbers that the option's `values` spell.
inline double chosen_number(const Choices& choices, std::size_t option, std::span<const double> usual) {
  return choices[option] < usual.size() ? usual[choices[option]] : (choices[6] * 256 + choices[7]) / 1000.0;
}

}  // namespace tilescope::detail
