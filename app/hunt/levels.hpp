// The levels of a hunt that has none of the user's.
#pragma once

#include "base/random.hpp"
#include "hunt/hunt.hpp"

namespace tilescope {

/// A patchwork of small neighbourhoods.
Map generated_level(const HuntOptions& options, Vec2 tile);

/// The levels that a hunt with these options searches. A generated one gets the options' features, is made
/// such as a game with these habits could have, and is followed by its variations.
std::vector<Terrain> levels_to_search(const Terrain& level, const HuntOptions& options, Habits habits);

// These two put the options' features into some of the patches, and leave the rest to whole tiles.
void add_shapes(Map& map, std::span<const CellRange> patches, const HuntOptions& options,
                const Habits& habits);
std::vector<SceneSolid> solids_for(const Map& map, std::span<const CellRange> patches,
                                   const HuntOptions& options, const Habits& habits);
/// Mostly that of a circle or a capsule, and sometimes none.
double any_radius(Random& random, Vec2 size);

}  // namespace tilescope
