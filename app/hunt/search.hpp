// The ways in which a hunt asks a solver, and what they share.
#pragma once

#include <atomic>

#include "hunt/tally.hpp"

namespace tilescope {

struct Search {
  MapRef map;
  Lane lane;
  HuntOptions options;
  JudgeSettings settings{};
  std::vector<Terrain> levels{{map}};  ///< That of `map`, and then its variations.
  std::stop_token stop{};
};

/// A search as numbered parts that can be done in any order, by any task.
struct Plan {
  /// Works on a part until the slice is over, and returns whether that part is done. If it is not, the next
  /// call is for the same part.
  using Worker = std::function<bool(std::uint64_t part, Stepper&, Tally&, const TimeSlice&)>;

  std::uint64_t parts = 0;
  Worker work;  ///< It keeps its own place, so each task takes a copy.
  /// Call it until it returns true, before any worker.
  std::function<bool(const TimeSlice&)> prepare = [](const TimeSlice&) { return true; };
};

/// `search` must outlive the plan. Planning, preparing and every worker may throw Stopped.
Plan plan_random(const Search& search);
Plan plan_walk(const Search& search);
Plan plan_exhaustive(const Search& search);
/// The same counts as plan_exhaustive(), by asking for every move.
Plan plan_every_move(const Search& search);

/// A few runs of many frames in an empty room like that level, for faults that no single move shows. Throws
/// Stopped.
void run_drills(const Search& search, const Map& level, Stepper& stepper, Tally& tally);

/// Walks in the hunt's levels, if the solver keeps state. Throws Stopped.
void run_walks(const Search& search, Stepper& stepper, Tally& tally);

/// Hands out the parts of a plan that are this shard's.
struct PartQueue {
  std::atomic<std::uint64_t> taken = 0;
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> faults = 0;  ///< So far, for a window to show.
  std::atomic<bool> solver_given_up = false;
};

std::uint64_t parts_in_shard(const Plan& plan, const HuntOptions& options);

/// One of the tasks that share a plan. Its arguments must outlive it.
class Searcher {
 public:
  Searcher(const Search& search, const Plan& plan, PartQueue& queue, std::unique_ptr<Stepper> solver)
      : stepper(std::move(solver)), search_(search), plan_(plan), queue_(queue), work_(plan.work) {}

  TaskStatus run(const TimeSlice& slice);

  std::unique_ptr<Stepper> stepper;
  Tally tally;
  bool stopped = false;

 private:
  const Search& search_;
  const Plan& plan_;
  PartQueue& queue_;
  Plan::Worker work_;
  std::optional<std::uint64_t> part_;  // The one that is begun.
};

/// Steps and judges queries a batch at a time.
struct Batch {
  struct Past {
    History history;
    FrameWindow window;
    Run run;

    void clear() {
      history = {};
      window.clear();
      run.moves.clear();
    }
  };

  std::vector<Query> queries{};
  std::vector<Past> pasts{};  ///< One for each query, where each goes on from the batch before. Else empty.
  std::vector<Answer> answers{};
  std::vector<Ruling> rulings{};

  /// Counts the moves that the solver was asked. Returns false if it has been given up, and throws Stopped
  /// if the hunt has.
  bool run(const Search& search, const MapRef& map, Stepper& stepper, Tally& tally,
           std::uint64_t first_order);
};

}  // namespace tilescope
