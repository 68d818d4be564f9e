// One pixel at a time, with the fraction carried to the next step.
#include "options.hpp"
#include "resolver.hpp"
#include "swept.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 6> climb_values{"0", "1", "2", "3", "4", "8"};
constexpr std::array<double, 6> climb_numbers{0, 1, 2, 3, 4, 8};
constexpr std::array pixel_options{OptionInfo{
    "climb", climb_values, "How many pixels the box may go up or down for each one sideways.", 64, true}};

double climb_of(const Choices& choices) {
  return detail::chosen_number(choices, 0, climb_numbers);
}

/// Halves go to the even neighbour, so that a remainder of one half does not make a resting box jitter.
double nearest_whole(double value) {
  return value - std::remainder(value, 1.0);
}

event::Walked walk_pixels(detail::Resolver& resolver, Axis axis, double wanted) {
  event::Walked walk{axis, wanted, nearest_whole(wanted), 0, std::nullopt};
  const bool positive = walk.tried > 0;
  const double start = resolver.box.at[axis];
  for (double pixels = 0; pixels < std::abs(walk.tried);) {
    Box next = resolver.box;
    next.at[axis] = start + std::copysign(pixels + 1, walk.tried);
    const CellRange cells = resolver.map.overlapped(next);
    resolver.for_each_wall(next, cells, detail::one_way_in_pass(axis), [&](const detail::Block& block) {
      if (!walk.stopped_by) walk.stopped_by = block.cell();
    });
    if (walk.stopped_by) {
      resolver.blocked |= bit(direction_on(axis, positive));
      break;
    }
    // Pixels that bring in no new cell need no test.
    const Ruler& ruler = resolver.map.ruler(axis);
    const double room = positive ? ruler.line(cells[axis].last + 1) - next.end()[axis]
                                 : next.at[axis] - ruler.line(cells[axis].first);
    pixels = std::min(pixels + std::max(1.0, std::floor(room)), std::abs(walk.tried));
    walk.walked = std::copysign(pixels, walk.tried);
    resolver.box.at[axis] = start + walk.walked;
  }
  return walk;
}

/// The same walk against true shapes and solids, with every pixel tested.
struct ShapeWalk {
  detail::Resolver& resolver;
  int climb = 0;
  Obstacles world = detail::obstacles_of(resolver.map, resolver.step, resolver.trace);
  Vec2 ground{};

  /// What keeps the box from going one pixel from `from`.
  std::optional<Surface> blocker(Vec2 from, Direction direction) const {
    const Vec2 pixel = unit_vector(direction);
    std::optional<Surface> found;
    world.any(bounds_of(from, from + pixel), [&](const Obstacle& obstacle) {
      if (!obstacle.one_way && !obstacle.holds(from + pixel, world.near)) return false;
      const std::optional<Hit> hit = world.cast(obstacle, from, pixel);
      if (hit || !obstacle.one_way)
        found = hit ? hit->surface() : face_of(obstacle, obstacle.separation(from)).surface();
      return found.has_value();
    });
    return found;
  }

  void step_to(Vec2 to, Vec2 normal) {
    resolver.record(event::Stepped{resolver.box, to});
    resolver.box.at = to;
    if (resolver.step.move.y >= 0) resolver.blocked |= bit(Direction::down);
    ground = normal.y < 0 ? normal : unit_vector(Direction::up);
  }

  bool steps_up(Direction ahead, const Surface& blocking) {
    Vec2 at = resolver.box.at;
    for (int lift = 0; lift < climb && !blocker(at, Direction::up); ++lift) {
      at.y -= 1;
      if (blocker(at, ahead)) continue;
      step_to(at + unit_vector(ahead), blocking.normal);
      return true;
    }
    return false;
  }

  void drop_to_ground() {
    Vec2 at = resolver.box.at;
    for (int drop = 0; drop <= climb; ++drop, at.y += 1) {
      const std::optional<Surface> floor = blocker(at, Direction::down);
      if (floor && drop > 0) step_to(at, floor->normal);
      if (floor) return;
    }
  }

  event::Walked walk(Axis axis, double wanted) {
    event::Walked walk{axis, wanted, nearest_whole(wanted), 0, std::nullopt};
    const Direction ahead = direction_on(axis, walk.tried > 0);
    const bool climbs = axis == Axis::x && climb > 0;
    for (; walk.walked != walk.tried; walk.walked += unit_vector(ahead)[axis]) {
      const std::optional<Surface> blocking = blocker(resolver.box.at, ahead);
      if (!blocking) {
        const bool stood = climbs && resolver.step.move.y >= 0 && blocker(resolver.box.at, Direction::down);
        resolver.box.at = resolver.box.at + unit_vector(ahead);
        if (stood) drop_to_ground();
      } else if (!climbs || !steps_up(ahead, *blocking)) {
        walk.stopped_by = blocking->cell;
        if (blocking->is_solid) walk.part = {blocking->owner, true};
        if (ahead == Direction::down) ground = blocking->normal;
        resolver.blocked |= bit(ahead);
        break;
      }
    }
    return walk;
  }
};

StepResult step_pixel(const Map& map, const Step& step, const Choices& choices, Trace* trace) {
  if (!(longest(step.remainder) <= 1)) return detail::out_of_range(step);
  detail::Resolver resolver{map, step, trace, step.box};
  const Vec2 wanted = step.remainder + step.move;
  std::optional<ShapeWalk> shapes;
  if (choices[0] != 0 || corner_radius(step.box) > 0 || detail::may_meet_shapes(map, step, trace, 2)) {
    if (longest(wanted) > limits::substeps) return {.at = step.box.at, .failure = Failure::too_many_substeps};
    shapes.emplace(ShapeWalk{resolver, static_cast<int>(climb_of(choices))});
  }
  Vec2 tried;
  for (const Axis axis : axes) {
    const event::Walked walk =
        shapes ? shapes->walk(axis, wanted[axis]) : walk_pixels(resolver, axis, wanted[axis]);
    tried[axis] = walk.tried;
    resolver.record(walk);
    resolver.record(event::PassDone{axis, resolver.box});
  }
  StepResult result = resolver.result();
  result.remainder = wanted - tried;
  result.tried = tried;
  if (shapes && result.normal != Vec2{}) result.normal = shapes->ground;
  return result;
}

}  // namespace

extern const SolverInfo pixel_solver{
    "pixel",
    "Pixel by pixel",
    "Walks whole pixels, x then y, and carries the fraction to the next frame.",
    step_pixel,
    pixel_options,
    1.0,
    knows_all,
    false,
    [](const Choices& choices) { return Habits{.step = climb_of(choices)}; }};

}  // namespace tilescope
