// `tilescope hunt` searches for faults, and shrinks them to cases.
#include "analysis/problem_case.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "hunt/claims.hpp"
#include "hunt/levels.hpp"
#include "platform/system.hpp"
#include "platform/threads.hpp"

namespace tilescope::cli {
namespace {

/// The two ends of "4-8" or "4..8", or one text twice.
std::pair<std::string_view, std::string_view> range_ends(std::string_view text) {
  for (const std::string_view mark : {"..", "-", ":"}) {
    const std::size_t at = text.find(mark, 1);
    if (at != std::string_view::npos && text[at - 1] != 'e')
      return {text.substr(0, at), text.substr(at + mark.size())};
  }
  return {text, text};
}

/// "12x24", "8x8-16x32" or "8-16x8-32".
void parse_sizes(std::string_view text, HuntOptions& options) {
  const std::string lower = lowercase(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  std::pair<std::string, std::string> ends(range_ends(text));
  if (sides.size() == 2) {
    const auto width = range_ends(sides[0]);
    const auto height = range_ends(sides[1]);
    ends = {fmt::format("{}x{}", width.first, height.first),
            fmt::format("{}x{}", width.second, height.second)};
  }
  options.least_size = parse_pair(ends.first, "--size");
  options.most_size = parse_pair(ends.second, "--size");
}

Features parse_features(std::string_view list) {
  Features features;
  for (const std::string_view name : split(list, ',')) {
    const auto* known = std::find_if(feature_names.begin(), feature_names.end(),
                                     [&](const auto& entry) { return entry.first == trimmed(name); });
    if (known != feature_names.end()) {
      features.*known->second = true;
    } else if (trimmed(name) != "nothing") {
      fail("--with: expected {} or nothing, found {}", joined(names_of({true, true, true, true, true}), ", "),
           excerpt(name));
    }
  }
  return features;
}

HuntOptions hunt_options(const Arguments& arguments) {
  const HuntArguments& own = arguments.hunt;
  HuntOptions options = own.options;
  options.filter = arguments.filter;
  options.is_generated = arguments.file.empty();
  options.measure_habits = arguments.measure_habits;
  parse_sizes(arguments.size, options);
  const double moves = parse_number(own.moves).value_or(0);
  if (moves < 1 || moves > 1e18 || moves != std::floor(moves))
    fail("--moves: expected a whole number from 1 up, found {}", excerpt(own.moves));
  options.moves = static_cast<std::uint64_t>(moves);
  if (!own.shard.empty()) {
    const std::vector<std::string_view> parts = split(own.shard, '/');
    const std::int64_t shard = parse_integer(parts.front()).value_or(-1);
    const std::int64_t shards = parse_integer(parts.back()).value_or(0);
    if (parts.size() != 2 || shards < 1 || shards > INT32_MAX || shard < 0 || shard > shards) {
      fail("--shard: expected I/N with I from 1 to N, found {}", excerpt(own.shard));
    }
    // 0/N means N/N, so CI systems that count from 0 cover the hunt too.
    options.shard = static_cast<unsigned>((shard + shards - 1) % shards);
    options.shards = static_cast<unsigned>(shards);
  }
  if (!own.features.empty()) options.features = parse_features(own.features);
  return options;
}

std::string set_words(const HuntOptions& options) {
  const std::string_view generated =
      options.vary ? "varied generated neighbourhoods" : "generated neighbourhoods";
  const std::string_view level = options.is_generated ? generated : "the level";
  const std::string box = size_words(options);
  const std::string shard =
      options.shards > 1 ? fmt::format(", shard {} of {}", options.shard + 1, options.shards) : "";
  if (options.mode == HuntMode::exhaustive) {
    return fmt::format(
        "every whole-pixel start at which a {} box is free and inside {}, with every whole-pixel move of "
        "|dx|, |dy| <= {}, the zero move included{}",
        box, level, brief(std::floor(options.speed)), shard);
  }
  return fmt::format("{} of a {} box in {}, |dx|, |dy| <= {}, seed {}{}",
                     options.mode == HuntMode::walk ? "walks" : "random moves", box, level,
                     brief(options.speed), options.seed, shard);
}

void print_progress(const std::string& label, double done, Clock::duration spent, bool fancy) {
  if (done == 0) return;
  const double seconds_left = std::chrono::duration<double>(spent).count() * (1 - done) / done;
  const std::string state =
      fmt::format("{}: {:.0f}%, about {:.0f} s left", printable(label), 100 * done, seconds_left);
  const std::string bar(static_cast<std::size_t>(done * 24), '#');
  std::fputs((fancy ? fmt::format("\r\x1b[K[{:<24}] {}", bar, state) : state + "\n").c_str(), stderr);
}

HuntReport wait_for_report(Hunt& hunt, Scheduler& scheduler, const std::string& label,
                           const std::stop_token& interrupt) {
  constexpr std::chrono::milliseconds interrupt_check{20};
  const bool fancy = is_fancy_terminal(stderr);
  const std::chrono::milliseconds progress_period(fancy ? 200 : 30000);
  const Clock::time_point start = Clock::now();
  Clock::time_point progress_due = start + progress_period;
  while (!scheduler.wait_until(Clock::now() + interrupt_check, [&] { return hunt.poll(); })) {
    if (interrupt.stop_requested()) hunt.stop();
    if (Clock::now() < progress_due) continue;
    progress_due += progress_period;
    print_progress(label, hunt.progress(), Clock::now() - start, fancy);
  }
  if (fancy) std::fputs("\r\x1b[K", stderr);
  return hunt.report();
}

struct SolverHunt {
  std::string solver;
  HuntReport report;
};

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
    return verdict == Verdict::ok ||
           (verdict > Verdict::snagged && std::all_of(outcomes.begin(), outcomes.end(), lacks_it));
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
  if (!report.advice) return object.line();
  const JsonObject advice = JsonObject()
                                .raw("habits", habits_json(report.advice->habits))
                                .count("faults_left", report.advice->faults_left);
  return object.raw("advice", advice.line()).line();
}

void print_outcomes(const std::vector<SolverHunt>& outcomes, const HuntOptions& options) {
  const auto is_complete = [](const SolverHunt& outcome) { return outcome.report.end == HuntEnd::complete; };
  const bool complete = std::all_of(outcomes.begin(), outcomes.end(), is_complete);
  for (const SolverHunt& outcome : outcomes) {
    if (outcome.report.advice) print_line(habit_advice_line(outcome.solver, *outcome.report.advice) + "\n");
  }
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
  if (std::none_of(outcomes.begin(), outcomes.end(), has_safe_speed)) return;
  if (options.mode != HuntMode::exhaustive) {
    print_line("The safe speed holds for the moves tried; --exhaustive settles it for whole pixels.");
  } else if (options.shards > 1) {
    print_line("The safe speed holds for this shard; the lowest of all shards holds for the level.");
  }
}

int exit_status(const std::vector<SolverHunt>& outcomes) {
  int status = exit_done;
  for (const auto& [solver, report] : outcomes) {
    if (report.faults + report.drill_faults > 0) return exit_found;
    if (report.end == HuntEnd::stopped) status = exit_interrupted;
    if (status == exit_done && !is_conclusive(report)) status = exit_bad_input;
  }
  return status;
}

}  // namespace

int hunt_command(const Arguments& arguments) {
  const HuntOptions options = hunt_options(arguments);
  Scene scene;
  if (options.is_generated) {
    const Vec2 tile = arguments.choices.tile.value_or(Layout().tile);
    validate(options, tile);
    scene.map = share(generated_level(options, tile));
  } else {
    scene = open_scene(arguments);
  }
  scene.boxes.clear();
  scene.follow = LaneId::none;
  const std::vector<ChosenLane> chosen = choose_lanes(scene, arguments);
  const StepperFactory make_stepper = prepare_solvers(scene, chosen, arguments);
  make_folder(arguments.output);
  if (!arguments.output.empty()) require_writable_folder(arguments.output);

  const InterruptWatch interrupt;
  std::vector<SolverHunt> outcomes;
  CaseFolder cases(arguments.output);
  const std::unique_ptr<Scheduler> scheduler = make_threaded_scheduler();
  for (const ChosenLane& one : chosen) {
    SolverHunt outcome{one.label(), {.end = HuntEnd::stopped}};
    if (!interrupt.token().stop_requested()) {
      Hunt hunt(*scheduler, {scene.map, scene.solids}, one.lane, options, make_stepper);
      outcome.report = wait_for_report(hunt, *scheduler, outcome.solver, interrupt.token());
    }
    if (options.measure_habits && runs_code(one.lane))
      tell_measured(outcome.solver, as_given(outcome.report.habits));
    if (!arguments.output.empty()) {
      for (Problem& problem : outcome.report.problems) cases.save(problem);
    }
    if (arguments.json) {
      print_line(outcome_json(outcome, options));
      if (outcome.report.advice) tell(habit_advice_line(outcome.solver, *outcome.report.advice));
      for (const std::string& caveat : caveats(outcome.report))
        tell(fmt::format("{}: {}", outcome.solver, caveat));
    }
    outcomes.push_back(std::move(outcome));
  }
  const int status = exit_status(outcomes);
  if (arguments.json) return status;
  print_outcomes(outcomes, options);
  if (status == exit_found && arguments.output.empty()) tell("-o DIR saves these faults as cases.");
  return status;
}

}  // namespace tilescope::cli
