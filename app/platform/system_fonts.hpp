// The system's fonts, for the characters that the built-in ones lack.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tuple>

namespace tilescope {

struct FontFace {
  std::string name;  ///< Its file or its family, whichever the system goes by.
  int number = 0;    ///< Among the fonts in its bytes.

  bool operator<(const FontFace& other) const {
    return std::tie(name, number) < std::tie(other.name, other.number);
  }
};

/// Only those with plain TrueType or OpenType outlines, since ImGui reads no other kind.
class SystemFonts {
 public:
  SystemFonts();
  ~SystemFonts();

  /// The one that the system prefers for plain text.
  std::optional<FontFace> face_with(char32_t character) const;
  /// Throws an Error if it cannot be read.
  static std::string bytes_of(const FontFace& face);

 private:
  struct List;
  std::unique_ptr<List> list_;
};

}  // namespace tilescope
