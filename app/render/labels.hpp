// Labels on a canvas that never cover one another.
#pragma once

#include <string>
#include <vector>

#include "render/pen.hpp"

namespace tilescope {

/// A label of this priority or more is drawn at any zoom, and during playback.
inline constexpr int essential_priority = 9;

struct Label {
  std::string text;
  Vec2 anchor;  ///< On the screen.
  Vec2 away;    ///< The side of the anchor that it would best be on, as -1, 0 or 1 on each axis.
  Colour colour = 0;
  int priority = 0;  ///< Higher ones choose first. One with no room left is not drawn.
};

/// `busy` are the places that labels should keep off if they can.
void draw_labels(const Pen& pen, std::vector<Label> labels, const std::vector<Box>& busy);

}  // namespace tilescope
