// Opening, saving and closing scenes. These throw an Error on bad input, and leave the open scene alone.
#pragma once

#include "editor/shell/editor.hpp"
#include "export/output.hpp"
#include "levels/import.hpp"
#include "log/log_reader.hpp"

namespace tilescope {

/// What the command line or the page's address asked for.
struct OpenRequest {
  Path file{};
  std::string link{};
  ImportChoices choices{};
  Path log{};
  GameSpace space{};
  std::vector<Lane> lanes{};
  bool trust = false;
  std::optional<double> timeout{};
  GivenHabits habits{};  ///< For the user's own solvers and logs.
  bool measure_habits = true;
  bool keep_measured = false;  ///< The habits are measured at once, and given to the lanes.
  Path resumed{};              ///< The autosave copy to go on with, as after a page is reloaded.
  EditorCallback reopen{};     ///< Shows the scene that a reloaded page had, if it had no unsaved work.
};

std::vector<Scene> example_scenes();
/// The one of them that is a level of whole tiles, which any solver can play.
Scene playground_example();
void remember_recent(Editor& editor, const Path& path);
/// Replaces every open scene without asking. `path` is where it is saved, if anywhere.
void show_scene(Editor& editor, Scene scene, const Path& path = {});
/// The same for one of example_scenes().
void show_example(Editor& editor, Scene scene);
/// The same for an imported level, with a box to play.
void show_level(Editor& editor, Scene scene);
/// The same in one lane, since it is the level that is in question and no solver.
void show_imported(Editor& editor, Scene scene);
/// Another level of the same file or project. It asks first, as after_asking() does.
void open_sibling(Editor& editor, const std::string& level);
/// Opens a hunt's case on top of the user's scene, in place of any other.
void open_finding(Editor& editor, Scene scene, const std::optional<FlawMark>& mark = {});
/// Goes back to the user's scene.
void leave_finding(Editor& editor);
/// Runs `then` in the user's own scene, once any hunt's case on top of it is closed.
void after_leaving_finding(Editor& editor, const EditorCallback& then);
/// Runs `then` once no open scene has unsaved changes that the user wants to keep.
void after_asking(Editor& editor, const EditorCallback& then);
void open_at_start(Editor& editor, const OpenRequest& request);
/// It asks first, as after_asking() does.
void open_example(Editor& editor, const Scene& scene);
/// A scene, a level, a log or a solver, by its content.
void open_after_asking(Editor& editor, const Path& path);
void new_scene(Editor& editor);
void choose_level(Editor& editor);
void choose_and_open(Editor& editor);
void save(Editor& editor, const EditorCallback& then = {});
void save_as(Editor& editor, const EditorCallback& then = {});
/// Saves a script that is edited in the Source panel, and so runs it again.
void save_script(Editor& editor, const Path& path, const EditorCallback& then = {});
/// Throws an Error unless an export may be written there.
void check_output(const Editor& editor, const Path& path, OutputKind kind);
void request_quit(Editor& editor);
void start_tour(Editor& editor);
/// It is not offered again.
void end_tour(Editor& editor);
/// For a lane that runs the user's code.
void add_own_lane(Editor& editor, const Lane& lane);
/// Words from `name` that are safe in a file's name, or "untitled".
std::string file_stem_for(std::string_view name);
/// Where the last case went, or else beside the user's scene.
Path folder_for_cases(const Editor& editor);
/// Where files that are made from this scene belong.
Path folder_of(const OpenScene& open);
/// A name for such a file, in that folder.
Path suggested_path(const OpenScene& open, std::string_view extension);

/// Asks about each copy that autosave has left. If one is `resumed`, that is opened without a question.
void offer_unsaved_work(Editor& editor, const Path& resumed);

}  // namespace tilescope
