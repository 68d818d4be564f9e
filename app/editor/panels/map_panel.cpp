#include <imgui_stdlib.h>

#include "editor/panels/panels.hpp"
#include "render/imgui_versions.hpp"
#include "scene/ranges.hpp"
#include "scene/tile_shapes.hpp"

namespace tilescope {
namespace {

void draw_grid_fields(OpenScene& open, const Look& look) {
  const MapRef map = open.scene().map;
  if (std::array size{map->size().x, map->size().y};
      count_field(look, "Cells", size) && Cell{size[0], size[1]} != map->size()) {
    open.edit("Resize the map", [&](Scene& scene) {
      refuse(map_size_problem({size[0], size[1]}));
      scene.map = share(with_tiles(*map, tiles_in(*map, {{0, size[0] - 1}, {0, size[1] - 1}})));
    });
    open.view.framing = Framing::level;
  }
  tooltip("Columns and rows. The map grows to the right and downward.");
  Layout layout = map->layout();
  bool changed = pair_field(look, "Tile size", layout.tile);
  changed |=
      pair_field(look, "Origin", layout.origin, "The world position of the first cell's top-left corner.");
  changed |= value_field(look, "Outside", {{"Empty", false}, {"Solid", true}}, layout.solid_outside);
  if (changed)
    open.edit("Change the map", [&](Scene& scene) { scene.map = share(map->with_layout(layout)); });
}

void draw_scene_fields(OpenScene& open, const Look& look) {
  if (std::string name = open.scene().name; name_field(look, "Name", name))
    open.edit("Rename the scene", [&](Scene& scene) { scene.name = name; });
  text("Note", look.theme->muted);
  if (std::string note = open.scene().note;
      ImGui::InputTextMultiline("##note", &note, {-FLT_MIN, scaled(look, 110)}, word_wrap)) {
    open.edit("Change the note", [&](Scene& scene) { scene.note = note; });
  }
  const std::size_t expected = open.scene().expect->size();
  if (expected > 0 && button(fmt::format("Clear {}", counted(expected, "expectation")))) {
    open.edit("Clear the expectations", [](Scene& scene) { scene.expect = {}; });
  }
}

}  // namespace

void draw_map_panel(OpenScene& open, const Look& look, Actions& actions) {
  draw_shape_palette(open, look, actions);
  heading(look, "Grid");
  draw_grid_fields(open, look);
  if (const std::optional<Source> source = open.scene().source) {
    heading(look, "Source");
    one_line(look, source->file.filename().string());
    if (button("Reload")) actions.request(ActionId::reload_level);
    ImGui::SameLine();
    if (button("What is solid...")) actions.request(ActionId::choose_solid);
  } else {
    action_button(look, actions, ActionId::open, "Open a level...");
  }
  heading(look, "Scene");
  draw_scene_fields(open, look);
}

}  // namespace tilescope
