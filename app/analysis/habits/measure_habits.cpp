#include "analysis/habits/measure_habits.hpp"

#include <fmt/format.h>

#include "analysis/habits/log_profile.hpp"
#include "analysis/problem_advice.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

std::optional<Numbers> measure_numbers(ExperimentRunner& runner, const ProbeScale& scale) {
  const auto ends_whole = [](const Frame& frame) { return are_whole(frame.end().at); };
  const bool drops = drops_fractions(runner, scale, Axis::x) || drops_fractions(runner, scale, Axis::y);
  if (drops && std::ranges::all_of(cross_open_ground(runner, scale, 0, {0.37, 1.37, 2.81}), ends_whole))
    return Numbers::whole;
  return has_float32(runner, scale) ? std::optional(Numbers::float32) : std::nullopt;
}

/// The farthest that moves at a block, and along it, end from that side. It is infinite if one failed.
double widest_gap(ExperimentRunner& runner, const ProbeScale& scale, Direction side, double fast) {
  const double pixel = pixel_of(scale.tile);
  std::vector<Approach> approaches;
  for (const double offset : {0.0, 1.3 * pixel, 9.1 * pixel, 14.6 * pixel}) {
    for (const auto& [distance, move] : {std::pair{0.7 * pixel, 1.5 * pixel},
                                         {1.3 * pixel, fast},
                                         {0.83 * fast, fast},
                                         {0, 0.5 * pixel},
                                         {0, fast}})
      approaches.push_back({side, distance, move, offset});
    approaches.push_back({.side = side, .move = 0.5 * pixel, .offset = offset, .slide = fast / 2});
    approaches.push_back({.side = side, .offset = offset, .slide = -pixel});
  }
  double widest = 0;
  for (const auto& [frame, gap] : approach_block(runner, scale, Tile::solid, approaches))
    widest = std::max(widest, frame.judgement.verdict == Verdict::invalid ? HUGE_VAL : gap);
  return widest;
}

/// A skin holds the box at one distance, and a jitter does not. Returns the most that a box still moves
/// after it has been pressed against a side for a while.
double unrest_on_any_side(ExperimentRunner& runner, const ProbeScale& scale) {
  const double pixel = pixel_of(scale.tile);
  const MapRef map = block_experiment(scale, Tile::solid, {}).map;
  std::vector<Query> queries;
  for (const Approach& approach : from_every_side({{.move = 0.6 * pixel}, {.move = 2 * pixel}}))
    queries.push_back(block_experiment(scale, Tile::solid, approach).query);
  double most = 0;
  for (std::uint32_t number = 1; number <= frames_to_rest + 2; ++number) {
    for (auto query = queries.begin(); const Frame& frame : runner.run_all(map, queries)) {
      (query++)->step.box = frame.end();
      if (number > frames_to_rest) most = std::max(most, longest(displacement(frame)));
    }
  }
  return most;
}

std::optional<double> measure_max_move(ExperimentRunner& runner, const ProbeScale& scale) {
  const double tile = std::min(scale.tile.x, scale.tile.y);
  const std::vector<Frame> frames = cross_open_ground(runner, scale, 0, {24 * tile, 48 * tile});
  std::optional<double> least;
  for (std::size_t index = 0; index < frames.size(); index += 2) {
    const double gone = longest(displacement(frames[index]));
    const bool is_limit = is_wrong(frames[index]) &&
                          std::abs(longest(displacement(frames[index + 1])) - gone) <= runner.tolerance();
    if (is_limit) least = std::min(least.value_or(gone), gone);
  }
  if (!least || *least < tile - runner.tolerance()) return std::nullopt;
  return parse_number(fmt::format("{:.4g}", *least));
}

