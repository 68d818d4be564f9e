#include "editor/state/feed_problems.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/lists.hpp"

namespace tilescope {
namespace {

/// A listing costs more the more places a log has faults at. Resting this many times as long after each one
/// keeps their share of the window's time the same.
constexpr int rest_after_listing = 50;
/// Half a second of play, so that a log is not searched after each of its first moves.
constexpr std::uint64_t least_growth = 30;

LogCauses causes_with(const LogSample& sample, const SpaceAdvice& space, const std::vector<Lane>& lanes,
                      const StepperFactory& make_stepper, const std::stop_token& stop) {
  if (!lanes.empty() && !sample.groups().empty()) {
    try {
      const std::vector<std::unique_ptr<Stepper>> solvers = mapped(lanes, make_stepper);
      return find_causes(sample, space, mapped(solvers, &std::unique_ptr<Stepper>::get), stop);
    } catch (const Error&) {
      // The solver's own lane shows why it cannot run, and the log can be explained without it.
      return find_causes(sample, space, {}, stop);
    }
  }
  return find_causes(sample, space, {}, stop);
}

}  // namespace

const std::vector<std::vector<std::size_t>>& places_of(const ListedProblem& listed,
                                                       const IncidentList& list) {
  if (!listed.places.empty()) return listed.places;
  listed.places = mapped(incidents_of(list, listed.whole), &LogProblem::parts);
  // The problem's example shows its cause best, though another part of that incident may be larger.
  std::vector<std::size_t>& first = listed.places.front();
  std::iter_swap(first.begin(), std::ranges::find(first, listed.whole.parts.front()));
  return listed.places;
}

const ListedProblem* RunProblems::of_group(std::size_t group) const {
  if (group >= groups_explained) return nullptr;
  const auto found = std::ranges::find(problems, cause_of_group(causes, group),
                                       [](const ListedProblem& listed) { return listed.problem().cause(); });
  return found != problems.end() ? &*found : nullptr;
}

const ListedProblem* RunProblems::worst() const {
  const auto found = std::ranges::find(problems, false, &ListedProblem::is_ignored);
  return found != problems.end() ? &*found : nullptr;
}

std::size_t RunProblems::count_ignored() const {
  return static_cast<std::size_t>(std::ranges::count(problems, true, &ListedProblem::is_ignored));
}

bool FeedProblems::is_search_due(const Feed& feed, const RunFindings& run, const RunState& state) {
  const bool is_present = &run == &feed.runs().back();
  // The causes of a part of a file would only flash by.
  const bool has_more = is_present && (feed.is_behind() || feed.judge().moves_waiting() > 0);
  if (run.moves == 0 || (has_more && !state.found)) return false;
  if (state.wants_search || run.incidents.sample().groups().size() != state.groups_searched) return true;
  // While it is written, a log has to grow by a part of itself, so that the cost of a move stays the same.
  const bool has_ended = !is_present || feed.is_silent() || !feed.problem().empty();
  return run.moves >
         state.moves_searched + (has_ended ? 0 : std::max(state.moves_searched / 4, least_growth));
}

void FeedProblems::start_search(const Feed& feed, const RunFindings& run, Scheduler& scheduler,
                                const OwnSolvers& solvers) {
  RunState& state = runs_[run.reading];
  state.groups_searched = run.incidents.sample().groups().size();
  state.moves_searched = run.moves;
  state.wants_search = false;
  reading_searched_ = run.reading;
  search_ = std::make_unique<Job<LogCauses>>(
      scheduler, [sample = std::make_shared<const LogSample>(run.incidents.sample()),
                  space = &run == &feed.runs().back() ? feed.space_advice() : run.space,
                  lanes = solvers.lanes, make_stepper = solvers.make_stepper](const TimeSlice& slice) {
        return causes_with(*sample, space, lanes, make_stepper, slice.stop);
      });
}

void FeedProblems::finish_search(const RunFindings& run) {
  RunState& state = runs_[run.reading];
  RunProblems& found = state.found ? *state.found : state.found.emplace();
  try {
    found.causes = std::exchange(search_, nullptr)->take();
    found.groups_explained = state.groups_searched;
    found.failure.clear();
  } catch (const std::exception& error) {
    found.failure = fmt::format("The causes could not be found: {}", error.what());
  }
  list(run);
}

void FeedProblems::list(const RunFindings& run) {
  RunState& state = runs_[run.reading];
  if (!state.found) return;
  const Clock::time_point start = Clock::now();
  const Baseline& accepted = baseline_.baseline();
  state.found->problems.clear();
  for (LogProblem& whole : problems_of(run.incidents, state.found->causes)) {
    const NewFaults news = accepted.is_empty() ? NewFaults{.count = whole.problem.count.times}
                                               : accepted.new_faults(run.incidents, whole);
    state.found->problems.push_back({std::move(whole), news});
  }
  state.faults_listed = run.faults;
  next_listing_ = Clock::now() + (Clock::now() - start) * rest_after_listing;
}

void FeedProblems::list_all(const Feed& feed) {
  for (const RunFindings& run : feed.runs()) list(run);
}

void FeedProblems::update(const Feed& feed, Scheduler& scheduler, const OwnSolvers& solvers) {
  const std::deque<RunFindings>& runs = feed.runs();
  std::erase_if(runs_, [&](const auto& entry) {
    return std::ranges::find(runs, entry.first, &RunFindings::reading) == runs.end();
  });
  if (!runs_.contains(reading_searched_)) search_.reset();
  if (!std::ranges::equal(solvers_, solvers.lanes, solves_alike)) {
    solvers_ = solvers.lanes;
    ask_again();
  }
  for (std::size_t age = 0; age < runs.size(); ++age) {
    const RunFindings& run = runs[runs.size() - 1 - age];
    const RunState& state = runs_[run.reading];
    if (search_ && reading_searched_ == run.reading && search_->is_done()) finish_search(run);
    if (state.faults_listed != run.faults && Clock::now() >= next_listing_) list(run);
  }
  for (auto run = runs.rbegin(); run != runs.rend() && !search_; ++run) {
    if (is_search_due(feed, *run, runs_[run->reading])) start_search(feed, *run, scheduler, solvers);
  }
}

void FeedProblems::ask_again() {
  for (auto& [reading, state] : runs_) state.wants_search = true;
}

bool FeedProblems::is_busy(const Feed& feed) const {
  return search_ || std::ranges::any_of(feed.runs(), [&](const RunFindings& run) {
           const auto known = runs_.find(run.reading);
           if (known == runs_.end()) return true;
           const RunState& state = known->second;
           return is_search_due(feed, run, state) || (state.found && state.faults_listed != run.faults);
         });
}

const RunProblems* FeedProblems::of(std::size_t reading) const {
  const auto known = runs_.find(reading);
  if (known == runs_.end()) return nullptr;
  const std::optional<RunProblems>& found = known->second.found;
  return found ? &*found : nullptr;
}

bool FeedProblems::is_ignored(const RunFindings& run, std::size_t part) const {
  const RunProblems* found = of(run.reading);
  if (found == nullptr || baseline_.baseline().is_empty()) return false;
  const LogProblem faults{{.diagnosis = {cause_of_group(found->causes, run.incidents.group_of(part))}},
                          {part}};
  return baseline_.baseline().new_faults(run.incidents, faults).count == 0;
}

void FeedProblems::use_baseline(const Feed& feed, BaselineFile file) {
  baseline_ = std::move(file);
  list_all(feed);
}

bool FeedProblems::watch_baseline(const Feed& feed) {
  if (!baseline_.watch()) return false;
  list_all(feed);
  return true;
}

void FeedProblems::set_ignored(const Feed& feed, const RunFindings& run, const ListedProblem& listed,
                               bool is_ignored) {
  // The listing may lack the latest faults, and those are meant too.
  const Cause cause = listed.problem().cause();
  for (const LogProblem& whole : problems_of(run.incidents, of(run.reading)->causes)) {
    if (whole.problem.cause() != cause) continue;
    baseline_.rewrite([&](const Baseline& now) {
      return is_ignored ? now.text_ignoring(run.incidents, whole) : now.text_without(run.incidents, whole);
    });
  }
  list_all(feed);
}

}  // namespace tilescope
