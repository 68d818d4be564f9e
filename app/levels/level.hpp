// A level file as layers of values, before anything is decided about what is solid.
#pragma once

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "geometry/outline.hpp"
#include "levels/art.hpp"
#include "scene/origin.hpp"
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
  bool moves = false;         ///< The game moves it, so the level has only where it starts.
  Box art_box = unit_square;  ///< What its picture covers, in cells from its cell's corner.
  std::string tile{};         ///< As its editor names it, if `key` does not.
  std::string tileset{};
  /// From its outlines to the numbers that its editor shows for their points, if those are known.
  std::optional<Transform> to_editor{};
  double one_way_margin = 0;  ///< In pixels.
  Origin margin_origin{};     ///< For a body, the node and the scene in which that is set.
};

/// Something that is placed freely.
struct LevelObject {
  std::uint16_t value = 0;  ///< As in LevelLayer::indices.
  Box frame;                ///< What it fills if it has no outlines, and what the user's shape is fitted to.
  Transform place{};        ///< Of its frame and outlines in the world.
  std::shared_ptr<const Outlines> outlines{};
  /// With one, each upright rectangle of it becomes a solid with that name and those moves.
  std::shared_ptr<const SceneSolid> solid{};
  std::string name{};          ///< By which its editor finds it: a node's path, or an id.
  std::optional<Cell> cell{};  ///< For a tile of a grid that is not upright.
  bool is_undrawn = false;     ///< It is a body with no sprite or the like, and no name that excuses that.
  bool is_scripted = false;    ///< A script of its own, or of what it is a part of, may put it elsewhere.
};

/// What a layer of tiles is to the engine's physics. One of Godot's has a LevelLayer for each physics layer.
struct LayerPhysics {
  std::optional<std::size_t> twin{};  ///< The index of the layer with the same tiles and physics layer 0.
  std::int64_t number = 0;            ///< Of its physics layer in the tile set.
  std::int64_t bits = 0;              ///< Its collision layers.
  bool is_outside_mask = false;       ///< Of the player.
  bool is_sensed = false;             ///< An area or a ray looks for it, as for a hazard.
  Index collider_side = 1;            ///< The engine joins the shapes in each square of this many cells.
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
  bool is_shown = true;
  std::string file{};          ///< The scene that holds its cells, if that is not the level's own file.
  Transform to_editor_grid{};  ///< From its cells to those of its editor, which may be flipped or turned.
  LayerPhysics physics{};

  std::size_t offset_of(Cell cell) const { return cell_offset(cells, cell); }
  std::uint16_t& at(Cell cell) { return indices[offset_of(cell)]; }
  Box box_of(Cell cell) const { return {offset + scaling(tile)(as_vec(cell)), tile}; }
  std::size_t filled() const;
};

/// The player's collider and settings, in a format that holds those of the engine.
struct PlayerBody {
  Box box;  ///< Only its size and radius count.
  Origin node{};
  Origin shape{};
  double margin = 0;                  ///< What the engine keeps between it and a wall.
  std::optional<double> max_angle{};  ///< Of a floor, in degrees. Nothing if a script sets it.
  bool floating = false;              ///< It is seen from above.
  bool is_rigid = false;              ///< Forces move it, and no sweep.
  bool is_plain = true;               ///< It is just that box, and no other polygon or several shapes.
  bool has_scripted_mask = false;
};

/// Where the player starts.
struct Spawn {
  std::string name;
  Box box;  ///< With no size, the point that it stands on.
  int rank = 0;
  bool is_placed = true;  ///< Else it is at its parent's (0, 0), and a script may well place it.
};

/// The program in which a level is mended.
enum class LevelEditor : std::uint8_t { other, godot3, godot4, tiled, ldtk };

inline bool is_godot(LevelEditor editor) {
  return editor == LevelEditor::godot3 || editor == LevelEditor::godot4;
}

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
  ArtTiles art{};                     ///< Null if the format has no art.
  LevelEditor editor = LevelEditor::other;
  std::string file{};  ///< Its own, as its project names it.
  std::optional<PlayerBody> player{};
  std::vector<Box> triggers{};  ///< Areas that notice the player, such as exits and hazards.
  bool has_neighbours = false;  ///< Other levels join on at its edges.
  /// Reads another of `levels`, by its index.
  std::function<Level(std::size_t)> read_sibling{};

  // These are out of line, so that they are not compiled again in every file that holds a level.
  explicit Level(std::string format_name = "");
  Level(const Level&);
  Level(Level&&) noexcept;
  Level& operator=(const Level&);
  Level& operator=(Level&&) noexcept;
  ~Level();
  std::vector<Path> all_files() const;
};

/// Thrown for a file that is sound, and is no level: a menu, or a tile set.
class NoLevel : public Error {
 public:
  using Error::Error;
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
