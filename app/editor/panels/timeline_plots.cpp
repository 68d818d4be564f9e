#include "editor/panels/timeline_plots.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {

namespace {

/// A point's x is on the screen, and its y is a value. Returns the least and the most, which fill the height.
std::pair<double, double> draw_curve(const Pen& pen, const Box& place, const std::vector<Vec2>& points,
                                     const LineStyle& ink) {
  const double low = std::ranges::min(points, {}, &Vec2::y).y;
  const double high = std::ranges::max(points, {}, &Vec2::y).y;
  const auto on_screen = [&](Vec2 point) {
    // Halves, since the difference of two huge numbers may not be finite.
    const double part = high > low ? (point.y / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
    return Vec2{point.x, place.end().y - 2 - (place.size.y - 4) * part};
  };
  for (std::size_t point = 1; point < points.size(); ++point)
    pen.line(on_screen(points[point - 1]), on_screen(points[point]), ink);
  return {low, high};
}

}  // namespace

void draw_plot(const Pen& pen, const FrameAxis& axis, const Box& place, const Track& track) {
  Pair<std::vector<Vec2>> curves;
  std::vector<Vec2> pushes;
  axis.for_each_group(track.size(), [&](std::size_t first, std::size_t end) {
    Vec2& push = pushes.emplace_back(Vec2{axis.x_of(static_cast<double>(first + end) / 2), 0});
    for (std::size_t frame = first; frame < end; frame += 1 + (end - first) / 4)
      push.y = std::max(push.y, length(track[frame].last().end().at - track[frame].last().target().at));
    curves.x.push_back({push.x, track[first].last().end().at.x});
    curves.y.push_back({push.x, -track[first].last().end().at.y});
  });
  if (pushes.empty()) return;
  const double most_push = std::max(std::ranges::max(pushes, {}, &Vec2::y).y, 1e-9);
  for (const Vec2 push : pushes) {
    const double height = place.size.y * push.y / most_push;
    pen.fill({{push.x - 1, place.end().y - height}, {2, height}}, faded(pen.theme().push, 0.7F));
  }
  draw_curve(pen, place, curves.x, {pen.theme().accent, 2});
  draw_curve(pen, place, curves.y, {pen.theme().text, 1});
}

void draw_plot_key(const Pen& pen, Vec2 at) {
  for (const auto& [word, ink] : {std::pair{"x", LineStyle{pen.theme().accent, 2}},
                                  {"y", LineStyle{pen.theme().text, 1}},
                                  {"push", LineStyle{pen.theme().push, 2}}}) {
    const Vec2 half = word[0] == 'p' ? Vec2{0, pen.scaled(5)} : Vec2{pen.scaled(6), 0};
    const Vec2 middle = at + Vec2{pen.scaled(6), pen.scaled(8)};
    pen.line(middle - half, middle + half, ink);
    pen.text(at + Vec2{pen.scaled(16), 0}, word, tiny_type, pen.theme().muted);
    at.x += pen.scaled(36);
  }
}

void draw_values_plot(const Pen& pen, const FrameAxis& axis, const Box& place,
                      const std::vector<LoggedMove>& moves, const std::vector<std::string>& names) {
  std::vector<std::vector<Vec2>> lines(names.size());
  axis.for_each_group(moves.size(), [&](std::size_t first, std::size_t end) {
    for (const GameValue& value : values_of(moves[first])) {
      const auto name = std::ranges::find(names, value.name);
      if (name == names.end() || !value.number || !std::isfinite(*value.number)) continue;
      lines[static_cast<std::size_t>(name - names.begin())].push_back(
          {axis.x_of(static_cast<double>(first + end) / 2), *value.number});
    }
  });
  Vec2 caption = place.at + Vec2{pen.scaled(4), 1};
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].empty()) continue;
    const Colour colour = pen.theme().of_lane(index);
    const auto [low, high] = draw_curve(pen, place, lines[index], {colour, 1.5});
    const std::string range = fmt::format("{:.4g} to {:.4g}", low, high);
    pen.fill({caption, pen.measure(range, tiny_type)}, faded(pen.theme().canvas, 0.8F));
    pen.text(caption, range, tiny_type, colour);
    caption.x += pen.measure(range, tiny_type).x + pen.scaled(12);
  }
}

void draw_values_key(const Pen& pen, const Box& place, const std::vector<std::string>& names) {
  const double width = place.size.x / (names.size() > 1 ? 2 : 1);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::size_t row = index / 2;
    const Vec2 at =
        place.at + Vec2{static_cast<double>(index % 2) * width, static_cast<double>(row) * pen.scaled(16)};
    pen.text(at, printable(names[index]), tiny_type, pen.theme().of_lane(index), width - pen.scaled(4));
  }
}

}  // namespace tilescope
