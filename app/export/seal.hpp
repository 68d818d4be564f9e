// Telling our part of an output from the user's. A checksum shows that nobody has changed ours, and a test
// marks the lines that are theirs.
#pragma once

#include <string>
#include <string_view>

#include "platform/path.hpp"

namespace tilescope {

// These follow a comment mark. pytest_form.py has them too.
inline constexpr std::string_view begin_mark = " BEGIN your code.";
inline constexpr std::string_view end_mark = " END your code.";

/// Where the checksum is kept.
enum class Seal : std::uint8_t {
  none,
  line_comment,
  xml_comment,
  png_chunk,
  gif_comment,
  ledger  ///< In the settings folder, for a format that has no comments.
};

/// The CRC-32, going on from that of any bytes before. It is no defence against a forger.
std::uint32_t crc_of(std::string_view bytes, std::uint32_t before = 0);

/// `text`, with the lines that `earlier_bytes` mark as the user's in place of its own. Only pytest files and
/// folders' files have such marks. Throws an Error that names `output` if those lines would be lost.
std::string with_users_code(std::string text, const std::string& earlier_bytes, const Path& output);
/// Writes the file, and its checksum. `comment_mark` begins a Seal::line_comment.
void write_sealed(const Path& path, std::string bytes, Seal seal, std::string_view comment_mark);
/// Whether `bytes`, which the file holds, are as write_sealed() left them. Line ends may differ, and so may
/// the lines that a test marks as the user's.
bool is_intact(const Path& path, const std::string& bytes, Seal seal);

}  // namespace tilescope
