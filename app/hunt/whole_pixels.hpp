// The sizes, moves and solids of a hunt of every whole-pixel move.
#pragma once

#include "base/points.hpp"
#include "hunt/search.hpp"

namespace tilescope::whole_pixels {

/// The sizes of a hunt, numbered: the least, and then a pixel more at a time.
struct Sizes {
  Vec2 least;
  Cell count;

  explicit Sizes(const HuntOptions& options)
      : least(options.least_size), count(per_axis([&](Axis axis) {
          return static_cast<Index>(options.most_size[axis] - least[axis]) + 1;
        })) {}
  std::uint64_t total() const { return static_cast<std::uint64_t>(count.x * count.y); }
  Vec2 at(std::uint64_t index) const {
    return least + as_vec({static_cast<Index>(index) % count.x, static_cast<Index>(index) / count.x});
  }
};

/// The whole-pixel moves of a hunt, numbered row by row.
struct Moves {
  Index speed;

  explicit Moves(const HuntOptions& options) : speed(static_cast<Index>(options.speed)) {}
  Index side() const { return 2 * speed + 1; }
  Index total() const { return side() * side(); }
  Vec2 at(Index index) const { return as_vec({index % side() - speed, index / side() - speed}); }
};

inline SharedSolids solids_near(const Search& search, const Box& box, Vec2 move) {
  return search.levels.front().solids.near(*search.map, {box, move}, 0);
}

}  // namespace tilescope::whole_pixels
