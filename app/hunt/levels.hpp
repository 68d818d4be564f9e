// The levels of a hunt that has none of the user's.
#pragma once

#include "hunt/hunt.hpp"

namespace tilescope {

/// A patchwork of small neighbourhoods.
Map generated_level(const HuntOptions& options, Vec2 tile);

/// The levels that a hunt with these options searches: `map`, as a game with these habits could have it, and
/// then its variations.
std::vector<MapRef> levels_to_search(const MapRef& map, const HuntOptions& options, const Habits& habits);

}  // namespace tilescope
