// Making a fault as small as it can be while it keeps its verdict.
#include "analysis/experiments/probes.hpp"
#include "hunt/problems.hpp"
#include "play/make_case.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr int most_rounds = 6;
constexpr Index largest_map_to_thin = 1 << 18;

/// A user's solver may assume that maps begin at 0, and a case with another origin would be unfair to it.
bool may_move_origin(const Search& search, Stepper& stepper, const Map& map, Vec2 size) {
  if (!runs_code(search.lane) || map.layout().origin != Vec2{}) return true;
  ExperimentRunner runner(stepper, search.settings, search.stop);
  const ProbeScale scale{map.layout().tile, size};
  const double pixel = pixel_of(scale.tile);
  const Approach approach{.distance = pixel, .move = 3 * pixel};
  const Experiment plain = block_experiment(scale, Tile::solid, approach);
  const Experiment moved =
      block_experiment({scale.tile, size, plain.map->box_of(plain.map->size()).at}, Tile::solid, approach);
  return longest(displacement(runner.run(plain)) - displacement(runner.run(moved))) <= pixel / 2;
}

/// Without the columns or rows of `cut`. What lay beyond them moves up, and the origin stays.
Experiment without_lines(const Experiment& experiment, Axis axis, Span cut) {
  const Map& map = *experiment.map;
  Cell size = map.size();
  size[axis] -= cut.count();
  const MapRef smaller = share(redrawn(map, size, map.layout(), [&](Cell cell) {
    return cell + oriented<Index>(axis, cell[axis] >= cut.first ? cut.count() : 0, 0);
  }));
  if (map.cell_at(experiment.box().at)[axis] <= cut.last) return {smaller, experiment.query};
  return with_bodies(smaller, experiment.query, [&](Box& box, Vec2& /*move*/) {
    box.at[axis] -= static_cast<double>(cut.count()) * experiment.tile()[axis];
  });
}

/// A step, with solids that can be changed.
struct Bodies {
  Step step;
  std::vector<Solid> solids;
};

/// Each step tries a simpler case, and keeps it if the fault is still there.
struct Shrinker {
  const Search& search;
  Stepper& stepper;
  MapRef map;
  Frame fault;
  ShrinkRules rules;
  bool improved = false;

  const Step& step() const { return fault.query.step; }

  bool must_end() const { return stepper.has_given_up() || search.stop.stop_requested(); }

  /// A box that starts in a wall has another fault, even under the same verdict.
  bool is_deeper_in_walls(const Map& new_map, const Step& tried) const {
    // From 0 for a box that is clear, to 3 for one whose foot is in a wall.
    const auto depth_of = [&](const Map& in, const Step& of) {
      if (can_start(in, of.box, of.solids, search.settings)) return 0;
      if (is_free(in, of.box, before_their_moves(of.solids))) return 1;
      return obstacles_for_foot(in, of.solids, of.box, search.settings).holds(of.box.at, 0) ? 3 : 2;
    };
    return depth_of(new_map, tried) > depth_of(*map, step());
  }

  bool try_case(const Experiment& simpler) {
    const auto& [new_map, query] = simpler;
    const Habits& habits = search.settings.habits;
    const bool is_possible = nearest_box(habits, query.step.box) == query.step.box &&
                             nearest_move(habits, query.step.move) == query.step.move;
    if (must_end() || (query.step != step() && !is_possible) || kind_of(query.step) != fault.kind() ||
        is_deeper_in_walls(*new_map, query.step))
      return false;
    const Answer answer = stepper.step_one(new_map, query, nullptr, search.stop);
    if (!answer.asked) return false;
    const Frame frame = frame_of(query, answer, rule_on(search.settings, *new_map, query.step, answer));
    const Ruling& ruling = frame.judgement;
    if (ruling.verdict != fault.judgement.verdict || ruling.misreport != fault.judgement.misreport ||
        !search.options.filter.accepts(ruling))
      return false;
    if (rules.keeps_numbers && ruling.by < fault.judgement.by - search.settings.tolerance) return false;
    if (rules.accepts && !rules.accepts({new_map, frame})) return false;
    map = new_map;
    fault = frame;
    return improved = true;
  }

  Bodies bodies() const { return {step(), {step().solids.begin(), step().solids.end()}}; }

  bool try_step(const std::function<void(Bodies&)>& change) {
    Bodies changed = bodies();
    change(changed);
    changed.step.box = with_size(changed.step.box, changed.step.box.size);
    for (Solid& solid : changed.solids) solid.box = with_size(solid.box, solid.box.size);
    Query query{changed.step, fault.query.state};
    query.set_solids(std::move(changed.solids));
    const double speed = speed_of(query.step);
    return query.step != step() && speed >= rules.least_speed &&
           speed <= std::max(search.options.speed, speed_of(step())) && try_case({map, query});
  }

