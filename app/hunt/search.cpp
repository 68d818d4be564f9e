#include "hunt/search.hpp"

namespace tilescope {
namespace {

unsigned rough_kind(const Frame& fault) {
  auto kind = static_cast<unsigned>(fault.judgement.verdict);
  // Shrinking an invalid move may cost a timeout for each try.
  if (fault.judgement.verdict == Verdict::invalid) return kind;
  const Step& step = fault.query.step;
  const Axis axis = error_axis(fault);
  const double error = (fault.result.at - step.box.at - step.move)[axis];
  for (const bool trait :
       {axis == Axis::x, step.move[axis] == 0, step.move[other(axis)] == 0, error * step.move[axis] > 0,
        step.move.y > 0, fault.judgement.by > step.box.size[axis] / 2}) {
    kind = kind * 2 + (trait ? 1U : 0U);
  }
  return kind;
}

}  // namespace

bool meets_floor(const Map& map, const Step& step) {
  if (step.move.y <= 0) return false;
  const Span rows = map.covered({step.box.at + Vec2{0, step.move.y}, step.box.size}).y;
  const CellRange start = map.covered(step.box);
  return map.any({start.x, {start.y.last + 1, rows.last}}, flag::wall | flag::one_way);
}

Axis error_axis(const Frame& frame) {
  const Vec2 error = frame.end().at - frame.target().at;
  return std::abs(error.x) >= std::abs(error.y) ? Axis::x : Axis::y;
}

void Tally::add_fault(const Fault& fault, std::uint64_t weight) {
  faults += weight;
  slowest = std::min(slowest, longest(fault.frame.query.step.move));
  keep(rough_kind(fault.frame), fault);
}

void Tally::keep(unsigned kind, const Fault& fault) {
  const auto [held, is_new] = examples.try_emplace(kind, fault);
  if (!is_new && fault.order < held->second.order) held->second = fault;
}

void Tally::merge(const Tally& other) {
  counts.add(other.counts);
  floor_counts.add(other.floor_counts);
  faults += other.faults;
  slowest = std::min(slowest, other.slowest);
  for (const auto& [kind, fault] : other.examples) keep(kind, fault);
}

bool Batch::run(const Search& search, Stepper& stepper, Tally& tally, std::uint64_t first_order) {
  answers.resize(queries.size());
  judgements.resize(queries.size());
  stepper.step(search.map, queries, answers, nullptr, search.stop);
  for (std::size_t index = 0; index < queries.size(); ++index) {
    throw_if_stopped(search.stop);
    if (!answers[index].asked) return false;
    judgements[index] = judge(*search.map, queries[index].step, answers[index].result, search.tolerance);
    tally.add(search, queries[index], answers[index], judgements[index], first_order + index);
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
      if (!work_(*part_, *stepper, tally, slice)) break;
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
