#include <fmt/format.h>

#include "analysis/explain.hpp"
#include "base/lists.hpp"
#include "base/overloaded.hpp"
#include "geometry/angles.hpp"
#include "geometry/outline.hpp"
#include "render/sketch.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

constexpr double normal_length = 30;

/// The corner of the box that leads into a slope, or the middle of the side that leads into a flat face.
Vec2 touching_point(const Box& box, Vec2 normal) {
  if (box.radius > 0 && is_slope(normal)) return corner_against(box, normal / straight_length(normal));
  return per_axis([&](Axis axis) {
    return normal[axis] == 0 ? box.center()[axis] : normal[axis] > 0 ? box.at[axis] : box.end()[axis];
  });
}

Vec2 nearest_on(const Surface& surface, Vec2 point) {
  return nearest_on_segment(surface.ends[0], surface.ends[1], point);
}

std::string_view response_label(event::Response response) {
  switch (response) {
    case event::Response::drops_axis:
      return "blocked";
    case event::Response::lands:
      return "lands";
    case event::Response::slides:
      return "slides";
    case event::Response::stops_x:
      return "cannot walk on";
    case event::Response::stops:
      break;
  }
  return "stops";
}

/// An arrow of a fixed length on the screen, from where the box touches a face with that normal.
void draw_normal(Sketch& sketch, const Box& box, Vec2 normal, const Surface* surface = nullptr) {
  const double tile = longest(sketch.map.layout().tile);
  const double reach = std::min(sketch.pen.scaled(normal_length) / sketch.view.camera.zoom, tile);
  // From afar, the normal of a flat face would only hide the box.
  if (normal == Vec2{} || (!is_slope(normal) && reach == tile) || !sketch.draws(Overlay::normals)) return;
  const Vec2 corner = touching_point(box, normal);
  const Vec2 from = surface != nullptr ? nearest_on(*surface, corner) : corner;

  const Vec2 to = from + normal * reach;
  const Colour colour = sketch.theme.normal;
  sketch.arrow(from, to, {colour, 2});
  const double degrees = to_degrees(std::atan2(std::abs(normal.x), -normal.y));
  sketch.label(fmt::format("normal ({:.2f}, {:.2f}), {:.0f}°", normal.x + 0.0, normal.y + 0.0, degrees), to,
               {normal.x < 0 ? -1.0 : 1.0, 0}, colour, 0);
}

std::string chose_words(Direction direction) {
  return fmt::format("chose {}", name_of(axis_of(direction)));
}

std::string contact_words(const event::Contact& contact) {
  const char* meets = contact.corner ? "meets a corner" : "touches";
  if (contact.time == 0) return fmt::format("{} at once", meets);
  return fmt::format("{} after {:.0f}% of the move", meets, contact.time * 100);
}

/// What a tile solver takes for a tile: a whole cell, a rectangular piece in it, or a solid.
struct Body {
  Cell cell;
  Box box;
  friend bool operator==(const Body&, const Body&) = default;
};

Body body_of(const Map& map, Cell cell, const std::optional<event::Part>& part) {
  return {cell, part ? part->box : map.box_of(cell)};
}

/// The tile on which an event makes a choice, if any.
std::optional<Body> deciding_tile(const Map& map, const Event& event) {
  return std::visit(
      [&]<class Kind>(const Kind& one) -> std::optional<Body> {
        if constexpr (requires { one.chosen; } || std::is_same_v<Kind, event::OneWayTop>)
          return body_of(map, one.cell, one.part);
        if constexpr (std::is_same_v<Kind, event::Walked>) {
          if (one.stopped_by) return body_of(map, *one.stopped_by, one.part);
        }
        return std::nullopt;
      },
      event);
}

/// Where a push, or an event among shapes and solids, leaves the box. Other events give nothing.
std::optional<Box> box_left_by(const Event& event) {
  return std::visit(
      []<class Kind>(const Kind& one) -> std::optional<Box> {
        if constexpr (requires { Box{one.to, one.from.size}; }) return placed_at(one.from, one.to);
        if constexpr (std::is_same_v<Kind, event::FaceMet> || std::is_same_v<Kind, event::Crushed>)
          return one.box;
        if constexpr (std::is_same_v<Kind, event::Carried>) return placed_at(one.box, one.box.at + one.move);
        if constexpr (std::is_same_v<Kind, event::Resized>) return one.is_taken ? one.wanted : one.from;
        return std::nullopt;
      },
      event);
}

