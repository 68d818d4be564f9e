// Colours, named by what they mean.
#pragma once

#include <imgui.h>

#include <array>

#include "tilescope/judge.hpp"

namespace tilescope {

using Colour = ImU32;

struct Theme {
  Colour window, panel, control, control_hot, border, text, muted, accent, on_accent;
  Colour canvas, outside, grid, wall, face, one_way, unknown, bits, overridden;
  Colour start, target, visited, candidate, chosen, push, centers, pass, area, path, note, disagree;
  std::array<Colour, verdicts.size()> by_verdict;
  std::array<Colour, 6> lanes;

  Colour of(Verdict verdict) const { return by_verdict[static_cast<std::size_t>(verdict)]; }
  Colour of_lane(std::size_t lane) const { return lanes[lane % lanes.size()]; }
};

const Theme& dark_theme();
const Theme& light_theme();

/// With its opacity multiplied.
Colour faded(Colour colour, float opacity);
/// Sets ImGui's whole style.
void apply_theme(const Theme& theme, float scale);

}  // namespace tilescope
