// A level's art against its collision: which of it stands for walls, and which is a backdrop.
#pragma once

#include <unordered_map>

#include "levels/origins.hpp"

namespace tilescope {

/// It lives no longer than the level, and only the thread that may use the level's pictures may use it.
class ArtCover {
 public:
  ArtCover(const Origins& origins, const Map& map);

  /// Whether both that picture and its layer lie mostly in the open, as sky and a top-down floor do.
  bool is_backdrop(const TilePicture& picture, std::size_t layer) const;
  /// Whether anything but a backdrop is drawn in the cell, which must be in the map.
  bool is_drawn(Cell cell) const { return drawn_[cell_offset(cells_, cell)]; }
  /// The cells that any art reaches.
  const CellRange& extent() const { return extent_; }

 private:
  struct Uses {
    std::size_t all = 0;
    std::size_t on_walls = 0;
    bool is_blank = false;
  };
  using Kind = std::tuple<std::size_t, const Sheet*, std::int64_t, double, double>;
  struct KindHash {
    std::size_t operator()(const Kind& kind) const;
  };

  static Kind kind_of(const TilePicture& picture, std::size_t layer);
  bool is_backdrop(const Uses& kind, std::size_t layer) const;

  CellRange cells_;
  CellRange extent_;
  std::unordered_map<Kind, Uses, KindHash> kinds_;
  std::vector<Uses> layers_;
  std::vector<bool> drawn_;
};

/// The level's art in the map's pixels, with its backdrops marked. Adds a warning for each missing picture.
LevelArt art_against(const Origins& origins, const Map& map, std::vector<std::string>& warnings);

}  // namespace tilescope
