// Handing a file that has been written to the user. In a browser that is a download.
#pragma once

#include "editor/state/open_scene.hpp"

namespace tilescope {

/// Returns what the status bar should say. `verb` is for a desktop, such as "Saved". The scripts that `about`
/// names go along, since a downloaded scene cannot run without them.
std::string delivered(const Path& file, std::string_view verb, const Scene* about = nullptr);

inline void deliver(OpenScene& open, const Path& file, std::string_view verb, const Scene* about = nullptr) {
  open.say(delivered(file, verb, about));
}

}  // namespace tilescope
