// Cutting the window into panels that can be resized and collapsed.
#pragma once

#include "editor/widgets/widgets.hpp"

namespace tilescope {

inline constexpr double panel_gap = 4;

/// Takes a strip off one side of `area`.
Box cut(Box& area, Direction side, double thickness);

/// A panel along one side of what is left of the window.
struct Dock {
  const char* name = "";
  Direction side = Direction::left;
  double& size;  ///< Where a drag stores it, before scaling.
  bool& is_open;
  double wanted = 0;  ///< In screen units, as are the rest.
  double most = 0;
  double closed = 0;  ///< What stays of it when it is collapsed.
};

/// Takes its place off `area`. Dragging the gap beside it resizes it, and a double click there collapses it.
Box cut_dock(const Look& look, Box& area, const Dock& dock);

template <class Function>
void panel(const Look& look, const char* name, const Box& place, Vec2 padding, Function draw,
           ImGuiWindowFlags flags = 0) {
  if (place.size.x < 1 || place.size.y < 1) return;
  ImGui::SetCursorScreenPos(im(place.at));
  ImGui::PushStyleColor(ImGuiCol_ChildBg,
                        (flags & ImGuiWindowFlags_NoBackground) != 0 ? 0 : look.theme->panel);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding * look.scale));
  const bool shown = ImGui::BeginChild(name, im(place.size), ImGuiChildFlags_AlwaysUseWindowPadding, flags);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (shown) draw();
  ImGui::EndChild();
}

}  // namespace tilescope
