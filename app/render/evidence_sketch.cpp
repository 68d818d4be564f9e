#include <fmt/format.h>

#include "analysis/explain.hpp"
#include "render/sketch.hpp"

namespace tilescope {
namespace {

/// Empty where the picture says it all.
std::string gap_words(const Map& map, const Frame& frame, const Contact& face) {
  if (std::abs(face.gap) > default_tolerance(map) / 64 && frame.judgement.verdict != Verdict::tunneled)
    return fmt::format("{} px {}", pixel_words(face.gap), face.gap > 0 ? "gap" : "inside");
  return face.is_buried ? "buried face" : "";
}

/// A move's arrow points at its face, and a marked cell shows where that lies. Without either, or with a
/// shape drawn in front of it, the face needs its name.
bool needs_name(const Map& map, const Frame& frame, const Surface& face) {
  return frame.kind() != StepKind::move || face.is_solid || map.shape_at(face.cell) ||
         map.shape_at(neighbour(face.cell, main_direction(face.normal)));
}

void label_face(Sketch& sketch, const Surface& face, Colour colour) {
  // The label goes behind the face, away from the box.
  const Vec2 away = per_axis([&](Axis axis) { return -std::round(face.normal[axis]); });
  sketch.label(fmt::format("{}: {}", owner_name(face), face_name(face)), (face.ends[0] + face.ends[1]) / 2,
               away, colour, 8);
}

void label_owner(Sketch& sketch, const Frame& frame, const Surface& surface, const std::string& words,
                 Colour colour) {
  const Box& owner = surface.owner;
  // The label goes on the owner's far side, away from the box.
  const Vec2 away = per_axis([&](Axis axis) {
    const double apart = owner.center()[axis] - frame.end().center()[axis];
    return std::abs(apart) < owner.size[axis] / 2 ? 0 : std::copysign(1.0, apart);
  });
  const std::string name = surface.is_solid ? solid_name(owner) : tile_name(surface.cell);
  sketch.label(words.empty() ? name : name + ": " + words,
               owner.center() + Vec2{away.x * owner.size.x, away.y * owner.size.y} * 0.4, away, colour,
               words.empty() ? 5 : 8);
  sketch.keep_clear(owner);
}

}  // namespace

Box face_of(const Box& body, Direction face) {
  const Axis axis = axis_of(face);
  Box line = body;
  line.at[axis] = is_positive(face) ? line.end()[axis] : line.at[axis];
  line.size[axis] = 0;
  return line;
}

void draw_evidence(Sketch& sketch, const Frame& frame, const Evidence& evidence) {
  if (evidence.contacts.empty() || !sketch.draws(Overlay::evidence)) return;
  const Colour colour = sketch.theme.disagree;
  for (const Contact& contact : evidence.contacts) {
    const Surface& surface = contact.surface;
    sketch.fill(surface.is_solid ? surface.owner : sketch.map.box_of(surface.cell), faded(colour, 0.14F));
    if (!surface.is_solid) sketch.outline(sketch.map.box_of(surface.cell), {faded(colour, 0.7F), 1.5});
  }
  const Contact& first = evidence.contacts.front();
  const Surface& face = first.surface;
  if (!evidence.gap) return label_owner(sketch, frame, face, "", colour);
  const auto [from, to] = face.ends;
  sketch.line(from, to, {colour, 4});
  if (from == to) sketch.dot(from, colour, 5);
  if (needs_name(sketch.map, frame, face)) return label_face(sketch, face, colour);

  label_owner(sketch, frame, face, gap_words(sketch.map, frame, first), colour);
  const Axis axis = evidence.axis();
  const Box shared = intersection(frame.end(), face.owner);
  if (shared.size[other(axis)] <= 0 || frame.judgement.verdict == Verdict::tunneled) return;
  const Vec2 at_face = oriented(axis, from[axis], shared.center()[other(axis)]);
  sketch.line(at_face, at_face + face.normal * first.gap, {colour, 2});
}

}  // namespace tilescope
