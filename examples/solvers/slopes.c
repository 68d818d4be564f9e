/* A plugin that walks slopes, rides platforms and crouches. slopes.lua and slopes.py do the same.
 * Build it: cc -O2 -shared -fPIC -I../../plugin slopes.c -o slopes.so -lm
 *
 * Each piece and solid becomes an obstacle: the positions at which the box would overlap it. The box is then
 * a point, which moves on x and then on y. */
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <tilescope_plugin.h>

enum { X, Y, MOST_POINTS = 16, MOST_CONTACTS = 256 };
/* In pixels. A box that is no deeper than this in an obstacle only touches it. */
static const double epsilon = 1e-5;
/* The steepest gradient that is walked. Points are rounded, so it is a little over 1. */
static const double walk_gradient = 1 + 1.0 / 64;

typedef struct {
  double on[2];
} Pair;

typedef struct {
  Pair at, size;
} Box;

/* A position p is behind it if dot(normal, p) < offset. */
typedef struct {
  Pair normal;
  double offset;
  Pair foot; /* Of a slope, its lower end. */
} Face;

typedef struct {
  Face faces[MOST_POINTS + 4];
  int face_count;
  Pair low, high;
  Pair tip; /* The piece's highest point, unless its top is flat. */
  bool has_tip, one_way;
} Obstacle;

typedef struct {
  const Obstacle* obstacle; /* Null if nothing is hit. */
  double order, time;
  Pair normal;
} Hit;

typedef struct {
  const tilescope_map* map;
  const tilescope_move* move;
  Pair solids_moved; /* On each axis, 1 once the solids have made their moves on it, and 0 until then. */
  Obstacle* obstacles;
  size_t count, capacity;
  bool is_out_of_memory;
} World;

static Pair pair(double x, double y) {
  return (Pair){{x, y}};
}
static Pair along(int axis, double distance) {
  return axis == X ? pair(distance, 0) : pair(0, distance);
}
static Pair moved(Pair at, Pair move, double time) {
  return pair(at.on[X] + move.on[X] * time, at.on[Y] + move.on[Y] * time);
}
static double dot(Pair a, Pair b) {
  return a.on[X] * b.on[X] + a.on[Y] * b.on[Y];
}
static bool is_steep(Pair normal) {
  return fabs(normal.on[X]) > walk_gradient * fabs(normal.on[Y]);
}
static bool is_walkable(Pair normal) {
  return normal.on[Y] < 0 && !is_steep(normal);
}

/* The piece's points are counted from `corner`. */
static Obstacle obstacle_of(const tilescope_piece* piece, Pair corner, Pair size) {
  Obstacle made = {
      .low = {{HUGE_VAL, HUGE_VAL}}, .high = {{-HUGE_VAL, -HUGE_VAL}}, .one_way = piece->one_way != 0};
  const int count = piece->point_count;
  for (int index = 0; index < count; ++index) {
    const tilescope_point before = piece->points[(index + count - 1) % count];
    const tilescope_point here = piece->points[index];
    const tilescope_point after = piece->points[(index + 1) % count];
    const Pair point = moved(corner, pair(here.x, here.y), 1);
    for (int axis = X; axis <= Y; ++axis) {
      made.low.on[axis] = fmin(made.low.on[axis], point.on[axis] - size.on[axis]);
      made.high.on[axis] = fmax(made.high.on[axis], point.on[axis]);
    }
    if (here.y < fmin(before.y, after.y)) {
      made.tip = point;
      made.has_tip = true;
    }
    const Pair edge = pair(after.x - here.x, after.y - here.y);
    if (edge.on[X] == 0 || edge.on[Y] == 0) continue;
    const double length = sqrt(dot(edge, edge));
    const Pair normal = pair(edge.on[Y] / length, -edge.on[X] / length);
    const Pair touching = pair(normal.on[X] < 0 ? size.on[X] : 0, normal.on[Y] < 0 ? size.on[Y] : 0);
    made.faces[made.face_count++] = (Face){normal, dot(normal, point) - dot(normal, touching),
                                           moved(point, edge, edge.on[Y] > 0 ? 1 : 0)};
  }
  for (int axis = X; axis <= Y; ++axis) {
    made.faces[made.face_count++] = (Face){.normal = along(axis, -1), .offset = -made.low.on[axis]};
    made.faces[made.face_count++] = (Face){.normal = along(axis, 1), .offset = made.high.on[axis]};
  }
  return made;
}

