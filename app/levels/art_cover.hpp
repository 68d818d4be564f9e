// A level's art against its collision: which of it stands for walls, and which is a backdrop.
#pragma once

#include <unordered_map>

#include "levels/origins.hpp"

namespace tilescope {

/// A layer of collision is painted with at most this many tiles.
inline constexpr std::size_t most_markers = 4;

/// It lives no longer than the level, and only the thread that may use the level's pictures may use it.
class ArtCover {
 public:
  ArtCover(const Origins& origins, const Map& map);

  /// Whether it stands for no wall: it is sky, a floor that is seen from above, or the marker with which a
  /// layer of collision is painted.
  bool is_backdrop(const TilePicture& picture, std::size_t layer) const;
  /// Whether anything but a backdrop is drawn in the cell, which must be in the map.
  bool is_drawn(Cell cell) const { return drawn_[cell_offset(cells_, cell)]; }
  /// The cells that any art reaches.
  const CellRange& extent() const { return extent_; }

 private:
  /// Of one picture in one layer, or of all in a layer.
  struct Uses {
    std::size_t layer = 0;
    std::size_t on_walls = 0;
    std::size_t in_the_open = 0;
    bool is_blank = false;
    bool is_backdrop = false;
  };
  using Kind = std::tuple<std::size_t, const Sheet*, std::int64_t, double, double>;
  struct KindHash {
    std::size_t operator()(const Kind& kind) const;
  };

  static Kind kind_of(const TilePicture& picture, std::size_t layer);
  std::uint32_t number_of(const TilePicture& picture, std::size_t layer);
  void count_uses(const Origins& origins, const Map& map);
  void find_backdrops(const Map& map);
  void find_markers();
  std::vector<bool> cells_drawn(std::optional<std::size_t> without_layer) const;

  CellRange cells_;
  CellRange extent_;
  std::unordered_map<Kind, std::uint32_t, KindHash> numbers_;
  std::vector<Uses> kinds_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
      placed_;  // A kind, and the offset of a cell that it is in.
  std::vector<bool> drawn_;
};

/// The level's art in the map's pixels, with its backdrops marked. Adds a warning for each missing picture.
LevelArt art_against(const Origins& origins, const Map& map, std::vector<std::string>& warnings);

}  // namespace tilescope
