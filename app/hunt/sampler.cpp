#include "hunt/sampler.hpp"

#include "analysis/contacts.hpp"
#include "base/error.hpp"
#include "base/pause.hpp"
#include "base/task.hpp"
#include "base/text.hpp"
#include "hunt/levels.hpp"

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

/// Keeps an even choice of the cells that it is offered.
struct Reservoir {
  std::vector<Cell>& kept;
  Random random{0};
  std::int64_t seen = 0;

  void offer(Cell cell) {
    if (static_cast<std::size_t>(seen++) < most_surfaces) {
      kept.push_back(cell);
    } else if (const auto slot = static_cast<std::size_t>(random.below(seen)); slot < most_surfaces) {
      kept[slot] = cell;
    }
  }
};

}  // namespace

Sampler::Sampler(const Search& search, const Terrain& level)
    : search_(search),
      level_(level),
      map_(*level.map),
      options_(search.options),
      habits_(search.settings.habits) {
  Reservoir surfaces{surfaces_};
  Reservoir shaped{shaped_};
  std::optional<Box> first_fit;
  for_each_cell(map_.cells(), [&](Cell cell) {
    throw_if_stopped(search.stop);
    const bool has_shape = search.settings.knows.shapes && map_.shape_id(cell) != ShapeId::none;
    if (!first_fit && (!map_.is_solid(cell) || has_shape)) {
      const Box box =
          nearest_box(habits_, {map_.box_of(cell).at, options_.least_size, options_.radius.value_or(0)});
      if (fits(box, level.solids.in(map_, box, 0))) first_fit = box;
    }
    if ((map_.flags(cell) & flag::pushes) != 0) surfaces.offer(cell);
    if (has_shape) shaped.offer(cell);
  });
  if (!first_fit) fail("a box of {} fits nowhere in this level", brief_size(options_.least_size));
  fallback_ = *first_fit;
}

bool Sampler::fits(const Box& box, Solids solids) const {
  return can_start_inside(map_, box, solids, search_.settings);
}

Vec2 Sampler::any_size(Random& random) const {
  return per_axis([&](Axis axis) {
    const double least = options_.least_size[axis];
    const double most = options_.most_size[axis];
    if (least == most) return least;
    const double any = random.between(least, most);
    const double tile = map_.layout().tile[axis];
    return std::clamp(
        random.pick(std::array{any, std::round(any), std::round(any), std::round(any / tile) * tile}), least,
        most);
  });
}

std::optional<Vec2> Sampler::crouched(Vec2 size) const {
  if (!options_.features || !options_.features->sizes) return std::nullopt;
  const Box low = nearest_box(habits_, {{}, {size.x, size.y / 2}});
  return low.size != size && within_limits(map_, {low, {}}) ? std::optional(low.size) : std::nullopt;
}

double Sampler::position(Random& random, Axis axis, const Bounds& landmark, double size) const {
  const double near = landmark.low[axis];
  const double far = landmark.high[axis];
  const double along = random.between(near - size, far);
  const std::array places{near - size, far, near - size, far, near, far - size, along, std::floor(along)};
  const std::uint64_t bits = random.bits();
  const double reach = std::max(options_.speed, std::min(1.0, map_.layout().tile[axis]));
  return places[bits & 7U] + ((bits & 8U) != 0 ? awkward_amount(random, reach) : 0);
}

Bounds Sampler::landmark(Random& random, std::size_t frame) const {
  // Shapes and solids are few in a level, and hold most of its faults.
  const auto solids = static_cast<std::int64_t>(search_.settings.knows.solids ? level_.solids->size() : 0);
  if (solids > 0 && random.chance(0.25))
    return bounds_of(level_.solids.at(static_cast<std::size_t>(random.below(solids)), frame).box);
  if (!shaped_.empty() && random.chance(0.4)) return map_.bounds_of(random.pick(shaped_));
  return map_.bounds_of(!surfaces_.empty() && random.chance(0.85)
                            ? random.pick(surfaces_)
                            : per_axis([&](Axis axis) { return random.below(map_.size()[axis]); }));
}

