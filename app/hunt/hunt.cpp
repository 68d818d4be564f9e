#include "hunt/hunt.hpp"

#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "hunt/shrink.hpp"
#include "scene/ranges.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

constexpr int findings_per_verdict = 2;
/// After a stop, a moment goes to making the faults readable.
constexpr std::chrono::milliseconds time_to_shrink_after_stop{300};

std::vector<Shrunk> shrunk_examples(Search search, PlanResult& result, const StepperFactory& make_stepper) {
  const DelayedStop stop(search.stop, time_to_shrink_after_stop);
  search.stop = stop.token();
  // An exhaustive hunt has settled the slowest fault, and a slower one would be off its whole pixels.
  const bool settled = search.options.mode == HuntMode::exhaustive && result.end == HuntEnd::complete;
  const double least_speed = settled ? result.tally.slowest : 0;
  std::vector<Shrunk> shrunk;
  std::set<Verdict> shown;
  for (const auto& [kind, fault] : result.tally.examples) {
    if (!shown.insert(fault.frame.judgement.verdict).second && search.stop.stop_requested()) continue;
    if (result.stepper->has_given_up()) result.stepper = make_stepper(search.lane);
    shrunk.push_back(shrink(search, fault, *result.stepper, least_speed));
  }
  return shrunk;
}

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

HuntReport hunt(const MapRef& map, const Lane& lane, const HuntOptions& options,
                const StepperFactory& make_stepper, HuntProgress& progress, const std::stop_token& stop) {
  validate(options, map->layout().tile);
  if (substep_count({options.speed, 0}, substep_of(lane)) > limits::substeps) {
    fail("{} would split a move at this speed past the limit of 65,536 substeps", name_of(lane));
  }
  const Search search{
      map, lane, options, tolerance_of(lane, *map), stop, map->any(map->cells(), flag::unknown)};
  PlanResult result;
  try {
    result = run_plan(search, plan_for(search), make_stepper, progress);
  } catch (const Stopped&) {
    return {.end = HuntEnd::stopped};
  }
  const Tally& tally = result.tally;
  HuntReport report{.end = result.end,
                    .why_given_up = result.why_given_up ? *result.why_given_up : "",
                    .counts = tally.counts,
                    .floor_counts = tally.floor_counts,
                    .moves = tally.counts.total(),
                    .faults = tally.faults};
  if (report.moves == 0 && report.end == HuntEnd::complete && options.shards == 1)
    fail("the box fits at no whole-pixel start in this level");
  if (tally.faults == 0) return report;

  // Shrinking tries moves too, and often finds a slower fault than the search did.
  std::vector<Shrunk> shrunk = shrunk_examples(search, result, make_stepper);
  double slowest = tally.slowest;
  for (const Shrunk& one : shrunk) slowest = std::min(slowest, longest(one.finding.frame.query.step.move));
  report.slowest_fault = slowest;
  report.findings = distinct_findings(std::move(shrunk));
  return report;
}

}  // namespace tilescope
