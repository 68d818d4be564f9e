#include "editor/shell/window_parts.hpp"

#include <utility>

#include "editor/dialogs/dialogs.hpp"
#include "editor/panels/problems_panel.hpp"
#include "editor/shell/dock.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/games.hpp"
#include "editor/shell/problems.hpp"

namespace tilescope {
namespace {

HuntSession* hunt_of(Editor& editor) {
  return editor.hunt ? &*editor.hunt : nullptr;
}

/// Null unless the open card is an explored problem's that has lines.
const Problem* explored_with_lines(const Editor& editor) {
  if (!editor.chosen || editor.chosen->source != ProblemSource::game) return nullptr;
  const std::optional<ProblemEntry> entry = chosen_entry(editor);
  return entry && !entry->is_gone() && !lines_of(*entry->problem).empty() ? entry->problem : nullptr;
}

/// That of the level on show, or null.
const Exploration* exploration_on_show(const Editor& editor) {
  const Exploration* found = editor.game ? editor.game->news().exploration.get() : nullptr;
  return found != nullptr && !found->coverage.empty() && is_level_shown(editor.own(), found->coverage.front())
             ? found
             : nullptr;
}

std::size_t count_open_errors(const Editor& editor, const ProblemList& problems) {
  std::size_t count = 0;
  for (const ProblemEntry& entry : problems)
    count += (entry.standing == Standing::open || entry.standing == Standing::replaced) &&
                     entry.problem->is_error()
                 ? 1U
                 : 0U;
  const Following* following = editor.own().following.get();
  const RunProblems* found =
      following != nullptr ? following->problems.of(following->feed.reading()) : nullptr;
  return count + (found != nullptr ? found->problems.size() - found->count_ignored() : 0);
}

}  // namespace

bool has_problems_tab(const Editor& editor) {
  const OpenScene& own = editor.own();
  return own.following || own.is_linted() || editor.game || editor.hunt ||
         std::ranges::any_of(own.scene().lanes, runs_code);
}

void draw_problems_tab(Editor& editor, const ProblemList& problems, bool is_wanted) {
  if (!has_problems_tab(editor)) return;
  const std::size_t errors = count_open_errors(editor, problems);
  const std::string count = errors == 0 ? "" : errors > 99 ? " 99+" : fmt::format(" {}", errors);
  tab(fmt::format("Problems{}###Problems", count), is_wanted, [&] {
    draw_problems_panel({editor.own(), editor.open(), editor.look, editor.actions, problems, editor.chosen,
                         hunt_of(editor), editor.game.get(), editor.project, editor.settings});
  });
}

void draw_scene_tabs(Editor& editor, std::optional<LeftTab> wanted) {
  OpenScene& open = editor.open();
  tab("Boxes", wanted == LeftTab::boxes, [&] { draw_boxes_panel(open, editor.look, editor.actions); });
  tab("Lanes", wanted == LeftTab::lanes, [&] { draw_lanes_panel(open, editor.look, editor.actions); });
  tab("Map", wanted == LeftTab::map, [&] { draw_map_panel(open, editor.look, editor.actions); });
  tab("Hunt", wanted == LeftTab::hunt, [&] {
    draw_hunt_panel(editor.own(), editor.look, editor.actions, editor.hunt_settings, hunt_of(editor));
  });
}

bool has_source(const Editor& editor) {
  const OpenScene& open = editor.open();
  return editor.settings.show_source &&
         (script_lane(open) || has_game_source(open) || explored_with_lines(editor) != nullptr);
}

void draw_source(Editor& editor) {
  OpenScene& open = editor.open();
  const Problem* explored = explored_with_lines(editor);
  if (explored == nullptr && !shows_game_source(open))
    return draw_source_panel(open, editor.look, editor.actions, editor.scripts);
  editor.scripts.shown = {};
  explored != nullptr ? draw_explored_source(open, editor.look, editor.scripts, *explored, editor.game->spec)
                      : draw_game_source(open, editor.look, editor.scripts);
}

void draw_reading_tabs(Editor& editor, bool with_source) {
  const std::optional<RightTab> wanted = std::exchange(editor.right_tab_wanted, std::nullopt);
  if (with_source) tab("Source", wanted == RightTab::source, [&] { draw_source(editor); });
  tab("Why", wanted == RightTab::why, [&] { draw_why_panel(editor.open(), editor.look, editor.actions); });
  const std::size_t lines = editor.output.size();
  tab(lines > 0 ? fmt::format("Log ({})###Log", lines) : "Log###Log", false,
      [&] { draw_log_panel(editor.look, editor.output); });
}

void draw_lanes(Editor& editor, const ProblemList& problems, Note note) {
  OpenScene& open = editor.open();
  if (editor.tour) draw_tour(editor.look, editor.actions, *editor.tour);
  draw_banners(editor.own(), open, editor.look, editor.actions, editor.tour ? Note::hidden : note);
  const Box area = free_area();
  const bool has_keys =
      open.playback.is_driving() && (editor.touches.has_been_used || is_narrow(editor.look));
  const Vec2 keys{area.size.x, has_keys ? std::min<double>(scaled(editor.look, 124), area.size.y / 2) : 0};
  // An embedded frame has no cards to explain pins.
  const ProblemList none;
  const ProblemList& pinned = editor.settings.show_pins && !editor.embedding ? problems : none;
  panel(editor.look, "canvases", {area.at, area.size - Vec2{0, keys.y}}, {}, [&] {
    draw_canvases(open, editor.look, editor.actions,
                  {editor.settings, editor.painter, pinned, hunt_of(editor), exploration_on_show(editor)});
  });
  if (has_keys) draw_driving_keys(open, editor.look, {area.end() - keys, keys}, editor.touches.places());
}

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

ProblemList begin_panels(Editor& editor) {
  OpenScene& open = editor.open();
  open.request_diagnoses();
  open.view.lit_problem.reset();
  take_touches(editor.touches, open);
  const bool with_source = has_source(editor);
  if (!with_source) editor.scripts.shown = {};
  // On a phone the verdict comes before the code, and lanes side by side would each be too small to read.
  const bool narrow = is_narrow(editor.look);
  const bool is_resized = std::exchange(open.view.was_narrow, narrow) != narrow;
  if (is_resized) open.view.is_maximized = narrow;
  if ((!std::exchange(editor.had_source, with_source) || is_resized) && with_source)
    editor.right_tab_wanted = narrow ? RightTab::why : RightTab::source;
  return list_problems(editor);
}

void end_panels(Editor& editor) {
  View& view = editor.open().view;
  const std::optional<PlaceRef> place = std::exchange(view.clicked_place, std::nullopt);
  const std::optional<std::string> level = std::exchange(view.clicked_level, std::nullopt);
  const std::optional<std::pair<Path, int>> line = std::exchange(view.clicked_line, std::nullopt);
  attempt(editor, [&] {
    if (place) open_place(editor, *place);
    if (level) open_sibling(editor, *level);
    if (line) open_in_code_editor(editor, line->first, line->second);
  });
  editor.actions.perform_requested();
}

}  // namespace tilescope