  /// For a fault that needs the map's edges or its place: it tries the map without ever smaller runs of the
  /// lines on either side of `needed`.
  void cut_lines(Axis axis, Span needed) {
    for (const bool is_after : {true, false}) {
      const auto spare = [&] { return is_after ? map->size()[axis] - 1 - needed.last : needed.first; };
      for (Index count = spare(); count > 0 && !must_end();) {
        const Index first = is_after ? needed.last + 1 : needed.first - count;
        const bool fits =
            count <= spare() && count < map->size()[axis] && first >= 0 && first + count <= map->size()[axis];
        if (!fits || !try_case(without_lines({map, fault.query}, axis, {first, first + count - 1}))) {
          count /= 2;
        } else if (!is_after) {
          needed = {needed.first - count, needed.last - count};
        }
      }
    }
  }

  void crop(bool keep_walls) {
    if (must_end()) return;
    Trace trace;
    if (!runs_code(search.lane)) stepper.step_one(map, fault.query, &trace, search.stop);
    const CellRange moved = hull(cells_reached(*map, step(), step().box.at, trace), cells_of(*map, fault));
    CellRange reached = moved;
    for (const Cell wall : keep_walls ? filled_cells(*map, map->cells()) : std::vector<Cell>())
      reached = hull(reached, range_of(wall));
    for (const Index margin : {1, 2, 8}) {
      const CellRange kept = grown(reached, margin);
      const bool is_smaller = kept.x.count() * kept.y.count() < map->size().x * map->size().y;
      if ((is_smaller || margin == 1) && try_case(cut_out({map, fault.query}, kept))) {
        // The widest margin may only have put the box where its numbers round the same, so it is cropped in
        // place too.
        if (margin < 8 && (reached == moved || size_of(reached).x * size_of(reached).y < 256)) return;
        break;
      }
    }
    // The fault depends on where it lies, so the cells keep their place in the world.
    const CellRange inside = intersection(grown(cells_of(*map, fault), 1), map->cells());
    if (!is_empty(inside) && inside != map->cells() &&
        may_move_origin(search, stepper, *map, step().box.size) &&
        try_case({share(map->cropped(inside)), fault.query}))
      return;
    for (const Axis axis : axes) cut_lines(axis, grown(cells_of(*map, fault), 1)[axis]);
  }

  void remove_walls() {
    if (map->size().x * map->size().y > largest_map_to_thin) return;
    thin_out(filled_cells(*map, map->cells()), [&](std::span<const Cell> cells) {
      return try_case(with_tiles({map, fault.query}, cells, Tile::empty));
    });
  }

  /// Tries ever finer roundings of the number that `field` picks.
  void round_number(const std::function<double&(Bodies&)>& field, double least = -HUGE_VAL,
                    double most = HUGE_VAL) {
    Bodies now = bodies();
    const double value = field(now);
    for (const double per_pixel : {1.0, 2.0, 4.0, 10.0, 100.0, 1000.0}) {
      const double nearest = std::round(value * per_pixel);
      const double second = nearest + (nearest < value * per_pixel ? 1 : -1);
      for (const double rounded : {nearest / per_pixel + 0.0, second / per_pixel + 0.0}) {
        if (rounded == value) return;
        if (rounded >= least && rounded <= most && try_step([&](Bodies& tried) { field(tried) = rounded; }))
          return;
      }
    }
  }

  void shorten_move(Axis axis) {
    if (try_step([&](Bodies& tried) { tried.step.move[axis] = 0; })) return;
    for (double cut = std::exp2(std::floor(std::log2(std::abs(step().move[axis])))); cut >= 1;) {
      const double by = std::copysign(cut, step().move[axis]);
      const auto end_sooner = [&](Bodies& tried) { tried.step.move[axis] -= by; };
      const auto start_later = [&](Bodies& tried) {
        end_sooner(tried);
        tried.step.box.at[axis] += by;
      };
      if (cut > std::abs(step().move[axis]) || (!try_step(end_sooner) && !try_step(start_later))) cut /= 2;
    }
  }

  void remove_solids() {
    for (auto index = std::ssize(step().solids); index-- > 0;)
      try_step([index](Bodies& tried) { tried.solids.erase(tried.solids.begin() + index); });
  }

