#include "lint/holes.hpp"

#include "levels/vocabulary.hpp"
#include "lint/drawn_layer.hpp"

namespace tilescope {
namespace {

// A tile looks like the ground if it has this share of its colours from there, and this share of its cover.
constexpr double least_likeness = 0.85;
constexpr double least_cover_ratio = 0.75;
constexpr double least_cover = 0.15;
// A block on top of the ground has grass or snow of its own, so fewer of its colours will do.
constexpr double least_block_likeness = 0.4;
constexpr double least_block_cover = 0.8;
/// In cells. A longer run of a tile that serves elsewhere as fill is taken to be meant.
constexpr std::size_t longest_misplaced_run = 2;

/// How a run of hollow tiles ends.
enum class RunEnd : std::uint8_t { other, open, wall, in_line };

/// What speaks for a hole. Each is surer than the one before.
enum class Sign : std::uint8_t {
  block,       ///< It is a full tile on or beside the ground, with the air above it.
  open_ended,  ///< It goes on from a surface, and ends in the air.
  twin,        ///< The same, and the two have next to the same colours.
  flanked,     ///< It has a wall at both ends.
  under_start  ///< The player falls through it at once, and out of the level.
};

struct Suspicion {
  Direction facing = Direction::up;
  Sign sign = Sign::block;
  std::size_t run = 0;  ///< Its length in cells.

  auto rank() const { return std::tuple(sign > Sign::block, facing == Direction::up, sign); }
};

struct HoleFinder {
  Inspection& at;
  const LevelLayer& layer;
  bool is_art_alone;  ///< Its collision is painted in another layer.
  DrawnLayer drawn{at, layer};
  std::map<Cell, Suspicion, RowOrder> suspects{};

  void suspect(Cell cell, const Suspicion& suspicion) {
    const auto [entry, is_new] = suspects.try_emplace(cell, suspicion);
    if (suspicion.rank() > entry->second.rank()) entry->second = suspicion;
  }

  static bool looks_like(const TileSamples* tile, const TileSamples& ground) {
    return tile != nullptr && tile->cover >= std::max(least_cover, least_cover_ratio * ground.cover) &&
           share_in(*tile, ground.palette) >= least_likeness;
  }

  bool looks_solid(Cell cell, const TileSamples& ground) {
    const TileSamples* art = drawn.art_in(cell);
    if (art == nullptr) return false;
    if (drawn.uses_of(*drawn.tile_in(cell)).is_wall_elsewhere()) return art->cover >= least_cover;
    return !is_art_alone && looks_like(art, ground);
  }

  bool is_open(Cell cell, const TileSamples& ground) {
    return !drawn.has_collision(cell) && !looks_solid(cell, ground);
  }

  /// Seen from above, a treetop may hang over a wall of another layer. That does not make the tree a wall.
  bool lies_over_wall(Cell cell) {
    const std::optional<Owner> tile = drawn.tile_in(cell);
    return at.is_floating() && !is_art_alone && tile && !at.subject.origins->collides(*tile);
  }

  RunEnd end_at(Cell cell, Direction facing, const TileSamples& ground) {
    if (!drawn.has_collision(cell)) return looks_solid(cell, ground) ? RunEnd::other : RunEnd::open;
    if (!drawn.is_solid_as_drawn(cell) || lies_over_wall(cell)) return RunEnd::other;
    return drawn.has_collision(neighbour(cell, facing)) ? RunEnd::wall : RunEnd::in_line;
  }

  /// The hollow tiles that go on from the wall before `first`, along a surface that faces that way.
  void follow_run(Cell first, Direction way, Direction facing, const TileSamples& ground) {
    std::vector<Cell> run;
    Cell cell = first;
    for (;
         is_open(neighbour(cell, facing), ground) && !drawn.has_collision(cell) && looks_solid(cell, ground);
         cell = neighbour(cell, way))
      run.push_back(cell);
    if (run.empty()) return;
    const Cell before = neighbour(first, opposite(way));
    const RunEnd near = end_at(before, facing, ground);
    const RunEnd far = end_at(cell, facing, ground);
    // From a wall that rises out into the air, it may be a ledge or a mere ornament.
    if (near == RunEnd::other || far == RunEnd::other || (near == RunEnd::wall && far == RunEnd::open))
      return;
    const TileSamples& wall = *drawn.wall_in(before);
    const TileSamples& own = *drawn.art_in(first);
    // Seen from above, a full tile between two thin ones is a path between fences.
    if (at.is_floating() && own.cover > 2 * wall.cover) return;
    const Sign sign = far != RunEnd::open                             ? Sign::flanked
                      : share_in(wall, own.palette) >= least_likeness ? Sign::twin
                                                                      : Sign::open_ended;
    for (const Cell hollow : run) suspect(hollow, {facing, sign, run.size()});
  }

