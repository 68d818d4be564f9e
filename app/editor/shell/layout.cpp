// Where the menus and panels are in the window, and what each is given.
#include "editor/shell/editor.hpp"

#include <utility>

#include "editor/dialogs/dialogs.hpp"
#include "editor/panels/panels.hpp"
#include "editor/shell/dock.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/games.hpp"
#include "editor/shell/links.hpp"

namespace tilescope {
namespace {

constexpr double collapsed_width = 22;
/// The width of a window in which the side panels have the widths that Settings starts with.
constexpr double narrow_window = 1280;

struct Places {
  Box toolbar, left, right, lanes, source, legend, timeline, status;
};

void tab(const char* title, bool is_wanted, const std::function<void()>& draw) {
  if (!ImGui::BeginTabItem(title, nullptr, is_wanted ? ImGuiTabItemFlags_SetSelected : 0)) return;
  child("page", {}, draw);
  ImGui::EndTabItem();
}

void draw_left_tabs(Editor& editor) {
  OpenScene& open = editor.open();
  const std::optional<LeftTab> wanted = std::exchange(editor.tab_wanted, std::nullopt);
  // A hunt's case may lie on top of the scene that follows the game.
  if (OpenScene& own = editor.own(); own.following || editor.game) {
    tab("Game", wanted == LeftTab::game, [&] {
      if (editor.game) draw_game_session(*editor.game, open, editor.look, editor.actions);
      if (own.following) draw_game_panel(own, editor.look, editor.actions, editor.game.get());
    });
  }
  tab("Boxes", wanted == LeftTab::boxes, [&] { draw_boxes_panel(open, editor.look, editor.actions); });
  tab("Lanes", wanted == LeftTab::lanes, [&] { draw_lanes_panel(open, editor.look, editor.actions); });
  tab("Map", wanted == LeftTab::map, [&] { draw_map_panel(open, editor.look, editor.actions); });
  tab("Hunt", wanted == LeftTab::hunt, [&] {
    draw_hunt_controls(editor.own(), editor.look, editor.actions, editor.hunt_settings, editor.hunt);
    if (editor.hunt) draw_findings(open, editor.look, *editor.hunt);
  });
  if (OpenScene& own = editor.own(); own.is_linted())
    tab("Lint", wanted == LeftTab::lint, [&] { draw_lint_panel(own, open, editor.look, editor.settings); });
}

void draw_right_tabs(Editor& editor) {
  tab("Why", false, [&] { draw_why_panel(editor.open(), editor.look, editor.actions); });
  const std::size_t lines = editor.output.size();
  tab(lines > 0 ? fmt::format("Log ({})###Log", lines).c_str() : "Log###Log", false,
      [&] { draw_log_panel(editor.look, editor.output); });
}

/// Its tabs with a button that collapses it, or else a strip that opens it again.
void draw_side_panel(Editor& editor, Direction side, const Box& place) {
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
      is_left ? draw_left_tabs(editor) : draw_right_tabs(editor);
      ImGui::EndTabBar();
    }
    const Vec2 size = Vec2{18, 24} * look.scale;
    draw_arrow("collapse", {{place.end().x - size.x, place.at.y + scaled(look, 5)}, size}, "Collapse");
  });
}

/// What is going on in the background, for the status bar.
std::string work_in_progress(const Editor& editor) {
  if (!editor.exports.empty()) return editor.exports.front().title;
  if (editor.game && editor.game->activity() == GameSession::Activity::exploring) return "Exploring the game";
  if (editor.hunt && editor.hunt->is_rechecking()) return "Trying the findings again";
  if (editor.open().following && editor.open().following->feed.is_behind()) return "Reading the log";
  if (const Following* following = editor.open().following.get();
      following != nullptr && following->mode == Following::Mode::opening &&
      following->problems.is_busy(following->feed))
    return "Finding the causes";
  if (!editor.open().habit_measurements.empty()) return "Measuring habits";
  return editor.open().files.source_scan ? "Reading the level's art" : "";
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
    const double most = axis_of(side) == Axis::x ? whole.x * 0.4 : area.size.y * 0.7;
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
  const auto side_panel = [&](const char* name, Direction side, double Settings::*size, bool& is_open) {
    const double usual = Settings().*size * scale;
    const double growth = whole.x / (narrow_window * scale);
    // The Game tab and the Lint tab need room in the row of tabs.
    const int more_tabs =
        (editor.own().following || editor.game ? 1 : 0) + (editor.own().is_linted() ? 1 : 0);
    const double least = side == Direction::left && more_tabs > 0 ? (260 + 44 * more_tabs) * scale : 0;
    Dock made =
        dock(name, side, size, is_open, std::max(usual * std::clamp(std::sqrt(growth), 0.85, 1.3), least));
    made.closed = collapsed_width * scale;
    return cut_dock(look, area, made);
  };
  places.left = side_panel("left gap", Direction::left, &Settings::left_width, settings.show_left);
  places.right = side_panel("right gap", Direction::right, &Settings::right_width, settings.show_right);
  if ((script_lane(open) || has_game_source(open)) && area.size.y > 330 * scale) {
    places.source =
        cut_dock(look, area,
                 dock("source gap", Direction::down, &Settings::source_height, settings.show_source,
                      std::min(settings.source_height * scale, area.size.y * 0.38)));
  }
  places.legend = cut(area, Direction::down, 24 * scale);
  places.lanes = area;
  return places;
}

