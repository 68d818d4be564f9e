// The whole editor. Only the shell, the actions and the dialogs see it; a panel or a tool gets its own part.
#pragma once

#include <list>

#include "editor/actions/actions.hpp"
#include "editor/state/problem_list.hpp"
#include "editor/state/project_checks.hpp"
#include "editor/state/scripts.hpp"
#include "editor/state/settings.hpp"
#include "editor/state/solver_output.hpp"
#include "editor/state/tour.hpp"
#include "editor/tools/touch.hpp"
#include "platform/page.hpp"
#include "scene/tile_shapes.hpp"

namespace tilescope {

enum class Scheduling : std::uint8_t {
  threads,
  in_line,  ///< All work is done on the window's thread, between its frames.
};

struct EditorSetup {
  Path program;
  Path config;
  Scheduling scheduling = Scheduling::threads;  ///< A browser has its own.
  std::optional<Embedding> embedding{};
};

using EditorCallback = std::function<void(Editor&)>;

struct ImportState;

struct Dialog {
  /// For the dialogs that other code must recognise.
  enum class Kind : std::uint8_t { other, save_changes, open_file, error };

  std::string title;
  std::function<bool(Editor&)> draw;  ///< Returns false to close it.
  double width = 460;
  Kind kind = Kind::other;
  std::string words{};                                ///< Those of a plain question, for a screen reader.
  std::shared_ptr<const ImportState> import_state{};  ///< That of the import dialog, for a page to keep.
};

/// An export in the background. Its result is what the status bar says at the end.
struct ExportJob {
  std::string title;
  std::unique_ptr<Job<std::string>> job;
  EditorCallback on_done{};
};

/// The last file that could not be opened. A page may yet be given what it lacks.
struct FailedOpen {
  Path file;
  std::string why;
};

enum class LeftTab : std::uint8_t { problems, boxes, lanes, map, hunt };
enum class RightTab : std::uint8_t { source, why };

struct Editor {
  /// `wake` makes the window draw again, from any thread.
  Editor(const EditorSetup& setup, const Fonts& fonts, const std::function<void()>& wake);

  /// The scene on show.
  OpenScene& open() { return *scenes.back(); }
  const OpenScene& open() const { return *scenes.back(); }

  /// The user's own, which a hunt's case may lie on top of.
  OpenScene& own() { return *scenes.front(); }
  const OpenScene& own() const { return *scenes.front(); }

  bool shows(Dialog::Kind kind) const { return !dialogs.empty() && dialogs.front().kind == kind; }

  Settings settings;
  Look look;
  GridPainter painter;
  SolverOutput output;
  Scripts scripts;
  std::unique_ptr<Scheduler> scheduler;  ///< Before everything that has tasks.
  SceneServices services;

  /// Never empty. A hunt's finding lies on top of the user's scene, which stays as it was left.
  std::vector<std::unique_ptr<OpenScene>> scenes;
  HuntSettings hunt_settings;
  std::optional<HuntSession> hunt;
  std::unique_ptr<GameSession> game;  ///< Null unless the user's scene is of a game that can be run.
  ProjectChecks project;
  std::optional<ChosenProblem> chosen;
  std::list<ExportJob> exports;
  Path case_folder;  ///< Where the last case went.
  std::optional<TourStep> tour;
  std::optional<LeftTab> tab_wanted;
  std::optional<RightTab> right_tab_wanted;
  bool had_source = false;        ///< On the last frame.
  bool has_source_above = false;  ///< The Why panel, and not on a tab beside it.
  Touches touches;
  std::vector<NamedPlace> controls;  ///< Those of the last frame.

  Actions actions{*this};
  std::list<Dialog> dialogs;  ///< The first is on show.
  TileGrid copied;
  std::vector<EditorCallback> after_typing;  ///< Waits a frame, for the field to hand over what is in it.
  std::vector<Path> arrived;  ///< Files that a page has been given, for the file browser that is open.
  Path last_given_folder;     ///< Where the file that a page was last given to open lies.
  FailedOpen failed_open;
  std::string last_link;               ///< The last one that was opened.
  std::string words_once_copied;       ///< They wait for the browser's answer, since it may refuse.
  std::optional<Embedding> embedding;  ///< If it is a frame in another page, which has no panels.
  bool quit = false;
};

void show_tab(Editor& editor, LeftTab tab);
/// Runs `work` once any field that is being typed in has taken effect.
void finish_typing(Editor& editor, EditorCallback work);
/// Shows any Error in a dialog. Returns whether there was none.
bool attempt(Editor& editor, const std::function<void()>& work);

void start_export(Editor& editor, std::string title, Job<std::string>::Work work,
                  EditorCallback on_done = {});
/// Notices changes to the files of the open scenes, a hunt's solvers and a game. Returns whether there was
/// one.
bool watch_all_files(Editor& editor);
/// Reads for a moment in the log that is followed, if any. Returns whether there was something new.
bool read_log(Editor& editor);
/// Takes in what the tasks have done since the last frame.
void take_results(Editor& editor);
/// Whether any task of the scene on show, a hunt or an export has work left.
bool is_busy(const Editor& editor);

/// Whether the window is too narrow for panels at its sides, as on a phone.
bool is_narrow(const Look& look);
bool is_right_panel_open(const Editor& editor);
void toggle_right_panel(Editor& editor);
void draw_window(Editor& editor);
void draw_menu_bar(Editor& editor);

}  // namespace tilescope
