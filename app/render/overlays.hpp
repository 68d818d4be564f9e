// The overlays, and their legend.
#pragma once

#include <bitset>

#include "render/pen.hpp"

namespace tilescope {

enum class Overlay : std::uint8_t {
  bits,
  visited,
  boxes,
  candidates,
  axis,
  push,
  centers,
  passes,
  areas,
  path,
  substeps,
  notes,
  trails,
  evidence,
  magnifier,
  normals
};

enum class Swatch : std::uint8_t { triangle, tint, boxes, arrow, face, dots, outline, numbered, line };

struct OverlayInfo {
  std::string_view key;
  std::string_view title;
  std::string_view help;
  Colour Theme::*colour;
  Swatch swatch;
};

/// In the order of Overlay.
inline constexpr std::array overlay_infos{
    OverlayInfo{"bits", "Push bits", "The directions in which each tile may push: its open faces.",
                &Theme::bits, Swatch::triangle},
    OverlayInfo{"visited", "Looked at",
                "The cells that the solver looked at; for your own, numbered in the order of asking.",
                &Theme::visited, Swatch::tint},
    OverlayInfo{
        "boxes", "Start, target",
        "The start is dotted, the unresolved target dashed, and the result filled; hatched if it is a fault.",
        &Theme::target, Swatch::boxes},
    OverlayInfo{"candidates", "Candidates", "Each push that a tile offers. The losers are dimmed.",
                &Theme::candidate, Swatch::arrow},
    OverlayInfo{"axis", "Chosen axis", "The face that a tile pushed through, and so the axis that it chose.",
                &Theme::chosen, Swatch::face},
    OverlayInfo{"push", "Push", "The final push, from the target to the result.", &Theme::push,
                Swatch::arrow},
    OverlayInfo{"centers", "Centers", "The centers of box and tile, and how far apart they are on each axis.",
                &Theme::centers, Swatch::dots},
    OverlayInfo{"passes", "Passes", "The box after the x pass and after the y pass.", &Theme::pass,
                Swatch::outline},
    OverlayInfo{"areas", "Overlaps", "Where the box overlaps each tile, and their order of resolving.",
                &Theme::area, Swatch::numbered},
    OverlayInfo{"path", "Path", "The swept path and its contacts.", &Theme::path, Swatch::line},
    OverlayInfo{"substeps", "Substeps", "The box after each substep.", &Theme::muted, Swatch::outline},
    OverlayInfo{"notes", "Notes", "What your own solver added to the trace.", &Theme::note, Swatch::outline},
    OverlayInfo{"trails", "Trails",
                "Where the box has been, with its faults marked, and the paths of moving solids.",
                &Theme::accent, Swatch::line},
    OverlayInfo{"evidence", "Evidence", "The tiles and the face that a fault is about, with its gap.",
                &Theme::disagree, Swatch::face},
    OverlayInfo{"magnifier", "Magnifier",
                "A gap or an overlap that is too small to see, enlarged, with its size.", &Theme::text,
                Swatch::outline},
    OverlayInfo{"normals", "Normals",
                "Among shapes and solids, the normal of each face that the box met, with its angle.",
                &Theme::normal, Swatch::arrow}};

using Overlays = std::bitset<overlay_infos.size()>;

inline bool shows(const Overlays& overlays, Overlay overlay) {
  return overlays[static_cast<std::size_t>(overlay)];
}

/// Keys with commas, "all" or "none". Throws an Error for an unknown one.
Overlays parse_overlays(std::string_view list);
std::string overlay_keys(const Overlays& overlays);

double legend_entry_width(const Pen& pen, const OverlayInfo& info);
/// An entry that is off is struck through.
void draw_legend_entry(const Pen& pen, const Box& place, const OverlayInfo& info, bool on);

}  // namespace tilescope
