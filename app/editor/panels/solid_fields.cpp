// The selected solid's part of the Boxes tab.
#include "editor/panels/panels.hpp"
#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

constexpr const char* path_label = "Change the solid's path";

void draw_shuttle_fields(OpenScene& open, const Look& look) {
  Shuttle path = selected_path(open);
  bool changed = pair_field(look, "Goes by", path.reach,
                            "From its place to the far end of its path. Dragging its dot sets this too.");
  ImGui::BeginDisabled(selected_solid(open)->moves->empty());
  // Dividing a path into frames leaves long decimals.
  if (double speed = parse_number(fmt::format("{:.3g}", path.speed)).value_or(path.speed);
      number_field(look, "Speed", speed) && speed > 0) {
    path.speed = speed;
    changed = true;
  }
  tooltip("In pixels per frame. The solid goes at the nearest speed that takes a whole count of frames.");
  if (checkbox("Comes back", path.comes_back)) {
    // A loop that does not come back would run off for ever, which is rarely meant.
    path.loops = path.comes_back;
    changed = true;
  }
  ImGui::EndDisabled();
  if (changed) set_selected_path(open, path_label, path);
}

void draw_path_fields(OpenScene& open, const Look& look) {
  if (is_shuttle(*selected_solid(open)->moves)) {
    draw_shuttle_fields(open, look);
  } else {
    muted_text(look, "Its moves are not one straight line, so only the file can change them.");
  }
  const std::size_t moves = selected_solid(open)->moves->size();
  if (moves == 0) return muted_text(look, "It stands still. Drag its dot to where it is to go.");
  if (bool loops = selected_solid(open)->loop; checkbox("Loops", loops))
    edit_solid(open, path_label, [&](SceneSolid& solid) { solid.loop = loops; });
  tooltip("After its last move it starts again, from where it then is.");
  if (button(fmt::format("Clear {}###still", counted(moves, "move"))))
    set_selected_path(open, path_label, {});
}

}  // namespace

void draw_solid_fields(OpenScene& open, const Look& look) {
  SceneSolid solid = *selected_solid(open);
  heading(look, "Solid");
  bool changed = name_field(look, "Name", solid.name) && !solid.name.empty();
  changed |= pair_field(look, open.frame_number() == 1 || solid.moves->empty() ? "Position" : "At frame 1",
                        solid.box.at, "The top-left corner, before frame 1.");
  changed |= shape_fields(look, solid.box);
  changed |= checkbox("One-way", solid.one_way, "It holds a box only from above, and never crushes one.");
  if (changed) edit_solid(open, "Change the solid", [&](SceneSolid& old) { old = solid; });
  heading(look, "Path");
  draw_path_fields(open, look);
}

}  // namespace tilescope
