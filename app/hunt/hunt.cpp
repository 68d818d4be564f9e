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

std::vector<Finding> distinct_findings(const Search& search, const Tally& tally,
                                       const StepperFactory& make_stepper) {
  std::vector<Shrunk> shrunk;
  std::unique_ptr<Stepper> stepper;
  for (const auto& [kind, fault] : tally.examples) {
    if (!stepper || stepper->has_given_up()) stepper = make_stepper(search.lane);
    shrunk.push_back(shrink(search, fault, *stepper));
  }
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
  const Search search{map, lane, options, tolerance_of(lane, *map), stop};
  constexpr std::array planners{plan_random, plan_walk, plan_exhaustive};
  HuntReport report;
  const Tally tally = run_plan(search, planners[static_cast<std::size_t>(options.mode)](search), make_stepper,
                               progress, report.stopped_early);
  report.counts = tally.counts;
  for (const std::uint64_t count : tally.counts) report.moves += count;
  if (report.moves == 0 && !report.stopped_early && options.shards == 1)
    fail("the box fits at no whole-pixel start in this level");
  report.faults = tally.faults;
  if (tally.faults > 0) report.slowest_fault = tally.slowest;
  report.findings = distinct_findings(search, tally, make_stepper);
  return report;
}

std::optional<double> safe_speed(const HuntReport& report, const HuntOptions& options) {
  if (!report.slowest_fault)
    return options.mode == HuntMode::exhaustive ? std::floor(options.speed) : options.speed;
  return *report.slowest_fault > 0 ? std::optional(std::ceil(*report.slowest_fault) - 1) : std::nullopt;
}

}  // namespace tilescope