void draw_lanes(Editor& editor) {
  OpenScene& open = editor.open();
  if (editor.tour) draw_tour(editor.look, editor.actions, *editor.tour);
  draw_banners(open, editor.look, editor.actions,
               editor.tour || editor.is_embedded ? Note::hidden : Note::shown);
  const HuntSession* hunt = editor.hunt && editor.settings.show_pins ? &*editor.hunt : nullptr;
  // A hunt's pins have the same numbers, and an embedded frame has no tab to explain them.
  const Exploration* explored =
      editor.game && !open.following ? editor.game->news().exploration.get() : nullptr;
  const bool pins_flaws = editor.settings.show_pins && !editor.hunt && explored == nullptr &&
                          !editor.is_embedded && open.is_linted();
  draw_canvases(
      open, editor.look, editor.actions,
      {editor.settings, editor.painter, hunt, pins_flaws ? open.checks.findings() : nullptr, explored});
}

void outline_tour_part(const Editor& editor, const Places& places) {
  const TourPart part = editor.tour ? row_of(tour_step_infos, *editor.tour).part : TourPart::none;
  if ((part != TourPart::left && part != TourPart::right) || !editor.dialogs.empty()) return;
  const Box& place = part == TourPart::left ? places.left : places.right;
  Pen(editor.look, grown(place, {4, 4})).outline(grown(place, {1, 1}), {editor.look.theme->accent, 3});
}

void draw_panels(Editor& editor, const Box& area) {
  OpenScene& open = editor.open();
  const Look& look = editor.look;
  Settings& settings = editor.settings;
  Actions& actions = editor.actions;
  const Places places = lay_out(editor, area);
  if (places.source.size.y < 1) editor.scripts.shown = {};
  open.request_diagnoses();
  open.view.lit_finding.reset();

  panel(look, "toolbar", places.toolbar, {8, 4}, [&] { draw_toolbar(look, actions, settings.snap); });
  draw_side_panel(editor, Direction::left, places.left);
  panel(look, "timeline", places.timeline, {8, 5}, [&] {
    draw_transport(open, look, settings, actions);
    draw_timeline(open, look);
  });
  panel(look, "lanes", places.lanes, {0, 0}, [&] { draw_lanes(editor); });
  panel(look, "source", places.source, {10, 6}, [&] {
    shows_game_source(open) ? draw_game_source(open, look, editor.scripts)
                            : draw_source_panel(open, look, actions, editor.scripts);
  });
  open.view.lit_cell.reset();
  draw_side_panel(editor, Direction::right, places.right);
  panel(look, "legend", places.legend, {0, 0}, [&] {
    draw_lane_pager(open, look);
    draw_legend(look, settings.overlays, open.view.overlays_used);
  });
  panel(look, "status", places.status, {10, 4},
        [&] { draw_status_bar(open, look, work_in_progress(editor)); });
  outline_tour_part(editor, places);

  std::optional<Scene> finding = std::exchange(open.view.clicked_case, std::nullopt);
  const std::optional<FlawRef> flaw = std::exchange(open.view.clicked_flaw, std::nullopt);
  const std::optional<ExploredRef> explored = std::exchange(open.view.clicked_explored, std::nullopt);
  // Only now, since these may close the scene that the panels were drawing.
  if (explored) open_explored(editor, *explored);
  actions.perform_requested();
  if (finding) open_finding(editor, std::move(*finding));
  if (flaw) open_flaw(editor, *flaw);
}

/// For a frame in someone's page: the lanes, and a row that plays them.
void draw_embedded(Editor& editor, Box area) {
  const Look& look = editor.look;
  OpenScene& open = editor.open();
  open.request_diagnoses();
  Box row = cut(area, Direction::down, 35 * look.scale);
  const Box way_out = cut(row, Direction::right, 170 * look.scale);
  const Box pager =
      cut(area, Direction::down, open.view.lanes_shown < open.scene().lanes.size() ? 24 * look.scale : 0);
  panel(look, "transport", row, {8, 5}, [&] { draw_short_transport(open, look, editor.actions); });
  panel(look, "way out", way_out, {8, 5}, [&] {
    if (ImGui::Button(fmt::format("{}  Open in Tilescope", icon::expand).c_str(), {-FLT_MIN, 0}))
      attempt(editor, [&] { open_in_own_tab(editor); });
  });
  panel(look, "lanes", area, {0, 0}, [&] { draw_lanes(editor); });
  panel(look, "pager", pager, {0, 0}, [&] { draw_lane_pager(open, look); });
  editor.actions.perform_requested();
}

}  // namespace

void draw_window(Editor& editor) {
  if (!editor.is_embedded) draw_menu_bar(editor);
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
  if (shown) editor.is_embedded ? draw_embedded(editor, area) : draw_panels(editor, area);
  ImGui::End();
  draw_dialogs(editor);
}

}  // namespace tilescope
