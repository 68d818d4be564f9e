#include "hunt/levels.hpp"

#include "analysis/experiments/experiment.hpp"
#include "base/random.hpp"

namespace tilescope {
namespace {

/// Here 32-bit floats are 1/128 of a tile apart.
constexpr double far_tiles = 0x1p16;
constexpr std::uint64_t room_stream = UINT64_MAX - 3;

std::vector<Layout> varied_layouts(const Map& map, const Habits& habits) {
  const Vec2 tile = map.layout().tile;
  const auto possible = [&](Vec2 value) {
    return subpixels_of(habits) > 0 ? nearest_box(habits, {value, tile}).at : value;
  };
  const Vec2 odd = possible(Vec2{7.3, -13.6} * pixel_of(tile));
  const Vec2 middle = map.box_of(map.size() / 2).at;
  const Vec2 far = per_axis([&](Axis axis) { return std::min(far_tiles * tile[axis], 0x1p29); });
  // Tiles only grow, so that the default tolerance stays the same, and the box still fits.
  return {{tile, Vec2{} - middle},
          {tile, odd},
          {tile, far + odd},
          {possible({tile.x * 1.5, tile.y})},
          {possible({tile.x, tile.y * 1.5})},
          {tile, {}, true}};
}

Cell patch_size(const HuntOptions& options, Vec2 tile) {
  return per_axis(
      [&](Axis axis) { return 2 * static_cast<Index>(std::ceil(options.most_size[axis] / tile[axis])) + 5; });
}

/// All but the first, which stays empty so that the box always fits somewhere.
std::vector<CellRange> patches_of(const Map& map, const HuntOptions& options) {
  const Cell patch = patch_size(options, map.layout().tile);
  std::vector<CellRange> patches;
  for_each_cell({{0, map.size().x / patch.x - 1}, {0, map.size().y / patch.y - 1}}, [&](Cell place) {
    const Cell corner{place.x * patch.x, place.y * patch.y};
    if (place != Cell{}) patches.push_back(hull(range_of(corner), range_of(corner + patch - Cell{1, 1})));
  });
  return patches;
}

/// Makes a patch a room as seen from above: walls with a door or a corridor in each, and perhaps a pillar.
void build_room(Map& map, const CellRange& patch, Cell box_cells, Random& random) {
  const Index thickness = 1 + random.below(2);
  const CellRange floor = grown(patch, -thickness);
  for_each_cell(patch, [&](Cell cell) { map.set(cell, contains(floor, cell) ? Tile::empty : Tile::solid); });
  for (const Axis axis : axes) {
    // Doors are as narrow as the box allows, or a cell wider, and line up with those of the next rooms.
    const Span across = patch[other(axis)];
    const Index first = across.first + (across.count() - box_cells[other(axis)]) / 2;
    const Span door{first, first + box_cells[other(axis)] - 1 + random.below(2)};
    for_each_cell(oriented(axis, patch[axis], door), [&](Cell cell) { map.set(cell, Tile::empty); });
  }
  for (std::int64_t pillars = random.below(3); pillars > 0; --pillars)
    map.set(per_axis([&](Axis axis) { return floor[axis].first + random.below(floor[axis].count()); }),
            Tile::solid);
}

}  // namespace

Map generated_level(const HuntOptions& options, Vec2 tile) {
  const Cell patch = patch_size(options, tile);
  Map map(per_axis([&](Axis axis) { return patch[axis] * std::max<Index>(3, 160 / patch[axis]); }), {tile});
  Random random(options.seed, UINT64_MAX);
  for (const CellRange& cells : patches_of(map, options)) {
    for (std::int64_t pieces = 1 + random.below(8); pieces > 0; --pieces) {
      const Axis along = random.pick(axes);
      const Cell start = first_cell(cells) + per_axis([&](Axis axis) { return random.below(patch[axis]); });
      // One draw a statement, since compilers order a call's arguments differently.
      const Index length = random.chance(0.4) ? 0 : random.below(patch[along]);
      const Cell extent = oriented<Index>(along, length, random.chance(0.2) ? 1 : 0);
      const Tile kind = along == Axis::x && extent.y == 0 && random.chance(0.2) ? Tile::one_way : Tile::solid;
      for_each_cell(hull(range_of(start), range_of(start + extent)), [&](Cell cell) { map.set(cell, kind); });
    }
  }
  return map;
}

std::vector<Terrain> levels_to_search(const Terrain& level, const HuntOptions& options, Habits habits) {
  if (!options.is_generated) return {level};
  habits.one_way = habits.one_way && !habits.floating;
  Map map = *level.map;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (!habits.one_way && map.tile(cell) == Tile::one_way) map.set(cell, Tile::solid);
  });
  const std::vector<CellRange> patches = patches_of(map, options);
  Random random(options.seed, room_stream);
  const Cell box_cells = per_axis([&](Axis axis) {
    return static_cast<Index>(std::ceil(options.most_size[axis] / map.layout().tile[axis]));
  });
  for (const CellRange& patch : habits.floating ? patches : std::vector<CellRange>())
    build_room(map, patch, box_cells, random);
  add_shapes(map, patches, options, habits);
  std::vector<Terrain> levels{{share(map)}};
  for (const Layout& layout : options.vary ? varied_layouts(map, habits) : std::vector<Layout>())
    levels.push_back({share(map.with_layout(layout))});
  for (Terrain& made : levels) made.solids = solids_for(*made.map, patches, options, habits);
  return levels;
}

}  // namespace tilescope
