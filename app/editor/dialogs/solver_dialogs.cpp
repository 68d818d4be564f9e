// Adding the user's own solvers, and asking before any is run.
#include <set>

#include "base/embedded.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/watching.hpp"
#include "platform/system.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

TextQuestion command_question(const char* title, const Program& program) {
  const std::string words =
      fmt::format("It runs in {}, and reads and writes one JSON object a line.", program.folder.string());
  return {title, words, "Command", "python3 solver.py", "Run", program.command};
}

void change_selected_program(Editor& editor, const Program& program) {
  OpenScene& open = editor.open();
  if (open.selected_lane() == nullptr) return;
  Lane lane = *open.selected_lane();
  // The same command is tried again too, since what it lacked may be there now.
  if (lane.source == SolverSource(program)) return open.restart(lane);
  lane.source = program;
  open.allow(lane);
  open.edit_lane("Change the command", lane);
}

/// The text of all the files that came with a link's lanes, to be read before they run.
std::string scripts_beside(const std::vector<Lane>& lanes) {
  std::set<Path> files;
  for (const Lane& lane : lanes) {
    for (const Path& file : list_tree(code_file_of(lane).parent_path()).entries) files.insert(file);
  }
  std::string all;
  for (const Path& file : files) {
    if (!file_exists(file)) continue;
    all += fmt::format("-- {}\n", file.filename().string());
    for (const std::string code = read_text(file); const std::string_view line : lines_of(code))
      all += printable(line) + "\n";
    all += "\n";
  }
  return all;
}

}  // namespace

Lane lane_for_file(const Path& path) {
  const char* prefix = lowercase(path.extension().string()) == ".lua" ? "lua:" : "plugin:";
  return parse_lane(prefix + path.filename().string(), path.parent_path());
}

void new_solver(Editor& editor) {
  choose_file(editor,
              {.title = "Write a new Lua solver",
               .button = "Write",
               .start = folder_of(editor.open()) / "my_solver.lua",
               .extension = ".lua",
               .stays_in_page = true},
              [](Editor& on, const Path& path) {
                check_output(on, path, OutputKind::lua_solver);
                write_file(path, embedded("starter.lua"));
                add_own_lane(on, lane_for_file(path));
                on.open().say(fmt::format("Wrote {}. Edit it here{}; saving runs it again.", path.string(),
                                          is_browser ? "" : " or in any editor"));
              });
}

void choose_solver(Editor& editor) {
  choose_file(editor,
              {.title = "Choose a Lua script or a plugin to run",
               .button = "Run",
               .listed = {".lua", std::string(shared_library_extension)}},
              [](Editor& on, const Path& path) { add_own_lane(on, lane_for_file(path)); });
}

void ask_for_command(Editor& editor) {
  if (is_browser)
    fail("A page cannot start programs. Use the desktop program for that, or a Lua solver here.");
  const Program blank{.command = "", .folder = folder_of(editor.open())};
  ask_for_text(editor, command_question("Add a solver program", blank),
               [blank](Editor& on, const std::string& command) {
                 add_own_lane(on, parse_lane("exec:" + command, blank.folder));
               });
}

void edit_selected_command(Editor& editor) {
  Program program = std::get<Program>(editor.open().selected_lane()->source);
  ask_for_text(editor, command_question("Edit the command", program),
               [program](Editor& on, const std::string& command) mutable {
                 program.command = command;
                 change_selected_program(on, program);
               });
}

void ask_for_consent(Editor& editor) {
  std::vector<Lane> waiting = editor.open().scene().lanes;
  std::erase_if(waiting, [&](const Lane& lane) { return !editor.open().awaits_consent(lane); });
  if (waiting.empty()) return;
  // Every byte of a command is shown, however long, and Enter does not agree.
  const auto draw = [waiting, scene = editor.open().autosave.copy(),
                     scripts = editor.open().is_from_link ? scripts_beside(waiting) : ""](Editor& on) {
    // Each open scene has a name of its own for autosave's copy, and another may have been dropped meanwhile.
    if (on.open().autosave.copy() != scene) return false;
    wrapped(is_browser ? "This scene names solvers that are code. They would run inside this page, "
                         "where they can reach neither your computer nor the network."
                       : "This scene names solvers that are code. They would run with your rights, so "
                         "agree only if you trust where it came from.");
    for (const Lane& lane : waiting) warning_text(on.look, printable(full_spec_of(lane)));
    if (!scripts.empty())
      code_box(on.look, scripts, std::min(260.0, ImGui::GetMainViewport()->Size.y / on.look.scale * 0.35));
    const auto pressed = dialog_buttons(on.look, {"Run them", "Not now"}, Enter::does_nothing);
    if (pressed != 0U) return !pressed;
    for (const Lane& lane : waiting) on.open().allow(lane);
    watch_files(on.open());
    return false;
  };
  editor.dialogs.push_front({"Run this scene's code?", draw, editor.open().is_from_link ? 760.0 : 560.0});
}

}  // namespace tilescope
