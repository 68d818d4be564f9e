// Opening, saving and watching files. These throw an Error on bad input, and leave the open scene alone.
#pragma once

#include "editor/editor.hpp"
#include "export/output.hpp"
#include "import/import.hpp"
#include "import/recording.hpp"

namespace tilescope {

/// What the command line asked for.
struct OpenRequest {
  Path file{};
  ImportChoices choices{};
  Path recording{};
  GameSpace space{};
  std::vector<Lane> lanes{};
  bool trust = false;
  std::optional<double> timeout{};
};

// documents.cpp
std::vector<Scene> example_scenes();
/// Replaces the document without asking. `path` is where it is saved, if anywhere.
void show_scene(Editor& editor, Scene scene, const Path& path = {});
/// Shows a scene that was open before, with its file as it was known then.
void restore_scene(Editor& editor, Scene scene, const Origin& origin, bool edited);
/// Runs `then` at once if nothing is unsaved, and otherwise when the user has agreed.
void after_asking(Editor& editor, const Finish& then);
void open_at_start(Editor& editor, const OpenRequest& request);
/// A scene, a level, a recording or a solver, by its content.
void open_after_asking(Editor& editor, const Path& path);
void new_scene(Editor& editor);
void choose_and_open(Editor& editor);
void save(Editor& editor, const Finish& then = {});
void save_as(Editor& editor, const Finish& then = {});
/// Throws an Error unless an export may be written there.
void check_output(const Editor& editor, const Path& path, OutputKind kind);
void request_quit(Editor& editor);
void remember_recent(Editor& editor, const Path& path);
/// A name for a file made from this scene, in the folder where it belongs.
Path suggested_path(const Editor& editor, std::string_view extension);

// sources.cpp
/// Opens an imported level as a new scene, with a box to play.
void show_level(Editor& editor, Scene scene);
/// Puts a new import in place of the map, and keeps the boxes and lanes.
void replace_level(Editor& editor, const Scene& imported);
void reload_source(Editor& editor);
/// Reads the scene's source in the background, for its art and to see whether it has changed.
void look_at_source(Editor& editor);
/// Notices changes to the scene's file, its source and its solvers. Returns whether there was one.
bool watch_files(Editor& editor);

// user_solvers.cpp
void add_lane(Editor& editor, const Lane& lane);
Lane lane_for_file(const Path& path);
void new_solver(Editor& editor);
void choose_solver(Editor& editor);
void ask_for_command(Editor& editor);
/// For an `exec:` lane.
void edit_command_of(Editor& editor, std::size_t lane);
void ask_for_consent(Editor& editor);

}  // namespace tilescope
