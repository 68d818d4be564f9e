// The system's character set converter.
#pragma once

#include <string>
#include <string_view>

namespace tilescope {

struct Converted {
  std::string text;
  std::size_t used = 0;  ///< Less than the input if that ends in the middle of a character.
  bool clean = true;     ///< False if some bytes were no character; they became U+FFFD.
};

Converted convert_to_utf8(std::string_view bytes, const char* encoding);

}  // namespace tilescope
