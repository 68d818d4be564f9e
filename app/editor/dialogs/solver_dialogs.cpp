// Adding the user's own solvers, and asking before any is run.
#include "base/embedded.hpp"
#include "base/text.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/watching.hpp"
#include "editor/widgets/widgets.hpp"
#include "platform/system.hpp"
#include "scene/edits.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

void open_command_dialog(Editor& editor, std::string title, Program program,
                         std::function<void(OpenScene&, const Program&)> run) {
  auto draw = [edited = std::move(program), then = std::move(run)](Editor& on) mutable {
    wrapped(
        fmt::format("It runs in {}, and reads and writes one JSON object a line.", edited.folder.string()));
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    name_field(on.look, "Command", edited.command, "python3 solver.py");
    const auto pressed =
        dialog_buttons(on.look, {"Run", "Cancel"}, first_if(!trimmed(edited.command).empty()));
    if (pressed == 0U) then(on.open(), edited);
    return !pressed;
  };
  editor.dialogs.push_front({std::move(title), std::move(draw), 620});
}

void change_selected_program(OpenScene& open, const Program& program) {
  if (open.selected_lane() == nullptr) return;
  Lane lane = *open.selected_lane();
  // The same command is tried again too, since what it lacked may be there now.
  if (lane.source == SolverSource(program)) return open.restart(lane);
  lane.source = program;
  open.allow(lane);
  open.edit("Change the command", [&](Scene& scene) { replace_lane(scene, lane); });
}

}  // namespace

Lane lane_for_file(const Path& path) {
  const char* prefix = lowercase(path.extension().string()) == ".lua" ? "lua:" : "plugin:";
  return parse_lane(prefix + path.filename().string(), path.parent_path());
}

void new_solver(Editor& editor) {
  choose_file(editor,
              {"Write a new Lua solver", "Write",
               suggested_path(editor.open(), "").parent_path() / "my_solver.lua", ".lua"},
              [](Editor& on, const Path& path) {
                check_output(on, path, OutputKind::lua_solver);
                write_file(path, embedded("starter.lua"));
                add_chosen_lane(on.open(), lane_for_file(path));
                on.open().say(fmt::format("Wrote {}. Edit it here or in any editor; saving runs it again.",
                                          path.string()));
              });
}

void choose_solver(Editor& editor) {
  choose_file(editor,
              {.title = "Choose a Lua script or a plugin to run",
               .button = "Run",
               .start = suggested_path(editor.open(), "").parent_path(),
               .listed = {".lua", std::string(shared_library_extension)}},
              [](Editor& on, const Path& path) { add_chosen_lane(on.open(), lane_for_file(path)); });
}

void ask_for_command(Editor& editor) {
  const Program blank{.command = "", .folder = suggested_path(editor.open(), "").parent_path()};
  open_command_dialog(editor, "Add a solver program", blank, [](OpenScene& open, const Program& program) {
    add_chosen_lane(open, parse_lane("exec:" + program.command, program.folder));
  });
}

void edit_selected_command(Editor& editor) {
  const auto& program = std::get<Program>(editor.open().selected_lane()->source);
  open_command_dialog(editor, "Edit the command", program, change_selected_program);
}

void ask_for_consent(Editor& editor) {
  std::vector<Lane> waiting = editor.open().scene().lanes;
  std::erase_if(waiting, [&](const Lane& lane) { return editor.open().may_run(lane); });
  if (waiting.empty()) return;
  // Every byte of a command is shown, however long, and Enter does not agree.
  editor.dialogs.push_front(
      {"Run this scene's code?",
       [waiting](Editor& on) {
         wrapped(
             "This scene names solvers that are code. They would run with your rights, so agree only if you "
             "trust where it came from.");
         ImGui::PushTextWrapPos();
         for (const Lane& lane : waiting) text(printable(full_spec_of(lane)), on.look.theme->disagree);
         ImGui::PopTextWrapPos();
         const auto pressed = dialog_buttons(on.look, {"Run them", "Not now"}, Enter::does_nothing);
         for (const Lane& lane : waiting) {
           if (pressed == 0U) on.open().allow(lane);
         }
         if (pressed == 0U) watch_files(on.open());
         return !pressed;
       },
       560});
}

}  // namespace tilescope
