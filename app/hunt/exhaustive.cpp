// Every whole-pixel start and move. A built-in solver's trace says which cells a move depended on, so one
// run counts for every place in the level that has the same cells there.
#include <bit>

#include "hunt/neighbourhoods.hpp"
#include "hunt/search.hpp"
#include "scene/make_case.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

using Roots = std::vector<std::unique_ptr<Neighbourhood>>;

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

CellRange all_moves(const HuntOptions& options) {
  return grown(range_of({}), static_cast<Index>(options.speed));
}

bool can_start(const Map& map, const Box& box) {
  const CellRange cells = map.overlapped(box);
  return intersection(cells, map.cells()) == cells && !map.any(cells, flag::wall);
}

/// The cells, relative to the one that holds the start, that any move can depend on: each substep may throw
/// the box a tile and its own size away.
CellRange widest_window(const Search& search) {
  const HuntOptions& options = search.options;
  const double parts = substep_count({options.speed, 0}, substep_of(search.lane));
  return per_axis([&](Axis axis) {
    const double tile = search.map->layout().tile[axis];
    const double size = options.most_size[axis];
    const double reach = options.speed + search.tolerance + 1 + parts * (size + tile);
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
  Solver solver;
  Tally& tally;
  Vec2 offset;
  Vec2 size;
  std::uint64_t order;
  Trace trace{};

  Box box_in(Cell cell) const { return {search.map->box_of(cell).at + offset, size}; }

  /// With what the judge may look at, relative to the anchor.
  [[gnu::flatten]] CellRange relative_reach(Cell anchor, const Step& step, Vec2 result) const {
    const Map& map = *search.map;
    const Box judged = hull(hull(step.box, {step.box.at + step.move, size}), {result, size});
    const double margin = std::max(search.tolerance, 0x1p-10);
    const CellRange reach =
        hull(cells_reached(map, step, result, trace), map.overlapped(grown(judged, {margin, margin})));
    return shifted(reach, Cell{} - anchor);
  }

  void count(Neighbourhood& group, Vec2 move) {
    const Step step{box_in(group.example()), move};
    trace.clear();
    const StepResult result = solve_until_stopped(solver, *search.map, step, &trace, search.stop);
    throw_if_stopped(search.stop);
    const CellRange reach = relative_reach(group.example(), step, result.at);
    if (group.agrees_on(reach)) {
      tally.add(search, {step}, {result}, judge(*search.map, step, result, search.tolerance), order++,
                group.weight());
      return;
    }
    for (const auto& part : group.split(*search.map, reach, search.stop)) count(*part, move);
  }

  /// The neighbourhoods in which the box can start, which no move changes.
  std::vector<Neighbourhood*> free_starts(const Roots& roots) {
    trace.clear();
    std::vector<Neighbourhood*> starts;
    const CellRange under_box = relative_reach({}, {box_in({}), {}}, box_in({}).at);
    for (const auto& root : roots) {
      for (const auto& group : root->split(*search.map, under_box, search.stop)) {
        throw_if_stopped(search.stop);
        if (can_start(*search.map, box_in(group->example()))) starts.push_back(group.get());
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
      for (const auto& group : place->split(*search.map, crossed, search.stop)) count(*group, move);
    }
  }
};

/// Whether every sum in a step is exact, so that it is the same anywhere in the level.
bool is_exact(const Solver& solver, Vec2 size, Vec2 move) {
  const Vec2 part = move / substep_count(move, solver.substep);
  return is_whole(size * 1024) && is_whole(part * 1024);
}

}  // namespace

Plan plan_every_move(const Search& search) {
  const Box level = search.map->box_of(search.map->cells());
  const Vec2 first{std::ceil(level.at.x), std::ceil(level.at.y)};
  const auto rows = static_cast<std::uint64_t>(level.size.y) + 1;
  const Sizes sizes(search.options);
  const auto do_row = [&search, level, first, rows, sizes](std::uint64_t task, Stepper& stepper,
                                                           Tally& tally) {
    Batch batch;
    std::uint64_t order = task << 32U;
    bool going = true;
    const auto flush = [&] {
      going = going && batch.run(search, stepper, tally, order);
      order += batch.queries.size();
      batch.queries.clear();
    };
    for (Box box{first + Vec2{0, static_cast<double>(task % rows)}, sizes.at(task / rows)};
         going && box.at.x < level.end().x; ++box.at.x) {
      throw_if_stopped(search.stop);
      if (!can_start(*search.map, box)) continue;
      for_each_cell(all_moves(search.options), [&](Cell move) {
        if (!going) return;
        batch.queries.push_back({{box, as_vec(move)}});
        if (batch.queries.size() == 2048) flush();
      });
    }
    if (!batch.queries.empty()) flush();
  };
  return {rows * sizes.total(), [do_row]() -> Plan::Worker { return do_row; }};
}

Plan plan_exhaustive(const Search& search) {
  const Layout& layout = search.map->layout();
  if (kind_of(search.lane) != LaneKind::builtin || !is_whole(layout.tile) || !is_whole(layout.origin)) {
    return plan_every_move(search);
  }
  const Solver solver = solver_of(search.lane);
  const CellRange widest = widest_window(search);
  const bool always_exact =
      is_whole(search.options.least_size * 1024) && search.options.speed <= 2 * solver.substep;
  const bool may_round = !always_exact && (solver.substep > 0 || !is_whole(search.options.least_size * 1024));
  const auto exact_roots =
      std::make_shared<const Roots>(group_cells(*search.map, widest, false, search.stop));
  const auto rounding_roots = std::make_shared<const Roots>(
      may_round ? group_cells(*search.map, widest, true, search.stop) : Roots());

  const auto width = static_cast<std::uint64_t>(layout.tile.x);
  const std::uint64_t offsets = width * static_cast<std::uint64_t>(layout.tile.y);
  const Sizes sizes(search.options);
  const auto do_offset = [=, &search](std::uint64_t task, Stepper& /*stepper*/, Tally& tally) {
    const Cell offset{static_cast<Index>(task % width), static_cast<Index>(task % offsets / width)};
    Counter counter{search, solver, tally, as_vec(offset), sizes.at(task / offsets), task << 32U};
    const std::vector<Neighbourhood*> exact = counter.free_starts(*exact_roots);
    const std::vector<Neighbourhood*> rounding = counter.free_starts(*rounding_roots);
    for_each_cell(all_moves(search.options), [&](Cell move) {
      throw_if_stopped(search.stop);
      counter.count_level(is_exact(solver, counter.size, as_vec(move)) ? exact : rounding, as_vec(move));
    });
  };
  return {offsets * sizes.total(), [do_offset]() -> Plan::Worker { return do_offset; }};
}

}  // namespace tilescope
