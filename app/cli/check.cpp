// `tilescope check` checks cases against what they expect.
#include "analysis/case_check.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/replay_check.hpp"
#include "export/markup.hpp"
#include "log/flaw_case.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope::cli {
namespace {

using CaseOutcome = JunitCase::Outcome;

/// A case's lanes, summed up.
struct CaseCheck {
  std::string name;
  std::size_t frames = 0;
  std::size_t unjudged = 0;
  std::size_t unchecked = 0;
  Coverage coverage{};
  std::vector<std::string> failures{};

  CaseOutcome outcome() const {
    if (!failures.empty()) return CaseOutcome::failed;
    return unchecked == frames ? CaseOutcome::skipped : CaseOutcome::passed;
  }

  /// Lines that say why it failed, or how little a pass means.
  std::string remarks() const {
    if (outcome() == CaseOutcome::failed) return joined(failures, "");
    if (outcome() == CaseOutcome::skipped)
      return "not checked: every frame is unjudged (it touches a ? cell, or is skipped), and has no "
             "expectation\n";
    if (unjudged == 0) return "";
    return fmt::format("{} of its frames are unjudged, and {} are checked against nothing\n",
                       percentage(unjudged, frames), percentage(unchecked, frames));
  }
};

void print_case(const Path& path, const CaseCheck& check, bool json) {
  const bool passed = check.outcome() == CaseOutcome::passed;
  if (json) {
    JsonObject object;
    object.text("case", path.string()).text("name", check.name).boolean("passed", passed);
    object.raw("failures", json_strings(check.failures)).count("frames", check.frames);
    print_line(object.count("unjudged", check.unjudged).line());
    return;
  }
  const std::string mark =
      check.outcome() == CaseOutcome::skipped ? "??  " : coloured(passed ? "ok  " : "FAIL", passed);
  // A saved case is named after its fault, which beside "ok" would read as the result.
  const bool is_named = !passed && !check.name.empty();
  print_line(fmt::format("{} {}{}", mark, printable(path.string()),
                         is_named ? fmt::format(" ({})", printable(check.name)) : ""));
  const std::string remarks = check.remarks();
  for (const std::string_view line : lines_of(remarks)) print_line(fmt::format("  {}", line));
}

/// A report must not replace a case, or a file that one reads. A case that is unreadable is reported later.
void check_junit_path(const Arguments& arguments, const std::vector<Path>& cases) {
  require_replaceable(arguments.junit, OutputKind::junit);
  if (!file_exists(arguments.junit)) return;
  for (const Path& path : cases) {
    Scene scene;
    try {
      scene = load_scene(path);
    } catch (const Error&) {
      scene = {};
    }
    // A level is never a JUnit report, so it need not be read.
    scene.source.reset();
    protect_inputs(arguments.junit, scene, path, lanes_of(choose_lanes(scene, arguments)));
  }
}

std::string failure_text(const LaneCheck& check, const Map& map) {
  std::string text;
  for (const Mismatch& mismatch : check.mismatches) text += describe(mismatch, map);
  const std::size_t more = check.mismatch_count - check.mismatches.size();
  return more > 0 ? text + fmt::format("and {} more\n", with_commas(more)) : text;
}

CaseCheck check_replay(ReplayChecker& checker, const Path& path) {
  const Replay replay = load_replay(path);
  const ReplayResult result = checker.check(replay);
  CaseCheck check{replay.problem.summary, static_cast<std::size_t>(frames_of(replay.plan))};
  if (result.outcome != ReplayResult::Outcome::is_gone)
    check.failures = {joined(mapped(lines_of(result.words), printable), "\n") + "\n"};
  return check;
}

CaseCheck check_flaw(const Scene& scene) {
  CaseCheck check{scene.name, 1};
  if (std::string words = flaw_that_remains(scene); !words.empty()) check.failures = {std::move(words)};
  return check;
}

/// With --update, it first rewrites the expectations in the case's file.
CaseCheck check_case(const Arguments& arguments, const Path& path, const SolverLog& log) {
  Scene scene = load_scene(path);
  if (!scene.flaw.empty()) return check_flaw(scene);
  std::vector<ChosenLane> chosen = choose_lanes(scene, arguments);
  require_named_lanes(scene, lanes_of(chosen));
  const StepperFactory make_stepper = prepare_solvers(scene, chosen, arguments, log);
  measure_if_asked(scene, chosen, arguments, make_stepper);
  const auto check_lanes = [&](std::vector<Expectation>* updated) {
    CaseCheck whole{scene.name};
    for (const ChosenLane& one : chosen) {
      const LaneCheck check = check_lane(scene, one.lane, make_stepper, updated);
      whole.coverage.add(check.coverage);
      whole.frames += check.frames;
      whole.unjudged += check.unjudged;
      whole.unchecked += check.unchecked;
      if (check.mismatch_count > 0)
        whole.failures.push_back(
            fmt::format("solver {}, {}", printable(one.label()), failure_text(check, *scene.map)));
    }
    return whole;
  };
  if (!arguments.update) return check_lanes(nullptr);
  std::vector<Expectation> updated = *scene.expect;
  if (CaseCheck check = check_lanes(&updated); updated == *scene.expect) return check;
  scene.expect = std::move(updated);
  save_scene(scene, path);
  tell(path.string() + ": updated");
  // A changed case is checked again, since two lanes may disagree about one expectation.
  return check_lanes(nullptr);
}

}  // namespace

