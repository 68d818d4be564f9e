// What the readers of level formats share.
#pragma once

#include <set>
#include <unordered_map>

#include "base/error.hpp"
#include "levels/formats.hpp"
#include "levels/vocabulary.hpp"
#include "scene/ranges.hpp"

namespace tilescope {

/// Gives a layer its cells, all empty. Throws an Error past the limits for a map, or for all layers in a
/// file.
void allocate_cells(LevelLayer& layer, const CellRange& cells, const Level& level);
/// Adds a value, and returns what `indices` holds for it.
std::uint16_t add_value(LevelLayer& layer, LevelValue value);
/// Counts the cells and objects of each value.
void count_values(LevelLayer& layer);
/// For a layer whose values have not been counted yet.
void add_layer(Level& level, LevelLayer layer);
/// Sets the score and the reason of a layer of tiles by what its name says.
void rate_by_name(LevelLayer& layer);
/// The same where something else may say more. `sign` is what said it, such as "class".
void rate_by_meaning(LevelLayer& layer, Meaning meaning, std::string_view sign);
/// A kind of object among actors of all kinds. A tag that is named like a wall makes it one, whatever its own
/// name.
LevelValue entity_value(const std::string& name, const std::vector<std::string>& tags = {});
/// For a layer of all kinds of actors. If none is guessed to be a wall, naming the layer takes them all.
void rate_entities(LevelLayer& layer, int score);
/// Keeps the one that is most surely the player's, and player1 before player2.
void offer_spawn(Level& level, const std::string& name, const Box& box);
/// Draws each value's picture in its cells. The layers run from the back to the front.
ArtTiles art_of_layers(std::vector<LevelLayer> layers);

/// The nearest file with this extension in the folder of `level`, or up to three above it. Empty if none is.
Path project_above(const Path& level, std::string_view extension);
/// What is in a project's folder and below it, apart from hidden folders, in the order of the names.
std::vector<Path> files_of_project(const Path& folder);
/// The file that a level names, with either kind of slash. It is empty if `relative` is.
Path file_in(const Path& folder, std::string_view relative);
/// These two note the file in the level, so that it is watched and never written over.
std::shared_ptr<const JsonDocument> read_json(Level& level, const Path& path);
/// Each picture is read once. Null for an empty path.
SheetRef sheet_of(Level& level, const Path& path, std::optional<Rgba> key = {});
/// Two members of an object, each of which may be missing.
Vec2 numbers_at(const Json& object, const char* x_key, const char* y_key, Vec2 fallback = {});
/// The same for whole numbers that must be there, and be at least `least`.
Cell counts_at(const Json& object, const char* x_key, const char* y_key, Index least = 1);
/// The cells from (0, 0) that it takes to cover `size`.
CellRange cells_covering(Vec2 size, Vec2 tile = {1, 1});

/// Finds what LevelLayer::indices holds for a key. `make_value` is called when the key is first seen.
template <class Key>
class ValueIndex {
 public:
  template <class Function>
  std::uint16_t of(LevelLayer& layer, const Key& key, Function make_value) {
    return remembered(known_, key, [&] { return add_value(layer, make_value()); });
  }

 private:
  std::unordered_map<Key, std::uint16_t> known_;
};

}  // namespace tilescope