  void simplify_solid(std::size_t index, Axis axis) {
    const auto solid = [index](Bodies& of) -> Solid& { return of.solids[index]; };
    // A box that touches the solid must go with it.
    const double offset = std::round(step().solids[index].box.at[axis]) - step().solids[index].box.at[axis];
    try_step([&](Bodies& tried) {
      solid(tried).box.at[axis] += offset;
      tried.step.box.at[axis] += offset;
    });
    try_step([&](Bodies& tried) { solid(tried).move[axis] = 0; });
    round_number([&](Bodies& of) -> double& { return solid(of).box.at[axis]; });
    round_number([&](Bodies& of) -> double& { return solid(of).box.size[axis]; },
                 map->layout().tile[axis] / 16);
    round_number([&](Bodies& of) -> double& { return solid(of).move[axis]; });
  }

  void simplify() {
    if (state_json(fault.query)) try_case({map, without_state(fault.query)});
    remove_solids();
    remove_walls();
    if (rules.keeps_numbers) return;
    for (std::size_t index = 0; index < step().solids.size(); ++index) {
      try_step([index](Bodies& tried) { tried.solids[index].box.radius = 0; });
      for (const Axis axis : axes) simplify_solid(index, axis);
    }
    // A fault that a plain box has too is no matter of its corners.
    if (!search.options.radius && !try_step([](Bodies& tried) { tried.step.box.radius = 0; }))
      round_number([](Bodies& of) -> double& { return of.step.box.radius; });
    for (const Axis axis : axes) {
      round_number([axis](Bodies& of) -> double& { return of.step.box.size[axis]; },
                   search.options.least_size[axis], search.options.most_size[axis]);
      round_number([axis](Bodies& of) -> double& { return of.step.box.at[axis]; });
      round_number([axis](Bodies& of) -> double& { return of.step.move[axis]; });
      shorten_move(axis);
    }
  }
};

/// The frames of a run, up to its first fault.
std::vector<Frame> replay(const Search& search, Stepper& stepper, const MapRef& map, const Run& run) {
  std::vector<Frame> frames;
  History history;
  Query query = run.first;
  for (const Vec2 move : run.moves) {
    query.step.move = move;
    const Answer answer = stepper.step_one(map, query, nullptr, search.stop);
    frames.push_back(frame_of(query, answer, rule_on(search.settings, *map, query.step, answer, &history)));
    if (!answer.asked || search.options.filter.accepts(frames.back().judgement)) break;
    query = query_after(query, answer);
  }
  return frames;
}

}  // namespace

Fault shrink(const Search& search, const Fault& fault, Stepper& stepper, const ShrinkRules& rules) {
  Shrinker shrinker{search, stepper, fault.map, fault.frame, rules};
  shrinker.crop(false);
  for (int round = 0; round < most_rounds && (round == 0 || shrinker.improved); ++round) {
    shrinker.improved = false;
    shrinker.simplify();
  }
  shrinker.crop(true);
  return {shrinker.map, shrinker.fault};
}

Fault shrink_run(const Search& search, const Fault& fault, Stepper& stepper, std::size_t frames) {
  Fault best = fault;
  std::vector<Frame> played;
  const auto try_run = [&](const MapRef& map, Run run) {
    std::vector<Frame> again = replay(search, stepper, map, run);
    if (again.back().judgement.verdict != fault.frame.judgement.verdict) return false;
    run.moves.resize(again.size());
    best = {map, again.back(), std::make_shared<const Run>(std::move(run))};
    played = std::move(again);
    return true;
  };
  if (fault.frame.is_unanswered || !try_run(fault.map, *fault.run)) return best;

  if (const std::size_t kept = std::max<std::size_t>(frames, fault.frame.judgement.frames);
      kept < played.size()) {
    const std::vector<Vec2>& moves = best.run->moves;
    try_run(best.map, {played[played.size() - kept].query,
                       {moves.end() - static_cast<std::ptrdiff_t>(kept), moves.end()}});
  }
  CellRange reached;
  for (const Frame& frame : played) reached = hull(reached, cells_of(*best.map, frame));
  const Experiment small = cut_out({best.map, best.run->first}, grown(reached, 1));
  if (try_run(small.map, {small.query, best.run->moves})) return best;
  const CellRange inside = intersection(grown(reached, 1), best.map->cells());
  if (is_empty(inside)) return best;
  const bool may_move = may_move_origin(search, stepper, *best.map, small.box().size);
  try_run(share(best.map->cropped(may_move ? inside : hull(inside, range_of({})))), *best.run);
  return best;
}

}  // namespace tilescope
