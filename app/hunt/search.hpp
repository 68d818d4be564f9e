// What the ways of searching share.
#pragma once

#include <map>

#include "hunt/hunt.hpp"

namespace tilescope {

struct Fault {
  Frame frame;
  std::uint64_t order = 0;  ///< Its place in the whole hunt, whichever thread found it.
};

/// Counts, and the earliest fault of each rough kind, in memory that does not grow with the hunt.
struct Tally {
  std::array<std::uint64_t, verdicts.size()> counts{};
  std::uint64_t faults = 0;
  double slowest = HUGE_VAL;
  std::map<unsigned, Fault> examples;

  /// `weight` is the number of moves that this one stands for.
  void add(const Query& query, const Answer& answer, const Judgement& judgement, const FaultFilter& filter,
           std::uint64_t order, std::uint64_t weight = 1) {
    counts[static_cast<std::size_t>(judgement.verdict)] += weight;
    if (filter.accepts(judgement))
      add_fault({{query, answer.result, judgement, answer.message}, order}, weight);
  }
  void add_fault(const Fault& fault, std::uint64_t weight);
  void keep(unsigned kind, const Fault& fault);
  void merge(const Tally& other);
};

/// The axis on which a fault's result is farthest from its target.
Axis error_axis(const Frame& frame);

struct Search {
  MapRef map;
  Lane lane;
  HuntOptions options;
  double tolerance = 0;
  std::stop_token stop{};
};

/// A search as numbered tasks that can be done in any order, on any thread.
struct Plan {
  using Worker = std::function<void(std::uint64_t task, Stepper&, Tally&)>;

  std::uint64_t tasks = 0;
  std::function<Worker()> make_worker;  ///< Called once per thread.
};

/// `search` must outlive the plan.
Plan plan_random(const Search& search);
Plan plan_walk(const Search& search);
Plan plan_exhaustive(const Search& search);
/// The same counts as plan_exhaustive(), by asking for every move.
Plan plan_every_move(const Search& search);

/// Runs the plan's share of tasks on `options.jobs` threads. Sets `stopped_early` if some were left.
Tally run_plan(const Search& search, const Plan& plan, const StepperFactory& make_stepper,
               HuntProgress& progress, bool& stopped_early);

/// Steps and judges queries a batch at a time.
struct Batch {
  std::vector<Query> queries;
  std::vector<Answer> answers;
  std::vector<Judgement> judgements;

  /// Returns false, and counts nothing, if the hunt was stopped meanwhile.
  bool run(const Search& search, Stepper& stepper, Tally& tally, std::uint64_t first_order);
};

}  // namespace tilescope
