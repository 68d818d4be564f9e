// Sharing an area out among lanes.
#pragma once

#include <vector>

#include "render/pen.hpp"

namespace tilescope {

/// What the lanes are to be laid out for.
struct LaneRoom {
  Vec2 size;
  std::size_t lanes = 1;
  double scale = 1;  ///< Of the interface.
};

double header_height(double scale);
/// The number of columns in which `subject` is drawn largest: one for rows, or as many as there are lanes. A
/// layout that is nearly as good as the best is kept, if `present` gives one.
std::size_t best_columns(const LaneRoom& room, Vec2 subject, std::size_t present = 0);
/// How many of the lanes can be shown at once, each large enough to read. It is at least 1.
std::size_t lanes_that_fit(const LaneRoom& room);
/// A box for each lane, with its header, row by row from `corner`.
std::vector<Box> lane_boxes(Vec2 corner, const LaneRoom& room, std::size_t columns);

}  // namespace tilescope
