// Laying the chosen layers over one another, and the box that a level is opened with.
#pragma once

#include "levels/choices.hpp"

namespace tilescope {

struct Imported {
  Map map;
  std::vector<SceneSolid> solids{};
  std::optional<Box> player{};  ///< At the level's spawn point.
  Vec2 scale{1, 1};             ///< From the level's pixels to the map's, if the user chose a tile size.
  Selection selection{};
  std::vector<std::string> notes{};  ///< What was chosen, and how to change it. The first sums it up.
  std::vector<std::string> warnings{};
  std::vector<std::string> likely_shapes{};  ///< As for --shape: what the pictures of tiles look like.
};

Imported build_map(const Level& level, const ImportChoices& choices);
/// Fills in the notes that say what an import did, and adds warnings.
void write_notes(Imported& imported, const Level& level, const ImportChoices& choices);

/// What a value puts in the world. `shape_place` takes the unit square to where the user's shape goes, in the
/// units of `own`.
Outlines figure_of(const LevelValue& value, const ValueChoice& choice, Outlines own,
                   const Transform& shape_place);
/// A box of the level in the map's pixels.
Box scaled(const Box& box, Vec2 scale);

/// For a level that does not give one.
Vec2 usual_box_size(Vec2 tile);
/// It has one short move, so that there is a frame to show.
SceneBox player_box(const Box& box, Vec2 tile);

}  // namespace tilescope
