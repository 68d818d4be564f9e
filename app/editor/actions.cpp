#include "editor/actions.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include "editor/widgets.hpp"

namespace tilescope {

const Action& action_named(const Actions& actions, std::string_view name) {
  return actions.at(
      static_cast<std::size_t>(std::find_if(actions.begin(), actions.end(),
                                            [&](const Action& action) { return action.name == name; }) -
                               actions.begin()));
}

void perform(Editor& editor, const Action& action) {
  if (action.enabled && !action.enabled(editor)) return;
  editor.tools.drag.reset();
  // Holding a key down is one gesture.
  if (!action.repeats) editor.document.end_gesture();
  attempt(editor, [&] { action.run(editor); });
  sync(editor);
}

void handle_shortcuts(Editor& editor, const Actions& actions) {
  if (!editor.dialogs.empty()) return;
  const int menus = ImGui::GetCurrentContext()->OpenPopupStack.Size;
  if (menus > 0 && ImGui::IsKeyPressed(ImGuiKey_Escape, false))
    return ImGui::ClosePopupToLevel(menus - 1, true);
  const bool driving = editor.playback.mode == Playback::Mode::driving || editor.playback.hands_on_keys > 0;
  for (const Action& action : actions) {
    for (const ImGuiKeyChord chord : action.keys) {
      // While a box is driven or text is typed, the plain keys belong to that.
      const bool plain = (chord & ImGuiMod_Ctrl) == 0;
      if (plain && (ImGui::GetIO().WantTextInput || (driving && action.name != "Drive the box"))) continue;
      if (ImGui::Shortcut(chord, ImGuiInputFlags_RouteGlobal | (action.repeats ? ImGuiInputFlags_Repeat : 0)))
        finish_typing(editor, [action](Editor& on) { perform(on, action); });
    }
  }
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

void action_button(Editor& editor, const Actions& actions, std::string_view name, const std::string& label) {
  const Action& action = action_named(actions, name);
  ImGui::BeginDisabled(action.enabled && !action.enabled(editor));
  const bool pressed =
      toggle_button(editor, fmt::format("{}###{}", label, name), action.checked && action.checked(editor));
  ImGui::EndDisabled();
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
    tooltip(fmt::format("{}{}{}", name,
                        action.keys.empty() ? "" : fmt::format("  ({})", shortcut_text(action)),
                        action.help.empty() ? "" : "\n" + action.help));
  }
  if (pressed) perform(editor, action);
}

}  // namespace tilescope
