// A level file as layers of values, before anything is decided about what is solid.
#pragma once

#include "base/lists.hpp"
#include "base/text.hpp"
#include "geometry/outline.hpp"
#include "levels/art.hpp"
#include "scene/scene.hpp"

namespace tilescope {

/// A tile id, IntGrid value, character, colour or object type. A tile has one for each way that it is
/// flipped.
struct LevelValue {
  std::string key;  ///< As --solid spells it.
  std::string name{};
  Tile guess = Tile::solid;
  Tile if_layer_named = guess;  ///< When the user named the layer, and so said that it is collision.
  bool partial = false;         ///< It has a shape that the file does not give, so it becomes a bare `?`.
  std::size_t count = 0;
  std::vector<std::string> tags{};  ///< Further names that --solid takes, such as a flag or a parent.
  Outlines outlines{};              ///< In cells from its cell's corner. With none it fills the cell.
  std::string shape_name{};
  Transform flips{};  ///< Within its cell, for its picture and a shape that the user gives it.
  TilePicture picture{};
  bool moves = false;  ///< The game moves it, so the level has only where it starts.
};

/// Something that is placed freely.
struct LevelObject {
  std::uint16_t value = 0;  ///< As in LevelLayer::indices.
  Box frame;                ///< What it fills if it has no outlines, and what the user's shape is fitted to.
  Transform place{};        ///< Of its frame and outlines in the world.
  std::shared_ptr<const Outlines> outlines{};
  /// With one, each upright rectangle of it becomes a solid with that name and those moves.
  std::shared_ptr<const SceneSolid> solid{};
};

/// How --solid and --one-way may spell a layer's values.
enum class ValueSyntax : std::uint8_t { ids_or_names, colours, characters };

struct LevelLayer {
  std::string name;  ///< With its groups, as "Group/Layer".
  std::string kind;  ///< For people, such as "tile ids".
  ValueSyntax syntax = ValueSyntax::ids_or_names;
  CellRange cells{};
  Vec2 tile{16, 16};
  Vec2 offset{};
  std::vector<std::uint16_t> indices{};  ///< Row by row: 0 for nothing, else 1 + an index into `values`.
  std::vector<std::pair<Cell, std::uint16_t>> stacked{};  ///< Further values of cells that have several.
  std::vector<LevelObject> objects{};
  std::vector<LevelValue> values{};
  int score = 1;       ///< The layers with the highest are guessed to be the collision.
  bool joins = false;  ///< It is taken beside those, whatever its score.
  std::string reason{};
  std::vector<std::string> warnings{};  ///< Given only if the layer is used.
  std::string if_left_out{};            ///< Why it is left out, if the user may expect it to collide.

  std::size_t offset_of(Cell cell) const { return cell_offset(cells, cell); }
  std::uint16_t& at(Cell cell) { return indices[offset_of(cell)]; }
  Box box_of(Cell cell) const { return {offset + scaling(tile)(as_vec(cell)), tile}; }
  std::size_t filled() const;
};

/// Where the player starts.
struct Spawn {
  std::string name;
  Box box;  ///< With no size, the point that it stands on.
  int rank = 0;
};

struct Level {
  std::string format;
  std::vector<std::string> levels{};  ///< All the file's levels, if it names any.
  std::string level{};
  std::vector<LevelLayer> layers{};
  bool has_tile_size = true;
  bool marks_collision = false;  ///< The format says what collides, so names are no guide.
  bool has_fixed_size = false;   ///< The map does not grow to hold shapes that reach out of it.
  std::optional<Spawn> spawn{};
  std::vector<std::string> flags{};  ///< Tags of which any one may mark the walls.
  std::string wall_flag{};           ///< The one that is guessed to.
  std::vector<std::string> notes{};
  std::vector<std::string> warnings{};
  std::vector<Path> files{};          ///< Other files that it was read from.
  std::map<Path, SheetRef> sheets{};  ///< And its pictures.
  ArtDrawer draw_art{};               ///< Null if the format has no art.

  // These are out of line, so that they are not compiled again in every file that holds a level.
  explicit Level(std::string format_name = "");
  Level(const Level&);
  Level(Level&&) noexcept;
  Level& operator=(const Level&);
  Level& operator=(Level&&) noexcept;
  ~Level();
  std::vector<Path> all_files() const;
};

/// The scores of LevelLayer.
namespace likelihood {
inline constexpr int marked = 100;
inline constexpr int by_tile_property = 70;
inline constexpr int by_tile_shape = 50;
inline constexpr int by_name = 30;
inline constexpr int possible = 10;
inline constexpr int unlikely = 2;
}  // namespace likelihood

/// Takes what the game moves out of the guess. A log has to say where that is in each frame.
void leave_out_movers(Level& level);

/// Calls `visit(cell, index)` for each value in a cell, with its index into `values`.
template <class Function>
void for_each_value(const LevelLayer& layer, Function visit) {
  if (layer.indices.empty()) return;
  for_each_cell(layer.cells, [&, held = layer.indices.begin()](Cell cell) mutable {
    if (*held != 0) visit(cell, *held - std::size_t{1});
    ++held;
  });
  for (const auto& [cell, held] : layer.stacked) visit(cell, held - std::size_t{1});
}

}  // namespace tilescope
