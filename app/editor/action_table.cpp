#include <fmt/format.h>

#include "editor/actions.hpp"
#include "editor/dialogs.hpp"
#include "editor/documents.hpp"
#include "editor/playback.hpp"
#include "editor/tools.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

bool has_box(const Editor& editor) {
  return selected_box(editor) != nullptr;
}
bool has_region(const Editor& editor) {
  return !is_empty(editor.tools.region);
}

/// Adds actions to one menu after another.
struct Table {
  Actions actions{};
  std::string menu{};
  bool new_group = false;

  Action& add(std::string name, std::vector<ImGuiKeyChord> keys, std::function<void(Editor&)> run,
              std::string help = "") {
    return actions.emplace_back(Action{menu,
                                       std::move(name),
                                       std::move(keys),
                                       std::move(run),
                                       {},
                                       {},
                                       std::move(help),
                                       false,
                                       std::exchange(new_group, false)});
  }

  void add_switch(std::string name, std::vector<ImGuiKeyChord> keys, bool Settings::*field,
                  std::string help = "") {
    add(
        std::move(name), std::move(keys), [field](Editor& e) { e.settings.*field = !(e.settings.*field); },
        std::move(help))
        .checked = [field](const Editor& e) { return e.settings.*field; };
  }
};

void add_file_actions(Table& table) {
  table.menu = "File";
  table.add("New", {ctrl | ImGuiKey_N}, new_scene);
  table.add("Open...", {ctrl | ImGuiKey_O}, choose_and_open,
            "A scene, or a Tiled, LDtk, CSV, text, PNG or .map level.");
  table.add("Open a recording...", {}, choose_recording, "Shows a game's log of this level as a lane.");
  table.new_group = true;
  table.add("Save", {ctrl | ImGuiKey_S}, [](Editor& e) { save(e); });
  table.add("Save as...", {ctrl | shift | ImGuiKey_S}, [](Editor& e) { save_as(e); });
  table.new_group = true;
  table
      .add("Export case...", {ctrl | ImGuiKey_E}, open_export_dialog,
           "Writes a regression case, or a test for your project.")
      .enabled = has_box;
  table.add("Export a PNG of this frame...", {ctrl | ImGuiKey_P},
            [](Editor& e) { export_picture(e, ".png"); });
  table.add(
      "Export a GIF of the run...", {}, [](Editor& e) { export_picture(e, ".gif"); },
      "The frames that the timeline shows.");
  table.add("Export the map as .tmx...", {}, [](Editor& e) { export_map(e, ".tmx"); });
  table.add("Export the map as CSV...", {}, [](Editor& e) { export_map(e, ".csv"); });
  table.new_group = true;
  table.add("New solver...", {}, new_solver,
            "Writes a working Lua solver for you to change, and adds its lane.");
  table.add("Add your solver...", {}, choose_solver, "A Lua script or a plugin.");
  table.add("Add a solver program...", {}, ask_for_command,
            "Any program that reads and writes lines of JSON.");
  table.new_group = true;
  table.add("Quit", {ctrl | ImGuiKey_Q}, request_quit);
}

