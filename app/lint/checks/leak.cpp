// A hole in the otherwise closed border of a level that is seen from above.
#include "lint/checks/checks.hpp"

namespace tilescope {
namespace {

/// In cells. A wider opening is a road.
constexpr Index widest_hole = 2;
constexpr Index widest_road = 8;
constexpr std::size_t least_room = 16;
/// A level with more has exits that a script looks after.
constexpr std::size_t most_holes = 2;

/// Open cells in a row, with a wall at each end.
struct Doorway {
  CellRange cells;
  Axis through;
};

std::vector<Doorway> doorways_in(const Map& map) {
  std::vector<Doorway> doorways;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (map.is_solid(cell)) return;
    for (const Axis axis : axes) {
      const Cell step = oriented<Index>(axis, 1, 0);
      if (!map.is_solid(cell - step)) continue;
      Index width = 1;
      while (width <= widest_hole && !map.is_solid(cell + step * width)) ++width;
      if (width <= widest_hole)
        doorways.push_back({hull(range_of(cell), range_of(cell + step * (width - 1))), other(axis)});
    }
  });
  return doorways;
}

/// The middle of the cell beyond it.
Vec2 beyond(const Map& map, const Doorway& doorway, double way) {
  return map.box_of(doorway.cells).center() +
         oriented(doorway.through, way * map.layout().tile[doorway.through], 0.0);
}

/// The ways out at the map's edge that are too wide to be slips.
std::vector<SceneSolid> roads_of(const Map& map) {
  std::vector<SceneSolid> roads;
  for (const Direction side : directions) {
    const Axis axis = axis_of(side);
    const Index line = is_positive(side) ? map.size()[axis] - 1 : 0;
    std::optional<Index> last_wall;
    for (Index along = 0; along < map.size()[other(axis)]; ++along) {
      if (!map.is_solid(oriented(axis, line, along))) continue;
      const Span gap{last_wall.value_or(along) + 1, along - 1};
      if (gap.count() > widest_hole && gap.count() <= widest_road)
        roads.push_back({"", map.box_of(oriented(axis, Span{line, line}, gap))});
      last_wall = along;
    }
  }
  return roads;
}

/// Those that the outside reaches when all are shut, each with the way out.
std::vector<std::pair<Doorway, double>> outer_doorways(const Map& map, const SceneSolids& roads) {
  const std::vector<Doorway> doorways = doorways_in(map);
  Regions shut(map, roads);
  for (const Doorway& doorway : doorways) shut.block(map.box_of(doorway.cells));
  std::vector<std::pair<Doorway, double>> outer;
  for (const Doorway& doorway : doorways) {
    for (const double way : {-1, 1}) {
      if (shut.is_open(shut.at(beyond(map, doorway, way)))) outer.emplace_back(doorway, way);
    }
  }
  return outer;
}

}  // namespace

CheckOutcome check_leaks(Inspection& at) {
  if (!at.is_floating()) return does_not_apply;
  const bool has_neighbours = at.subject.origins && at.subject.origins->level().has_neighbours;
  const SceneSolids roads = roads_of(at.map);
  auto holes = outer_doorways(at.map, roads);
  // Crates and doors may be pushed or opened, so only tiles close a room.
  Regions inside(at.map, roads);
  for (const auto& [doorway, way] : holes) inside.block(at.map.box_of(doorway.cells));
  const Region start = at.subject.start ? inside.around(*at.subject.start) : Region::none;
  std::erase_if(holes, [&](const auto& hole) {
    const auto& [doorway, way] = hole;
    const Region room = inside.at(beyond(at.map, doorway, -way));
    // To a player who starts out of doors, it is a house.
    if (room == Region::none || inside.is_open(room) || inside.is_open(start) ||
        inside.cells_in(room) < least_room)
      return true;
    const Box box = at.map.box_of(doorway.cells);
    const Axis across = other(doorway.through);
    const bool is_at_edge = !contains(at.map.cells(), at.map.cell_at(beyond(at.map, doorway, way)));
    return (has_neighbours && is_at_edge) || !at.regions().is_open(at.regions().at(box.center())) ||
           at.has_trigger_in(grown(box, at.tile)) ||
           box.size[across] < at.body().size[across] + at.subject.body->margin;
  });
  for (const auto& [doorway, way] : holes) {
    const Box box = at.map.box_of(doorway.cells);
    const Vec2 move = oriented(doorway.through, 2 * way * at.tile[doorway.through], 0.0);
    const Region room = inside.at(beyond(at.map, doorway, -way));
    const bool is_plain = size_of(doorway.cells) == Cell{1, 1} && (room == start || inside.is_main(room));
    at.add({.cause = Cause::leak,
            .severity = error_if(is_plain && roads->empty() && !has_neighbours && holes.size() <= most_holes),
            .culprit = at.subject.origin(),
            .is_by_place = true},
           {.spot = box.center(),
            .area = box,
            .body = placed_at(at.body(), box.center() - at.body().size / 2 - move / 2),
            .move = move,
            .encounter = Encounter::entered},
           [] {
             return FlawWords{"the level's border has a hole, through which the player walks out of it.",
                              "Paint a wall there, or put an exit over it."};
           });
  }
  return {};
}

}  // namespace tilescope
