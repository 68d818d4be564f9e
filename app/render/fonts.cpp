#include "render/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>

#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace tilescope {
namespace {

constexpr float letter_size = 16;
/// A binary file shown as text has characters of every script, and each font takes memory.
constexpr std::size_t most_system_fonts = 12;

ImFont* add_font_bytes(std::string_view bytes, ImFontConfig config, float size) {
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                    static_cast<int>(bytes.size()), size, &config);
}

ImFont* add_built_in_font(std::string_view file) {
  // Inter has glyphs of its own where the icons are.
  static constexpr std::array<ImWchar, 3> icon_range{0xE000, 0xF8FF, 0};
  ImFontConfig letters;
  letters.GlyphExcludeRanges = icon_range.data();
  ImFontConfig icons;
  icons.MergeMode = true;
  icons.GlyphMinAdvanceX = 14;
  add_font_bytes(embedded(file), letters, letter_size);
  return add_font_bytes(embedded("icons.font"), icons, 13);
}

/// A file, and a font's number in it.
using FontFace = std::pair<Path, int>;

}  // namespace

/// The system's outline fonts, with the one that it prefers for plain text first.
class SystemFonts {
 public:
  SystemFonts() {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(config_.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    sorted_.reset(FcFontSort(config_.get(), wanted.get(), FcFalse, nullptr, &result));
  }

  std::optional<FontFace> face_with(ImWchar character) const {
    for (int index = 0; sorted_ && index < sorted_->nfont; ++index) {
      const FcPattern* font = sorted_->fonts[index];
      FcCharSet* characters = nullptr;
      FcChar8* file = nullptr;
      int number = 0;
      FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
      FcPatternGetString(font, FC_FILE, 0, &file);
      FcPatternGetInteger(font, FC_INDEX, 0, &number);
      if (file != nullptr && FcCharSetHasChar(characters, character) == FcTrue && can_be_drawn(font))
        return FontFace{reinterpret_cast<const char*>(file), number};
    }
    return std::nullopt;
  }

 private:
  /// ImGui reads plain TrueType and OpenType outlines, and no other kind.
  static bool can_be_drawn(const FcPattern* font) {
    const auto is = [&](const char* property) {
      FcBool value = FcFalse;
      FcPatternGetBool(font, property, 0, &value);
      return value == FcTrue;
    };
    FcChar8* file = nullptr;
    int number = 0;
    FcPatternGetString(font, FC_FILE, 0, &file);
    FcPatternGetInteger(font, FC_INDEX, 0, &number);
    const std::string extension = lowercase(Path(reinterpret_cast<const char*>(file)).extension().string());
    const bool is_variation = is(FC_VARIABLE) || number > 0xFFFF;
    return is(FC_OUTLINE) && !is(FC_COLOR) && !is_variation &&
           (extension == ".ttf" || extension == ".otf" || extension == ".ttc" || extension == ".otc");
  }

  std::unique_ptr<FcConfig, void (*)(FcConfig*)> config_{FcInitLoadConfigAndFonts(), FcConfigDestroy};
  std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> sorted_{nullptr, FcFontSetDestroy};
};

/// A font with no glyphs that comes after the built-in ones, so ImGui asks it for just what they lack.
struct FontSet::Fallback : ImFontLoader {
  // ImGui holds the loader as const.
  mutable std::set<ImWchar> sought;
  mutable std::vector<ImWchar> missed;
  std::optional<SystemFonts> system;  // It takes a moment to make, and most runs never need it.
  std::map<FontFace, std::string> loaded;

  Fallback() {
    Name = "missed glyphs";
    FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar) { return false; };
    FontBakedLoadGlyph = [](ImFontAtlas*, ImFontConfig* source, ImFontBaked*, void*, ImWchar character,
                            ImFontGlyph*, float*) {
      const auto& self = static_cast<const Fallback&>(*source->FontLoader);
      const bool is_control = character < 0xA0;
      if (!is_control && self.sought.insert(character).second) self.missed.push_back(character);
      return false;
    };
  }
};

FontSet::FontSet() : fallback_(std::make_unique<Fallback>()) {
  const auto add = [&](std::string_view file) {
    add_built_in_font(file);
    ImFontConfig last;
    last.MergeMode = true;
    last.FontLoader = fallback_.get();
    return ImGui::GetIO().Fonts->AddFont(&last);
  };
  fonts_ = {add("regular.font"), add("bold.font"), add("mono.font")};
}

FontSet::~FontSet() = default;

bool FontSet::has_missed_glyphs() const {
  return !fallback_->missed.empty();
}

void FontSet::add_system_fonts() {
  Fallback& fallback = *fallback_;
  for (const ImWchar character : std::exchange(fallback.missed, {})) {
    if (fonts_.regular->IsGlyphInFont(character) && fonts_.mono->IsGlyphInFont(character)) continue;
    if (!fallback.system) fallback.system.emplace();
    const std::optional<FontFace> face = fallback.system->face_with(character);
    if (!face || fallback.loaded.contains(*face) || fallback.loaded.size() >= most_system_fonts) continue;
    std::string& bytes = fallback.loaded[*face];
    try {
      bytes = read_file(face->first);
    } catch (const Error&) {
      continue;  // The character stays a question mark.
    }
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.FontNo = static_cast<ImU32>(face->second);
    for (ImFont* font : {fonts_.regular, fonts_.bold, fonts_.mono}) {
      merged.DstFont = font;
      add_font_bytes(bytes, merged, letter_size);
    }
  }
}

}  // namespace tilescope
