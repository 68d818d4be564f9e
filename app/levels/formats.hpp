// The table of level formats. Opening a file, help texts, file choosers, drops and fuzzers follow from it.
#pragma once

#include "base/json.hpp"
#include "levels/level.hpp"

namespace tilescope {

/// What a format's files are made of. A file is offered to the formats of each kind in this order.
enum class FileSyntax : std::uint8_t {
  bytes,
  json,
  marked_text,  ///< It says what it is, as XML does.
  plain_text,   ///< Any text might pass for it, so source code and binary files are refused first.
};

/// How surely a file with some ending is the one to open, among others that it may need.
enum class FileRole : std::uint8_t {
  project,
  level,
  data,  ///< Other files have this ending too.
  text,
  picture,
  companion,  ///< Such as a tileset, which is never opened by itself.
};

/// What a format is given.
struct LevelFile {
  Path path;
  std::string content;  ///< As UTF-8, unless the syntax is `bytes`. It is empty for JSON.
  /// The level to take from a file with several, or "" for the first with walls. It is absent in a file that
  /// a project lists, which may not be a project again.
  std::optional<std::string> level = "";
  std::shared_ptr<const JsonDocument> json{};

  Json root() const { return json->root(); }
};

struct LevelFormat {
  using Test = bool(const LevelFile&);
  using Reader = Level(const LevelFile&);

  std::string_view key;  ///< The name of its fuzz target.
  std::string family;    ///< As the help names it. Only one format of a family has it.
  FileSyntax syntax;
  Test* recognises;
  Reader* read;                                    ///< Throws an Error that names the place and the cause.
  std::map<FileRole, std::string_view> endings{};  ///< With spaces between them.
  std::string_view mark{};  ///< Text in lower case near the start of its files, and in no game's log.
};

/// The first that recognises a file reads it.
const std::vector<LevelFormat>& level_formats();
/// "Tiled, LDtk, ... or PNG".
std::string level_format_names();
/// With no roles, all of them.
std::vector<std::string> level_endings(const std::vector<FileRole>& roles = {});
/// Whether the start of a text shows it to be a level, whatever words its game has put in it.
bool has_level_mark(std::string_view start);
/// Such a file is named like a script, and holds only a map.
bool is_tiled_lua_export(std::string_view text);

/// The property of a Tiled object layer whose rectangles stay solids, which `export` writes.
inline constexpr const char* tiled_solids_property = "solids";

}  // namespace tilescope
