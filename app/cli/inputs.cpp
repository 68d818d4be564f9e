#include "cli/inputs.hpp"

#include <atomic>
#include <set>

#include "analysis/habits/measure_habits.hpp"
#include "analysis/habits/measuring_stepper.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "explore/replay_file.hpp"
#include "levels/import.hpp"
#include "platform/system.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/ranges.hpp"

namespace tilescope::cli {
namespace {

constexpr std::size_t most_printed = 65536;

ChosenLane choose_lane(const Scene& scene, const std::string& spec) {
  const Path here = full_path(".");
  const auto has_name = [&](const Lane& lane) { return !spec.empty() && lane.name == spec; };
  if (const auto named = std::ranges::find_if(scene.lanes, has_name); named != scene.lanes.end())
    return {*named};

  const Lane given = at_place("--solver", [&] { return parse_lane(spec, here); });
  // The very same words mean the scene's script too, if they name no file from here.
  const bool names_no_file = !code_file_of(given).empty() && !file_exists(code_file_of(given));
  const auto own = std::ranges::find_if(scene.lanes, [&](const Lane& lane) {
    return has_spec(lane, spec, here) || (names_no_file && spelling_of(lane).spec == spec);
  });
  ChosenLane chosen{own != scene.lanes.end() ? *own : given, spec};
  if (given.is<Builtin>()) chosen.lane.as_written = given.as_written;
  return chosen;
}

}  // namespace

Vec2 parse_pair(std::string_view text, std::string_view option, std::string_view example) {
  const std::size_t middle = text.find_first_of("xX,");
  const std::optional<double> x = parse_number(text.substr(0, middle));
  const std::optional<double> y =
      middle == std::string_view::npos ? std::nullopt : parse_number(text.substr(middle + 1));
  if (!x || !y) fail("{}: expected two numbers, such as {}, found {}", option, example, excerpt(text));
  return {*x, *y};
}

GivenBody given_body(const Arguments& arguments) {
  GivenBody body{.radius = arguments.radius, .habits = arguments.habits};
  if (!arguments.size.empty()) body.size = parse_pair(arguments.size, "--size");
  return body;
}

Baseline baseline_of(const Arguments& arguments) {
  // With --update it is read too, so that no other kind of file is replaced.
  if (arguments.update) require_writable(arguments.baseline);
  const bool is_read = !arguments.baseline.empty() && (!arguments.update || file_exists(arguments.baseline));
  return is_read ? Baseline(arguments.baseline) : Baseline();
}

Scene open_scene(const Arguments& arguments) {
  OpenedLevel opened = open_level(arguments.file, arguments.choices);
  for (const std::string& message : opened.messages) tell(message);
  return std::move(opened.scene);
}

std::vector<Path> case_files(const std::vector<std::string>& paths, Replays replays) {
  std::vector<Path> files;
  for (const Path path : paths) {
    if (!is_folder(path)) {
      files.push_back(path);
      continue;
    }
    FolderListing listing = list_tree(path);
    if (!listing.problem.empty()) fail("{}: cannot list this folder: {}", path.string(), listing.problem);
    std::sort(listing.entries.begin(), listing.entries.end());
    for (const Path& entry : listing.entries) {
      const std::string name = lowercase(entry.filename().string());
      if ((name.ends_with(".scene.json") || (replays == Replays::taken && is_replay_file(entry))) &&
          !name.starts_with("._") && !is_folder(entry))
        files.push_back(entry);
    }
  }
  return files;
}

std::string ChosenLane::label() const {
  return typed_spec.empty() ? name_of(lane) : typed_spec;
}

Lane with_options(Lane lane, const Arguments& arguments) {
  if (arguments.tolerance) lane.options.tolerance = arguments.tolerance;
  lane.options.habits = either(arguments.habits, lane.options.habits);
  if (arguments.timeout && runs_code(lane)) lane.options.timeout = arguments.timeout;
  return lane;
}

std::vector<ChosenLane> choose_lanes(const Scene& scene, const Arguments& arguments) {
  std::vector<ChosenLane> chosen;
  for (const std::string& spec : arguments.specs) chosen.push_back(choose_lane(scene, spec));
  if (arguments.specs.empty()) {
    for (const Lane& lane : scene.lanes) chosen.push_back({lane});
  }
  for (ChosenLane& one : chosen) one.lane = with_options(std::move(one.lane), arguments);
  return chosen;
}

std::vector<Lane> lanes_of(const std::vector<ChosenLane>& chosen) {
  return mapped(chosen, &ChosenLane::lane);
}

SolverLog solver_log() {
  const auto printed = std::make_shared<std::atomic<std::size_t>>();
  return [printed](const std::string& lane, LogKind kind, std::string_view text) {
    const std::size_t before = kind == LogKind::warning ? 0 : printed->fetch_add(text.size());
    if (before >= most_printed) return;
    for (const std::string_view line : lines_of(text.substr(0, most_printed - before)))
      tell(fmt::format("[{}] {}", lane, line));
    if (before + text.size() >= most_printed) tell(fmt::format("[{}] further output is left out", lane));
  };
}

StepperFactory prepare_solvers(const Scene& scene, const std::vector<ChosenLane>& chosen,
                               const Arguments& arguments, const SolverLog& log) {
  const auto consent = std::make_shared<Consent>();
  for (const ChosenLane& one : chosen) {
    if (!one.typed_spec.empty()) consent->allow(one.lane);
  }
  for (const Lane& lane : scene.lanes) {
    if (arguments.trust) consent->allow(lane);
  }
  StepperFactory make_stepper = stepper_factory(
      {.host_program = own_program(), .consent = consent, .log = log, .timeout = arguments.timeout});
  for (const ChosenLane& one : chosen) {
    refuse(substep_problem(scene, one.lane));
    const LanePlayer unused(scene, one.lane, make_stepper);
    if (const Path file = code_file_of(one.lane); !file.empty()) require_readable(file);
  }
  return make_stepper;
}

void measure_if_asked(const Scene& scene, std::vector<ChosenLane>& chosen, const Arguments& arguments,
                      const StepperFactory& make_stepper) {
  for (ChosenLane& one : chosen) {
    if (!arguments.measure_cases || one.lane.is<Builtin>()) continue;
    const GivenHabits measured = measure_habits_in(scene, one.lane, make_stepper);
    one.lane.options.habits = either(measured, one.lane.options.habits);
    tell_measured(one.label(), measured);
  }
}

StepperFactory measuring_by_default(const Scene& scene, const std::vector<ChosenLane>& chosen,
                                    const Arguments& arguments, const StepperFactory& make_stepper) {
  if (!arguments.measure_habits || arguments.measure_cases || !scene.expect->empty()) return make_stepper;
  // A picture with a fault map measures a lane twice.
  const auto told = std::make_shared<std::set<std::string>>();
  return measuring_habits(make_stepper, [chosen, told](const Lane& lane, const GivenHabits& habits) {
    const auto one =
        std::ranges::find(chosen, lane.source, [](const ChosenLane& it) { return it.lane.source; });
    const std::string label = one != chosen.end() ? one->label() : name_of(lane);
    if (told->insert(label).second) tell_measured(label, habits);
  });
}

}  // namespace tilescope::cli
