#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common.hpp"
#include "scene/explain.hpp"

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

}  // namespace

int run_command(const Arguments& arguments) {
  const Scene scene = open_and_tell(arguments.file, import_choices(arguments)).scene;
  const std::vector<Lane> lanes = lanes_for(scene, arguments, arguments.file);
  const StepperFactory make_stepper = steppers_for(arguments);
  at_place(arguments.file, [&] { require_runnable(scene, lanes, make_stepper); });
  if (box_frame_count(scene) == 0)
    tell(arguments.file + ": there is nothing to play, since no box has a move");

  for (const Lane& lane : lanes) {
    const std::string label = solver_label(lane);
    const auto print_frame = [&](const SceneBox& box, std::size_t number, const Frame& frame,
                                 const Trace& trace) {
      if (!arguments.json) {
        print_line(frame_line(label, box.name, static_cast<std::int64_t>(number), frame));
        print_trace(trace);
        return;
      }
      JsonObject object = frame_json(lane.label.empty() ? lane.spec : lane.label, box.name,
                                     static_cast<std::int64_t>(number), frame);
      if (!lane.id.empty()) object.text("lane", lane.id);
      if (!lane.options.empty()) object.raw("options", JsonObject().members(lane.options).line());
      if (arguments.trace) object.raw("trace", trace_json(trace));
      print_line(object.line());
    };
    at_place(arguments.file, [&] { play_lane(scene, lane, make_stepper, arguments.trace, print_frame); });
  }
  return exit_done;
}

}  // namespace tilescope::cli
