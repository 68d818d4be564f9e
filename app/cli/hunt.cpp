// `tilescope hunt` searches for faults, and shrinks them to cases.
#include "analysis/problem_case.hpp"
#include "base/text.hpp"
#include "cli/hunt_output.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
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
    const auto* known =
        std::ranges::find_if(feature_names, [&](const auto& entry) { return entry.first == trimmed(name); });
    if (known != feature_names.end()) {
      features.*known->second = true;
    } else if (trimmed(name) != "nothing") {
      fail("--with: expected {} or nothing, found {}",
           joined(names_of({true, true, true, true, true, true}), ", "), excerpt(name));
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

HuntReport wait_for_report(Hunt& hunt, Scheduler& scheduler, const std::string& label,
                           const std::stop_token& interrupt) {
  constexpr std::chrono::milliseconds interrupt_check{20};
  Progress progress;
  while (!scheduler.wait_until(Clock::now() + interrupt_check, [&] { return hunt.poll(); })) {
    if (interrupt.stop_requested()) hunt.stop();
    progress.show(label, hunt.progress());
  }
  return hunt.report();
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
    tell_measured(outcome.solver, outcome.report.measured);
    if (!arguments.output.empty()) {
      for (Problem& problem : outcome.report.problems) cases.save(problem);
    }
    if (arguments.json) {
      print_line(outcome_json(outcome, options));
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
