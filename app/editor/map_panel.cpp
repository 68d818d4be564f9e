#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/dialogs.hpp"
#include "editor/documents.hpp"
#include "editor/panels.hpp"
#include "editor/widgets.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

void draw_grid_fields(Editor& editor) {
  const MapRef map = editor.scene().map;
  if (std::array size{map->size().x, map->size().y};
      count_field(editor, "Cells", size) && Cell{size[0], size[1]} != map->size()) {
    edit(editor, "Resize the map", [&](Scene& scene) {
      refuse(map_size_problem({size[0], size[1]}));
      scene.map = share(with_tiles(*map, tiles_in(*map, {{0, size[0] - 1}, {0, size[1] - 1}})));
    });
    editor.view.fit_wanted = true;
  }
  tooltip("Columns and rows. The map grows to the right and downward.");
  Layout layout = map->layout();
  bool changed = pair_field(editor, "Tile size", layout.tile);
  changed |= pair_field(editor, "Origin", layout.origin);
  tooltip("The world position of the first cell's top-left corner.");
  std::size_t outside = layout.solid_outside ? 1 : 0;
  changed |= choice_field(editor, "Outside", {"Empty", "Solid"}, outside);
  layout.solid_outside = outside == 1;
  if (changed)
    edit(editor, "Change the map", [&](Scene& scene) { scene.map = share(map->with_layout(layout)); });
}

void draw_scene_fields(Editor& editor) {
  if (std::string name = editor.scene().name; name_field(editor, "Name", name))
    edit(editor, "Rename the scene", [&](Scene& scene) { scene.name = name; });
  text("Note", editor.theme().muted);
  if (std::string note = editor.scene().note; ImGui::InputTextMultiline(
          "##note", &note, {-FLT_MIN, scaled(editor, 110)}, ImGuiInputTextFlags_WordWrap)) {
    edit(editor, "Change the note", [&](Scene& scene) { scene.note = note; });
  }
  const std::size_t expected = editor.scene().expect->size();
  if (expected > 0 && ImGui::Button(fmt::format("Clear {}", counted(expected, "expectation")).c_str())) {
    edit(editor, "Clear the expectations", [](Scene& scene) { scene.expect = {}; });
  }
}

}  // namespace

void draw_map_panel(Editor& editor, const Actions& actions) {
  draw_grid_fields(editor);
  if (const std::optional<Source> source = editor.scene().source) {
    heading(editor, "Source");
    one_line(editor, source->file.filename().string());
    if (ImGui::Button("Reload")) attempt(editor, [&] { reload_source(editor); });
    ImGui::SameLine();
    if (ImGui::Button("What is solid...")) attempt(editor, [&] { reopen_import_dialog(editor); });
  } else {
    action_button(editor, actions, "Open...", "Open a level...");
  }
  heading(editor, "Scene");
  draw_scene_fields(editor);
}

}  // namespace tilescope
