// One canvas being drawn: shapes in world units, and the labels that go on top at the end.
#pragma once

#include "analysis/evidence.hpp"
#include "render/labels.hpp"
#include "render/overlays.hpp"
#include "render/viewport.hpp"

namespace tilescope {

inline constexpr std::size_t most_events_drawn = 600;

struct Sketch {
  const Pen& pen;
  Viewport view;
  const Map& map;
  Overlays wanted;
  Overlays used{};  ///< Those that had something to show.
  std::vector<Label> labels{};
  LabelRoom room{};
  const Theme& theme = pen.theme();

  bool draws(Overlay overlay) {
    if (!shows(wanted, overlay)) return false;
    used.set(static_cast<std::size_t>(overlay));
    return true;
  }

  void line(Vec2 from, Vec2 to, const LineStyle& ink) const {
    pen.line(view.to_screen(from), view.to_screen(to), ink);
  }
  void outline(const Box& box, const LineStyle& ink) const { pen.outline(view.to_screen(box), ink); }
  void fill(const Box& box, Colour colour) const { pen.fill(view.to_screen(box), colour); }
  void dot(Vec2 at, Colour colour, double radius = 3) const { pen.dot(view.to_screen(at), radius, colour); }

  /// Outlined, and filled with the same colour at `opacity`.
  void mark(const Box& box, float opacity, const LineStyle& ink) const {
    fill(box, faded(ink.colour, opacity));
    outline(box, ink);
  }

  void arrow(Vec2 from, Vec2 to, const LineStyle& ink) {
    pen.arrow(view.to_screen(from), view.to_screen(to), ink);
    keep_clear(hull(Box{from, {}}, Box{to, {}}));
  }

  void keep_clear(const Box& box) {
    if (room.busy.size() < 32) room.busy.push_back(grown(view.to_screen(box), {3, 3}));
  }

  /// Zoomed far out, details are too small to point at, so only the labels that matter most are drawn
  /// unasked. So is none with a priority below 1.
  void label(std::string text, Vec2 anchor, Vec2 away, Colour colour, int priority) {
    double least_tile_size = 42;
    if (priority >= 6) least_tile_size = 30;
    if (priority >= 8) least_tile_size = 18;
    const bool roomy = longest(map.layout().tile) * view.camera.zoom >= pen.scaled(least_tile_size);
    labels.push_back({.text = std::move(text),
                      .anchor = view.to_screen(anchor),
                      .away = away,
                      .colour = colour,
                      .priority = priority,
                      .is_detail = priority < 1 || (!roomy && priority < essential_priority)});
  }

  void finish(const MoreLabels& more = {}) {
    draw_labels(pen, chosen_labels(pen, std::move(labels), room, more), room);
  }
};

/// Draws the first `count` events of a trace, and nothing that is not in it. The labels that come first are
/// those of the latest tile while stepping, and else those of `culprit`, or of the first tile that pushed.
void draw_trace(Sketch& sketch, const Frame& frame, const Trace& trace, std::size_t count,
                std::optional<Cell> culprit = {});
/// The cells that those events read. Draw it first, or it would dim the boxes.
void draw_visited(Sketch& sketch, const Trace& trace, std::size_t count);
/// A box with no thickness.
Box face_of(const Box& body, Direction face);
/// Marks the tiles and the face of a fault, and measures its gap.
void draw_evidence(Sketch& sketch, const Frame& frame, const Evidence& evidence);
/// Of a frame's steps, the one whose start, target and result are drawn: that with the fault, or else the
/// last.
inline const Frame& step_drawn(const Frame& frame) {
  return is_fault(frame.judgement.verdict) ? frame : frame.last();
}

/// Where the box is after the first `count` events.
Box box_after(const Frame& frame, const Trace& trace, std::size_t count);

// flaw_sketch.cpp

/// Rings a flaw of the level, however small, and names it.
void draw_flaw(Sketch& sketch, const Box& area, const std::string& label);
/// What the two colours of ArtView::differences mean.
void draw_differences_key(Sketch& sketch);

// magnifier.cpp

/// Between one side of a result and a flat face.
struct Sliver {
  Direction side = Direction::down;
  Box owner;
  double gap = 0;  ///< Negative for an overlap.
};

/// The one that a fault is about, or else the widest where the box is in a wall or was stopped by one.
/// `evidence` may be null.
std::optional<Sliver> sliver_of(const Map& map, const Frame& frame, const Evidence* evidence);
/// Draws nothing if there is no sliver, or the canvas shows it plainly.
void draw_magnifier(Sketch& sketch, const Frame& frame, const Evidence* evidence);

}  // namespace tilescope
