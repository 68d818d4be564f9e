// Which lanes are on show and where, and the headers above them.
#include "editor/panels/canvas_parts.hpp"
#include "render/lane_view.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

constexpr double maximize_button_width = 24;

/// Only the selected lane has one. It is empty for the others, and for a lane that is alone.
Box maximize_button(const OpenScene& open, const Look& look, const LaneHeader& header) {
  if (header.lane != open.lane_index() || open.scene().lanes.size() < 2) return {};
  const Vec2 size = Vec2{maximize_button_width, 21} * look.scale;
  return {{header.place.end().x - size.x - scaled(look, 2), header.place.at.y + scaled(look, 4)}, size};
}

}  // namespace

std::vector<LaneHeader> place_lanes(OpenScene& open, const Look& look, const Box& area, bool overlaid) {
  View& view = open.view;
  const std::size_t count = open.scene().lanes.size();
  view.canvases = {{view.camera, area}};
  if (count == 0) return {};

  // With one canvas, the headers are a row of tabs above it.
  const bool is_single = overlaid || view.is_maximized;
  const Vec2 header{0, header_height(look.scale)};
  LaneRoom room{is_single ? Vec2{area.size.x, header.y} : area.size, count, look.scale};
  room.lanes = lanes_that_fit(room);
  view.lanes_shown = room.lanes;
  view.first_lane = std::min(open.lane_index() / room.lanes * room.lanes, count - room.lanes);
  if (!is_single)
    view.columns = best_columns(room, view.subject, view.columns <= room.lanes ? view.columns : 0);
  // Beside the code, two lanes in a row would each be too narrow for a label.
  if (room.lanes == 2 && area.size.x < scaled(look, 420) && area.size.y > scaled(look, 340)) view.columns = 1;

  std::vector<LaneHeader> headers;
  view.canvases.clear();
  for (const Box& place : lane_boxes(area.at, room, is_single ? room.lanes : view.columns)) {
    headers.push_back(
        {view.first_lane + headers.size(), {place.at, {std::max(place.size.x, 1.0), header.y}}});
    if (!is_single) view.canvases.push_back({view.camera, {place.at + header, place.size - header}});
  }
  if (is_single) view.canvases.push_back({view.camera, {area.at + header, area.size - header}});
  return headers;
}

void take_header_input(OpenScene& open, const Look& look, Actions& actions,
                       const std::vector<LaneHeader>& headers) {
  for (const LaneHeader& header : headers) {
    const Box button = maximize_button(open, look, header);
    const ScopedId id(header.lane);
    const bool pressed = hit_area("header", header.place);
    if (!ImGui::IsItemHovered()) continue;
    const bool is_on_button = button.size.x > 0 && holds(button, vec(ImGui::GetMousePos()));
    if (is_on_button ? pressed : ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      actions.request(ActionId::maximize_lane);
    if (pressed) open.select_lane(header.lane);
    tooltip(!is_on_button ? name_of(open.scene().lanes[header.lane]) + "\nClick to select this lane."
            : open.view.is_maximized ? "Show all lanes  (Z)"
                                     : "Show only this lane  (Z)");
  }
}

void draw_lane_pager(OpenScene& open, const Look& look) {
  const View& view = open.view;
  const std::size_t count = open.scene().lanes.size();
  if (view.lanes_shown >= count) return;
  const std::size_t end = view.first_lane + view.lanes_shown;
  Box place{vec(ImGui::GetCursorScreenPos()), Vec2{22, 24} * look.scale};
  if (icon_button(look, "earlier lanes", place, icon::left))
    open.select_lane((view.first_lane + count - 1) % count);
  tooltip("The lanes before these");
  place.at.x = place.end().x;
  if (icon_button(look, "later lanes", place, icon::right)) open.select_lane(end % count);
  tooltip("The lanes after these");
  const Pen pen(look, {place.at, {ImGui::GetWindowWidth(), place.size.y}});
  const std::string words = fmt::format("{} to {} of {}", view.first_lane + 1, end, count);
  pen.text({place.end().x + pen.scaled(2), place.at.y + pen.scaled(4)}, words, small_type,
           look.theme->accent);
  ImGui::SetCursorScreenPos(
      im({place.end().x + pen.measure(words, small_type).x + pen.scaled(10), place.at.y}));
  // ImGui wants an item wherever the cursor has been put, and a legend does not always follow.
  ImGui::Dummy({});
  ImGui::SameLine(0, 0);
}

void draw_headers(const OpenScene& open, const Look& look, const std::vector<LaneHeader>& headers,
                  const std::vector<LaneView>& lanes) {
  for (const LaneHeader& header : headers) {
    const Pen pen(look, header.place);
    const Box button = maximize_button(open, look, header);
    draw_lane_header(pen, header.place, lanes[header.lane], button.size.x * 0.8);
    if (button.size.x == 0) continue;
    const char* sign = open.view.is_maximized ? icon::compress : icon::expand;
    if (holds(button, vec(ImGui::GetMousePos()))) pen.fill(button, look.theme->control_hot, 4);
    pen.centered_text(button.center(), sign, small_type, look.theme->muted);
  }
}

}  // namespace tilescope
