// `tilescope lint` checks levels with no game running.
#include "lint/lint.hpp"

#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "export/markup.hpp"
#include "levels/level_walk.hpp"
#include "log/baseline.hpp"
#include "log/problems/problem_json.hpp"

namespace tilescope::cli {
namespace {

/// One thing to change, in all the levels that have it.
struct ProjectProblem {
  Problem problem;
  std::vector<std::string> levels{};
  Places places{};
};

struct LintRun {
  const Arguments& arguments;
  GivenBody body = given_body(arguments);
  Baseline baseline{};
  std::map<std::pair<Severity, std::string>, ProjectProblem> problems{};
  std::vector<ListedFlaw> all_flaws{};
  std::set<std::string> accepted{};
  std::map<std::string, std::vector<std::string>> levels_by_remark{};
  std::vector<JunitCase> results{};

  void say(const std::string& line) const { arguments.json ? tell(line) : print_line(printable(line)); }

  /// Returns the text of the errors that the baseline does not accept.
  std::string add_flaws(const LintReport& report, const std::string& level) {
    const Map& map = *report.subject.map;
    std::string errors;
    for (const Flaw& whole : report.flaws) {
      all_flaws.push_back(listed_flaw(whole, map));
      const Flaw flaw = baseline.without_accepted(whole, map);
      const std::string key = key_of(flaw.cause, flaw.advice);
      if (flaw.places.empty()) {
        accepted.insert(key);
        continue;
      }
      const Problem problem = problem_of(flaw, report.subject);
      if (problem.is_error()) errors += problem_text(problem);
      const auto [entry, is_new] = problems.try_emplace({flaw.advice.severity, key}, ProjectProblem{problem});
      if (!is_new) merge(entry->second.problem, problem);
      entry->second.levels.push_back(level);
      entry->second.places.merge(listed_flaw(flaw, map).places);
    }
    return errors;
  }

  void add_level(std::variant<Scene, Level> content, const Path& path) {
    const LintReport report =
        lint(with_body(lint_subject(std::move(content), path, arguments.choices), body));
    const std::string level = report.subject.origins ? report.subject.origins->file() : path.string();
    std::vector<std::string> remarks = left_out_sentences(report.left_out);
    remarks.insert(remarks.end(), report.subject.remarks.begin(), report.subject.remarks.end());
    for (const std::string& remark : remarks) levels_by_remark[remark].push_back(level);
    const std::string errors = add_flaws(report, level);
    using enum JunitCase::Outcome;
    results.push_back({path.string(), level,
                       report.checks_run == 0 ? skipped
                       : errors.empty()       ? passed
                                              : failed,
                       errors.empty() ? joined(remarks, " ") : errors});
  }

  void add_error(const std::string& name, const Error& error) {
    tell(fmt::format("tilescope: {}", error.what()));
    results.push_back({name, Path(name).filename().string(), JunitCase::Outcome::unreadable, error.what()});
  }

  void print(const ProjectProblem& found) const {
    if (!arguments.json) {
      return print_problem(
          found.problem, "",
          found.levels.size() > 1 ? fmt::format("It shows in {}.", some_of(found.levels)) : "");
    }
    JsonObject object;
    add_problem(object, found.problem);
    object.text("level", found.levels.front()).raw("levels", json_strings(found.levels));
    if (!found.places.empty()) object.raw("places", places_json(found.places));
    print_line(object.line());
  }

  /// Returns how many are errors.
  std::size_t print_problems() const {
    std::vector<const ProjectProblem*> shown;
    for (const auto& [key, found] : problems) {
      // The change that mends the error in one level mends the note in another.
      const bool is_covered = !found.problem.is_error() && !found.problem.advice.is_by_place &&
                              problems.contains({Severity::error, key.second});
      if (!is_covered) shown.push_back(&found);
    }
    std::ranges::stable_sort(shown, is_worse, &ProjectProblem::problem);
    for (const ProjectProblem* found : shown) print(*found);
    const auto errors = static_cast<std::size_t>(
        std::ranges::count_if(shown, [](const ProjectProblem* found) { return found->problem.is_error(); }));
    print_summary(errors, shown.size() - errors);
    return errors;
  }

  void print_summary(std::size_t errors, std::size_t notes) const {
    for (const auto& [remark, levels] : levels_by_remark)
      say(results.size() == 1 ? remark : fmt::format("{}: {}", some_of(levels), remark));
    const std::size_t unreadable = count_of(results, JunitCase::Outcome::unreadable);
    const std::size_t skipped = count_of(results, JunitCase::Outcome::skipped);
    if (unreadable + skipped == results.size()) return;
    std::string line = fmt::format("{} and {} in {}", counted(errors, "error"), counted(notes, "note"),
                                   counted(results.size() - unreadable - skipped, "level"));
    if (!arguments.baseline.empty())
      line += fmt::format("; {} in the baseline", with_commas(accepted.size()));
    if (skipped > 0) line += fmt::format("; no check could run on {} more", with_commas(skipped));
    if (unreadable > 0) line += fmt::format("; {} could not be read", with_commas(unreadable));
    say(line + ".");
  }
};

}  // namespace

int lint_command(const Arguments& arguments) {
  LintRun run{arguments};
  if (!arguments.junit.empty()) require_replaceable(arguments.junit, OutputKind::junit);
  run.baseline = baseline_of(arguments);
  const LevelWalk walk{std::bind_front(&LintRun::add_level, &run),
                       std::bind_front(&LintRun::add_error, &run)};
  bool is_whole = arguments.choices.level.empty();
  for (const std::string& path : arguments.cases)
    is_whole = walk_levels(path, arguments.choices.level, walk) && is_whole;
  if (run.results.empty()) fail("no level was found in {}", joined(arguments.cases, ", "));
  const std::size_t errors = run.print_problems();
  if (!arguments.junit.empty()) write_file(arguments.junit, junit_report(run.results));

  const std::size_t unreadable = count_of(run.results, JunitCase::Outcome::unreadable);
  if (unreadable + count_of(run.results, JunitCase::Outcome::skipped) == run.results.size()) {
    if (unreadable < run.results.size()) tell("No check could run. Give the player's size with --size.");
    return exit_bad_input;
  }
  if (arguments.update) {
    const bool drops = is_whole && unreadable == 0;
    write_file(arguments.baseline,
               run.baseline.text_with_flaws(run.all_flaws, drops ? UnmetEntries::drop : UnmetEntries::keep));
    run.say(fmt::format("Wrote {}{}.", arguments.baseline,
                        drops ? "" : ", and removed nothing, since other levels may need it"));
  }
  return unreadable > 0 ? exit_bad_input : errors > 0 && !arguments.update ? exit_found : exit_done;
}

}  // namespace tilescope::cli
