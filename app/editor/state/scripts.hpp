// The files that the Source panel shows, with any changes that are not saved yet. They outlast a scene.
#pragma once

#include <map>
#include <optional>

#include "analysis/diagnosis.hpp"
#include "editor/widgets/code_view.hpp"
#include "platform/files.hpp"

namespace tilescope {

struct ScriptFile {
  FileStamp stamp;
  std::string text;  ///< With LF line ends.
  std::vector<std::string> lines;
  std::string problem;  ///< Why it cannot be shown, or edited here. Else empty.
  bool has_bom = false;
  bool has_crlf = false;
  std::optional<std::string> draft;  ///< Present once it has been edited.

  const std::string& newest() const { return draft ? *draft : text; }
  bool is_edited() const { return draft && *draft != text; }
};

class Scripts {
 public:
  /// It is read again if it has changed on disk, unless it has been edited here.
  ScriptFile& file(const Path& path);
  /// Writes the draft, with the line ends that the file had. Throws an Error if it cannot.
  void save(const Path& path);
  /// Whether something else has changed the file since it was read.
  bool has_changed_on_disk(const Path& path) const;
  /// Whether the script in the panel has changes or the keyboard, so that saving means it.
  bool is_editing() const;
  std::vector<Path> unsaved() const;

  Path shown;      ///< The file in the panel. It is empty while the panel is hidden.
  Path game_file;  ///< In its place, the game's file that is only shown.
  std::map<Path, CodeView> views;
  std::pair<Cause, std::size_t> line_chosen{};  ///< Which of that problem's likely lines it shows.
  std::pair<Path, int> followed;                ///< The last file and line that the panel went after.

 private:
  std::map<Path, ScriptFile> files_;
};

}  // namespace tilescope
