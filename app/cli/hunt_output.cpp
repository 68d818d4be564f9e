#include "cli/hunt_output.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "hunt/claims.hpp"

namespace tilescope::cli {
namespace {

std::string set_words(const HuntOptions& options) {
  const std::string_view generated =
      options.vary ? "varied generated neighbourhoods" : "generated neighbourhoods";
  const std::string_view level = options.is_generated ? generated : "the level";
  const std::string box = box_words(options);
  const std::string shard =
      options.shards > 1 ? fmt::format(", shard {} of {}", options.shard + 1, options.shards) : "";
  if (options.mode == HuntMode::exhaustive) {
    return fmt::format(
        "every whole-pixel start at which a {} is free and inside {}, with every whole-pixel move of "
        "|dx|, |dy| <= {}, the zero move included{}",
        box, level, brief(std::floor(options.speed)), shard);
  }
  return fmt::format("{} of a {} in {}, |dx|, |dy| <= {}, seed {}{}",
                     options.mode == HuntMode::walk ? "walks" : "random moves", box, level,
                     brief(options.speed), options.seed, shard);
}

std::vector<std::string> case_paths(const HuntReport& report) {
  std::vector<std::string> paths;
  for (const Problem& problem : report.problems) {
    for (const Occurrence& occurrence : problem.occurrences) paths.push_back(occurrence.case_path);
  }
  std::erase(paths, "");
  return paths;
}

std::string finding_json(const Problem& problem) {
  using Role = Occurrence::Role;
  const auto path_json = [&](Role role) {
    const Occurrence* found = problem.find(role);
    return found == nullptr || found->case_path.empty() ? "null" : json_string(found->case_path);
  };
  const Occurrence* worst = problem.find(Role::worst);
  JsonObject object;
  add_problem(object, problem);
  object.count("drills", problem.count.drills).boolean("estimated", problem.count.is_estimate);
  object.number("worst_by", worst != nullptr ? worst->fault().by : problem.frame()->judgement.by);
  object.raw("case", path_json(Role::smallest)).raw("worst_case", path_json(Role::worst));
  return object.raw("lead_up_case", path_json(Role::lead_up)).line();
}

void print_table(const std::vector<SolverHunt>& outcomes, const HuntOptions& options) {
  std::vector<std::vector<std::string>> rows{{"solver", "moves", "faults", "rate"}};
  std::vector<Verdict> columns(verdicts.begin(), verdicts.end());
  std::erase_if(columns, [&](Verdict verdict) {
    const auto lacks_it = [&](const SolverHunt& outcome) { return outcome.report.counts[verdict] == 0; };
    return verdict == Verdict::ok || (verdict > Verdict::snagged && std::ranges::all_of(outcomes, lacks_it));
  });
  for (const Verdict verdict : columns) rows[0].emplace_back(name_of(verdict));
  rows[0].emplace_back("safe speed");
  for (const auto& [solver, report] : outcomes) {
    const double rate = 100 * static_cast<double>(report.faults) /
                        static_cast<double>(std::max<std::uint64_t>(report.moves, 1));
    rows.push_back({printable(solver), with_commas(report.moves), with_commas(report.faults),
                    report.moves == 0 ? "-" : fmt::format("{:.3g}%", rate)});
    for (const Verdict verdict : columns) rows.back().push_back(with_commas(report.counts[verdict]));
    rows.back().push_back(safe_speed_words(report, options));
  }
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      std::size_t width = 0;
      for (const std::vector<std::string>& other : rows) width = std::max(width, other[column].size());
      line +=
          column == 0 ? fmt::format("{:<{}}", row[0], width) : fmt::format("  {:>{}}", row[column], width);
    }
    print_line(line);
  }
}

}  // namespace

std::string outcome_json(const SolverHunt& outcome, const HuntOptions& options) {
  const HuntReport& report = outcome.report;
  JsonObject counts;
  for (const Verdict verdict : verdicts) {
    const std::uint64_t count = report.counts[verdict];
    if (count > 0) counts.count(name_of(verdict), count);
  }
  JsonObject object;
  object.text("solver", outcome.solver).count("moves", report.moves).raw("verdicts", counts.line());
  object.raw("cases", json_strings(case_paths(report))).count("faults", report.faults);
  object.number("safe_speed", safe_speed(report, options).value_or(NAN))
      .number("slowest_fault", report.slowest_fault.value_or(NAN));
  object.boolean("complete", report.end == HuntEnd::complete).text("set", set_words(options));
  object.raw("caveats", json_strings(caveats(report))).raw("habits", habits_json(as_given(report.habits)));
  object.raw("findings", json_list(mapped(report.problems, finding_json)))
      .raw("with", json_strings(names_of(report.features)));
  return object.line();
}

void print_outcomes(const std::vector<SolverHunt>& outcomes, const HuntOptions& options) {
  const auto is_complete = [](const SolverHunt& outcome) { return outcome.report.end == HuntEnd::complete; };
  const bool complete = std::ranges::all_of(outcomes, is_complete);
  print_line((complete ? "Tried " : "Not finished. It set out to try ") + set_words(options) + ".");
  for (const SolverHunt& outcome : outcomes) {
    if (const std::vector<std::string> names = names_of(outcome.report.features); !names.empty())
      print_line(printable(fmt::format("For {}, that is with {}.", outcome.solver, listed_in_words(names))));
  }
  print_line("");
  for (const SolverHunt& outcome : outcomes) {
    for (const Problem& problem : outcome.report.problems) print_problem(problem, outcome.solver);
  }
  print_table(outcomes, options);
  for (const SolverHunt& outcome : outcomes) {
    for (const std::string& caveat : caveats(outcome.report))
      print_line(printable(fmt::format("{}: {}", outcome.solver, caveat)));
  }
  const auto has_safe_speed = [&](const SolverHunt& outcome) {
    return safe_speed(outcome.report, options).has_value();
  };
  if (std::ranges::none_of(outcomes, has_safe_speed)) return;
  if (options.mode != HuntMode::exhaustive) {
    print_line("The safe speed holds for the moves tried; --exhaustive settles it for whole pixels.");
  } else if (options.shards > 1) {
    print_line("The safe speed holds for this shard; the lowest of all shards holds for the level.");
  }
}

}  // namespace tilescope::cli
