// The dialogs. Each keeps its own state, and closes itself.
#pragma once

#include "editor/editor.hpp"
#include "import/recording.hpp"

namespace tilescope {

struct FileQuestion {
  std::string title;
  std::string button;
  Path start;               ///< A folder, or a file to suggest.
  std::string extension{};  ///< Set for saving: it is added to a name that lacks it.
};

/// If `then` throws an Error, the browser stays open behind the message.
void choose_file(Editor& editor, FileQuestion question, std::function<void(Editor&, const Path&)> then);

void open_import_dialog(Editor& editor, const Path& path, Level level);
/// For the open scene's own source.
void reopen_import_dialog(Editor& editor);

void choose_recording(Editor& editor);
void open_recording_dialog(Editor& editor, const Path& path);
void add_recording(Editor& editor, const Path& path, const GameSpace& space);

void open_export_dialog(Editor& editor);
void export_picture(Editor& editor, const std::string& extension);
void export_map(Editor& editor, const std::string& extension);

void open_shortcut_sheet(Editor& editor);
void open_about(Editor& editor);

}  // namespace tilescope
