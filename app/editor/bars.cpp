// The thin strips around the lanes: toolbar, banners, legend and status bar.
#include <fmt/format.h>

#include "editor/dialogs.hpp"
#include "editor/documents.hpp"
#include "editor/hunting.hpp"
#include "editor/panels.hpp"
#include "editor/tools.hpp"
#include "editor/widgets.hpp"
#include "render/icons.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

struct ToolbarButton {
  const char* action = "";
  const char* icon = "";
  const char* label = "";
  bool starts_group = false;
};

constexpr std::array<ToolbarButton, 17> toolbar_buttons{{{"Select", icon::pointer, "Select"},
                                                         {"Draw a box", icon::add_box, "Box"},
                                                         {"Wall", icon::wall, "Wall", true},
                                                         {"One-way", icon::one_way, "One-way"},
                                                         {"Erase", icon::eraser, "Erase"},
                                                         {"Brush", icon::brush, "", true},
                                                         {"Line", icon::line, ""},
                                                         {"Rectangle", icon::rectangle, ""},
                                                         {"Fill", icon::fill, ""},
                                                         {"Select tiles", icon::region, "", true},
                                                         {"Override bits", icon::bits, ""},
                                                         {"Fit to view", icon::fit, "Fit", true},
                                                         {"Overlay the lanes", icon::layers, "Overlay"},
                                                         {"Fault map", icon::warning, "Fault map"},
                                                         {"Disagreement map", "≠", ""},
                                                         {"Drive the box", icon::gamepad, "Drive", true},
                                                         {"Export case...", icon::save, "Export case"}}};

void banner(Editor& editor, const char* id, const std::string& words, const char* button, const Finish& act,
            bool* keep = nullptr) {
  ImGui::PushID(id);
  if (toggle_button(editor, button, true)) attempt(editor, [&] { act(editor); });
  if (keep != nullptr) {
    ImGui::SameLine();
    if (ImGui::Button("Ignore")) *keep = false;
  }
  ImGui::SameLine();
  one_line(editor, words, editor.theme().disagree);
  ImGui::PopID();
}

/// For the first lane whose solver is no longer asked.
void draw_solver_banner(Editor& editor) {
  const std::vector<LiveLane>& lanes = editor.runs.lanes();
  const auto failed = std::find_if(lanes.begin(), lanes.end(),
                                   [](const LiveLane& live) { return live.run->why_given_up != nullptr; });
  if (failed == lanes.end()) return;
  const Lane lane = failed->lane;
  const auto index = static_cast<std::size_t>(failed - lanes.begin());
  const std::string cause = printable(*failed->run->why_given_up);
  // A stack trace ends with its cause, and the Why panel has all of it.
  const std::string words =
      fmt::format("{} does not run: {}", title_of(lane), split(trimmed(cause), '\n').back());
  if (kind_of(lane) == LaneKind::exec) {
    banner(editor, "solver", words, "Edit the command...",
           [index](Editor& on) { edit_command_of(on, index); });
  } else {
    banner(editor, "solver", words, "Try again", [lane](Editor& on) { on.runs.reload(lane); });
  }
}

void draw_limit_notices(const Editor& editor) {
  if (editor.frames_played < editor.frame_total) {
    wrapped(
        fmt::format("Only the first {} are played, since the editor holds 10,000,000 frames over all lanes. "
                    "Remove lanes to see more, or use tilescope run.",
                    counted(editor.frames_played, "frame")),
        editor.theme().disagree);
  }
  if (!editor.picture.problem.empty())
    wrapped("The map is not drawn: " + editor.picture.problem, editor.theme().disagree);
}

void draw_more_overlays(Editor& editor, Vec2 at) {
  ImGui::SetCursorScreenPos(im(at + Vec2{6, 4} * editor.look.scale));
  if (ImGui::SmallButton("More...")) ImGui::OpenPopup("overlays");
  if (!ImGui::BeginPopup("overlays")) return;
  draw_overlay_items(editor);
  ImGui::EndPopup();
}

std::string pointer_words(const Editor& editor) {
  const Map& map = *editor.scene().map;
  const Vec2 at = *editor.view.pointer;
  const Cell cell = map.cell_at(at);
  constexpr std::array kinds{"empty", "wall", "one-way", "odd shape"};
  const unsigned bits = map.overridden_bits(cell);
  const std::string pushes = joined(names_in(bits, direction_names), " ");
  return fmt::format("x {:.1f}  y {:.1f}     cell ({}, {})  {}{}{}{}", at.x, at.y, cell.x, cell.y,
                     kinds[static_cast<std::size_t>(map.tile(cell))],
                     bits == 0 ? "" : fmt::format(", bits {}", bits), pushes.empty() ? "" : ": " + pushes,
                     (map.flags(cell) & flag::overridden) != 0 ? " (overridden)" : "");
}

}  // namespace

