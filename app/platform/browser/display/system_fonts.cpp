// A page may not read the system's fonts, so it has none.
#include "platform/system_fonts.hpp"

#include "base/error.hpp"

namespace tilescope {

struct SystemFonts::List {};

SystemFonts::SystemFonts() = default;
SystemFonts::~SystemFonts() = default;

std::optional<FontFace> SystemFonts::face_with(char32_t /*character*/) const {  // NOLINT(*-to-static)
  return std::nullopt;
}

std::string SystemFonts::bytes_of(const FontFace& face) {
  fail("cannot read the font {}", face.name);
}

}  // namespace tilescope
