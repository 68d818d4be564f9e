#include "analysis/explain.hpp"

#include <fmt/format.h>

#include "analysis/contacts.hpp"
#include "base/enum_table.hpp"
#include "base/points.hpp"
#include "base/text.hpp"
#include "geometry/angles.hpp"
#include "scene/names.hpp"
#include "tilescope/shape.hpp"

namespace tilescope {
namespace {

std::string amount_words(Direction direction, double push) {
  return fmt::format("{} {}", name_of(direction), brief(std::abs(push)));
}

template <class Enum>
struct Worded {
  Enum value;
  std::string_view words;
};

constexpr auto skip_words = std::to_array<Worded<event::SkipReason>>(
    {{event::SkipReason::no_longer_overlapped, "Skipped: the box no longer overlaps it."},
     {event::SkipReason::one_way_not_cleared, "Skipped: it is one-way, and the box did not begin above it."},
     {event::SkipReason::one_way_in_x_pass, "Skipped: a one-way tile never pushes on x."}});

constexpr auto doubt_clauses = std::to_array<Worded<Doubt>>(
    {{Doubt::none, ""},
     {Doubt::bare_unknown, "a ? cell without a shape is near"},
     {Doubt::lacks_shapes, "a shape is near, and this solver does not say that it knows shapes"},
     {Doubt::lacks_slopes, "a slope is near, and this solver knows only rectangles"},
     {Doubt::lacks_solids, "a solid is near, and this solver does not say that it knows solids"},
     {Doubt::lacks_sizes, "the box wants another size, and this solver does not say that it knows sizes"},
     {Doubt::too_many_pieces, "a path would have to be found among more than 256 pieces"},
     {Doubt::movers_differ, "the solids around the box move in different ways"},
     {Doubt::mixed_step, "several things change in this one step, and their order would matter"},
     {Doubt::lacks_round,
      "a corner or a slope is near, and this solver takes a round body for its bounding box"}});

std::string response_words(const event::FaceMet& met) {
  const Axis axis = axis_of(main_direction(met.surface.normal));
  switch (met.response) {
    case event::Response::drops_axis:
      return fmt::format("so {} stops and {} goes on", name_of(axis), name_of(other(axis)));
    case event::Response::lands:
      return "which it can stand on, so any fall ends and x goes on";
    case event::Response::slides:
      return fmt::format("so the rest of the move slides along it: {}", push_words(met.rest));
    case event::Response::stops_x:
      return met.rest == Vec2{}
                 ? "which it cannot walk on, so x stops"
                 : fmt::format("which it cannot walk on, so x stops and it goes {}", push_words(met.rest));
    case event::Response::stops:
      break;
  }
  return "and stops there";
}

/// Turns events into decisions, one call per event.
struct Explainer {
  ScriptLines lines;
  std::vector<Decision> decisions{};
  std::size_t line_count = 0;

  std::size_t count_without_lines() const { return decisions.size() - line_count; }

  void add(std::string_view kind, std::string subject, std::string numbers, std::string sentence,
           std::optional<Cell> cell = {}) {
    decisions.push_back(
        {0, kind, capitalised(std::move(subject)), std::move(numbers), std::move(sentence), cell});
  }

  /// For an event about a tile, or about a part that a tile solver takes for one.
  template <class Kind>
  void add_about(std::string_view kind, const Kind& about, const std::string& numbers,
                 const std::string& sentence) {
    if (about.part && about.part->is_solid) return add(kind, solid_name(about.part->box), numbers, sentence);
    add(kind, (about.part ? "Piece of " : "") + tile_name(about.cell), numbers, sentence, about.cell);
  }

  void add_surface(std::string_view kind, const Surface& surface, const std::string& numbers,
                   const std::string& sentence) {
    add(kind, owner_name(surface), numbers, sentence,
        surface.is_solid ? std::nullopt : std::optional(surface.cell));
  }

