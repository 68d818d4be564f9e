#include "editor/shell/layout.hpp"

#include <fmt/format.h>

#include "editor/dialogs/dialogs.hpp"
#include "editor/panels/panels.hpp"
#include "editor/shell/documents.hpp"
#include "editor/widgets/widgets.hpp"

namespace tilescope {
namespace {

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

template <class Function>
void tab(const char* title, Function draw) {
  if (!ImGui::BeginTabItem(title)) return;
  if (ImGui::BeginChild("page")) draw();
  ImGui::EndChild();
  ImGui::EndTabItem();
}

/// Dragging the gap between two panels changes `size`; `sign` says which way makes it larger.
void splitter(const Look& look, const char* name, const Box& gap, Axis axis, double sign, double& size) {
  if (gap.size.x < 1 || gap.size.y < 1) return;
  ImGui::SetCursorScreenPos(im(gap.at));
  ImGui::InvisibleButton(name, im(gap.size));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(axis == Axis::x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive())
    size = std::clamp(size + sign * vec(ImGui::GetIO().MouseDelta)[axis] / look.scale,
                      axis == Axis::x ? 180.0 : 70.0, 800.0);
}

/// Takes a strip off one side of `area`.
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

/// Returns the hunt's finding that was clicked, if any.
std::optional<Scene> draw_left_tabs(Editor& editor) {
  if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_DrawSelectedOverline)) return std::nullopt;
  OpenScene& open = editor.open();
  std::optional<Scene> finding;
  tab("Boxes", [&] { draw_boxes_panel(open, editor.look, editor.actions); });
  tab("Lanes", [&] { draw_lanes_panel(open, editor.look, editor.actions); });
  tab("Map", [&] { draw_map_panel(open, editor.look, editor.actions); });
  tab("Hunt", [&] {
    finding = draw_hunt_panel(open, editor.look, editor.actions, editor.hunt_settings, editor.hunt);
  });
  ImGui::EndTabBar();
  return finding;
}

void draw_right_tabs(Editor& editor) {
  editor.open().view.lit_cell.reset();
  if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_DrawSelectedOverline)) return;
  tab("Why", [&] { draw_why_panel(editor.open(), editor.look, editor.actions); });
  const std::size_t lines = editor.output.size();
  tab(lines > 0 ? fmt::format("Log ({})###Log", lines).c_str() : "Log###Log",
      [&] { draw_log_panel(editor.look, editor.output); });
  ImGui::EndTabBar();
}

/// What is going on in the background, for the status bar.
std::string work_in_progress(const Editor& editor) {
  if (!editor.exports.empty()) return editor.exports.front().title;
  if (!editor.open().habit_measurements.empty()) return "Measuring habits";
  return editor.open().files.source_scan ? "Reading the level's art" : "";
}

void draw_panels(Editor& editor, Box area) {
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  OpenScene& open = editor.open();
  const Look& look = editor.look;
  Settings& settings = editor.settings;
  Actions& actions = editor.actions;
  const double scale = look.scale;
  const double gap = 4 * scale;
  const Vec2 whole = area.size;
  const auto side_panel = [&](const char* name, Direction side, double& size, double most) {
    const Box place = cut(area, side, std::min(size * scale, most));
    splitter(look, name, cut(area, side, gap), axis_of(side), is_positive(side) ? -1 : 1, size);
    return place;
  };

  panel(
      look, "toolbar", cut(area, Direction::up, 34 * scale), {8, 4},
      [&] { draw_toolbar(look, actions, settings.snap); }, fixed);
  cut(area, Direction::up, gap);
  const Box status = cut(area, Direction::down, 25 * scale);
  cut(area, Direction::down, 1);
  const Box timeline = side_panel("timeline gap", Direction::down, settings.timeline_height,
                                  std::clamp(whole.y - 380 * scale, whole.y * 0.22, whole.y * 0.45));
  const Box legend = cut(area, Direction::down, 26 * scale);
  cut(area, Direction::down, gap);
  const Box left = side_panel("left gap", Direction::left, settings.left_width, whole.x * 0.3);
  const Box right = side_panel("right gap", Direction::right, settings.right_width, whole.x * 0.3);

  const bool has_source = settings.show_source && script_lane(open) && area.size.y > 330 * scale;
  const Box source =
      has_source ? side_panel("source gap", Direction::down, settings.source_height, area.size.y * 0.42)
                 : Box();
  if (!has_source) editor.scripts.shown.clear();
  open.request_diagnoses();

  std::optional<Scene> finding;
  panel(look, "left", left, {10, 6}, [&] { finding = draw_left_tabs(editor); });
  panel(
      look, "timeline", timeline, {8, 5}, [&] { draw_timeline(open, look, settings, actions); }, fixed);
  panel(
      look, "lanes", area, {0, 0},
      [&] {
        draw_banners(open, look, actions);
        draw_canvases(open, look, settings, actions, editor.painter);
      },
      fixed | ImGuiWindowFlags_NoBackground);
  panel(
      look, "source", source, {10, 6}, [&] { draw_source_panel(open, look, actions, editor.scripts); },
      fixed);
  panel(look, "right", right, {10, 6}, [&] { draw_right_tabs(editor); });
  panel(
      look, "legend", legend, {4, 0}, [&] { draw_legend(look, settings.overlays); }, fixed);
  panel(
      look, "status", status, {10, 4}, [&] { draw_status_bar(open, look, work_in_progress(editor)); }, fixed);

  // Only now, since these may close the scene that the panels were drawing.
  actions.perform_requested();
  if (finding) open_finding(editor, std::move(*finding));
}

}  // namespace

void draw_window(Editor& editor) {
  draw_menu_bar(editor);
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  const Box area{vec(screen.WorkPos), vec(screen.WorkSize)};
  ImGui::SetNextWindowPos(screen.WorkPos);
  ImGui::SetNextWindowSize(screen.WorkSize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  const bool shown =
      ImGui::Begin("Tilescope", nullptr,
                   ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                       ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  if (shown) draw_panels(editor, area);
  ImGui::End();
  draw_dialogs(editor);
}

}  // namespace tilescope
