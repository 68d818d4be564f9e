#include "base/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/pause.hpp"

namespace tilescope {
namespace {

constexpr std::size_t longest_line = std::size_t{64} << 20U;
/// The most bytes that wait for their line's end before they are decoded.
constexpr std::size_t longest_tail = std::size_t{1} << 20U;

/// A game that appends to its log may write one at each start.
void remove_byte_order_mark(std::string& text) {
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
}

/// Text saved from a forum post or a chat. Line numbers stay as they were.
void remove_code_fence(std::string& text) {
  const std::size_t first = text.find_first_not_of("\r\n");
  if (first == std::string::npos || text.compare(first, 3, "```") != 0) return;
  text.erase(first, text.find_first_of("\r\n", first) - first);
  if (const std::size_t closing = text.rfind("\n```"); closing != std::string::npos) text.erase(closing + 1);
}

}  // namespace

DecodedText decode_file(std::string bytes) {
  DecodedText file{narrowed_to_utf8(std::move(bytes)), "", ""};
  std::string& text = file.text;
  if (const std::size_t lost = first_invalid_byte(text); lost != std::string::npos) {
    file.problem = fmt::format(
        "line {} has a character that is not Unicode, and could mean several things. Save the file as UTF-8",
        std::count(text.data(), text.data() + lost, '\n') + 1);
    file.bytes = std::exchange(text, as_utf8(text));
  }
  remove_byte_order_mark(text);
  // Old DOS tools end a file with Ctrl+Z, and a crash can leave zeros there.
  while (text.ends_with('\x1A') || text.ends_with('\0')) text.pop_back();
  remove_code_fence(text);
  return file;
}

std::string decode_text(std::string_view bytes) {
  return decode_file(std::string(bytes)).text;
}

void LineSplitter::add(std::string_view bytes, const Visit& visit) {
  start_ += bytes.substr(0, 4 - start_.size());
  unread_ += bytes;
  const std::size_t last = unread_.size() > longest_tail ? unread_.size() - 1 : unread_.find_last_of("\r\n");
  if (start_.size() == 4 && last != std::string::npos) split_through(last, visit);
}

void LineSplitter::finish(const Visit& visit) {
  split_through(unread_.size(), visit);
  if (!line_.empty()) emit(false, visit);
}

void LineSplitter::split_through(std::size_t last_byte, const Visit& visit) {
  // With the mark in front, a piece reads as the file's start did. But for UTF-8's, a mark is one code unit.
  const std::string mark(byte_order_mark_for(start_));
  const std::size_t unit = mark.size() == 3 ? 1 : mark.size();
  const std::size_t size = std::min(last_byte / unit + 1, unread_.size() / unit) * unit;
  const std::string text = size > 0 ? narrowed_to_utf8(mark + unread_.substr(0, size)) : "";
  unread_.erase(0, size);
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && previous_ != '\r')) {
      emit(true, visit);
    } else if (c != '\n' && c != '\0' && c != '\x1A' && line_.size() <= longest_line) {
      line_ += c;
    }
    previous_ = c;
  }
}

void LineSplitter::emit(bool ended, const Visit& visit) {
  const bool too_long = line_.size() > longest_line;
  line_ = too_long ? "" : as_utf8(std::move(line_));
  remove_byte_order_mark(line_);
  visit({.text = line_, .number = ++number_, .ended = ended, .too_long = too_long});
  line_.clear();
  allow_pause();
}

}  // namespace tilescope
