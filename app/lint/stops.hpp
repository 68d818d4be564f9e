// What stopped me? The contact that took motion from a frame, whatever its verdict.
#pragma once

#include "analysis/contacts.hpp"
#include "levels/origins.hpp"

namespace tilescope {

struct Stoppage {
  Direction side = Direction::down;  ///< Of the box.
  std::string verb;                  ///< "Stopped", "Slowed" or "Pushed".
  std::string obstacle;              ///< Such as "a wall" or "a 0.5 px lip".
  Origin origin{};
};

/// The sides on which a frame has lost more than rounding and a skin would explain.
Sides sides_that_lose(const Frame& frame, const JudgeSettings& settings);
/// Nothing if the frame loses no motion, or touches nothing that would explain it. `origins` may be null.
std::optional<Stoppage> stop_of(const Map& map, const Frame& frame, const JudgeSettings& settings,
                                const Origins* origins);
/// "Stopped by a 0.5 px lip: layer Ground, cell (20, 13), tile (2, 0) of tiles.tres."
std::string stop_sentence(const Stoppage& stop);
std::string stop_json(const Stoppage& stop);

}  // namespace tilescope
