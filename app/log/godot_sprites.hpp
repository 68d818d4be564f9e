// A body whose collision shape is not where its sprite is.
#pragma once

#include "analysis/problem.hpp"
#include "log/log_entry.hpp"

namespace tilescope {

// Each gives nothing if the two agree as well as those of most games do. `tile` is the size of the map's.

std::optional<Advice> player_off_sprite(const DrawnBody& player, Vec2 tile, bool is_floating);
std::optional<Advice> floor_off_sprite(const DrawnBody& floor, Vec2 tile);

}  // namespace tilescope