  void operator()(const event::Moved& moved) {
    add("moved", "Move", fmt::format("{} + {}", brief(moved.from.at), brief(moved.move)),
        moved.move == Vec2{} ? "The box stays where it is."
                             : fmt::format("The box goes {} without looking.", push_words(moved.move)));
  }

  void operator()(const event::Visited& /*visited*/) {}

  void operator()(const event::Candidates& tile) {
    const auto push = [&](Direction direction) { return *tile.pushes[static_cast<std::size_t>(direction)]; };
    std::vector<std::string> offers;
    for (const Direction direction : directions) {
      if ((tile.bits & bit(direction)) != 0) offers.push_back(amount_words(direction, push(direction)));
    }
    std::string sentence = "It has no open face, so it does nothing.";
    if (tile.chosen) {
      const Axis axis = axis_of(*tile.chosen);
      const std::string offer = amount_words(*tile.chosen, push(*tile.chosen));
      sentence = fmt::format("It can push only on {}, so it offers {}.", name_of(axis), offer);
      if (const std::optional<Direction> rival = tile.least[other(axis)]) {
        const bool tie = std::abs(push(*rival)) == std::abs(push(*tile.chosen));
        sentence =
            fmt::format("{} {} {}, {} it pushes on {}.", offer, tie ? "=" : "<",
                        amount_words(*rival, push(*rival)), tie ? "and in a tie" : "so", name_of(axis));
      }
    }
    add_about("candidates", tile,
              fmt::format("bits {}: {}", tile.bits, offers.empty() ? "none" : joined(offers, ", ")),
              sentence);
    decisions.back().plain_numbers = offers.empty() ? "offers nothing" : "offers " + joined(offers, ", ");
  }

  void operator()(const event::Weighed& weighed) {
    const std::string_view axis = name_of(axis_of(weighed.direction));
    std::string sentence = fmt::format("That is the first push on {}, so it is kept.", axis);
    if (weighed.held) {
      sentence =
          fmt::format("That is {} than the {} held on {}, so it {}.", weighed.kept ? "less" : "no less",
                      brief(std::abs(*weighed.held)), axis, weighed.kept ? "replaces it" : "is dropped");
    }
    decisions.back().sentence += " " + sentence;
  }

  void operator()(const event::Ranked& ranked) {
    const Vec2 size = ranked.overlap.size;
    add_about("ranked", ranked,
              fmt::format("overlap {} x {} = {}", brief(size.x), brief(size.y), brief(size.x * size.y)),
              ranked.rank == 1 ? "The largest overlap, so it goes first."
                               : fmt::format("Number {} by area.", ranked.rank));
  }

  void operator()(const event::Centers& centers) {
    const Vec2 apart = centers.difference;
    const std::string x = "|diffX| " + brief(std::abs(apart.x));
    const std::string y = "|diffY| " + brief(std::abs(apart.y));
    add_about("centers", centers, fmt::format("diffX {}, diffY {}", brief(apart.x), brief(apart.y)),
              axis_of(centers.chosen) == Axis::x ? fmt::format("{} > {}, so it resolves on x", x, y)
                                                 : fmt::format("{} >= {}, so it resolves on y", y, x));
  }

  void operator()(const event::SideChosen& side) {
    const std::string_view mark = side.edges ? "far edge" : "center";
    add_about(
        "side", side,
        fmt::format("{} {}: box {}, tile {}", mark, name_of(axis_of(side.chosen)), brief(side.box_mark),
                    brief(side.tile_mark)),
        fmt::format("{} {} {}, so the box goes to the tile's {} side", brief(side.box_mark),
                    is_positive(side.chosen) ? ">=" : "<", brief(side.tile_mark), side_name(side.chosen)));
  }

  void operator()(const event::Depths& depths) {
    const Axis axis = axis_of(depths.chosen);
    add_about("depths", depths, fmt::format("depth x {}, y {}", brief(depths.depth.x), brief(depths.depth.y)),
              fmt::format("{} {} {}, so it resolves on {}", brief(depths.depth[axis]),
                          axis == Axis::x ? "<=" : "<", brief(depths.depth[other(axis)]), name_of(axis)));
  }

