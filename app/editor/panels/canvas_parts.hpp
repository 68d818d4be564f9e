// What canvases.cpp puts around and over the lanes. Each part is placed, takes its input, and is drawn.
#pragma once

#include "editor/panels/panels.hpp"
#include "render/lane_view.hpp"

namespace tilescope {

// lane_headers.cpp
struct LaneHeader {
  std::size_t lane = 0;
  Box place;
};

/// Sets the view's canvases, of which there is at least one. Of too many lanes it shows a page.
std::vector<LaneHeader> place_lanes(OpenScene& open, const Look& look, const Box& area, bool overlaid);
void take_header_input(OpenScene& open, const Look& look, Actions& actions,
                       const std::vector<LaneHeader>& headers);
void draw_headers(const OpenScene& open, const Look& look, const std::vector<LaneHeader>& headers,
                  const std::vector<LaneView>& lanes);

// game_world.cpp
/// The log's other boxes on this frame of the game, and the cells in which its map differs from the level's.
void draw_game_world(OpenScene& open, Sketch& sketch);
/// Marks the floors that exploring has played on, and those that it has not.
void draw_coverage(Sketch& sketch, const LevelCoverage& coverage);
Colour colour_of(const Theme& theme, Floor::Visit visit);

// minimap.cpp
struct Minimap {
  std::size_t canvas = 0;
  Viewport view;
};

/// There is none while most of the level is in view.
std::optional<Minimap> place_minimap(const OpenScene& open, const Look& look);
void take_minimap_input(OpenScene& open, const Minimap& minimap);
void draw_minimap(const OpenScene& open, const Look& look, const CanvasExtras& extras,
                  const Minimap& minimap);

// pins.cpp
/// One occurrence of a problem.
struct Pin {
  const ProblemEntry* entry = nullptr;
  std::size_t occurrence = 0;
  Vec2 spot{};
  bool is_mended = false;
  bool is_dimmed = false;
  std::size_t canvas = 0;
  Box head{};  ///< On the screen.
};

/// Those of one lane's problems, with no place on the screen yet.
std::vector<Pin> pins_of(const OpenScene& open, const CanvasExtras& extras, std::size_t lane);
/// Those in view, without any that another would cover.
std::vector<Pin> place_pins(const OpenScene& open, const Look& look, const CanvasExtras& extras);
void take_pin_input(OpenScene& open, const std::vector<Pin>& pins);
void draw_pin(Sketch& sketch, const Pin& pin);
Colour colour_of(const Theme& theme, std::size_t finding, bool is_mended);
/// A disc with the finding's number, or a tick.
void draw_badge(const Pen& pen, Vec2 center, std::size_t finding, bool is_mended, float opacity = 1);

}  // namespace tilescope
