#include "hunt/hunt.hpp"

#include <deque>
#include <utility>

#include "analysis/explain.hpp"
#include "analysis/habits/measure_habits.hpp"
#include "base/error.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "hunt/levels.hpp"
#include "hunt/problems.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/ranges.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

Plan plan_for(const Search& search) {
  if (search.options.mode == HuntMode::exhaustive) return plan_exhaustive(search);
  return search.options.mode == HuntMode::walk ? plan_walk(search) : plan_random(search);
}

/// A textbook solver that can be given a slope is not hunted on them unless it has a way to climb.
Features default_features(const Search& search) {
  const Knows& knows = search.settings.knows;
  if (search.options.mode == HuntMode::exhaustive) return {};
  const bool rounds = knows.round && runs_code(search.lane) && !search.options.radius;
  if (!search.options.is_generated) return {.sizes = knows.sizes && runs_code(search.lane), .round = rounds};
  if (runs_code(search.lane))
    return {knows.shapes, knows.slopes, knows.solids, knows.solids, knows.sizes, rounds};
  const SolverInfo& info = *solver_of(search.lane).info;
  const bool climbs = knows.slopes && (info.name != "pixel" || search.settings.habits.step > 0);
  return {climbs, climbs, info.rides, info.rides, info.rides};
}

}  // namespace

void validate(const HuntOptions& options, Vec2 tile) {
  at_place("--size", [&] {
    refuse(size_problem(options.least_size, tile));
    refuse(size_problem(options.most_size, tile));
    if (options.least_size.x > options.most_size.x || options.least_size.y > options.most_size.y) {
      fail("a range goes from the smaller size to the larger");
    }
  });
  at_place("--radius", [&] { refuse(radius_problem({{}, options.least_size, options.radius.value_or(0)})); });
  if (!(options.speed >= 0)) fail("--speed: it must be a number, 0 or more");
  at_place("--speed", [&] { refuse(move_problem({options.speed, options.speed}, tile)); });
}

std::string box_words(const HuntOptions& options) {
  const std::string largest = box_words(Box{{}, options.most_size, options.radius.value_or(0)});
  return options.least_size == options.most_size ? largest
                                                 : brief_size(options.least_size) + " to " + largest;
}

std::vector<std::string> names_of(const Features& features) {
  std::vector<std::string> names;
  for (const auto& [name, member] : feature_names) {
    if (features.*member) names.emplace_back(name);
  }
  return names;
}

double speed_of(const Step& step) {
  double speed = longest(step.move);
  for (const Solid& solid : step.solids) speed = std::max(speed, longest(solid.move));
  return speed;
}

struct Hunt::State {
  enum class Stage : std::uint8_t { planning, searching, drilling, explaining, ended };

  State(Scheduler& runs_on, Search what, StepperFactory factory)
      : scheduler(runs_on), search(std::move(what)), make_stepper(std::move(factory)) {}

  Scheduler& scheduler;
  Search search;
  StepperFactory make_stepper;
  Terrain given = search.levels.front();
  std::stop_source search_stop;
  std::stop_source shrink_stop;
  Clock::time_point explained_by = Clock::time_point::max();
  std::atomic<bool> has_a_cause = false;
  Stage stage = Stage::planning;

  std::optional<Plan> plan;
  PartQueue queue;
  std::deque<Searcher> searchers;
  Tally tally;
  /// The first searcher's, which also does all that comes before and after, since a solver may be slow to
  /// start.
  std::unique_ptr<Stepper> stepper;
  std::size_t levels_drilled = 0;
  Tally drill_tally;
  std::function<bool(Stepper&)> problem_work;
  HuntReport report;
  std::vector<TaskHandle> tasks;  // Last, so that they end before the rest goes.

