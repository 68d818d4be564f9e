#include "hunt/search.hpp"
#include "base/pause.hpp"

namespace tilescope {

bool Batch::run(const Search& search, const MapRef& map, Stepper& stepper, Tally& tally,
                std::uint64_t first_order) {
  answers.resize(queries.size());
  rulings.resize(queries.size());
  stepper.step(map, queries, answers, nullptr, search.stop);
  for (std::size_t index = 0; index < queries.size(); ++index) {
    throw_if_stopped(search.stop);
    if (!answers[index].asked) return false;
    const Query& query = queries[index];
    const Answer& answer = answers[index];
    Ruling& ruling = rulings[index];
    Past* past = pasts.empty() ? nullptr : &pasts[index];
    ruling = rule_on(search.settings, *map, query.step, answer, past != nullptr ? &past->history : nullptr);
    TalliedMove move{map, query, answer, ruling, first_order + index};
    if (past != nullptr) {
      if (past->run.moves.empty()) past->run.first = query;
      past->run.moves.push_back(query.step.move);
      move.run = &past->run;
      if (search.settings.audits)
        move.checked =
            past->window.add(*map, frame_of(query, answer, ruling), search.settings, search.options.checks);
      if (move.checked) ruling = move.checked->ruling;
    }
    tally.add(search.options.filter, move);
  }
  return !stepper.has_given_up();
}

std::uint64_t parts_in_shard(const Plan& plan, const HuntOptions& options) {
  return (plan.parts + options.shards - 1 - options.shard) / options.shards;
}

TaskStatus Searcher::run(const TimeSlice& slice) {
  const HuntOptions& options = search_.options;
  try {
    do {
      if (!part_) {
        const std::uint64_t turn = queue_.taken++;
        if (turn >= parts_in_shard(plan_, options) || queue_.solver_given_up) return TaskStatus::done;
        part_ = turn * options.shards + options.shard;
      }
      throw_if_stopped(search_.stop);
      const std::uint64_t faults_before = tally.faults;
      const bool is_done = work_(*part_, *stepper, tally, slice);
      queue_.faults += tally.faults - faults_before;
      if (!is_done) break;
      part_.reset();
      ++queue_.done;
      if (stepper->has_given_up()) queue_.solver_given_up = true;
    } while (!slice.is_over());
  } catch (const Stopped&) {
    stopped = true;
    return TaskStatus::done;
  }
  return TaskStatus::working;
}

}  // namespace tilescope
