// How each verdict is drawn.
#pragma once

#include "hunt/fault_map.hpp"
#include "render/theme.hpp"

namespace tilescope {

/// A pattern on the fault map, so that colour is not needed to read it.
struct Hatching {
  int strokes = 0;  ///< Bits that faults.frag knows. With none, there is no tint either.
  std::string_view in_text{};
};

namespace hatching {
inline constexpr Hatching none{};
inline constexpr Hatching rising{1, "///"};
inline constexpr Hatching falling{2, R"(\\\)"};
inline constexpr Hatching level{4, "==="};
inline constexpr Hatching upright{8, "|||"};
inline constexpr Hatching dots{16, "..."};
inline constexpr Hatching crosses{rising.strokes | falling.strokes, "xxx"};
inline constexpr Hatching rising_level{rising.strokes | level.strokes, "/=/"};
inline constexpr Hatching falling_level{falling.strokes | level.strokes, R"(\=\)"};
inline constexpr Hatching rising_upright{rising.strokes | upright.strokes, "/|/"};
inline constexpr Hatching falling_upright{falling.strokes | upright.strokes, R"(\|\)"};
inline constexpr Hatching crosses_level{crosses.strokes | level.strokes, "x=x"};
inline constexpr Hatching crosses_upright{crosses.strokes | upright.strokes, "x|x"};
inline constexpr Hatching rising_grid{rising.strokes | level.strokes | upright.strokes, "+/+"};
inline constexpr Hatching grid{level.strokes | upright.strokes, "+++"};
}  // namespace hatching

struct VerdictStyle {
  Verdict value = Verdict::ok;
  Colour on_dark = 0;
  Colour on_light = 0;
  Hatching hatching;
};

inline constexpr std::array verdict_styles{
    VerdictStyle{Verdict::ok, rgb(0x55d68b), rgb(0x11803f), hatching::none},
    VerdictStyle{Verdict::invalid, rgb(0xff7ab8), rgb(0xc4277d), hatching::grid},
    VerdictStyle{Verdict::unjudged, rgb(0x98a2b3), rgb(0x596579), hatching::dots},
    VerdictStyle{Verdict::embedded, rgb(0xff9f43), rgb(0xc25400), hatching::crosses},
    VerdictStyle{Verdict::ejected, rgb(0xff6b6b), rgb(0xd12b2b), hatching::rising},
    VerdictStyle{Verdict::tunneled, rgb(0xc08cff), rgb(0x7a35d1), hatching::level},
    VerdictStyle{Verdict::snagged, rgb(0xf5d547), rgb(0x8f7000), hatching::upright},
    VerdictStyle{Verdict::misreported, rgb(0x5fd0f5), rgb(0x08739b), hatching::rising_level},
    VerdictStyle{Verdict::drifted, rgb(0xd9b48f), rgb(0x8a5a2b), hatching::falling_level},
    VerdictStyle{Verdict::restless, rgb(0x9fa8ff), rgb(0x4650c8), hatching::rising_upright},
    VerdictStyle{Verdict::slid, rgb(0xc5e478), rgb(0x5c7a00), hatching::falling_upright},
    VerdictStyle{Verdict::hopped, rgb(0x4fe0cf), rgb(0x00796b), hatching::crosses_level},
    VerdictStyle{Verdict::dropped, rgb(0xf08cf0), rgb(0xa626a6), hatching::crosses_upright},
    VerdictStyle{Verdict::miscrushed, rgb(0xffb3a0), rgb(0x9c3a22), hatching::rising_grid}};

/// A verdict with no row of its own is drawn as `invalid` is, or as `unjudged` if it is no fault.
constexpr const VerdictStyle& style_of(Verdict verdict) {
  for (const VerdictStyle& style : verdict_styles) {
    if (style.value == verdict) return style;
  }
  return style_of(is_fault(verdict) ? Verdict::invalid : Verdict::unjudged);
}

constexpr Hatching hatching_of(Sample sample) {
  if (const std::optional<Verdict> verdict = verdict_of(sample)) return style_of(*verdict).hatching;
  return sample == Sample::lanes_disagree ? hatching::falling : hatching::none;
}

constexpr bool is_tinted(Sample sample) {
  return hatching_of(sample).strokes != 0;
}

inline Colour colour_of(Sample sample, const Theme& theme) {
  const std::optional<Verdict> verdict = verdict_of(sample);
  return verdict ? theme.of(*verdict) : theme.disagree;
}

}  // namespace tilescope
