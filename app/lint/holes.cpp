#include "lint/holes.hpp"

#include "levels/vocabulary.hpp"
#include "lint/likeness.hpp"

namespace tilescope {
namespace {

/// A tile has to have this share of its colours from the ground beside it, and this share of its cover.
constexpr double least_likeness = 0.85;
constexpr double least_cover_ratio = 0.75;
constexpr double least_cover = 0.15;
/// The ground beside it has to have collision under this share of its own art.
constexpr double least_solid_share = 0.6;
/// In cells. A longer run of a tile that serves elsewhere as fill is taken to be meant.
constexpr std::size_t longest_misplaced_run = 2;

/// All the flips of one tile.
struct TileUses {
  std::size_t all = 0;
  std::size_t on_walls = 0;
  std::size_t in_line = 0;  // Without collision, and in line with a surface.

  bool is_wall_elsewhere() const { return all >= 8 && 20 * on_walls >= 17 * all; }
};

/// How a run of hollow tiles ends.
enum class RunEnd : std::uint8_t { other, open, wall, in_line };

struct RunFacts {
  Direction facing = Direction::up;
  bool is_flanked = false;  ///< By a wall at both ends, and not at one alone.
  bool is_twin = false;     ///< The wall that it goes on from has next to no colour that it lacks.
  std::size_t length = 0;

  auto rank() const { return std::tuple(facing == Direction::up, is_flanked, is_twin); }
};

struct LayerHoles {
  Inspection& at;
  const LevelLayer& layer;
  const Origins& origins = *at.subject.origins;
  std::vector<TileUses> uses{};
  std::vector<std::size_t> tile_of_value{};
  std::vector<std::optional<std::optional<TileSamples>>> samples{layer.values.size()};
  std::vector<Cell> hollow_cells{};

  Box box_of(Cell cell) const { return scaled(layer.box_of(cell), origins.scale()); }
  std::size_t index_of(const Owner& tile) const { return static_cast<std::size_t>(tile.value - layer.values.data()); }
  TileUses& uses_of(const Owner& tile) { return uses[tile_of_value[index_of(tile)]]; }

  /// Null for an empty cell, or one whose picture is missing.
  const TileSamples* samples_at(Cell cell) {
    const std::optional<Owner> tile = Origins::tile_in(layer, cell);
    if (!tile) return nullptr;
    auto& known = samples[index_of(*tile)];
    if (!known) known = samples_of(*tile->value);
    return *known ? &**known : nullptr;
  }

  /// A sliver that a neighbour's shape leaves in a cell does not count.
  bool has_collision(Cell cell) {
    const Box box = box_of(cell);
    const Box inner = grown(box, box.size / -8);
    const unsigned flags = at.map.flags(at.map.cell_at(box.center()));
    if (flags != 0 && (flags & flag::unknown) == 0) return true;
    if (at.subject.solids->empty() && !at.map.any(at.map.overlapped(inner), flag::wall | flag::one_way)) return false;
    if (const auto tile = Origins::tile_in(layer, cell); tile && origins.collides(*tile)) return true;
    const Obstacles obstacles = at.obstacles_in(box, inner);
    return obstacles.any({inner.at, inner.at}, [&](const Obstacle& one) { return one.holds(inner.at, 0); });
  }

  void count_uses() {
    std::map<std::pair<std::string, std::string>, std::size_t> tiles;
    for (const LevelValue& value : layer.values)
      tile_of_value.push_back(tiles.try_emplace({value.tileset, value.key}, tiles.size()).first->second);
    uses.resize(tiles.size());
    const auto collides = mapped(layer.values, [&](const LevelValue& value) { return origins.collides({&layer, &value}); });
    for_each_value(layer, [&](Cell cell, std::size_t index) {
      TileUses& tile = uses[tile_of_value[index]];
      const bool is_on_wall = collides[index] || has_collision(cell);
      ++tile.all;
      tile.on_walls += is_on_wall ? 1U : 0U;
      if (!is_on_wall) hollow_cells.push_back(cell);
    });
  }

