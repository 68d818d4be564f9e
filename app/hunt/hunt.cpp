#include "hunt/hunt.hpp"

#include <deque>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "hunt/shrink.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/ranges.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

constexpr int findings_per_verdict = 2;
/// After a stop, a moment goes to making the faults readable.
constexpr std::chrono::milliseconds time_to_shrink_after_stop{300};

std::vector<Finding> distinct_findings(std::vector<Shrunk> shrunk) {
  // The fewest walls explain a fault best, and the largest error shows it best.
  std::stable_sort(shrunk.begin(), shrunk.end(), [](const Shrunk& a, const Shrunk& b) {
    const auto rank = [](const Finding& of) {
      return std::tuple(of.frame.judgement.verdict, of.walls, -of.frame.judgement.by);
    };
    return rank(a.finding) < rank(b.finding);
  });
  std::set<std::string> shapes;
  std::map<Verdict, int> taken;
  std::vector<Finding> findings;
  for (Shrunk& one : shrunk) {
    if (shapes.insert(one.shape).second &&
        ++taken[one.finding.frame.judgement.verdict] <= findings_per_verdict) {
      findings.push_back(std::move(one.finding));
    }
  }
  return findings;
}

Plan plan_for(const Search& search) {
  if (search.options.mode == HuntMode::exhaustive) return plan_exhaustive(search);
  return search.options.mode == HuntMode::walk ? plan_walk(search) : plan_random(search);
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
  if (!(options.speed >= 0)) fail("--speed: it must be a number, 0 or more");
  at_place("--speed", [&] { refuse(move_problem({options.speed, options.speed}, tile)); });
}

std::string size_words(const HuntOptions& options) {
  return brief_size(options.least_size) +
         (options.least_size == options.most_size ? "" : " to " + brief_size(options.most_size));
}

struct Hunt::State {
  enum class Stage : std::uint8_t { planning, searching, shrinking, ended };

  State(Scheduler& runs_on, Search what, StepperFactory factory)
      : scheduler(runs_on), search(std::move(what)), make_stepper(std::move(factory)) {}

  Scheduler& scheduler;
  Search search;
  StepperFactory make_stepper;
  std::stop_source search_stop;
  std::stop_source shrink_stop;
  std::optional<Clock::time_point> stopped_at;
  Stage stage = Stage::planning;

  std::optional<Plan> plan;
  PartQueue queue;
  std::deque<Searcher> searchers;
  Tally tally;
  std::vector<Shrunk> shrunk;
  std::set<Verdict> verdicts_shrunk;
  HuntReport report;
  std::vector<TaskHandle> tasks;  // Last, so that they end before the rest goes.

  TaskStatus make_plan(const TimeSlice& slice) {
    try {
      if (!plan) plan = plan_for(search);
      return plan->prepare(slice) ? TaskStatus::done : TaskStatus::working;
    } catch (const Stopped&) {
      report.end = HuntEnd::stopped;
      return TaskStatus::done;
    }
  }

  void start_searching() {
    const std::uint64_t jobs =
        std::clamp<std::uint64_t>(parts_in_shard(*plan, search.options), 1, search.options.jobs);
    for (std::uint64_t job = 0; job < jobs; ++job) {
      Searcher& searcher = searchers.emplace_back(search, *plan, queue, make_stepper(search.lane));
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
    report.moves = tally.counts.total();
    report.faults = tally.faults;
    if (report.moves == 0 && report.end == HuntEnd::complete && search.options.shards == 1)
      fail("the box fits at no whole-pixel start in this level");
  }

  void shrink_example(const Fault& fault) {
    const bool is_first_of_its_verdict = verdicts_shrunk.insert(fault.frame.judgement.verdict).second;
    if (!is_first_of_its_verdict && search.stop.stop_requested()) return;
    // The one that searched is used again, since a solver may be slow to start.
    std::unique_ptr<Stepper>& stepper = searchers.front().stepper;
    if (stepper->has_given_up()) stepper = make_stepper(search.lane);
    // An exhaustive hunt has settled the slowest fault, and a slower one would be off its whole pixels.
    const bool settled = search.options.mode == HuntMode::exhaustive && report.end == HuntEnd::complete;
    shrunk.push_back(shrink(search, fault, *stepper, settled ? tally.slowest : 0));
  }

  TaskStatus shrink_examples(const TimeSlice& slice) {
    while (!tally.examples.empty()) {
      shrink_example(tally.examples.extract(tally.examples.begin()).mapped());
      if (slice.is_over()) return TaskStatus::working;
    }
    // Shrinking tries moves too, and often finds a slower fault than the search did.
    double slowest = tally.slowest;
    for (const Shrunk& one : shrunk) slowest = std::min(slowest, longest(one.finding.frame.query.step.move));
    if (tally.faults > 0) report.slowest_fault = slowest;
    report.findings = distinct_findings(std::move(shrunk));
    // Their solvers' processes may take a moment to end, which the owner must not wait for.
    searchers.clear();
    return TaskStatus::done;
  }

  void start_next_stage() {
    if (stage == Stage::planning && report.end == HuntEnd::complete) {
      stage = Stage::searching;
      start_searching();
    } else if (stage == Stage::searching) {
      stage = Stage::shrinking;
      sum_up_search();
      search.stop = shrink_stop.get_token();
      tasks.push_back(scheduler.start([this](const TimeSlice& slice) { return shrink_examples(slice); }));
    } else {
      stage = Stage::ended;
    }
  }
};

Hunt::Hunt(Scheduler& scheduler, MapRef map, Lane lane, HuntOptions options, StepperFactory make_stepper) {
  validate(options, map->layout().tile);
  if (substep_count({options.speed, 0}, lane.options.substep) > limits::substeps)
    fail("{} would split a move at this speed past the limit of 65,536 substeps", name_of(lane));
  const double tolerance = tolerance_of(lane, *map);
  state_ = std::make_unique<State>(scheduler,
                                   Search{std::move(map), std::move(lane), std::move(options), tolerance},
                                   std::move(make_stepper));
  State& state = *state_;
  state.search.stop = state.search_stop.get_token();
  state.tasks.push_back(scheduler.start([&state](const TimeSlice& slice) { return state.make_plan(slice); }));
}

Hunt::~Hunt() {
  state_->search_stop.request_stop();
  state_->shrink_stop.request_stop();
}

bool Hunt::poll() {
  State& state = *state_;
  if (state.stopped_at && Clock::now() - *state.stopped_at > time_to_shrink_after_stop)
    state.shrink_stop.request_stop();
  if (std::all_of(state.tasks.begin(), state.tasks.end(),
                  [](const TaskHandle& task) { return task->is_done(); })) {
    for (const TaskHandle& task : std::exchange(state.tasks, {})) task->rethrow_failure();
    state.start_next_stage();
  }
  return state.stage == State::Stage::ended;
}

void Hunt::stop() {
  if (state_->search_stop.request_stop()) state_->stopped_at = Clock::now();
}

double Hunt::progress() const {
  const State& state = *state_;
  if (state.stage != State::Stage::searching) return state.stage == State::Stage::planning ? 0 : 1;
  const std::uint64_t parts = std::max<std::uint64_t>(parts_in_shard(*state.plan, state.search.options), 1);
  return static_cast<double>(state.queue.done) / static_cast<double>(parts);
}

const HuntReport& Hunt::report() const {
  return state_->report;
}

}  // namespace tilescope
