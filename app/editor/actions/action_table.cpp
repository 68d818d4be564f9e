// Every action: its name, keys, help and effect. A new one is a row here.
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/games.hpp"
#include "editor/shell/links.hpp"
#include "editor/shell/problems.hpp"
#include "editor/state/delivery.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/watching.hpp"
#include "editor/tools/follow.hpp"
#include "editor/tools/tools.hpp"
#include "platform/traits.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

using Id = ActionId;
using Condition = std::function<bool(const Editor&)>;

/// What an action does, and when it shows as on.
struct Effect {
  template <class Function>
  Effect(Function function, Condition is_on = {}) : run(std::move(function)), checked(std::move(is_on)) {}

  EditorCallback run;
  Condition checked;
  bool repeats = false;
};

Action row(ActionId id, const std::string& name, const std::vector<ImGuiKeyChord>& keys, const Effect& effect,
           const std::string& help = "", const Condition& enabled = {}) {
  return {id, name, keys, effect.run, enabled, effect.checked, help, effect.repeats};
}

Action row(const std::string& name, const std::vector<ImGuiKeyChord>& keys, const Effect& effect,
           const std::string& help = "", const Condition& enabled = {}) {
  return row(Id::none, name, keys, effect, help, enabled);
}

Effect repeating(Effect effect) {
  effect.repeats = true;
  return effect;
}

bool has_box(const Editor& editor) {
  return editor.open().selected_box() != nullptr;
}

bool has_solid(const Editor& editor) {
  return selected_solid(editor.open()) != nullptr;
}

/// Does something, and then shows the tab in which that goes on.
Effect in_tab(LeftTab tab, Effect effect) {
  effect.run = [tab, work = effect.run](Editor& editor) {
    work(editor);
    show_tab(editor, tab);
  };
  return effect;
}

bool has_log(const Editor& editor) {
  return editor.open().following != nullptr;
}

/// Whether the user's own scene follows a log, even if a hunt's case lies on top of it.
bool follows_log(const Editor& editor) {
  return editor.own().following != nullptr;
}

bool has_incident(const Editor& editor) {
  return follows_log(editor) && editor.own().following->selected_problem() != nullptr;
}

bool has_model(const Editor& editor) {
  return follows_log(editor) && causes_with_model(*editor.own().following) != nullptr;
}

bool is_live(const Editor& editor) {
  return has_log(editor) && editor.open().following->mode == Following::Mode::live;
}

/// For a function that puts another part of the log in the scene's place.
EditorCallback on_log(void (*function)(OpenScene&)) {
  return [function](Editor& editor) {
    after_asking(editor, [function](Editor& on) {
      if (has_log(on)) function(on.open());
    });
  };
}

bool has_region(const Editor& editor) {
  return !is_empty(marked_region(editor.open()));
}

template <class Value>
EditorCallback with(void (*function)(Editor&, Value), Value value) {
  return [=](Editor& editor) { function(editor, value); };
}

/// For a function of the scene on show.
template <class Function, class... Values>
EditorCallback on_scene(Function function, Values... values) {
  return [=](Editor& editor) { function(editor.open(), values...); };
}

template <class Value>
Effect sets(Value Settings::*field, Value value) {
  return {[=](Editor& e) { e.settings.*field = value; },
          [=](const Editor& e) { return e.settings.*field == value; }};
}

Effect toggles(bool Settings::*field) {
  return {[field](Editor& e) { e.settings.*field = !(e.settings.*field); },
          [field](const Editor& e) { return e.settings.*field; }};
}

/// Gives a field of the view this value, or takes it back.
template <class Value>
Effect toggles(Value View::*field, Value on) {
  return {[=](Editor& e) { e.open().view.*field = e.open().view.*field == on ? Value() : on; },
          [=](const Editor& e) { return e.open().view.*field == on; }};
}

bool is_editing_script(const Editor& editor) {
  return editor.scripts.is_editing();
}

