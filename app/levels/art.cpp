#include "levels/art.hpp"

#include <set>

#include "base/error.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "geometry/outline.hpp"
#include "tilescope/limits.hpp"
#include "tilescope/ruler.hpp"

namespace tilescope {
namespace {

constexpr double longest_art_side = 4096;
/// The front tiles of a level with more overdraw than this are left out.
constexpr Index most_art_pixels = Index{1} << 28;

/// `place` takes the tile's unit square to pixels. Returns how many were tried.
Index draw_tile(Image& image, const TilePicture& picture, const Box& patch, const Transform& place,
                bool is_backdrop) {
  const Box target = bounds_of(place, unit_square);
  const Transform back = inverse(place);
  const CellRange pixels = intersection(
      per_axis([&](Axis axis) { return Ruler(0.5, 1).overlapped(target.at[axis] + 1, target.end()[axis]); }),
      {{0, image.width - 1}, {0, image.height - 1}});
  for_each_cell(pixels, [&](Cell pixel) {
    const Vec2 point = back(as_vec(pixel) + Vec2{0.5, 0.5});
    if (!is_finite(point) || longest(point - Vec2{0.5, 0.5}) > 0.5 + 1e-6) return;
    Rgba colour = colour_at(picture, patch, point);
    if (colour[3] < 128) return;
    Rgba& held = image.pixels[image.offset(static_cast<int>(pixel.x), static_cast<int>(pixel.y))];
    colour[3] = std::max<std::uint8_t>(held[3], is_backdrop ? backdrop_alpha : 255);
    held = colour;
  });
  return pixels.x.count() * pixels.y.count();
}

}  // namespace

LevelArt draw_art(const ArtTiles& tiles, std::vector<std::string>& warnings, const ArtFilter& is_backdrop) {
  if (!tiles) return {};
  std::optional<Box> area;
  std::set<const Sheet*> seen;
  const auto is_drawn = [](const TilePicture& picture, const Box& box) {
    return patch_of(picture) && is_finite(box.end()) &&
           longest(box.at) + longest(box.size) < limits::coordinate;
  };
  tiles([&](const TilePicture& picture, const Transform& place, std::size_t /*layer*/) {
    allow_pause();
    const Box box = bounds_of(place, unit_square);
    if (is_drawn(picture, box)) area = hull(area.value_or(box), box);
    if (picture.sheet && picture.sheet->image().pixels.empty() && seen.insert(picture.sheet.get()).second)
      warnings.push_back(picture.sheet->problem());
  });
  if (!area || !(longest(area->size) > 0)) return {};
  const double scale = std::min(1.0, longest_art_side / longest(area->size));
  const Vec2 pixels = per_axis([&](Axis axis) { return std::ceil(area->size[axis] * scale); });
  LevelArt art{{area->at, pixels / scale}, Image(static_cast<int>(pixels.x), static_cast<int>(pixels.y))};
  const Transform to_pixels = scaling({scale, scale}) * translation(Vec2{} - area->at);
  Index tried = 0;
  tiles([&](const TilePicture& picture, const Transform& place, std::size_t layer) {
    allow_pause();
    if (tried < most_art_pixels && is_drawn(picture, bounds_of(place, unit_square)))
      tried += draw_tile(art.image, picture, *patch_of(picture), to_pixels * place,
                         is_backdrop && is_backdrop(picture, layer));
  });
  return art;
}

const Image& Sheet::image() const {
  if (image_) return *image_;
  try {
    if (!file_exists(file_)) fail("it is missing");
    image_ = decode_picture(read_file(file_));
    if (key_) std::ranges::replace(image_->pixels, *key_, Rgba{});
  } catch (const Error& error) {
    image_ = Image();
    problem_ = printable(fmt::format("no art from {}: {}", file_.string(), error.what()));
  }
  return *image_;
}

std::optional<Box> patch_of(const TilePicture& picture) {
  if (!picture.sheet || picture.sheet->image().pixels.empty()) return std::nullopt;
  const Image& image = picture.sheet->image();
  const Box whole{{}, as_vec({image.width, image.height})};
  if (picture.size == Vec2{}) return whole;
  const Vec2 pitch = picture.size + picture.spacing;
  const double columns = std::max(
      1.0, std::floor((whole.size.x - picture.margin.x + picture.spacing.x) / std::max(pitch.x, 1.0)));
  const double row = std::floor(static_cast<double>(picture.index) / columns);
  const Box patch{picture.margin + scaling(pitch)({static_cast<double>(picture.index) - row * columns, row}),
                  picture.size};
  return overlaps(patch, whole) && intersection(patch, whole) == patch ? std::optional(patch) : std::nullopt;
}

Rgba colour_at(const TilePicture& picture, const Box& patch, Vec2 point) {
  point = picture.unflip(point);
  const Vec2 pixel =
      onto(patch)(per_axis([&](Axis axis) { return std::clamp(point[axis], 1e-6, 1 - 1e-6); }));
  const Image& image = picture.sheet->image();
  return image.pixels[image.offset(std::min(static_cast<int>(pixel.x), image.width - 1),
                                   std::min(static_cast<int>(pixel.y), image.height - 1))];
}

}  // namespace tilescope
