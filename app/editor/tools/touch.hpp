// Fingers on the screen: two of them zoom the lanes, and one scrolls a panel.
#pragma once

#include <map>

#include "editor/state/open_scene.hpp"

namespace tilescope {

struct Touches {
  std::map<std::int64_t, Vec2> fingers;  ///< Where each is now, on the screen.
  std::vector<Vec2> before;              ///< Where they were on the last frame.
  bool has_been_used = false;
  ImGuiID scrolled = 0;  ///< The window that the present swipe moves.

  std::vector<Vec2> places() const;
};

/// Call it once for each frame, before any widget.
void take_touches(Touches& touches, OpenScene& open);

}  // namespace tilescope
