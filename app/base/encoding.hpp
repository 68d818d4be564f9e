// Text as people save it, as UTF-8. The utfcpp library checks and converts.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace tilescope {

/// The bytes of a whole file, which may be UTF-8, UTF-16, UTF-32 or Windows-1252.
std::string decode_text(std::string bytes);
/// Leaves UTF-8 as it is, and reads anything else as Windows-1252.
std::string as_utf8(std::string bytes);

struct TextLine {
  std::string_view text;
  std::size_t number = 0;
  bool ended = true;      ///< False for a last line with no line end.
  bool too_long = false;  ///< Past the limit of 64 MiB, so that `text` is empty.
};

/// Cuts bytes that come in pieces of any size into lines, in memory that does not grow with their count.
class LineSplitter {
 public:
  using Visit = std::function<void(const TextLine&)>;

  /// Visits the lines that are now whole.
  void add(std::string_view bytes, const Visit& visit);
  /// Visits what is left, as a line that has no end.
  void finish(const Visit& visit);

 private:
  void split_unread(const Visit& visit);
  void emit(bool ended, const Visit& visit);

  std::string start_;  // The first four bytes, which tell the encoding.
  std::string unread_;
  std::string line_;
  std::size_t number_ = 0;
  char32_t previous_ = 0;
};

}  // namespace tilescope
