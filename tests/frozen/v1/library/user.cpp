// Frozen: a program that uses the public names of release 1's library, and prints what they give.
#include <iostream>
#include <tilescope/tilescope.hpp>

namespace {

using namespace tilescope;

std::ostream& operator<<(std::ostream& out, Vec2 value) {
  return out << value.x << "," << value.y;
}
std::ostream& operator<<(std::ostream& out, Cell cell) {
  return out << cell.x << "," << cell.y;
}
std::ostream& operator<<(std::ostream& out, const Box& box) {
  return out << box.at << "+" << box.size;
}
std::ostream& operator<<(std::ostream& out, const CellRange& range) {
  return out << first_cell(range) << "+" << size_of(range);
}

template <class... Values>
void show(const char* title, const Values&... values) {
  std::cout << title << ":";
  ((std::cout << " " << values), ...) << "\n";
}

template <class... Enums>
void show_numbers(const char* title, Enums... values) {
  show(title, static_cast<int>(values)...);
}

void use_geometry() {
  const Vec2 v{3, -4};
  const Box a{{0, 0}, {8, 6}};
  const Box b{{4, 2}, {8, 8}};
  show("pairs", v + v, v - Vec2{1, 1}, v * 2.0, v / 2.0, v[Axis::y], length(v), longest(v), is_finite(v),
       oriented(other(axes[0]), 1.0, 2.0), per_axis([&](Axis axis) { return -v[axis]; }));
  show("boxes", a.end(), a.center(), intersection(a, b), overlaps(a, b), hull(a, b), grown(a, {1, 2}));
  const CellRange cells{Span{1, 2}, Span{0, 3}};
  Index sum = 0;
  for_each_cell(cells, [&](Cell cell) { sum = sum * 3 + cell.x + cell.y; });
  show("ranges", sum, cells.x.count(), is_empty(cells), contains(cells, {2, 3}),
       hull(cells, range_of({5, 5})), intersection(cells, grown(range_of({}), 1)), shifted(cells, {1, 1}),
       hull(cells.x, cells.y).last);
  for (const Direction direction : directions) {
    const Sides side = bit(direction);
    show("direction", side, is_positive(direction), bit(opposite(direction)), neighbour({}, direction),
         sides_on(axis_of(direction)), bit(direction_on(axis_of(direction), true)));
  }
}

void use_enums() {
  show_numbers("axes", Axis::x, Axis::y);
  show_numbers("directions", Direction::up, Direction::down, Direction::left, Direction::right);
  show_numbers("tiles", Tile::empty, Tile::solid, Tile::one_way, Tile::unknown);
  show_numbers("failures", Failure::none, Failure::out_of_range, Failure::buried, Failure::too_many_substeps,
               Failure::reported);
  show_numbers("verdicts", Verdict::ok, Verdict::invalid, Verdict::unjudged, Verdict::embedded,
               Verdict::ejected, Verdict::tunneled, Verdict::snagged, verdicts[6],
               *verdict_from_name("ejected"));
  show_numbers("skips", event::SkipReason::no_longer_overlapped, event::SkipReason::one_way_not_cleared,
               event::SkipReason::one_way_in_x_pass);
  show("flags", flag::pushes, flag::one_way, flag::unknown, flag::overridden, flag::wall);
  // A limit may rise.
  show("limits", limits::map_side >= 16384, limits::map_cells >= 67108864, limits::least_tile_side <= 0x1p-30,
       limits::coordinate >= 0x1p31, limits::coordinate_tiles >= 0x1p30, limits::box_tiles >= 256,
       limits::move_tiles >= 1024, limits::substeps >= 65536, limits::escape_tiles >= 64,
       limits::allows_coordinate(5, 16), limits::allows_box_side(0, 16), limits::allows_move(NAN, 16));
}

void use_map() {
  const std::array tiles{Tile::empty, Tile::one_way, Tile::solid, *tile_from_symbol('?')};
  Map map({2, 3}, Layout{{16, 12}, {-32, 0.5}, true}, tiles);
  map.set({0, 2}, Tile::solid);
  map.set_override({0, 1}, bit(Direction::left));
  const Map::Overrides& overrides = map.overrides();
  const Box box{{-20, 4}, {6, 9}};
  show("map", map.size(), map.cells(), map.layout().tile, map.layout().origin, map.layout().solid_outside,
       map.box_of(map.cells()), map.box_of(Cell{1, 1}), map.cell_at(box.at), map.overlapped(box),
       map.covered(box), map.has_unknown(), overrides.size(), map.data().size(), map.row_text(1));
  show("cells", map.flags({0, 1}), symbol_of(map.tile({1, 0})), map.is_solid({-1, 0}), map.bits({0, 1}),
       map.overridden_bits({0, 1}), map.any(map.cells(), flag::one_way), map.is_clearly_open(box, {0, 9}));
  show("copies", map.cropped(range_of({1, 1})).layout().origin, map.with_layout({}).layout().tile,
       map == Map(), RowOrder()({5, 0}, {0, 1}));
  const Ruler& ruler = map.ruler(Axis::x);
  show("ruler", ruler.line(1), ruler.in_cells(-8), ruler.cell_at(-16), ruler.cell_before(-16),
       ruler.overlapped(-20, 1).count(), ruler.covered(-16, 16).last, ruler.flush(1, 6, true),
       ruler.slack(0, 6) < Ruler::doubt, Ruler(0, 2).line(3));
}

/// Reads every field of every kind of event, and leaves room for new kinds.
struct EventPrinter {
  void operator()(const event::Moved& e) const { show("moved", e.from, e.move); }
  void operator()(const event::Visited& e) const { show("visited", e.cells); }
  void operator()(const event::Candidates& e) const {
    show("candidates", e.cell, e.bits, e.box, e.pushes[0].value_or(0), e.least.x.has_value(), bit(*e.chosen));
  }
  void operator()(const event::Weighed& e) const {
    show("weighed", e.cell, bit(e.direction), e.push, e.held.value_or(0), e.kept);
  }
  void operator()(const event::Ranked& e) const { show("ranked", e.cell, e.overlap, e.rank); }
  void operator()(const event::Centers& e) const {
    show("centers", e.cell, e.box, e.difference, bit(e.chosen));
  }
  void operator()(const event::SideChosen& e) const {
    show("side", e.cell, e.box_mark, e.tile_mark, e.edges, bit(e.chosen));
  }
  void operator()(const event::Depths& e) const { show("depths", e.cell, e.overlap, e.depth, bit(e.chosen)); }
  void operator()(const event::OneWayTop& e) const { show("top", e.cell); }
  void operator()(const event::Skipped& e) const { show("skipped", e.cell, static_cast<int>(e.reason)); }
  void operator()(const event::Pushed& e) const { show("pushed", e.cell.has_value(), e.from, e.to); }
  void operator()(const event::PassDone& e) const { show("pass", e.axis == Axis::x, e.box); }
  void operator()(const event::Freed& e) const { show("freed", e.from, e.to); }
  void operator()(const event::Contact& e) const {
    show("contact", e.cell, bit(e.side), e.time, e.box, e.corner);
  }
  void operator()(const event::Walked& e) const {
    show("walked", e.axis == Axis::x, e.wanted, e.tried, e.walked, e.stopped_by.has_value());
  }
  void operator()(const event::SubstepDone& e) const { show("substep", e.index, e.count, e.box); }
  void operator()(const event::Note& e) const {
    show("note", e.text, e.cell.has_value(), e.box.has_value(), e.arrow.has_value());
  }
  template <class Other>
  void operator()(const Other& /*event*/) const {}
};

StepResult ghost_step(const Map& /*map*/, const Step& step, const Choices& /*choices*/, Trace* trace) {
  if (trace != nullptr) trace->emplace_back(event::Note{"boo", {}, step.box, {}});
  return {step.box.at + step.move, 0, Failure::none, {}, step.move};
}

void use_solvers(const Map& map, const Step& step) {
  std::vector<Solver> solvers;
  for (const char* spec : {"quad:tie=x", "center", "axis:order=yx", "combined", "overlap", "pixel", "swept"})
    solvers.push_back(*parse_solver(spec));
  const SolverInfo ghost{"ghost", "Ghost", "It goes through walls.", ghost_step, {}, 0};
  solvers.push_back({&ghost, {}, 4});
  for (const Solver& solver : solvers) {
    Trace trace;
    const StepResult result = solve(solver, map, step, &trace);
    const Judgement judged = judge(map, step, result, default_tolerance(solver, map));
    show("solver", spec_of(solver), result.at, result.blocked, result.remainder,
         result.tried.value_or(Vec2{}), name_of(judged.verdict), judged.by, is_fault(judged.verdict));
    for (const Event& event : trace) std::visit(EventPrinter(), event);
  }
  const SolverInfo& first = *builtin_solvers().front();
  const OptionInfo& option = first.options.front();
  std::string error;
  const bool parsed = parse_solver("nope", &error).has_value();
  show("info", first.name, first.title.empty(), first.summary.empty(), first.tolerance, option.name,
       option.values.front(), option.help.empty(), int{solvers[0].choices[0]}, parsed, error.empty());
}

void use_queries(const Map& map, const Step& step) {
  const auto solve_part = [&](const Step& part) { return sweep(map, part); };
  show("sweep", sweep(map, step).at, sweep(map, {step.box, {0, 20}, {}, true}).at, within_limits(map, step),
       default_tolerance(map), substep_count(step.move, 2), solve_in_parts(step, 2, nullptr, solve_part).at,
       describe(Failure::buried).empty());
  const RayHit hit = *cast_ray(map, {0, 20}, {64, 0});
  show("ray", hit.cell, hit.point, hit.time, bit(*hit.normal));
  const Box buried{{34, 20}, {8, 8}};
  show("free", is_free(map, buried), *nearest_free(map, buried, {32, 32}));
}

}  // namespace

int main() {
  use_geometry();
  use_enums();
  use_map();
  const Map map = Map::from_rows({"....", ".-#.", "####"}, {.tile = {16, 16}});
  const Step step{.box = {{19, 2}, {12, 12}}, .move = {4.5, 5}, .remainder = {}, .ignore_one_way = false};
  use_solvers(map, step);
  use_queries(map, step);
}
