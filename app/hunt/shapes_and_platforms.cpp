// The shapes and solids of a generated level.
#include "analysis/experiments/experiment.hpp"
#include "base/random.hpp"
#include "hunt/levels.hpp"
#include "scene/shapes.hpp"

namespace tilescope {
namespace {

constexpr std::uint64_t shape_stream = UINT64_MAX - 1;
constexpr std::uint64_t solid_stream = UINT64_MAX - 2;
constexpr Index most_frames_one_way = 24;

Cell any_cell(Random& random, const CellRange& cells) {
  return per_axis([&](Axis axis) { return cells[axis].first + random.below(cells[axis].count()); });
}

ShapeRef any_stock_shape(Random& random, bool rectangular, const Habits& habits) {
  for (;;) {
    ShapeRef shape = random.pick(stock_shapes());
    if (is_rectangular(*shape) == rectangular && (habits.one_way || !shape->pieces.front().one_way))
      return shape;
  }
}

/// Builds ground from left to right, as a level's author would, in a patch that may then be flipped.
struct HillBuilder {
  Map& map;
  CellRange patch;
  Pair<bool> flips;
  bool is_one_way = false;
  Cell pen;  ///< The next cell above the ground.

  void put(Cell cell, const ShapeRef& shape, Tile tile) {
    if (!contains(patch, cell)) return;
    ShapeRef turned = shape;
    for (const Axis axis : axes) {
      if (!flips[axis]) continue;
      cell[axis] = patch[axis].first + patch[axis].last - cell[axis];
      if (turned) turned = flipped(*turned, axis);
    }
    map.set(cell, tile);
    if (turned) map.place(cell, intern(map, turned));
  }

  void lay(std::string_view slope) {
    const std::string name = (is_one_way ? "one-way-" : "") + std::string(slope);
    put(pen, slope.empty() ? nullptr : stock_shape(name), Tile::empty);
    if (slope.empty() || !is_one_way)
      put(pen + Cell{0, 1}, nullptr, is_one_way ? Tile::one_way : Tile::solid);
    ++pen.x;
  }

  void lay_flat(Index cells) {
    for (; cells > 0; --cells) lay("");
  }

  void climb(bool is_gentle) {
    if (is_gentle) lay("up-low");
    lay(is_gentle ? "up-high" : "up45");
    --pen.y;
  }

  void descend(bool is_gentle) {
    ++pen.y;
    lay(is_gentle ? "down-high" : "down45");
    if (is_gentle) lay("down-low");
  }
};

void add_hill(Map& map, const CellRange& patch, Random& random, const Habits& habits) {
  const Pair<bool> flips = per_axis([&](Axis axis) { return random.chance(axis == Axis::x ? 0.5 : 0.15); });
  const bool is_one_way = random.chance(0.15) && habits.one_way && !flips.y;
  HillBuilder hill{map, patch, flips, is_one_way, {patch.x.first, patch.y.last - 1 - random.below(2)}};
  hill.lay_flat(1 + random.below(2));
  for (Index rise = 1 + random.below(2); rise > 0; --rise) hill.climb(random.chance(0.4));
  // Without a top or a way down, the slope's tall side is open.
  hill.lay_flat(random.below(3));
  if (random.chance(0.5)) hill.descend(random.chance(0.4));
}

/// Whole pixels, tenths, or anything.
double rounded_by_chance(Random& random, double value, double pixel) {
  const double grid = random.pick(std::array{1.0, 1.0, 0.1, 0x1p-20}) * pixel;
  return std::trunc(value / grid) * grid + 0.0;
}

/// There and back, by no more than two tiles on each axis.
std::vector<Vec2> any_path(Random& random, double speed, const Habits& habits, Vec2 tile) {
  const std::int64_t style = random.below(5);
  Vec2 move = per_axis([&](Axis axis) {
    const double most = std::min(speed, tile[axis]);
    const double amount = rounded_by_chance(random, random.between(-most, most), pixel_of(tile));
    const bool is_still = style / 2 == (axis == Axis::x ? 1 : 0);
    return is_still ? 0 : habits.numbers == Numbers::whole ? std::trunc(amount) + 0.0 : amount;
  });
  move = nearest_move(habits, move);
  if (move == Vec2{}) return {};
  const double frames =
      std::min({2 * tile.x / std::abs(move.x), 2 * tile.y / std::abs(move.y), double{most_frames_one_way}});
  std::vector<Vec2> path(static_cast<std::size_t>(frames), move);
  path.resize(2 * path.size(), Vec2{} - move);
  return path;
}

}  // namespace

double any_radius(Random& random, Vec2 size) {
  const double largest = largest_radius(size);
  return random.pick(
      std::array{largest, largest, largest, largest / 2, std::floor(random.unit() * largest), 0.0});
}

void add_shapes(Map& map, std::span<const CellRange> patches, const HuntOptions& options,
                const Habits& habits) {
  const Features features = options.features.value_or(Features());
  Random random(options.seed, shape_stream);
  for (const CellRange& cells : patches) {
    if (random.chance(0.5)) continue;
    if (features.slopes && random.chance(0.7)) add_hill(map, cells, random, habits);
    for (const bool rectangular : {true, false}) {
      if (!(rectangular ? features.rectangles : features.slopes) || random.chance(features.slopes ? 0.6 : 0))
        continue;
      const ShapeId shape = intern(map, any_stock_shape(random, rectangular, habits));
      const Cell first = any_cell(random, cells);
      const Cell last = first + Cell{rectangular ? random.below(4) : 0, 0};
      for_each_cell(hull(range_of(first), range_of(last)), [&](Cell cell) { map.place(cell, shape); });
    }
  }
}

std::vector<SceneSolid> solids_for(const Map& map, std::span<const CellRange> patches,
                                   const HuntOptions& options, const Habits& habits) {
  const Features features = options.features.value_or(Features());
  const Vec2 tile = map.layout().tile;
  Random random(options.seed, solid_stream);
  std::vector<SceneSolid> solids;
  const auto add_solid = [&](const CellRange& cells) -> SceneSolid& {
    const Vec2 corner = map.box_of(any_cell(random, cells)).at;
    const auto tiles = [&](double least, double most) {
      return per_axis([&](Axis axis) {
        return rounded_by_chance(random, random.between(least, most) * tile[axis], pixel_of(tile));
      });
    };
    Box box = nearest_box(habits, {corner + tiles(-1, 1), tiles(0.25, 3)});
    if (features.round && random.chance(0.4)) box.radius = any_radius(random, box.size);
    const bool one_way = random.chance(0.3) && habits.one_way;
    return solids.emplace_back(SceneSolid{"solid " + std::to_string(solids.size() + 1), box, one_way});
  };
  for (const CellRange& cells : patches) {
    if (features.solids && random.chance(0.25)) add_solid(cells);
    // A box between movers that differ cannot be judged, so they are kept far apart.
    const auto is_odd = [](Span span) { return span.first / span.count() % 2 != 0; };
    if (!features.movers || is_odd(cells.x) || is_odd(cells.y)) continue;
    const std::vector<Vec2> path = any_path(random, options.speed, habits, tile);
    for (Index count = path.empty() ? 0 : 1 + random.below(2); count > 0; --count) {
      SceneSolid& mover = add_solid(grown(cells, -2));
      mover.moves = path;
      mover.loop = true;
    }
  }
  return solids;
}

}  // namespace tilescope
