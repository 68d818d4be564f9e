// Handing a file that has been written to the user. In a browser that is a download.
#pragma once

#include "editor/state/open_scene.hpp"
#include "render/picture.hpp"

namespace tilescope {

/// The innermost one. There must be a file.
Path folder_holding_all(const std::vector<Path>& files);
/// The files of its Lua lanes, with the modules that they name.
std::vector<Path> scripts_of(const Scene& scene);

/// Returns what the status bar should say. `verb` is for a desktop, such as "Saved". The scripts that `about`
/// names go along in one archive, since a downloaded scene cannot run without them. So does its level, for
/// the art.
std::string delivered(const Path& file, std::string_view verb, const Scene* about = nullptr);

inline void deliver(OpenScene& open, const Path& file, std::string_view verb, const Scene* about = nullptr) {
  open.say(delivered(file, verb, about));
}

// `desktop/` and `browser/` each have a way to draw a picture to a file in the background.

/// Returns whether the file has been written.
using PictureWork = std::function<bool(const TimeSlice&)>;

/// Every lane of `scene` must have consent in `open`.
PictureWork picture_work(const OpenScene& open, const Scene& scene, const PictureOptions& options,
                         const Path& file);

}  // namespace tilescope
