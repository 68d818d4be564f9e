#include "hunt/shrink.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "play/explain.hpp"
#include "play/make_case.hpp"
#include "scene/edits.hpp"
#include "scene/tile_shapes.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr int most_rounds = 6;
constexpr Index largest_map_to_thin = 1 << 18;

std::vector<Cell> walls_of(const Map& map) {
  std::vector<Cell> walls;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (map.tile(cell) != Tile::empty) walls.push_back(cell);
  });
  return walls;
}

/// Each step tries a simpler case, and keeps it if the fault is still there.
struct Shrinker {
  const Search& search;
  Stepper& stepper;
  MapRef map;
  Frame fault;
  double least_speed = 0;
  bool improved = false;

  const Step& step() const { return fault.query.step; }

  bool must_end() const { return stepper.has_given_up() || search.stop.stop_requested(); }

  /// A box that starts in a wall has another fault, even under the same verdict.
  bool is_deeper_in_walls(const Map& new_map, const Box& box) const {
    const auto is_clear = [](const Map& in, const Box& of) { return !in.any(in.overlapped(of), flag::wall); };
    if (is_clear(*map, step().box)) return !is_clear(new_map, box);
    return is_free(*map, step().box) && !is_free(new_map, box);
  }

  bool try_case(const MapRef& new_map, const Query& query) {
    if (must_end() || is_deeper_in_walls(*new_map, query.step.box)) return false;
    const Answer answer = stepper.step_one(new_map, query, nullptr, search.stop);
    if (!answer.asked) return false;
    const Judgement judgement = judge(*new_map, query.step, answer.result, search.tolerance);
    if (judgement.verdict != fault.judgement.verdict || !search.options.filter.accepts(judgement))
      return false;
    map = new_map;
    fault = {query, answer.result, judgement, answer.message};
    return improved = true;
  }

  template <class Function>
  bool try_step(Function change) {
    Query query = fault.query;
    change(query.step);
    const double speed = longest(query.step.move);
    return query.step != step() && speed >= least_speed && speed <= search.options.speed &&
           try_case(map, query);
  }

  bool try_crop(const CellRange& kept) {
    const Map part = map->cropped(kept);
    const Vec2 tile = map->layout().tile;
    Query at_zero = fault.query;
    at_zero.step.box.at = step().box.at - part.layout().origin;
    if (try_case(share(part.with_layout({tile})), at_zero)) return true;
    // Some faults come from rounding at their own coordinates. A user's solver may ignore the origin.
    return !runs_code(search.lane) && part.layout().origin != Vec2{} &&
           try_case(share(part.with_layout({tile, part.layout().origin})), fault.query);
  }

  void crop(bool keep_walls) {
    if (must_end()) return;
    Trace trace;
    if (!runs_code(search.lane)) stepper.step_one(map, fault.query, &trace, search.stop);
    CellRange reached = cells_reached(*map, step(), step().box.at, trace);
    if (longest(fault.end().at - step().box.at) < 64 * longest(map->layout().tile)) {
      reached = hull(reached, map->overlapped(fault.end()));
    }
    for (const Cell wall : keep_walls ? walls_of(*map) : std::vector<Cell>())
      reached = hull(reached, range_of(wall));
    for (const Index margin : {1, 2, 8}) {
      if (try_crop(grown(reached, margin))) return;
    }
  }

  void remove_walls() {
    if (map->size().x * map->size().y > largest_map_to_thin) return;
    std::vector<Cell> walls = walls_of(*map);
    for (std::size_t chunk = walls.size(); chunk > 0; chunk /= 2) {
      for (std::size_t start = 0; start < walls.size() && !must_end();) {
        const auto first = walls.begin() + static_cast<std::ptrdiff_t>(start);
        const auto last = first + static_cast<std::ptrdiff_t>(std::min(chunk, walls.size() - start));
        Map thinner = *map;
        std::for_each(first, last, [&](Cell cell) { thinner.set(cell, Tile::empty); });
        if (try_case(share(std::move(thinner)), fault.query)) {
          walls.erase(first, last);
        } else {
          start += chunk;
        }
      }
    }
  }

