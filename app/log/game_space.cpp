#include "log/game_space.hpp"

#include "base/enum_table.hpp"

namespace tilescope {

Vec2 origin_of(const GameSpace& space, const Map& map) {
  return space.origin.value_or(Vec2{0, space.y_up ? map.box_of(map.cells()).end().y : 0});
}

LoggedMove in_level_space(LoggedMove logged, const GameSpace& space, const Map& map) {
  const Vec2 origin = origin_of(space, map);
  const Vec2 anchor = row_of(anchor_infos, space.anchor).place;
  const auto vector = [&](Vec2 value) {
    return Vec2{value.x, space.y_up ? 0 - value.y : value.y} * space.scale;
  };
  const auto placed = [&](const Box& given) {
    const Vec2 size = given.size * space.scale;
    return Box{origin + vector(given.at) - Vec2{anchor.x * size.x, anchor.y * size.y}, size,
               given.radius * space.scale};
  };
  if (logged.to) logged.to = placed({*logged.to, logged.to_size.value_or(logged.from.size)}).at;
  logged.from = placed(logged.from);
  logged.move = vector(logged.move);
  if (logged.wanted_size) logged.wanted_size = *logged.wanted_size * space.scale;
  if (logged.to_size) logged.to_size = *logged.to_size * space.scale;
  std::vector<Solid> solids;
  for (const Solid& solid : logged.solids.view())
    solids.push_back({placed(solid.box), vector(solid.move), solid.one_way, solid.id});
  logged.solids = std::move(solids);
  if (logged.tried) logged.tried = vector(*logged.tried);
  if (logged.last_velocity) logged.last_velocity = vector(*logged.last_velocity);
  return logged;
}

}  // namespace tilescope
