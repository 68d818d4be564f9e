#include "render/fonts.hpp"

#include <imgui_internal.h>

#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "platform/system_fonts.hpp"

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

/// Dear ImGui 1.92.2 merges only into the last font, and would go on taking a character for missing.
void merge_into(ImFont* font, std::string_view bytes, const ImFontConfig& config) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFont*& place = *atlas.Fonts.find(font);
  std::swap(place, atlas.Fonts.back());
  add_font_bytes(bytes, config, letter_size);
  std::swap(place, atlas.Fonts.back());
  ImFontAtlasFontDiscardBakes(&atlas, font, 0);
}

ImFont* add_built_in_font(std::string_view file, const ImFontLoader* fallback) {
  // Inter has glyphs of its own where the icons are.
  static constexpr std::array<ImWchar, 3> icon_range{0xE000, 0xF8FF, 0};
  ImFontConfig letters;
  letters.GlyphExcludeRanges = icon_range.data();
  ImFontConfig icons;
  icons.MergeMode = true;
  icons.GlyphMinAdvanceX = 14;
  add_font_bytes(embedded(file), letters, letter_size);
  add_font_bytes(embedded("icons.font"), icons, 13);
  ImFontConfig last;
  last.MergeMode = true;
  last.FontLoader = fallback;
  return ImGui::GetIO().Fonts->AddFont(&last);
}

}  // namespace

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
  const auto add = [&](std::string_view file) { return add_built_in_font(file, fallback_.get()); };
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
      bytes = SystemFonts::bytes_of(*face);
    } catch (const Error&) {
      continue;  // The character stays a question mark.
    }
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.FontNo = static_cast<ImU32>(face->number);
    for (ImFont* font : {fonts_.regular, fonts_.bold, fonts_.mono}) merge_into(font, bytes, merged);
  }
}

}  // namespace tilescope