int check_command(const Arguments& arguments) {
  const std::vector<Path> cases = case_files(arguments.cases, Replays::taken);
  if (!arguments.junit.empty()) check_junit_path(arguments, cases);
  const SolverLog log = solver_log();
  std::vector<JunitCase> results;
  Coverage coverage;
  ReplayChecker replays(arguments);
  for (const Path& path : cases) {
    try {
      const CaseCheck check = at_place(path.string(), [&] {
        return is_replay_file(path) ? check_replay(replays, path) : check_case(arguments, path, log);
      });
      if (check.frames == 0) {
        tell(path.string() + ": nothing to check, since it has no frame or no solver");
        continue;
      }
      coverage.add(check.coverage);
      results.push_back({path.string(), check.name.empty() ? path.filename().string() : check.name,
                         check.outcome(), check.remarks()});
      print_case(path, check, arguments.json);
    } catch (const Error& error) {
      // One broken file should not hide how the others do.
      tell_lines(fmt::format("tilescope: {}", error.what()));
      results.push_back({path.string(), path.filename().string(), CaseOutcome::unreadable, error.what()});
    }
  }
  if (!arguments.junit.empty()) write_file(arguments.junit, junit_report(results));
  if (results.empty())
    fail(
        "no case to check in {}; a case is a *.scene.json file with a box that moves, or a *.replay.json "
        "file",
        joined(arguments.cases, ", "));

  const std::size_t passed = count_of(results, CaseOutcome::passed);
  const std::size_t failed = count_of(results, CaseOutcome::failed);
  const std::size_t skipped = count_of(results, CaseOutcome::skipped);
  const std::size_t unreadable = count_of(results, CaseOutcome::unreadable);
  std::string summary = fmt::format("{} passed, {} failed", passed, failed);
  if (skipped > 0) summary += fmt::format(", {} wholly unjudged", skipped);
  if (unreadable > 0) summary += fmt::format(", {} could not be checked", unreadable);
  arguments.json ? tell(summary) : print_line(summary);
  if (unreadable > 0 || passed + failed == 0) return exit_bad_input;
  if (failed > 0) return exit_found;
  const std::string gap = gap_in(coverage);
  if (!gap.empty()) tell(all_clear_refusal({gap}));
  return gap.empty() ? exit_done : exit_bad_input;
}

}  // namespace tilescope::cli
