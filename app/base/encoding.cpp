#include "base/encoding.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "platform/charset.hpp"

namespace tilescope {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::size_t longest_line = std::size_t{1} << 20U;

/// The name of the wide encoding that `start` is in, or null.
const char* wide_encoding(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (start.size() < 4 || (start[0] == 0) != (start[2] == 0) || (start[1] == 0) != (start[3] == 0))
    return nullptr;
  if ((start[0] == 0) == (start[1] == 0)) return nullptr;
  return start[0] == 0 ? "UTF-16BE" : "UTF-16LE";
}

/// Text saved from a forum post or a chat. Line numbers stay as they were.
void remove_code_fence(std::string& text) {
  const std::size_t first = text.find_first_not_of("\r\n");
  if (first == std::string::npos || text.compare(first, 3, "```") != 0) return;
  text.erase(first, text.find_first_of("\r\n", first) - first);
  if (const std::size_t closing = text.rfind("\n```"); closing != std::string::npos) text.erase(closing + 1);
}

}  // namespace

std::string as_utf8(std::string bytes) {
  if (std::all_of(bytes.begin(), bytes.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
    return bytes;
  }
  const Converted checked = convert_to_utf8(bytes, "UTF-8");
  return checked.clean && checked.used == bytes.size() ? std::move(bytes)
                                                       : convert_to_utf8(bytes, "CP1252").text;
}

std::string decode_text(std::string bytes) {
  if (const char* wide = wide_encoding(bytes)) bytes = convert_to_utf8(bytes, wide).text;
  if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
  // Old DOS tools end a file with Ctrl+Z, and a crash can leave zeros there.
  while (bytes.ends_with('\x1A') || bytes.ends_with('\0')) bytes.pop_back();
  remove_code_fence(bytes);
  return as_utf8(std::move(bytes));
}

std::string read_text(const Path& path) {
  return decode_text(read_file(path));
}

void for_each_line(std::istream& stream, const std::function<void(const TextLine&)>& visit) {
  std::string block(std::size_t{1} << 16U, '\0');
  std::string undecoded;
  std::string line;
  std::size_t number = 0;
  const char* wide = nullptr;
  bool after_return = false;
  const auto emit = [&](bool ended) {
    if (line.starts_with(utf8_mark)) line.erase(0, utf8_mark.size());
    const bool too_long = line.size() > longest_line;
    line = too_long ? "" : as_utf8(std::move(line));
    visit({line, ++number, ended, too_long});
    line.clear();
  };
  for (bool first = true; stream; first = false) {
    stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    undecoded.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (first) wide = wide_encoding(undecoded);
    const Converted text =
        wide != nullptr ? convert_to_utf8(undecoded, wide) : Converted{undecoded, undecoded.size()};
    undecoded.erase(0, text.used);
    for (const char c : text.text) {
      if (c == '\r' || (c == '\n' && !after_return)) {
        emit(true);
      } else if (c != '\n' && c != '\0' && c != '\x1A' && line.size() <= longest_line) {
        line += c;
      }
      after_return = c == '\r';
    }
  }
  if (!line.empty()) emit(false);
}

}  // namespace tilescope
