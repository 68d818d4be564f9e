// The selected solid's part of the Boxes tab.
#include <fmt/format.h>

#include "base/text.hpp"
#include "editor/panels/panels.hpp"
#include "editor/tools/tools.hpp"
#include "editor/widgets/widgets.hpp"

namespace tilescope {
namespace {

bool edit_shuttle(const Look& look, const Map& map, SceneSolid& solid) {
  Shuttle path = path_of(solid, map);
  // Dividing a path into frames leaves long decimals.
  path.speed = parse_number(fmt::format("{:.3g}", path.speed)).value_or(path.speed);
  bool changed = pair_field(look, "Goes by", path.reach);
  tooltip("From its place to the far end of its path. Dragging its dot sets this too.");
  ImGui::BeginDisabled(solid.moves->empty());
  changed |= number_field(look, "Speed", path.speed) && path.speed > 0;
  tooltip("In pixels per frame. It is rounded so that the path takes a whole count of frames.");
  if (ImGui::Checkbox("Comes back", &path.comes_back)) {
    // A loop that does not come back would run off for ever, which is rarely meant.
    solid.loop = path.comes_back;
    changed = true;
  }
  ImGui::EndDisabled();
  if (changed) set_path(solid, path);

  return changed;
}

bool edit_path(const Look& look, const Map& map, SceneSolid& solid) {
  bool changed = false;
  if (is_shuttle(*solid.moves)) {
    changed = edit_shuttle(look, map, solid);
  } else {
    wrapped("Its moves are not one straight line, so only the file can change them.", look.theme->muted);
  }
  if (solid.moves->empty()) {
    wrapped("It stands still. Drag its dot to where it is to go.", look.theme->muted);
    return changed;
  }
  changed |= ImGui::Checkbox("Loops", &solid.loop);
  tooltip("After its last move it starts again, from where it then is.");
  if (!ImGui::Button(fmt::format("Clear {}###still", counted(solid.moves->size(), "move")).c_str()))
    return changed;
  set_path(solid, {});
  return true;
}

}  // namespace

void draw_solid_fields(OpenScene& open, const Look& look) {
  SceneSolid solid = *selected_solid(open);
  heading(look, "Solid");
  bool changed = name_field(look, "Name", solid.name) && !solid.name.empty();
  changed |= pair_field(look, open.frame_number() == 1 || solid.moves->empty() ? "Position" : "At frame 1",
                        solid.box.at);
  tooltip("The top-left corner, before frame 1.");
  changed |= pair_field(look, "Size", solid.box.size);
  changed |= ImGui::Checkbox("One-way", &solid.one_way);
  tooltip("It holds a box only from above, and never crushes one.");
  heading(look, "Path");
  changed |= edit_path(look, *open.scene().map, solid);
  if (changed) edit_solid(open, "Change the solid", [&](SceneSolid& old) { old = solid; });
}

}  // namespace tilescope