void draw_toolbar(Editor& editor, const Actions& actions) {
  const bool roomy = ImGui::GetContentRegionAvail().x > scaled(editor, 1130);
  for (const ToolbarButton& button : toolbar_buttons) {
    if (&button != toolbar_buttons.data()) ImGui::SameLine(0, scaled(editor, button.starts_group ? 14 : 3));
    action_button(
        editor, actions, button.action,
        roomy && *button.label != '\0' ? fmt::format("{}  {}", button.icon, button.label) : button.icon);
  }
  ImGui::SameLine(0, scaled(editor, 14));
  if (ImGui::GetContentRegionAvail().x < scaled(editor, 126)) return;  // The Edit menu has it too.
  ImGui::SetNextItemWidth(scaled(editor, 126));
  int snap = static_cast<int>(editor.settings.snap);
  if (ImGui::Combo("##snap", &snap, "No snapping\0Snap to pixels\0Snap to tiles\0"))
    editor.settings.snap = static_cast<Snap>(snap);
}

void draw_banners(Editor& editor) {
  Files& files = editor.files;
  if (files.changed_on_disk) {
    banner(
        editor, "disk", files.path.filename().string() + " has changed on disk.", "Reload",
        [](Editor& on) { open_after_asking(on, on.files.path); }, &files.changed_on_disk);
  }
  if (files.source_changed && editor.scene().source) {
    banner(editor, "source",
           editor.scene().source->file.filename().string() + " has changed. Boxes and lanes are kept.",
           "Reload the level", reload_source, &files.source_changed);
  }
  if (editor.hunt.left)
    banner(editor, "finding", "This is a finding of the hunt.", "Back to your scene", leave_finding);
  const std::vector<Lane>& lanes = editor.scene().lanes;
  if (std::any_of(lanes.begin(), lanes.end(), [&](const Lane& lane) { return !is_trusted(editor, lane); })) {
    banner(editor, "consent", "This scene names code, which has not been run.", "Review...", ask_for_consent);
  }
  draw_solver_banner(editor);
  draw_limit_notices(editor);
  if (editor.scene().note.empty()) return;
  // A long note must not push the lanes out of the window.
  const bool cramped = ImGui::GetContentRegionAvail().y < scaled(editor, 260);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, scaled(editor, 66)});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, editor.theme().panel);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(editor, 9), scaled(editor, 6)});
  if (ImGui::BeginChild("note", {0, 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding))
    cramped ? one_line(editor, editor.scene().note) : wrapped(editor.scene().note);
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - scaled(editor, 2));
}

void draw_legend(Editor& editor) {
  const Box strip{vec(ImGui::GetCursorScreenPos()), vec(ImGui::GetContentRegionAvail())};
  const Pen pen(ImGui::GetWindowDrawList(), editor.look, strip);
  Box place{strip.at, {0, std::max(strip.size.y, 1.0)}};
  for (std::size_t index = 0; index < overlay_infos.size(); ++index) {
    const OverlayInfo& info = overlay_infos[index];
    place = {{place.end().x, place.at.y}, {legend_entry_width(pen, info), place.size.y}};
    const bool last = index + 1 == overlay_infos.size();
    if (place.end().x > strip.end().x - (last ? 0 : scaled(editor, 64)))
      return draw_more_overlays(editor, place.at);
    ImGui::SetCursorScreenPos(im(place.at));
    if (ImGui::InvisibleButton(info.key.data(), im(place.size))) editor.settings.overlays.flip(index);
    if (ImGui::IsItemHovered()) pen.fill(place, editor.theme().control, 4);
    tooltip(std::string(info.help) + " Click to show or hide.");
    draw_legend_entry(pen, place, info, editor.settings.overlays[index]);
  }
}

void draw_status_bar(Editor& editor) {
  const Theme& theme = editor.theme();
  const std::string state = editor.document.is_edited() ? "• edited"
                            : editor.files.path.empty() ? "no file yet"
                                                        : "saved";
  const float width = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(state.c_str()).x;
  const bool fresh = !editor.message.empty() && Clock::now() - editor.message_time < std::chrono::seconds(8);
  const auto working =
      std::find_if(editor.jobs.begin(), editor.jobs.end(), [](const Job& job) { return !job.title.empty(); });
  const std::string news = working != editor.jobs.end()        ? working->title + "..."
                           : !editor.view.pointer_note.empty() ? editor.view.pointer_note
                           : fresh                             ? editor.message
                                                               : "";
  if (editor.view.pointer) {
    one_line(editor, pointer_words(editor), theme.muted, std::max(width * 0.36F, 1.0F));
    ImGui::SameLine(width * 0.38F);
  }
  one_line(editor, news.empty() ? tool_hint(editor) : news, news.empty() ? theme.muted : theme.text,
           std::max(width - ImGui::GetCursorPosX() - scaled(editor, 8), 1.0F));
  ImGui::SameLine(width + scaled(editor, 10));
  text(state, editor.document.is_edited() ? theme.disagree : theme.muted);
}

}  // namespace tilescope
