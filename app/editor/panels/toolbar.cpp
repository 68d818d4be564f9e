#include <fmt/format.h>

#include "editor/panels/panels.hpp"
#include "editor/widgets/widgets.hpp"
#include "render/icons.hpp"

namespace tilescope {
namespace {

struct ToolbarButton {
  ActionId action;
  const char* icon;
  std::string_view label{};
};

std::vector<std::vector<ToolbarButton>> toolbar_groups() {
  return {{{ActionId::select, icon::pointer, "Select"}, {ActionId::draw_box, icon::add_box, "Box"}},
          {{ActionId::wall, icon::wall, "Wall"},
           {ActionId::one_way, icon::one_way, "One-way"},
           {ActionId::erase, icon::eraser, "Erase"}},
          {{ActionId::brush, icon::brush},
           {ActionId::line, icon::line},
           {ActionId::rectangle, icon::rectangle},
           {ActionId::fill, icon::fill}},
          {{ActionId::select_tiles, icon::region}, {ActionId::override_bits, icon::bits}},
          {{ActionId::fit, icon::fit, "Fit"},
           {ActionId::overlay_lanes, icon::layers, "Overlay"},
           {ActionId::fault_map, icon::warning, "Fault map"},
           {ActionId::disagreement_map, "≠"}},
          {{ActionId::drive, icon::gamepad, "Drive"}, {ActionId::export_case, icon::save, "Export case"}}};
}

}  // namespace

void draw_toolbar(const Look& look, Actions& actions, Snap& snap) {
  const bool roomy = ImGui::GetContentRegionAvail().x > scaled(look, 1130);
  for (const std::vector<ToolbarButton>& group : toolbar_groups()) {
    for (const ToolbarButton& button : group) {
      const bool labelled = roomy && !button.label.empty();
      action_button(look, actions, button.action,
                    labelled ? fmt::format("{}  {}", button.icon, button.label) : button.icon);
      ImGui::SameLine(0, scaled(look, &button == &group.back() ? 14 : 3));
    }
  }
  if (ImGui::GetContentRegionAvail().x < scaled(look, 126)) return;  // The Edit menu has it too.
  ImGui::SetNextItemWidth(scaled(look, 126));
  enum_combo("##snap", snap_infos, snap);
}

}  // namespace tilescope
