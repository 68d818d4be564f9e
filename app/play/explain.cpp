#include "play/explain.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

std::string tile_words(Cell cell) {
  return fmt::format("Tile ({}, {})", cell.x, cell.y);
}

std::string amount_words(Direction direction, double push) {
  return fmt::format("{} {}", name_of(direction), brief(std::abs(push)));
}

std::string skip_words(event::SkipReason reason) {
  switch (reason) {
    case event::SkipReason::no_longer_overlapped:
      return "Skipped: the box no longer overlaps it.";
    case event::SkipReason::one_way_not_cleared:
      return "Skipped: it is one-way, and the box did not begin above it.";
    case event::SkipReason::one_way_in_x_pass:
      return "Skipped: a one-way tile never pushes on x.";
  }
  return "Skipped.";
}

/// Turns events into decisions, one call per event.
struct Explainer {
  ScriptLines lines;
  std::vector<Decision> decisions{};
  std::size_t line_count = 0;

  std::size_t count_without_lines() const { return decisions.size() - line_count; }

  void add(std::string_view kind, std::string subject, std::string numbers, std::string sentence) {
    decisions.push_back({0, kind, std::move(subject), std::move(numbers), std::move(sentence)});
  }

  void add_tile(std::string_view kind, Cell cell, std::string numbers, std::string sentence) {
    add(kind, tile_words(cell), std::move(numbers), std::move(sentence));
    decisions.back().cell = cell;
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
    add_tile("candidates", tile.cell,
             fmt::format("bits {}: {}", tile.bits, offers.empty() ? "none" : joined(offers, ", ")), sentence);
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
    add_tile("ranked", ranked.cell,
             fmt::format("overlap {} x {} = {}", brief(size.x), brief(size.y), brief(size.x * size.y)),
             ranked.rank == 1 ? "The largest overlap, so it goes first."
                              : fmt::format("Number {} by area.", ranked.rank));
  }

  void operator()(const event::Centers& centers) {
    const Vec2 apart = centers.difference;
    const std::string x = "|diffX| " + brief(std::abs(apart.x));
    const std::string y = "|diffY| " + brief(std::abs(apart.y));
    add_tile("centers", centers.cell, fmt::format("diffX {}, diffY {}", brief(apart.x), brief(apart.y)),
             axis_of(centers.chosen) == Axis::x ? fmt::format("{} > {}, so it resolves on x", x, y)
                                                : fmt::format("{} >= {}, so it resolves on y", y, x));
  }

  void operator()(const event::SideChosen& side) {
    const std::string_view mark = side.edges ? "far edge" : "center";
    add_tile(
        "side", side.cell,
        fmt::format("{} {}: box {}, tile {}", mark, name_of(axis_of(side.chosen)), brief(side.box_mark),
                    brief(side.tile_mark)),
        fmt::format("{} {} {}, so the box goes to the tile's {} side", brief(side.box_mark),
                    is_positive(side.chosen) ? ">=" : "<", brief(side.tile_mark), side_name(side.chosen)));
  }

  void operator()(const event::Depths& depths) {
    const Axis axis = axis_of(depths.chosen);
    add_tile("depths", depths.cell,
             fmt::format("depth x {}, y {}", brief(depths.depth.x), brief(depths.depth.y)),
             fmt::format("{} {} {}, so it resolves on {}", brief(depths.depth[axis]),
                         axis == Axis::x ? "<=" : "<", brief(depths.depth[other(axis)]), name_of(axis)));
  }

  void operator()(const event::OneWayTop& top) {
    add_tile("one_way", top.cell, "one-way", "The box began above it, so it goes on top");
  }

  void operator()(const event::Skipped& skipped) {
    add_tile("skipped", skipped.cell, "", skip_words(skipped.reason));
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
    add_tile(
        "contact", contact.cell,
        fmt::format("{}% along, at {}", brief(contact.time * 100), brief(contact.box.at)),
        fmt::format("The box's {} side meets its {}, so {} stops and {} goes on.", side_name(contact.side),
                    contact.corner ? "corner" : "face", name_of(axis), name_of(other(axis))));
  }

  void operator()(const event::Walked& walk) {
    add("walked", fmt::format("Walk on {}", name_of(walk.axis)),
        fmt::format("wanted {}, tried {}, carried {}", brief(walk.wanted), brief(walk.tried),
                    brief(walk.wanted - walk.tried)),
        walk.stopped_by ? fmt::format("It stops after {} px: the next would overlap {}.",
                                      brief(std::abs(walk.walked)), tile_name(*walk.stopped_by))
                        : fmt::format("It walks {} px and meets nothing.", brief(std::abs(walk.walked))));
    decisions.back().cell = walk.stopped_by;
  }

  void operator()(const event::SubstepDone& part) {
    add("substep", fmt::format("After substep {} of {}", part.index, part.count), "at " + brief(part.box.at),
        "");
  }

  void operator()(const event::Note& note) {
    add("note", note.cell ? tile_words(*note.cell) : "Note",
        note.box ? fmt::format("box {} size {}", brief(note.box->at), brief(note.box->size)) : "", note.text);
    decisions.back().cell = note.cell;
  }

  void operator()(const event::Read& read) {
    add_tile("read", read.cell, read.answer,
             read.file.empty() ? "Asked about." : fmt::format("Asked at {}.", reader_words(read)));
  }

  void operator()(const event::LineRan& ran) {
    if (lines == ScriptLines::left_out) return;
    add("line", place_words(ran.file, ran.line), "", "");
    decisions.back().is_line = true;
    ++line_count;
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
  return lowercase(tile_words(cell));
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