bool has_one_way_tiles(ExperimentRunner& runner, const ProbeScale& scale) {
  const double pixel = pixel_of(scale.tile);
  std::vector<Approach> approaches;
  for (const double distance : {0.0, 1.0, 2.0, 6.0}) {
    for (const double depth : {1.0, 4.0})
      approaches.push_back({.distance = distance * pixel, .move = (distance + depth) * pixel});
  }
  approaches = from_every_side(approaches);
  const std::vector<Arrival> without = approach_block(runner, scale, Tile::empty, approaches);
  const std::vector<Arrival> with = approach_block(runner, scale, Tile::one_way, approaches);
  for (std::size_t index = 0; index < with.size(); ++index) {
    const Frame& frame = with[index].frame;
    if (frame.judgement.verdict == Verdict::invalid ||
        differ(frame.end().at, without[index].frame.end().at, runner.tolerance()))
      return true;
  }
  // A script that asks for them means to have them, however badly.
  const Trace trace =
      runner.trace_of(block_experiment(scale, Tile::one_way, {.distance = pixel, .move = 2 * pixel}));
  return std::ranges::any_of(trace, [](const Event& event) {
    const auto* read = std::get_if<event::Read>(&event);
    return read != nullptr && read->answer.starts_with("one_way");
  });
}

}  // namespace

std::optional<double> measure_skin(ExperimentRunner& runner, const ProbeScale& scale, double speed) {
  const double pixel = pixel_of(scale.tile);
  const double fast = std::clamp(speed, 2 * pixel, 16 * pixel);
  const double thickest = thickest_skin_tiles * 16 * pixel + runner.tolerance() / 16;
  std::vector<double> widest;
  // A gap on some sides only is a bug. Most solvers have none, which the first side shows.
  for (const Direction side : directions) {
    widest.push_back(widest_gap(runner, scale, side, fast));
    if (widest.back() <= runner.tolerance() / 64 || widest.back() > thickest) return std::nullopt;
  }
  const auto [least, most] = std::ranges::minmax(widest);
  if (least < most / 2 ||
      worst_miss(cross_open_ground(runner, scale, 0, {pixel, 4 * pixel})) > runner.tolerance() ||
      unrest_on_any_side(runner, scale) > most / 4)
    return std::nullopt;
  return skin_for(most, scale.tile);
}

std::string_view doubt_about(const GivenHabits& measured) {
  return measured.one_way == false
             ? " One-way tiles have no effect on it at all: if the game has them, that is a bug."
             : "";
}

std::string advice_words(const HabitAdvice& advice) {
  std::string left = with_commas(advice.faults_left);
  if (advice.is_estimate) left = advice.faults_left == 0 ? "few or none" : "about " + left;
  return fmt::format("These faults look like habits: {} would leave {} of the {}{}.{}",
                     habits_text(advice.habits), left, counted(advice.faults, "fault"),
                     advice.first_moves > 0 ? " in the first " + counted(advice.first_moves, "move") : "",
                     doubt_about(advice.habits));
}

double skin_for(double widest, Vec2 tile) {
  const double rounded = parse_number(fmt::format("{:.2g}", widest * 1.25)).value_or(widest);
  return std::min(rounded, thickest_skin_tiles * std::min(tile.x, tile.y));
}

GivenHabits measure_habits(Stepper& stepper, const ProbeScale& scale, double speed,
                           const std::stop_token& stop) {
  JudgeSettings settings{.tolerance = std::min(scale.tile.x, scale.tile.y) / 1024};
  GivenHabits habits;
  {
    ExperimentRunner runner(stepper, settings, stop);
    habits.numbers = measure_numbers(runner, scale);
    if (runner.has_failed()) return {};
  }
  settings.habits = habits_of(habits);
  ExperimentRunner runner(stepper, settings, stop);
  habits.skin = measure_skin(runner, scale, speed);
  if (!has_one_way_tiles(runner, scale)) habits.one_way = false;
  habits.max_move = measure_max_move(runner, scale);
  return habits;
}

GivenHabits measure_habits_in(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper,
                              const std::stop_token& stop) {
  if (lane.is<Recording>()) return profile_of(scene).habits;
  const Vec2 tile = scene.map->layout().tile;
  const ProbeScale scale{tile, scene.boxes.empty() ? tile * 0.75 : scene.boxes.front().box.size};
  const std::unique_ptr<Stepper> stepper = make_stepper(lane);
  const GivenHabits measured = measure_habits(*stepper, scale, longest(tile) / 2, stop);
  return either(stepper->declared().habits, measured);
}

}  // namespace tilescope
