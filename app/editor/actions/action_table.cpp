// Every action: its name, keys, help and effect. A new one is a row here.
#include <fmt/format.h>

#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/links.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/watching.hpp"
#include "editor/tools/follow.hpp"
#include "editor/tools/jumps.hpp"
#include "editor/tools/tools.hpp"
#include "platform/traits.hpp"
#include "scene/names.hpp"
#include "share/link.hpp"

namespace tilescope {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

bool has_box(const Editor& editor) {
  return editor.open().selected_box() != nullptr;
}

bool has_solid(const Editor& editor) {
  return selected_solid(editor.open()) != nullptr;
}

/// Does something, and then shows the tab in which that goes on.
EditorCallback in_tab(LeftTab tab, EditorCallback run) {
  return [tab, work = std::move(run)](Editor& editor) {
    work(editor);
    editor.settings.show_left = true;
    editor.tab_wanted = tab;
  };
}

bool has_log(const Editor& editor) {
  return editor.open().following != nullptr;
}

/// Whether the user's own scene follows a log, even if a hunt's case lies on top of it.
bool has_game_tab(const Editor& editor) {
  return editor.scenes.front()->following != nullptr;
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

/// For a function of the scene on show.
template <class Function, class... Values>
EditorCallback on_scene(Function function, Values... values) {
  return [=](Editor& editor) { function(editor.open(), values...); };
}

Action switch_action(Action action, bool Settings::*field) {
  action.run = [field](Editor& e) { e.settings.*field = !(e.settings.*field); };
  action.checked = [field](const Editor& e) { return e.settings.*field; };
  return action;
}

bool is_editing_script(const Editor& editor) {
  return editor.scripts.is_editing(editor.scripts.shown);
}

void save_script_or_scene(Editor& editor) {
  if (!is_editing_script(editor)) return save(editor);
  // People go on typing after Ctrl+S, and those keys must not act on the scene.
  save_script(editor, Path(editor.scripts.shown), [path = editor.scripts.shown](Editor& on) {
    ScriptFile& script = on.scripts.file(path);
    script.draft = script.text;
  });
}

Menu file_menu() {
  Menu menu{
      MenuId::file,
      "File",
      // A browser keeps Ctrl+N for itself.
      {{{.name = "New", .keys = {(is_browser ? ImGuiMod_Alt : ctrl) | ImGuiKey_N}, .run = new_scene},
        {.id = ActionId::open,
         .name = "Open...",
         .keys = {ctrl | ImGuiKey_O},
         .run = choose_and_open,
         .help = "A scene, or a " + level_format_names() + " level."},
        {.name = "Open a link...",
         .run = ask_for_link,
         .help = "One that Copy link has made. Ctrl+V on the lanes opens it too."},
        {.id = ActionId::open_log,
         .name = "Open a log...",
         .run = choose_log,
         .help = "Follows a game's log as it grows, and lists its incidents."},
        {.id = ActionId::add_kit,
         .name = "Add a kit to my game...",
         .run = open_kit_dialog,
         .help = "Writes the one file that makes your game log its map and its moves."}},
       {{.name = "Save",
         .keys = {ctrl | ImGuiKey_S},
         .run = save_script_or_scene,
         .keeps_caret = is_editing_script},
        {.name = "Save as...", .keys = {ctrl | shift | ImGuiKey_S}, .run = [](Editor& e) { save_as(e); }},
        {.id = ActionId::copy_link,
         .name = "Copy link",
         .keys = {ctrl | shift | ImGuiKey_L},
         .run = copy_link,
         .help =
             "An address that holds the scene, its scripts, this frame and this view. Nothing is uploaded."}},
       {{.id = ActionId::export_case,
         .name = "Export case...",
         .keys = {ctrl | ImGuiKey_E},
         .run = open_export_dialog,
         .enabled = has_box,
         .help = "Writes a regression case, or a test for your project."},
        {.id = ActionId::save_incident,
         .name = "Save the incident as a case...",
         .run = save_incident,
         .enabled =
             [](const Editor& e) {
               return has_game_tab(e) && e.scenes.front()->following->selected_incident() != nullptr;
             },
         .help = "The one that is selected in the Game tab. It keeps the game's own result."},
        {.name = "Export a PNG of this frame...",
         .keys = {ctrl | ImGuiKey_P},
         .run = [](Editor& e) { export_picture(e, PictureForm::png); }},
        {.name = "Export a GIF of the run...",
         .run = [](Editor& e) { export_picture(e, PictureForm::gif); },
         .help = "The frames that the timeline shows."},
        {.name = "Export the map as .tmx...", .run = [](Editor& e) { export_map(e, MapForm::tmx); }},
        {.name = "Export the map as CSV...", .run = [](Editor& e) { export_map(e, MapForm::csv); }}},
       {{.id = ActionId::new_solver,
         .name = "New solver...",
         .run = new_solver,
         .help = "Writes a working Lua solver for you to change, and adds its lane."},
        {.id = ActionId::add_solver,
         .name = "Add your solver...",
         .run = choose_solver,
         .help = "A Lua script or a plugin."},
        {.id = ActionId::add_program,
         .name = "Add a solver program...",
         .run = ask_for_command,
         .help = "Any program that reads and writes lines of JSON."}}}};
  if (!is_browser)
    menu.groups.push_back({{.name = "Quit", .keys = {ctrl | ImGuiKey_Q}, .run = request_quit}});
  return menu;
}

Action history_action(const char* name, std::vector<ImGuiKeyChord> keys, void (Document::*step)(),
                      std::string (Document::*label)() const) {
  const auto run = [=](OpenScene& open) {
    open.playback.mode = Playback::Mode::paused;
    open.say(fmt::format("{}: {}", name, (open.document.*label)()));
    (open.document.*step)();
  };
  const auto is_possible = [label](const Editor& e) { return !(e.open().document.*label)().empty(); };
  return {
      .name = name, .keys = std::move(keys), .run = on_scene(run), .enabled = is_possible, .repeats = true};
}

ActionGroup snap_actions() {
  ActionGroup group;
  for (const auto& info : snap_infos) {
    group.push_back({.name = std::string(info.title),
                     .run = [snap = info.value](Editor& e) { e.settings.snap = snap; },
                     .checked = [snap = info.value](const Editor& e) { return e.settings.snap == snap; }});
  }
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
  return {MenuId::edit,
          "Edit",
          {{history_action("Undo", {ctrl | ImGuiKey_Z}, &Document::undo, &Document::undo_label),
            history_action("Redo", {ctrl | shift | ImGuiKey_Z, ctrl | ImGuiKey_Y}, &Document::redo,
                           &Document::redo_label)},
           {{.name = "Cut tiles", .keys = {ctrl | ImGuiKey_X}, .run = cut_tiles, .enabled = has_region},
            {.name = "Copy tiles",
             .keys = {ctrl | ImGuiKey_C},
             .run = [](Editor& e) { e.copied = copy_tiles(e.open()); },
             .help = "The selected tiles, or else the whole map, as rows of text."},
            {.name = "Paste tiles",
             .keys = {ctrl | ImGuiKey_V},
             .run = paste,
             .help = "Rows of . # - and ?, with their shapes, at the pointer. The map grows to fit."},
            {.name = "Select all tiles", .keys = {ctrl | ImGuiKey_A}, .run = on_scene(mark_all_tiles)}},
           {{.id = ActionId::add_box,
             .name = "Add a box",
             .run = [](Editor& e) { add_box_in_view(e.open(), e.settings.snap); }},
            {.name = "Add a solid",
             .run = in_tab(LeftTab::boxes, [](Editor& e) { add_solid_in_view(e.open(), e.settings.snap); }),
             .help = "A rectangle off the grid: a crate, a door or a moving platform."},
            {.id = ActionId::duplicate_box,
             .name = "Duplicate the box or solid",
             .keys = {ctrl | ImGuiKey_D},
             .run = on_scene(duplicate_selection),
             .enabled = [](const Editor& e) { return has_box(e) || has_solid(e); }},
            {.id = ActionId::delete_box,
             .name = "Delete the box",
             .run = on_scene(delete_box),
             .enabled = has_box},
            {.id = ActionId::delete_solid,
             .name = "Delete the solid",
             .run = on_scene(delete_solid),
             .enabled = has_solid,
             .help = "The selected one."},
            {.name = "Delete the selection",
             .keys = {ImGuiKey_Delete, ImGuiKey_Backspace},
             .run = on_scene(delete_selection),
             .enabled = [](const Editor& e) { return has_box(e) || has_solid(e) || has_region(e); },
             .help = "The selected tiles or solid, or else the box."}},
           snap_actions()}};
}

Action tool_action(ActionId id, const char* name, std::vector<ImGuiKeyChord> keys, Tool tool,
                   const char* help = "") {
  return {.id = id,
          .name = name,
          .keys = std::move(keys),
          .run = on_scene(choose_tool, tool),
          .checked = [tool](const Editor& e) { return e.open().tools.tool == tool; },
          .help = help};
}

Action tile_action(ActionId id, const char* name, ImGuiKeyChord key, Tile tile, const char* help = "") {
  const auto is_chosen = [tile](const Editor& e) {
    return paints(e.open().tools.tool) && e.open().tools.tile == tile;
  };
  return {.id = id,
          .name = name,
          .keys = {key},
          .run = on_scene(choose_tile, tile),
          .checked = is_chosen,
          .help = help};
}

Action shape_action() {
  Action action = tile_action(ActionId::shape, "Shape", ImGuiKey_A, Tile::unknown,
                              "Paints a slope or a half tile, chosen in the Map tab.");
  action.run = in_tab(LeftTab::map, [](Editor& e) { choose_shape(e.open(), e.open().tools.shape); });
  return action;
}

Action solid_action() {
  Action action = tool_action(ActionId::draw_solid, "Draw a solid", {shift | ImGuiKey_X}, Tool::add_solid,
                              "Drag out a crate or a platform off the grid. Its dot then makes it move.");
  action.run = in_tab(LeftTab::boxes, action.run);
  return action;
}

ActionGroup shape_actions() {
  constexpr const char* flip_help = "Mirrors the selected tiles, or else the shape that you paint with.";
  return {{.id = ActionId::flip_x,
           .name = "Flip left and right",
           .keys = {ImGuiKey_Y},
           .run = on_scene(flip_selection, Axis::x),
           .help = flip_help},
          {.id = ActionId::flip_y,
           .name = "Flip upside down",
           .keys = {shift | ImGuiKey_Y},
           .run = on_scene(flip_selection, Axis::y),
           .help = flip_help},
          {.id = ActionId::new_shape,
           .name = "New shape...",
           .run = [](Editor& e) { open_shape_editor(e, ShapeEditing::copy); },
           .help = "Draws a shape of your own, starting from the chosen one."},
          {.id = ActionId::edit_shape,
           .name = "Edit the shape...",
           .run = [](Editor& e) { open_shape_editor(e, ShapeEditing::in_place); },
           .enabled = [](const Editor& e) { return has_own_shape_chosen(e.open()); },
           .help = "Changes one of the scene's own shapes, in every cell that has it."},
          {.id = ActionId::remove_shape,
           .name = "Remove the shape",
           .run = on_scene(remove_chosen_shape),
           .enabled = [](const Editor& e) { return has_own_shape_chosen(e.open()); },
           .help = "Removes one of the scene's own shapes, and empties its cells."},
          {.name = "Remove unused shapes",
           .run = on_scene(remove_unused_shapes),
           .help = "Those of the scene's own that are in no cell, such as a ramp's that was painted over."}};
}

Menu tools_menu() {
  return {MenuId::tools,
          "Tools",
          {{tool_action(ActionId::select, "Select", {ImGuiKey_V, ImGuiKey_Escape}, Tool::select,
                        "Drag a box or a solid, its handles, or its dot."),
            tool_action(ActionId::draw_box, "Draw a box", {ImGuiKey_X}, Tool::add_box,
                        "Drag out a new box of any shape."),
            solid_action()},
           {tile_action(ActionId::wall, "Wall", ImGuiKey_W, Tile::solid, "The right button erases."),
            tile_action(ActionId::one_way, "One-way", ImGuiKey_O, Tile::one_way,
                        "A platform that holds only from above."),
            shape_action(), tile_action(ActionId::erase, "Erase", ImGuiKey_E, Tile::empty)},
           {tool_action(ActionId::brush, "Brush", {ImGuiKey_B}, Tool::brush),
            tool_action(ActionId::line, "Line", {ImGuiKey_L}, Tool::line),
            tool_action(ActionId::ramp, "Ramp", {shift | ImGuiKey_L}, Tool::ramp,
                        "Lays a slope at any gradient, filled below. With one-way paint, it is one-way."),
            tool_action(ActionId::rectangle, "Rectangle", {ImGuiKey_R}, Tool::rectangle),
            tool_action(ActionId::fill, "Fill", {ImGuiKey_G}, Tool::fill)},
           {tool_action(ActionId::select_tiles, "Select tiles", {ImGuiKey_S}, Tool::region,
                        "Mark tiles, and then drag, copy or delete them."),
            tool_action(ActionId::override_bits, "Override bits", {ImGuiKey_I}, Tool::bits,
                        "Click a side of a wall to flip its push bit. The right button restores it.")},
           shape_actions()}};
}

Action fault_view_action(ActionId id, const char* name, ImGuiKeyChord key, FaultView mode, const char* help) {
  const auto toggle = [mode](OpenScene& open) {
    open.view.faults = open.view.faults == mode ? FaultView::off : mode;
  };
  return {.id = id,
          .name = name,
          .keys = {key},
          .run = on_scene(toggle),
          .checked = [mode](const Editor& e) { return e.open().view.faults == mode; },
          .help = help};
}

EditorCallback zoom_by(double factor) {
  return [factor](Editor& e) { zoom_at(e.open(), e.open().view.camera.center, factor); };
}

EditorCallback rescale_by(double step) {
  return [step](Editor& e) { e.settings.scale = std::clamp(e.look.scale + step, 0.75, 4.0); };
}

ActionGroup panel_actions() {
  return {switch_action({.id = ActionId::show_left,
                         .name = "Left panel",
                         .keys = {ctrl | ImGuiKey_1},
                         .help = "Boxes, lanes, the map and hunts."},
                        &Settings::show_left),
          switch_action({.id = ActionId::show_right, .name = "Why panel", .keys = {ctrl | ImGuiKey_2}},
                        &Settings::show_right),
          switch_action({.id = ActionId::show_timeline, .name = "Timeline", .keys = {ctrl | ImGuiKey_3}},
                        &Settings::show_timeline),
          switch_action({.id = ActionId::show_source,
                         .name = "Source",
                         .keys = {ImGuiKey_U},
                         .help = "The selected lane's Lua script, with the lines that ran."},
                        &Settings::show_source)};
}

Menu view_menu() {
  return {MenuId::view,
          "View",
          {{{.id = ActionId::fit,
             .name = "Fit to view",
             .keys = {ImGuiKey_F},
             .run = [](Editor& e) { e.open().view.framing = Framing::level; },
             .help = "Shows the whole level."},
            {.id = ActionId::frame_event,
             .name = "Zoom to the box",
             .keys = {shift | ImGuiKey_F},
             .run = on_scene(frame_event),
             .enabled = has_box},
            {.name = "Zoom in",
             .keys = {ImGuiKey_Equal, shift | ImGuiKey_Equal, ImGuiKey_KeypadAdd},
             .run = zoom_by(1.25),
             .repeats = true},
            {.name = "Zoom out",
             .keys = {ImGuiKey_Minus, ImGuiKey_KeypadSubtract},
             .run = zoom_by(0.8),
             .repeats = true}},
           {{.id = ActionId::maximize_lane,
             .name = "Maximise the lane",
             .keys = {ImGuiKey_Z},
             .run = [](Editor& e) { e.open().view.is_maximized = !e.open().view.is_maximized; },
             .checked = [](const Editor& e) { return e.open().view.is_maximized; },
             .help = "Shows only the selected lane. A double click on its header does so too."},
            switch_action({.id = ActionId::overlay_lanes,
                           .name = "Overlay the lanes",
                           .keys = {ImGuiKey_T},
                           .help = "All lanes' results on one canvas."},
                          &Settings::overlaid),
            fault_view_action(ActionId::fault_map, "Fault map", ImGuiKey_M, FaultView::by_verdict,
                              "Tints every place for the box's center by the verdict on this move. Click a "
                              "spot to put the box there."),
            fault_view_action(ActionId::disagreement_map, "Disagreement map", shift | ImGuiKey_M,
                              FaultView::disagreement,
                              "Tints every place from which a lane ends elsewhere than the selected lane."),
            switch_action({.name = "All labels", .help = "And not only the few that say most."},
                          &Settings::all_labels),
            switch_action({.name = "Minimap"}, &Settings::show_minimap),
            switch_action({.name = "Pins", .help = "Where a hunt's findings occur."}, &Settings::show_pins),
            switch_action({.id = ActionId::level_art, .name = "Level art"}, &Settings::show_art)},
           panel_actions(),
           {switch_action({.name = "Light theme"}, &Settings::light),
            {.name = "Larger interface", .keys = {ctrl | ImGuiKey_Equal}, .run = rescale_by(0.25)},
            {.name = "Smaller interface", .keys = {ctrl | ImGuiKey_Minus}, .run = rescale_by(-0.25)},
            {.name = "Size for the display",
             .keys = {ctrl | ImGuiKey_0},
             .run = [](Editor& e) { e.settings.scale = 0; },
             .checked = [](const Editor& e) { return e.settings.scale == 0; }}}}};
}

Action jump_action(ActionId id, const char* name, ImGuiKeyChord key, Way way, MarkKind mark) {
  return {.id = id, .name = name, .keys = {key}, .run = on_scene(jump_to_mark, way, mark)};
}

EditorCallback step_by(Way way) {
  return [way](Editor& e) {
    step_decision(e.open(), way, e.scripts.shown.empty() ? ScriptLines::left_out : ScriptLines::included);
  };
}

/// A finding is cut down to one fault, so a hunt is always in the scene under it.
void start_hunt(Editor& editor, HuntScope scope) {
  const Path script = unsaved_script_of(lanes_to_hunt(*editor.scenes.front(), scope), editor.scripts);
  if (!script.empty()) {
    const EditorCallback hunt = [scope](Editor& on) { start_hunt(on, scope); };
    return ask(
        editor, "Save your script?",
        fmt::format("{} has changes, which must be saved to be hunted.", script.filename().string()),
        {{"Save and hunt", [script, hunt](Editor& on) { save_script(on, script, hunt); }}, {"Cancel", {}}});
  }
  if (has_log(editor)) stop_following(editor.open());
  editor.hunt.emplace(*editor.scenes.front(), editor.hunt_settings, scope);
  editor.settings.show_left = true;
  editor.tab_wanted = LeftTab::hunt;
  if (editor.tour == TourStep::hunt) editor.tour = TourStep::finding;
  if (editor.open().is_finding && !editor.open().document.is_edited()) leave_finding(editor);
}

/// Gives each lane the habits that the last hunt advised, in the scene that was hunted in.
void hunt_with_advised_habits(Editor& editor) {
  if (!editor.hunt) return;
  for (const LaneReport& done : editor.hunt->reports()) {
    if (done.report.advice) give_habits(*editor.scenes.front(), done.lane.id, done.report.advice->habits);
  }
  start_hunt(editor, editor.hunt->scope());
}

ActionGroup hunt_actions() {
  const auto can_hunt = [](const Editor& e) {
    const OpenScene& own = *e.scenes.front();
    return own.selected_lane() != nullptr && can_hunt_in(own, *own.selected_lane());
  };
  return {
      {.id = ActionId::hunt,
       .name = "Hunt in this lane",
       .keys = {ImGuiKey_H},
       .run = [](Editor& e) { start_hunt(e, HuntScope::selected_lane); },
       .enabled = can_hunt,
       .help = "Tries the box all over the map in the selected lane's solver. A log cannot be hunted in."},
      {.id = ActionId::hunt_every_lane,
       .name = "Hunt in every lane",
       .keys = {shift | ImGuiKey_H},
       .run = [](Editor& e) { start_hunt(e, HuntScope::every_lane); }}};
}

Menu run_menu() {
  return {MenuId::run,
          "Run",
          {{{.id = ActionId::drive,
             .name = "Drive the box",
             .keys = {ImGuiKey_P, ImGuiKey_F5},
             .run = [](Editor& e) { toggle_driving(e.open(), e.settings.snap); },
             .checked = [](const Editor& e) { return e.open().playback.mode == Playback::Mode::driving; },
             .help = "Play with the arrow keys, WASD or a gamepad; C crouches. The keys are recorded from "
                     "this frame on."},
            {.id = ActionId::play,
             .name = "Play or pause",
             .keys = {ImGuiKey_Space},
             .run = on_scene(toggle_replay)},
            {.id = ActionId::follow,
             .name = "Follow the game",
             .keys = {ImGuiKey_C},
             .run = [](Editor& e) { is_live(e) ? stop_following(e.open()) : on_log(resume_following)(e); },
             .enabled = has_log,
             .checked = is_live,
             .help = "Shows the newest move of the log, and each one after it."}},
           {{.id = ActionId::next_frame,
             .name = "Next frame",
             .keys = {ImGuiKey_Period, ImGuiKey_PageDown},
             .run = on_scene(step_frame, Way::forward),
             .repeats = true},
            {.id = ActionId::previous_frame,
             .name = "Previous frame",
             .keys = {ImGuiKey_Comma, ImGuiKey_PageUp},
             .run = on_scene(step_frame, Way::back),
             .repeats = true},
            {.id = ActionId::first_frame,
             .name = "First frame",
             .keys = {ImGuiKey_Home},
             .run = [](Editor& e) { e.open().seek(1); }},
            {.id = ActionId::last_frame,
             .name = "Last frame",
             .keys = {ImGuiKey_End},
             .run = [](Editor& e) { e.open().seek(INT32_MAX); }}},
           {{.id = ActionId::next_decision,
             .name = "Next decision",
             .keys = {ImGuiKey_RightBracket, ImGuiKey_K},
             .run = step_by(Way::forward),
             .repeats = true},
            {.id = ActionId::previous_decision,
             .name = "Previous decision",
             .keys = {ImGuiKey_LeftBracket, ImGuiKey_J},
             .run = step_by(Way::back),
             .repeats = true},
            jump_action(ActionId::next_fault, "Next fault", ImGuiKey_N, Way::forward, MarkKind::fault),
            jump_action(ActionId::previous_fault, "Previous fault", shift | ImGuiKey_N, Way::back,
                        MarkKind::fault),
            {.id = ActionId::worst_fault,
             .name = "Worst fault",
             .keys = {ImGuiKey_Q},
             .run = on_scene(jump_to_worst),
             .help = "The selected lane's largest fault. Again, it goes to the next worst."},
            jump_action(ActionId::next_disagreement, "Next disagreement", ImGuiKey_D, Way::forward,
                        MarkKind::disagreement),
            jump_action(ActionId::previous_disagreement, "Previous disagreement", shift | ImGuiKey_D,
                        Way::back, MarkKind::disagreement)},
           hunt_actions(),
           {switch_action({.name = "Pause on a fault"}, &Settings::pause_on_fault),
            switch_action({.name = "Pause when lanes disagree"}, &Settings::pause_on_disagreement)}}};
}

Menu help_menu() {
  const ActionGroup doors{{.id = ActionId::open_level,
                           .name = "Open my level...",
                           .run = choose_and_open,
                           .help = "A " + level_format_names() + " level."},
                          {.id = ActionId::try_solver,
                           .name = "Try my solver...",
                           .run = open_solver_door,
                           .help = "Your collision code in Lua, as a plugin, or in any language."},
                          {.id = ActionId::follow_game,
                           .name = "Follow my game...",
                           .run = open_game_door,
                           .help = "Judges your game's moves as you play it."}};
  const ActionGroup help{
      {.name = "Take the tour", .run = [](Editor& e) { after_asking(e, start_tour); }},
      {.id = ActionId::examples, .name = "Gallery of examples...", .run = open_example_gallery},
      {.id = ActionId::palette,
       .name = "Find a command...",
       .keys = {ctrl | ImGuiKey_K, ctrl | shift | ImGuiKey_P},
       .run = open_palette},
      {.name = "Shortcuts", .keys = {ImGuiKey_F1}, .run = open_shortcut_sheet},
      {.name = "About", .run = open_about}};
  return {MenuId::help, "Help", {doors, help}};
}

ActionGroup key_only_actions() {
  ActionGroup group;
  const auto add_nudge = [&](Direction direction, ImGuiKey key) {
    const auto run = [direction](Editor& e) { nudge(e.open(), direction, ImGui::GetIO().KeyShift); };
    group.push_back({.name = fmt::format("Nudge {}", name_of(direction)),
                     .keys = {key, shift | key},
                     .run = run,
                     .repeats = true});
  };
  add_nudge(Direction::up, ImGuiKey_UpArrow);
  add_nudge(Direction::down, ImGuiKey_DownArrow);
  add_nudge(Direction::left, ImGuiKey_LeftArrow);
  add_nudge(Direction::right, ImGuiKey_RightArrow);
  for (std::size_t lane = 0; lane < 9; ++lane) {
    group.push_back({.name = fmt::format("Select lane {}", lane + 1),
                     .keys = {ImGuiKey_1 + static_cast<int>(lane)},
                     .run = [lane](Editor& e) { e.open().select_lane(lane); }});
  }
  return group;
}

ActionGroup button_only_actions() {
  const auto has_source = [](const Editor& e) { return e.open().scene().source.has_value(); };
  const auto has_program = [](const Editor& e) {
    const Lane* lane = e.open().selected_lane();
    return lane != nullptr && lane->is<Program>();
  };
  return {{.id = ActionId::edit_command,
           .name = "Edit the command...",
           .run = edit_selected_command,
           .enabled = has_program},
          {.id = ActionId::slope_lanes,
           .name = "Use solvers that know slopes",
           .run = on_scene(add_slope_lanes),
           .help = "Adds lanes for swept, sat and foot. The default lanes make way."},
          {.id = ActionId::review_code, .name = "Review the scene's code...", .run = ask_for_consent},
          {.id = ActionId::reload_scene,
           .name = "Reload the scene",
           .run = [](Editor& e) { open_after_asking(e, Path(e.open().files.path)); },
           .enabled = [](const Editor& e) { return !e.open().files.path.empty(); }},
          {.id = ActionId::reload_level,
           .name = "Reload the level",
           .run = on_scene(reload_source),
           .enabled = has_source},
          {.id = ActionId::choose_solid,
           .name = "What is solid...",
           .run = reopen_import_dialog,
           .enabled = has_source},
          {.id = ActionId::show_wanted,
           .name = "Go to the chosen incident",
           .run = [](Editor& e) { after_leaving_finding(e, on_log(show_wanted)); },
           .enabled = has_game_tab},
          {.id = ActionId::end_tour,
           .name = "End the tour",
           .run = end_tour,
           .enabled = [](const Editor& e) { return e.tour.has_value(); }},
          {.id = ActionId::hunt_with_habits,
           .name = "Use these habits, and hunt again",
           .run = hunt_with_advised_habits,
           .enabled = [](const Editor& e) { return e.hunt.has_value(); }},
          {.id = ActionId::save_script,
           .name = "Save the script",
           .run = [](Editor& e) { save_script(e, Path(e.scripts.shown)); },
           .enabled = is_editing_script,
           .help = "The lane then runs it again. Ctrl+S does so too, and goes on editing."},
          {.id = ActionId::leave_finding,
           .name = "Back to your scene",
           .run = leave_finding,
           .enabled = [](const Editor& e) { return e.open().is_finding; }}};
}

}  // namespace

std::vector<Menu> make_menus() {
  return {file_menu(),
          edit_menu(),
          tools_menu(),
          view_menu(),
          run_menu(),
          help_menu(),
          {MenuId::none, "", {key_only_actions(), button_only_actions()}}};
}

}  // namespace tilescope
