#include "lint/drawn_layer.hpp"

namespace tilescope {

DrawnLayer::DrawnLayer(Inspection& at, const LevelLayer& layer) : at_(&at), layer_(&layer) {
  const Origins& origins = *at.subject.origins;
  std::map<std::pair<std::string, std::string>, std::size_t> tiles;
  for (const LevelValue& value : layer.values)
    numbers_.push_back(tiles.try_emplace({value.tileset, value.key}, tiles.size()).first->second);
  uses_.resize(tiles.size());
  const auto collides = mapped(layer.values, [&](const LevelValue& value) {
    return origins.collides({&layer, &value});
  });
  // Most layers lie on the map's own grid, where a whole wall is quick to find.
  const Cell shift = at.map.cell_at(box_of({}).center());
  const bool is_on_grid = box_of({}) == at.map.box_of(shift);
  for_each_value(layer, [&](Cell cell, std::size_t index) {
    const unsigned flags = is_on_grid ? at.map.flags(cell + shift) : flag::unknown;
    const bool is_plain = (flags & flag::unknown) == 0 && (flags != 0 || at.subject.solids->empty());
    const bool is_on_wall = collides[index] || (is_plain ? flags != 0 : has_collision(cell));
    TileUses& tile = uses_[numbers_[index]];
    ++tile.all;
    tile.on_walls += is_on_wall ? 1U : 0U;
    if (!is_on_wall) hollow_cells_.push_back(cell);
  });
}

bool DrawnLayer::has_collision(Cell cell) {
  const Map& map = at_->map;
  const Box box = box_of(cell);
  const unsigned flags = map.flags(map.cell_at(box.center()));
  if (flags != 0 && (flags & flag::unknown) == 0) return true;
  const Box inner = grown(box, box.size / -8);
  if (at_->subject.solids->empty() && !map.any(map.overlapped(inner), flag::wall | flag::one_way))
    return false;
  if (const auto tile = tile_in(cell); tile && at_->subject.origins->collides(*tile)) return true;
  const Obstacles obstacles = at_->obstacles_in(box, inner);
  return obstacles.any({inner.at, inner.at}, [&](const Obstacle& one) { return one.holds(inner.at, 0); });
}

const TileSamples* DrawnLayer::samples(const LevelValue& tile) {
  const std::optional<TileSamples>& known = remembered(samples_, &tile, [&] { return samples_of(tile); });
  return known ? &*known : nullptr;
}

const TileSamples* DrawnLayer::art_in(Cell cell) {
  const std::optional<Owner> tile = tile_in(cell);
  return tile ? samples(*tile->value) : nullptr;
}

const TileSamples* DrawnLayer::wall_in(Cell cell) {
  if (!has_collision(cell)) return nullptr;
  if (tile_in(cell) || !at_->subject.origins->level().marks_collision ||
      at_->subject.origins->is_taken(*layer_))
    return art_in(cell);
  const std::optional<Owner> owner = at_->subject.origins->owner_at(box_of(cell).center());
  return owner && owner->object == nullptr ? samples(*owner->value) : nullptr;
}

TileSamples DrawnLayer::ground_around(Cell middle) {
  TileSamples ground{.cover = 1};
  for_each_cell(grown(range_of(middle), 1), [&](Cell cell) {
    const TileSamples* wall = wall_in(cell);
    if (wall == nullptr) return;
    ground.palette |= wall->palette;
    if (cell.x == middle.x || cell.y == middle.y) ground.cover = std::min(ground.cover, wall->cover);
  });
  return ground;
}

bool DrawnLayer::is_solid_as_drawn(Cell cell) {
  constexpr Index side = 6;
  constexpr double least_share = 0.6;
  const TileSamples* art = wall_in(cell);
  if (art == nullptr) return false;
  const Box box = box_of(cell);
  if ((at_->map.flags(at_->map.cell_at(box.center())) & (flag::wall | flag::unknown)) == flag::wall)
    return true;
  const Obstacles specks = at_->obstacles_in(box, {{}, box.size / 1024});
  if (specks.any(bounds_of(grown(box, box.size / -8)), [](const Obstacle& one) { return one.one_way; }))
    return true;
  double covered = 0;
  for_each_cell({{0, side - 1}, {0, side - 1}}, [&](Cell sample) {
    covered += specks.holds(onto(box)((as_vec(sample) + Vec2{0.5, 0.5}) / side), 0) ? 1.0 / (side * side) : 0;
  });
  return covered >= least_share * art->cover;
}

const LevelLayer* DrawnLayer::layer_with_shape(const Owner& tile) const {
  const std::vector<LevelLayer>& layers = at_->subject.origins->level().layers;
  const auto value = static_cast<std::size_t>(tile.value - layer_->values.data());
  // The other physics layers of a tile map follow its first.
  for (auto index = static_cast<std::size_t>(layer_ - layers.data()); index < layers.size(); ++index) {
    const LevelLayer& twin = layers[index];
    if (&twin != layer_ && !twin.physics.twin) break;
    if (twin.physics.is_outside_mask && twin.values[value].guess != Tile::empty) return &twin;
  }
  return nullptr;
}

}  // namespace tilescope
