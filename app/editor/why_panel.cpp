// The selected lane's decisions in words, and what users' solvers printed.
#include <fmt/format.h>

#include "editor/panels.hpp"
#include "editor/widgets.hpp"
#include "render/icons.hpp"
#include "scene/check.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

void draw_outcome(const Editor& editor, const Frame& frame) {
  const Theme& theme = editor.theme();
  const Verdict verdict = frame.judgement.verdict;
  wrapped(fmt::format("{} {}", icon::of(verdict), verdict_label(frame.judgement)), theme.of(verdict),
          editor.look.fonts.bold);
  wrapped(frame.failure().empty() ? std::string(meaning_of(verdict)) : printable(frame.failure()));
  std::string numbers = fmt::format("start  {}\ntarget {}\nresult {}", brief(frame.start().at),
                                    brief(frame.target().at), brief(frame.result.at));
  if (frame.result.blocked != 0)
    numbers += "\nblocked " + joined(names_in(frame.result.blocked, side_names), ", ");
  if (const auto state = state_json(frame.query)) numbers += "\nstate  " + state->substr(0, 200);
  const auto* log = std::get_if<Logged>(&selected_box(editor)->drive);
  if (log != nullptr && editor.view.frame <= log->moves->size()) {
    if (const auto number = (*log->moves)[editor.view.frame - 1].game_frame)
      numbers += fmt::format("\ngame's frame {}", *number);
  }
  wrapped(numbers, theme.muted, editor.look.fonts.mono);
}

/// What the case expects here, so that a failing check can be looked at.
void draw_expectations(const Editor& editor, const Frame& frame) {
  const LiveLane& live = editor.runs.lanes()[editor.view.lane];
  for (const Expectation& expected : *editor.scene().expect) {
    if (expected.frame != editor.view.frame || expected.box != selected_box(editor)->name) continue;
    if (!expected.solver.empty() && !answers_to(live.lane, expected.solver)) continue;
    const bool met = is_met(expected, frame, live.tolerance);
    wrapped(fmt::format("The case expects {}: {}.", wanted_words(expected), met ? "met" : "not met"),
            editor.theme().of(met ? Verdict::ok : Verdict::ejected));
  }
}

void draw_decision(Editor& editor, std::size_t index) {
  const Theme& theme = editor.theme();
  const Decision& decision = editor.decisions[index];
  View& view = editor.view;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImDrawListSplitter layers;
  layers.Split(&list, 2);
  layers.SetCurrentChannel(&list, 1);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const double width = ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, view.decision && index >= *view.decision ? 0.4F : 1.0F);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, scaled(editor, 2));
  ImGui::Indent(scaled(editor, 7));
  wrapped(fmt::format("{}. {}", index + 1, decision.subject), 0, editor.look.fonts.bold);
  if (!decision.numbers.empty()) wrapped(decision.numbers, theme.muted, editor.look.fonts.mono);
  if (!decision.sentence.empty()) wrapped(printable(decision.sentence));
  ImGui::Unindent(scaled(editor, 7));
  ImGui::PopStyleVar(2);

  const Box row =
      grown(Box{corner, {width, ImGui::GetCursorScreenPos().y - corner.y}}, {0, scaled(editor, 2)});
  const bool pointed_at = ImGui::IsWindowHovered() && holds(row, vec(ImGui::GetMousePos()));
  const bool tile_pointed_at = view.pointer && decision.cell == editor.scene().map->cell_at(*view.pointer);
  if (pointed_at) view.lit_cell = decision.cell;
  if (pointed_at && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    view.decision = view.decision == index + 1 ? std::nullopt : std::optional(index + 1);
  layers.SetCurrentChannel(&list, 0);
  if (pointed_at || tile_pointed_at)
    list.AddRectFilled(im(row.at), im(row.end()), faded(theme.accent, 0.22F), scaled(editor, 4));
  if (view.decision == index + 1)
    list.AddRectFilled(im(row.at), im({row.at.x + scaled(editor, 3), row.end().y}), theme.accent);
  layers.Merge(&list);
  ImGui::Spacing();
}

}  // namespace

void draw_why_panel(Editor& editor, const Actions& actions) {
  editor.view.lit_cell.reset();
  if (editor.runs.lanes().empty()) return wrapped("Add a solver in the Lanes tab.", editor.theme().muted);
  const LiveLane& live = editor.runs.lanes()[editor.view.lane];
  wrapped(title_of(live.lane), editor.theme().of_lane(editor.view.lane), editor.look.fonts.bold);
  const Frame* frame = selected_frame(editor);
  if (frame == nullptr) {
    const bool boxless = selected_box(editor) == nullptr;
    return wrapped(boxless ? "Add a box, and each push on it is explained here."
                   : live.lane.trusted
                       ? live.run->error
                       : "This lane is code that the scene names. Press Review... above the lanes to run it.",
                   editor.theme().muted);
  }
  draw_outcome(editor, *frame);
  draw_expectations(editor, *frame);
  ImGui::Separator();
  if (editor.decisions.empty()) {
    const bool can_note = runs_code(live.lane) && frame->failure().empty();
    return wrapped(
        can_note ? "Your solver can return notes, and they show here." : "There is no trace for this frame.",
        editor.theme().muted);
  }
  action_button(editor, actions, "Previous decision", icon::left);
  ImGui::SameLine(0, scaled(editor, 3));
  action_button(editor, actions, "Next decision", icon::right);
  ImGui::SameLine();
  const std::size_t count = editor.decisions.size();
  const bool cut_short = count > 0 && editor.decisions.back().event + 1 < editor.explained->size();
  text(editor.view.decision ? fmt::format("Decision {} of {}", *editor.view.decision, count)
                            : (cut_short ? "The first " : "") + counted(count, "decision"),
       editor.theme().muted);
  // With little room left, the whole panel scrolls instead.
  const bool cramped = ImGui::GetWindowHeight() - ImGui::GetCursorPosY() < scaled(editor, 100);
  if (ImGui::BeginChild("decisions", {0, 0}, cramped ? ImGuiChildFlags_AutoResizeY : 0)) {
    ImGui::Spacing();
    for (std::size_t index = 0; index < count; ++index) draw_decision(editor, index);
  }
  ImGui::EndChild();
}

void draw_log_panel(Editor& editor) {
  editor.view.lit_cell.reset();
  const std::vector<std::string> lines = editor.output.lines();
  if (lines.empty())
    return wrapped("What your own solvers print shows here. File > New solver starts one.",
                   editor.theme().muted);
  if (ImGui::Button("Clear")) editor.output.clear();
  if (ImGui::BeginChild("lines")) {
    for (const std::string& line : lines)
      wrapped(line, contains(line, ": warning: ") ? editor.theme().disagree : 0, editor.look.fonts.mono);
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  }
  ImGui::EndChild();
}

}  // namespace tilescope
