// The resources that a GameMaker room refers to: tile sets, objects and their sprites.
#pragma once

#include "base/json.hpp"
#include "import/level.hpp"

namespace tilescope::gamemaker {

/// What an object collides with, in pixels from its origin.
struct CollisionMask {
  Box box;
  std::shared_ptr<const Outlines> outlines{};  ///< Null for a rectangle.
  bool is_upright = true;                      ///< A plain rectangle stays upright as its object turns.
  bool is_unknown = false;                     ///< It is the pixels of a picture that cannot be had.
  bool is_pixels = false;
  TilePicture picture{};
};

struct ObjectKind {
  std::vector<std::string> parents{};
  std::optional<CollisionMask> mask{};
  std::string problem{};  ///< Why it has no mask, if a file is to blame.
};

/// Each file is read once.
class Resources {
 public:
  explicit Resources(const Path& room) : folder_(full_path(room).parent_path().parent_path().parent_path()) {}

  /// What `{name, path}` refers to. Throws an Error, with the place of the reference, if it is missing.
  Json open(const Json& reference);
  /// Its size is that of the tile set's tiles.
  TilePicture tiles_of(const Json& tileset_reference);
  const ObjectKind& object(const Json& reference);
  std::vector<Path> files() const;
  std::vector<Path> art_files() const { return sheets_.files(); }

 private:
  SheetRef first_frame(const Json& sprite_reference);
  CollisionMask mask_of(const Json& sprite_reference);

  Path folder_;
  std::map<Path, std::unique_ptr<const JsonDocument>> documents_;
  std::map<std::string, ObjectKind> objects_;
  Sheets sheets_;
};

}  // namespace tilescope::gamemaker
