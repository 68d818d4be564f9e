/* The built-in `axis` solver as a plugin: move on x and push out, then the same on y.
 * Build it: cc -O2 -shared -fPIC -I../../plugin axis.c -o axis.so -lm */
#include <math.h>
#include <stddef.h>
#include <tilescope_plugin.h>

enum { X, Y, MOST_TILES = 1024 };

typedef struct {
  double edge; /* On the axis of the pass. */
  double area;
  int one_way;
} Hit;

static double shared_length(double at, double size, double edge, double tile) {
  return (at + size < edge + tile ? at + size : edge + tile) - (at > edge ? at : edge);
}

/* Returns 0 if the box overlaps too many tiles. */
static int push_out(const tilescope_map* map, double at[2], const double size[2], int axis,
                    double start_bottom) {
  const double tile[2] = {map->tile_w, map->tile_h};
  Hit hits[MOST_TILES];
  int count = 0;
  for (int64_t row = (int64_t)floor((at[Y] - map->origin_y) / tile[Y]);
       map->origin_y + (double)row * tile[Y] < at[Y] + size[Y]; ++row) {
    for (int64_t col = (int64_t)floor((at[X] - map->origin_x) / tile[X]);
         map->origin_x + (double)col * tile[X] < at[X] + size[X]; ++col) {
      const double edge[2] = {map->origin_x + (double)col * tile[X], map->origin_y + (double)row * tile[Y]};
      const unsigned cell = tilescope_cell(map, col, row);
      const int one_way = axis == Y && (cell & TILESCOPE_ONE_WAY) && start_bottom <= edge[Y];
      if (!one_way && !(cell & TILESCOPE_WALL)) continue;
      if (count == MOST_TILES) return 0;
      const double area =
          shared_length(at[X], size[X], edge[X], tile[X]) * shared_length(at[Y], size[Y], edge[Y], tile[Y]);
      int place = count++;
      for (; place > 0 && hits[place - 1].area < area; --place) hits[place] = hits[place - 1];
      hits[place] = (Hit){edge[axis], area, one_way};
    }
  }
  for (const Hit* hit = hits; hit < hits + count; ++hit) {
    if (shared_length(at[axis], size[axis], hit->edge, tile[axis]) <= 0) continue;
    const int before = hit->one_way || at[axis] + size[axis] / 2 < hit->edge + tile[axis] / 2;
    at[axis] = before ? hit->edge - size[axis] : hit->edge + tile[axis];
  }
  return 1;
}

int32_t tilescope_plugin_version(void) {
  return TILESCOPE_PLUGIN_VERSION;
}

const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* result) {
  const double size[2] = {move->w, move->h};
  const double by[2] = {move->dx, move->dy};
  double at[2] = {move->x, move->y};
  for (int axis = X; axis <= Y; ++axis) {
    at[axis] += by[axis];
    if (!push_out(map, at, size, axis, move->y + move->h)) return "the box overlaps more than 1024 tiles";
    if (axis == X && result->note) {
      const double box[4] = {at[X], at[Y], size[X], size[Y]};
      const tilescope_note note = {"After the x pass", NULL, box, NULL};
      result->note(result->notes, &note);
    }
  }
  result->x = at[X];
  result->y = at[Y];
  return NULL;
}
