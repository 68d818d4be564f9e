#include "editor/actions/actions.hpp"

#include <imgui_internal.h>
#include <utility>

#include "editor/shell/editor.hpp"

namespace tilescope {

Actions::Actions(Editor& editor) : editor_(editor) {
  for (const Menu& menu : menus_) {
    for (const ActionGroup& group : menu.groups) {
      for (const Action& action : group) all_.push_back(&action);
    }
  }
}

const Action& Actions::operator[](ActionId id) const {
  const auto found = std::ranges::find(all_, id, &Action::id);
  if (found == all_.end()) throw std::logic_error("an action's id is in no row of the table");
  return **found;
}

void Actions::perform(const Action& action) {
  if (!is_enabled(action)) return;
  editor_.open().tools.drag.reset();
  if (!action.repeats) editor_.open().document.end_gesture();
  attempt([&] { action.run(editor_); });
}

void Actions::perform_requested() {
  for (const ActionId id : std::exchange(requested_, {})) perform((*this)[id]);
}

void Actions::attempt(const std::function<void()>& work) {
  tilescope::attempt(editor_, work);
}

void Actions::handle_shortcut(const Action& action) {
  for (const ImGuiKeyChord chord : action.keys) {
    // While a box is driven or text is typed, the plain keys belong to that.
    const Playback& playback = editor_.open().playback;
    const bool driving = playback.is_driving() || playback.seconds_until_shortcuts > 0;
    const bool plain = (chord & ImGuiMod_Ctrl) == 0;
    if (plain && (ImGui::GetIO().WantTextInput || (driving && action.id != ActionId::drive))) continue;
    if (ImGui::Shortcut(chord, ImGuiInputFlags_RouteGlobal | (action.repeats ? ImGuiInputFlags_Repeat : 0))) {
      if (action.keeps_caret && action.keeps_caret(editor_)) return perform(action);
      finish_typing(editor_, [&action](Editor& editor) { editor.actions.perform(action); });
    }
  }
}

void Actions::handle_shortcuts() {
  if (!editor_.dialogs.empty()) return;
  const int open_menus = ImGui::GetCurrentContext()->OpenPopupStack.Size;
  if (open_menus > 0 && ImGui::IsKeyPressed(ImGuiKey_Escape, false))
    return ImGui::ClosePopupToLevel(open_menus - 1, true);
  for (const Action* action : all()) handle_shortcut(*action);
}

std::string shortcut_text(const Action& action) {
  if (action.keys.empty()) return "";
  std::string name = ImGui::GetKeyChordName(action.keys[0]);
  for (const auto& [word, sign] : {std::pair{"Comma", ","},
                                   {"Period", "."},
                                   {"LeftBracket", "["},
                                   {"RightBracket", "]"},
                                   {"Equal", "="},
                                   {"Minus", "-"},
                                   {"Arrow", ""}}) {
    if (name.ends_with(word)) name.replace(name.rfind(word), std::string::npos, sign);
  }
  return name;
}

bool action_item(const Actions& actions, const Action& action) {
  const bool pressed =
      menu_item(action.name, shortcut_text(action), actions.is_checked(action), actions.is_enabled(action));
  tooltip(action.help);
  return pressed;
}

void action_button(const Look& look, Actions& actions, ActionId id, const std::string& label,
                   std::optional<double> gap) {
  const Action& action = actions[id];
  offer_action(look, actions, id, fmt::format("{}###{}", label, action.name), actions.is_checked(action));
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
    tooltip(fmt::format("{}{}{}", action.name,
                        action.keys.empty() ? "" : fmt::format("  ({})", shortcut_text(action)),
                        action.help.empty() ? "" : "\n" + action.help));
  }
  if (gap) ImGui::SameLine(0, scaled(look, *gap));
}

void offer_action(const Look& look, Actions& actions, ActionId id, const std::string& label, bool is_main) {
  if (toggle_button(look, label, is_main, actions.is_enabled(actions[id]))) actions.request(id);
}

}  // namespace tilescope
