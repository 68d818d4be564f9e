#include "cli/common.hpp"

#include <atomic>

#include "base/error.hpp"
#include "base/text.hpp"
#include "external/external.hpp"
#include "platform/system.hpp"
#include "scene/explain.hpp"
#include "scene/names.hpp"
#include "scene/ranges.hpp"

namespace tilescope::cli {
namespace {

constexpr std::size_t most_printed = 65536;

}  // namespace

void print_line(std::string_view text) {
  write_standard_output(text);
  write_standard_output("\n");
}

void tell(std::string_view text) {
  std::fflush(stdout);
  std::fputs((printable(text) + "\n").c_str(), stderr);
}

std::string coloured(std::string_view text, bool good) {
  return is_fancy_terminal(stdout) ? fmt::format("\x1b[{}m{}\x1b[0m", good ? 32 : 31, text)
                                   : std::string(text);
}

Vec2 parse_pair(std::string_view text, std::string_view option) {
  const std::size_t middle = text.find_first_of("xX,");
  const std::optional<double> x = parse_number(text.substr(0, middle));
  const std::optional<double> y =
      middle == std::string_view::npos ? std::nullopt : parse_number(text.substr(middle + 1));
  if (!x || !y)
    fail("{}: expected two numbers, such as {}, found {}", option, option == "--origin" ? "0,480" : "16x24",
         excerpt(text));
  return {*x, *y};
}

ImportChoices import_choices(const Arguments& arguments) {
  ImportChoices choices = arguments.choices;
  if (arguments.tile.empty()) return choices;
  choices.tile = parse_pair(arguments.tile, "--tile");
  at_place("--tile", [&] { refuse(tile_problem(*choices.tile)); });
  return choices;
}

GameSpace game_space(const Arguments& arguments) {
  const auto anchor =
      std::find(anchor_names.begin(), anchor_names.end(), arguments.anchor) - anchor_names.begin();
  if (!(arguments.scale > 0 && std::isfinite(arguments.scale))) fail("--scale: it must be a number above 0");
  return {static_cast<BoxAnchor>(anchor), arguments.y_up, arguments.scale,
          arguments.origin.empty() ? std::nullopt : std::optional(parse_pair(arguments.origin, "--origin"))};
}

OpenedLevel open_and_tell(const Path& path, const ImportChoices& choices) {
  return told(open_level(path, choices));
}

OpenedLevel told(OpenedLevel opened) {
  for (const std::string& message : opened.messages) tell(message);
  return opened;
}

void check_output(const Arguments& arguments, OutputKind kind, const Scene& scene,
                  const std::vector<Lane>& lanes) {
  protect_inputs(arguments.output, scene, arguments.file, lanes);
  require_replaceable(arguments.output, kind);
}

std::vector<Lane> lanes_for(const Scene& scene, const Arguments& arguments, const Path& path) {
  std::vector<Lane> lanes = choose_lanes(scene, arguments.solvers);
  for (Lane& lane : lanes) {
    if (arguments.tolerance) lane.tolerance = arguments.tolerance;
    // As an option of the lane, so that a saved case keeps it.
    if (arguments.timeout && runs_code(lane)) set_option(lane, "timeout", exact(*arguments.timeout));
    at_place(path.string(), [&] { refuse(substep_problem(scene, lane)); });
  }
  return lanes;
}

StepperFactory steppers_for(const Arguments& arguments) {
  const auto log = [printed = std::make_shared<std::atomic<std::size_t>>()](const std::string& lane,
                                                                            std::string_view text) {
    const std::size_t before = text.starts_with("warning: ") ? 0 : printed->fetch_add(text.size());
    if (before >= most_printed) return;
    for (const std::string_view line : lines_of(text.substr(0, most_printed - before)))
      tell(fmt::format("[{}] {}", lane, line));
    if (before + text.size() >= most_printed) tell(fmt::format("[{}] further output is left out", lane));
  };
  return stepper_factory({own_program(), log, arguments.trust, arguments.timeout});
}

void require_runnable(const Scene& scene, const std::vector<Lane>& lanes,
                      const StepperFactory& make_stepper) {
  for (const Lane& lane : lanes) {
    if (!runs_code(lane) && scene.follow.empty()) continue;
    const LanePlayer unused(scene, lane, make_stepper);
    if (!script_of(lane).empty()) require_readable(script_of(lane));
  }
}

std::string solver_label(const Lane& lane) {
  return lane.label.empty() ? name_of(lane) : lane.label;
}

JsonObject frame_json(std::string_view solver, std::string_view box, std::int64_t number,
                      const Frame& frame) {
  JsonObject object;
  object.text("solver", solver).text("box", box).raw("frame", std::to_string(number));
  object.pair("from", frame.start().at).pair("move", frame.query.step.move).pair("to", frame.result.at);
  object.text("verdict", name_of(frame.judgement.verdict)).number("by", frame.judgement.by);
  if (frame.result.tried) object.pair("tried", *frame.result.tried);
  if (frame.result.blocked != 0)
    object.raw("blocked", json_strings(names_in(frame.result.blocked, side_names)));
  if (const std::string failure = frame.failure(); !failure.empty()) object.text("error", failure);
  return object;
}

std::string frame_line(std::string_view solver, std::string_view box, std::int64_t number,
                       const Frame& frame) {
  const std::string failure = frame.failure();
  const std::string verdict = verdict_label(frame.judgement);
  return printable(fmt::format("{:<10} {} frame {}: {} + {} -> {}  ", solver, box, number,
                               brief(frame.start().at), brief(frame.query.step.move),
                               brief(frame.result.at))) +
         (is_fault(frame.judgement.verdict) ? coloured(verdict, false) : verdict) +
         (failure.empty() ? "" : ": " + printable(failure));
}

}  // namespace tilescope::cli
