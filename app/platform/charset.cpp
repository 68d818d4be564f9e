#include "platform/charset.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "base/error.hpp"

namespace tilescope {

Converted convert_to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) fail("this system cannot read {} text", encoding);
  const std::size_t unit = std::string_view(encoding).starts_with("UTF-16") ? 2 : 1;
  Converted converted;
  std::array<char, 4096> buffer{};
  char* in = const_cast<char*>(bytes.data());
  std::size_t in_left = bytes.size();
  for (int problem = 0; in_left > 0 && problem != EINVAL;) {
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    problem = iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) ? errno : 0;
    converted.text.append(buffer.data(), out);
    if (problem != EILSEQ) continue;
    converted.text += "\xEF\xBF\xBD";
    converted.clean = false;
    in += std::min(unit, in_left);
    in_left -= std::min(unit, in_left);
  }
  iconv_close(converter);
  converted.used = bytes.size() - in_left;
  return converted;
}

}  // namespace tilescope