Box Sampler::settled(Random& random, Box box, Solids solids) const {
  const Vec2 way = unit_vector(random.chance(0.8) ? Direction::down : random.pick(directions));
  Obstacles world = obstacles_for_foot(map_, solids, box, search_.settings);
  world.movers = Movers::at_start;
  const Vec2 move = way * (longest(map_.layout().tile) + box.size.x);
  const std::optional<Hit> hit = world.cast(box.at, move);
  if (!hit) return box;
  box.at = box.at + move * hit->time;
  // Whole numbers stop short of a slope.
  const Vec2 back = habits_.numbers == Numbers::whole ? way * 0.499 : Vec2{};
  return nearest_box(habits_, placed_at(box, box.at - back));
}

std::optional<Sampler::Start> Sampler::try_start(Random& random, bool crouches) const {
  const auto frames = static_cast<std::int64_t>(level_.solids.longest_path());
  const auto frame = static_cast<std::size_t>(frames > 0 ? random.below(frames) : 0);
  const Bounds near = landmark(random, frame);
  Vec2 size = any_size(random);
  if (crouches) size = crouched(size).value_or(size);
  Box box = nearest_box(
      habits_, {per_axis([&](Axis axis) { return position(random, axis, near, size[axis]); }), size});
  const bool rounds = options_.features && options_.features->round;
  box.radius = std::min(options_.radius.value_or(0), largest_radius(box.size));
  if (rounds && !options_.radius) box.radius = any_radius(random, box.size);
  const std::vector<Solid> solids = level_.solids.near(map_, {box, {size.x, size.x}}, frame);
  if (!fits(box, solids)) return std::nullopt;
  // No chance puts a box exactly on a slope or a corner.
  if ((!shaped_.empty() || box.radius > 0) && random.chance(0.5)) {
    if (const Box resting = settled(random, box, solids); fits(resting, solids)) box = resting;
  }
  return Start{box, frame};
}

Sampler::Start Sampler::start(Random& random, bool crouches) const {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    throw_if_stopped(search_.stop);
    if (const std::optional<Start> found = try_start(random, crouches)) return *found;
  }
  return {fallback_};
}

void Sampler::draw(Random& random, Query& query) const {
  query = {};
  draw_any(random, query);
  if (level_.solids.top_speed() == 0 || !search_.settings.knows.solids || !random.chance(0.02)) return;
  // A ride into a wall is where most go wrong, and chance seldom gives one.
  const Map open({1, 1}, {map_.layout().tile, map_.layout().origin});
  for (int attempt = 0; attempt < 200; ++attempt) {
    if (kind_of(query.step) == StepKind::ride && sweep(map_, query.step) != sweep(open, query.step)) return;
    draw_any(random, query);
  }
}

void Sampler::draw_any(Random& random, Query& query) const {
  const bool resizes = options_.features && options_.features->sizes && random.chance(0.08);
  const bool stands_up = resizes && random.chance(0.7);
  const auto [box, frame] = start(random, stands_up);
  Step& step = query.step;
  step.box = box;
  step.move = resizes ? Vec2{} : nearest_move(habits_, any_move(random, box));
  step.wanted_size = stands_up ? nearest_box(habits_, {{}, any_size(random)}).size
                     : resizes ? crouched(box.size)
                               : std::nullopt;
  if (step.wanted_size == box.size) step.wanted_size.reset();
  if (level_.solids->empty()) return;
  const std::vector<Solid> solids = level_.solids.near(map_, step, frame);
  const bool rides = !resizes && search_.settings.knows.solids && any_moves(solids) && random.chance(0.6);
  if (rides) step.move = {};
  query.set_solids(rides ? solids : before_their_moves(solids));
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
