// Moves along the straight line to the first contact, and slides on.
//
// The box is taken over one grid line at a time, in the order in which its leading edges reach them. Before
// each, the strip of cells beyond the line is tested. If a tile is there, that axis stops for good.
//
// The invariant: the cells from `trail` to `lead` on both axes hold no wall, and they include every cell
// that the box covers. It holds at the start, which is free. A `lead` advances only over a strip that was
// tested along the whole of the other axis's cells, and a `trail` only drops cells. The cells are integers,
// so rounding can change the order of two contacts, but never lets a cell go untested.
//
// tests/solver/plain_swept.hpp is the same algorithm without the tuning, and a test holds the two equal.
// Near a shape or a solid, and for a round box, swept_shapes.cpp takes over.
#include "swept.hpp"

#include "options.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

/// Two distances are too close to order if they differ by less than the sum of these. The first is a part of
/// the distance, and is far above the rounding of a product. The second is a part of the box's side, and
/// stands for the rounding of its edges. Larger values only cost an exact test more often.
constexpr double doubt_in_distance = 0x1p-30;
constexpr double doubt_in_size = 0x1p-16;
/// Testing a strip of up to this many cells is quicker than first dropping those that the box has passed.
constexpr Index short_strip_cells = 4;

constexpr std::array<std::string_view, 3> slope_values{"climb", "even", "slide"};
constexpr std::array<std::string_view, 2> stick_values{"on", "off"};
constexpr std::array<std::string_view, 4> walk_values{"1", "0.5", "2", "4"};
constexpr std::array<double, 4> walk_numbers{1, 0.5, 2, 4};
constexpr std::array swept_options{
    OptionInfo{"slope", slope_values,
               "On a walkable slope the move keeps its x, keeps its length, or is projected."},
    OptionInfo{"stick", stick_values, "Whether a box on the ground follows it downhill."},
    OptionInfo{"walk", walk_values, "The steepest walkable gradient, as rise over run.", limits::gradient}};

SweepOptions read_swept_options(const Choices& choices) {
  return {static_cast<SlopeStyle>(choices[0]), choices[1] == 0,
          detail::chosen_number(choices, 2, walk_numbers)};
}

/// && without the branches.
template <class... Conditions>
bool all(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) & ...) != 0;
}

/// || without the branch.
bool either(bool a, bool b) {
  return !all(!a, !b);
}

/// The progress of the box along one axis. Directions are as good as random, so signs are arithmetic here
/// and not branches.
struct AxisSweep {
  const Ruler* ruler;
  double start;  // The box's position, as `end` is.
  double size;
  double speed;  // The length of the move.
  double end;
  Index positive;  // 1 or 0.
  Index step;      // 1 or -1.
  Index lead;      // The cells that hold the leading and the trailing edge, now and at the end.
  Index trail;
  Index last_lead;
  Index last_trail;
  double sign;
  double lead_edge;  // At the start.
  double trail_edge;
  double gap = 0;  // From `lead_edge` to the next line.

  AxisSweep(const Ruler& lines, double at, double side, double move, Span from, Span to)
      : ruler(&lines),
        start(at),
        size(side),
        speed(std::abs(move)),
        end(at + move),
        positive(static_cast<Index>(move > 0)),
        step(2 * positive - 1),
        lead(from.first + positive * (from.last - from.first)),
        trail(from.first + from.last - lead),
        last_lead(to.first + positive * (to.last - to.first)),
        last_trail(to.first + to.last - last_lead),
        sign(static_cast<double>(step)),
        lead_edge(at + side * static_cast<double>(positive)),
        trail_edge(at + side * static_cast<double>(1 - positive) + sign * lines.slack(at, side)) {
    measure_gap();
  }

  /// Whether the leading edge has a line left to cross.
  bool crosses() const { return (last_lead - lead) * step > 0; }
  /// How far `edge` has to go to leave `cell`.
  double distance_out(Index cell, double edge) const { return (ruler->line(cell + positive) - edge) * sign; }
  void measure_gap() { gap = std::max(0.0, distance_out(lead, lead_edge)); }

  Span span() const {
    const Index first = lead + positive * (trail - lead);
    return {first, lead + trail - first};
  }

  /// Never behind the start, which may be past the line by the rounding slack.
  double contact_position() const {
    return sign * std::max(sign * start, sign * ruler->flush(lead + step, size, positive != 0));
  }

  Index trail_at(double position) const {
    const Span cells = ruler->covered(position, size);
    return cells.last + positive * (cells.first - cells.last);
  }

