#include "cli/run.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "play/explain.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope::cli {
namespace {

std::string trace_json(const Trace& trace) {
  std::vector<std::string> items;
  for (const Decision& decision : explain(trace)) {
    JsonObject object;
    object.text("kind", decision.kind);
    if (decision.cell) object.raw("cell", fmt::format("[{}, {}]", decision.cell->x, decision.cell->y));
    items.push_back(object.text("subject", decision.subject)
                        .text("numbers", decision.numbers)
                        .text("text", decision.sentence)
                        .line());
  }
  return json_list(items);
}

void print_trace(const Trace& trace) {
  for (const Decision& decision : explain(trace)) {
    std::vector<std::string> parts{decision.numbers, decision.sentence};
    std::erase(parts, "");
    print_line(printable(fmt::format("    {}: {}", decision.subject, joined(parts, ". "))));
  }
}

std::string run_json(const ChosenLane& chosen, const std::string& box, std::int64_t number,
                     const Frame& frame, const Trace* trace) {
  const LaneSpelling& spelling = chosen.lane.as_written;
  JsonObject object =
      frame_json(chosen.typed_spec.empty() ? spelling.spec : chosen.typed_spec, box, number, frame);
  if (!chosen.lane.name.empty()) object.text("lane", chosen.lane.name);
  if (!spelling.options.empty()) object.raw("options", JsonObject().members(spelling.options).line());
  if (trace != nullptr) object.raw("trace", trace_json(*trace));
  return object.line();
}

void print_lane(const RunArguments& arguments, const Scene& scene, ChosenLane chosen,
                const StepperFactory& make_stepper) {
  chosen.lane.as_written = spelling_of(chosen.lane);  // Once, and not for every frame.
  const std::string label = chosen.label();
  const auto print_frame = [&](const SceneBox& box, std::size_t count, const Frame& frame,
                               const Trace& trace) {
    const auto number = static_cast<std::int64_t>(count);
    if (arguments.json)
      return print_line(run_json(chosen, box.name, number, frame, arguments.trace ? &trace : nullptr));
    print_line(frame_line(label, box.name, number, frame));
    print_trace(trace);
  };
  FrameStream(scene, chosen.lane, make_stepper, arguments.trace ? Tracing::on : Tracing::off)
      .play(print_frame);
}

}  // namespace

int run_command(const RunArguments& arguments, const LevelArguments& level, const SolverArguments& solvers) {
  const Scene scene = open_scene(level);
  const std::vector<ChosenLane> chosen = choose_lanes(scene, solvers);
  at_place(level.file, [&] {
    const StepperFactory make_stepper = prepare_solvers(scene, chosen, solvers);
    if (box_frame_count(scene) == 0) tell(level.file + ": there is nothing to play, since no box has a move");
    for (const ChosenLane& one : chosen) print_lane(arguments, scene, one, make_stepper);
  });
  return exit_done;
}

}  // namespace tilescope::cli