void save_script_or_scene(Editor& editor) {
  if (!is_editing_script(editor)) return save(editor);
  if (editor.scripts.file(editor.scripts.shown).is_edited()) save_script(editor, Path(editor.scripts.shown));
}

void find_in_source(Editor& editor) {
  Scripts& scripts = editor.scripts;
  scripts.views[scripts.shown.empty() ? scripts.game_file : scripts.shown].begin_finding();
  editor.right_tab_wanted = RightTab::source;
}

bool is_comparing(const Editor& editor) {
  return editor.open().scene().lanes.size() > 1 && !editor.open().view.is_maximized;
}

void toggle_comparing(Editor& editor) {
  OpenScene& open = editor.open();
  open.view.is_maximized = is_comparing(editor);
  if (open.scene().lanes.size() < 2) add_classic_lanes(open);
}

Menu file_menu() {
  Action save = row("Save", {ctrl | ImGuiKey_S}, save_script_or_scene);
  save.keeps_caret = is_editing_script;
  // A browser keeps Ctrl+N for itself.
  const ActionGroup opening{
      row("New", {(is_browser ? ImGuiMod_Alt : ctrl) | ImGuiKey_N}, new_scene),
      row(Id::open, "Open...", {ctrl | ImGuiKey_O}, choose_and_open,
          "A scene, or a " + level_format_names() + " level."),
      row(Id::open_game, "Open a game...", {}, choose_game, "A game's folder, to play or explore it.",
          [](const Editor&) { return !is_browser; }),
      row("Open a link...", {}, ask_for_link,
          "One that Copy link has made. Ctrl+V on the lanes opens it too."),
      row(Id::open_log, "Open a log...", {}, choose_log,
          "Follows a game's log as it grows, and lists its problems."),
      row(Id::choose_baseline, "Choose the baseline...", {}, choose_baseline,
          "The file that holds the log's ignored problems.", follows_log),
      row(Id::add_kit, "Add a kit to my game...", {}, open_kit_dialog,
          "Writes the one file that makes your game log its map and its moves.")};
  const ActionGroup saving{
      save, row("Save as...", {ctrl | shift | ImGuiKey_S}, [](Editor& e) { save_as(e); }),
      row(Id::copy_link, "Copy link", {ctrl | shift | ImGuiKey_L}, copy_link,
          "An address that holds the scene, its scripts, this frame and this view. Nothing is uploaded.")};
  const ActionGroup exporting{
      row(Id::export_case, "Export case...", {ctrl | ImGuiKey_E}, open_export_dialog,
          "Writes a regression case, or a test for your project.", has_box),
      row(Id::save_test, "Save the problem as a test...", {}, save_test,
          "A small file. In a terminal, tilescope check FILE fails until this is mended.", can_save_test),
      row("Save the incident as a case...", {}, save_incident,
          "The selected place of a log's problem. It keeps the game's own result.", has_incident),
      row("Export a PNG of this frame...", {ctrl | ImGuiKey_P}, with(export_picture, OutputKind::png)),
      row("Export a GIF of the run...", {}, with(export_picture, OutputKind::gif),
          "The frames that the timeline shows."),
      row("Export the map as .tmx...", {}, with(export_map, MapForm::tmx)),
      row("Export the map as CSV...", {}, with(export_map, MapForm::csv))};
  const ActionGroup solvers{
      row(Id::new_solver, "New solver...", {}, new_solver,
          "Writes a working Lua solver for you to change, and adds its lane."),
      row(Id::add_solver, "Add your solver...", {}, choose_solver, "A Lua script or a plugin."),
      row(Id::add_program, "Add a solver program...", {}, ask_for_command,
          "Any program that reads and writes lines of JSON.")};
  Menu menu{MenuId::file, "File", {opening, saving, exporting, solvers}};
  if (!is_browser) {
    menu.groups.push_back({row("Choose my code editor...", {}, [](Editor& e) { choose_code_editor(e, {}); }),
                           row("Quit", {ctrl | ImGuiKey_Q}, request_quit)});
  }
  return menu;
}

