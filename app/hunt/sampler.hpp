// Random starts and moves that favour flush edges, corners, exact fits and fractions.
#pragma once

#include "base/random.hpp"
#include "hunt/hunt.hpp"

namespace tilescope {

class Sampler {
 public:
  /// Throws an Error if the box fits nowhere in the map. This and box() throw Stopped.
  Sampler(const Map& map, const HuntOptions& options, const Habits& habits, std::stop_token stop);

  /// Free, and inside the map. Boxes and moves are those that a game with these habits can have.
  Box box(Random& random) const;
  Vec2 move(Random& random, const Box& box) const;

 private:
  std::optional<Box> try_box(Random& random) const;
  Vec2 any_move(Random& random, const Box& box) const;
  double side(Random& random, Axis axis) const;
  double position(Random& random, Axis axis, Index cell, double size) const;

  const Map& map_;
  const HuntOptions& options_;
  Habits habits_;
  std::stop_token stop_;
  std::vector<Cell> surfaces_;  // Cells with an open face; in a huge map, an even choice of them.
  Box fallback_;
};

}  // namespace tilescope
