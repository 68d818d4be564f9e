// The causes of a log's faults, from a solver that does as the game did: the user's own, or a fitted one.
#include <fmt/format.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "lint/stops.hpp"
#include "log/problems/finding.hpp"
#include "log/problems/slips.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_faults_asked = 5;

template <class Key>
Key most_voted(const std::map<Key, std::size_t>& votes) {
  return std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; })->first;
}

/// The solver's own frame for a logged move, if it ends where the game did.
std::optional<Frame> replayed(const SampledMove& move, Stepper& stepper, const std::stop_token& stop) {
  const Answer answer = stepper.step_one(move.map, move.frame.query, nullptr, stop);
  const bool is_same = answer.asked && answer.result.failure == Failure::none &&
                       !differ(answer.result.at, move.frame.result.at, move.settings.tolerance);
  return is_same ? std::optional(frame_of(move.frame.query, answer, move.frame.judgement)) : std::nullopt;
}

/// What experiments say of a few of the faults. It has nothing for those that the solver does not share.
std::vector<Diagnosis> diagnoses_of(const Moves& faults, Stepper& stepper, Detail detail,
                                    const std::stop_token& stop) {
  std::vector<Diagnosis> found;
  const std::size_t count = std::min(faults.size(), most_faults_asked);
  for (std::size_t index = 0; index < count && !stepper.has_given_up(); ++index) {
    const SampledMove& fault = *faults[index * faults.size() / count];
    const std::optional<Frame> frame = replayed(fault, stepper, stop);
    if (!frame || (frame->judgement.verdict == Verdict::misreported && frame->report != fault.frame.report))
      continue;
    found.push_back(diagnose(fault.map, *frame, fault.settings, stepper, detail, stop));
  }
  if (2 * found.size() <= count) found.clear();
  return found;
}

/// A finding for each group in which the experiments name a cause.
Findings findings_by_experiment(const LogSample& sample, const Groups& groups, Stepper& stepper,
                                const std::stop_token& stop) {
  Findings findings;
  for (const std::size_t group : groups) {
    const std::vector<Diagnosis> diagnoses =
        diagnoses_of(faults_of(sample, {&group, 1}), stepper, Detail::full, stop);
    std::map<Cause, std::size_t> votes;
    for (const Diagnosis& diagnosis : diagnoses) ++votes[diagnosis.cause];
    votes.erase(Cause::unknown);
    if (votes.empty()) continue;
    Finding& finding = findings.emplace_back(Finding{{group}, most_voted(votes), true});
    std::vector<CodeLine>& lines = finding.advice.lines;
    for (const Diagnosis& diagnosis : diagnoses) {
      const CodeLine line{diagnosis.file, diagnosis.line};
      if (diagnosis.cause != finding.cause || line.line == 0 || is_one_of(line, lines)) continue;
      if (lines.empty()) finding.is_traced_to_line = diagnosis.is_traced_to_line;
      lines.push_back(line);
    }
  }
  return findings;
}

/// How much mending one slip does for a fault that the model shares: 2 if it cures it, and 1 if it changes
/// it.
int help_of(const Solver& solver, const Slip& slip, const FitMove& fault) {
  const SampledMove& sampled = *fault.sampled;
  const Vec2 result = fault.result_of(mended(solver, slip.option));
  const Ruling& ruling = sampled.frame.judgement;
  const Vec2 change = result - fault.result_of(solver);
  if (longest(change) <= sampled.settings.tolerance) return 0;
  // One move of a drift is right as it is, so only the fraction can be what adds up.
  if (ruling.verdict == Verdict::drifted) return slip.option == model::keep ? 2 : 0;
  const bool is_cured =
      rule_on(sampled.settings, *sampled.map, fault.step, {{.at = result}}).verdict == Verdict::ok;
  return is_cured ? 2 : 1;
}

