// One Box2D 2.4 step of a dynamic box, with no rotation, friction or gravity, among one static box a tile.
//
// c++ -O2 -shared -fPIC -Iplugin examples/engines/box2d.cpp -o box2d.so -lbox2d
// tilescope hunt --size 12x24 --speed 4 --moves 20000 --solver plugin:box2d.so

#include <box2d/box2d.h>
#include <tilescope_plugin.h>

#include <cmath>
#include <cstdint>

namespace {

constexpr double pixels_per_metre = 16;
constexpr float steps_per_second = 60;

b2Vec2 metres(double x, double y) {
  return {static_cast<float>(x / pixels_per_metre), static_cast<float>(y / pixels_per_metre)};
}

b2Body* add_box(b2World& world, b2BodyType type, double x, double y, double w, double h) {
  b2BodyDef definition;
  definition.type = type;
  definition.position = metres(x + w / 2, y + h / 2);
  definition.fixedRotation = true;
  const b2Vec2 half = metres(w / 2, h / 2);
  b2PolygonShape shape;
  shape.SetAsBox(half.x, half.y);
  b2Body* body = world.CreateBody(&definition);
  body->CreateFixture(&shape, 1)->SetFriction(0);
  return body;
}

int64_t cell_at(double offset, double tile) {
  return static_cast<int64_t>(std::floor(offset / tile));
}

// Adds the tiles that one step can reach. A one-way tile is left out unless the box starts above it.
void add_tiles(b2World& world, const tilescope_map& map, const tilescope_move& move) {
  const double travel = std::fmin(std::hypot(move.dx, move.dy), b2_maxTranslation * pixels_per_metre);
  const double reach = travel + pixels_per_metre;  // A metre more, for the skin and for being pushed out.
  const int64_t first_col = cell_at(move.x - reach - map.origin_x, map.tile_w);
  const int64_t last_col = cell_at(move.x + move.w + reach - map.origin_x, map.tile_w);
  const int64_t first_row = cell_at(move.y - reach - map.origin_y, map.tile_h);
  const int64_t last_row = cell_at(move.y + move.h + reach - map.origin_y, map.tile_h);
  for (int64_t row = first_row; row <= last_row; ++row) {
    const double top = map.origin_y + static_cast<double>(row) * map.tile_h;
    const bool above = move.y + move.h <= top + b2_linearSlop * pixels_per_metre;
    for (int64_t col = first_col; col <= last_col; ++col) {
      const double left = map.origin_x + static_cast<double>(col) * map.tile_w;
      const unsigned cell = tilescope_cell(&map, col, row);
      if ((cell & TILESCOPE_WALL) != 0 || (above && (cell & TILESCOPE_ONE_WAY) != 0))
        add_box(world, b2_staticBody, left, top, map.tile_w, map.tile_h);
    }
  }
}

}  // namespace

int32_t tilescope_plugin_version() {
  return TILESCOPE_PLUGIN_VERSION;
}

const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* result) {
  b2World world({0, 0});  // A new one each time, so that no contact outlives its move.
  add_tiles(world, *map, *move);
  b2Body* body = add_box(world, b2_dynamicBody, move->x, move->y, move->w, move->h);
  body->SetLinearVelocity(steps_per_second * metres(move->dx, move->dy));
  world.Step(1 / steps_per_second, 8, 3);  // The iterations that the manual suggests.
  result->x = body->GetPosition().x * pixels_per_metre - move->w / 2;
  result->y = body->GetPosition().y * pixels_per_metre - move->h / 2;
  return nullptr;
}
