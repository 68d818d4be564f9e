// Making a fault as small as it can be while it keeps its verdict.
#pragma once

#include "hunt/search.hpp"

namespace tilescope {

struct Shrunk {
  Finding finding;
  std::string shape;  ///< Equal for faults that differ only by mirroring and numbers.
};

Shrunk shrink(const Search& search, const Fault& fault, Stepper& stepper);

}  // namespace tilescope
