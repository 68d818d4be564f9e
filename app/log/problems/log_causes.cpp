#include "log/problems/log_causes.hpp"

#include <fmt/format.h>

#include <numeric>

#include "analysis/clues.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "log/problems/folding.hpp"
#include "log/problems/slips.hpp"

namespace tilescope {
namespace {

/// Two seconds of play, and a few different contacts. With less, a pattern could be chance.
constexpr std::uint64_t least_moves_to_tell = 120;
constexpr std::uint64_t least_contacts_to_tell = 3;

/// Right stops and runs of faults, by the side of the box.
std::array<std::uint64_t, directions.size()> contacts_in(const LogSample& sample) {
  std::array<std::uint64_t, directions.size()> contacts{};
  for (const Actor& actor : sample.actors())
    std::ranges::transform(contacts, actor.arrivals, contacts.begin(), std::plus());
  for (const LoggedFaults& group : sample.groups())
    contacts[static_cast<std::size_t>(group.traits.side)] += group.episodes;
  return contacts;
}

std::string shortness_words(const LogSample& sample) {
  const auto contacts = contacts_in(sample);
  const std::uint64_t count = std::accumulate(contacts.begin(), contacts.end(), std::uint64_t{0});
  if (sample.moves_judged() >= least_moves_to_tell && count >= least_contacts_to_tell) return "";
  return fmt::format(
      "This log is too short{} to tell {}: it has {}, and the box runs into something {}. Play for a minute, "
      "and run into walls, floors, ceilings and corners.",
      sample.moves_judged() < least_moves_to_tell ? "" : " of contacts",
      sample.groups().empty() ? "whether the game has a bug" : "more than each move shows by itself",
      counted(sample.moves_judged(), "judged move"), counted(count, "time"));
}

/// A log that is not in its map's coordinates has faults of every kind, and none says anything about the
/// code.
std::optional<Finding> find_wrong_coordinates(const LogSample& sample, const SpaceAdvice& space) {
  Finding finding{.cause = Cause::coordinates, .advice = {.kind = ProblemKind::setup}};
  for (const Actor& actor : sample.actors()) {
    if (!actor.scrolling.is_shown() && !actor.scrolling.is_suggested()) continue;
    finding.is_confirmed = actor.scrolling.is_shown();
    finding.because = actor.scrolling.words();
    finding.advice.symptom = "is logged where it is on a scrolling screen, and not where it is in the level";
    finding.advice.fix = "Add the scroll, or the camera's position, to the positions that you log.";
    return finding;
  }
  if (!space.fitting) return std::nullopt;
  finding.is_confirmed = true;
  finding.because = space.words;
  finding.advice.symptom = "is logged in other coordinates than the map's";
  finding.advice.fix = "Give the options that fit, or log the top-left corner of the box in pixels.";
  return finding;
}

/// Tries each way of finding causes on the groups that those before it have left.
struct CauseSearch {
  const LogSample& sample;
  const std::stop_token& stop;
  LogCauses causes{};
  Groups open{};

  void take(Findings findings) {
    for (Finding& finding : findings) {
      std::erase_if(open, [&](std::size_t group) { return is_one_of(group, finding.groups); });
      causes.findings.push_back(std::move(finding));
    }
  }

  template <class Test>
  Groups open_where(Test test) const {
    Groups groups = open;
    std::erase_if(groups, [&](std::size_t group) { return !test(sample.groups()[group].traits); });
    return groups;
  }

  /// Those that a solver of single moves among whole tiles could have made.
  Groups plain_groups(std::size_t actor) const {
    return open_where([&](const FaultTraits& traits) {
      return traits.actor == actor && traits.is_plain && !traits.starts_in_wall &&
             traits.verdict != Verdict::misreported;
    });
  }

  void ask(std::size_t actor, Stepper& solver) {
    const Groups groups = open_where([&](const FaultTraits& traits) { return traits.actor == actor; });
    if (!groups.empty()) take(ask_solver(sample, groups, solver, stop));
  }