Action history_action(const char* name, const std::vector<ImGuiKeyChord>& keys, void (Document::*step)(),
                      std::string (Document::*label)() const) {
  const auto run = [=](OpenScene& open) {
    open.playback.pause();
    open.say(fmt::format("{}: {}", name, (open.document.*label)()));
    (open.document.*step)();
  };
  const auto is_possible = [label](const Editor& e) { return !(e.open().document.*label)().empty(); };
  return row(name, keys, repeating(on_scene(run)), "", is_possible);
}

ActionGroup snap_actions() {
  ActionGroup group;
  for (const auto& [snap, title] : snap_infos)
    group.push_back(row(std::string(title), {}, sets(&Settings::snap, snap)));
  return group;
}

void cut_tiles(Editor& editor) {
  editor.copied = copy_tiles(editor.open());
  delete_selection(editor.open());
}

void paste(Editor& editor) {
  const char* clipboard = ImGui::GetClipboardText();
  if (clipboard != nullptr && is_link(clipboard)) return open_link_after_asking(editor, clipboard);
  paste_tiles(editor.open(), editor.copied);
}

Menu edit_menu() {
  const auto copy = [](Editor& e) { e.copied = copy_tiles(e.open()); };
  const ActionGroup history{
      history_action("Undo", {ctrl | ImGuiKey_Z}, &Document::undo, &Document::undo_label),
      history_action("Redo", {ctrl | shift | ImGuiKey_Z, ctrl | ImGuiKey_Y}, &Document::redo,
                     &Document::redo_label),
      row("Find in the source", {ctrl | ImGuiKey_F}, find_in_source, "",
          [](const Editor& e) { return e.had_source; })};
  const ActionGroup tiles{
      row("Cut tiles", {ctrl | ImGuiKey_X}, cut_tiles, "", has_region),
      row("Copy tiles", {ctrl | ImGuiKey_C}, copy,
          "The selected tiles, or else the whole map, as rows of text."),
      row("Paste tiles", {ctrl | ImGuiKey_V}, paste,
          "Rows of . # - and ?, with their shapes, at the pointer. The map grows to fit."),
      row("Select all tiles", {ctrl | ImGuiKey_A}, on_scene(mark_all_tiles))};
  const ActionGroup boxes{
      row(Id::add_box, "Add a box", {}, [](Editor& e) { add_box_in_view(e.open(), e.settings.snap); }),
      row("Add a platform or a crate", {},
          in_tab(LeftTab::boxes, [](Editor& e) { add_solid_in_view(e.open(), e.settings.snap); }),
          "A rectangle off the grid: a crate, a door or a moving platform."),
      row(Id::duplicate_box, "Duplicate the box or solid", {ctrl | ImGuiKey_D}, on_scene(duplicate_selection),
          "", [](const Editor& e) { return has_box(e) || has_solid(e); }),
      row(Id::delete_box, "Delete the box", {}, on_scene(delete_box), "", has_box),
      row(Id::delete_solid, "Delete the solid", {}, on_scene(delete_solid), "The selected one.", has_solid),
      row("Delete the selection", {ImGuiKey_Delete, ImGuiKey_Backspace}, on_scene(delete_selection),
          "The selected tiles or solid, or else the box.",
          [](const Editor& e) { return has_box(e) || has_solid(e) || has_region(e); })};
  return {MenuId::edit, "Edit", {history, tiles, boxes, snap_actions()}};
}

Effect takes(Tool tool) {
  return {on_scene(choose_tool, tool), [tool](const Editor& e) { return e.open().tools.tool == tool; }};
}

Effect takes(Tile tile) {
  const auto run = [tile](OpenScene& open) {
    tile == Tile::unknown ? choose_shape(open, open.tools.shape) : choose_tile(open, tile);
  };
  return {on_scene(run),
          [tile](const Editor& e) { return paints(e.open().tools.tool) && e.open().tools.tile == tile; }};
}

