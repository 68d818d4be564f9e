// What the import dialog holds: a level, the choices so far, and what they give.
#pragma once

#include "levels/import.hpp"
#include "render/grid_painter.hpp"

namespace tilescope {

/// The values of one layer that have the same key, such as a tile in all its flips.
struct ValueRow {
  std::size_t layer = 0;
  std::vector<std::size_t> values;
  std::size_t count = 0;
  Outlines outlines{};  ///< Its own shape in the unit square, before any flip. None if it fills that.
  std::optional<Box> thumbnail{};  ///< In ImportState::thumbnails, as parts of its sides.
};

struct ImportState {
  Path path;
  std::shared_ptr<const Level> level;
  ImportChoices choices;
  bool replaces_map = false;  ///< The level takes the place of the open scene's map, and makes no new scene.
  Imported imported{};
  std::vector<std::size_t> layer_order{};  ///< Those that were chosen at the start come first.
  std::vector<ValueRow> rows{};            ///< Of the chosen layers, sorted.
  Box used_area{};  ///< The part of the world that the chosen layers have something in.
  MapPicture picture{};
  Texture thumbnails{};
  std::vector<std::string> art_warnings{};
  std::string problem{};
  /// What the pointer is on: a layer and some of its values, and where those are.
  std::pair<std::size_t, std::vector<std::size_t>> pointed{};
  std::vector<Box> lit{};
};

/// Throws an Error if they fail.
void apply_choices(ImportState& state, const std::shared_ptr<const Level>& level,
                   const ImportChoices& wanted);
/// These keep the last good choices if the new ones fail, and note the problem.
void choose(ImportState& state, const ImportChoices& wanted);
void choose_exactly(ImportState& state, const Selection& selection);
/// With no values, nothing is lit.
void point_at(ImportState& state, std::size_t layer, const std::vector<std::size_t>& values);

void draw_import_choices(ImportState& state, const Look& look);

}  // namespace tilescope
