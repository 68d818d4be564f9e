/* Frozen: a plugin that uses every field of release 1's header, which lies beside it. */
#include <math.h>
#include <stdio.h>

#include "tilescope_plugin.h"

int32_t tilescope_plugin_version(void) {
  return TILESCOPE_PLUGIN_VERSION;
}

const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* result) {
  if (move->dx == 9) return "nine is too far";
  const int32_t cell[2] = {(int32_t)floor((move->x + move->w + move->dx - map->origin_x) / map->tile_w),
                           (int32_t)floor((move->y + move->h + move->dy - map->origin_y) / map->tile_h)};
  const unsigned flags = tilescope_cell(map, cell[0], cell[1]);
  result->tried_x = floor(result->tried_x);
  result->x = move->x + result->tried_x;
  result->y = move->y + result->tried_y;
  if ((flags & (TILESCOPE_WALL | TILESCOPE_ONE_WAY)) != 0 && (flags & TILESCOPE_UP) != 0) {
    result->y = map->origin_y + cell[1] * map->tile_h - move->h;
    result->blocked = TILESCOPE_DOWN;
  }
  result->state[0] += 1;
  result->state[TILESCOPE_STATE_SIZE - 1] += move->dx;
  if (result->note == NULL) return NULL;

  char text[200];
  // NOLINTNEXTLINE(*.insecureAPI.*): glibc has no snprintf_s
  snprintf(text, sizeof text, "%dx%d, outside %d, cells %u %u %u %u, here %u, state %g %g", map->cols,
           map->rows, map->solid_outside, map->cells[5], map->cells[11], map->cells[12],
           tilescope_cell(map, -1, 0), flags, result->state[0], result->state[TILESCOPE_STATE_SIZE - 1]);
  const double box[4] = {result->x, result->y, move->w, move->h};
  const double arrow[4] = {move->x, move->y, result->x, result->y};
  const tilescope_note note = {text, cell, box, arrow};
  result->note(result->notes, &note);
  return NULL;
}