ActionGroup shape_actions() {
  constexpr const char* flip_help = "Mirrors the selected tiles, or else the shape that you paint with.";
  const auto is_own = [](const Editor& e) { return has_own_shape_chosen(e.open()); };
  return {
      row(Id::flip_x, "Flip left and right", {ImGuiKey_Y}, on_scene(flip_selection, Axis::x), flip_help),
      row(Id::flip_y, "Flip upside down", {shift | ImGuiKey_Y}, on_scene(flip_selection, Axis::y), flip_help),
      row(Id::new_shape, "New shape...", {}, with(open_shape_editor, ShapeEditing::copy),
          "Draws a shape of your own, starting from the chosen one."),
      row(Id::edit_shape, "Edit the shape...", {}, with(open_shape_editor, ShapeEditing::in_place),
          "Changes one of the scene's own shapes, in every cell that has it.", is_own),
      row(Id::remove_shape, "Remove the shape", {}, on_scene(remove_chosen_shape),
          "Removes one of the scene's own shapes, and empties its cells.", is_own),
      row("Remove unused shapes", {}, on_scene(remove_unused_shapes),
          "Those of the scene's own that are in no cell, such as a ramp's that was painted over.")};
}

Menu tools_menu() {
  const ActionGroup pointing{
      row(Id::select, "Select", {ImGuiKey_V, ImGuiKey_Escape}, takes(Tool::select),
          "Drag a box or a solid, its handles, or its dot."),
      row(Id::draw_box, "Draw a box", {ImGuiKey_X}, takes(Tool::add_box), "Drag out a new box of any shape."),
      row(Id::draw_solid, "Draw a platform or a crate", {shift | ImGuiKey_X},
          in_tab(LeftTab::boxes, takes(Tool::add_solid)),
          "Drag out a crate or a platform off the grid. Its dot then makes it move.")};
  const ActionGroup painting{
      row(Id::wall, "Wall", {ImGuiKey_W}, takes(Tile::solid), "The right button erases."),
      row(Id::one_way, "One-way", {ImGuiKey_O}, takes(Tile::one_way),
          "A platform that holds only from above."),
      row(Id::shape, "Shape", {ImGuiKey_A}, in_tab(LeftTab::map, takes(Tile::unknown)),
          "Paints a slope or a half tile, chosen in the Map tab."),
      row(Id::erase, "Erase", {ImGuiKey_E}, takes(Tile::empty))};
  const ActionGroup strokes{
      row(Id::brush, "Brush", {ImGuiKey_B}, takes(Tool::brush)),
      row(Id::line, "Line", {ImGuiKey_L}, takes(Tool::line)),
      row(Id::ramp, "Ramp", {shift | ImGuiKey_L}, takes(Tool::ramp),
          "Lays a slope at any gradient, filled below. With one-way paint, it is one-way."),
      row(Id::rectangle, "Rectangle", {ImGuiKey_R}, takes(Tool::rectangle)),
      row(Id::fill, "Fill", {ImGuiKey_G}, takes(Tool::fill))};
  const ActionGroup cells{row(Id::select_tiles, "Select tiles", {ImGuiKey_S}, takes(Tool::region),
                              "Mark tiles, and then drag, copy or delete them."),
                          row(Id::override_bits, "Override bits", {ImGuiKey_I}, takes(Tool::bits),
                              "Click a side of a wall to flip its push bit. The right button restores it.")};
  return {MenuId::tools, "Tools", {pointing, painting, strokes, cells, shape_actions()}};
}

EditorCallback zoom_by(double factor) {
  return [factor](Editor& e) { zoom_at(e.open(), e.open().view.camera.center, factor); };
}

EditorCallback rescale_by(double step) {
  return [step](Editor& e) { e.settings.scale = std::clamp(e.look.scale + step, 0.75, 4.0); };
}

