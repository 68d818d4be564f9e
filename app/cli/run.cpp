// `tilescope run` plays a scene and prints each frame.
#include "analysis/checks/lane_checks.hpp"
#include "analysis/explain.hpp"
#include "analysis/lane_diagnoser.hpp"
#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope::cli {
namespace {

std::string frame_line(std::string_view solver, std::string_view box, std::int64_t number,
                       const Frame& frame) {
  const std::string failure = frame.failure();
  const double by = frame.judgement.by;
  const std::string verdict = verdict_label(frame.judgement);
  const Frame& last = frame.last();
  std::string more = frame.steps ? step_suffix(frame) : "";
  if (frame.judgement.doubt > Doubt::bare_unknown)
    more += fmt::format(": {}", doubt_words(frame.judgement.doubt));
  if (frame.first().query.step.wanted_size) more += ", size " + brief_size(last.end().size);
  if (last.result.crushed) more += ", crushed";
  return printable(fmt::format("{:<10} {} frame {}: {} + {} -> {}  ", solver, box, number,
                               brief(frame.first().start().at, by), brief(last.query.step.move, by),
                               brief(last.result.at, by))) +
         (is_fault(frame.judgement.verdict) ? coloured(verdict, false) : verdict) + more +
         (failure.empty() ? "" : ": " + printable(failure));
}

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

void print_diagnosis(const Diagnosis& diagnosis) {
  std::vector<std::string> lines = sentences_of(diagnosis);
  lines.front().insert(0, fmt::format("{}: ", name_of(diagnosis.cause)));
  for (const std::string& line : lines) print_line("  " + printable(line));
}

std::string run_json(const ChosenLane& chosen, const std::string& box, std::int64_t number,
                     const Frame& frame, const Trace* trace, const std::optional<Diagnosis>& diagnosis,
                     const std::optional<Stoppage>& stop) {
  const LaneSpelling& spelling = chosen.lane.as_written;
  JsonObject object =
      frame_json(chosen.typed_spec.empty() ? spelling.spec : chosen.typed_spec, box, number, frame);
  if (!chosen.lane.name.empty()) object.text("lane", chosen.lane.name);
  if (!spelling.options.empty()) object.raw("options", JsonObject().members(spelling.options).line());
  if (diagnosis) add_diagnosis(object, *diagnosis);
  if (stop) object.raw("contact", stop_json(*stop));
  if (trace != nullptr) object.raw("trace", trace_json(*trace));
  return object.line();
}

void print_lane(const Arguments& arguments, const Scene& scene, ChosenLane chosen,
                const StepperFactory& make_stepper, const Origins* origins) {
  chosen.lane.as_written = spelling_of(chosen.lane);  // Once, and not for every frame.
  const std::string label = chosen.label();
  FrameStream stream(scene, chosen.lane, make_stepper, arguments.trace ? Tracing::on : Tracing::off);
  LaneDiagnoser diagnoser(chosen.lane, make_stepper);
  LaneChecks checks(scene, chosen.lane);
  Frame before;
  Frame first_fault;
  stream.play([&](const SceneBox& box, std::size_t count, Frame frame, const Trace& trace) {
    const bool goes_on = count > 1 && stays_in_wall(before, frame);
    if (!goes_on) first_fault = frame;
    before = frame;
    std::optional<Diagnosis> diagnosis;
    if (const auto symptom = checks.add(box, count, frame, stream.settings())) {
      frame.judgement = symptom->ruling;
      diagnosis = symptom->diagnosis;
    } else if (is_fault(frame.judgement.verdict)) {
      diagnosis = diagnoser.diagnose(scene, frame, first_fault, stream.settings());
    }

    const auto number = static_cast<std::int64_t>(count);
    const bool names_stop = arguments.json || (arguments.trace && origins != nullptr);
    const std::optional<Stoppage> stop =
        names_stop ? stop_of(*scene.map, frame, stream.settings(), origins) : std::nullopt;
    if (arguments.json)
      return print_line(
          run_json(chosen, box.name, number, frame, arguments.trace ? &trace : nullptr, diagnosis, stop));
    print_line(frame_line(label, box.name, number, frame));
    print_trace(trace);
    if (stop) print_line("    " + printable(stop_sentence(*stop)));
    // The line above has an error's message already.
    if (diagnosis && diagnosis->cause != Cause::error) print_diagnosis(*diagnosis);
  });
}

}  // namespace

int run_command(const Arguments& arguments) {
  const Scene scene = open_scene(arguments);
  std::vector<ChosenLane> chosen = choose_lanes(scene, arguments);
  at_place(arguments.file, [&] {
    const StepperFactory make_stepper = prepare_solvers(scene, chosen, arguments);
    measure_if_asked(scene, chosen, arguments, make_stepper);
    if (box_frame_count(scene) == 0)
      tell(arguments.file + ": there is nothing to play, since no box has a move");
    const StepperFactory measuring = measuring_by_default(scene, chosen, arguments, make_stepper);
    const SubjectRef level =
        scene.source && (arguments.json || arguments.trace) ? subject_if_there(*scene.source) : nullptr;
    for (const ChosenLane& one : chosen)
      print_lane(arguments, scene, one, measuring, level ? level->origins.get() : nullptr);
  });
  return exit_done;
}

}  // namespace tilescope::cli
