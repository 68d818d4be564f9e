// Where the menus and panels are in the window, and what each is given.
#include "editor/shell/editor.hpp"

#include <utility>

#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/dock.hpp"
#include "editor/shell/window_parts.hpp"

namespace tilescope {
namespace {

constexpr double collapsed_width = 22;
/// The width of a window in which the side panels have the widths that Settings starts with.
constexpr double usual_window = 1280;
/// A lower window has the Source and Why panels as tabs, so that each has the whole height.
constexpr double height_for_both = 760;

struct Places {
  Box toolbar, left, right, lanes, source, legend, timeline, status;
};

/// Its tabs with a button that collapses it, or else a strip that opens it again.
void draw_side_panel(Editor& editor, Direction side, const Box& place,
                     const std::function<void()>& draw_tabs) {
  const Look& look = editor.look;
  const bool is_left = side == Direction::left;
  const Action& toggle = editor.actions[is_left ? ActionId::show_left : ActionId::show_right];
  const bool is_open = editor.actions.is_checked(toggle);
  const auto draw_arrow = [&](const char* id, const Box& at, std::string_view words) {
    if (icon_button(look, id, at, is_left == is_open ? icon::left : icon::right))
      editor.actions.request(toggle.id);
    tooltip(fmt::format("{}  ({})", words, shortcut_text(toggle)));
  };
  if (!is_open) {
    Pen(look, place).fill(place, look.theme->panel);
    return draw_arrow(toggle.name.c_str(), place, toggle.name);
  }
  panel(look, is_left ? "left" : "right", place, {is_left ? 8.0 : 10.0, 6}, [&] {
    if (ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_DrawSelectedOverline)) {
      draw_tabs();
      ImGui::EndTabBar();
    }
    const Vec2 size = Vec2{18, 24} * look.scale;
    draw_arrow("collapse", {{place.end().x - size.x, place.at.y + scaled(look, 5)}, size}, "Collapse");
  });
}

Places lay_out(Editor& editor, Box area) {
  OpenScene& open = editor.open();
  const Look& look = editor.look;
  Settings& settings = editor.settings;
  const double scale = look.scale;
  const Vec2 whole = area.size;
  Places places;
  places.toolbar = cut(area, Direction::up, 34 * scale);
  cut(area, Direction::up, panel_gap * scale);
  places.status = cut(area, Direction::down, 25 * scale);
  cut(area, Direction::down, 1);
  // A panel suits itself to the window, until the user has resized it.
  const auto dock = [&](const char* name, Direction side, double Settings::*size, bool& is_open,
                        double usual) {
    const bool is_resized = settings.*size != Settings().*size;
    const double most = axis_of(side) == Axis::x ? whole.x * (size == &Settings::source_width ? 0.6 : 0.4)
                                                 : area.size.y * 0.7;
    return Dock{name, side, settings.*size, is_open, is_resized ? settings.*size * scale : usual, most};
  };
  const auto rows = static_cast<double>(std::clamp<std::size_t>(open.scene().lanes.size(), 3, 10));
  Dock timeline = dock("timeline gap", Direction::down, &Settings::timeline_height, settings.show_timeline,
                       std::min((96 + 18 * rows) * scale, std::max(whole.y - 580 * scale, whole.y * 0.17)));
  timeline.closed = 35 * scale;
  // One frame has no time to show, so the lanes get the room.
  if (!open.tools.drag) open.view.has_one_frame = open.frame_total() == 1 && !open.following;
  if (open.view.has_one_frame) timeline.most = timeline.closed;
  places.timeline = cut_dock(look, area, timeline);
  const double growth = whole.x / (usual_window * scale);
  const auto side_panel = [&](const char* name, Direction side, double Settings::*size, bool& is_open,
                              double usual) {
    Dock made = dock(name, side, size, is_open, usual * scale);
    made.closed = collapsed_width * scale;
    return cut_dock(look, area, made);
  };
  const double stretch = std::clamp(std::sqrt(growth), 0.85, 1.3);
  // The Problems tab needs room in the row of tabs, and for its cards.
  const double left =
      has_problems_tab(editor) ? 336 * std::max(stretch * 0.95, 1.0) : Settings().left_width * stretch;
  places.left = side_panel("left gap", Direction::left, &Settings::left_width, settings.show_left, left);
  const bool with_source = has_source(editor);
  bool shows_right = is_right_panel_open(editor);
  const bool was_shown = shows_right;
  places.right = with_source ? side_panel("right gap", Direction::right, &Settings::source_width, shows_right,
                                          std::min(area.size.x * 0.64 / scale, Settings().source_width * 1.6))
                             : side_panel("right gap", Direction::right, &Settings::right_width, shows_right,
                                          Settings().right_width * stretch);
  if (shows_right != was_shown) toggle_right_panel(editor);
  const bool had_both = std::exchange(editor.has_source_above, false);
  if (with_source && shows_right && places.right.size.y > height_for_both * scale) {
    places.source = cut(places.right, Direction::up, places.right.size.y * 0.68);
    cut(places.right, Direction::up, panel_gap * scale);
    editor.has_source_above = true;
  } else if (had_both) {
    editor.right_tab_wanted = RightTab::source;
  }
  places.legend = cut(area, Direction::down, 24 * scale);
  places.lanes = area;
  return places;
}

void outline_tour_part(const Editor& editor, const Places& places) {
  const TourPart part = editor.tour ? row_of(tour_step_infos, *editor.tour).part : TourPart::none;
  if ((part != TourPart::left && part != TourPart::right) || !editor.dialogs.empty()) return;
  const Box& place = part == TourPart::left ? places.left : places.right;
  Pen(editor.look, grown(place, {4, 4})).outline(grown(place, {1, 1}), {editor.look.theme->accent, 3});
}

void draw_panels(Editor& editor, Box area) {
  OpenScene& open = editor.open();
  const Look& look = editor.look;
  Settings& settings = editor.settings;
  Actions& actions = editor.actions;
  const ProblemList problems = begin_panels(editor);
  const Places places = lay_out(editor, area);

  panel(look, "toolbar", places.toolbar, {8, 4}, [&] { draw_toolbar(look, actions, settings.snap); });
  draw_side_panel(editor, Direction::left, places.left, [&] {
    const std::optional<LeftTab> wanted = std::exchange(editor.tab_wanted, std::nullopt);
    draw_problems_tab(editor, problems, wanted == LeftTab::problems);
    draw_scene_tabs(editor, wanted);
  });
  panel(look, "timeline", places.timeline, {8, 5}, [&] {
    draw_transport(open, look, settings, actions);
    draw_timeline(open, look);
  });
  panel(look, "lanes", places.lanes, {0, 0}, [&] { draw_lanes(editor, problems, Note::shown); });
  panel(look, "source", places.source, {10, 6}, [&] { draw_source(editor); });
  open.view.lit_cell.reset();
  draw_side_panel(editor, Direction::right, places.right,
                  [&] { draw_reading_tabs(editor, has_source(editor) && places.source.size.y < 1); });
  panel(look, "legend", places.legend, {0, 0}, [&] {
    draw_lane_pager(open, look);
    draw_legend(look, settings.overlays, open.view.overlays_used);
  });
  panel(look, "status", places.status, {10, 4},
        [&] { draw_status_bar(open, look, work_in_progress(editor)); });
  outline_tour_part(editor, places);
  end_panels(editor);
}

}  // namespace

bool is_right_panel_open(const Editor& editor) {
  const bool is_level_alone =
      editor.own().view.hides_why && editor.open().scene().lanes.size() == 1 && !has_source(editor);
  return editor.settings.show_right && !is_level_alone;
}

void toggle_right_panel(Editor& editor) {
  editor.settings.show_right = !is_right_panel_open(editor);
  editor.own().view.hides_why = false;
}

void draw_window(Editor& editor) {
  gather_places_in(editor.controls);
  if (!editor.embedding) draw_menu_bar(editor);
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
  const auto draw = editor.embedding ? draw_embedded : is_narrow(editor.look) ? draw_narrow : draw_panels;
  if (shown) draw(editor, area);
  ImGui::End();
  draw_dialogs(editor);
}

}  // namespace tilescope
