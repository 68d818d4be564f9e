#include "cli/hunt.hpp"

#include "hunt/hunt.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "hunt/claims.hpp"
#include "platform/system.hpp"
#include "platform/threads.hpp"
#include "play/explain.hpp"
#include "play/text_picture.hpp"
#include "scene/file/scene_file.hpp"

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

std::string fault_names() {
  std::vector<std::string> names;
  for (const VerdictInfo& info : verdict_infos) {
    if (info.is_fault) names.emplace_back(info.name);
  }
  return listed_in_words(names);
}

HuntOptions hunt_options(const HuntArguments& arguments) {
  HuntOptions options;
  options.mode = arguments.exhaustive ? HuntMode::exhaustive
                 : arguments.walk     ? HuntMode::walk
                                      : HuntMode::random;
  parse_sizes(arguments.size, options);
  options.speed = arguments.speed;
  const double moves = parse_number(arguments.moves).value_or(0);
  if (moves < 1 || moves > 1e18 || moves != std::floor(moves))
    fail("--moves: expected a whole number from 1 up, found {}", excerpt(arguments.moves));
  options.moves = static_cast<std::uint64_t>(moves);
  options.seed = arguments.seed;
  options.jobs = arguments.jobs > 0 ? arguments.jobs : core_count();
  if (!arguments.shard.empty()) {
    const std::vector<std::string_view> parts = split(arguments.shard, '/');
    const std::int64_t shard = parse_integer(parts.front()).value_or(-1);
    const std::int64_t shards = parse_integer(parts.back()).value_or(0);
    if (parts.size() != 2 || shards < 1 || shards > INT32_MAX || shard < 0 || shard > shards) {
      fail("--shard: expected I/N with I from 1 to N, found {}", excerpt(arguments.shard));
    }
    // 0/N means N/N, so CI systems that count from 0 cover the hunt too.
    options.shard = static_cast<unsigned>((shard + shards - 1) % shards);
    options.shards = static_cast<unsigned>(shards);
  }
  for (const std::string_view name : split(arguments.verdicts, ',')) {
    const std::optional<Verdict> verdict = verdict_from_name(trimmed(name));
    if (verdict && is_fault(*verdict)) {
      options.filter.wanted.push_back(*verdict);
    } else if (!name.empty()) {
      fail("--verdict: the faults are {}, not {}", fault_names(), excerpt(name));
    }
  }
  options.filter.least_by = arguments.least_by;
  return options;
}

