#include "editor/documents.hpp"
#include "editor/panels.hpp"
#include "editor/widgets.hpp"

namespace tilescope {
namespace {

void draw_recent_menu(Editor& editor) {
  if (!ImGui::BeginMenu("Open recent", !editor.settings.recent.empty())) return;
  for (int id = 0; const std::string& path : std::vector(editor.settings.recent)) {
    if (list_row(editor, id++, Path(path).filename().string(), false)) open_after_asking(editor, path);
    tooltip(path);
  }
  ImGui::Dummy({scaled(editor, 280), 0});
  ImGui::EndMenu();
}

void draw_overlays_menu(Editor& editor) {
  if (!ImGui::BeginMenu("Overlays")) return;
  draw_overlay_items(editor);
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

void draw_menu(Editor& editor, const Actions& actions, const char* title) {
  if (!ImGui::BeginMenu(title)) return;
  for (const Action& action : actions) {
    if (action.menu != title) continue;
    if (action.starts_group) ImGui::Separator();
    const bool pressed =
        ImGui::MenuItem(action.name.c_str(), shortcut_text(action).c_str(),
                        action.checked && action.checked(editor), !action.enabled || action.enabled(editor));
    tooltip(action.help);
    if (pressed) perform(editor, action);
    if (action.name == "Open...") draw_recent_menu(editor);
    if (action.name == "Level art") draw_overlays_menu(editor);
  }
  ImGui::EndMenu();
}

}  // namespace

void draw_overlay_items(Editor& editor) {
  for (std::size_t index = 0; index < overlay_infos.size(); ++index) {
    if (ImGui::MenuItem(overlay_infos[index].title.data(), nullptr, editor.settings.overlays[index]))
      editor.settings.overlays.flip(index);
    tooltip(overlay_infos[index].help);
  }
}

void draw_menu_bar(Editor& editor, const Actions& actions) {
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, scaled(editor, 12));
  if (ImGui::BeginMainMenuBar()) {
    for (const char* title : {"File", "Edit", "Tools", "View", "Run"}) draw_menu(editor, actions, title);
    draw_examples_menu(editor);
    draw_menu(editor, actions, "Help");
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar();
}

}  // namespace tilescope
