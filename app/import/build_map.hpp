// Laying the chosen layers over one another.
#pragma once

#include "import/choices.hpp"

namespace tilescope {

struct Imported {
  Map map;
  std::vector<SceneSolid> solids{};
  std::optional<Box> player{};  ///< At the level's spawn point.
  Vec2 scale{1, 1};             ///< From the level's pixels to the map's, if the user chose a tile size.
  Selection selection{};
  std::vector<std::string> notes{};  ///< What was chosen, and how to change it. The first sums it up.
  std::vector<std::string> warnings{};
};

Imported build_map(const Level& level, const ImportChoices& choices);
/// The box that a level is opened with, if nothing gives its size.
Vec2 usual_box_size(Vec2 tile);
/// It has one short move, so that there is a frame to show.
SceneBox player_box(const Box& box, Vec2 tile);

}  // namespace tilescope