  /// With `must_be_close`, a model that leaves more than a few moves out explains nothing.
  void fit(std::size_t actor, bool must_be_close) {
    const Groups groups = plain_groups(actor);
    const Moves right_moves = right_moves_of(sample.actors()[actor]);
    const std::optional<FittedSolver> fitted = fit_solver(faults_of(sample, groups), right_moves, stop);
    if (!fitted || (must_be_close && !fitted->is_close())) return;
    Findings findings = blame_slips(sample, groups, *fitted, stop);
    // Several slips that still leave many moves out are patches on a wrong model.
    if (findings.size() > 1 && !fitted->is_close()) return;
    // Code that lies outside the models can match one by chance, so the survey gets a say.
    for (Finding& finding : findings) {
      const Findings others = survey_entries(sample, finding.groups);
      if (others.size() == 1 && others.front().groups == finding.groups &&
          others.front().cause != finding.cause)
        finding.is_confirmed = false;
    }
    if (!findings.empty() && fitted->is_close() && !causes.model) {
      const SampledMove& example = *fitted->faults.front().sampled;
      causes.model = builtin_lane(fitted->solver);
      causes.model->options.habits = as_given(example.settings.habits);
      causes.behaviour = behaviour_words(fitted->solver, fitted->shows_order());
      causes.tile_size = example.map->layout().tile;
      causes.box_size = example.frame.start().size;
      for (const auto* list : {&fitted->faults, &fitted->right_moves}) {
        for (const FitMove& move : *list)
          causes.top_speed = std::max(causes.top_speed, longest(move.step.move));
      }
    }
    take(std::move(findings));
  }

  /// A box that meets walls where there are none, and also goes through those that are there, is on another
  /// map.
  void suspect_other_walls(std::size_t actor, Finding& finding) const {
    std::uint64_t entries = 0;
    for (const LoggedFaults& group : sample.groups())
      entries +=
          group.traits.actor == actor && group.traits.has_gone_in() && !is_from_check(group.traits.guess)
              ? group.episodes
              : 0;
    std::uint64_t stops = 0;
    for (const std::size_t group : finding.groups) stops += sample.groups()[group].episodes;
    if (entries < least_moments || 8 * entries < stops) return;
    finding.cause = Cause::coordinates;
    finding.because = "It is stopped where the map has no tile, and goes into tiles that the map has.";
    finding.advice.fix =
        "Check that you log positions in the level, and not on the screen, and that your code takes a cell "
        "as floor((x - origin) / tile) on each axis.";
  }

  void survey(std::size_t actor) {
    take(survey_rounding(sample, plain_groups(actor)));
    take(survey_entries(sample, plain_groups(actor)));
    take(survey_gaps(sample, plain_groups(actor)));
    Findings stops = survey_stops(sample, plain_groups(actor));
    for (Finding& finding : stops) {
      if (finding.cause == Cause::unlogged_solid) suspect_other_walls(actor, finding);
    }
    take(std::move(stops));
  }

  /// The level's own data has said what these are.
  Findings take_flaws() {
    std::map<std::string, Finding> by_flaw;
    for (const std::size_t group :
         open_where([](const FaultTraits& traits) { return !traits.flaw.empty(); })) {
      const LoggedFaults& faults = sample.groups()[group];
      const Finding finding{.cause = faults.traits.guess, .is_confirmed = true, .advice = *faults.flaw};
      by_flaw.try_emplace(faults.traits.flaw, finding).first->second.groups.push_back(group);
      std::erase(open, group);
    }
    return mapped(by_flaw, [](const auto& entry) { return entry.second; });
  }

