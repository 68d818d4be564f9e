// What the names in real projects say about collision.
#pragma once

#include <string_view>

#include "tilescope/map.hpp"

namespace tilescope {

enum class Meaning : std::uint8_t { none, collision, terrain, one_way, slope, harmless, scenery };

/// Of the name of a layer, value, class or property.
Meaning meaning_of_name(std::string_view name);
bool names_one_way_layer(std::string_view name);
/// What a value with this name is in a collision layer.
Tile tile_for_name(std::string_view name);

}  // namespace tilescope
