#include "render/pen.hpp"

#include <numbers>
#include <utility>

#include "base/text.hpp"
#include "render/viewport.hpp"
#include "tilescope/obstacles.hpp"

namespace tilescope {
namespace {

/// Cuts the segment down to the part inside `box`. Returns false if there is none.
bool clip_segment(Vec2& from, Vec2& to, const Box& box) {
  const Vec2 along = to - from;
  double enter = 0;
  double leave = 1;
  for (const Axis axis : axes) {
    if (along[axis] == 0) {
      if (from[axis] < box.at[axis] || from[axis] > box.end()[axis]) return false;
      continue;
    }
    const double a = (box.at[axis] - from[axis]) / along[axis];
    const double b = (box.end()[axis] - from[axis]) / along[axis];
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  to = from + along * leave;
  from = from + along * enter;
  return enter < leave && holds(grown(box, {1, 1}), from) && holds(grown(box, {1, 1}), to);
}

Vec2 whole(Vec2 v) {
  return {std::floor(v.x), std::floor(v.y)};
}

/// On the screen, a smaller radius looks like none.
bool looks_round(const Box& box) {
  return box.radius >= 1;
}

/// Clockwise, and within a quarter of a pixel of the curve for any radius up to 10,000.
std::vector<Vec2> round_outline(const Box& box) {
  const int steps = static_cast<int>(std::clamp(std::ceil(1.2 * std::sqrt(box.radius)), 2.0, 120.0));
  const Bounds centers = grown(bounds_of(box), {-box.radius, -box.radius});
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 center{quarter % 3 == 0 ? centers.high.x : centers.low.x,
                      quarter < 2 ? centers.high.y : centers.low.y};
    for (int step = 0; step <= steps; ++step) {
      const double angle = (quarter + static_cast<double>(step) / steps) * (std::numbers::pi / 2);
      const Vec2 point = center + Vec2{std::cos(angle), std::sin(angle)} * box.radius;
      if (points.empty() || longest(point - points.back()) > 0.01) points.push_back(point);
    }
  }
  if (longest(points.front() - points.back()) <= 0.01) points.pop_back();
  return points;
}

}  // namespace

Pen::Pen(ImDrawList* list, const Look& look, const Box& area)
    : list_(list), look_(look), area_(area), reach_(grown(area, {24, 24})) {
  list_->PushClipRect(im(area.at), im(area.end()), true);
}

void Pen::line(Vec2 from, Vec2 to, const LineStyle& ink) const {
  if (!clip_segment(from, to, reach_)) return;
  const double span = std::hypot(to.x - from.x, to.y - from.y);
  const double dash = ink.stroke == Stroke::solid ? span : scaled(ink.stroke == Stroke::dashed ? 6 : 2);
  const double period = dash + scaled(3.5);
  for (int index = 0; index * period < span; ++index) {
    const auto at = [&](double distance) {
      return im(from + (to - from) * (std::min(distance, span) / span) - Vec2{0.5, 0.5});
    };
    list_->AddLine(at(index * period), at(index * period + dash), ink.colour,
                   static_cast<float>(scaled(ink.width)));
  }
}

void Pen::arrow(Vec2 from, Vec2 to, const LineStyle& ink) const {
  const double span = std::hypot(to.x - from.x, to.y - from.y);
  if (!(span > 1)) return;
  const Vec2 head =
      (to - from) * (std::min(scaled(5 + 2 * ink.width), std::max(span * 0.7, scaled(4))) / span);
  line(from, to - head * 0.8, ink);
  const Vec2 wing{-head.y * 0.5, head.x * 0.5};
  if (holds(reach_, to))
    list_->AddTriangleFilled(im(to), im(to - head + wing), im(to - head - wing), ink.colour);
}

/// Dashes go on from one short side to the next.
void Pen::loop(const std::vector<Vec2>& points, const LineStyle& ink) const {
  const double dash = scaled(ink.stroke == Stroke::dashed ? 6 : 2);
  const double period = dash + scaled(3.5);
  double done = 0;
  for (Vec2 last = points.back(); const Vec2 point : points) {
    Vec2 from = std::exchange(last, point);
    Vec2 to = point;
    if (!clip_segment(from, to, reach_)) continue;
    const double span = straight_length(to - from);
    const auto at = [&](double distance) {
      return from + (to - from) * (std::clamp(distance, 0.0, span) / span);
    };
    if (ink.stroke == Stroke::solid) line(from, to, ink);
    for (int index = 0; ink.stroke != Stroke::solid && index * period - done < span; ++index) {
      const double start = index * period - done;
      if (start + dash > 0) line(at(start), at(start + dash), {ink.colour, ink.width});
    }
    done = std::fmod(done + span, period);
  }
}

void Pen::outline(const Box& box, const LineStyle& ink) const {
  if (looks_round(box)) return loop(round_outline(box), ink);
  // A line is sharp if both its edges fall between pixels.
  const Vec2 shift = std::lround(scaled(ink.width) - 0.25) % 2 == 0 ? Vec2{} : Vec2{0.5, 0.5};
  const Vec2 a = whole(box.at) + shift;
  const Vec2 b = whole(box.end()) + shift;
  for (const Vec2 corner : {Vec2{a.x, b.y}, Vec2{b.x, a.y}}) {
    line(a, corner, ink);
    line(corner, b, ink);
  }
}

void Pen::fill(const Box& box, Colour colour, double rounding) const {
  const Box shown = intersection(box, reach_);
  if (!(shown.size.x > 0 && shown.size.y > 0)) return;
  if (!looks_round(box))
    return list_->AddRectFilled(im(shown.at), im(shown.end()), colour, static_cast<float>(scaled(rounding)));
  for (const Vec2 point : round_outline(box)) list_->PathLineTo(im(point));
  list_->PathFillConvex(colour);
}

void Pen::hatch(const Box& box, Colour colour) const {
  const Box shown = intersection(box, area_);
  if (!(shown.size.x > 0 && shown.size.y > 0)) return;
  const Pen inside(list_, look_, shown);
  for (int index = 1; index * scaled(8) < length(shown.size); ++index) {
    const Vec2 from = shown.at + Vec2{index * scaled(8), 0};
    const Vec2 way = Vec2{-1, 1} * (index * scaled(8));
    const Passage passage =
        looks_round(box)
            ? Obstacle{.bounds = bounds_of(box), .body = {}, .radius = box.radius}.passage(from, way, 0)
            : Passage{0, 1};
    if (passage.enter < passage.leave)
      inside.line(from + way * passage.enter, from + way * passage.leave, {colour, 1});
  }
}

void Pen::dot(Vec2 at, double radius, Colour colour) const {
  if (holds(reach_, at)) list_->AddCircleFilled(im(at), static_cast<float>(scaled(radius)), colour);
}

Vec2 Pen::measure(std::string_view text, const TextStyle& type) const {
  if (text.empty()) return {0, scaled(type.size)};
  return vec((look_.fonts.*type.font)
                 ->CalcTextSizeA(static_cast<float>(scaled(type.size)), FLT_MAX, 0, text.data(),
                                 text.data() + text.size()));
}

void Pen::text(Vec2 at, std::string_view text, const TextStyle& type, Colour colour,
               std::optional<double> width) const {
  const std::string shown = width ? shortened(text, type, *width) : std::string(text);
  list_->AddText(look_.fonts.*type.font, static_cast<float>(scaled(type.size)), im(whole(at)), colour,
                 shown.c_str());
}

std::string broken_at_spaces(std::string_view text, ImFont& font, double size, double width) {
  std::string broken(text);
  double used = 0;
  for (std::size_t start = 0; start < text.size();) {
    // Each word is measured with the space before it.
    const std::size_t end = std::min(text.find_first_of(" \n", start + 1), text.size());
    const auto width_from = [&](std::size_t from) {
      return font.CalcTextSizeA(static_cast<float>(size), FLT_MAX, 0, text.data() + from, text.data() + end)
          .x;
    };
    used += width_from(start);
    if (text[start] == ' ' && used > width - 1) broken[start] = '\n';
    if (broken[start] == '\n') used = width_from(start + 1);
    start = end;
  }
  return broken;
}

void Pen::wrapped_text(Vec2 at, std::string_view text, const TextStyle& type, Colour colour,
                       double width) const {
  ImFont* font = look_.fonts.*type.font;
  list_->AddText(font, static_cast<float>(scaled(type.size)), im(whole(at)), colour,
                 broken_at_spaces(text, *font, scaled(type.size), width).c_str(), nullptr,
                 static_cast<float>(width));
}

double Pen::wrapped_height(std::string_view text, const TextStyle& type, double width) const {
  ImFont& font = *(look_.fonts.*type.font);
  const std::string lines = broken_at_spaces(text, font, scaled(type.size), width);
  return font
      .CalcTextSizeA(static_cast<float>(scaled(type.size)), FLT_MAX, static_cast<float>(width), lines.c_str())
      .y;
}

void Pen::centered_text(Vec2 center, std::string_view text, const TextStyle& type, Colour colour) const {
  this->text(center - measure(text, type) / 2, text, type, colour);
}

std::string Pen::shortened(std::string_view text, const TextStyle& type, double width) const {
  text = text.substr(0, std::min<std::size_t>(text.find('\n'), 400));
  if (measure(text, type).x <= width) return std::string(text);
  std::string kept;
  for (const std::string_view character : characters_of(text)) {
    if (measure(kept + std::string(character) + "…", type).x > width) break;
    kept += character;
  }
  return kept.empty() ? kept : kept + "…";
}

}  // namespace tilescope
