#include "lint/likeness.hpp"

namespace tilescope {
namespace {

constexpr int least_opacity = 224;

}  // namespace

std::optional<TileSamples> samples_of(const LevelValue& tile) {
  constexpr Index side = 16;
  const std::optional<Box> patch = patch_of(tile.picture);
  if (!patch) return std::nullopt;
  TileSamples samples;
  const Transform to_picture = out_of(tile.art_box);
  for_each_cell({{0, side - 1}, {0, side - 1}}, [&](Cell sample) {
    const Vec2 point = to_picture((as_vec(sample) + Vec2{0.5, 0.5}) / side);
    if (!holds(unit_square, point)) return;
    const Rgba colour = colour_at(tile.picture, *patch, point);
    if (colour[3] < least_opacity) return;
    samples.colours.push_back(
        static_cast<std::uint16_t>(colour[0] / 16 * 256 + colour[1] / 16 * 16 + colour[2] / 16));
    samples.palette.set(samples.colours.back());
  });
  samples.cover = static_cast<double>(samples.colours.size()) / (side * side);
  return samples;
}

bool is_opaque_at(const LevelValue& tile, Vec2 point) {
  const std::optional<Box> patch = patch_of(tile.picture);
  const Vec2 in_picture = out_of(tile.art_box)(inverse(tile.flips)(point));
  return patch && holds(unit_square, in_picture) &&
         colour_at(tile.picture, *patch, in_picture)[3] >= least_opacity;
}

double share_in(const TileSamples& tile, const std::bitset<4096>& palette) {
  const auto count =
      std::ranges::count_if(tile.colours, [&](std::uint16_t colour) { return palette[colour]; });
  return tile.colours.empty() ? 0 : static_cast<double>(count) / static_cast<double>(tile.colours.size());
}

}  // namespace tilescope