/// For each slip, the groups whose faults it has the largest part in.
std::vector<Groups> groups_by_slip(const LogSample& sample, const Groups& groups, const FittedSolver& fitted,
                                   const std::vector<Slip>& slips) {
  std::map<const SampledMove*, std::vector<int>> helps;
  std::vector<std::size_t> cures(slips.size());
  for (const FitMove& fault : fitted.faults) {
    if (fault.misses(fitted.solver) > 0) continue;
    helps[fault.sampled] =
        mapped(slips, [&](const Slip& slip) { return help_of(fitted.solver, slip, fault); });
    for (std::size_t slip = 0; slip < slips.size(); ++slip)
      cures[slip] += helps[fault.sampled][slip] == 2 ? 1U : 0U;
  }
  std::vector<Groups> blamed(slips.size());
  for (const std::size_t group : groups) {
    const Moves faults = faults_of(sample, {&group, 1});
    std::map<std::size_t, std::size_t> votes;
    std::size_t explained = 0;
    for (const SampledMove* fault : faults) {
      const std::vector<int> help = found_or(helps, fault, {});
      // Where mending either of two slips would do, the one that cures more is the one to change. Which tiles
      // are tested only shapes the faults of another slip.
      const auto rank = [&](std::size_t slip) {
        return std::tuple(help[slip], slips[slip].option != model::tiles, cures[slip]);
      };
      std::size_t best = 0;
      for (std::size_t slip = 1; slip < help.size(); ++slip) {
        if (rank(slip) > rank(best)) best = slip;
      }
      if (help.empty() || help[best] == 0) continue;
      ++votes[best];
      ++explained;
    }
    if (explained > 0 && 2 * explained >= faults.size()) blamed[most_voted(votes)].push_back(group);
  }
  return blamed;
}

/// Of those that the slip can have, the first that a fair share of the experiments on the model name.
Cause cause_of(const Slip& slip, const LogSample& sample, const Groups& groups, const Solver& solver,
               const std::stop_token& stop) {
  if (slip.causes.size() == 1) return slip.causes.front();
  const std::unique_ptr<Stepper> stepper = make_builtin_stepper(builtin_lane(solver));
  std::map<Cause, double> shares;
  double all = 0;
  for (const std::size_t group : groups) {
    const std::vector<Diagnosis> diagnoses =
        diagnoses_of(faults_of(sample, {&group, 1}), *stepper, Detail::cause_only, stop);
    for (const Diagnosis& diagnosis : diagnoses) {
      const double share =
          static_cast<double>(sample.groups()[group].episodes) / static_cast<double>(diagnoses.size());
      shares[diagnosis.cause] += share;
      all += is_one_of(diagnosis.cause, slip.causes) ? share : 0;
    }
  }
  const auto found = std::ranges::find_if(slip.causes, [&](Cause cause) { return 4 * shares[cause] >= all; });
  return found != slip.causes.end() ? *found : slip.causes.front();
}

/// The moves that the model reproduces only thanks to that slip, and those that it misses only because of it.
std::pair<Moves, Moves> evidence_for(const FittedSolver& fitted, const Slip& slip) {
  const Solver without = mended(fitted.solver, slip.option);
  std::pair<Moves, Moves> found;
  for (const auto* list : {&fitted.faults, &fitted.right_moves}) {
    for (const FitMove& move : *list) {
      const int gain = move.misses(without) - move.misses(fitted.solver);
      if (gain != 0) (gain > 0 ? found.first : found.second).push_back(move.sampled);
    }
  }
  return found;
}

bool has_rival_cause(const FittedSolver& fitted, const Slip& slip, Cause cause) {
  return std::ranges::any_of(rivals_of(fitted, slip.option), [&](const Solver& rival) {
    return std::ranges::none_of(slips_of(rival),
                                [&](const Slip& other) { return is_one_of(cause, other.causes); });
  });
}

