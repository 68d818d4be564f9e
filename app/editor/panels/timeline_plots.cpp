#include "editor/panels/timeline_plots.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {

void draw_plot(const Pen& pen, const FrameAxis& axis, const Box& place, const Track& track) {
  struct PlotPoint {
    double x;
    Vec2 at;
    double push;
  };
  std::vector<PlotPoint> samples;
  Box range{track.size() > 0
                ? track[std::min(track.size() - 1, static_cast<std::size_t>(axis.first))].last().end().at
                : Vec2{},
            {}};
  double most_push = 1e-9;
  axis.for_each_group(track.size(), [&](std::size_t first, std::size_t end) {
    double push = 0;
    for (std::size_t frame = first; frame < end; frame += 1 + (end - first) / 4)
      push = std::max(push, length(track[frame].last().end().at - track[frame].last().target().at));
    samples.push_back({axis.x_of(static_cast<double>(first + end) / 2), track[first].last().end().at, push});
    range = hull(range, {samples.back().at, {}});
    most_push = std::max(most_push, push);
  });
  const auto point = [&](const PlotPoint& sample, Axis on) {
    const double part = range.size[on] > 0 ? (sample.at[on] - range.at[on]) / range.size[on] : 0.5;
    return Vec2{sample.x, place.at.y + 2 + (place.size.y - 4) * (on == Axis::x ? 1 - part : part)};
  };
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const PlotPoint& sample = samples[index];
    const double height = place.size.y * sample.push / most_push;
    pen.fill({{sample.x - 1, place.end().y - height}, {2, height}}, faded(pen.theme().push, 0.7F));
    for (const Axis on : axes) {
      if (index > 0)
        pen.line(point(samples[index - 1], on), point(sample, on),
                 {on == Axis::x ? pen.theme().accent : pen.theme().text, on == Axis::x ? 2.0 : 1.0});
    }
  }
}

void draw_plot_key(const Pen& pen, Vec2 at) {
  const TextStyle type{pen.look().fonts.regular, 14};
  for (const auto& [word, ink] : {std::pair{"x", LineStyle{pen.theme().accent, 2}},
                                  {"y", LineStyle{pen.theme().text, 1}},
                                  {"push", LineStyle{pen.theme().push, 2}}}) {
    const Vec2 half = word[0] == 'p' ? Vec2{0, pen.scaled(5)} : Vec2{pen.scaled(6), 0};
    const Vec2 middle = at + Vec2{pen.scaled(6), pen.scaled(8)};
    pen.line(middle - half, middle + half, ink);
    pen.text(at + Vec2{pen.scaled(16), 0}, word, type, pen.theme().muted);
    at.x += pen.scaled(36);
  }
}

void draw_values_plot(const Pen& pen, const FrameAxis& axis, const Box& place,
                      const std::vector<LoggedMove>& moves, const std::vector<std::string>& names) {
  // A point's x is on the screen, and its y is the value.
  std::vector<std::vector<Vec2>> lines(names.size());
  axis.for_each_group(moves.size(), [&](std::size_t first, std::size_t end) {
    for (const GameValue& value : values_of(moves[first])) {
      const auto name = std::find(names.begin(), names.end(), value.name);
      if (name == names.end() || !value.number || !std::isfinite(*value.number)) continue;
      lines[static_cast<std::size_t>(name - names.begin())].push_back(
          {axis.x_of(static_cast<double>(first + end) / 2), *value.number});
    }
  });
  const TextStyle type{pen.look().fonts.regular, 14};
  Vec2 caption = place.at + Vec2{pen.scaled(4), 1};
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::vector<Vec2>& line = lines[index];
    if (line.empty()) continue;
    const auto ends = std::minmax_element(line.begin(), line.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; });
    const double low = ends.first->y;
    const double high = ends.second->y;
    const auto on_screen = [&](Vec2 point) {
      // Halves, since the difference of two huge numbers may not be finite.
      const double part = high > low ? (point.y / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
      return Vec2{point.x, place.end().y - 2 - (place.size.y - 4) * part};
    };
    const Colour colour = pen.theme().of_lane(index);
    for (std::size_t point = 1; point < line.size(); ++point)
      pen.line(on_screen(line[point - 1]), on_screen(line[point]), {colour, 1.5});
    const std::string range = fmt::format("{:.4g} to {:.4g}", low, high);
    pen.fill({caption, pen.measure(range, type)}, faded(pen.theme().canvas, 0.8F));
    pen.text(caption, range, type, colour);
    caption.x += pen.measure(range, type).x + pen.scaled(12);
  }
}

void draw_values_key(const Pen& pen, const Box& place, const std::vector<std::string>& names) {
  const TextStyle type{pen.look().fonts.regular, 14};
  const double width = place.size.x / (names.size() > 1 ? 2 : 1);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::size_t row = index / 2;
    const Vec2 at =
        place.at + Vec2{static_cast<double>(index % 2) * width, static_cast<double>(row) * pen.scaled(16)};
    pen.text(at, pen.shortened(printable(names[index]), type, width - pen.scaled(4)), type,
             pen.theme().of_lane(index));
  }
}

}  // namespace tilescope
