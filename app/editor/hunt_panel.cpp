#include <fmt/format.h>

#include "editor/hunting.hpp"
#include "editor/panels.hpp"
#include "editor/widgets.hpp"
#include "hunt/claims.hpp"
#include "render/icons.hpp"

namespace tilescope {
namespace {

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

std::string report_caption(const HuntState& state) {
  const HuntOptions& options = state.reported_options;
  return fmt::format("In {}, at size {} and speed {}:", state.reported_place, size_words(options),
                     brief(options.speed));
}

void draw_report(Editor& editor, const LaneHunt& done, int& id) {
  const HuntReport& report = done.report;
  ImGui::Separator();
  wrapped(done.title, 0, editor.look.fonts.bold);
  if (!done.error.empty()) return wrapped(printable(done.error), editor.theme().of(Verdict::invalid));
  const std::vector<std::string> reservations = caveats(report);
  const std::string moves = counted(report.moves, "move");
  if (report.faults > 0) {
    const double rate = 100 * static_cast<double>(report.faults) / static_cast<double>(report.moves);
    wrapped(fmt::format("{:.3g}% of {} fail. Safe speed: {}", rate, moves,
                        safe_speed_words(report, editor.hunt.reported_options)),
            editor.theme().muted);
  } else if (reservations.empty()) {
    wrapped(fmt::format("{} No fault in {}", icon::check, moves), editor.theme().of(Verdict::ok));
  } else if (const std::uint64_t judged = report.moves - report.counts[Verdict::unjudged]; judged > 0) {
    wrapped(fmt::format("Nothing found in {}.", counted(judged, "judged move")), editor.theme().muted);
  }
  for (const std::string& caveat : reservations) wrapped(printable(caveat), editor.theme().disagree);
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
  if (!state.reports.empty()) wrapped(report_caption(state), editor.theme().muted);
  for (int id = 0; const LaneHunt& done : state.reports) draw_report(editor, done, id);
}

}  // namespace tilescope