struct EventPainter {
  Sketch& sketch;
  const Theme& theme = sketch.theme;
  Box path_end{};
  bool shows_normals = false;
  bool has_contact = false;
  bool has_face = false;
  std::optional<Body> explained{};  ///< The tile whose labels come first.
  bool is_latest = false;           ///< The event is the one that was stepped to.
  std::vector<Body> dropped{};      ///< Tiles whose push lost to another tile's.

  template <class Kind>
  Body body(const Kind& event) const {
    return body_of(sketch.map, event.cell, event.part);
  }
  bool has_lost(const Body& tile) const { return is_one_of(tile, dropped); }
  int rank(const Body& tile, int priority) const { return tile == explained ? priority : priority - 8; }

  /// For a label that may say little of the result, but says all about its own step.
  void say(std::string words, Vec2 at, Vec2 away, Colour colour, int priority = 6) {
    sketch.label(std::move(words), at, away, colour, is_latest ? 8 : priority);
  }

  /// The path from where the box was last drawn, to where it touches a face.
  void meet(const Box& box, Vec2 touch, std::string words, Vec2 away) {
    has_contact = has_face = true;
    if (!sketch.draws(Overlay::path)) return;
    sketch.line(path_end.center(), box.center(), {theme.path, 2});
    sketch.outline(box, {faded(theme.path, 0.7F), 1});
    sketch.dot(touch, theme.path, 4);
    say(std::move(words), touch, away, theme.path);
  }

  void mark_face(const Body& tile, Direction direction, std::string words, int priority = 6) {
    if (!sketch.draws(Overlay::axis)) return;
    const Box face = face_of(tile.box, direction);
    sketch.line(face.at, face.end(), {faded(theme.chosen, words.empty() ? 0.4F : 1), 3});
    if (!words.empty())
      sketch.label(std::move(words), face.at + face.size * 0.85, unit_vector(direction), theme.chosen,
                   rank(tile, priority));
  }

  void operator()(const event::Visited& visited) {
    if (sketch.draws(Overlay::visited))
      sketch.outline(sketch.map.box_of(visited.cells), {faded(theme.visited, 0.45F), 1});
  }

  void operator()(const event::Candidates& tile) {
    const bool lost = has_lost(body(tile));
    // The winning candidate's label names the axis too.
    const int axis_priority = shows(sketch.wanted, Overlay::candidates) ? 0 : 6;
    if (tile.chosen)
      mark_face(body(tile), *tile.chosen, lost ? "" : chose_words(*tile.chosen), axis_priority);
    const Box shared = intersection(tile.box, body(tile).box);
    for (const Direction direction : directions) {
      const std::optional<double> push = tile.pushes[static_cast<std::size_t>(direction)];
      if (!push || !sketch.draws(Overlay::candidates)) continue;
      // From the edge of the box that must clear the tile, to the tile's face.
      const Axis axis = axis_of(direction);
      Vec2 from = shared.at + shared.size * (is_positive(direction) ? 0.7 : 0.35);
      from[axis] = is_positive(direction) ? tile.box.at[axis] : tile.box.end()[axis];
      const Vec2 to = from + oriented(axis, *push, 0.0);
      const bool wins = direction == tile.chosen && !lost;
      const Colour colour = faded(theme.candidate, wins ? 1 : 0.55F);
      sketch.arrow(from, to, {colour, wins ? 2.5 : 1.2, wins ? Stroke::solid : Stroke::dashed});
      const std::string offer = fmt::format("{} {}", name_of(direction), pixel_words(*push));
      sketch.label(wins ? fmt::format("{}: {}", offer, chose_words(direction)) : "or " + offer, to,
                   unit_vector(direction), faded(theme.candidate, wins ? 1 : 0.75F),
                   rank(body(tile), wins ? 7 : 6));
    }
  }

  void operator()(const event::Ranked& ranked) {
    if (!sketch.draws(Overlay::areas)) return;
    sketch.fill(ranked.overlap, faded(theme.area, 0.4F));
    const std::string overlap = fmt::format("overlap {} x {}", pixel_words(ranked.overlap.size.x),
                                            pixel_words(ranked.overlap.size.y));
    say(ranked.rank == 1 ? overlap + ": goes first" : fmt::format("{}: turn {}", overlap, ranked.rank),
        {ranked.overlap.center().x, ranked.overlap.end().y}, {0, 1}, theme.area, ranked.rank == 1 ? 1 : 0);
  }