  void settle_habits() {
    stepper = make_stepper(search.lane);
    const ProbeScale scale{search.map->layout().tile, search.options.least_size};
    Declared declared = declared_by(search.lane, *stepper, scale, search.stop);
    if (search.options.measure_habits && runs_code(search.lane) && !stepper->has_given_up()) {
      report.measured =
          measure_habits(*stepper, scale, search.options.speed, search.lane.options.habits, search.stop);
      // The user's own level keeps its one-way tiles, and a solver that ignores them is at fault.
      if (!search.options.is_generated) report.measured.one_way.reset();
      declared.habits = either(report.measured, declared.habits);
      // A solver that crashes on the probes must still be asked the hunt's moves, which become its cases.
      if (stepper->has_given_up()) {
        stepper = make_stepper(search.lane);
        declared_by(search.lane, *stepper, scale, search.stop);
      }
    }
    throw_if_stopped(search.stop);
    search.settings = judge_settings_of(search.lane, *search.map, declared);
    report.features = search.options.features.value_or(default_features(search));
    search.options.features = report.features;
    search.levels = levels_to_search(given, search.options, search.settings.habits);
    search.map = search.levels.front().map;
    report.habits = search.settings.habits;
  }

  /// Runs a stage's work, which returns whether it is done.
  void start_task(bool (State::*work)(const TimeSlice&)) {
    tasks.push_back(scheduler.start([this, work](const TimeSlice& slice) {
      try {
        return (this->*work)(slice) ? TaskStatus::done : TaskStatus::working;
      } catch (const Stopped&) {
        report.end = HuntEnd::stopped;
        return TaskStatus::done;
      }
    }));
  }

  bool make_plan(const TimeSlice& slice) {
    if (!plan) {
      settle_habits();
      plan = plan_for(search);
    }
    return plan->prepare(slice);
  }

  void start_searching() {
    const std::uint64_t jobs =
        std::clamp<std::uint64_t>(parts_in_shard(*plan, search.options), 1, search.options.jobs);
    for (std::uint64_t job = 0; job < jobs; ++job) {
      Searcher& searcher = searchers.emplace_back(search, *plan, queue,
                                                  job == 0 ? std::move(stepper) : make_stepper(search.lane));
      tasks.push_back(scheduler.start([&searcher](const TimeSlice& slice) { return searcher.run(slice); }));
    }
  }

  void sum_up_search() {
    for (const Searcher& searcher : searchers) {
      tally.merge(searcher.tally);
      if (searcher.stopped && report.end == HuntEnd::complete) report.end = HuntEnd::stopped;
      if (const SharedText cause = searcher.stepper->why_given_up()) {
        report.end = HuntEnd::solver_given_up;
        report.why_given_up = *cause;
      }
    }
    report.counts = tally.counts;
    report.floor_counts = tally.floor_counts;
    report.coverage = tally.coverage;
    report.doubts = tally.doubts;
    report.moves = tally.counts.total();
    report.faults = tally.faults;
    stepper = std::move(searchers.front().stepper);
    if (report.moves == 0 && report.end == HuntEnd::complete && search.options.shards == 1)
      fail("the box fits at no whole-pixel start in this level");
  }

  /// The drills of each level in turn, and then walks if the solver keeps state. A stop ends both.
  bool drill(const TimeSlice& /*slice*/) {
    const HuntOptions& options = search.options;
    if (!runs_code(search.lane) || report.end != HuntEnd::complete) return true;
    if (options.mode != HuntMode::random || options.shard != 0) return true;
    stepper->set_muted(true);
    if (levels_drilled < search.levels.size()) {
      run_drills(search, *search.levels[levels_drilled++].map, *stepper, drill_tally);
      return false;
    }
    // Asking a solver that only fails may cost a timeout for each move.
    if (report.counts[Verdict::invalid] < report.moves) run_walks(search, *stepper, drill_tally);
    return true;
  }

