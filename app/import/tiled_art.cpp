// Drawing a Tiled map's visible tile layers into one picture.
#include "base/error.hpp"
#include "base/text.hpp"
#include "import/tiled.hpp"

namespace tilescope::tiled {
namespace {

constexpr double longest_art_side = 4096;

struct ArtPainter {
  const MapFile& file;
  std::vector<std::string>& warnings;
  LevelArt art{};
  double scale = 1;
  std::map<Path, Image> sheets{};

  const Image& sheet(const Path& path) {
    const auto [entry, is_new] = sheets.try_emplace(path);
    try {
      if (is_new && !path.empty())
        entry->second = decode_png(file_exists(path) ? read_file(path) : throw Error("it is missing"));
    } catch (const Error& error) {
      warnings.push_back(printable(fmt::format("no art from {}: {}", path.string(), error.what())));
    }
    return entry->second;
  }

  /// The picture that holds a tile, and where in it.
  std::pair<const Image*, Box> source_of(const Tileset& tileset, std::int64_t id) {
    if (const auto info = tileset.tiles.find(id);
        info != tileset.tiles.end() && !info->second.image.empty()) {
      const Image& image = sheet(info->second.image);
      return {&image, {{}, {static_cast<double>(image.width), static_cast<double>(image.height)}}};
    }
    const Image& image = sheet(tileset.image);
    const Vec2 pitch = tileset.tile + Vec2{1, 1} * tileset.spacing;
    const double columns =
        std::max(1.0, std::floor((image.width - tileset.margin + tileset.spacing) / std::max(pitch.x, 1.0)));
    const double row = std::floor(static_cast<double>(id) / columns);
    const Vec2 place{(static_cast<double>(id) - row * columns) * pitch.x, row * pitch.y};
    return {&image, {place + Vec2{1, 1} * tileset.margin, tileset.tile}};
  }

  void draw(const Layer& layer, Cell cell, std::uint32_t id) {
    const Tileset* tileset = file.tileset_of(id);
    if (tileset == nullptr) return;
    const auto [image, source] = source_of(*tileset, (id & id_mask) - tileset->first_id);
    const Box whole{{}, {static_cast<double>(image->width), static_cast<double>(image->height)}};
    if (!overlaps(source, whole) || intersection(source, whole) != source) return;
    Vec2 size = tileset->fits_grid ? file.tile : source.size;
    if ((id & flipped_diagonally) != 0) std::swap(size.x, size.y);
    const Vec2 foot{static_cast<double>(cell.x) * file.tile.x, static_cast<double>(cell.y + 1) * file.tile.y};
    const Box target{(foot - Vec2{0, size.y} + layer.offset + tileset->draw_offset - art.area.at) * scale,
                     size * scale};
    const CellRange pixels = per_axis(
        [&](Axis axis) { return Ruler(0.5, 1).overlapped(target.at[axis] + 1, target.end()[axis]); });
    const Image* from = image;
    const Box patch = source;
    for_each_cell(
        intersection(pixels, {{0, art.image.width - 1}, {0, art.image.height - 1}}), [&](Cell pixel) {
          Vec2 part = per_axis([&](Axis axis) {
            const double along =
                std::clamp((static_cast<double>(pixel[axis]) + 0.5 - target.at[axis]) / target.size[axis],
                           1e-6, 1 - 1e-6);
            return (id & (axis == Axis::x ? flipped_x : flipped_y)) != 0 ? 1 - along : along;
          });
          if ((id & flipped_diagonally) != 0) std::swap(part.x, part.y);
          const Rgba colour =
              from->pixels[from->offset(static_cast<int>(patch.at.x + part.x * patch.size.x),
                                        static_cast<int>(patch.at.y + part.y * patch.size.y))];
          if (colour[3] >= 128)
            art.image.pixels[art.image.offset(static_cast<int>(pixel.x), static_cast<int>(pixel.y))] = colour;
        });
  }
};

}  // namespace

LevelArt draw_art(const MapFile& file, std::vector<std::string>& warnings) {
  ArtPainter painter{file, warnings};
  std::optional<Box> area;
  const auto for_each_shown = [&](auto visit) {
    for (const Layer& layer : file.layers) {
      if (layer.visible) for_each_tile(layer, [&](Cell cell, std::uint32_t id) { visit(layer, cell, id); });
    }
  };
  for_each_shown([&](const Layer& layer, Cell cell, std::uint32_t /*id*/) {
    const Box box{
        layer.offset + per_axis([&](Axis axis) { return static_cast<double>(cell[axis]) * file.tile[axis]; }),
        file.tile};
    area = hull(area.value_or(box), box);
  });
  if (!area) return {};
  painter.scale = std::min(1.0, longest_art_side / longest(area->size));
  const Vec2 pixels = per_axis([&](Axis axis) { return std::ceil(area->size[axis] * painter.scale); });
  painter.art = {{area->at, pixels / painter.scale},
                 Image(static_cast<int>(pixels.x), static_cast<int>(pixels.y))};
  for_each_shown([&](const Layer& layer, Cell cell, std::uint32_t id) { painter.draw(layer, cell, id); });
  const bool any_art = std::any_of(painter.sheets.begin(), painter.sheets.end(),
                                   [](const auto& entry) { return entry.second.width > 0; });
  return any_art ? std::move(painter.art) : LevelArt{};
}

}  // namespace tilescope::tiled
