// Making a fault as small as it can be while it keeps its verdict.
#pragma once

#include "hunt/search.hpp"

namespace tilescope {

struct ShrinkRules {
  double least_speed = 0;
  std::optional<Cause> cause{};  ///< If given, every step must keep it too, which costs a diagnosis each.
  bool keeps_numbers = false;    ///< Only the map shrinks, and the fault keeps its size.
};

/// For the fault of a single frame. A stop gives the smallest case so far.
Fault shrink(const Search& search, const Fault& fault, Stepper& stepper, const ShrinkRules& rules);

/// The last `frames` frames of a fault's run, in a map cropped to them; or more, if the fault needs more.
Fault shrink_run(const Search& search, const Fault& fault, Stepper& stepper, std::size_t frames);

}  // namespace tilescope
