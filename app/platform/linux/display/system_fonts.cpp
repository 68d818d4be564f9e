#include "platform/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include "platform/files.hpp"

namespace tilescope {
namespace {

bool can_be_drawn(const FcPattern* font, const FontFace& face) {
  const auto is = [&](const char* property) {
    FcBool value = FcFalse;
    FcPatternGetBool(font, property, 0, &value);
    return value == FcTrue;
  };
  const bool is_variation = is(FC_VARIABLE) || face.number > 0xFFFF;
  return is(FC_OUTLINE) && !is(FC_COLOR) && !is_variation &&
         Path(face.name).has_extension({".ttf", ".otf", ".ttc", ".otc"});
}

}  // namespace

struct SystemFonts::List {
  std::unique_ptr<FcConfig, void (*)(FcConfig*)> config{FcInitLoadConfigAndFonts(), FcConfigDestroy};
  std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> sorted{nullptr, FcFontSetDestroy};
};

SystemFonts::SystemFonts() : list_(std::make_unique<List>()) {
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
  FcConfigSubstitute(list_->config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  list_->sorted.reset(FcFontSort(list_->config.get(), wanted.get(), FcFalse, nullptr, &result));
}

SystemFonts::~SystemFonts() = default;

std::optional<FontFace> SystemFonts::face_with(char32_t character) const {
  for (int index = 0; list_->sorted && index < list_->sorted->nfont; ++index) {
    const FcPattern* font = list_->sorted->fonts[index];
    FcCharSet* characters = nullptr;
    FcChar8* file = nullptr;
    int number = 0;
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    FcPatternGetString(font, FC_FILE, 0, &file);
    FcPatternGetInteger(font, FC_INDEX, 0, &number);
    if (file == nullptr || FcCharSetHasChar(characters, character) != FcTrue) continue;
    if (FontFace face{reinterpret_cast<const char*>(file), number}; can_be_drawn(font, face)) return face;
  }
  return std::nullopt;
}

std::string SystemFonts::bytes_of(const FontFace& face) {
  return read_file(face.name);
}

}  // namespace tilescope
