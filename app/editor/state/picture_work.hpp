// Drawing a picture to a file in the background. `desktop/` and `browser/` each have a way.
#pragma once

#include "editor/state/open_scene.hpp"
#include "render/picture.hpp"

namespace tilescope {

/// Returns whether the file has been written.
using PictureWork = std::function<bool(const TimeSlice&)>;

/// Every lane of `scene` must have consent in `open`.
PictureWork picture_work(const OpenScene& open, const Scene& scene, const PictureOptions& options,
                         const Path& file);

}  // namespace tilescope
