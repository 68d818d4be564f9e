// Text files as people save them, whole or line by line.
#pragma once

#include <functional>

#include "base/encoding.hpp"

namespace tilescope {

struct DecodedText {
  std::string text;
  std::string problem;  ///< Where the first character was lost, and what to do. Else empty.
  std::string bytes;    ///< With a problem, the text before anything was lost.
};

/// The bytes of a whole file, as UTF-8.
DecodedText decode_file(std::string bytes);
/// The same for a caller that can do without a lost character.
std::string decode_text(std::string_view bytes);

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
  void split_through(std::size_t last_byte, const Visit& visit);
  void emit(bool ended, const Visit& visit);

  std::string start_;  // The first four bytes, which tell the encoding.
  std::string unread_;
  std::string line_;
  std::size_t number_ = 0;
  char previous_ = 0;
};

}  // namespace tilescope