  bool is_mostly_walls() const {
    std::size_t on_walls = 0;
    for (const TileUses& tile : uses) on_walls += tile.on_walls;
    return 5 * on_walls >= 3 * layer.filled();
  }

  bool looks_like(const TileSamples* tile, const TileSamples& ground) const {
    return tile != nullptr && tile->cover >= std::max(least_cover, least_cover_ratio * ground.cover) &&
           share_in(*tile, ground.palette) >= least_likeness;
  }

  /// With nothing in it that collides or looks like the ground.
  bool is_open(Cell cell, const TileSamples& ground) { return !has_collision(cell) && !looks_like(samples_at(cell), ground); }

  /// The colours of the walls around a cell, and the least of their covers.
  TileSamples ground_around(Cell middle) {
    TileSamples ground{.cover = 1};
    for_each_cell(grown(range_of(middle), 1), [&](Cell cell) {
      const TileSamples* wall = samples_at(cell);
      if (wall == nullptr || !has_collision(cell)) return;
      ground.palette |= wall->palette;
      if (cell.x == middle.x || cell.y == middle.y) ground.cover = std::min(ground.cover, wall->cover);
    });
    return ground;
  }

  bool is_hollow_ground(Cell cell, const TileSamples& ground) {
    const std::optional<Owner> tile = Origins::tile_in(layer, cell);
    if (!tile || has_collision(cell)) return false;
    const TileSamples* own = samples_at(cell);
    return looks_like(own, ground) || (uses_of(*tile).is_wall_elsewhere() && own != nullptr && own->cover >= least_cover);
  }

  RunEnd end_at(Cell cell, Direction facing, const TileSamples& ground) {
    if (!has_collision(cell)) return is_open(cell, ground) ? RunEnd::open : RunEnd::other;
    if (!Origins::tile_in(layer, cell)) return RunEnd::other;
    return has_collision(neighbour(cell, facing)) ? RunEnd::wall : RunEnd::in_line;
  }

  /// A tree's crown or a shore is drawn beyond its collision on purpose, so it says nothing of its neighbours.
  bool is_solid_as_drawn(Cell cell) {
    constexpr Index side = 6;
    const TileSamples* art = samples_at(cell);
    if (art == nullptr) return false;
    const Box box = box_of(cell);
    const Obstacles specks = at.obstacles_in(box, {{}, box.size / 1024});
    double covered = 0;
    bool is_one_way = false;
    for_each_cell({{0, side - 1}, {0, side - 1}}, [&](Cell sample) {
      const Vec2 point = onto(box)((as_vec(sample) + Vec2{0.5, 0.5}) / side);
      covered += specks.holds(point, 0) ? 1.0 / (side * side) : 0;
    });
    specks.for_each(bounds_of(grown(box, box.size / -8)), [&](const Obstacle& one) { is_one_way = is_one_way || one.one_way; });
    return is_one_way || covered >= least_solid_share * art->cover;
  }

  struct Run {
    std::vector<Cell> cells;
    RunFacts facts;
  };

  /// The hollow tiles that go on from a wall beside `first`, along a surface that faces that way.
  std::optional<Run> run_from(Cell first, Direction way, Direction facing) {
    const Cell before = neighbour(first, opposite(way));
    if (!Origins::tile_in(layer, before) || !has_collision(before) || has_collision(neighbour(first, facing)))
      return std::nullopt;
    const TileSamples ground = ground_around(first);
    Run run{{}, {facing}};
    Cell cell = first;
    for (; is_hollow_ground(cell, ground) && is_open(neighbour(cell, facing), ground); cell = neighbour(cell, way))
      run.cells.push_back(cell);
    if (run.cells.empty()) return std::nullopt;
    const RunEnd near = end_at(before, facing, ground);
    const RunEnd far = end_at(cell, facing, ground);
    RunFacts& facts = run.facts;
    facts.is_flanked = far == RunEnd::wall || far == RunEnd::in_line;
    // Between two walls that rise, it is the floor of a pit or of a room.
    const bool is_surface = near == RunEnd::in_line ? far != RunEnd::other : facts.is_flanked;
    if (!is_surface || !is_solid_as_drawn(before) || (facts.is_flanked && !is_solid_as_drawn(cell))) return std::nullopt;
    facts.is_twin = share_in(*samples_at(before), samples_at(first)->palette) >= least_likeness;
    facts.length = run.cells.size();
    return run;
  }

