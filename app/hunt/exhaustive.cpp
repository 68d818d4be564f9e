// Every whole-pixel start and move. A built-in solver's trace says which cells a move depended on, so one
// run counts for every place in the level that has the same cells there.
#include <bit>

#include "base/error.hpp"
#include "hunt/neighbourhoods.hpp"
#include "hunt/search.hpp"
#include "play/make_case.hpp"
#include "scene/shapes.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

/// How many moves go by between two looks at the clock.
constexpr Index moves_per_check = 16;
constexpr std::size_t moves_per_batch = 2048;

bool is_whole(Vec2 value) {
  return value == Vec2{std::floor(value.x), std::floor(value.y)};
}

Vec2 as_vec(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

/// The sizes of a hunt, numbered: the least, and then a pixel more at a time.
struct Sizes {
  Vec2 least;
  Cell count;

  explicit Sizes(const HuntOptions& options)
      : least(options.least_size), count(per_axis([&](Axis axis) {
          return static_cast<Index>(options.most_size[axis] - least[axis]) + 1;
        })) {}
  std::uint64_t total() const { return static_cast<std::uint64_t>(count.x * count.y); }
  Vec2 at(std::uint64_t index) const {
    return least + as_vec({static_cast<Index>(index) % count.x, static_cast<Index>(index) / count.x});
  }
};

/// The whole-pixel moves of a hunt, numbered row by row.
struct Moves {
  Index speed;

  explicit Moves(const HuntOptions& options) : speed(static_cast<Index>(options.speed)) {}
  Index side() const { return 2 * speed + 1; }
  Index total() const { return side() * side(); }
  Vec2 at(Index index) const { return as_vec({index % side() - speed, index / side() - speed}); }
};

bool is_start(const Search& search, const Box& box, Solids solids) {
  const Map& map = *search.map;
  const CellRange cells = map.overlapped(box);
  return intersection(cells, map.cells()) == cells && can_start(map, box, solids, search.standard);
}

/// The map by which cells are grouped. It has a slope wherever a solid is, since a slope is like no other cell.
Map with_solids_marked(const Terrain& level) {
  Map map = *level.map;
  if (level.solids->empty()) return map;
  const ShapeId mark = intern(map, stock_shape("up45"));
  if (mark == ShapeId::none) fail("a hunt of every move needs room for one more shape in this level");
  for (const SceneSolid& solid : *level.solids) {
    const CellRange cells = per_axis([&](Axis axis) {
      const Span span = map.overlapped(solid.box)[axis];
      const Index last = map.size()[axis] - 1;
      return Span{std::clamp<Index>(span.first, 0, last), std::clamp<Index>(span.last, 0, last)};
    });
    for_each_cell(cells, [&](Cell cell) { map.place(cell, mark); });
  }
  return map;
}

SharedSolids solids_near(const Search& search, const Box& box, Vec2 move) {
  return search.levels.front().solids.near(*search.map, {box, move}, 0);
}

/// The cells, relative to the one that holds the start, that any move can depend on: each substep may throw
/// the box a tile and its own size away.
CellRange widest_window(const Search& search, bool has_shapes) {
  const HuntOptions& options = search.options;
  const double parts = substep_count({options.speed, 0}, search.lane.options.substep);
  return per_axis([&](Axis axis) {
    const double tile = search.map->layout().tile[axis];
    const double size = options.most_size[axis];
    const double thrown = options.speed + search.standard.tolerance + 1 + parts * (size + tile);
    // See reach_among_shapes().
    const double longer = longest(options.most_size + search.map->layout().tile);
    const double reach = has_shapes ? thrown + 2 * (options.speed + parts * longer) + 2 * tile : thrown;
    const auto cells = [&](double pixels) {
      return static_cast<Index>(
          std::min(std::ceil(pixels / tile), static_cast<double>(search.map->size()[axis])));
    };
    return Span{-cells(reach), cells(reach + size)};
  });
}

/// Counts one start offset, size and move over the whole level.
struct Counter {
  const Search& search;
  const Map& marked;
  Solver solver;
  Tally& tally;
  Vec2 offset;
  Vec2 size;
  std::uint64_t order;
  Trace trace{};

  Box box_in(Cell cell) const { return {search.map->box_of(cell).at + offset, size}; }

  /// A piece's faces depend on its neighbours, and a start in a shape's cell on all that is as near as the result.
  [[gnu::noinline]] CellRange reach_among_shapes(const Step& step, const Box& judged, Vec2 result) const {
    const Map& map = *search.map;
    const double escape = map.any(map.covered(step.box), flag::wall) ? length(result - step.box.at) : 0;
    const double margin = escape + 4 * search.standard.tolerance;
    return grown(map.overlapped(grown(judged, {margin, margin})), 1);
  }

  /// With what the judge may look at, relative to the anchor.
  [[gnu::flatten]] CellRange relative_reach(Cell anchor, const Step& step, Vec2 result) const {
    const Map& map = *search.map;
    const Box judged = hull(hull(step.box, {step.box.at + step.move, size}), {result, size});
    const double margin = std::max(search.standard.tolerance, 0x1p-10);
    CellRange reach =
        hull(cells_reached(map, step, result, trace), map.overlapped(grown(judged, {margin, margin})));
    if (marked.has_shapes()) reach = hull(grown(reach, 1), reach_among_shapes(step, judged, result));
    return shifted(reach, Cell{} - anchor);
  }

  void count(Neighbourhood& group, Vec2 move) {
    Query query{{box_in(group.example()), move}};
    if (marked.has_shapes()) query.set_solids(solids_near(search, query.step.box, move));
    const Step& step = query.step;
    trace.clear();
    const StepResult result = solve_until_stopped(solver, *search.map, step, &trace, search.stop);
    throw_if_stopped(search.stop);
    const CellRange reach = relative_reach(group.example(), step, result.at);
    if (group.agrees_on(reach)) {
      const Answer answer{result};
      tally.add(search.options.filter, {search.map,
query,
                                        answer,
                                        rule_on(search.standard, *search.map, step, answer),
 search.standard,                                       order++,
                                        group.weight()});
      return;
    }
    for (const auto& part : group.split(marked, reach, search.stop)) count(*part, move);
  }

  /// The neighbourhoods in which the box can start, which no move changes.
  std::vector<Neighbourhood*> free_starts(const Neighbourhoods& roots) {
    trace.clear();
    std::vector<Neighbourhood*> starts;
    const CellRange under_box = relative_reach({}, {box_in({}), {}}, box_in({}).at);
    for (const auto& root : roots) {
      for (const auto& group : root->split(marked, under_box, search.stop)) {
        throw_if_stopped(search.stop);
        const Box box = box_in(group->example());
        if (is_start(search, box, solids_near(search, box, {}).view())) starts.push_back(group.get());
      }
    }
    return starts;
  }

  void count_level(const std::vector<Neighbourhood*>& starts, Vec2 move) {
    trace.clear();
    const Box start = box_in({});
    const CellRange crossed = relative_reach({}, {start, move}, start.at);
    for (Neighbourhood* place : starts) {
      if (place->agrees_on(crossed)) {
        count(*place, move);
        continue;
      }
      for (const auto& group : place->split(marked, crossed, search.stop)) count(*group, move);
    }
  }
};

/// Whether every sum in a step is exact, so that it is the same anywhere in the level.
bool is_exact(const Solver& solver, Vec2 size, Vec2 move) {
  const Vec2 part = move / substep_count(move, solver.substep);
  return is_whole(size * 1024) && is_whole(part * 1024);
}

/// Asks for every move from every start in one row of pixels.
struct RowWorker {
  const Search& search;
  std::uint64_t rows;
  Batch batch{};
  // How far it has got in its part.
  double pixels_done = 0;
  Index moves_done = 0;
  std::uint64_t asked = 0;

  void fill_batch(std::uint64_t part) {
    const Box level = search.map->box_of(search.map->cells());
    const Vec2 first{std::ceil(level.at.x), std::ceil(level.at.y) + static_cast<double>(part % rows)};
    const Vec2 size = Sizes(search.options).at(part / rows);
    const Moves moves(search.options);
    batch.queries.clear();
    for (; first.x + pixels_done < level.end().x; ++pixels_done, moves_done = 0) {
      throw_if_stopped(search.stop);
      const Box box{{first.x + pixels_done, first.y}, size};
      const SharedSolids solids = solids_near(search, box, {search.options.speed, search.options.speed});
      if (!is_start(search, box, solids.view())) continue;
      for (; moves_done < moves.total(); ++moves_done) {
        if (batch.queries.size() == moves_per_batch) return;
        batch.queries.emplace_back(Query{{box, moves.at(moves_done)}}).set_solids(solids);
      }
    }
  }

  bool operator()(std::uint64_t part, Stepper& stepper, Tally& tally, const TimeSlice& slice) {
    for (fill_batch(part);
         !batch.queries.empty() && batch.run(search, search.map, stepper, tally, (part << 32U) + asked);
         fill_batch(part)) {
      asked += batch.queries.size();
      if (slice.is_over()) return false;
    }
    pixels_done = 0;
    moves_done = 0;
    asked = 0;
    return true;
  }
};

/// The level's cells, grouped for moves whose sums are exact, and again for the others if there are any.
struct GroupedLevel {
  Map marked;
  CellRange window;
  CellGrouper exact;
  std::optional<CellGrouper> rounding;

  explicit GroupedLevel(const Search& search)
      : marked(with_solids_marked(search.levels.front())), window(widest_window(search, marked.has_shapes())), exact(marked, window, CellGrouper::Sums::exact, search.stop) {
    const double substep = search.lane.options.substep;
    const bool size_is_exact = is_whole(search.options.least_size * 1024);
    const bool parts_are_exact = substep == 0 || search.options.speed <= 2 * substep;
    if (!size_is_exact || !parts_are_exact)
      rounding.emplace(marked, window, CellGrouper::Sums::rounding_matters, search.stop);
  }
};

/// Counts every move from one offset within a tile, for one size.
struct OffsetWorker {
  const Search& search;
  std::shared_ptr<const GroupedLevel> level;
  // These hold while a part is begun.
  std::optional<Counter> counter{};
  std::vector<Neighbourhood*> exact_starts{};
  std::vector<Neighbourhood*> rounding_starts{};
  Index moves_done = 0;

  void begin(std::uint64_t part, Tally& tally) {
    const Vec2 tile = search.map->layout().tile;
    const auto width = static_cast<std::uint64_t>(tile.x);
    const std::uint64_t offsets = width * static_cast<std::uint64_t>(tile.y);
    const Cell offset{static_cast<Index>(part % width), static_cast<Index>(part % offsets / width)};
    counter.emplace(Counter{search, level->marked, solver_of(search.lane), tally, as_vec(offset),
                            Sizes(search.options).at(part / offsets), part << 32U});
    exact_starts = counter->free_starts(level->exact.neighbourhoods());
    if (level->rounding) rounding_starts = counter->free_starts(level->rounding->neighbourhoods());
    moves_done = 0;
  }

  bool operator()(std::uint64_t part, Stepper& /*stepper*/, Tally& tally, const TimeSlice& slice) {
    if (!counter) begin(part, tally);
    const Moves moves(search.options);
    while (moves_done < moves.total()) {
      throw_if_stopped(search.stop);
      const Vec2 move = moves.at(moves_done++);
      counter->count_level(is_exact(counter->solver, counter->size, move) ? exact_starts : rounding_starts,
                           move);
      if (moves_done % moves_per_check == 0 && slice.is_over()) return false;
    }
    counter.reset();
    return true;
  }
};

}  // namespace

Plan plan_every_move(const Search& search) {
  const auto rows = static_cast<std::uint64_t>(search.map->box_of(search.map->cells()).size.y) + 1;
  return {.parts = rows * Sizes(search.options).total(), .make_worker = [&search, rows] {
            return RowWorker{search, rows};
          }};
}

Plan plan_exhaustive(const Search& search) {
  const Layout& layout = search.map->layout();
  // With habits the judge looks farther than the neighbourhoods reach.
  if (!search.lane.is<Builtin>() || search.standard.habits != Habits() || !is_whole(layout.tile) ||
      !is_whole(layout.origin))
    return plan_every_move(search);
  const auto level = std::make_shared<GroupedLevel>(search);
  const auto offsets = static_cast<std::uint64_t>(layout.tile.x) * static_cast<std::uint64_t>(layout.tile.y);
  return {.parts = offsets * Sizes(search.options).total(),
          .make_worker =
              [&search, level] {
                return OffsetWorker{search, level};
              },
          .prepare =
              [level](const TimeSlice& slice) {
                return level->exact.group(slice) && (!level->rounding || level->rounding->group(slice));
              }};
}

}  // namespace tilescope
