// The checks of a level. Each has a file here, a row in lint.cpp, and a page in the manual.
#pragma once

#include "lint/inspection.hpp"

namespace tilescope {

/// Whether a check has run. One that does not apply has no reason: there is no leak in a platformer.
struct CheckOutcome {
  bool has_run = true;
  std::string_view reason{};
};

inline constexpr CheckOutcome does_not_apply{false};
inline constexpr CheckOutcome lacks_body{false, "the player's size is not known"};
inline constexpr CheckOutcome lacks_start{false, "the player's start is not known"};
inline constexpr CheckOutcome lacks_art{false, "the level's art is missing or unknown"};

using LevelCheck = CheckOutcome(Inspection&);

LevelCheck check_lips, check_missing_shapes, check_wrong_layers, check_invisible_walls, check_tight_gaps,
    check_slopes, check_one_way_tiles, check_one_way_margins, check_seams, check_start, check_leaks;
/// A part of the check for invisible walls. The level must have its pictures.
void add_misfit_shapes(Inspection& at);

}  // namespace tilescope
