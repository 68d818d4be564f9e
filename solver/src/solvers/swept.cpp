// Moves along the straight line to the first contact and slides on. Which cells the box covers is kept in
// integers, so rounding can change the order of two contacts but never lets a cell go unchecked.
#include "tilescope/free_space.hpp"
#include "tilescope/limits.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {
namespace {

/// The progress of the box along one axis.
struct Runner {
  const Ruler& ruler;
  double start;
  double size;
  double speed;
  double end;
  bool positive;
  Index step;
  Index lead;  // The cells that hold the leading and the trailing edge, now and at the end.
  Index trail;
  Index last_lead;
  Index last_trail;
  double gap = 0;  // From the leading edge at the start to the next line that it crosses.

  Runner(const Ruler& lines, double at, double side, double move, Span from, Span to)
      : ruler(lines),
        start(at),
        size(side),
        speed(std::abs(move)),
        end(at + move),
        positive(move > 0),
        step(positive ? 1 : -1),
        lead(positive ? from.last : from.first),
        trail(positive ? from.first : from.last),
        last_lead(positive ? to.last : to.first),
        last_trail(positive ? to.first : to.last) {
    measure_gap();
  }

  bool crosses() const { return (last_lead - lead) * step > 0; }
  Span span() const { return {std::min(lead, trail), std::max(lead, trail)}; }

  /// How far an edge, `offset` into the box, travels until it leaves `cell`.
  double distance_out(Index cell, double offset) const {
    return (ruler.line(cell + static_cast<Index>(positive)) - (start + offset)) * static_cast<double>(step);
  }

  void measure_gap() { gap = std::max(0.0, distance_out(lead, size * static_cast<double>(positive))); }

  double contact_position() const {
    const double flush = ruler.flush(lead + step, size, positive);
    return positive ? std::max(start, flush) : std::min(start, flush);
  }

  Index trail_at(double position) const {
    const Span cells = ruler.covered(position, size);
    return positive ? cells.first : cells.last;
  }

  /// Drops the cells left behind by the time that `crosser` meets its next line.
  void catch_up(const Runner& crosser) {
    // Times are compared as cross products, which is exact for whole pixels.
    while ((last_trail - trail) * step > 0 && trail != lead) {
      const double out =
          distance_out(trail, size * static_cast<double>(!positive)) - ruler.slack(start, size);
      if (out * crosser.speed > crosser.gap * speed) return;
      // When it is too close to call, keep a cell that the box would still cover if the next line stops it.
      if (out > gap * (1 - 0x1p-30) - size * 0x1p-16 && trail_at(contact_position()) == trail) return;
      trail += step;
    }
  }