ActionGroup panel_actions() {
  return {row(Id::show_left, "Left panel", {ctrl | ImGuiKey_1}, toggles(&Settings::show_left),
              "Problems, boxes, lanes, the map and hunts."),
          row(Id::show_right, "Why panel", {ctrl | ImGuiKey_2}, {toggle_right_panel, is_right_panel_open}),
          row(Id::show_timeline, "Timeline", {ctrl | ImGuiKey_3}, toggles(&Settings::show_timeline)),
          row(Id::show_source, "Source", {ImGuiKey_U}, toggles(&Settings::show_source),
              "Your Lua script, or the lines of your game that a log names.")};
}

Menu view_menu() {
  const auto fit = [](Editor& e) { e.open().view.framing = Framing::level; };
  const ActionGroup zooming{
      row(Id::fit, "Fit to view", {ImGuiKey_F}, fit, "Shows the whole level."),
      row(Id::frame_event, "Zoom to the box", {shift | ImGuiKey_F}, on_scene(frame_event), "", has_box),
      row("Zoom in", {ImGuiKey_Equal, shift | ImGuiKey_Equal, ImGuiKey_KeypadAdd}, repeating(zoom_by(1.25))),
      row("Zoom out", {ImGuiKey_Minus, ImGuiKey_KeypadSubtract}, repeating(zoom_by(0.8)))};
  const ActionGroup showing{
      row(Id::compare, "Compare side by side", {}, {toggle_comparing, is_comparing},
          "Shows all lanes at once. A level that has only one gets the classic solvers beside it."),
      row(Id::maximize_lane, "Maximise the lane", {ImGuiKey_Z}, toggles(&View::is_maximized, true),
          "Shows only the selected lane. A double click on its header does so too."),
      row(Id::overlay_lanes, "Overlay the lanes", {ImGuiKey_T}, toggles(&Settings::overlaid),
          "All lanes' results on one canvas."),
      row(Id::fault_map, "Fault map", {ImGuiKey_M}, toggles(&View::faults, FaultView::by_verdict),
          "Tints every place for the box's center by the verdict on this move. Click a spot to put the box "
          "there."),
      row(Id::disagreement_map, "Disagreement map", {shift | ImGuiKey_M},
          toggles(&View::faults, FaultView::disagreement),
          "Tints every place from which a lane ends elsewhere than the selected lane."),
      row("All labels", {}, toggles(&Settings::all_labels), "And not only the few that say most."),
      row("Minimap", {}, toggles(&Settings::show_minimap)),
      row("Pins", {}, toggles(&Settings::show_pins), "Where the problems of the level, or of a hunt, occur."),
      row(Id::level_art, "Level art", {}, toggles(&Settings::show_art)),
      row("Art alone", {}, toggles(&View::art, ArtView::art)),
      row("Art against collision", {}, toggles(&View::art, ArtView::differences),
          "Lights the walls that have no art, and the art that has no collision.")};
  const ActionGroup styling{row("Light theme", {}, toggles(&Settings::light)),
                            row("Larger interface", {ctrl | ImGuiKey_Equal}, rescale_by(0.25)),
                            row("Smaller interface", {ctrl | ImGuiKey_Minus}, rescale_by(-0.25)),
                            row("Size for the display", {ctrl | ImGuiKey_0}, sets(&Settings::scale, 0.0))};
  return {MenuId::view, "View", {zooming, showing, panel_actions(), styling}};
}

EditorCallback step_by(Way way) {
  return [way](Editor& e) {
    step_decision(e.open(), way, e.scripts.shown.empty() ? ScriptLines::left_out : ScriptLines::included);
  };
}

void begin_hunt(Editor& editor, const HuntSettings& settings, HuntScope scope) {
  HuntSession::Ignored ignored = editor.hunt ? editor.hunt->ignored : HuntSession::Ignored();
  editor.chosen.reset();
  editor.hunt.emplace(editor.own(), settings, scope).ignored = std::move(ignored);
  show_tab(editor, LeftTab::problems);
}

