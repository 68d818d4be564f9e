#include <fmt/core.h>

#include "editor/documents.hpp"
#include "editor/panels.hpp"
#include "editor/widgets.hpp"
#include "render/icons.hpp"

namespace tilescope {
namespace {

/// Hunts in the first of `lanes`, and then goes on with the rest.
void hunt_next(Editor& editor, MapRef map, std::vector<Lane> lanes) {
  HuntState& state = editor.hunt;
  state.progress = nullptr;
  if (lanes.empty() || state.stop.stop_requested()) return;
  state.progress = std::make_shared<HuntProgress>();
  state.started = Clock::now();
  state.running_lane = title_of(lanes[0]);
  start_job(editor, "",
            [map = std::move(map), lanes = std::move(lanes), options = state.reported_options,
             progress = state.progress, stop = state.stop,
             make_stepper = editor.make_stepper](const std::stop_token& closing) mutable -> Finish {
              const std::stop_callback pass_on(closing, [&] { stop.request_stop(); });
              try {
                return [map, lanes,
                        report = hunt(map, lanes[0], options, make_stepper, *progress, stop.get_token())](
                           Editor& on) {
                  on.hunt.reports.emplace_back(title_of(lanes[0]), report);
                  hunt_next(on, map, {lanes.begin() + 1, lanes.end()});
                };
              } catch (const std::exception& error) {
                return [message = std::string(error.what())](Editor& on) {
                  on.hunt.progress = nullptr;
                  show_error(on, message);
                };
              }
            });
}

void start_hunt(Editor& editor) {
  HuntState& state = editor.hunt;
  const Vec2 tile = editor.scene().map->layout().tile;
  validate(state.options, tile);
  std::vector<Lane> lanes = editor.runnable->lanes;
  std::erase_if(lanes,
                [](const Lane& lane) { return kind_of(lane) == LaneKind::recording || !lane.trusted; });
  state.reported_options = state.options;
  // One core is left for the window.
  state.reported_options.jobs = std::max(2U, std::thread::hardware_concurrency()) - 1;
  state.reports.clear();
  state.stop = {};
  hunt_next(editor, state.generated ? share(generated_level(state.options, tile)) : editor.scene().map,
            std::move(lanes));
}

void draw_hunt_fields(Editor& editor) {
  HuntState& state = editor.hunt;
  HuntOptions& options = state.options;
  std::size_t where = state.generated ? 1 : 0;
  choice_field(editor, "Where", {"This map", "Generated tiles"}, where);
  state.generated = where == 1;
  auto mode = static_cast<std::size_t>(options.mode);
  choice_field(editor, "How", {"Random moves", "Walking", "Every move"}, mode);
  tooltip(
      "Walking feeds each result back in, to reach faults that build up. Every move means whole pixels, "
      "counted exactly.");
  options.mode = static_cast<HuntMode>(mode);
  number_field(editor, "Speed", options.speed);
  tooltip("The most |dx| and |dy| of a move.");
  if (!ImGui::TreeNodeEx("More", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
  ImGui::Checkbox("The selected box's size", &state.follow_box);
  if (!state.follow_box) {
    pair_field(editor, "Size from", options.least_size);
    pair_field(editor, "Size to", options.most_size);
  }
  if (std::array moves{static_cast<Index>(options.moves)}; count_field(editor, "Moves", moves))
    options.moves = static_cast<std::uint64_t>(std::max<Index>(moves[0], 1));
  if (std::array seed{static_cast<Index>(options.seed)}; count_field(editor, "Seed", seed))
    options.seed = static_cast<std::uint64_t>(seed[0]);
  constexpr std::array faults{Verdict::embedded, Verdict::ejected, Verdict::tunneled, Verdict::snagged};
  std::vector<std::string> names{"Every fault"};
  for (const Verdict verdict : faults) names.emplace_back(name_of(verdict));
  auto kind = static_cast<std::size_t>(
      options.filter.wanted.empty()
          ? 0
          : std::find(faults.begin(), faults.end(), options.filter.wanted[0]) - faults.begin() + 1);
  if (choice_field(editor, "Only", names, kind))
    options.filter.wanted = kind == 0 ? std::vector<Verdict>() : std::vector{faults[kind - 1]};
  number_field(editor, "At least", options.filter.least_by);
  tooltip("Smaller faults are let pass, for games that want corners to nudge.");
}

void open_finding(Editor& editor, Scene scene) {
  // Beside a solver that gets it right.
  if (identity_of(scene.lanes[0]) != "swept") scene.lanes.push_back({.spec = "swept"});
  after_asking(editor, [found = std::move(scene)](Editor& on) {
    show_scene(on, found);
    trust(on, found.lanes[0]);
  });
}

void draw_report(Editor& editor, const std::string& title, const HuntReport& report, int& id) {
  ImGui::Separator();
  wrapped(title, 0, editor.look.fonts.bold);
  const std::optional<double> safe = safe_speed(report, editor.hunt.reported_options);
  const double rate = 100 * static_cast<double>(report.faults) /
                      static_cast<double>(std::max<std::uint64_t>(report.moves, 1));
  wrapped(report.faults == 0 ? fmt::format("{} No fault in {}", icon::check, counted(report.moves, "move"))
                             : fmt::format("{:.3g}% of {} fail. Safe speed: {}", rate,
                                           counted(report.moves, "move"), safe ? brief(*safe) : "none"),
          report.faults == 0 ? editor.theme().of(Verdict::ok) : editor.theme().muted);
  for (const Finding& finding : report.findings) {
    const bool is_open = editor.scene().map == finding.scene.map;
    if (list_row(editor, id++, verdict_label(finding.frame.judgement), is_open,
                 counted(finding.walls, "wall")))
      open_finding(editor, finding.scene);
    tooltip(finding.scene.note + "\nClick to open it as a case.");
  }
}

}  // namespace

void draw_hunt_panel(Editor& editor) {
  HuntState& state = editor.hunt;
  if (state.follow_box && selected_box(editor) != nullptr)
    state.options.least_size = state.options.most_size = selected_box(editor)->box.size;
  draw_hunt_fields(editor);
  if (!state.progress) {
    if (toggle_button(editor, fmt::format("{}  Hunt in every lane###hunt", icon::search), true))
      attempt(editor, [&] { start_hunt(editor); });
    if (state.reports.empty())
      wrapped("Tries the box all over the map, and shrinks each kind of fault to a small case.",
              editor.theme().muted);
  } else {
    if (ImGui::Button("Stop")) state.stop.request_stop();
    ImGui::SameLine();
    const double done = state.progress->fraction();
    const double left = std::chrono::duration<double>(Clock::now() - state.started).count() * (1 - done) /
                        std::max(done, 1e-9);
    ImGui::ProgressBar(static_cast<float>(done), {-FLT_MIN, 0}, "");
    one_line(editor,
             done > 0 ? fmt::format("{:.0f} s left: {}", left, state.running_lane) : state.running_lane,
             editor.theme().muted);
  }
  for (int id = 0; const auto& [title, report] : state.reports) draw_report(editor, title, report, id);
}

}  // namespace tilescope