static Obstacle obstacle_of_solid(const tilescope_solid* solid, Pair solids_moved, Pair size) {
  const tilescope_point points[] = {{0, 0}, {solid->w, 0}, {solid->w, solid->h}, {0, solid->h}};
  const tilescope_piece piece = {points, 4, solid->one_way};
  const Pair at = pair(solid->x + solid->dx * solids_moved.on[X], solid->y + solid->dy * solids_moved.on[Y]);
  return obstacle_of(&piece, at, size);
}

static bool is_dropped_through(const World* world, const Obstacle* obstacle) {
  return obstacle->one_way && world->move->drop != 0;
}

static void add(World* world, Obstacle obstacle) {
  if (is_dropped_through(world, &obstacle) || world->is_out_of_memory) return;
  if (world->count == world->capacity) {
    world->capacity = 2 * world->capacity + 16;
    Obstacle* grown = realloc(world->obstacles, world->capacity * sizeof obstacle);
    world->is_out_of_memory = grown == NULL;
    if (grown == NULL) return;
    world->obstacles = grown;
  }
  world->obstacles[world->count++] = obstacle;
}

/* Starts the list of obstacles afresh, with those of the map within `reach` of the box. */
static void gather_map(World* world, Box box, double reach) {
  const tilescope_map* map = world->map;
  const Pair origin = pair(map->origin_x, map->origin_y);
  const Pair tile = pair(map->tile_w, map->tile_h);
  int64_t first[2];
  int64_t last[2];
  for (int axis = X; axis <= Y; ++axis) {
    const double low = box.at.on[axis] - origin.on[axis];
    first[axis] = (int64_t)floor((low - reach) / tile.on[axis]);
    last[axis] = (int64_t)floor((low + box.size.on[axis] + reach) / tile.on[axis]);
  }
  world->count = 0;
  for (int64_t row = first[Y]; row <= last[Y]; ++row) {
    for (int64_t col = first[X]; col <= last[X]; ++col) {
      const tilescope_shape* shape = tilescope_shape_at(map, col, row);
      const Pair corner = moved(origin, pair((double)col * tile.on[X], (double)row * tile.on[Y]), 1);
      for (int index = 0; shape && index < shape->piece_count; ++index)
        add(world, obstacle_of(&shape->pieces[index], corner, box.size));
    }
  }
}

static void gather_all(World* world, Box box, double reach) {
  gather_map(world, box, reach);
  for (int index = 0; index < world->move->solid_count; ++index)
    add(world, obstacle_of_solid(&world->move->solids[index], world->solids_moved, box.size));
}

/* Where a move enters an obstacle, by Cyrus and Beck's clipping. The faces are taken `epsilon` farther in, so
 * a seam stops nothing, and at a corner the face that is met more gently wins. */
static Hit entry(const Obstacle* obstacle, Pair at, Pair move) {
  const Hit none = {.order = HUGE_VAL, .time = 1};
  const Face* met = NULL;
  double enter = -HUGE_VAL;
  double leave = HUGE_VAL;
  for (const Face* face = obstacle->faces; face < obstacle->faces + obstacle->face_count; ++face) {
    const double distance = dot(face->normal, at) - face->offset;
    const double speed = dot(face->normal, move);
    if (speed == 0 && distance > -epsilon) return none;
    if (speed > 0) leave = fmin(leave, (distance + epsilon) / -speed);
    if (speed < 0 && (distance + epsilon) / -speed > enter) {
      enter = (distance + epsilon) / -speed;
      met = face;
    }
  }
  if (!met || enter >= fmin(leave, 1) || leave <= 0) return none;
  const double gap = dot(met->normal, at) - met->offset;
  if (gap < -2 * epsilon || (obstacle->one_way && met->normal.on[Y] >= 0)) return none;
  return (Hit){obstacle, enter, fmax(gap, 0) / -dot(met->normal, move), met->normal};
}