  bool is_block_top(Cell cell) {
    const TileSamples* art = drawn.art_in(cell);
    const Cell above = neighbour(cell, Direction::up);
    const TileSamples* over = drawn.art_in(above);
    return art != nullptr && art->cover >= least_block_cover && !drawn.has_collision(cell) &&
           !drawn.has_collision(above) && (over == nullptr || over->cover < least_block_cover);
  }

  /// Full tiles in a row, from one that stands on or against the ground.
  void follow_blocks(Cell first, const TileSamples& ground) {
    if (!is_block_top(first) || suspects.contains(first)) return;
    const bool has_shape = drawn.layer_with_shape(*drawn.tile_in(first)) != nullptr;
    if (!has_shape && share_in(*drawn.art_in(first), ground.palette) < least_block_likeness) return;
    for (const Direction way : {Direction::left, Direction::right}) {
      for (Cell cell = first; is_block_top(cell) && drawn.art_in(cell) == drawn.art_in(first);
           cell = neighbour(cell, way))
        suspect(cell, {});
    }
  }

  /// The whole side of a wall may be hollow, and then no run of it has a wall at its end.
  void look_at_face(Cell cell, const TileSamples& ground) {
    const TileSamples* art = drawn.art_in(cell);
    const auto is_like = [&](Direction side) { return drawn.art_in(neighbour(cell, side)) == art; };
    if (art == nullptr || art->cover < least_block_cover || !is_like(Direction::up) ||
        !is_like(Direction::down))
      return;
    for (const Direction side : {Direction::left, Direction::right}) {
      if (drawn.wall_in(neighbour(cell, opposite(side))) != nullptr &&
          share_in(*art, ground.palette) >= least_block_likeness && !drawn.tile_in(neighbour(cell, side)) &&
          !drawn.has_collision(neighbour(cell, side)))
        suspect(cell, {side, Sign::open_ended});
    }
  }

  void look_around(Cell cell) {
    const auto is_wall = [&](Direction side) { return drawn.wall_in(neighbour(cell, side)) != nullptr; };
    if (std::ranges::none_of(directions, is_wall)) return;
    at.pause();
    const TileSamples ground = drawn.ground_around(cell);
    for (const Direction way : directions) {
      if (!is_wall(opposite(way))) continue;
      for (const bool is_positive : {false, true})
        follow_run(cell, way, direction_on(other(axis_of(way)), is_positive), ground);
    }
    if (is_art_alone || at.is_floating()) return;
    follow_blocks(cell, ground);
    look_at_face(cell, ground);
  }

  /// Where no floor has a shape, there is none to compare with.
  void look_under_start() {
    if (is_art_alone || at.is_floating() || !at.subject.start || at.subject.start->size == Vec2{}) return;
    const Box start = *at.subject.start;
    const Box fall = hull(start, {{start.at.x, at.map.box_of(at.map.cells()).end().y}, start.size});
    if (at.obstacles_in(fall, start).cast(start.at, {0, fall.size.y})) return;
    const Vec2 feet =
        divided(Vec2{start.center().x, start.end().y - at.tile.y / 4}, at.subject.origins->scale());
    Cell cell =
        per_axis([&](Axis axis) { return Ruler(layer.offset[axis], layer.tile[axis]).cell_at(feet[axis]); });
    for (cell.y = std::max(cell.y, layer.cells.y.first); cell.y <= layer.cells.y.last && !is_block_top(cell);)
      ++cell.y;
    // A player who starts in front of this layer has a backdrop there.
    const TileSamples* behind = drawn.art_in(neighbour(cell, Direction::up));
    const std::optional<Owner> floor =
        behind == nullptr || behind->cover < 0.5 ? drawn.tile_in(cell) : std::nullopt;
    for (const Cell other : floor ? drawn.hollow_cells() : std::vector<Cell>()) {
      if (drawn.number_of(*drawn.tile_in(other)) == drawn.number_of(*floor) && is_block_top(other))
        suspect(other, {Direction::up, Sign::under_start});
    }
  }