  void operator()(const event::OneWayTop& top) {
    add_about("one_way", top, "one-way", "The box began above it, so it goes on top");
  }

  void operator()(const event::Skipped& skipped) {
    add_about("skipped", skipped, "", std::string(row_of(skip_words, skipped.reason).words));
  }

  void operator()(const event::Pushed& pushed) {
    const std::string words = push_words(pushed.to - pushed.from.at);
    if (pushed.cell) {
      decisions.back().sentence += fmt::format(": {}.", words);
    } else {
      add("pushed", "Push", "to " + brief(pushed.to),
          fmt::format("The kept pushes apply at once: {}.", words));
    }
  }

  void operator()(const event::PassDone& pass) {
    add("pass", fmt::format("After the {} pass", name_of(pass.axis)), "at " + brief(pass.box.at), "");
  }

  void operator()(const event::Freed& freed) {
    add("freed", "Start", "to " + brief(freed.to),
        fmt::format("The box starts in a wall. The nearest free position is {}.",
                    push_words(freed.to - freed.from.at)));
  }

  void operator()(const event::Contact& contact) {
    const Axis axis = axis_of(contact.side);
    add("contact", tile_name(contact.cell),
        fmt::format("{}% along, at {}", brief(contact.time * 100), brief(contact.box.at)),
        fmt::format("The box's {} side meets its {}, so {} stops and {} goes on.", side_name(contact.side),
                    contact.corner ? "corner" : "face", name_of(axis), name_of(other(axis))),
        contact.cell);
  }

  void operator()(const event::Walked& walk) {
    const bool is_solid = walk.part && walk.part->is_solid;
    add("walked", fmt::format("Walk on {}", name_of(walk.axis)),
        fmt::format("wanted {}, tried {}, carried {}", brief(walk.wanted), brief(walk.tried),
                    brief(walk.wanted - walk.tried)),
        walk.stopped_by
            ? fmt::format("It stops after {} px: the next would overlap {}.", brief(std::abs(walk.walked)),
                          is_solid ? solid_name(walk.part->box) : tile_name(*walk.stopped_by))
            : fmt::format("It walks {} px and meets nothing.", brief(std::abs(walk.walked))));
    if (!is_solid) decisions.back().cell = walk.stopped_by;
  }

  void operator()(const event::SubstepDone& part) {
    add("substep", fmt::format("After substep {} of {}", part.index, part.count), "at " + brief(part.box.at),
        "");
  }

  void operator()(const event::Note& note) {
    add("note", note.cell ? tile_name(*note.cell) : "Note",
        note.box ? fmt::format("box {} size {}", brief(note.box->at), brief(note.box->size)) : "", note.text,
        note.cell);
  }

  void operator()(const event::Read& read) {
    add("read", tile_name(read.cell), read.answer,
        read.file.empty() ? "Asked about." : fmt::format("Asked at {}.", reader_words(read)), read.cell);
  }

  void operator()(const event::LineRan& ran) {
    if (lines == ScriptLines::left_out) return;
    decisions.push_back({0, "line", place_words(ran.file, ran.line), "", "", {}, true});
    ++line_count;
  }

  void operator()(const event::FaceMet& met) {
    add_surface(
        "face", met.surface, "at " + brief(met.box.at),
        fmt::format("The box meets {}its {}, {}.", met.corner && !is_arc(met.surface) ? "the corner of " : "",
                    face_name(met.surface), response_words(met)));
  }

  void operator()(const event::Followed& walk) {
    const std::string face = face_name(walk.surface);
    add_surface("followed", walk.surface, "to " + brief(walk.to),
                walk.to == walk.from.at ? fmt::format("The box stands on its {}.", face)
                                        : fmt::format("The box walks along its {}: {}.", face,
                                                      push_words(walk.to - walk.from.at)));
  }

