#include "hunt/sampler.hpp"

#include "base/error.hpp"
#include "base/task.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_surfaces = std::size_t{1} << 20U;

/// From -most to most: zero, the extreme, whole, tenths, quarters or anything.
double awkward_amount(Random& random, double most) {
  constexpr std::array<double, 8> steps_per_pixel{0, 1, 1, 1, 10, 4, 0x1p30, 0};
  const std::uint64_t bits = random.bits();
  const double amount = most * (static_cast<double>(bits >> 11U) * 0x1p-52 - 1);
  const double steps = steps_per_pixel[bits & 7U];
  if (steps == 0) return (bits & 7U) == 0 ? 0 : std::copysign(most, amount);
  return static_cast<double>(static_cast<std::int64_t>(amount * steps)) / steps;
}

}  // namespace

Sampler::Sampler(const Map& map, const HuntOptions& options, const Habits& habits, std::stop_token stop)
    : map_(map), options_(options), habits_(habits), stop_(std::move(stop)) {
  Random random(0);
  std::int64_t seen = 0;
  std::optional<Box> fits;
  for_each_cell(map.cells(), [&](Cell cell) {
    throw_if_stopped(stop_);
    const unsigned flags = map.flags(cell);
    if (!fits && (flags & flag::wall) == 0) {
      const Box box = nearest_box(habits, {map.box_of(cell).at, options.least_size});
      const CellRange cells = map.overlapped(box);
      if (contains(map.cells(), {cells.x.last, cells.y.last}) && !map.any(cells, flag::wall)) fits = box;
    }
    if ((flags & flag::pushes) == 0) return;
    if (static_cast<std::size_t>(seen++) < most_surfaces) {
      surfaces_.push_back(cell);
    } else if (const auto slot = static_cast<std::size_t>(random.below(seen)); slot < most_surfaces) {
      surfaces_[slot] = cell;
    }
  });
  if (!fits) fail("a box of {} fits nowhere in this level", brief_size(options.least_size));
  fallback_ = *fits;
}

double Sampler::side(Random& random, Axis axis) const {
  const double least = options_.least_size[axis];
  const double most = options_.most_size[axis];
  if (least == most) return least;
  const double any = random.between(least, most);
  const double tile = map_.layout().tile[axis];
  return std::clamp(
      random.pick(std::array{any, std::round(any), std::round(any), std::round(any / tile) * tile}), least,
      most);
}

double Sampler::position(Random& random, Axis axis, Index cell, double size) const {
  const double near = map_.ruler(axis).line(cell);
  const double far = map_.ruler(axis).line(cell + 1);
  const double along = random.between(near - size, far);
  const std::array places{near - size, far, near - size, far, near, far - size, along, std::floor(along)};
  const std::uint64_t bits = random.bits();
  const double reach = std::max(options_.speed, std::min(1.0, map_.layout().tile[axis]));
  return places[bits & 7U] + ((bits & 8U) != 0 ? awkward_amount(random, reach) : 0);
}

std::optional<Box> Sampler::try_box(Random& random) const {
  const Cell cell = !surfaces_.empty() && random.chance(0.85)
                        ? random.pick(surfaces_)
                        : per_axis([&](Axis axis) { return random.below(map_.size()[axis]); });
  const Vec2 size = per_axis([&](Axis axis) { return side(random, axis); });
  const Box box = nearest_box(
      habits_, {per_axis([&](Axis axis) { return position(random, axis, cell[axis], size[axis]); }), size});
  const CellRange cells = map_.overlapped(box);
  if (intersection(cells, map_.cells()) != cells || map_.any(cells, flag::wall)) return std::nullopt;
  return box;
}

Box Sampler::box(Random& random) const {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    throw_if_stopped(stop_);
    if (const std::optional<Box> found = try_box(random)) return *found;
  }
  return fallback_;
}

Vec2 Sampler::move(Random& random, const Box& box) const {
  return nearest_move(habits_, any_move(random, box));
}

Vec2 Sampler::any_move(Random& random, const Box& box) const {
  Vec2 move = per_axis([&](Axis /*axis*/) { return awkward_amount(random, options_.speed); });
  const std::int64_t style = random.below(8);
  if (style == 0) move.y = std::copysign(move.x, move.y);
  if (style != 1) return move;
  // Through the next crossing of grid lines, corner first.
  const Vec2 gap = per_axis([&](Axis axis) {
    const Ruler& ruler = map_.ruler(axis);
    const double edge = move[axis] > 0 ? box.end()[axis] : box.at[axis];
    return ruler.line(move[axis] > 0 ? ruler.cell_before(edge) + 1 : ruler.cell_at(edge)) - edge;
  });
  const Vec2 through = gap * static_cast<double>(1 + random.below(2));
  return longest(through) <= options_.speed ? through : move;
}

}  // namespace tilescope
