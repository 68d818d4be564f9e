// The game's collision code as a `plugin:` solver. The kit is included to show that their names differ.
#include <tilescope_plugin.h>

#include "collide.h"
#include "tilescope.h"

static int is_wall(const void* map, int col, int row) {
  return (tilescope_cell(map, col, row) & TILESCOPE_WALL) != 0;
}

int32_t tilescope_plugin_version(void) {
  return TILESCOPE_PLUGIN_VERSION;
}

const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* result) {
  const Box box = collide((Box){move->x, move->y, move->w, move->h}, move->dx, move->dy, is_wall, map);
  result->x = box.x;
  result->y = box.y;
  return NULL;
}