  void operator()(const event::LeastDepth& least) {
    std::vector<double> depths(least.pushes.size());
    std::ranges::transform(least.pushes, depths.begin(), straight_length);
    std::ranges::sort(depths);
    std::vector<std::string> words;
    words.reserve(depths.size());
    for (const double depth : depths) words.push_back(brief(depth));
    add_surface("least_depth", least.surface, "ways out: " + joined(words, ", "),
                fmt::format("The shortest is through its {}: {}.", face_name(least.surface),
                            push_words(least.to - least.from.at)));
  }

  void operator()(const event::Lifted& lifted) {
    add_surface("lifted", lifted.surface, "to " + brief(lifted.to),
                fmt::format("The move crossed its {} from above, so the box goes {}.",
                            face_name(lifted.surface.normal), push_words(lifted.to - lifted.from.at)));
  }

  void operator()(const event::FootRead& read) {
    std::string sentence = "No shape is at the foot, so whole tiles resolve y.";
    if (read.is_before_move) {
      sentence = fmt::format("The foot begins in a shape, so the x pass ignores the box's lowest {} px.",
                             brief(read.left_out));
    } else if (read.ground) {
      sentence = read.foot.y > *read.ground ? "The foot is below the ground, so it goes on top"
                                            : "The foot is not below the ground, so nothing holds it.";
    }
    const std::string ground = read.ground ? ", ground y " + brief(*read.ground) : "";
    add("foot", tile_name(read.cell), "foot " + brief(read.foot) + ground, sentence, read.cell);
  }

  void operator()(const event::Stepped& step) {
    add("stepped", "Step", "to " + brief(step.to),
        fmt::format("{}: {}.",
                    step.to.y < step.from.at.y ? "The next pixel is blocked, but free higher up"
                                               : "The ground falls away, and the box keeps to it",
                    push_words(step.to - step.from.at)));
  }

  void operator()(const event::Carried& carried) {
    add("carried", solid_name(carried.solid), "moves " + brief(carried.move),
        fmt::format("The box rests on it, and so goes {} with it.", push_words(carried.move)));
  }

  void operator()(const event::Shoved& shoved) {
    add("shoved", solid_name(shoved.solid), "to " + brief(shoved.to),
        fmt::format("It moves into the box, and pushes it {}.", push_words(shoved.to - shoved.from.at)));
  }

  void operator()(const event::Crushed& crushed) {
    add("crushed", solid_name(crushed.solid), "at " + brief(crushed.box.at),
        "The box cannot get out of its way, and is crushed.");
  }

  void operator()(const event::Resized& resize) {
    add("resized", "Resize",
        fmt::format("{} to {}", brief_size(resize.from.size), brief_size(resize.wanted.size)),
        resize.is_taken ? "There is room above the same bottom center, so the box takes that size."
                        : "There is no room above the same bottom center, so the box keeps its size.");
  }