  void operator()(const event::Centers& centers) {
    mark_face(body(centers), centers.chosen, chose_words(centers.chosen));
    if (!sketch.draws(Overlay::centers)) return;
    const Vec2 box = centers.box.center();
    const Vec2 tile = box - centers.difference;
    const Vec2 corner{tile.x, box.y};
    for (const Axis axis : axes) {
      const Vec2 end = axis == Axis::x ? box : tile;
      const bool wins = axis == axis_of(centers.chosen);
      sketch.line(corner, end, {theme.centers, wins ? 2.5 : 1.2, wins ? Stroke::solid : Stroke::dashed});
      sketch.dot(end, theme.centers, 3.5);
      sketch.keep_clear(hull(Box{corner, {}}, Box{end, {}}));
      sketch.label(fmt::format("{} apart on {}", pixel_words(centers.difference[axis]), name_of(axis)),
                   (corner + end) / 2, oriented(axis, 0.0, axis == Axis::x ? -1.0 : 1.0), theme.centers,
                   rank(body(centers), 7));
    }
  }

  void operator()(const event::SideChosen& side) {
    mark_face(body(side), side.chosen, fmt::format("hit in the {} pass", name_of(axis_of(side.chosen))));
  }

  void operator()(const event::Depths& depths) {
    mark_face(body(depths), depths.chosen, chose_words(depths.chosen));
    if (!sketch.draws(Overlay::areas)) return;
    sketch.fill(depths.overlap, faded(theme.area, 0.4F));
    sketch.label(
        fmt::format("{} deep on x, {} on y", pixel_words(depths.depth.x), pixel_words(depths.depth.y)),
        depths.overlap.center(), {0, 1}, theme.area, rank(body(depths), 7));
  }

  void operator()(const event::OneWayTop& top) { mark_face(body(top), Direction::up, "holds from above"); }

  void operator()(const event::PassDone& pass) {
    if (!sketch.draws(Overlay::passes)) return;
    const bool on_x = pass.axis == Axis::x;
    sketch.outline(
        grown(pass.box, Vec2{1, 1} * (sketch.pen.scaled(on_x ? -3 : -6) / sketch.view.camera.zoom)),
        {theme.pass, 1, on_x ? Stroke::solid : Stroke::dashed});
    say(fmt::format("after the {} pass", name_of(pass.axis)),
        pass.box.at + Vec2{pass.box.size.x, pass.box.size.y * (on_x ? 0.2 : 0.36)}, {1, 0}, theme.pass,
        on_x ? 1 : 0);
  }

  void operator()(const event::Freed& freed) {
    path_end.at = freed.to;
    if (!sketch.draws(Overlay::path)) return;
    sketch.arrow(freed.from.center(), path_end.center(), {theme.path, 1.5, Stroke::dashed});
    sketch.label("nearest free position", path_end.center(), {0, -1}, theme.path, 6);
  }

  void operator()(const event::Contact& contact) {
    mark_face(body_of(sketch.map, contact.cell, std::nullopt), opposite(contact.side), "");
    if (shows_normals) draw_normal(sketch, contact.box, unit_vector(opposite(contact.side)));
    const Vec2 touch = intersection(contact.box, sketch.map.box_of(contact.cell)).center();
    meet(contact.box, touch, contact_words(contact), unit_vector(contact.side));
    path_end = contact.box;
  }

  void operator()(const event::Walked& walk) {
    if (!walk.stopped_by) return;
    // Without a part, the event does not say which face of a shape or solid it was.
    const bool is_whole_tile = sketch.map.shape_id(*walk.stopped_by) == ShapeId::none &&
                               sketch.map.tile(*walk.stopped_by) != Tile::empty;
    if (!walk.part && !is_whole_tile) return;
    mark_face(body_of(sketch.map, *walk.stopped_by, walk.part), direction_on(walk.axis, walk.tried < 0),
              fmt::format("stopped on {}", name_of(walk.axis)));
  }

  void operator()(const event::Note& note) {
    if ((!note.cell && !note.box && !note.arrow) || !sketch.draws(Overlay::notes)) return;
    const Box box = note.box.value_or(note.cell ? sketch.map.box_of(*note.cell) : Box{});
    if (note.cell) sketch.outline(sketch.map.box_of(*note.cell), {theme.note, 1.5});
    if (note.box) sketch.outline(box, {theme.note, 1.5, Stroke::dashed});
    if (note.arrow) sketch.arrow((*note.arrow)[0], (*note.arrow)[1], {theme.note, 2});
    if (!note.text.empty())
      say(note.text, note.arrow ? (*note.arrow)[1] : Vec2{box.center().x, box.end().y}, {0, 1}, theme.note,
          7);
  }

  // The rest are the events among shapes and solids.

