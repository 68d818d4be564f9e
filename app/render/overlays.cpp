#include "render/overlays.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr double swatch_width = 16;

void draw_swatch(const Pen& pen, const Box& box, Swatch swatch, Colour colour) {
  const Vec2 left{box.at.x, box.center().y};
  const Vec2 right{box.end().x, box.center().y};
  switch (swatch) {
    case Swatch::triangle:
      return pen.list()->AddTriangleFilled(im(box.center() + Vec2{0, -4} * pen.look().scale),
                                           im(box.center() + Vec2{7, 3} * pen.look().scale),
                                           im(box.center() + Vec2{-7, 3} * pen.look().scale), colour);
    case Swatch::boxes:
      pen.outline({box.at, box.size * 0.7}, {pen.theme().start, 1, Stroke::dotted});
      return pen.outline({box.at + box.size * 0.3, box.size * 0.7}, {colour, 1, Stroke::dashed});
    case Swatch::arrow:
      return pen.arrow(left, right, {colour, 2});
    case Swatch::face:
      return pen.line(left, right, {colour, 3});
    case Swatch::dots:
      pen.dot(left + Vec2{2, 0}, 2.5, colour);
      pen.dot(right - Vec2{2, 0}, 2.5, colour);
      return pen.line(left, right, {colour, 1});
    case Swatch::line:
      return pen.line({box.at.x, box.end().y}, {box.end().x, box.at.y}, {colour, 1.5});
    case Swatch::tint:
    case Swatch::numbered:
      return pen.fill(box, faded(colour, swatch == Swatch::tint ? 0.35F : 0.7F));
    case Swatch::outline:
      return pen.outline(box, {colour, 1});
  }
}

}  // namespace

Overlays parse_overlays(std::string_view list) {
  Overlays overlays;
  for (const std::string_view given : split(list, ',')) {
    const std::string_view key = trimmed(given);
    const auto info = std::ranges::find(overlay_infos, key, &OverlayInfo::key);
    if (info != overlay_infos.end()) {
      overlays.set(static_cast<std::size_t>(info - overlay_infos.begin()));
    } else if (key == "all") {
      overlays.set();
    } else if (key != "none" && !key.empty()) {
      fail("there is no overlay {}; they are {}", excerpt(key), overlay_keys(Overlays().set()));
    }
  }
  return overlays;
}

std::string overlay_keys(const Overlays& overlays) {
  std::vector<std::string> keys;
  for (std::size_t index = 0; index < overlays.size(); ++index) {
    if (overlays[index]) keys.emplace_back(overlay_infos[index].key);
  }
  return keys.empty() ? "none" : joined(keys, ",");
}

double legend_entry_width(const Pen& pen, const OverlayInfo& info) {
  return pen.scaled(swatch_width + 18) + pen.measure(info.title, small_type).x;
}

void draw_legend_entry(const Pen& pen, const Box& place, const OverlayInfo& info, bool on) {
  const double middle = place.center().y;
  draw_swatch(
      pen, {{place.at.x + pen.scaled(6), middle - pen.scaled(6)}, {pen.scaled(swatch_width), pen.scaled(12)}},
      info.swatch, faded(pen.theme().*info.colour, on ? 1 : 0.3F));
  const Vec2 size = pen.measure(info.title, small_type);
  const Vec2 start{place.at.x + pen.scaled(swatch_width + 11), middle};
  pen.text(start - Vec2{0, size.y / 2}, info.title, small_type, on ? pen.theme().text : pen.theme().muted);
  if (!on) pen.line(start, start + Vec2{size.x, 0}, {pen.theme().muted, 1});
}

}  // namespace tilescope
