// A level's own look: its tiles' pictures, and all of them drawn into one.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/image.hpp"
#include "geometry/transform.hpp"
#include "platform/files.hpp"

namespace tilescope {

/// A picture of tiles. It is read when it is first needed, so only one thread may use it.
class Sheet {
 public:
  /// Pixels of the colour `key` are transparent.
  explicit Sheet(Path file, std::optional<Rgba> key = {}) : file_(std::move(file)), key_(key) {}
  explicit Sheet(Image image) : image_(std::move(image)) {}

  /// It has no pixels if there is a problem.
  const Image& image() const;
  /// Why the image has no pixels, as a warning.
  const std::string& problem() const { return problem_; }

 private:
  Path file_;
  std::optional<Rgba> key_;
  mutable std::optional<Image> image_;
  mutable std::string problem_;
};

using SheetRef = std::shared_ptr<const Sheet>;

/// One tile of a sheet, whose tiles are counted row by row.
struct TilePicture {
  SheetRef sheet{};  ///< Null if there is no picture.
  Vec2 size{};       ///< With none, the whole sheet.
  Vec2 margin{};
  Vec2 spacing{};
  std::int64_t index = 0;
  Transform unflip{};  ///< For a tile that its set defines as a flipped copy: from it to the original.
};

/// Where it is in its sheet; nothing if it is not wholly there.
std::optional<Box> patch_of(const TilePicture& picture);
/// The colour at a point of the unit square. `patch` is its patch_of().
Rgba colour_at(const TilePicture& picture, const Box& patch, Vec2 point);

/// A pixel of LevelArt has this alpha where only a backdrop is drawn, and 255 where anything else is.
inline constexpr std::uint8_t backdrop_alpha = 254;

/// One picture over an area of the world.
struct LevelArt {
  Box area;
  Image image;
};

/// Is given each tile from the back to the front, with where its unit square lies in the world, and a number
/// for its layer.
using ArtVisitor = std::function<void(const TilePicture&, const Transform&, std::size_t layer)>;
using ArtTiles = std::function<void(const ArtVisitor&)>;
using ArtFilter = std::function<bool(const TilePicture&, std::size_t layer)>;

/// Adds a warning for each picture that is missing. `tiles` and `is_backdrop` may be null.
LevelArt draw_art(const ArtTiles& tiles, std::vector<std::string>& warnings,
                  const ArtFilter& is_backdrop = {});

}  // namespace tilescope
