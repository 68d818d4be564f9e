// The built-in fonts, and the system's for the characters that they lack.
#pragma once

#include <imgui.h>

#include <memory>

namespace tilescope {

struct Fonts {
  ImFont* regular = nullptr;
  ImFont* bold = nullptr;
  ImFont* mono = nullptr;
};

/// Adds its fonts to the present ImGui context, which must end before this does.
class FontSet {
 public:
  FontSet();
  ~FontSet();

  const Fonts& fonts() const { return fonts_; }
  /// Whether text has needed a character for which no system font has been sought yet.
  bool has_missed_glyphs() const;
  /// Seeks those fonts. Call it between two frames.
  void add_system_fonts();

 private:
  struct Fallback;

  Fonts fonts_;
  std::unique_ptr<Fallback> fallback_;
};

}  // namespace tilescope