  /// Drops the cells left behind by the time that `crosser` meets its next line. Returns whether there were
  /// any.
  bool drop_passed_cells(const AxisSweep& crosser) {
    const Index before = trail;
    while (all((last_trail - trail) * step > 0, trail != lead,
               // Times are compared as cross products, which is exact for whole pixels.
               distance_out(trail, trail_edge) * crosser.speed <= crosser.gap * speed)) {
      // When it is too close to call, keep a cell that the box would still cover if the next line stops it.
      const bool close =
          distance_out(trail, trail_edge) > gap * (1 - doubt_in_distance) - size * doubt_in_size;
      if (close && trail_at(contact_position()) == trail) break;
      trail += step;
    }
    return trail != before;
  }

  void stop() {
    end = contact_position();
    last_lead = lead;
    trail = last_trail = trail_at(end);
  }
};

event::Contact contact_of(const Map& map, const AxisSweep& along, const AxisSweep& across, Axis axis,
                          unsigned stops) {
  // From the trailing end, so that a face is named before a corner.
  Cell cell = oriented(axis, along.lead + along.step, across.trail);
  while ((map.flags(cell) & stops) == 0) cell[other(axis)] += across.step;
  const double time = along.gap / along.speed;
  const double travelled = std::min(across.speed * time, std::abs(across.end - across.start));
  const Box box{oriented(axis, along.end, across.start + travelled * across.sign),
                oriented(axis, along.size, across.size)};
  const bool corner = intersection(box, map.box_of(cell)).size[other(axis)] <= 0;
  return {cell, direction_on(axis, along.positive != 0), time, box, corner};
}

/// Takes `along` over its next line, or stops it there. Returns the blocked side.
template <Axis axis, bool tracing>
Sides cross_line(const Map& map, AxisSweep& along, AxisSweep& across, unsigned stops, Trace* trace) {
  const Index next = along.lead + along.step;
  const auto strip = [&] { return oriented(axis, Span{next, next}, across.span()); };
  // Cells that the box has left behind matter only if something is in them, or if they are many.
  bool hit = map.any(strip(), stops);
  if (hit || tracing || across.span().count() > short_strip_cells) {
    if (across.drop_passed_cells(along)) hit = map.any(strip(), stops);
  }
  if constexpr (tracing) trace->emplace_back(event::Visited{strip()});
  if (!hit) {
    along.lead = next;
    along.measure_gap();
    return 0;
  }
  along.stop();
  if constexpr (tracing) trace->emplace_back(contact_of(map, along, across, axis, stops));
  return bit(direction_on(axis, false)) << along.positive;
}

template <bool tracing>
StepResult walk_lines(const Map& map, const Step& step, const CellRange& from, Trace* trace) {
  const CellRange to = map.covered({step.box.at + step.move, step.box.size});
  const auto sweep_on = [&](Axis axis) {
    return AxisSweep(map.ruler(axis), step.box.at[axis], step.box.size[axis], step.move[axis], from[axis],
                     to[axis]);
  };
  AxisSweep x = sweep_on(Axis::x);
  AxisSweep y = sweep_on(Axis::y);
  const unsigned y_stops =
      flag::wall | flag::one_way * static_cast<unsigned>(all(y.positive != 0, !step.ignore_one_way));
  Sides blocked = 0;
  while (either(x.crosses(), y.crosses())) {
    // x takes a tie. That makes a face beat a corner, and a bare corner block y.
    const bool y_is_sooner = all(y.crosses(), x.gap * y.speed > y.gap * x.speed);
    const bool x_next = all(x.crosses(), !y_is_sooner);
    blocked |= x_next ? cross_line<Axis::x, tracing>(map, x, y, flag::wall, trace)
                      : cross_line<Axis::y, tracing>(map, y, x, y_stops, trace);
  }
  return {.at = {x.end, y.end}, .blocked = blocked, .normal = detail::flat_normal(blocked)};
}

StepResult walk_from_free(const Map& map, const Step& step, Trace* trace) {
  const CellRange from = map.covered(step.box);
  if (trace == nullptr) return walk_lines<false>(map, step, from, nullptr);
  trace->emplace_back(event::Visited{from});
  return walk_lines<true>(map, step, from, trace);
}

[[gnu::noinline]] StepResult ride_then_move(const Map& map, const Step& step, const SweepOptions& options,
                                            Trace* trace) {
  const Obstacles world = detail::obstacles_of(map, step, trace);
  if (kind_of(step) == StepKind::move) return detail::sweep_obstacles(world, step.box.at, step.move, options);
  const StepResult ridden = detail::ride(map, step, options, trace);
  if (ridden.crushed || ridden.failure != Failure::none || step.move == Vec2{}) return ridden;
  return detail::sweep_obstacles(world, ridden.at, step.move, options);
}