  const LevelLayer* layer_with_shape(const Owner& tile) const {
    for (const LevelLayer& twin : origins.level().layers) {
      const bool is_twin = &twin == &layer || (twin.physics.twin && &origins.level().layers[*twin.physics.twin] == &layer);
      if (is_twin && twin.physics.is_outside_mask && twin.values[index_of(tile)].guess != Tile::empty) return &twin;
    }
    return nullptr;
  }

  /// Each hollow cell in a surface, with the run that says most for it.
  std::map<Cell, RunFacts, RowOrder> runs_by_cell() {
    std::map<Cell, RunFacts, RowOrder> found;
    for (const Cell first : hollow_cells) {
      at.pause();
      for (const Direction way : directions) {
        for (const bool is_positive : {false, true}) {
          const std::optional<Run> run = run_from(first, way, direction_on(other(axis_of(way)), is_positive));
          if (!run) continue;
          for (const Cell cell : run->cells) {
            const auto [entry, is_new] = found.try_emplace(cell, run->facts);
            if (run->facts.rank() > entry->second.rank()) entry->second = run->facts;
          }
        }
      }
    }
    return found;
  }

  /// A layer that `is_art_alone` has its collision painted in another.
  void add_holes(std::vector<Hole>& holes, bool is_art_alone) {
    const std::map<Cell, RunFacts, RowOrder> runs = runs_by_cell();
    for (const auto& [cell, run] : runs) ++uses_of(*Origins::tile_in(layer, cell)).in_line;
    for (const auto& [cell, run] : runs) {
      Hole hole{*Origins::tile_in(layer, cell), run.facing};
      const TileUses& tile = uses_of(hole.tile);
      hole.shaped_layer = layer_with_shape(hole.tile);
      hole.is_exception = tile.is_wall_elsewhere();
      hole.is_misplaced = !hole.is_exception && 2 * tile.in_line < tile.all - tile.on_walls;
      if (is_art_alone && !hole.is_exception) continue;
      const bool is_short = run.length <= longest_misplaced_run;
      if (hole.is_misplaced && hole.shaped_layer == nullptr && !(run.is_flanked && is_short)) continue;
      if (hole.shaped_layer != nullptr && hole.shaped_layer->physics.is_sensed) continue;
      const Box box = box_of(cell);
      if (!at.is_played(box_of(neighbour(cell, run.facing))) || at.has_trigger_in(grown(box, box.size / -4))) continue;
      // A false wall may hide a secret, but a false floor is seldom meant.
      hole.is_sure = (run.facing == Direction::up || at.is_floating()) && (!hole.is_misplaced || hole.shaped_layer != nullptr) &&
                     (run.is_flanked || run.is_twin || hole.is_exception);
      holes.push_back(hole);
    }
  }
};

bool has_art(const LevelLayer& layer) {
  return layer.is_shown && !layer.indices.empty() && !layer.physics.twin &&
         std::ranges::any_of(layer.values, [](const LevelValue& value) { return patch_of(value.picture).has_value(); });
}

}  // namespace

std::optional<std::vector<Hole>> find_holes(Inspection& at) {
  if (!at.subject.origins) return std::nullopt;
  const Origins& origins = *at.subject.origins;
  const std::vector<LevelLayer>& layers = origins.level().layers;
  std::optional<std::vector<Hole>> holes;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (!has_art(layers[index])) continue;
    const auto is_taken = [&](const auto& taken) { return taken.first == index || layers[taken.first].physics.twin == index; };
    LayerHoles layer{at, layers[index]};
    layer.count_uses();
    const bool is_art_alone = std::ranges::none_of(origins.selection(), is_taken);
    if (is_art_alone && (!layer.is_mostly_walls() || meaning_of_name(layers[index].name) == Meaning::harmless)) continue;
    if (!holes) holes.emplace();
    layer.add_holes(*holes, is_art_alone);
  }
  return holes;
}

}  // namespace tilescope
