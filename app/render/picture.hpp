// A frame as a PNG, or a run as a GIF, without a display.
#pragma once

#include "lint/flaw.hpp"
#include "play/stepper.hpp"
#include "render/art_view.hpp"
#include "render/overlays.hpp"

namespace tilescope {

/// The frames that there are to look at: those of the longest run, or of the longest path of a solid.
inline std::size_t frames_to_watch(const Scene& scene) {
  return std::max(last_frame_of(scene), scene.solids.longest_path());
}

struct PictureOptions {
  bool animated = false;
  /// From 1. Without it: for a GIF every frame, and for a PNG the first with a fault, or else the first.
  std::optional<Span> frames{};
  std::size_t box = 0;
  std::optional<Vec2> size{};
  std::optional<Box> view{};
  Overlays overlays = Overlays().set();
  bool light = false;
  bool overlaid = false;
  bool fault_map = false;
  bool all_labels = false;
  ArtView art = ArtView::both;
  std::optional<FlawMark> mark{};
};

/// The bytes of the file.
std::string render_picture(const Scene& scene, const std::vector<Lane>& lanes,
                           const StepperFactory& make_stepper, const PictureOptions& options);

}  // namespace tilescope