  /// `in_line` counts the suspects with its tile.
  std::optional<Hole> hole_at(Cell cell, const Suspicion& why, std::size_t in_line) {
    Hole hole{*drawn.tile_in(cell), why.facing};
    const TileUses& uses = drawn.uses_of(hole.tile);
    hole.shaped_layer = drawn.layer_with_shape(hole.tile);
    hole.is_exception = uses.is_wall_elsewhere();
    hole.is_misplaced = !hole.is_exception && hole.shaped_layer == nullptr && 2 * in_line < uses.hollow();
    if (hole.is_misplaced && (why.sign < Sign::flanked || why.run > longest_misplaced_run))
      return std::nullopt;
    if (hole.shaped_layer != nullptr && hole.shaped_layer->physics.is_sensed) return std::nullopt;
    const Box box = drawn.box_of(cell);
    if (!at.is_played(drawn.box_of(neighbour(cell, why.facing))) ||
        at.has_trigger_in(grown(box, box.size / -4)))
      return std::nullopt;
    // A false wall may hide a secret, but a false floor is seldom meant.
    const bool is_in_the_way = why.facing == Direction::up || at.is_floating();
    // Seen from above, art that goes on from a wall into the open is a roof or a treetop, to walk behind.
    const Sign least_sure = at.is_floating() ? Sign::flanked : Sign::twin;
    const bool is_plain = hole.is_exception ? why.sign == Sign::flanked && uses.on_walls >= 8 * uses.hollow()
                                            : why.sign >= least_sure;
    hole.is_sure = is_in_the_way && is_plain && !hole.is_misplaced;
    return hole;
  }

  /// A tile that is a floor with no shape in one place is one under grass and at the map's edge too.
  void add_other_floors(std::vector<Hole>& holes, const std::vector<bool>& is_floor) {
    for (const Cell cell : drawn.hollow_cells()) {
      const Owner tile = *drawn.tile_in(cell);
      const Cell above = neighbour(cell, Direction::up);
      if (!is_floor[drawn.number_of(tile)] || suspects.contains(cell) || drawn.has_collision(above) ||
          drawn.art_in(above) == drawn.art_in(cell))
        continue;
      if (const auto hole = hole_at(cell, {Direction::up, Sign::twin}, drawn.uses_of(tile).hollow()))
        holes.push_back(*hole);
    }
  }

  void add_holes(std::vector<Hole>& holes) {
    for (const Cell cell : drawn.hollow_cells()) {
      if (!is_art_alone || drawn.uses_of(*drawn.tile_in(cell)).is_wall_elsewhere()) look_around(cell);
    }
    look_under_start();
    std::vector<std::size_t> in_line(drawn.tile_count());
    for (const auto& [cell, why] : suspects) ++in_line[drawn.number_of(*drawn.tile_in(cell))];
    std::vector<bool> is_floor(drawn.tile_count());
    for (const auto& [cell, why] : suspects) {
      const std::size_t number = drawn.number_of(*drawn.tile_in(cell));
      const std::optional<Hole> hole = hole_at(cell, why, in_line[number]);
      if (hole) holes.push_back(*hole);
      if (hole && hole->is_sure && !hole->is_exception && why.facing == Direction::up)
        is_floor[number] = true;
    }
    if (!at.is_floating() && std::count(is_floor.begin(), is_floor.end(), true) > 0)
      add_other_floors(holes, is_floor);
  }

  /// Whether it is the art of some walls, as a layer of sky or of coins is not.
  bool shows_walls() {
    return !is_art_alone || std::ranges::any_of(layer.values, [&](const LevelValue& value) {
      return drawn.uses_of({&layer, &value}).is_wall_elsewhere();
    });
  }
};

bool has_art(const LevelLayer& layer) {
  return layer.is_shown && !layer.indices.empty() && !layer.physics.twin &&
         std::ranges::any_of(layer.values,
                             [](const LevelValue& value) { return patch_of(value.picture).has_value(); });
}

bool has_shapes_outside_mask(const std::vector<LevelLayer>& layers, std::size_t index) {
  const bool has_twin = index + 1 < layers.size() && layers[index + 1].physics.twin == index;
  return layers[index].physics.is_outside_mask || (has_twin && layers[index + 1].physics.is_outside_mask);
}

}  // namespace

std::optional<std::vector<Hole>> find_holes(Inspection& at) {
  if (!at.subject.origins) return std::nullopt;
  const Origins& origins = *at.subject.origins;
  const std::vector<LevelLayer>& layers = origins.level().layers;
  std::optional<std::vector<Hole>> holes;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const LevelLayer& layer = layers[index];
    const auto is_taken = [&](const auto& taken) {
      return taken.first == index || layers[taken.first].physics.twin == index;
    };
    const bool is_art_alone =
        !has_shapes_outside_mask(layers, index) && std::ranges::none_of(origins.selection(), is_taken);
    if (!has_art(layer) || (!origins.is_taken(layer) && is_passable(meaning_of_name(layer.name)))) continue;
    HoleFinder finder{at, layer, is_art_alone};
    if (!finder.shows_walls()) continue;
    if (!holes) holes.emplace();
    finder.add_holes(*holes);
  }
  return holes;
}

}  // namespace tilescope