/// A finding is cut down to one fault, so a hunt is always in the scene under it.
void start_hunt(Editor& editor, HuntScope scope) {
  const Path script = unsaved_script_of(lanes_to_hunt(editor.own(), scope), editor.scripts);
  if (!script.empty()) {
    const EditorCallback hunt = [scope](Editor& on) { start_hunt(on, scope); };
    return ask(
        editor, "Save your script?",
        fmt::format("{} has changes, which must be saved to be hunted.", script.filename().string()),
        {{"Save and hunt", [script, hunt](Editor& on) { save_script(on, script, hunt); }}, {"Cancel", {}}});
  }
  if (has_log(editor)) stop_following(editor.open());
  begin_hunt(editor, editor.hunt_settings, scope);
  if (editor.tour == TourStep::hunt) editor.tour = TourStep::finding;
  if (editor.open().is_finding && !editor.open().document.is_edited()) leave_finding(editor);
}

void show_model_lane(Editor& editor) {
  after_leaving_finding(editor, [](Editor& on) {
    if (has_log(on)) show_model(on.open());
  });
}

/// On the game's own map, unless the model was fitted on a level with other tiles.
void hunt_model(Editor& editor) {
  after_leaving_finding(editor, [](Editor& on) {
    if (!has_model(on)) return;
    OpenScene& open = on.open();
    show_model(open);
    const LogCauses& causes = *causes_with_model(*open.following);
    HuntSettings settings{.follow_box = false,
                          .generated = causes.tile_size != open.scene().map->layout().tile,
                          .tile = causes.tile_size};
    settings.options.least_size = settings.options.most_size = causes.box_size;
    settings.options.speed = std::max(std::ceil(causes.top_speed), 1.0);
    stop_following(open);
    begin_hunt(on, settings, HuntScope::selected_lane);
  });
}

ActionGroup problem_actions() {
  return {
      row(Id::show_model, "Show the model of your code", {}, show_model_lane,
          "Adds a lane that moves as your game does, with each of its steps in the Why panel.", has_model),
      row(Id::hunt_model, "Hunt in the model of your code", {}, hunt_model,
          "Tries it all over the map with your game's box and speed, for bugs that you have not run into.",
          has_model),
      row(Id::ignore_problem, "Ignore the problem, or bring it back", {}, toggle_ignoring,
          "An ignored problem is folded away. A log's, a game's or a level's is written to the baseline.",
          can_ignore)};
}

ActionGroup own_game_actions() {
  const Condition has_game = [](const Editor& e) { return e.game != nullptr; };
  const Condition is_running = [](const Editor& e) {
    return e.game && (e.game->activity() != GameSession::Activity::none || e.game->is_replaying());
  };
  return {row(Id::play_game, "Play my game", {}, in_tab(LeftTab::problems, play_game),
              "Starts the game, and judges its moves as you play.", has_game),
          row(Id::explore_game, "Explore my game", {}, in_tab(LeftTab::problems, explore_game),
              "Plays the game for you, with no window, and lists its problems.", has_game),
          row(
              Id::stop_game, "Stop my game", {}, [](Editor& e) { e.game->stop(); },
              "What has been found stays.", is_running),
          row(Id::replay_in_game, "Replay in the game", {}, replay_selected,
              "Starts the game as it is now, and presses the keys that lead to the selected problem.",
              has_moment_to_replay),
          row(Id::choose_godot, "Choose Godot...", {}, choose_godot, "The program that runs your game.",
              [](const Editor&) { return !is_browser; })};
}

