// Making a fault as small as it can be while it keeps its verdict.
#pragma once

#include "hunt/search.hpp"

namespace tilescope {

struct Shrunk {
  Finding finding;
  std::string shape;  ///< Equal for faults that differ only by mirroring and numbers.
};

/// The move keeps at least `least_speed`. A stop gives the smallest case so far.
Shrunk shrink(const Search& search, const Fault& fault, Stepper& stepper, double least_speed);

}  // namespace tilescope