  void operator()(const event::RideSkipped& /*skipped*/) {
    add("ride_skipped", "Ride", "",
        "This solver knows nothing of riding, so the box stays while solids move.");
  }
};

}  // namespace

std::vector<Decision> explain(const Trace& trace, std::size_t most, ScriptLines lines) {
  Explainer explainer{lines};
  for (std::size_t index = 0; index < trace.size() && explainer.count_without_lines() <= most; ++index) {
    std::visit(explainer, trace[index]);
    if (!explainer.decisions.empty()) explainer.decisions.back().event = index;
  }
  if (explainer.count_without_lines() > most) explainer.decisions.pop_back();
  if (explainer.decisions.empty() && !trace.empty() &&
      !std::holds_alternative<event::LineRan>(trace.back())) {
    explainer.decisions.push_back({trace.size() - 1, "clear", "Path", "", "Nothing is in the way."});
  }
  return std::move(explainer.decisions);
}

std::string verdict_label(const Judgement& judgement) {
  const std::string name(name_of(judgement.verdict));
  return judgement.by > 0 ? fmt::format("{} by {} px", name, brief(judgement.by)) : name;
}

std::string report_words(const Report& report) {
  std::vector<std::string> parts;
  if (report.blocked == 0U) parts.emplace_back("nothing blocked");
  if (report.blocked > 0U)
    parts.push_back("blocked " + listed_in_words(names_in(*report.blocked, side_names)));
  if (report.grounded) parts.emplace_back(*report.grounded ? "grounded" : "not grounded");
  return joined(parts, ", ");
}

std::string tile_name(Cell cell) {
  return fmt::format("tile ({}, {})", cell.x, cell.y);
}

std::string solid_name(const Box& solid) {
  return "the solid at " + brief(solid.at);
}

std::string owner_name(const Surface& surface) {
  if (surface.is_solid)
    return surface.one_way ? "the one-way solid at " + brief(surface.owner.at) : solid_name(surface.owner);
  return (surface.one_way ? "one-way " : "") + tile_name(surface.cell);
}

std::string face_name(const Surface& face) {
  if (!is_arc(face)) return face_name(face.normal);
  return fmt::format("corner, at {:.0f} degrees", slope_degrees(gradient_of(face.normal)));
}

std::string box_words(const Box& box) {
  const std::string size = brief_size(box.size);
  if (box.radius == 0) return size + " box";
  if (box.radius < largest_radius(box.size))
    return fmt::format("{} box with radius {}", size, brief(box.radius));
  return size + (box.size.x == box.size.y ? " circle" : " capsule");
}

std::string face_name(Vec2 normal) {
  if (!is_slope(normal)) return fmt::format("{} face", side_name(main_direction(normal)));
  const double degrees = slope_degrees(gradient_of(normal));
  return fmt::format("{:.0f}-degree {}", degrees, normal.y < 0 ? "slope" : "ceiling");
}

std::string step_words(const Step& step) {
  if (step.wanted_size) return "wants the size " + brief_size(*step.wanted_size);
  if (kind_of(step) != StepKind::ride) return "moves " + push_words(step.move);
  const auto gap = [&](const Solid& solid) {
    return std::pair(!solid.moves(), length(nearest_point(solid.box, step.box.center()) - step.box.center()));
  };
  const Solid mover = std::ranges::min(step.solids, {}, gap);
  const Vec2 shared = intersection(step.box, mover.box).size;
  const bool is_above = step.box.center().y < mover.box.center().y;
  const char* place = shared.x <= shared.y ? "beside" : !is_above ? "under" : shared.y == 0 ? "on" : "over";
  return fmt::format("is {} a solid that moves {}", place, push_words(mover.move));
}

std::string_view doubt_words(Doubt doubt) {
  return row_of(doubt_clauses, doubt).words;
}

std::string_view name_of(StepKind kind) {
  constexpr std::array<std::string_view, 4> names{"move", "ride", "resize", "mixed"};
  return names[static_cast<std::size_t>(kind)];
}

bool is_idle_ride(const Frame& step) {
  // A box with a skin rests a little above what it rides on, and only a rider can be dropped.
  if (step.kind() != StepKind::ride || step.judgement.verdict == Verdict::dropped) return false;
  const Box reached = grown(hull(step.start(), step.end()), step.start().size * 0.001);
  return !has_mover_in(step.query.step.solids, reached);
}

std::string step_suffix(const Frame& step) {
  const bool is_named =
      step.kind() == StepKind::resize || (step.kind() == StepKind::ride && !is_idle_ride(step));
  return is_named && step.judgement.verdict != Verdict::ok ? fmt::format(" in the {}", name_of(step.kind()))
                                                           : "";
}

std::string place_words(std::string_view file, int line) {
  return fmt::format("{}:{}", split(file, '/').back(), line);
}

std::string reader_words(const event::Read& read) {
  const std::string place = place_words(read.file, read.line);
  return read.caller.empty() ? place
                             : fmt::format("{} (called at {})", place, split(read.caller, '/').back());
}

std::string push_words(Vec2 push) {
  std::vector<std::string> parts;
  for (const Axis axis : axes) {
    if (push[axis] != 0) parts.push_back(amount_words(direction_on(axis, push[axis] > 0), push[axis]));
  }
  return parts.empty() ? "nowhere" : joined(parts, " and ");
}

}  // namespace tilescope
