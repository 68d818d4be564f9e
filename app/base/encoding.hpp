// Text as people save it, as UTF-8. The utfcpp library checks and converts.
#pragma once

#include <functional>
#include <istream>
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
  bool too_long = false;  ///< Past the limit of 1 MiB, so that `text` is empty.
};

/// Visits each line, in memory that does not grow with the stream.
void for_each_line(std::istream& stream, const std::function<void(const TextLine&)>& visit);

}  // namespace tilescope