/* The tip of a one-way slope is no ledge if the ramp goes on from there. */
static bool is_within_ramp(const World* world, Hit hit) {
  if (!hit.obstacle->one_way || !hit.obstacle->has_tip || hit.normal.on[X] != 0) return false;
  for (size_t index = 0; index < world->count; ++index) {
    const Obstacle* other = &world->obstacles[index];
    for (const Face* face = other->faces; face < other->faces + other->face_count; ++face) {
      const Pair off = moved(face->foot, hit.obstacle->tip, -1);
      const bool is_ramp = other->one_way && face->normal.on[X] != 0 && face->normal.on[Y] < 0;
      if (is_ramp && dot(off, off) < epsilon * epsilon) return true;
    }
  }
  return false;
}

static Hit cast(const World* world, Pair at, Pair move) {
  Hit first = {.order = HUGE_VAL, .time = 1};
  for (size_t index = 0; index < world->count; ++index) {
    const Hit hit = entry(&world->obstacles[index], at, move);
    if (hit.obstacle && hit.order < first.order && !is_within_ramp(world, hit)) first = hit;
  }
  return first;
}

/* The normal of what the box stands on, or zeros. */
static Pair ground_under(const World* world, Pair at) {
  return cast(world, at, pair(0, 4 * epsilon)).normal;
}

/* On x the box climbs walkable floors, and on y it slides along steep slopes. */
static bool follows(int axis, Pair normal) {
  return axis == X ? is_walkable(normal) : is_steep(normal) && normal.on[Y] != 0;
}

static Pair go(const World* world, Pair at, int axis, double distance) {
  const int across = X + Y - axis;
  const double goal = at.on[axis] + distance;
  Hit slope = {.obstacle = NULL};
  for (int contact = 0; contact < MOST_CONTACTS; ++contact) {
    Pair move = along(axis, goal - at.on[axis]);
    if (slope.obstacle) {
      /* Follow it only to its end, or the box would fly off there. */
      const double aside = -move.on[axis] * slope.normal.on[axis] / slope.normal.on[across];
      const Pair end = aside < 0 ? slope.obstacle->low : slope.obstacle->high;
      const double part = fmin(1, (end.on[across] - at.on[across]) / aside);
      move.on[axis] *= part;
      move.on[across] = aside * part;
    }
    const Hit hit = cast(world, at, move);
    at = moved(at, move, hit.time);
    if (hit.obstacle ? !follows(axis, hit.normal) : !slope.obstacle) break;
    slope = hit;
  }
  return at;
}

/* Keeps a box that has walked from `start` to `at` on the ground. A floor below is the same ground, and not
 * the foot of a ledge, if the box could walk back from there. */
static Pair stick(const World* world, Pair start, Pair at) {
  const double walked = at.on[X] - start.on[X];
  const Pair drop = pair(0, start.on[Y] - at.on[Y] + fabs(walked) * walk_gradient + 4 * epsilon);
  const Hit hit = cast(world, at, drop);
  if (!is_walkable(hit.normal)) return at;
  const Pair landed = moved(at, drop, hit.time);
  const Pair back = go(world, landed, X, -walked);
  return fabs(back.on[X] - start.on[X]) < epsilon && back.on[Y] < start.on[Y] + 4 * epsilon ? landed : at;
}

/* Returns the normal of the ground that the box ends on, or zeros. */
static Pair walk(World* world, Box* box, Pair move) {
  gather_all(world, *box, fabs(move.on[X]) * walk_gradient + fabs(move.on[Y]) + 4 * epsilon);
  Pair at = go(world, box->at, X, move.on[X]);
  if (move.on[Y] >= 0 && is_walkable(ground_under(world, box->at))) at = stick(world, box->at, at);
  box->at = go(world, at, Y, move.on[Y]);
  const Pair normal = ground_under(world, box->at);
  return move.on[Y] >= 0 && is_walkable(normal) ? normal : pair(0, 0);
}