std::string set_words(const HuntOptions& options, const std::string& level) {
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

/// Never over a different case, which may be one that the user has kept.
Path save_finding(const Finding& finding, const Path& folder) {
  const Lane& lane = finding.scene.lanes[0];
  std::string stem = "exec";
  if (lane.is<Builtin>()) stem = spec_of(solver_of(lane));
  if (!code_file_of(lane).empty()) stem = code_file_of(lane).stem().string();
  std::replace_if(
      stem.begin(), stem.end(),
      [](char c) {
        return simplified({&c, 1}).empty();
      },
      '-');
  for (int number = 1;; ++number) {
    Path path =
        folder / fmt::format("{}-{}-{}.scene.json", stem, name_of(finding.frame.judgement.verdict), number);
    const bool is_same = file_exists(path) && read_file(path) == scene_text(finding.scene, folder);
    if (is_name_taken(path) && !is_same) continue;
    save_scene(finding.scene, path);
    return path;
  }
}

struct SolverHunt {
  std::string solver;
  HuntReport report;
  std::vector<std::string> cases{};
};

std::string outcome_json(const SolverHunt& outcome, const HuntOptions& options, const std::string& set) {
  const HuntReport& report = outcome.report;
  JsonObject counts;
  for (const Verdict verdict : verdicts) {
    const std::uint64_t count = report.counts[verdict];
    if (count > 0) counts.count(name_of(verdict), count);
  }
  JsonObject object;
  object.text("solver", outcome.solver).count("moves", report.moves).raw("verdicts", counts.line());
  object.raw("cases", json_strings(outcome.cases)).count("faults", report.faults);
  object.number("safe_speed", safe_speed(report, options).value_or(NAN))
      .number("slowest_fault", report.slowest_fault.value_or(NAN));
  object.boolean("complete", report.end == HuntEnd::complete).text("set", set);
  return object.raw("caveats", json_strings(caveats(report))).line();
}

void print_table(const std::vector<SolverHunt>& outcomes, const HuntOptions& options) {
  std::vector<std::vector<std::string>> rows{{"solver", "moves", "faults", "rate"}};
  std::vector<Verdict> columns(verdicts.begin(), verdicts.end());
  std::erase(columns, Verdict::ok);
  for (const Verdict verdict : columns) rows[0].emplace_back(name_of(verdict));
  rows[0].emplace_back("safe speed");
  for (const auto& [solver, report, cases] : outcomes) {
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

void print_findings(const SolverHunt& outcome) {
  for (std::size_t index = 0; index < outcome.report.findings.size(); ++index) {
    const Finding& finding = outcome.report.findings[index];
    print_line(printable(fmt::format(
        "\n{}{}\n  {}{}", finding.scene.name, outcome.cases.empty() ? "" : "  " + outcome.cases[index],
        finding.scene.note, finding.frame.failure().empty() ? "" : "\n  " + finding.frame.failure())));
    write_standard_output(text_picture(*finding.scene.map, finding.frame));
  }
}

void print_outcomes(const std::vector<SolverHunt>& outcomes, const HuntOptions& options,
                    const std::string& set) {
  const auto is_complete = [](const SolverHunt& outcome) { return outcome.report.end == HuntEnd::complete; };
  const bool complete = std::all_of(outcomes.begin(), outcomes.end(), is_complete);
  print_line((complete ? "Tried " : "Not finished. It set out to try ") + set + ".");
  for (const SolverHunt& outcome : outcomes) print_findings(outcome);
  print_line("");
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
  const auto any = [&](auto has) {
    return std::any_of(outcomes.begin(), outcomes.end(),
                       [&](const SolverHunt& one) { return has(one.report); });
  };
  if (any([](const HuntReport& report) { return report.faults > 0; })) return exit_found;
  if (any([](const HuntReport& report) { return report.end == HuntEnd::stopped; })) return exit_interrupted;
  return any([](const HuntReport& report) { return !is_conclusive(report); }) ? exit_bad_input : exit_done;
}

}  // namespace

int hunt_command(const HuntArguments& arguments, const LevelArguments& level,
                 const SolverArguments& solvers) {
  const HuntOptions options = hunt_options(arguments);
  Scene scene;
  if (level.file.empty()) {
    const Vec2 tile = import_choices(level).tile.value_or(Layout().tile);
    validate(options, tile);
    scene.map = share(generated_level(options, tile));
  } else {
    scene = open_scene(level);
  }
  scene.boxes.clear();
  scene.follow = LaneId::none;
  const std::vector<ChosenLane> chosen = choose_lanes(scene, solvers);
  const StepperFactory make_stepper = prepare_solvers(scene, chosen, solvers);
  make_folder(arguments.output);
  if (!arguments.output.empty()) require_writable_folder(arguments.output);

  const std::string set = set_words(options, level.file.empty() ? "generated neighbourhoods" : "the level");
  const InterruptWatch interrupt;
  std::vector<SolverHunt> outcomes;
  const std::unique_ptr<Scheduler> scheduler = make_threaded_scheduler();
  for (const ChosenLane& one : chosen) {
    SolverHunt outcome{one.label(), {.end = HuntEnd::stopped}};
    if (!interrupt.token().stop_requested()) {
      Hunt hunt(*scheduler, scene.map, one.lane, options, make_stepper);
      outcome.report = wait_for_report(hunt, *scheduler, outcome.solver, interrupt.token());
    }
    for (const Finding& finding : outcome.report.findings) {
      if (!arguments.output.empty())
        outcome.cases.push_back(save_finding(finding, arguments.output).string());
    }
    if (arguments.json) {
      print_line(outcome_json(outcome, options, set));
      for (const std::string& caveat : caveats(outcome.report))
        tell(fmt::format("{}: {}", outcome.solver, caveat));
    }
    outcomes.push_back(std::move(outcome));
  }
  const int status = exit_status(outcomes);
  if (arguments.json) return status;
  print_outcomes(outcomes, options, set);
  if (status == exit_found && arguments.output.empty()) tell("-o DIR saves these faults as cases.");
  return status;
}

}  // namespace tilescope::cli
