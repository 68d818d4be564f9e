#include "editor/panels/panels.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/layout.hpp"
#include "editor/widgets/widgets.hpp"

namespace tilescope {
namespace {

void draw_recent_menu(Editor& editor) {
  if (!ImGui::BeginMenu("Open recent", !editor.settings.recent.empty())) return;
  for (int id = 0; const std::string& path : std::vector(editor.settings.recent)) {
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
  for (const Scene& example : example_scenes()) {
    if (ImGui::MenuItem(example.name.c_str()))
      after_asking(editor, [example](Editor& on) { show_scene(on, example); });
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
      const bool pressed = ImGui::MenuItem(action.name.c_str(), shortcut_text(action).c_str(),
                                           actions.is_checked(action), actions.is_enabled(action));
      tooltip(action.help);
      if (pressed) actions.perform(action);
      if (action.id == ActionId::open) draw_recent_menu(editor);
      if (action.id == ActionId::level_art) draw_overlays_menu(editor);
    }
  }
  ImGui::EndMenu();
}

}  // namespace

void draw_menu_bar(Editor& editor) {
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, scaled(editor.look, 12));
  if (ImGui::BeginMainMenuBar()) {
    for (const Menu& menu : editor.actions.menus()) {
      if (menu.id == MenuId::help) draw_examples_menu(editor);
      if (menu.id != MenuId::none) draw_menu(editor, menu);
    }
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar();
}

}  // namespace tilescope
