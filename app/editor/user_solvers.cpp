// Adding the user's own solvers, and asking before any is run.
#include "base/embedded.hpp"
#include "editor/dialogs.hpp"
#include "editor/documents.hpp"
#include "editor/widgets.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

void open_command_dialog(Editor& editor, std::string title, Lane lane,
                         std::function<void(Editor&, const Lane&)> run) {
  std::string typed(argument_of(lane));
  editor.dialogs.push_front(
      {std::move(title),
       [command = std::move(typed), edited = std::move(lane), then = std::move(run)](Editor& on) mutable {
         wrapped(fmt::format("It runs in {}, and reads and writes one JSON object a line.",
                             working_folder_of(edited).string()));
         if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
         name_field(on, "Command", command, "python3 solver.py");
         edited.spec = "exec:" + command;
         const auto pressed = dialog_buttons(on, {"Run", "Cancel"}, first_if(!trimmed(command).empty()));
         if (pressed == 0U) then(on, edited);
         return !pressed;
       },
       620});
}

}  // namespace

void add_lane(Editor& editor, const Lane& lane) {
  trust(editor, lane);
  const std::vector<Lane>& lanes = editor.scene().lanes;
  const auto same = std::find_if(lanes.begin(), lanes.end(), [&](const Lane& other) {
    return runs_code(lane) && identity_of(other) == identity_of(lane);
  });
  editor.view.lane = static_cast<std::size_t>(same - lanes.begin());
  if (same == lanes.end())
    edit(editor, "Add a lane", [&](Scene& scene) {
      if (scene.lanes.size() >= most_lanes) fail("the editor's limit is {} lanes", most_lanes);
      scene.lanes.push_back({.spec = lane.spec, .folder = runs_code(lane) ? lane.folder : Path()});
    });
  watch_files(editor);
}

Lane lane_for_file(const Path& path) {
  return {.spec = (lowercase(path.extension().string()) == ".lua" ? "lua:" : "plugin:") +
                  path.filename().string(),
          .folder = full_path(path.parent_path())};
}

void new_solver(Editor& editor) {
  choose_file(
      editor,
      {"Write a new Lua solver", "Write", suggested_path(editor, "").parent_path() / "my_solver.lua", ".lua"},
      [](Editor& on, const Path& path) {
        check_output(on, path, OutputKind::lua_solver);
        write_file(path, embedded("starter.lua"));
        add_lane(on, lane_for_file(path));
        say(on, fmt::format("Wrote {}. Edit it in any editor; saving runs it again.", path.string()));
      });
}

void choose_solver(Editor& editor) {
  choose_file(editor,
              {"Choose a Lua script or a plugin to run", "Run", suggested_path(editor, "").parent_path()},
              [](Editor& on, const Path& path) { add_lane(on, lane_for_file(path)); });
}

void ask_for_command(Editor& editor) {
  const Lane blank{.spec = "exec:", .folder = suggested_path(editor, "").parent_path()};
  open_command_dialog(editor, "Add a solver program", blank, add_lane);
}

void edit_command_of(Editor& editor, std::size_t lane) {
  open_command_dialog(
      editor, "Edit the command", editor.scene().lanes[lane], [lane](Editor& on, const Lane& edited) {
        if (lane >= on.scene().lanes.size()) return;
        trust(on, edited);
        // The same command is tried again too, since what it lacked may be there now.
        if (edited == on.scene().lanes[lane]) on.runs.reload(edited);
        edit(on, "Change the command", [&](Scene& scene) { replace_lane(scene, lane, edited); });
      });
}

void ask_for_consent(Editor& editor) {
  std::vector<Lane> waiting = editor.scene().lanes;
  std::erase_if(waiting, [&](const Lane& lane) { return is_trusted(editor, lane); });
  if (waiting.empty()) return;
  // Every byte of a command is shown, however long, and Enter does not agree.
  editor.dialogs.push_front(
      {"Run this scene's code?",
       [waiting](Editor& on) {
         wrapped(
             "This scene names solvers that are code. They would run with your rights, so agree only if you "
             "trust where it came from.");
         ImGui::PushTextWrapPos();
         for (const Lane& lane : waiting) text(printable(identity_of(lane)), on.theme().disagree);
         ImGui::PopTextWrapPos();
         const auto pressed = dialog_buttons(on, {"Run them", "Not now"}, Enter::does_nothing);
         for (const Lane& lane : waiting) {
           if (pressed == 0U) trust(on, lane);
         }
         if (pressed == 0U) watch_files(on);
         return !pressed;
       },
       560});
}

}  // namespace tilescope
