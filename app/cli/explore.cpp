// `tilescope explore` plays a game headless, and prints its problems.
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "cli/games.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "explore/explorer.hpp"
#include "export/markup.hpp"
#include "log/problems/problem_json.hpp"
#include "platform/system.hpp"

namespace tilescope::cli {
namespace {

constexpr Index columns_of_coverage = 110;
constexpr std::size_t most_levels_drawn = 3;

struct ExploreReport {
  const Arguments& arguments;
  const IncidentList& incidents;
  const Baseline& baseline;
  std::vector<JunitCase> results{};
  std::size_t errors = 0;
  std::size_t notes = 0;
  std::size_t accepted = 0;

  void say(const std::string& line) const { arguments.json ? tell(line) : print_line(printable(line)); }

  void add(const ExploredProblem& explored) {
    if (baseline.new_faults(incidents, explored.found).count == 0) return void(++accepted);
    Problem problem = explored.found.problem;
    if (explored.replay && !arguments.output.empty())
      problem.occurrences.front().case_path = save_replay_in(*explored.replay, arguments.output).string();
    const std::string note = replay_remark(explored);
    arguments.json ? print_line(problem_line(problem, "", "")) : print_problem(problem, "", note);
    ++(problem.is_error() ? errors : notes);
    if (problem.is_error())
      results.push_back({arguments.file, fmt::format("{}: {}", name_of(problem.cause()), summary_of(problem)),
                         JunitCase::Outcome::failed, problem_text(problem, "", note)});
  }

  void print(const Exploration& found) {
    for (const ExploredProblem& explored : found.problems) add(explored);
    for (std::size_t index = 0; index < found.coverage.size(); ++index) {
      const LevelCoverage& level = found.coverage[index];
      if (!arguments.json && index < most_levels_drawn && !level.floors.empty())
        print_line(coverage_picture(level, columns_of_coverage));
      say(coverage_sentence(level));
    }
    for (const std::string& remark : found.remarks) say(remark);
    if (found.coverage.empty() && found.problems.empty()) return;
    say(fmt::format(
        "{} and {} in {}{}.", counted(errors, "error"), counted(notes, "note"),
        counted(static_cast<std::uint64_t>(found.frames), "frame"),
        arguments.baseline.empty() ? "" : fmt::format("; {} in the baseline", with_commas(accepted))));
  }

  /// A search meets other places each time, so nothing is taken out.
  void update_baseline(const Exploration& found) const {
    write_file(arguments.baseline,
               baseline.updated_text(incidents, mapped(found.problems, &ExploredProblem::found),
                                     UnmetEntries::keep));
    say(fmt::format("Wrote {}.", arguments.baseline));
  }
};

void require_outputs(const Arguments& arguments) {
  if (!arguments.junit.empty()) require_replaceable(arguments.junit, OutputKind::junit);
  if (arguments.output.empty()) return;
  make_folder(arguments.output);
  require_writable_folder(arguments.output);
}

}  // namespace

int explore_command(const Arguments& arguments) {
  const GameSpec spec = game_of(arguments);
  const Baseline baseline = baseline_of(arguments);
  require_outputs(arguments);
  const InterruptWatch interrupt;
  std::optional<ReadyGame> game;
  std::optional<Explorer> explorer;
  std::string failure;
  try {
    Progress progress;
    game = prepare_game(
        spec, {arguments.game.godot, interrupt.token(), std::bind_front(&Progress::show_stage, &progress)});
    progress.show_stage("Trying the keys");
    explorer.emplace(*game, ExploreOptions{arguments.game.frames, arguments.game.seed, arguments.game.jobs,
                                           game_timeout_of(arguments), arguments.habits,
                                           arguments.measure_habits, interrupt.token()});
    std::size_t errors = 0;
    explorer->run([&](double done, bool has_news) {
      if (has_news) errors = explorer->found().count_errors();
      progress.show(counted(errors, "error") + " so far", done);
    });
  } catch (const Error& error) {
    failure = with_remedy(error, spec);
  } catch (const Stopped&) {
    tell("Interrupted. This is what was found until then.");
  }

  const IncidentList none;
  const Exploration found = explorer ? explorer->found() : Exploration();
  ExploreReport report{arguments, explorer ? explorer->incidents() : none, baseline};
  report.print(found);
  const bool is_interrupted = interrupt.token().stop_requested();
  const std::string flaw = !failure.empty() ? failure : is_interrupted ? "It was interrupted." : found.doubt;
  using enum JunitCase::Outcome;
  report.results.push_back({arguments.file, "explore", flaw.empty() ? passed : unreadable, flaw});
  if (!arguments.junit.empty()) write_file(arguments.junit, junit_report(report.results));
  if (is_interrupted) return exit_interrupted;
  if (arguments.update && explorer) report.update_baseline(found);
  tell_lines(failure.empty() ? found.doubt : "tilescope: " + failure);
  if (failure.empty() && report.errors > 0 && !arguments.update) return exit_found;
  return flaw.empty() ? exit_done : exit_bad_input;
}

}  // namespace tilescope::cli