/// Any step that is within the limits.
[[gnu::noinline]] StepResult sweep_any(const Map& map, Step step, const SweepOptions& options, Trace* trace) {
  if (step.wanted_size) return detail::resize(map, step, trace);
  if (corner_radius(step.box) > 0 || detail::may_meet_shapes(map, step, trace))
    return ride_then_move(map, step, options, trace);
  if (is_free(map, step.box)) return walk_from_free(map, step, trace);
  if (!step.solids.empty()) return ride_then_move(map, step, options, trace);

  const std::optional<Vec2> free = nearest_free(map, step.box, map.layout().tile * limits::escape_tiles);
  if (!free) return {.at = step.box.at, .failure = Failure::buried};
  if (trace != nullptr) trace->emplace_back(event::Freed{step.box, *free});
  const Sides pushed = detail::sides_against(*free - step.box.at, 0);
  step.box.at = *free;
  const bool is_among_shapes = detail::may_meet_shapes(map, step, trace) ||
                               (map.has_shapes() && map.any(map.covered(step.box), flag::wall));
  StepResult result =
      is_among_shapes ? ride_then_move(map, step, options, trace) : walk_from_free(map, step, trace);
  result.blocked |= pushed;
  if (result.normal == Vec2{}) result.normal = detail::flat_normal(pushed);
  return result;
}

StepResult step_swept(const Map& map, const Step& step, const Choices& choices, Trace* trace) {
  if (trace != nullptr) return sweep_any(map, step, read_swept_options(choices), trace);
  const bool is_default = (choices[0] | choices[1] | choices[2]) == 0;
  return is_default ? sweep(map, step) : sweep(map, step, read_swept_options(choices));
}

[[gnu::noinline]] StepResult sweep_checked(const Map& map, const Step& step, const SweepOptions& options) {
  if (!within_limits(map, step)) return detail::out_of_range(step);
  const bool is_alone = step.solids.empty() && !step.wanted_size;
  if (detail::Ending end; is_alone && detail::sweep_round_tiles(map, step, options, end))
    return detail::result_of(end);
  return sweep_any(map, step, options, nullptr);
}

/// For a round box, or one with solids or a size that it wants.
[[gnu::noinline, gnu::flatten]] StepResult sweep_unusual(const Map& map, const Step& step,
                                                         const SweepOptions& options) {
  if (step.solids.empty() && !step.wanted_size && limits::allows_radius(step.box) &&
      map.is_clearly_open(step.box, step.move))
    return {.at = step.box.at + step.move};
  return sweep_checked(map, step, options);
}

[[gnu::noinline, gnu::flatten]] StepResult sweep_near_tiles(const Map& map, const Step& step,
                                                            const SweepOptions& options) {
  // Most of the others walk along a floor.
  if (map.is_clearly_walking(step.box, step.move,
                             step.ignore_one_way ? flag::wall : flag::wall | flag::one_way))
    return {.at = {step.box.at.x + step.move.x, step.box.at.y},
            .blocked = bit(Direction::down),
            .normal = {0, -1}};
  if (!detail::allows(map.layout().tile, step.box, step.move)) return detail::out_of_range(step);
  if (detail::Ending end; detail::dash(map, step, end)) return detail::result_of(end);
  if (map.has_shapes()) return sweep_any(map, step, options, nullptr);
  const CellRange from = map.covered(step.box);
  if (map.any(from, flag::wall)) return sweep_any(map, step, options, nullptr);
  return walk_lines<false>(map, step, from, nullptr);
}

[[gnu::noinline, gnu::flatten]] StepResult sweep_with_shapes(const Map& map, const Step& step,
                                                             const SweepOptions& options) {
  if (detail::Ending end; detail::stride(map, step, options, end)) return detail::result_of(end);
  return sweep_near_tiles(map, step, options);
}

}  // namespace

[[gnu::flatten]] StepResult sweep(const Map& map, const Step& step, const SweepOptions& options) {
  if (!all(step.solids.empty(), !step.wanted_size, step.box.radius == 0)) [[unlikely]]
    return sweep_unusual(map, step, options);
  if (map.has_shapes()) return sweep_with_shapes(map, step, options);
  // Most moves in a game are short and meet nothing.
  if (map.is_clearly_open(step.box, step.move)) return {.at = step.box.at + step.move};
  return sweep_near_tiles(map, step, options);
}

[[gnu::flatten]] StepResult sweep(const Map& map, const Step& step) {
  static constexpr SweepOptions usual;
  return sweep(map, step, usual);
}

extern const SolverInfo swept_solver{
    .name = "swept",
    .title = "Swept",
    .summary = "Follows the straight line to the first contact and slides on. The one to ship.",
    .step = step_swept,
    .options = swept_options,
    .knows = knows_all,
    .rides = true,
    .habits = [](const Choices& choices) { return Habits{.walk = read_swept_options(choices).walk}; }};

}  // namespace tilescope
