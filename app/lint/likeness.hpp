// Whether two tiles look like parts of one thing.
#pragma once

#include <bitset>

#include "levels/level.hpp"

namespace tilescope {

/// Samples of a tile's picture within its cell.
struct TileSamples {
  double cover = 0;                      ///< The share of the cell that is opaque.
  std::vector<std::uint16_t> colours{};  ///< Of the opaque samples, with four bits for each channel.
  std::bitset<4096> palette{};
};

/// Nothing if the tile's picture cannot be had.
std::optional<TileSamples> samples_of(const LevelValue& tile);
/// `point` is in cells from the cell's corner, as the tile lies there.
bool is_opaque_at(const LevelValue& tile, Vec2 point);
/// The share of the tile's opaque samples whose colours are in the palette.
double share_in(const TileSamples& tile, const std::bitset<4096>& palette);

}  // namespace tilescope