  void mark(const Surface& surface, const Box& box) {
    has_face = true;
    if (sketch.draws(Overlay::axis))
      sketch.line(surface.ends[0], surface.ends[1], {faded(theme.chosen, 0.7F), 3});
    draw_normal(sketch, box, surface.normal, &surface);
  }

  /// A move that the box did not ask for.
  void shift(const Box& from, Vec2 to, std::string_view verb, int priority = 7) {
    if (to == from.at || !sketch.draws(Overlay::path)) return;
    const Vec2 end = to + from.size / 2;
    sketch.arrow(from.center(), end, {theme.path, 1.5, Stroke::dashed});
    say(fmt::format("{} {}", verb, push_words(to - from.at)), end, {1, 0}, theme.path, priority);
  }

  void operator()(const event::FaceMet& met) {
    mark(met.surface, met.box);
    meet(met.box, nearest_on(met.surface, touching_point(met.box, met.surface.normal)),
         fmt::format("{}: {}", met.corner ? "corner" : face_name(met.surface.normal),
                     response_label(met.response)),
         {0, 1});
  }

  void operator()(const event::Followed& followed) {
    const Box to = placed_at(followed.from, followed.to);
    mark(followed.surface, to);
    if (!sketch.draws(Overlay::path)) return;
    sketch.line(path_end.center(), followed.from.center(), {theme.path, 2});
    sketch.line(followed.from.center(), to.center(), {theme.path, 2});
    say("follows the " + face_name(followed.surface), touching_point(to, followed.surface.normal), {0, 1},
        theme.path);
  }

  void operator()(const event::LeastDepth& least) {
    mark(least.surface, placed_at(least.from, least.to));
    if (!sketch.draws(Overlay::candidates)) return;
    const Vec2 chosen = least.to - least.from.at;
    for (const Vec2 push : least.pushes) {
      const Vec2 from = touching_point(least.from, push);
      // The long ways out would cover the picture, and never win.
      if (straight_length(push) <= straight_length(chosen) + longest(sketch.map.layout().tile) / 2)
        sketch.arrow(from, from + push, {faded(theme.candidate, 0.55F), 1.2, Stroke::dashed});
    }
    const Vec2 from = touching_point(least.from, least.surface.normal);
    sketch.arrow(from, from + chosen, {theme.candidate, 2.5});
    say("least depth: " + push_words(chosen), from, {0, 1}, theme.candidate, 7);
  }

  void operator()(const event::Lifted& lifted) {
    mark(lifted.surface, placed_at(lifted.from, lifted.to));
    shift(lifted.from, lifted.to, "lifted");
  }

  void operator()(const event::FootRead& read) {
    if (!sketch.draws(Overlay::centers)) return;
    const Colour colour = faded(theme.centers, read.is_before_move ? 0.55F : 1);
    sketch.dot(read.foot, colour, 3.5);
    if (!read.ground || read.is_before_move) {
      return say(read.is_before_move ? "foot before the move" : "foot: no shape", read.foot, {0, 1}, colour,
                 0);
    }
    const Vec2 ground{read.foot.x, *read.ground};
    const Vec2 tick{sketch.pen.scaled(6) / sketch.view.camera.zoom, 0};
    sketch.line(read.foot, ground, {colour, 2});
    sketch.line(ground - tick, ground + tick, {colour, 2});
    const double depth = read.foot.y - ground.y;
    say(fmt::format("foot {} {} the ground", pixel_words(depth), depth > 0 ? "under" : "above"), read.foot,
        {0, 1}, colour, 7);
  }

  // There is one for each pixel, so their labels come only when asked for.
  void operator()(const event::Stepped& stepped) { shift(stepped.from, stepped.to, "steps", 0); }

  void operator()(const event::Carried& carried) {
    shift(carried.box, carried.box.at + carried.move, "carried");
  }

  void operator()(const event::Shoved& shoved) { shift(shoved.from, shoved.to, "shoved"); }

  void operator()(const event::Crushed& crushed) {
    if (sketch.draws(Overlay::axis)) sketch.outline(crushed.solid, {faded(theme.chosen, 0.7F), 3});
  }

  void operator()(const event::Resized& change) {
    if (change.is_taken || !sketch.draws(Overlay::boxes)) return;
    sketch.outline(change.wanted, {faded(theme.target, 0.7F), 1, Stroke::dashed});
    say("no room for this size", {change.wanted.center().x, change.wanted.at.y}, {0, -1}, theme.target, 7);
  }

  void operator()(const event::RideSkipped& skipped) {
    if (is_latest) say("does not ride", skipped.box.center(), {1, 0}, theme.muted);
  }

