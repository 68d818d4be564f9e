// Gaps and overlaps of a fraction of a pixel, enlarged in a corner of the canvas.
#include <fmt/format.h>
#include "play/round_corners.hpp"
#include "render/sketch.hpp"

#include "analysis/experiments/experiment.hpp"

namespace tilescope {
namespace {

// These three are in units of the interface.
constexpr double plain_sliver_width = 8;
constexpr double magnified_width = 26;
constexpr Vec2 lens_size{124, 72};

/// Below this part of a pixel, a gap that is no fault is only the rounding of a float.
constexpr double rounding_part = 0x1p-14;

/// The middle of the stretch along which the box and the owner face each other.
Vec2 place_of(const Box& box, const Sliver& sliver) {
  const Axis axis = axis_of(sliver.side);
  const Box face = face_of(sliver.owner, opposite(sliver.side));
  return oriented(axis, face.at[axis], intersection(box, face).center()[other(axis)]);
}

void draw_lens(const Pen& pen, const Map& map, const Frame& frame, const Sliver& sliver) {
  const Theme& theme = pen.theme();
  const Axis axis = axis_of(sliver.side);
  const Vec2 place = place_of(frame.end(), sliver);
  const double zoom = pen.scaled(magnified_width) / std::abs(sliver.gap);
  const double to_box = is_positive(sliver.side) ? -sliver.gap : sliver.gap;
  const Vec2 half = oriented(axis, to_box * zoom / 2, 0.0);
  // Each edge is enlarged on its own, since a size this much enlarged would lose the sliver in rounding.
  const Box reach = grown(pen.area(), {4, 4});
  const auto enlarged = [&](const Box& box) {
    const auto corner = [&](Vec2 world) {
      return nearest_point(reach, pen.area().center() - half + (world - place) * zoom);
    };
    return Box{corner(box.at), corner(box.end()) - corner(box.at)};
  };
  pen.fill(pen.area(), theme.canvas);
  pen.fill(enlarged(sliver.owner), theme.wall);
  for_each_cell(grown(range_of(map.cell_at(place)), 1), [&](Cell cell) {
    if (map.is_solid(cell) && map.shape_id(cell) == ShapeId::none)
      pen.fill(enlarged(map.box_of(cell)), theme.wall);
  });
  const Box face = enlarged(face_of(sliver.owner, opposite(sliver.side)));
  pen.line(face.at, face.end(), {theme.face, 2});
  const Colour colour = theme.of(frame.judgement.verdict);
  pen.fill(enlarged(frame.end()), faded(colour, 0.25F));
  pen.outline(enlarged(frame.end()), {colour, 2});
  for (const double way : {-1, 1})
    pen.arrow(pen.area().center(), pen.area().center() + half * way, {theme.text, 1.2});
}

}  // namespace

std::optional<Sliver> sliver_of(const Map& map, const Frame& frame, const Evidence* evidence) {
  const double pixel = pixel_of(map.layout().tile);
  const Box end = frame.end();
  const auto is_sliver = [&](const Contact& face, double least) {
    return face.is_flat() && std::abs(face.gap) > least && std::abs(face.gap) < pixel;
  };
  const auto sliver_at = [](const Contact& face) {
    return Sliver{opposite(main_direction(face.surface.normal)), face.owner(), face.gap};
  };
  if (evidence != nullptr && evidence->gap && is_sliver(*evidence->face(), 0))
    return sliver_at(*evidence->face());

  if (is_near_arc(map, frame.query.step, end.at)) return std::nullopt;
  const JudgeSettings settings{.tolerance = default_tolerance(map)};
  const Contacts contacts{map, frame, settings};
  // A box on a slope is rightly apart from the flat faces around, or sunk into them.
  for (const Surface& owner : owners_in(map, {}, grown(end, {pixel, pixel}))) {
    if (contacts.has_slope(owner)) return std::nullopt;
  }
  std::optional<Sliver> widest;
  for (const Direction side : directions) {
    const bool was_stopped = dot(frame.target().at - end.at, unit_vector(side)) > 0;
    const std::optional<Contact> face = contacts.nearest(end, {side, -pixel, was_stopped ? pixel : 0});
    if (face && (was_stopped || !face->surface.one_way) &&
        is_sliver(*face, widest ? std::abs(widest->gap) : rounding_part * pixel))
      widest = sliver_at(*face);
  }
  return widest;
}

void draw_magnifier(Sketch& sketch, const Frame& frame, const Evidence* evidence) {
  const Pen& pen = sketch.pen;
  const std::optional<Sliver> sliver = sliver_of(sketch.map, frame, evidence);
  if (!sliver || std::abs(sliver->gap) * sketch.view.camera.zoom >= pen.scaled(plain_sliver_width)) return;
  const std::string words =
      fmt::format("{} px {}", pixel_words(sliver->gap), sliver->gap > 0 ? "gap" : "overlap");
  const Vec2 caption = pen.measure(words, small_type) + Vec2{12, 6} * pen.look().scale;
  const Vec2 size{std::max(pen.scaled(lens_size.x), caption.x), pen.scaled(lens_size.y) + caption.y};
  const Box room = grown(pen.area(), Vec2{-6, -6} * pen.look().scale);
  const Vec2 spot = sketch.view.to_screen(place_of(frame.end(), *sliver));
  if (size.x > room.size.x || size.y > room.size.y || !holds(room, spot) || !sketch.draws(Overlay::magnifier))
    return;

  const bool is_box_left = sketch.view.to_screen(frame.end().center()).x < room.center().x;
  const Box card{{is_box_left ? room.end().x - size.x : room.at.x, room.at.y}, size};
  // In a narrow lane there is no corner to spare, and the box matters more than its enlargement.
  const Box box{sketch.view.to_screen(frame.end().at), frame.end().size * sketch.view.camera.zoom};
  const Vec2 hidden = overlaps(box, card) ? intersection(box, card).size : Vec2();
  if (4 * hidden.x * hidden.y > box.size.x * box.size.y) return;
  const Colour ink = pen.theme().text;
  const Box mark = grown(Box{spot, {}}, Vec2{4, 4} * pen.look().scale);
  pen.line(spot, {card.center().x, card.end().y}, {faded(ink, 0.5F), 1, Stroke::dotted});
  pen.outline(mark, {ink, 1});
  pen.fill(card, pen.theme().panel);
  draw_lens(Pen(pen.list(), pen.look(), {card.at, size - Vec2{0, caption.y}}), sketch.map, frame, *sliver);
  pen.text({card.center().x - caption.x / 2 + pen.scaled(6), card.end().y - caption.y + pen.scaled(3)}, words,
           small_type, ink);
  pen.outline(card, {pen.theme().muted, 1});
  sketch.room.taken.push_back(card);
}

}  // namespace tilescope