  /// Tries ever finer roundings of the number that `field` picks.
  template <class Field>
  void round_number(Field field, double least = -HUGE_VAL, double most = HUGE_VAL) {
    Step now = step();
    const double value = field(now);
    for (const double per_pixel : {1.0, 2.0, 4.0, 10.0, 100.0, 1000.0}) {
      const double nearest = std::round(value * per_pixel);
      const double second = nearest + (nearest < value * per_pixel ? 1 : -1);
      for (const double rounded : {nearest / per_pixel + 0.0, second / per_pixel + 0.0}) {
        if (rounded == value) return;
        if (rounded >= least && rounded <= most && try_step([&](Step& tried) { field(tried) = rounded; }))
          return;
      }
    }
  }

  void shorten_move(Axis axis) {
    if (try_step([&](Step& tried) { tried.move[axis] = 0; })) return;
    for (double cut = std::exp2(std::floor(std::log2(std::abs(step().move[axis])))); cut >= 1;) {
      const double by = std::copysign(cut, step().move[axis]);
      const auto end_sooner = [&](Step& tried) { tried.move[axis] -= by; };
      const auto start_later = [&](Step& tried) {
        end_sooner(tried);
        tried.box.at[axis] += by;
      };
      if (cut > std::abs(step().move[axis]) || (!try_step(end_sooner) && !try_step(start_later))) cut /= 2;
    }
  }

  void simplify() {
    if (state_json(fault.query)) try_case(map, {{step().box, step().move}});
    remove_walls();
    for (const Axis axis : axes) {
      round_number([axis](Step& of) -> double& { return of.box.size[axis]; }, search.options.least_size[axis],
                   search.options.most_size[axis]);
      round_number([axis](Step& of) -> double& { return of.box.at[axis]; });
      round_number([axis](Step& of) -> double& { return of.move[axis]; });
      shorten_move(axis);
    }
  }
};

std::string wall_pattern(const Map& map, const std::vector<Cell>& walls) {
  if (map.size().x * map.size().y > largest_map_to_thin) return "";
  CellRange around;
  for (const Cell wall : walls) around = hull(around, range_of(wall));
  std::string least;
  for (const Cell flip : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
    std::string text = std::to_string(around.x.count());
    for_each_cell(around, [&](Cell cell) {
      text += symbol_of(map.tile(per_axis([&](Axis axis) {
        return flip[axis] != 0 ? around[axis].first + around[axis].last - cell[axis] : cell[axis];
      })));
    });
    least = least.empty() ? text : std::min(least, text);
  }
  return least;
}

Scene case_of(const Search& search, const MapRef& map, const Frame& fault) {
  const Step& step = fault.query.step;
  Scene scene;
  scene.name = fmt::format("{}: {}", title_of(search.lane), verdict_label(fault.judgement));
  scene.note = fmt::format("A box of {} moves {}. {}", brief_size(step.box.size), push_words(step.move),
                           info_of(fault.judgement.verdict).meaning);
  scene.map = map;
  scene.lanes.clear();
  const LaneId lane = add_lane(scene, search.lane);
  scene.boxes = {{"player", step.box, MoveList{std::vector{step.move}}}};
  if (const auto state = state_json(fault.query)) scene.boxes[0].states = {{{.id = lane}, *state}};
  scene.expect = std::vector{Expectation{.lane = {}, .box = "player", .frame = 1, .verdict = Verdict::ok}};
  return scene;
}

}  // namespace

Shrunk shrink(const Search& search, const Fault& fault, Stepper& stepper, double least_speed) {
  Shrinker shrinker{search, stepper, search.map, fault.frame, least_speed};
  shrinker.crop(false);
  for (int round = 0; round < most_rounds && (round == 0 || shrinker.improved); ++round) {
    shrinker.improved = false;
    shrinker.simplify();
  }
  shrinker.crop(true);

  const std::vector<Cell> walls = walls_of(*shrinker.map);
  const Frame& small = shrinker.fault;
  return {{case_of(search, shrinker.map, small), small, walls.size()},
          fmt::format("{} {} {}", name_of(small.judgement.verdict), error_axis(small) == Axis::x,
                      wall_pattern(*shrinker.map, walls))};
}

}  // namespace tilescope