ActionGroup hunt_actions() {
  const auto can_hunt = [](const Editor& e) {
    const OpenScene& own = e.own();
    return own.selected_lane() != nullptr && can_hunt_in(own, *own.selected_lane());
  };
  return {row(Id::hunt, "Hunt in this lane", {ImGuiKey_H}, with(start_hunt, HuntScope::selected_lane),
              "Tries the box all over the map in the selected lane's solver. A log cannot be hunted in.",
              can_hunt),
          row(Id::hunt_every_lane, "Hunt in every lane", {shift | ImGuiKey_H},
              with(start_hunt, HuntScope::every_lane))};
}

Menu run_menu() {
  const ActionGroup playing{
      row(Id::drive, "Drive the box", {ImGuiKey_P, ImGuiKey_F5},
          {[](Editor& e) { toggle_driving(e.open(), e.settings.snap); },
           [](const Editor& e) { return e.open().playback.is_driving(); }},
          "Play with the arrow keys, WASD or a gamepad; C crouches. The keys are recorded from this frame "
          "on."),
      row(Id::play, "Play or pause", {ImGuiKey_Space}, on_scene(toggle_replay)),
      row(Id::follow, "Follow the game", {ImGuiKey_C},
          {[](Editor& e) { is_live(e) ? stop_following(e.open()) : on_log(resume_following)(e); }, is_live},
          "Shows the newest move of the log, and each one after it.", has_log)};
  const ActionGroup stepping{
      row(Id::next_frame, "Next frame", {ImGuiKey_Period, ImGuiKey_PageDown},
          repeating(on_scene(step_frame, Way::forward))),
      row(Id::previous_frame, "Previous frame", {ImGuiKey_Comma, ImGuiKey_PageUp},
          repeating(on_scene(step_frame, Way::back))),
      row(Id::first_frame, "First frame", {ImGuiKey_Home}, [](Editor& e) { e.open().seek(1); }),
      row(Id::last_frame, "Last frame", {ImGuiKey_End}, [](Editor& e) { e.open().seek(INT32_MAX); })};
  const ActionGroup jumping{
      row(Id::next_decision, "Next decision", {ImGuiKey_RightBracket, ImGuiKey_K},
          repeating(step_by(Way::forward))),
      row(Id::previous_decision, "Previous decision", {ImGuiKey_LeftBracket, ImGuiKey_J},
          repeating(step_by(Way::back))),
      row(Id::next_fault, "Next fault", {ImGuiKey_N}, on_scene(jump_to_mark, Way::forward, MarkKind::fault)),
      row(Id::previous_fault, "Previous fault", {shift | ImGuiKey_N},
          on_scene(jump_to_mark, Way::back, MarkKind::fault)),
      row(Id::worst_fault, "Worst fault", {ImGuiKey_Q}, on_scene(jump_to_worst),
          "The selected lane's largest fault. Again, it goes to the next worst."),
      row(Id::next_disagreement, "Next disagreement", {ImGuiKey_D},
          on_scene(jump_to_mark, Way::forward, MarkKind::disagreement)),
      row(Id::previous_disagreement, "Previous disagreement", {shift | ImGuiKey_D},
          on_scene(jump_to_mark, Way::back, MarkKind::disagreement))};
  const ActionGroup pausing{row("Pause on a fault", {}, toggles(&Settings::pause_on_fault)),
                            row("Pause when lanes disagree", {}, toggles(&Settings::pause_on_disagreement))};
  return {MenuId::run,
          "Run",
          {playing, stepping, jumping, hunt_actions(), own_game_actions(), problem_actions(), pausing}};
}

Menu help_menu() {
  const ActionGroup doors{
      row(Id::open_level, "Open my level...", {}, choose_level, "A " + level_format_names() + " level."),
      row(Id::try_solver, "Try my solver...", {}, open_solver_door,
          "Your collision code in Lua, as a plugin, or in any language."),
      row(Id::follow_game, "Follow my game...", {}, open_game_door,
          "Judges your game's moves as you play it.")};
  const ActionGroup help{
      row("Take the tour", {}, [](Editor& e) { after_asking(e, start_tour); }),
      row(Id::examples, "Gallery of examples...", {}, open_example_gallery),
      row(Id::palette, "Find a command...", {ctrl | ImGuiKey_K, ctrl | shift | ImGuiKey_P}, open_palette),
      row("Shortcuts", {ImGuiKey_F1}, open_shortcut_sheet), row("About", {}, open_about)};
  return {MenuId::help, "Help", {doors, help}};
}

