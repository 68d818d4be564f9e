// Telling a game's log, and each kind of its lines, from other text without parsing it.
#pragma once

#include "platform/files.hpp"

namespace tilescope {

bool is_move_line(std::string_view text);
/// It may be cut off, lack a key, or be quoted as Python prints it.
bool has_part_of_move(std::string_view text);
bool is_map_line(std::string_view text);
/// It sets cells, or adds or removes polygons.
bool is_change_line(std::string_view text);

/// The JSON object in a line, without a logger's words before or after it. It is empty if there is none.
std::string_view json_in(std::string_view line);

enum class LogContents : std::uint8_t { none, moves_alone, with_map };

/// By a file's text, or the start of it.
LogContents kind_of_log_text(std::string_view text);
/// A `.jsonl` file is a log whatever it holds. If it has no move yet, it is taken to bring its map.
LogContents kind_of_log(const Path& path);

}  // namespace tilescope
