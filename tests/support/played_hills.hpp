// A scene in which boxes run, jump and crouch among slopes, crates and moving platforms.
#pragma once

#include "base/random.hpp"
#include "scene/scene.hpp"
#include "scene/shapes.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope::testing {

/// Ground that rises and falls by the stock slopes, under a one-way ramp and a scattering of any shapes.
inline Map hills_map(Random& random, const Layout& layout) {
  const Cell size{30, 12};
  Map map(size, layout);
  const auto place = [&](Cell cell, const char* name) { map.place(cell, intern(map, stock_shape(name))); };
  Index ground = 9;
  for (Index col = 0; col < size.x; ++col) {
    const std::int64_t choice = random.below(6);
    const bool rises = choice < 2 && ground > 7;
    const bool falls = choice > 3 && ground < 11;
    const bool is_gentle = (rises || falls) && choice % 2 == 0;
    if (rises) place({col, ground - 1}, is_gentle ? "up-low" : "up45");
    if (rises && is_gentle) place({col + 1, ground - 1}, "up-high");
    if (falls) place({col, ground}, is_gentle ? "down-high" : "down45");
    if (falls && is_gentle) place({col + 1, ground}, "down-low");
    const Span columns{col, is_gentle ? col + 1 : col};
    for_each_cell({columns, {falls ? ground + 1 : ground, size.y - 1}},
                  [&](Cell cell) { map.set(cell, Tile::solid); });
    ground += falls ? 1 : rises ? -1 : 0;
    col = columns.last;
  }
  for (Index step = 0; step < 3; ++step) place({10 + step, 6 - step}, "one-way-up45");
  for (int count = 0; count < 14; ++count)
    map.place({random.below(size.x), 2 + random.below(6)}, intern(map, random.pick(stock_shapes())));
  return map;
}

inline std::vector<SceneSolid> hills_solids(Random& random, Vec2 origin) {
  std::vector<SceneSolid> solids;
  for (int index = 0; index < 8; ++index) {
    const Vec2 at = origin + Vec2{60 * index + random.between(0, 20), random.between(70, 130)};
    SceneSolid& solid = solids.emplace_back(SceneSolid{unused_solid_name(solids),
                                                       {at, {random.between(20, 44), random.between(4, 12)}},
                                                       random.chance(0.5)});
    if (index % 4 == 0) continue;
    const Vec2 move{index % 4 != 1 ? random.between(-1, 1) : 0, index % 4 != 2 ? random.between(-1, 1) : 0};
    std::vector<Vec2> moves(40, move);
    moves.resize(80, move * -1);
    solid.moves = std::move(moves);
    solid.loop = true;
  }
  return solids;
}

inline Scene played_hills(std::uint64_t seed, std::size_t boxes, std::size_t frames) {
  Random random(seed);
  const Layout layout{.origin = {-100.25, 7}, .solid_outside = true};
  Scene scene;
  scene.map = share(hills_map(random, layout));
  scene.solids = hills_solids(random, layout.origin);
  while (scene.boxes.size() < boxes) {
    const Box box{layout.origin + Vec2{random.between(0, 460), random.between(0, 120)},
                  {random.between(6, 18), random.between(14, 26)}};
    if (!is_free(*scene.map, box) || !scene.solids.in(*scene.map, box, 0).empty()) continue;
    std::vector<Keys> keys;
    std::vector<WantedSize> sizes;
    while (keys.size() < frames) {
      const unsigned held = random.pick(std::array{0U, bit(Direction::left), bit(Direction::right)}) |
                            (random.chance(0.3) ? jump_key : 0U) |
                            (random.chance(0.1) ? bit(Direction::down) : 0U);
      sizes.push_back({keys.size() + 1, random.chance(0.3) ? Vec2{box.size.x + 3, 9} : box.size});
      keys.resize(std::min(frames, keys.size() + 25), static_cast<Keys>(held));
    }
    scene.boxes.push_back({.name = std::to_string(scene.boxes.size()),
                           .box = box,
                           .drive = Played{{}, std::move(keys)},
                           .sizes = sizes});
  }
  return scene;
}

}  // namespace tilescope::testing
