#include "editor/shell/dock.hpp"

namespace tilescope {
namespace {

constexpr Vec2 least_panel{180, 70};

void splitter(const Look& look, const Dock& dock, const Box& place, const Box& gap) {
  if (gap.size.x < 1 || gap.size.y < 1) return;
  const Axis axis = axis_of(dock.side);
  hit_area(dock.name, gap);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetMouseCursor(axis == Axis::x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  Pen(look, gap).fill(gap, faded(look.theme->accent, 0.6F));
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) dock.is_open = !dock.is_open;
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return;
  const double pointer = vec(ImGui::GetMousePos())[axis];
  const double wanted = is_positive(dock.side) ? place.end()[axis] - pointer : pointer - place.at[axis];
  dock.is_open = wanted > dock.closed + least_panel[axis] * look.scale / 3;
  if (dock.is_open) dock.size = std::max(std::min(wanted, dock.most) / look.scale, least_panel[axis]);
}

}  // namespace

Box cut(Box& area, Direction side, double thickness) {
  const Axis axis = axis_of(side);
  Box strip = area;
  strip.size[axis] = std::clamp(std::round(thickness), 0.0, std::max(area.size[axis], 0.0));
  area.size[axis] -= strip.size[axis];
  if (is_positive(side)) {
    strip.at[axis] += area.size[axis];
  } else {
    area.at[axis] += strip.size[axis];
  }
  return strip;
}

Box cut_dock(const Look& look, Box& area, const Dock& dock) {
  const Box place = cut(area, dock.side, dock.is_open ? std::min(dock.wanted, dock.most) : dock.closed);
  splitter(look, dock, place, cut(area, dock.side, panel_gap * look.scale));
  return place;
}

void panel(const Look& look, const char* name, const Box& place, Vec2 padding,
           const std::function<void()>& draw) {
  if (place.size.x < 1 || place.size.y < 1) return;
  ImGui::SetCursorScreenPos(im(place.at));
  padded_child(name, place.size, padding == Vec2{} ? 0 : look.theme->panel, padding * look.scale, draw,
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

}  // namespace tilescope