void add_edit_actions(Table& table) {
  table.menu = "Edit";
  const auto add_history = [&](const char* name, std::vector<ImGuiKeyChord> keys, void (Document::*step)(),
                               std::string (Document::*label)() const) {
    Action& action = table.add(name, std::move(keys), [name, step, label](Editor& e) {
      e.playback.mode = Playback::Mode::paused;
      say(e, fmt::format("{}: {}", name, (e.document.*label)()));
      (e.document.*step)();
    });
    action.enabled = [label](const Editor& e) { return !(e.document.*label)().empty(); };
    action.repeats = true;
  };
  add_history("Undo", {ctrl | ImGuiKey_Z}, &Document::undo, &Document::undo_label);
  add_history("Redo", {ctrl | shift | ImGuiKey_Z, ctrl | ImGuiKey_Y}, &Document::redo, &Document::redo_label);
  table.new_group = true;
  table
      .add("Cut tiles", {ctrl | ImGuiKey_X},
           [](Editor& e) {
             copy_tiles(e);
             delete_selection(e);
           })
      .enabled = has_region;
  table.add("Copy tiles", {ctrl | ImGuiKey_C}, copy_tiles,
            "The selected tiles, or else the whole map, as rows of text.");
  table.add("Paste tiles", {ctrl | ImGuiKey_V}, paste_tiles,
            "Rows of . # - and ?, at the pointer. The map grows to fit.");
  table.add("Select all tiles", {ctrl | ImGuiKey_A}, [](Editor& e) {
    e.tools.tool = Tool::region;
    e.tools.region = e.scene().map->cells();
  });
  table.new_group = true;
  table.add("Add a box", {}, add_box_in_view);
  table.add("Duplicate the box", {ctrl | ImGuiKey_D}, duplicate_box).enabled = has_box;
  table.add("Delete the box", {}, delete_box).enabled = has_box;
  table
      .add("Delete the selection", {ImGuiKey_Delete, ImGuiKey_Backspace}, delete_selection,
           "The selected tiles, or else the box.")
      .enabled = [](const Editor& e) { return has_box(e) || has_region(e); };
  table.new_group = true;
  for (const auto& [name, snap] : {std::pair{"No snapping", Snap::off},
                                   {"Snap to pixels", Snap::pixels},
                                   {"Snap to tiles", Snap::tiles}}) {
    table.add(name, {}, [to = snap](Editor& e) { e.settings.snap = to; }).checked =
        [to = snap](const Editor& e) { return e.settings.snap == to; };
  }
  table.menu = "";
  constexpr std::array arrows{ImGuiKey_UpArrow, ImGuiKey_DownArrow, ImGuiKey_LeftArrow, ImGuiKey_RightArrow};
  for (const Direction direction : directions) {
    const ImGuiKey key = arrows[static_cast<std::size_t>(direction)];
    table
        .add(fmt::format("Nudge {}", name_of(direction)), {key, shift | key},
             [direction](Editor& e) { nudge(e, direction, ImGui::GetIO().KeyShift); })
        .repeats = true;
  }
}

void add_tool_actions(Table& table) {
  table.menu = "Tools";
  const auto add_tool = [&](const char* name, ImGuiKeyChord key, Tool tool, const char* help) {
    table
        .add(
            name, {key}, [tool](Editor& e) { choose_tool(e, tool); }, help)
        .checked = [tool](const Editor& e) { return e.tools.tool == tool; };
  };
  const auto add_tile = [&](const char* name, ImGuiKeyChord key, Tile tile, const char* help) {
    table
        .add(
            name, {key},
            [tile](Editor& e) {
              e.tools.tile = tile;
              if (!paints(e.tools.tool)) choose_tool(e, Tool::brush);
            },
            help)
        .checked = [tile](const Editor& e) { return paints(e.tools.tool) && e.tools.tile == tile; };
  };
  add_tool("Select", ImGuiKey_V, Tool::select, "Drag a box, its handles, or the tip of its arrow.");
  table.actions.back().keys.push_back(ImGuiKey_Escape);
  add_tool("Draw a box", ImGuiKey_X, Tool::add_box, "Drag out a new box of any shape.");
  table.new_group = true;
  add_tile("Wall", ImGuiKey_W, Tile::solid, "The right button erases.");
  add_tile("One-way", ImGuiKey_O, Tile::one_way, "A platform that holds only from above.");
  add_tile("Erase", ImGuiKey_E, Tile::empty, "");
  table.new_group = true;
  add_tool("Brush", ImGuiKey_B, Tool::brush, "");
  add_tool("Line", ImGuiKey_L, Tool::line, "");
  add_tool("Rectangle", ImGuiKey_R, Tool::rectangle, "");
  add_tool("Fill", ImGuiKey_G, Tool::fill, "");
  table.new_group = true;
  add_tool("Select tiles", ImGuiKey_S, Tool::region, "Mark tiles, and then drag, copy or delete them.");
  add_tool("Override bits", ImGuiKey_I, Tool::bits,
           "Click a side of a wall to flip its push bit. The right button restores it.");
}

