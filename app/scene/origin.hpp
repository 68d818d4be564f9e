// Where a cell, piece or solid comes from, in the terms of the user's level editor.
#pragma once

#include <optional>
#include <string>

#include "base/json.hpp"
#include "base/json_writer.hpp"
#include "tilescope/geometry.hpp"

namespace tilescope {

/// Any part may be empty.
struct Origin {
  std::string file{};  ///< The level, or the scene in it that holds the layer or the node.
  std::string layer{};
  std::string node{};
  std::optional<Cell> cell{};  ///< As the level editor counts it.
  std::string tile{};          ///< Such as "(2, 0)" or "17".
  std::string tileset{};       ///< The file in which that tile is defined.
  std::string_view node_noun = "node";
  std::string_view tile_noun = "tile";

  friend bool operator==(const Origin&, const Origin&) = default;
};

/// What the user edits: "tile (2, 0) of tiles.tres", "node Ferry/Shape" or "layer Ground, cell (3, 4)".
std::string owner_words(const Origin& origin);
/// Where it is: "layer Ground, cell (20, 13)" or "node Ferry/Shape".
std::string position_words(const Origin& origin);
/// Both: "layer Ground, cell (20, 13), tile (2, 0) of tiles.tres".
std::string origin_words(const Origin& origin);
/// The parts that it has.
JsonObject origin_json(const Origin& origin);
/// The reverse, but for the cell.
Origin read_origin(const Json& given);

/// The same tile in no cell in particular. What is no tile stays as it is.
Origin tile_alone(const Origin& origin);

}  // namespace tilescope
