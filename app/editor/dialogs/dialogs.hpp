// The dialogs. Each keeps its own state, and closes itself.
#pragma once

#include "editor/shell/editor.hpp"
#include "export/forms.hpp"
#include "log/log_kind.hpp"

namespace tilescope {

/// Draws the first of them.
void draw_dialogs(Editor& editor);
/// A question with a button for each answer. Enter gives the first answer, and Escape the last.
void ask(Editor& editor, std::string title, std::string question,
         std::vector<std::pair<std::string, EditorCallback>> answers);
struct TextQuestion {
  std::string title;
  std::string words;
  const char* caption;
  const char* hint;
  const char* button;
  std::string text{};
};

/// For one line of text, which may not be blank.
void ask_for_text(Editor& editor, TextQuestion question,
                  const std::function<void(Editor&, const std::string&)>& then);
void show_error(Editor& editor, const std::string& message);
/// The file of a page's that a message says is missing, or an empty path.
Path missing_file_in(const std::string& message);
/// In a page, a message that a file is missing also says how the page can get it.
std::string with_page_advice(const std::string& message);

struct FileQuestion {
  std::string title;
  std::string button;
  Path start{};  ///< The file to suggest for saving. Any other choice starts in the scene's folder.
  std::string extension{};            ///< Set for saving: it is added to a name that lacks it.
  std::vector<std::string> listed{};  ///< For opening: the extensions of the files that are listed at first.
  bool wants_folder = false;
  bool stays_in_page = false;  ///< In a browser, the saved file is no download.
  bool may_be_new = false;     ///< For opening: the file need not be there yet.
};

/// If `then` throws an Error, the browser stays open behind the message.
void choose_file(Editor& editor, FileQuestion question, std::function<void(Editor&, const Path&)> then);

/// In any case. The endings are in lower case.
bool has_any_ending(const Path& file, const std::vector<std::string>& endings);
/// Of the files that a page is given at once, those that the others may be companions of. With
/// `extensions`, only those count.
std::vector<Path> main_files_among(const std::vector<Path>& files,
                                   const std::vector<std::string>& extensions);

/// Runs `then` with the only one, or with the one that the user picks by its path.
void open_one_of(Editor& editor, const std::vector<Path>& files,
                 const std::function<void(Editor&, const Path&)>& then);

/// `source` has the choices that have been made so far. Without `level`, it is read from there.
void open_import_dialog(Editor& editor, const Source& source, bool replaces_map,
                        std::optional<Level> level = {});

void choose_log(Editor& editor);
/// A log with no map of its own is put on the open scene's, once the user has said how the game counts.
void open_log(Editor& editor, const Path& path, LogContents kind);
/// Replaces every open scene without asking. Throws an Error if the file is plainly no log.
void start_following(Editor& editor, FeedSetup setup, bool is_level_an_example = false);
/// Shows what is new in the log that the scene on show follows.
void show_log(Editor& editor);
void save_incident(Editor& editor);
/// Asks where to, and saves it as a scene.
void save_case(Editor& editor, const Scene& made);
// These two need a log that is followed.
void choose_baseline(Editor& editor);
/// From now on, for this log. Throws an Error if the file is no baseline.
void use_baseline(Editor& editor, const Path& path);
/// Asks which program that is, the first time.
void open_in_code_editor(Editor& editor, const Path& file, int line);
void choose_code_editor(Editor& editor, const EditorCallback& then);
void open_kit_dialog(Editor& editor);

void open_export_dialog(Editor& editor);
void export_picture(Editor& editor, OutputKind form);
void export_map(Editor& editor, MapForm form);

/// A script for a `.lua` file, and otherwise a plugin.
Lane lane_for_file(const Path& path);
void new_solver(Editor& editor);
void choose_solver(Editor& editor);
void ask_for_command(Editor& editor);
/// The selected lane must be a program's.
void edit_selected_command(Editor& editor);
void ask_for_consent(Editor& editor);

/// The ways to bring in one's own solver, and one's game.
void open_solver_door(Editor& editor);
void open_game_door(Editor& editor);
/// What becomes of the chosen shape, from which the polygon editor starts.
enum class ShapeEditing : std::uint8_t { copy, in_place };
void open_shape_editor(Editor& editor, ShapeEditing editing);

void open_example_gallery(Editor& editor);
void open_palette(Editor& editor);

void open_shortcut_sheet(Editor& editor);
void open_about(Editor& editor);

}  // namespace tilescope
