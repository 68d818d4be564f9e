// Everything that the user can ask for, listed once for menus, buttons, shortcuts and the shortcut sheet.
#pragma once

#include "editor/editor.hpp"

namespace tilescope {

struct Action {
  std::string menu;
  std::string name;
  std::vector<ImGuiKeyChord> keys;
  std::function<void(Editor&)> run;
  std::function<bool(const Editor&)> enabled{};
  std::function<bool(const Editor&)> checked{};
  std::string help{};
  bool repeats = false;
  bool starts_group = false;
};

using Actions = std::vector<Action>;

Actions make_actions();
const Action& action_named(const Actions& actions, std::string_view name);
void perform(Editor& editor, const Action& action);
void handle_shortcuts(Editor& editor, const Actions& actions);
std::string shortcut_text(const Action& action);
/// A button that shows whether the action is on or possible, and has its name and shortcut as a tooltip.
void action_button(Editor& editor, const Actions& actions, std::string_view name, const std::string& label);

}  // namespace tilescope