  bool explain(const TimeSlice& slice) {
    if (!problem_work) problem_work = find_problems(search, tally, drill_tally, report);
    for (bool has_more = true; has_more;) {
      if (stepper->has_given_up()) stepper = make_stepper(search.lane);
      has_more = problem_work(*stepper);
      has_a_cause = true;
      if (has_more && slice.is_over()) return false;
    }
    report.drill_faults = drill_tally.faults;
    // Shrinking tries moves too, and often finds a slower fault than the search did.
    double slowest = std::min(tally.slowest, drill_tally.slowest);
    for (const Problem& problem : report.problems)
      slowest = std::min(slowest, speed_of(problem.frame()->query.step));
    if (!report.problems.empty()) report.slowest_fault = slowest;
    // Their solvers' processes may take a moment to end, which the owner must not wait for.
    searchers.clear();
    stepper.reset();
    return true;
  }

  void start_next_stage() {
    if (stage == Stage::planning && report.end == HuntEnd::complete) {
      stage = Stage::searching;
      start_searching();
    } else if (stage == Stage::searching) {
      stage = Stage::drilling;
      sum_up_search();
      start_task(&State::drill);
    } else if (stage == Stage::drilling) {
      stage = Stage::explaining;
      search.stop = shrink_stop.get_token();
      start_task(&State::explain);
    } else {
      stage = Stage::ended;
    }
  }
};

Hunt::Hunt(Scheduler& scheduler, const Terrain& level, Lane lane, HuntOptions options,
           StepperFactory make_stepper) {
  validate(options, level.map->layout().tile);
  if (substep_count({options.speed, 0}, lane.options.substep) > limits::substeps)
    fail("{} would split a move at this speed past the limit of 65,536 substeps", name_of(lane));
  if (options.vary && (!options.is_generated || options.mode == HuntMode::exhaustive))
    fail("--vary changes the generated level, so it goes with neither a level of yours nor --exhaustive");
  const Features features = options.features.value_or(Features());
  if (!options.is_generated && features != Features{.sizes = features.sizes, .round = features.round})
    fail("--with: a level of yours is hunted as it is, so only sizes and round can be added");
  if (options.mode == HuntMode::exhaustive &&
      (level.solids.top_speed() > 0 || features.movers || features.sizes))
    fail(
        "a hunt of every move takes neither moving solids nor resizes; hunt with random moves, or by "
        "walking");
  const bool has_round =
      features.round || options.radius > 0 ||
      std::ranges::any_of(*level.solids, [](const SceneSolid& solid) { return solid.box.radius > 0; });
  if (options.mode == HuntMode::exhaustive && has_round)
    fail("a hunt of every move takes nothing round; hunt with random moves, or by walking");
  Search search{level.map, std::move(lane), std::move(options), {}, {level}};
  state_ = std::make_unique<State>(scheduler, std::move(search), std::move(make_stepper));
  state_->search.stop = state_->search_stop.get_token();
  state_->start_task(&State::make_plan);
}

Hunt::~Hunt() {
  state_->search_stop.request_stop();
  state_->shrink_stop.request_stop();
}

bool Hunt::poll() {
  State& state = *state_;
  if (state.has_a_cause && Clock::now() >= state.explained_by) state.shrink_stop.request_stop();
  if (std::ranges::all_of(state.tasks, &RunningTask::is_done)) {
    for (const TaskHandle& task : std::exchange(state.tasks, {})) task->rethrow_failure();
    state.start_next_stage();
  }
  return state.stage == State::Stage::ended;
}

void Hunt::stop(Clock::duration patience) {
  state_->search_stop.request_stop();
  state_->explained_by = std::min(state_->explained_by, Clock::now() + patience);
}

double Hunt::progress() const {
  const State& state = *state_;
  if (state.stage != State::Stage::searching) return state.stage == State::Stage::planning ? 0 : 1;
  const std::uint64_t parts = std::max<std::uint64_t>(parts_in_shard(*state.plan, state.search.options), 1);
  return static_cast<double>(state.queue.done) / static_cast<double>(parts);
}

std::uint64_t Hunt::faults_so_far() const {
  return state_->queue.faults;
}

const HuntReport& Hunt::report() const {
  return state_->report;
}

}  // namespace tilescope