/// Whether a move is ever stopped that would go in less deep than most of the faults do.
bool is_stopped_when_slow(const LogSample& sample, const Groups& groups, const FittedSolver& fitted) {
  Sides sides = 0;
  for (const std::size_t group : groups) sides |= bit(sample.groups()[group].traits.side);
  std::vector<double> depths =
      mapped(faults_of(sample, groups), [](const SampledMove* fault) { return fault->frame.judgement.by; });
  std::ranges::sort(depths);
  return !depths.empty() && std::ranges::any_of(fitted.right_moves, [&](const FitMove& move) {
    const Frame& frame = move.sampled->frame;
    const Sides stopped = sides_that_lose(frame, move.sampled->settings) & sides;
    return std::ranges::any_of(directions, [&](Direction side) {
      const double lost = std::abs((frame.target().at - frame.end().at)[axis_of(side)]);
      return (stopped & bit(side)) != 0 && lost < depths[depths.size() / 2];
    });
  });
}

std::string match_words(const FittedSolver& fitted) {
  return fmt::format("ends as the game did in {} of {} and {} of {} tried",
                     with_commas(fitted.faults_matched), counted(fitted.faults.size(), "fault"),
                     with_commas(fitted.right_moves_matched),
                     counted(fitted.right_moves.size(), "right move"));
}

}  // namespace

Findings ask_solver(const LogSample& sample, const Groups& groups, Stepper& stepper,
                    const std::stop_token& stop) {
  constexpr std::size_t most_moves_compared = 100;
  const Moves right_moves = right_moves_of(sample.actors()[sample.groups()[groups.front()].traits.actor]);
  const std::size_t count = std::min(right_moves.size(), most_moves_compared);
  std::size_t differing = 0;
  stepper.set_muted(true);
  for (std::size_t index = 0; index < count; ++index) {
    differing += replayed(*right_moves[index * right_moves.size() / count], stepper, stop) ? 0U : 1U;
    if (20 * differing > count) return {};
  }
  Findings findings = findings_by_experiment(sample, groups, stepper, stop);
  for (Finding& finding : findings)
    finding.because = "Your solver does as the game did, and experiments on it show this cause.";
  return findings;
}

Findings blame_slips(const LogSample& sample, const Groups& groups, const FittedSolver& fitted,
                     const std::stop_token& stop) {
  Findings findings;
  if (fitted.solver.info != &model::info) {
    findings =
        findings_by_experiment(sample, groups, *make_builtin_stepper(builtin_lane(fitted.solver)), stop);
    for (Finding& finding : findings) {
      finding.is_confirmed =
          fitted.is_close() && moments_in(faults_of(sample, finding.groups)) >= least_moments;
      finding.because = fmt::format("The solver {} {}, and experiments on it show this cause.",
                                    spec_of(fitted.solver), match_words(fitted));
    }
    return findings;
  }
  const std::vector<Slip> slips = slips_of(fitted.solver);
  const std::vector<Groups> blamed = groups_by_slip(sample, groups, fitted, slips);
  for (std::size_t index = 0; index < slips.size(); ++index) {
    const Slip& slip = slips[index];
    if (blamed[index].empty()) continue;
    const auto [for_it, against_it] = evidence_for(fitted, slip);
    if (4 * against_it.size() > for_it.size()) continue;
    const Cause cause = cause_of(slip, sample, blamed[index], fitted.solver, stop);
    // Speed is not to blame where no move is stopped, however slow.
    if (cause == Cause::too_fast && !is_stopped_when_slow(sample, blamed[index], fitted)) continue;
    const bool is_confirmed = fitted.is_close() && 20 * against_it.size() <= for_it.size() &&
                              moments_in(for_it) >= least_moments && !has_rival_cause(fitted, slip, cause);
    findings.push_back({blamed[index],
                        cause,
                        is_confirmed,
                        fmt::format("A model with this slip ({}) {}.", slip.words, match_words(fitted)),
                        {.fix = std::string(slip.fix)}});
  }
  return findings;
}

}  // namespace tilescope
