// The plots under the timeline's rows.
#pragma once

#include "play/track.hpp"
#include "render/pen.hpp"

namespace tilescope {

/// Maps frames, counted from 0, to the screen.
struct FrameAxis {
  Box strip;
  double first = 0;
  double span = 1;

  double x_of(double frame) const { return strip.at.x + (frame - first) / span * strip.size.x; }
  double frame_at(double x) const { return first + (x - strip.at.x) / strip.size.x * span; }

  /// Visits the frames in groups about two pixels wide, or one by one where they are wider.
  template <class Function>
  void for_each_group(std::size_t count, Function visit) const {
    const auto stride = static_cast<std::size_t>(std::ceil(2 * span / strip.size.x));
    const std::size_t last = std::min(count, static_cast<std::size_t>(first + span) + 1);
    for (std::size_t frame = static_cast<std::size_t>(first) / stride * stride; frame < last; frame += stride)
      visit(frame, std::min(frame + stride, count));
  }
};

/// The box's position, and how far it was pushed.
void draw_plot(const Pen& pen, const FrameAxis& axis, const Box& place, const Track& track);
void draw_plot_key(const Pen& pen, Vec2 at);
/// The game's own values with these names, each scaled to fill the height.
void draw_values_plot(const Pen& pen, const FrameAxis& axis, const Box& place,
                      const std::vector<LoggedMove>& moves, const std::vector<std::string>& names);
void draw_values_key(const Pen& pen, const Box& place, const std::vector<std::string>& names);

}  // namespace tilescope
