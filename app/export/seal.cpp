#include "export/seal.hpp"

#include <zlib.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "platform/files.hpp"

namespace tilescope {
namespace {

constexpr std::string_view seal_heading = "Tilescope checksum ";
constexpr std::string_view seal_meaning = ": exporting again replaces this file only while it is unchanged.";

std::string seal_words(std::string_view content) {
  return fmt::format("{}{:08x}", seal_heading, crc_of(content));
}

/// Where the first line that is a comment with this mark starts. A case's text never starts a line.
std::size_t line_with_mark(std::string_view text, std::string_view mark) {
  for (const std::string_view line : lines_of(text)) {
    const std::string_view words = trimmed(line);
    const std::size_t after_comment = words.find_first_not_of("/-#");
    if (after_comment > 0 && after_comment < words.size() && words.substr(after_comment).starts_with(mark))
      return static_cast<std::size_t>(line.data() - text.data());
  }
  return std::string_view::npos;
}

/// Without the user's lines. Git and editors change line ends and the blanks before them, so those go too.
std::string content_of_text(const std::string& bytes) {
  std::string text = decode_text(bytes);
  const std::size_t begin = line_with_mark(text, begin_mark);
  const std::size_t end = line_with_mark(text, end_mark);
  if (begin < end && end != std::string_view::npos) text.erase(begin, end - begin);
  std::string content;
  for (const std::string_view line : lines_of(text)) {
    const bool is_seal = line.find(seal_heading) <= std::string_view("<!-- ").size();
    if (!is_seal) content.append(line.substr(0, line.find_last_not_of(" \t") + 1)).append("\n");
  }
  return std::string(trimmed(content));
}

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}

bool is_picture(Seal seal) {
  return seal == Seal::png_chunk || seal == Seal::gif_comment;
}

/// The block goes before a PNG's IEND chunk, or a GIF's trailer.
std::size_t picture_end_size(Seal seal) {
  return seal == Seal::png_chunk ? 12 : 1;
}

std::string picture_block(std::string_view picture, Seal seal) {
  const std::string words = seal_words(picture);
  if (seal == Seal::gif_comment)
    return fmt::format("\x21\xFE{}{}{}", static_cast<char>(words.size()), words, '\0');
  const std::string chunk = fmt::format("tEXtComment{}{}", '\0', words);
  return big_endian(static_cast<std::uint32_t>(chunk.size() - 4)) + chunk + big_endian(crc_of(chunk));
}

bool is_intact_picture(std::string bytes, Seal seal) {
  const std::size_t block_size = picture_block("", seal).size();
  if (bytes.size() < block_size + picture_end_size(seal)) return false;
  const std::size_t place = bytes.size() - picture_end_size(seal) - block_size;
  const std::string block = bytes.substr(place, block_size);
  return block == picture_block(bytes.erase(place, block_size), seal);
}

Path ledger_entry(const Path& path) {
  return config_folder() / "outputs" / fmt::format("{:08x}", crc_of(full_path(path).string()));
}

void enter_in_ledger(const Path& path, const std::string& words) {
  try {
    make_folder(ledger_entry(path).parent_path());
    write_file(ledger_entry(path), words);
  } catch (const Error&) {
    return;  // The output is there, and without an entry it is only the safer from being replaced.
  }
}

}  // namespace

std::uint32_t crc_of(std::string_view bytes, std::uint32_t before) {
  return static_cast<std::uint32_t>(
      crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string with_users_code(std::string text, const std::string& earlier_bytes, const Path& output) {
  constexpr std::size_t absent = std::string_view::npos;
  const auto [earlier, problem, bytes] = decode_file(earlier_bytes);
  const std::size_t begin = line_with_mark(earlier, begin_mark);
  const std::size_t end = line_with_mark(earlier, end_mark);
  if (begin == absent && end == absent) return text;
  if (!problem.empty())
    fail("{}: not replaced, since your code would lose a character: {}", output.string(), problem);
  if (end == absent || begin > end) {
    fail(
        "{}: not replaced, since it lacks the BEGIN or the END line around your code. Put that line back, or "
        "delete the file first",
        output.string());
  }
  const std::size_t place = line_with_mark(text, begin_mark);
  if (place == absent) {
    fail(
        "{}: not replaced, since it holds a folder's tests and your solve_step. Choose another name, or "
        "delete that file first",
        output.string());
  }
  return text.replace(place, line_with_mark(text, end_mark) - place, earlier, begin, end - begin);
}

void write_sealed(const Path& path, std::string bytes, Seal seal, std::string_view comment_mark) {
  if (is_picture(seal)) {
    bytes.insert(bytes.size() - picture_end_size(seal), picture_block(bytes, seal));
  } else if (seal == Seal::xml_comment) {
    bytes += fmt::format("<!-- {}{} -->\n", seal_words(content_of_text(bytes)), seal_meaning);
  } else if (seal == Seal::line_comment) {
    bytes += fmt::format("{} {}{}\n", comment_mark, seal_words(content_of_text(bytes)), seal_meaning);
  }
  write_file(path, bytes);
  if (seal == Seal::ledger) enter_in_ledger(path, seal_words(content_of_text(bytes)));
}

bool is_intact(const Path& path, const std::string& bytes, Seal seal) {
  if (seal == Seal::none) return true;
  if (is_picture(seal)) return is_intact_picture(bytes, seal);
  const std::string words = seal_words(content_of_text(bytes));
  if (seal != Seal::ledger) return contains(decode_text(bytes), words);
  return file_exists(ledger_entry(path)) && read_file(ledger_entry(path)) == words;
}

}  // namespace tilescope