/* How far a solid's move on one axis pushes the box. It is 0 if it does not. */
static double push_of(const World* world, const tilescope_solid* solid, Box box, int axis) {
  const Obstacle obstacle = obstacle_of_solid(solid, world->solids_moved, box.size);
  const double distance = pair(solid->dx, solid->dy).on[axis];
  if (is_dropped_through(world, &obstacle)) return 0;
  /* Seen from the solid, the box comes toward it. */
  return distance * (1 - entry(&obstacle, box.at, along(axis, -distance)).time);
}

/* Moves the solids on one axis, and the box with them. Returns whether it is crushed. */
static bool ride_on(World* world, Box* box, int axis, double carry) {
  const tilescope_solid* solids = world->move->solids;
  double least = -HUGE_VAL;
  double most = HUGE_VAL;
  for (int index = 0; index < world->move->solid_count; ++index) {
    const double push = push_of(world, &solids[index], *box, axis);
    if (push > 0) least = fmax(least, push);
    if (push < 0 && solids[index].one_way == 0) most = fmin(most, push);
    if (push < 0) carry = fmin(carry, push);
  }
  const double distance = fmin(fmax(carry, least), most);
  Pair after = world->solids_moved;
  after.on[axis] = 1;
  gather_map(world, *box, fabs(distance) * walk_gradient + epsilon);
  for (int index = 0; index < world->move->solid_count; ++index) {
    if (push_of(world, &solids[index], *box, axis) == 0)
      add(world, obstacle_of_solid(&solids[index], after, box->size));
  }
  world->solids_moved = after;
  const double start = box->at.on[axis];
  box->at = go(world, box->at, axis, distance);
  const double gone = box->at.on[axis] - start;
  return gone < least - 2 * epsilon || gone > most + 2 * epsilon;
}

static bool ride(World* world, Box* box) {
  Pair carry = pair(0, 0);
  for (int index = 0; index < world->move->solid_count && dot(carry, carry) == 0; ++index) {
    const tilescope_solid* solid = &world->move->solids[index];
    world->count = 0;
    add(world, obstacle_of_solid(solid, world->solids_moved, box->size));
    if (is_walkable(ground_under(world, box->at))) carry = pair(solid->dx, solid->dy);
  }
  return ride_on(world, box, X, carry.on[X]) || ride_on(world, box, Y, carry.on[Y]);
}

static bool holds(const Obstacle* obstacle, Pair at) {
  for (const Face* face = obstacle->faces; face < obstacle->faces + obstacle->face_count; ++face) {
    if (dot(face->normal, at) - face->offset > -epsilon) return false;
  }
  return !obstacle->one_way;
}

/* Keeps the middle of the feet where it is, and keeps the old size if there is no room for the new one. */
static Box resized(World* world, Box box, Pair size) {
  const Pair lost = moved(box.size, size, -1);
  const Box wanted = {moved(box.at, pair(lost.on[X] / 2, lost.on[Y]), 1), size};
  gather_all(world, wanted, 0);
  for (size_t index = 0; index < world->count; ++index) {
    if (holds(&world->obstacles[index], wanted.at)) return box;
  }
  return wanted;
}

int32_t tilescope_plugin_version(void) {
  return TILESCOPE_PLUGIN_VERSION;
}
const char* tilescope_knows(void) {
  return "drop,shapes,solids,sizes";
}
const char* tilescope_habits(void) {
  return "promises=pace+hold+stick";
}

const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* result) {
  World world = {.map = map, .move = move};
  Box box = {pair(move->x, move->y), pair(move->w, move->h)};
  const bool is_mixed = move->kind == TILESCOPE_MIXED;
  if (move->kind == TILESCOPE_RESIZE) box = resized(&world, box, pair(move->wanted_w, move->wanted_h));
  if (move->kind == TILESCOPE_RIDE || is_mixed) result->crushed = ride(&world, &box);
  if (move->kind == TILESCOPE_MOVE || (is_mixed && result->crushed == 0)) {
    const Pair normal = walk(&world, &box, pair(move->dx, move->dy));
    result->normal_x = normal.on[X];
    result->normal_y = normal.on[Y];
  }
  result->x = box.at.on[X];
  result->y = box.at.on[Y];
  result->w = box.size.on[X];
  result->h = box.size.on[Y];
  free(world.obstacles);
  return world.is_out_of_memory ? "out of memory" : NULL;
}
