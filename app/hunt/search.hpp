// What the ways of searching share.
#pragma once

#include <map>

#include "base/stop.hpp"
#include "hunt/hunt.hpp"

namespace tilescope {

struct Search {
  MapRef map;
  Lane lane;
  HuntOptions options;
  double tolerance = 0;
  std::stop_token stop{};
  bool has_unknown_cells = false;
};

/// Whether there is a tile under the box, within its move. It does not depend on what a solver does.
bool meets_floor(const Map& map, const Step& step);

struct Fault {
  Frame frame;
  std::uint64_t order = 0;  ///< Its place in the whole hunt, whichever thread found it.
};

/// Counts, and the earliest fault of each rough kind, in memory that does not grow with the hunt.
struct Tally {
  VerdictCounts counts;
  VerdictCounts floor_counts;
  std::uint64_t faults = 0;
  double slowest = HUGE_VAL;
  std::map<unsigned, Fault> examples;

  /// `weight` is the number of moves that this one stands for.
  void add(const Search& search, const Query& query, const Answer& answer, const Judgement& judgement,
           std::uint64_t order, std::uint64_t weight = 1) {
    counts[judgement.verdict] += weight;
    if (search.has_unknown_cells && meets_floor(*search.map, query.step))
      floor_counts[judgement.verdict] += weight;
    if (search.options.filter.accepts(judgement))
      add_fault({{query, answer.result, judgement, answer.message}, order}, weight);
  }
  void add_fault(const Fault& fault, std::uint64_t weight);
  void keep(unsigned kind, const Fault& fault);
  void merge(const Tally& other);
};

/// The axis on which a fault's result is farthest from its target.
Axis error_axis(const Frame& frame);

/// A search as numbered tasks that can be done in any order, on any thread.
struct Plan {
  using Worker = std::function<void(std::uint64_t task, Stepper&, Tally&)>;

  std::uint64_t tasks = 0;
  std::function<Worker()> make_worker;  ///< Called once per thread.
};

/// `search` must outlive the plan. Planning, and every task, may throw Stopped.
Plan plan_random(const Search& search);
Plan plan_walk(const Search& search);
Plan plan_exhaustive(const Search& search);
/// The same counts as plan_exhaustive(), by asking for every move.
Plan plan_every_move(const Search& search);

struct PlanResult {
  Tally tally{};
  HuntEnd end = HuntEnd::complete;
  SharedText why_given_up{};
  std::unique_ptr<Stepper> stepper;  ///< One that did the work, so that a slow solver need not start again.
};

/// Runs the plan's share of tasks on `options.jobs` threads.
PlanResult run_plan(const Search& search, const Plan& plan, const StepperFactory& make_stepper,
                    HuntProgress& progress);

/// Steps and judges queries a batch at a time.
struct Batch {
  std::vector<Query> queries;
  std::vector<Answer> answers;
  std::vector<Judgement> judgements;

  /// Counts the moves that the solver was asked. Returns false if it has been given up, and throws Stopped
  /// if the hunt has.
  bool run(const Search& search, Stepper& stepper, Tally& tally, std::uint64_t first_order);
};

}  // namespace tilescope
