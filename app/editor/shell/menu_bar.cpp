#include "editor/panels/panels.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/editor.hpp"
#include "editor/state/window_words.hpp"

namespace tilescope {
namespace {

/// On a phone it unfolds in place. A menu of its own would open under the finger, and take its lifting as a
/// choice.
void submenu(const Editor& editor, const char* title, const std::function<void()>& draw,
             bool is_enabled = true) {
  if (!is_narrow(editor.look)) return menu(title, draw, is_enabled);
  if (is_enabled && unfolded(title, title)) draw();
}

void draw_recent_items(Editor& editor) {
  for (std::size_t id = 0; const std::string& path : std::vector(editor.settings.recent)) {
    if (list_row(editor.look, id++, Path(path).filename().string(), false)) open_after_asking(editor, path);
    tooltip(with_short_paths(path));
  }
  ImGui::Dummy({scaled(editor.look, 280), 0});
}

void draw_example_items(Editor& editor) {
  if (const Action& gallery = editor.actions[ActionId::examples]; action_item(editor.actions, gallery))
    editor.actions.perform(gallery);
  ImGui::Separator();
  for (const Scene& example : example_scenes()) {
    if (menu_item(example.name)) open_example(editor, example);
    tooltip(example.note);
  }
}

void draw_items(Editor& editor, const Menu& listed) {
  Actions& actions = editor.actions;
  for (const ActionGroup& group : listed.groups) {
    if (&group != listed.groups.data()) ImGui::Separator();
    for (const Action& action : group) {
      if (action_item(actions, action)) actions.perform(action);
      if (action.id == ActionId::open)
        submenu(
            editor, "Open recent", [&] { draw_recent_items(editor); }, !editor.settings.recent.empty());
      if (action.id == ActionId::level_art)
        submenu(editor, "Overlays", [&] { draw_overlay_items(editor.settings.overlays); });
    }
  }
}

void draw_menus(Editor& editor) {
  for (const Menu& listed : editor.actions.menus()) {
    if (listed.id == MenuId::help) submenu(editor, "Examples", [&] { draw_example_items(editor); });
    if (listed.id != MenuId::none) submenu(editor, listed.title, [&] { draw_items(editor, listed); });
  }
}

struct Door {
  ActionId action;
  std::string label;
};

std::vector<Door> doors_of(const Editor& editor) {
  if (is_narrow(editor.look)) {
    return {{ActionId::fit, fmt::format("{}  Fit", icon::fit)},
            {ActionId::drive,
             fmt::format("{}  {}", icon::gamepad, editor.open().playback.is_driving() ? "Stop" : "Drive")},
            {ActionId::hunt, fmt::format("{}  Hunt", icon::search)},
            {ActionId::copy_link, fmt::format("{}  Link", icon::link)}};
  }
  return {{ActionId::open_level, fmt::format("{}  Open my level", icon::map)},
          {ActionId::try_solver, fmt::format("{}  Try my solver", icon::code)},
          {ActionId::follow_game, fmt::format("{}  Follow my game", icon::gamepad)},
          {ActionId::copy_link, fmt::format("{}  Copy link", icon::link)},
          {ActionId::palette, fmt::format("{}  Ctrl+K", icon::search)}};
}

/// At the right end of the bar, if there is room. The menus have them too.
void draw_doors(Editor& editor) {
  const std::vector<Door> doors = doors_of(editor);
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
    const bool pressed = menu_item(door.label, "", false, editor.actions.is_enabled(action));
    ImGui::PopStyleColor();
    tooltip(action.help.empty() ? action.name : action.help);
    if (pressed) editor.actions.perform(action);
  }
}

}  // namespace

void draw_menu_bar(Editor& editor) {
  const bool narrow = is_narrow(editor.look);
  // A finger needs more room than a pointer.
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                      im(Vec2{narrow ? 10.0 : 12.0, narrow ? 12.0 : 6.0} * editor.look.scale));
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, scaled(editor.look, narrow ? 9 : 4));
  if (ImGui::BeginMainMenuBar()) {
    const Vec2 room = vec(ImGui::GetMainViewport()->Size) - Vec2{16, 56} * editor.look.scale;
    if (narrow) ImGui::SetNextWindowSizeConstraints(im({room.x, 0}), im(room));
    narrow ? menu(fmt::format("{}  Menu", icon::bars).c_str(), [&] { draw_menus(editor); })
           : draw_menus(editor);
    draw_doors(editor);
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace tilescope
