#include <fmt/format.h>

#include "base/text.hpp"
#include "render/sketch.hpp"

namespace tilescope {
namespace {

/// Empty where the picture says it all.
std::string gap_words(const Map& map, const Frame& frame, const Evidence& evidence, double gap) {
  if (std::abs(gap) > default_tolerance(map) / 64 && frame.judgement.verdict != Verdict::tunneled)
    return fmt::format("{} px {}", pixel_words(gap), gap > 0 ? "gap" : "inside");
  return map.is_solid(evidence.tiles[0]) && is_buried(map, evidence.tiles[0], evidence.face()) ? "buried face"
                                                                                               : "";
}

}  // namespace

Box face_of(const Map& map, Cell cell, Direction face) {
  const Axis axis = axis_of(face);
  Box line = map.box_of(cell);
  line.at[axis] = is_positive(face) ? line.end()[axis] : line.at[axis];
  line.size[axis] = 0;
  return line;
}

void draw_evidence(Sketch& sketch, const Frame& frame, const Evidence& evidence) {
  if (evidence.tiles.empty() || !sketch.draws(Overlay::evidence)) return;
  const Colour colour = sketch.pen.theme().disagree;
  for (const Cell cell : evidence.tiles) {
    sketch.fill(sketch.map.box_of(cell), faded(colour, 0.14F));
    sketch.outline(sketch.map.box_of(cell), {faded(colour, 0.7F), 1.5});
  }
  const Cell first = evidence.tiles[0];
  const Box tile = sketch.map.box_of(first);
  const std::string words = evidence.gap ? gap_words(sketch.map, frame, evidence, *evidence.gap) : "";
  // The label goes on the tile's far side, away from the box.
  const Vec2 away = per_axis([&](Axis axis) {
    const double apart = tile.center()[axis] - frame.end().center()[axis];
    return std::abs(apart) < tile.size[axis] / 2 ? 0 : std::copysign(1.0, apart);
  });
  sketch.label(fmt::format("tile ({}, {}){}{}", first.x, first.y, words.empty() ? "" : ": ", words),
               tile.center() + Vec2{away.x * tile.size.x, away.y * tile.size.y} * 0.4, away, colour,
               words.empty() ? 5 : 8);
  sketch.keep_clear(tile);
  if (!evidence.gap) return;

  const Box face = face_of(sketch.map, first, evidence.face());
  sketch.line(face.at, face.end(), {colour, 4});
  const Axis axis = evidence.axis();
  const Axis across = other(axis);
  const Box shared = intersection(frame.end(), tile);
  if (shared.size[across] <= 0 || frame.judgement.verdict == Verdict::tunneled) return;
  const Vec2 at_face = oriented(axis, face.at[axis], shared.center()[across]);
  const double to_box = is_positive(evidence.side) ? -*evidence.gap : *evidence.gap;
  sketch.line(at_face, at_face + oriented(axis, to_box, 0.0), {colour, 2});
}

}  // namespace tilescope
