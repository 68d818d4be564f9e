#include "editor/panels/panels.hpp"

namespace tilescope {

void draw_overlay_items(Overlays& overlays) {
  for (std::size_t index = 0; index < overlay_infos.size(); ++index) {
    if (ImGui::MenuItem(overlay_infos[index].title.data(), nullptr, overlays[index])) overlays.flip(index);
    tooltip(overlay_infos[index].help);
  }
}

void draw_legend(const Look& look, Overlays& overlays, const Overlays& used) {
  const Box strip = free_area();
  const Pen pen(look, strip);
  Box place{strip.at, {0, std::max(strip.size.y, 1.0)}};
  for (std::size_t index = 0; index < overlay_infos.size(); ++index) {
    if (overlays[index] && !used[index]) continue;
    const OverlayInfo& info = overlay_infos[index];
    const double width = legend_entry_width(pen, info);
    if (place.end().x + width > strip.end().x - scaled(look, 64)) break;
    place = {{place.end().x, place.at.y}, {width, place.size.y}};
    if (hit_area(info.key.data(), place)) overlays.flip(index);
    if (ImGui::IsItemHovered()) pen.fill(place, look.theme->control, 4);
    tooltip(std::string(info.help) + " Click to show or hide.");
    draw_legend_entry(pen, place, info, overlays[index]);
  }
  ImGui::SetCursorScreenPos(im(Vec2{place.end().x, place.at.y} + Vec2{6, 4} * look.scale));
  popup("overlays", ImGui::SmallButton("More..."), [&] { draw_overlay_items(overlays); });
}

}  // namespace tilescope