  template <class Other>
  void operator()(const Other& /*event*/) {}
};

void draw_substeps(Sketch& sketch, std::span<const Event> events) {
  const Colour colour = sketch.theme.muted;
  for (const Event& event : events) {
    const auto* part = std::get_if<event::SubstepDone>(&event);
    if (part == nullptr || part->index % (1 + part->count / 64) != 0 || !sketch.draws(Overlay::substeps))
      continue;
    sketch.outline(part->box, {faded(colour, 0.6F), 1});
    if (part->count <= 4)
      sketch.label(fmt::format("substep {} of {}", part->index, part->count), part->box.at, {0, -1}, colour,
                   0);
  }
}

/// All substeps at once would bury the box, so one is drawn in detail: while stepping the present one, and
/// otherwise the first in which a tile acted.
std::span<const Event> substep_in_detail(std::span<const Event> events, bool stepping) {
  auto first = events.begin();
  bool acted = false;
  for (auto event = first; events.end() - event > 1; ++event) {
    acted = acted || std::holds_alternative<event::Pushed>(*event) ||
            std::holds_alternative<event::Contact>(*event) ||
            std::holds_alternative<event::FaceMet>(*event) ||
            std::holds_alternative<event::LeastDepth>(*event);
    if (!std::holds_alternative<event::SubstepDone>(*event)) continue;
    if (acted && !stepping) return {first, event};
    first = event + 1;
  }
  return {first, events.end()};
}

}  // namespace

void draw_trace(Sketch& sketch, const Frame& frame, const Trace& trace, std::size_t count,
                std::optional<Cell> culprit) {
  const bool stepping = count < trace.size();
  const std::span<const Event> shown = std::span(trace).first(std::min(count, trace.size()));
  const std::span<const Event> detailed = substep_in_detail(shown, stepping);
  const std::span<const Event> events = detailed.last(std::min(detailed.size(), most_events_drawn));
  draw_substeps(sketch, shown);
  EventPainter painter{.sketch = sketch,
                       .path_end = frame.first().start(),
                       .shows_normals = sketch.map.has_shapes() || !frame.query.step.solids.empty()};
  Pair<std::optional<Body>> holder;
  for (const Event& event : events) {
    const auto* weighed = std::get_if<event::Weighed>(&event);
    if (weighed == nullptr) continue;
    std::optional<Body>& held = holder[axis_of(weighed->direction)];
    if (weighed->held && held) painter.dropped.push_back(weighed->kept ? *held : painter.body(*weighed));
    if (weighed->kept) held = painter.body(*weighed);
  }
  for (const Event& event : events) {
    const std::optional<Body> tile = deciding_tile(sketch.map, event);
    if (!tile) continue;
    const bool is_first_to_push = !painter.explained || painter.has_lost(*painter.explained);
    const bool has_culprit = painter.explained && painter.explained->cell == culprit;
    if (stepping || tile->cell == culprit || (is_first_to_push && !has_culprit)) painter.explained = tile;
  }
  for (const Event& event : events) {
    painter.is_latest = stepping && &event == &events.back();
    std::visit(painter, event);
    painter.path_end = box_left_by(event).value_or(painter.path_end);
  }
  // A solver that traces no face may still say what it stands on.
  if (painter.shows_normals && !stepping && !painter.has_face)
    draw_normal(sketch, frame.last().end(), frame.last().result.normal);
  if (painter.has_contact && !stepping && sketch.draws(Overlay::path)) {
    sketch.arrow(painter.path_end.center(), frame.last().end().center(), {sketch.theme.path, 2});
  }
}

Box box_after(const Frame& frame, const Trace& trace, std::size_t count) {
  if (count >= trace.size()) return frame.last().end();
  Box box = frame.first().start();
  for (const Event& event : std::span(trace).first(count)) {
    std::visit(Overloaded{[&](const event::Moved& moved) { box.at = moved.from.at + moved.move; },
                          [&](const event::Pushed& pushed) { box.at = pushed.to; },
                          [&](const event::Contact& contact) { box = contact.box; },
                          [&](const event::Walked& walk) { box.at[walk.axis] += walk.walked; },
                          // The walk that follows counts its x.
                          [&](const event::Stepped& stepped) { box.at.y = stepped.to.y; },
                          [&](const event::SubstepDone& part) { box = part.box; },
                          [&](const event::Note& note) { box = note.box.value_or(box); },
                          [&](const auto& /*other*/) { box = box_left_by(event).value_or(box); }},
               event);
  }
  return box;
}

}  // namespace tilescope
