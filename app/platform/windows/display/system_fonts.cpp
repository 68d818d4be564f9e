#include "platform/system_fonts.hpp"

#include <vector>

#include "base/error.hpp"
#include "platform/windows/handle.hpp"

namespace tilescope {
namespace {

/// A device context with one family's font in it.
struct SelectedFont {
  // The font is first, so that it is deleted after the context that holds it.
  std::unique_ptr<void, decltype(&DeleteObject)> font;
  std::unique_ptr<HDC__, decltype(&DeleteDC)> context{CreateCompatibleDC(nullptr), DeleteDC};

  explicit SelectedFont(const wchar_t* family)
      : font(CreateFontW(16, 0, 0, 0, FW_NORMAL, 0, 0, 0, DEFAULT_CHARSET, OUT_TT_ONLY_PRECIS, 0, 0, 0,
                         family),
             DeleteObject) {
    SelectObject(context.get(), font.get());
  }
};

int CALLBACK add_family(const LOGFONTW* font, const TEXTMETRICW* /*metrics*/, DWORD kind, LPARAM list) {
  auto& families = *reinterpret_cast<std::vector<std::wstring>*>(list);  // NOLINT(*-int-to-ptr): Windows' way
  const bool is_sideways = font->lfFaceName[0] == L'@';
  if (kind == TRUETYPE_FONTTYPE && !is_sideways && families.back() != font->lfFaceName)
    families.emplace_back(font->lfFaceName);
  return 1;
}

}  // namespace

struct SystemFonts::List {
  // Those of Windows' own interface come first.
  std::vector<std::wstring> families{L"Segoe UI",      L"Microsoft YaHei UI", L"Yu Gothic UI",
                                     L"Malgun Gothic", L"Nirmala UI",         L"Segoe UI Symbol"};
};

SystemFonts::SystemFonts() : list_(std::make_unique<List>()) {
  LOGFONTW any{};
  any.lfCharSet = DEFAULT_CHARSET;
  EnumFontFamiliesExW(SelectedFont(L"").context.get(), &any, add_family,
                      reinterpret_cast<LPARAM>(&list_->families), 0);
}

SystemFonts::~SystemFonts() = default;

std::optional<FontFace> SystemFonts::face_with(char32_t character) const {
  constexpr WORD no_glyph = 0xFFFF;
  const auto unit = static_cast<wchar_t>(character);
  for (const std::wstring& family : list_->families) {
    WORD glyph = no_glyph;
    GetGlyphIndicesW(SelectedFont(family.c_str()).context.get(), &unit, 1, &glyph,
                     GGI_MARK_NONEXISTING_GLYPHS);
    if (glyph != no_glyph) return FontFace{narrow(family)};
  }
  return std::nullopt;
}

std::string SystemFonts::bytes_of(const FontFace& face) {
  // A font in a collection has offsets into the whole of it.
  constexpr DWORD whole_collection = 0x66637474;
  const SelectedFont font(wide(face.name).c_str());
  for (const DWORD part : {whole_collection, DWORD{0}}) {
    const DWORD size = GetFontData(font.context.get(), part, 0, nullptr, 0);
    if (size == GDI_ERROR || size == 0) continue;
    std::string bytes(size, '\0');
    GetFontData(font.context.get(), part, 0, bytes.data(), size);
    return bytes;
  }
  fail("cannot read the font {}", face.name);
}

}  // namespace tilescope
