// Whether a hunt's faults look like a game's habits.
#pragma once

#include "hunt/search.hpp"

namespace tilescope {

/// Measures the solver's habits, and tries a few moves with and without them. It gives nothing unless they
/// account for a good part of the hunt's `faults`. `given` is the map that the hunt was given. Throws
/// Stopped.
std::optional<HabitAdvice> advise_on_habits(const Search& search, const Terrain& given, Stepper& stepper,
                                            std::uint64_t faults);

}  // namespace tilescope
