// One pixel per cell.
#include "levels/reading.hpp"

namespace tilescope {
namespace {

/// The colour that means empty, and why.
std::pair<std::string, std::string> guess_background(const std::vector<LevelValue>& values) {
  const std::vector<std::string> keys = mapped(values, &LevelValue::key);
  if (is_one_of("transparent", keys)) return {"transparent", "transparent is empty"};
  if (is_one_of("000000", keys) && values.size() > 2)
    return {"000000", "black is taken for empty, as in colour-keyed levels"};
  if (is_one_of("ffffff", keys)) return {"ffffff", "white is taken for empty"};
  const auto commonest = std::ranges::max_element(values, {}, &LevelValue::count);
  return {commonest->key, "the commonest colour is taken for empty"};
}

}  // namespace

bool is_png_mask(const LevelFile& file) {
  return is_png(file.content);
}

Level read_png_mask(const LevelFile& file) {
  const Image image = decode_png(file.content);
  Level level{"PNG mask"};
  level.has_tile_size = false;
  LevelLayer layer{.name = "colours", .kind = "colours", .syntax = ValueSyntax::colours};
  allocate_cells(layer, {{0, image.width - 1}, {0, image.height - 1}}, level);
  constexpr int transparent = -1;
  ValueIndex<int> index;
  std::ranges::transform(image.pixels, layer.indices.begin(), [&](const Rgba& pixel) {
    const int colour = pixel[3] < 128 ? transparent : pixel[0] * 0x10000 + pixel[1] * 0x100 + pixel[2];
    return index.of(layer, colour, [&] {
      return LevelValue{colour == transparent ? "transparent" : fmt::format("{:06x}", colour)};
    });
  });
  count_values(layer);
  const auto [background, reason] = guess_background(layer.values);
  layer.reason = reason;
  if (layer.values.size() > 2)
    layer.warnings.push_back(
        fmt::format("it has {} colours, and some may be scenery or actors, not walls", layer.values.size()));
  for (LevelValue& value : layer.values) {
    if (value.key == background) value.guess = value.if_layer_named = Tile::empty;
  }
  level.layers.push_back(std::move(layer));
  return level;
}

}  // namespace tilescope
