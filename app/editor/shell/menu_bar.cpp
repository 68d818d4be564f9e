#include "editor/panels/panels.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/editor.hpp"

namespace tilescope {
namespace {

void draw_recent_menu(Editor& editor) {
  if (!ImGui::BeginMenu("Open recent", !editor.settings.recent.empty())) return;
  for (std::size_t id = 0; const std::string& path : std::vector(editor.settings.recent)) {
    if (list_row(editor.look, id++, Path(path).filename().string(), false)) open_after_asking(editor, path);
    tooltip(path);
  }
  ImGui::Dummy({scaled(editor.look, 280), 0});
  ImGui::EndMenu();
}

void draw_overlays_menu(Editor& editor) {
  if (!ImGui::BeginMenu("Overlays")) return;
  draw_overlay_items(editor.settings.overlays);
  ImGui::EndMenu();
}

void draw_examples_menu(Editor& editor) {
  if (!ImGui::BeginMenu("Examples")) return;
  if (const Action& gallery = editor.actions[ActionId::examples]; action_item(editor.actions, gallery))
    editor.actions.perform(gallery);
  ImGui::Separator();
  for (const Scene& example : example_scenes()) {
    if (ImGui::MenuItem(example.name.c_str())) open_example(editor, example);
    tooltip(example.note);
  }
  ImGui::EndMenu();
}

void draw_menu(Editor& editor, const Menu& menu) {
  if (!ImGui::BeginMenu(menu.title)) return;
  Actions& actions = editor.actions;
  for (const ActionGroup& group : menu.groups) {
    if (&group != menu.groups.data()) ImGui::Separator();
    for (const Action& action : group) {
      if (action_item(actions, action)) actions.perform(action);
      if (action.id == ActionId::open) draw_recent_menu(editor);
      if (action.id == ActionId::level_art) draw_overlays_menu(editor);
    }
  }
  ImGui::EndMenu();
}

/// At the right end of the bar, if there is room. The menus have them too.
void draw_doors(Editor& editor) {
  struct Door {
    ActionId action;
    std::string label;
  };
  const std::array doors{Door{ActionId::open_level, fmt::format("{}  Open my level", icon::map)},
                         Door{ActionId::try_solver, fmt::format("{}  Try my solver", icon::code)},
                         Door{ActionId::follow_game, fmt::format("{}  Follow my game", icon::gamepad)},
                         Door{ActionId::copy_link, fmt::format("{}  Copy link", icon::link)},
                         Door{ActionId::palette, fmt::format("{}  Ctrl+K", icon::search)}};
  float width = 0;
  for (const Door& door : doors)
    width += ImGui::CalcTextSize(door.label.c_str()).x + 2 * ImGui::GetStyle().ItemSpacing.x;
  const float spare = ImGui::GetContentRegionAvail().x - width;
  if (spare < 0) return;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
  for (const Door& door : doors) {
    const Action& action = editor.actions[door.action];
    const Theme& theme = *editor.look.theme;
    ImGui::PushStyleColor(ImGuiCol_Text, door.action == ActionId::palette ? theme.muted : theme.accent);
    const bool pressed = ImGui::MenuItem(door.label.c_str());
    ImGui::PopStyleColor();
    tooltip(action.help.empty() ? action.name : action.help);
    if (pressed) editor.actions.perform(action);
  }
}

}  // namespace

void draw_menu_bar(Editor& editor) {
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, scaled(editor.look, 12));
  if (ImGui::BeginMainMenuBar()) {
    for (const Menu& menu : editor.actions.menus()) {
      if (menu.id == MenuId::help) draw_examples_menu(editor);
      if (menu.id != MenuId::none) draw_menu(editor, menu);
    }
    draw_doors(editor);
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar();
}

}  // namespace tilescope
