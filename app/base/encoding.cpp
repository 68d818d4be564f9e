#include "base/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <utility>

#include "base/pause.hpp"

namespace tilescope {
namespace {

constexpr std::size_t longest_line = std::size_t{64} << 20U;

/// Windows-1252 differs from Unicode only in the bytes from 0x80 to 0x9F.
constexpr std::u32string_view windows_1252 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

struct CodeUnit {
  std::size_t size = 1;
  bool big_endian = false;

  char32_t at(std::string_view bytes, std::size_t offset) const {
    char32_t unit = 0;
    for (std::size_t byte = 0; byte < size; ++byte)
      unit = (unit << 8U) | static_cast<unsigned char>(bytes[offset + (big_endian ? byte : size - 1 - byte)]);
    return unit;
  }
};

/// By the byte-order mark, or by the zeros in two characters of ASCII. Release 1 reads each of these.
CodeUnit code_unit_of(std::string_view start) {
  if (start.starts_with(std::string_view("\xFF\xFE\0\0", 4))) return {.size = 4};
  const auto has_zeros_at = [&](std::size_t byte) {
    return start.size() >= 4 && start[byte] == 0 && start[byte + 2] == 0 && start[1 - byte] != 0 &&
           start[3 - byte] != 0;
  };
  if (start.starts_with("\xFF\xFE") || has_zeros_at(1)) return {.size = 2};
  if (start.starts_with("\xFE\xFF") || has_zeros_at(0)) return {.size = 2, .big_endian = true};
  return {};
}

std::string widened_to_utf8(std::string_view bytes, CodeUnit unit) {
  std::u32string units;
  for (std::size_t offset = 0; offset + unit.size <= bytes.size(); offset += unit.size)
    units += unit.at(bytes, offset);
  std::string text;
  for (auto next = units.begin(); next != units.end(); ++next) {
    const bool is_pair = unit.size == 2 && *next >> 10U == 0xD800U >> 10U && next + 1 != units.end();
    try {
      is_pair ? utf8::utf16to8(next, next + 2, std::back_inserter(text))
              : utf8::append(*next, std::back_inserter(text));
      next += is_pair ? 1 : 0;
    } catch (const utf8::exception&) {
      text += "\uFFFD";
    }
  }
  return text;
}

std::string to_utf8(std::string bytes, CodeUnit unit) {
  if (unit.size > 1) bytes = widened_to_utf8(bytes, unit);
  if (utf8::starts_with_bom(bytes.begin(), bytes.end())) bytes.erase(0, 3);
  return as_utf8(std::move(bytes));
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
  // Most levels are all ASCII, which is much quicker to skip than to validate.
  const auto past_ascii = std::find_if(bytes.begin(), bytes.end(), [](unsigned char c) { return c >= 0x80; });
  if (utf8::is_valid(past_ascii, bytes.end())) return bytes;
  std::string text;
  for (const char c : bytes) {
    const char32_t byte = static_cast<unsigned char>(c);
    utf8::append(byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte, std::back_inserter(text));
  }
  return text;
}

std::string decode_text(std::string bytes) {
  const CodeUnit unit = code_unit_of(bytes);
  std::string text = to_utf8(std::move(bytes), unit);
  // Old DOS tools end a file with Ctrl+Z, and a crash can leave zeros there.
  while (text.ends_with('\x1A') || text.ends_with('\0')) text.pop_back();
  remove_code_fence(text);
  return text;
}

void LineSplitter::add(std::string_view bytes, const Visit& visit) {
  start_ += bytes.substr(0, 4 - start_.size());
  unread_ += bytes;
  if (start_.size() == 4) split_unread(visit);
}

void LineSplitter::finish(const Visit& visit) {
  split_unread(visit);
  if (!line_.empty()) emit(false, visit);
}

void LineSplitter::split_unread(const Visit& visit) {
  const CodeUnit unit = code_unit_of(start_);
  const std::string bytes = std::exchange(unread_, unread_.substr(unread_.size() / unit.size * unit.size));
  for (std::size_t offset = 0; offset + unit.size <= bytes.size(); offset += unit.size) {
    const char32_t c = unit.at(bytes, offset);
    if (c == '\r' || (c == '\n' && previous_ != '\r')) {
      emit(true, visit);
    } else if (c != '\n' && c != '\0' && c != '\x1A' && line_.size() <= longest_line * unit.size) {
      for (std::size_t byte = 0; byte < unit.size; ++byte) line_ += bytes[offset + byte];
    }
    previous_ = c;
  }
}

void LineSplitter::emit(bool ended, const Visit& visit) {
  const CodeUnit unit = code_unit_of(start_);
  const bool too_long = line_.size() > longest_line * unit.size;
  line_ = too_long ? "" : to_utf8(std::move(line_), unit);
  visit({.text = line_, .number = ++number_, .ended = ended, .too_long = too_long});
  line_.clear();
  allow_pause();
}

}  // namespace tilescope
