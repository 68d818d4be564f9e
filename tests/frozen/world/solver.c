/* Frozen: a plugin that reads and writes every field for shapes, solids and sizes. It is no sound solver. */
#include "tilescope_plugin.h"

int32_t tilescope_plugin_version(void) {
  return TILESCOPE_PLUGIN_VERSION;
}
const char* tilescope_knows(void) {
  return "shapes,solids,sizes";
}

const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* result) {
  const tilescope_shape* slope = tilescope_shape_at(map, 2, 1);
  const tilescope_piece* piece = &slope->pieces[slope->piece_count - 1];
  if (slope->name[0] != 'r' || piece->point_count != 3 || piece->one_way != 0) return "the slope is wrong";
  if (tilescope_shape_at(map, 0, 1)->pieces[0].one_way == 0 || tilescope_shape_at(map, 0, 2)->name)
    return "a whole tile is wrong";
  result->x = move->x + move->dx;
  result->y = move->y + move->h - move->wanted_h;
  result->w = move->wanted_w;
  result->h = move->wanted_h;
  if (move->kind == TILESCOPE_RIDE) {
    const tilescope_solid* lift = &move->solids[move->solid_count - 1];
    result->x += lift->dx;
    result->y = lift->y + lift->dy - move->h;
    result->crushed = lift->one_way != 0 && lift->x + lift->w + lift->h > 128;
  }
  result->normal_x = piece->points[0].y - piece->points[1].y;
  result->normal_y = piece->points[0].x - piece->points[1].x;
  return NULL;
}
