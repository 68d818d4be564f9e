// Random starts and steps that favour flush edges, corners, exact fits and fractions.
#pragma once

#include "base/random.hpp"
#include "hunt/search.hpp"

namespace tilescope {

/// Its boxes and moves are those that a game with the search's habits can have.
class Sampler {
 public:
  /// A box that can_start() inside the map, as a frame begins.
  struct Start {
    Box box;
    std::size_t frame = 0;
  };

  /// The arguments must outlive this. Throws an Error if the box fits nowhere. All of it throws Stopped.
  Sampler(const Search& search, const Terrain& level);

  const Terrain& level() const { return level_; }
  Start start(Random& random, bool crouches = false) const;
  /// A move, or else a ride or a resize.
  void draw(Random& random, Query& query) const;
  /// The size of a box that crouches, if the search tries resizes.
  std::optional<Vec2> crouched(Vec2 size) const;

 private:
  void draw_any(Random& random, Query& query) const;
  std::optional<Start> try_start(Random& random, bool crouches) const;
  Bounds landmark(Random& random, std::size_t frame) const;
  Box settled(Random& random, Box box, Solids solids) const;
  bool fits(const Box& box, Solids solids) const;
  Vec2 any_move(Random& random, const Box& box) const;
  Vec2 any_size(Random& random) const;
  double position(Random& random, Axis axis, const Bounds& landmark, double size) const;

  const Search& search_;
  const Terrain& level_;
  const Map& map_;
  const HuntOptions& options_;
  const Habits& habits_;
  std::vector<Cell> surfaces_;  // Cells with an open face; in a huge map, an even choice of them.
  std::vector<Cell> shaped_;    // The same for cells with a shape.
  Box fallback_;
};

}  // namespace tilescope
