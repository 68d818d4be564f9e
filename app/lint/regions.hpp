// The parts of a map's open space that are joined, found by flooding. It knows nothing of gravity or of a
// body's size, so it never takes a place that can be reached for one that cannot.
#pragma once

#include <unordered_map>

#include "scene/solids.hpp"

namespace tilescope {

enum class Region : std::uint16_t { none };

/// Each region is flooded when it is first asked for. The map must outlive it.
class Regions {
 public:
  Regions(const Map& map, const SceneSolids& solids);

  /// Makes that a wall. Call it before any question.
  void block(const Box& box);
  /// `none` in a wall.
  Region at(Vec2 point);
  /// That of its middle, or else of another point of it.
  Region around(const Box& box);
  /// Whether it goes on beyond the map.
  bool is_open(Region region) const { return facts_[static_cast<std::size_t>(region)].is_open; }
  /// Whether it has a quarter of the map's cells, and so is where a level with no known start is played.
  bool is_main(Region region) const { return 4 * cells_in(region) >= map_->data().size(); }
  std::size_t cells_in(Region region) const { return facts_[static_cast<std::size_t>(region)].cells; }

 private:
  /// A cell has 4x4 parts, with a bit for each, row by row.
  using Parts = std::uint16_t;

  struct Square {
    Parts open = 0;
    Parts flooded = 0;
    Region region = Region::none;  // The first that reached it.
    bool is_outside = false;
  };

  struct Facts {
    bool is_open = false;
    std::size_t cells = 0;
  };

  Region flood(std::size_t first, Parts seed);

  const Map* map_;
  CellRange cells_;  // With a ring of cells around the map, and a ring of walls around that.
  std::vector<Square> squares_;
  std::unordered_multimap<std::size_t, std::pair<Parts, Region>> later_regions_;
  std::vector<Facts> facts_ = std::vector<Facts>(1);
};

}  // namespace tilescope
