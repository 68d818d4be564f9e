// The verdict of one move from every start in a region.
#pragma once

#include "scene/stepper.hpp"

namespace tilescope {

/// A lattice of starts. Its spacing is a power of two, so that whole pixels and flush positions are on it.
struct Lattice {
  Vec2 first;
  double spacing = 1;
  Cell count;

  Vec2 start(Cell index) const {
    return first + Vec2{static_cast<double>(index.x), static_cast<double>(index.y)} * spacing;
  }
  friend bool operator==(const Lattice&, const Lattice&) = default;
};

/// Covers the starts at which a box of `size` has its center in `view`, no finer than `finest`.
Lattice lattice_over(const Box& view, Vec2 size, double finest);

/// A sample is a Verdict's number, or one of these.
inline constexpr std::uint8_t sample_disagrees = 7;
inline constexpr std::uint8_t sample_in_wall = 8;

struct FaultMapRequest {
  MapRef map;
  Lane lane;
  std::optional<Lane> rival;  ///< If set, the map shows where the two lanes disagree.
  Vec2 size;
  Vec2 move;
  Lattice lattice;

  friend bool operator==(const FaultMapRequest&, const FaultMapRequest&) = default;
};

struct FaultMap {
  Lattice lattice;
  Vec2 size;
  std::vector<std::uint8_t> samples;  ///< Row by row.
  bool complete = false;

  /// Where each sample is drawn: around the center of its box.
  Box area() const;
  std::optional<Cell> sample_under(Vec2 point) const;
  std::uint8_t at(Cell index) const {
    return samples[static_cast<std::size_t>(index.y * lattice.count.x + index.x)];
  }
};

/// Calls `publish` with a coarse map and then ever finer ones, until done or until `superseded` says so.
void scan_faults(const FaultMapRequest& request, Stepper& stepper, Stepper* rival,
                 const std::function<void(const FaultMap&)>& publish, const std::function<bool()>& superseded,
                 const std::stop_token& stop = {});

}  // namespace tilescope
