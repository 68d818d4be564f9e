#include "hunt/search.hpp"

#include <future>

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
  for (std::size_t verdict = 0; verdict < counts.size(); ++verdict) counts[verdict] += other.counts[verdict];
  faults += other.faults;
  slowest = std::min(slowest, other.slowest);
  for (const auto& [kind, fault] : other.examples) keep(kind, fault);
}

bool Batch::run(const Search& search, Stepper& stepper, Tally& tally, std::uint64_t first_order) {
  answers.resize(queries.size());
  judgements.resize(queries.size());
  stepper.step(search.map, queries, answers, nullptr, search.stop);
  if (search.stop.stop_requested()) return false;
  for (std::size_t index = 0; index < queries.size(); ++index) {
    judgements[index] = judge(*search.map, queries[index].step, answers[index].result, search.tolerance);
    tally.add(queries[index], answers[index], judgements[index], search.options.filter, first_order + index);
  }
  return !stepper.has_given_up();
}

Tally run_plan(const Search& search, const Plan& plan, const StepperFactory& make_stepper,
               HuntProgress& progress, bool& stopped_early) {
  const HuntOptions& options = search.options;
  const std::uint64_t share = (plan.tasks + options.shards - 1 - options.shard) / options.shards;
  progress.done = 0;
  progress.total = share;
  std::atomic<std::uint64_t> next = 0;
  std::atomic<bool> given_up = false;
  const auto work = [&] {
    Tally tally;
    const std::unique_ptr<Stepper> stepper = make_stepper(search.lane);
    const Plan::Worker do_task = plan.make_worker();
    for (std::uint64_t turn = 0; !search.stop.stop_requested() && !given_up && (turn = next++) < share;
         ++progress.done) {
      do_task(turn * options.shards + options.shard, *stepper, tally);
      if (stepper->has_given_up()) given_up = true;
    }
    return tally;
  };
  std::vector<std::future<Tally>> helpers;
  for (std::uint64_t job = 1; job < std::min<std::uint64_t>(options.jobs, share); ++job) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  Tally tally = work();
  for (std::future<Tally>& helper : helpers) tally.merge(helper.get());
  stopped_early = given_up || search.stop.stop_requested();
  return tally;
}

}  // namespace tilescope
