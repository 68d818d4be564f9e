#include "editor/dialogs/dialogs.hpp"

namespace tilescope {
namespace {

void shortcut_row(const Editor& editor, std::string_view keys, std::string_view meaning) {
  const float start = ImGui::GetCursorPosX();
  text(keys, editor.look.theme->accent);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + scaled(editor.look, 96));
  one_line(editor.look, meaning);
}

void draw_shortcuts_of(const Editor& editor, MenuId id) {
  const Menu& menu = *std::ranges::find(editor.actions.menus(), id, &Menu::id);
  heading(editor.look, menu.title);
  for (const ActionGroup& group : menu.groups) {
    for (const Action& action : group) {
      if (!action.keys.empty()) shortcut_row(editor, shortcut_text(action), action.name);
    }
  }
}

}  // namespace

void open_shortcut_sheet(Editor& editor) {
  const auto draw = [](Editor& on) {
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, scaled(on.look, 3));
    if (ImGui::BeginTable("sheet", 3, ImGuiTableFlags_SizingStretchSame)) {
      for (const auto& menus : {std::array{MenuId::file, MenuId::tools},
                                {MenuId::edit, MenuId::view},
                                {MenuId::run, MenuId::help}}) {
        ImGui::TableNextColumn();
        for (const MenuId menu : menus) draw_shortcuts_of(on, menu);
      }
      heading(on.look, "On the canvas");
      shortcut_row(on, "Arrows", "Nudge; a tile with Shift");
      shortcut_row(on, "1 to 9", "Select a lane");
      shortcut_row(on, "Point at a box", "More labels");
      shortcut_row(on, "Wheel", "Zoom at the pointer");
      shortcut_row(on, "Middle drag", "Pan");
      shortcut_row(on, "Right drag", "Erase, while painting");
      shortcut_row(on, "C", "Crouch, while driving");
      shortcut_row(on, "Alt", "Drag without snapping");
      ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    return !dialog_buttons(on.look, {"Close"});
  };
  editor.dialogs.push_front({"Shortcuts", draw, 960});
}

void open_about(Editor& editor) {
  ask(editor, "Tilescope " TILESCOPE_VERSION,
      "A visual debugger for collision between boxes and tile maps. MIT licence.\n\n"
      "Push bits come from \"The resolver in depth\" (the8bitpimp, 2013). Center distance and axis-separated "
      "resolving come "
      "from \"SFML Game Development By Example\", as described on zaunfish.blogspot.com (2018).\n\n"
      "Made with Dear ImGui, SDL, glad, LuaJIT or Lua, Inter, JetBrains Mono and Font Awesome.",
      {{"Close", {}}});
}

}  // namespace tilescope