  void stop() {
    end = contact_position();
    last_lead = lead;
    trail = last_trail = trail_at(end);
  }
};

event::Contact contact_of(const Map& map, const Pair<Runner>& runners, Axis axis, const CellRange& strip,
                          unsigned stops) {
  const Runner& along = runners[axis];
  const Runner& across = runners[other(axis)];
  // From the trailing end, so that a face is named before a corner.
  Cell cell = oriented(axis, strip[axis].first, across.trail);
  while ((map.flags(cell) & stops) == 0) cell[other(axis)] += across.step;
  const double time = along.gap / along.speed;
  const double travelled = std::min(across.speed * time, std::abs(across.end - across.start));
  const Box box{oriented(axis, along.end, across.start + travelled * static_cast<double>(across.step)),
                oriented(axis, along.size, across.size)};
  const bool corner = intersection(box, map.box_of(cell)).size[other(axis)] <= 0;
  return {cell, direction_on(axis, along.positive), time, box, corner};
}

template <Axis axis, bool tracing>
inline Sides cross_line(const Map& map, Pair<Runner>& runners, unsigned stops, Trace* trace) {
  Runner& along = runners[axis];
  Runner& across = runners[other(axis)];
  across.catch_up(along);
  const Index next = along.lead + along.step;
  const CellRange strip = oriented(axis, Span{next, next}, across.span());
  if constexpr (tracing) trace->emplace_back(event::Visited{strip});
  if (!map.any(strip, stops)) {
    along.lead = next;
    along.measure_gap();
    return 0;
  }
  along.stop();
  if constexpr (tracing) trace->emplace_back(contact_of(map, runners, axis, strip, stops));
  return bit(direction_on(axis, along.positive));
}

template <bool tracing>
StepResult walk_lines(const Map& map, const Step& step, const CellRange& from, const CellRange& to,
                      Trace* trace) {
  const auto runner = [&](Axis axis) {
    return Runner(map.ruler(axis), step.box.at[axis], step.box.size[axis], step.move[axis], from[axis],
                  to[axis]);
  };
  Pair<Runner> runners{runner(Axis::x), runner(Axis::y)};
  const unsigned y_stops = flag::wall | (runners.y.positive && !step.ignore_one_way ? flag::one_way : 0);
  Sides blocked = 0;
  while (runners.x.crosses() || runners.y.crosses()) {
    // x takes a tie. That makes a face beat a corner, and a bare corner block y.
    const bool x_next = runners.x.crosses() && (!runners.y.crosses() || runners.x.gap * runners.y.speed <=
                                                                            runners.y.gap * runners.x.speed);
    blocked |= x_next ? cross_line<Axis::x, tracing>(map, runners, flag::wall, trace)
                      : cross_line<Axis::y, tracing>(map, runners, y_stops, trace);
  }
  return {.at = {runners.x.end, runners.y.end}, .blocked = blocked};
}

StepResult walk_from_free(const Map& map, const Step& step, Trace* trace) {
  const CellRange from = map.covered(step.box);
  const CellRange to = map.covered({step.box.at + step.move, step.box.size});
  if (trace == nullptr) return walk_lines<false>(map, step, from, to, nullptr);
  trace->emplace_back(event::Visited{from});
  return walk_lines<true>(map, step, from, to, trace);
}

StepResult escape_then_walk(const Map& map, Step step, Trace* trace) {
  const std::optional<Vec2> free = nearest_free(map, step.box, map.layout().tile * limits::escape_tiles);
  if (!free) return {.at = step.box.at, .failure = Failure::buried};
  if (trace != nullptr) trace->emplace_back(event::Freed{step.box, *free});
  const Vec2 push = *free - step.box.at;
  step.box.at = *free;
  StepResult result = walk_from_free(map, step, trace);
  for (const Axis axis : axes) {
    if (push[axis] != 0) result.blocked |= bit(direction_on(axis, push[axis] < 0));
  }
  return result;
}

StepResult step_swept(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  if (trace == nullptr) return sweep(map, step);
  return is_free(map, step.box) ? walk_from_free(map, step, trace) : escape_then_walk(map, step, trace);
}

}  // namespace

StepResult sweep(const Map& map, const Step& step) {
  const Vec2 target = step.box.at + step.move;
  const CellRange from = map.covered(step.box);
  const CellRange to = map.covered({target, step.box.size});
  // Most moves in a game are short and meet nothing.
  const CellRange around{hull(from.x, to.x), hull(from.y, to.y)};
  const bool small = ((around.x.last - around.x.first) | (around.y.last - around.y.first)) < 8;
  if (small && !map.any(around, flag::wall | flag::one_way) && is_finite(target)) return {.at = target};

  if (!within_limits(map, step)) return {.at = step.box.at, .failure = Failure::out_of_range};
  if (map.any(from, flag::wall)) return escape_then_walk(map, step, nullptr);
  return walk_lines<false>(map, step, from, to, nullptr);
}

extern const SolverInfo swept_solver{
    "swept", "Swept", "Follows the straight line to the first contact and slides on. The one to ship.",
    step_swept};

}  // namespace tilescope