void add_view_actions(Table& table) {
  table.menu = "View";
  table.add("Fit to view", {ImGuiKey_F}, [](Editor& e) { e.view.fit_wanted = true; });
  table.add("Zoom to the box", {shift | ImGuiKey_F}, zoom_to_box).enabled = has_box;
  table
      .add("Zoom in", {ImGuiKey_Equal, shift | ImGuiKey_Equal, ImGuiKey_KeypadAdd},
           [](Editor& e) { zoom_at(e, e.view.camera.center, 1.25); })
      .repeats = true;
  table
      .add("Zoom out", {ImGuiKey_Minus, ImGuiKey_KeypadSubtract},
           [](Editor& e) { zoom_at(e, e.view.camera.center, 0.8); })
      .repeats = true;
  table.new_group = true;
  table.add_switch("Overlay the lanes", {ImGuiKey_T}, &Settings::overlaid,
                   "All lanes' results on one canvas.");
  const auto add_fault_view = [&](const char* name, ImGuiKeyChord key, FaultView mode, const char* help) {
    table
        .add(
            name, {key}, [mode](Editor& e) { e.view.faults = e.view.faults == mode ? FaultView::off : mode; },
            help)
        .checked = [mode](const Editor& e) { return e.view.faults == mode; };
  };
  add_fault_view("Fault map", ImGuiKey_M, FaultView::by_verdict,
                 "Tints every place for the box's center by the verdict on this move. Click a spot to put "
                 "the box there.");
  add_fault_view("Disagreement map", shift | ImGuiKey_M, FaultView::disagreement,
                 "Tints every place from which a lane ends elsewhere than the selected lane.");
  table.add_switch("Level art", {}, &Settings::show_art);
  table.new_group = true;
  table.add_switch("Light theme", {}, &Settings::light);
  const auto rescale = [](double by) {
    return [by](Editor& e) { e.settings.scale = std::clamp(e.look.scale + by, 0.75, 4.0); };
  };
  table.add("Larger interface", {ctrl | ImGuiKey_Equal}, rescale(0.25));
  table.add("Smaller interface", {ctrl | ImGuiKey_Minus}, rescale(-0.25));
  table.add("Size for the display", {ctrl | ImGuiKey_0}, [](Editor& e) { e.settings.scale = 0; }).checked =
      [](const Editor& e) { return e.settings.scale == 0; };
  table.menu = "";
  for (std::size_t lane = 0; lane < 9; ++lane) {
    table.add(fmt::format("Select lane {}", lane + 1), {ImGuiKey_1 + static_cast<int>(lane)},
              [lane](Editor& e) { e.view.lane = lane; });
  }
}

void add_run_actions(Table& table) {
  table.menu = "Run";
  table
      .add("Drive the box", {ImGuiKey_P, ImGuiKey_F5}, toggle_driving,
           "Play with the arrow keys, WASD or a gamepad. The keys are recorded from this frame on.")
      .checked = [](const Editor& e) { return e.playback.mode == Playback::Mode::driving; };
  table.add("Play or pause", {ImGuiKey_Space}, toggle_replay);
  table.new_group = true;
  table
      .add("Next frame", {ImGuiKey_Period, ImGuiKey_PageDown},
           [](Editor& e) { seek(e, static_cast<Index>(e.view.frame) + 1); })
      .repeats = true;
  table
      .add("Previous frame", {ImGuiKey_Comma, ImGuiKey_PageUp},
           [](Editor& e) { seek(e, static_cast<Index>(e.view.frame) - 1); })
      .repeats = true;
  table.add("First frame", {ImGuiKey_Home}, [](Editor& e) { seek(e, 1); });
  table.add("Last frame", {ImGuiKey_End}, [](Editor& e) { seek(e, INT32_MAX); });
  table.new_group = true;
  table.add("Next decision", {ImGuiKey_RightBracket, ImGuiKey_K}, [](Editor& e) { step_decision(e, true); })
      .repeats = true;
  table
      .add("Previous decision", {ImGuiKey_LeftBracket, ImGuiKey_J},
           [](Editor& e) { step_decision(e, false); })
      .repeats = true;
  table.add("Next fault", {ImGuiKey_N}, [](Editor& e) { jump_to_mark(e, true, false); });
  table.add("Previous fault", {shift | ImGuiKey_N}, [](Editor& e) { jump_to_mark(e, false, false); });
  table.add("Next disagreement", {ImGuiKey_D}, [](Editor& e) { jump_to_mark(e, true, true); });
  table.add("Previous disagreement", {shift | ImGuiKey_D}, [](Editor& e) { jump_to_mark(e, false, true); });
  table.new_group = true;
  table.add_switch("Pause on a fault", {}, &Settings::pause_on_fault);
  table.add_switch("Pause when lanes disagree", {}, &Settings::pause_on_disagreement);
}

}  // namespace

Actions make_actions() {
  Table table;
  for (const auto add_actions :
       {add_file_actions, add_edit_actions, add_tool_actions, add_view_actions, add_run_actions})
    add_actions(table);
  table.menu = "Help";
  table.add("Shortcuts", {ImGuiKey_F1}, open_shortcut_sheet);
  table.add("About", {}, open_about);
  return std::move(table.actions);
}

}  // namespace tilescope
