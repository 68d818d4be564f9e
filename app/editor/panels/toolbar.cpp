// Every button has words. Where they do not all fit, groups fold into menus.
#include "editor/panels/panels.hpp"

namespace tilescope {
namespace {

constexpr double button_gap = 3;
constexpr double group_gap = 10;

struct ToolbarButton {
  ActionId action;
  const char* icon;
  const char* words;
};

struct ToolbarGroup {
  const char* title;
  int rank;  ///< The lowest folds first.
  std::vector<ToolbarButton> buttons;
};

std::vector<ToolbarGroup> toolbar_groups() {
  return {{"Boxes",
           6,
           {{ActionId::select, icon::pointer, "Select"},
            {ActionId::draw_box, icon::add_box, "Box"},
            {ActionId::draw_solid, icon::solid, "Platform"}}},
          {"Paint",
           4,
           {{ActionId::wall, icon::wall, "Wall"},
            {ActionId::one_way, icon::one_way, "One-way"},
            {ActionId::shape, icon::shape, "Shape"},
            {ActionId::ramp, icon::ramp, "Ramp"},
            {ActionId::erase, icon::eraser, "Erase"}}},
          {"Tile tools",
           0,
           {{ActionId::brush, icon::brush, "Brush"},
            {ActionId::line, icon::line, "Line"},
            {ActionId::rectangle, icon::rectangle, "Rectangle"},
            {ActionId::fill, icon::fill, "Fill"},
            {ActionId::select_tiles, icon::region, "Select tiles"},
            {ActionId::override_bits, icon::bits, "Push bits"}}},
          {"Zoom",
           3,
           {{ActionId::fit, icon::fit, "Fit"}, {ActionId::frame_event, icon::crosshairs, "Zoom to box"}}},
          {"Compare",
           1,
           {{ActionId::compare, icon::columns, "Side by side"},
            {ActionId::overlay_lanes, icon::layers, "Overlay"},
            {ActionId::disagreement_map, "≠", "Differences"}}},
          {"Run",
           5,
           {{ActionId::drive, icon::gamepad, "Drive"},
            {ActionId::hunt, icon::search, "Hunt"},
            {ActionId::fault_map, icon::warning, "Fault map"}}}};
}

std::string label_of(const ToolbarButton& button) {
  return fmt::format("{}  {}", button.icon, button.words);
}

std::string folded_label(const char* words) {
  return fmt::format("{} {}", words, icon::caret);
}

double button_width(const std::string& label) {
  return ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
}

/// Lanes are side by side most of the time, which is no news.
bool can_be_on(const Actions& actions, const ToolbarButton& button) {
  return button.action != ActionId::compare && actions[button.action].checked;
}

/// Wide enough for whichever of its actions is on, so that the buttons beside it stay in place.
double folded_width(const Actions& actions, const ToolbarGroup& group) {
  double width = button_width(folded_label(group.title));
  for (const ToolbarButton& button : group.buttons) {
    if (can_be_on(actions, button)) width = std::max(width, button_width(folded_label(button.words)));
  }
  return width;
}

double width_of(const Look& look, const Actions& actions, const std::vector<ToolbarGroup>& groups,
                int folded_below) {
  double width = 0;
  for (const ToolbarGroup& group : groups) {
    double open_width = -button_gap * look.scale;
    for (const ToolbarButton& button : group.buttons)
      open_width += button_width(label_of(button)) + button_gap * look.scale;
    width += (group.rank < folded_below ? folded_width(actions, group) : open_width) + group_gap * look.scale;
  }
  return width - group_gap * look.scale;
}

void draw_folded(const Look& look, Actions& actions, const ToolbarGroup& group) {
  const auto on = std::ranges::find_if(group.buttons, [&](const ToolbarButton& button) {
    return can_be_on(actions, button) && actions.is_checked(actions[button.action]);
  });
  const bool is_on = on != group.buttons.end();
  const std::string label =
      fmt::format("{}###{}", folded_label(is_on ? on->words : group.title), group.title);
  const bool opens = toggle_button(look, label, is_on, true, folded_width(actions, group));
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + scaled(look, 2)});
  popup(group.title, opens, [&] {
    for (const ToolbarButton& button : group.buttons) {
      if (action_item(actions, actions[button.action])) actions.request(button.action);
    }
  });
}

}  // namespace

void draw_toolbar(const Look& look, Actions& actions, Snap& snap) {
  constexpr int all_folded = 7;
  const std::vector<ToolbarGroup> groups = toolbar_groups();
  int folded_below = 0;
  while (folded_below < all_folded &&
         width_of(look, actions, groups, folded_below) > ImGui::GetContentRegionAvail().x)
    ++folded_below;
  for (const ToolbarGroup& group : groups) {
    if (group.rank < folded_below) {
      draw_folded(look, actions, group);
      ImGui::SameLine(0, scaled(look, group_gap));
      continue;
    }
    for (const ToolbarButton& button : group.buttons) {
      action_button(look, actions, button.action, label_of(button),
                    &button == &group.buttons.back() ? group_gap : button_gap);
    }
  }
  if (ImGui::GetContentRegionAvail().x < scaled(look, 126)) return;  // The Edit menu has it too.
  ImGui::SetNextItemWidth(scaled(look, 126));
  enum_combo("##snap", snap_infos, snap);
}

}  // namespace tilescope
