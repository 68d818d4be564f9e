// Colours, named by what they mean.
#pragma once

#include <imgui.h>

#include <array>

#include "tilescope/judge.hpp"

namespace tilescope {

using Colour = ImU32;

constexpr Colour rgb(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, alpha);
}

struct Theme {
  Colour window, panel, control, control_hot, border, text, muted, accent, on_accent;
  Colour canvas, outside, grid, wall, face, one_way, unknown, solid, bits, overridden;
  Colour start, target, visited, candidate, chosen, push, centers, pass, area, path, normal, note, disagree;
  std::array<Colour, 6> lanes;
  bool is_light;

  Colour of(Verdict verdict) const;
  Colour of_lane(std::size_t lane) const { return lanes[lane % lanes.size()]; }
};

extern const Theme dark_theme;
extern const Theme light_theme;

/// With its opacity multiplied.
Colour faded(Colour colour, float opacity);
/// Sets ImGui's whole style.
void apply_theme(const Theme& theme, float scale);

}  // namespace tilescope