  /// What is left keeps the cause that its moves suggest one by one.
  void take_guesses(bool is_surveyed) {
    for (const std::size_t group : Groups(open)) {
      const FaultTraits& traits = sample.groups()[group].traits;
      Finding finding{{group}, traits.guess};
      if (finding.cause == Cause::unknown && is_surveyed && traits.is_plain && !traits.starts_in_wall)
        finding.because =
            "No common slip reproduces these moves, and neither their speed, side nor place along the box "
            "sets them apart from the right ones. Give your code as a solver, so that it can be tested.";
      take({finding});
    }
  }
};

/// What happens to a box that is in a wall already says little about the line that put it there.
Groups first_faults(const LogSample& sample, const Groups& groups) {
  Groups first = groups;
  std::erase_if(first, [&](std::size_t group) { return sample.groups()[group].traits.starts_in_wall; });
  return first.empty() ? groups : first;
}

/// The one with the most faults comes first.
std::vector<std::size_t> actors_by_faults(const LogSample& sample) {
  std::vector<std::uint64_t> episodes(sample.actors().size());
  for (const LoggedFaults& group : sample.groups()) episodes[group.traits.actor] += group.episodes;
  std::vector<std::size_t> actors(episodes.size());
  std::iota(actors.begin(), actors.end(), 0);
  std::ranges::stable_sort(actors, std::greater(), [&](std::size_t actor) { return episodes[actor]; });
  return actors;
}

}  // namespace

LogCauses find_causes(const LogSample& sample, const SpaceAdvice& space, std::span<Stepper* const> solvers,
                      const std::stop_token& stop) {
  CauseSearch search{sample, stop, {.caveat = shortness_words(sample)}, Groups(sample.groups().size())};
  std::iota(search.open.begin(), search.open.end(), 0);
  const bool is_long_enough = search.causes.caveat.empty();
  if (std::optional<Finding> setup = find_wrong_coordinates(sample, space); setup && !search.open.empty()) {
    setup->groups = search.open;
    search.causes.findings = {std::move(*setup)};
    return std::move(search.causes);
  }
  const Findings flaws = search.take_flaws();
  const bool can_fit = is_long_enough && sample.engine() == Engine::own_code;
  const auto take_checked = [&](const auto& is_wanted) {
    for (const std::size_t group : search.open_where(is_wanted))
      search.take({{{group}, sample.groups()[group].traits.guess, is_long_enough}});
  };
  take_checked([](const FaultTraits& traits) {
    return is_from_check(traits.guess) && traits.guess != Cause::two_positions;
  });
  for (const std::size_t actor : actors_by_faults(sample)) {
    // A second position is something that the game remembers. A model that remembers nothing, and fits, rules
    // it out.
    const auto has_ghost = [&](const FaultTraits& traits) {
      return traits.actor == actor && traits.guess == Cause::two_positions;
    };
    if (can_fit && !search.open_where(has_ghost).empty()) search.fit(actor, true);
    take_checked(has_ghost);
    for (Stepper* solver : solvers) search.ask(actor, *solver);
    if (can_fit) search.fit(actor, false);
    if (is_long_enough) search.survey(actor);
  }
  search.take_guesses(is_long_enough);

  Findings& findings = search.causes.findings;
  findings = folded(sample, std::move(findings), is_long_enough);
  for (Finding& finding : findings) {
    if (finding.cause == Cause::too_fast && is_long_enough) tell_long_frames(sample, finding);
    if (finding.advice.lines.empty() && finding.advice.kind != ProblemKind::setup)
      finding.advice.lines = sample.lines().suspects(first_faults(sample, finding.groups), finding.cause);
    finding.advice.engine = sample.engine();
  }
  findings.insert(findings.end(), flaws.begin(), flaws.end());
  if (sample.engine() == Engine::godot) {
    for (Finding& finding : findings) put_in_godots_terms(sample, finding);
    fold_in_godot(findings);
  }
  return std::move(search.causes);
}

Cause cause_of_group(const LogCauses& causes, std::size_t group) {
  for (const Finding& finding : causes.findings) {
    if (is_one_of(group, finding.groups) || is_one_of(group, finding.folded)) return finding.cause;
  }
  return Cause::unknown;
}

Diagnosis with_cause(const Diagnosis& guess, Cause cause) {
  return guess.cause == cause ? guess : Diagnosis{cause, guess.evidence};
}

std::string model_sentence(const LogCauses& causes) {
  return causes.model ? fmt::format("Your code behaves like: {}.", causes.behaviour) : "";
}

}  // namespace tilescope