ActionGroup key_only_actions() {
  ActionGroup group;
  for (const auto& [direction, key] : {std::pair{Direction::up, ImGuiKey_UpArrow},
                                       {Direction::down, ImGuiKey_DownArrow},
                                       {Direction::left, ImGuiKey_LeftArrow},
                                       {Direction::right, ImGuiKey_RightArrow}}) {
    const auto run = [way = direction](Editor& e) { nudge(e.open(), way, ImGui::GetIO().KeyShift); };
    group.push_back(row(fmt::format("Nudge {}", name_of(direction)), {key, shift | key}, repeating(run)));
  }
  for (std::size_t lane = 0; lane < 9; ++lane) {
    group.push_back(row(fmt::format("Select lane {}", lane + 1), {ImGuiKey_1 + static_cast<int>(lane)},
                        [lane](Editor& e) { e.open().select_lane(lane); }));
  }
  return group;
}

ActionGroup button_only_actions() {
  const auto reload = [](Editor& e) { open_after_asking(e, Path(e.open().files.path)); };
  const auto go_to_wanted = [](Editor& e) {
    e.chosen.reset();
    after_leaving_finding(e, on_log(show_wanted));
  };
  const auto save_shown = [](Editor& e) { save_script(e, Path(e.scripts.shown)); };
  const auto choose_solid = [](Editor& e) {
    after_leaving_finding(e,
                          [](Editor& on) { open_import_dialog(on, on.open().scene().source.value(), true); });
  };
  const auto has_source = [](const Editor& e) { return e.open().scene().source.has_value(); };
  const auto has_program = [](const Editor& e) {
    const Lane* lane = e.open().selected_lane();
    return lane != nullptr && lane->is<Program>();
  };
  return {
      row(Id::edit_command, "Edit the command...", {}, edit_selected_command, "", has_program),
      row(Id::slope_lanes, "Use solvers that know slopes", {}, on_scene(add_slope_lanes),
          "Adds three lanes whose solvers do. The default lanes make way."),
      row(Id::review_code, "Review the scene's code...", {}, ask_for_consent),
      row(Id::reload_scene, "Reload the scene", {}, reload, "",
          [](const Editor& e) { return !e.open().files.path.empty(); }),
      row(Id::reload_level, "Reload the level", {}, on_scene(reload_source), "", has_source),
      row(Id::choose_solid, "What is solid...", {}, choose_solid, "", has_source),
      row(Id::show_wanted, "Go to the chosen incident", {}, go_to_wanted, "", follows_log),
      row(
          Id::download_baseline, "Download the baseline", {},
          [](Editor& e) { deliver(e.open(), baseline_of(e).path(), "Saved"); },
          "A page cannot write beside your files. Drop this one on it with them next time.",
          [](const Editor& e) { return is_browser && file_exists(baseline_of(e).path()); }),
      row(Id::end_tour, "End the tour", {}, end_tour, "", [](const Editor& e) { return e.tour.has_value(); }),
      row(Id::save_script, "Save the script", {}, save_shown, "The lane then runs it again.",
          is_editing_script),
      row(Id::leave_finding, "Back to your scene", {}, leave_finding, "",
          [](const Editor& e) { return e.open().is_finding; })};
}

}  // namespace

std::vector<Menu> make_menus() {
  const Menu unlisted{MenuId::none, "", {key_only_actions(), button_only_actions()}};
  return {file_menu(), edit_menu(), tools_menu(), view_menu(), run_menu(), help_menu(), unlisted};
}

}  // namespace tilescope
