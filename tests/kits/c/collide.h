// The game's collision code. The planted bug: y is tested at the old x.
#ifndef COLLIDE_H
#define COLLIDE_H

#include <math.h>
#include <stdlib.h>

enum { TILE = 16 };

typedef struct {
  double x, y, w, h;
} Box;

typedef int (*IsWall)(const void* level, int col, int row);

static int hits(const Box* box, IsWall is_wall, const void* level) {
  const int top = (int)floor(box->y / TILE);
  const int bottom = (int)ceil((box->y + box->h) / TILE) - 1;
  const int left = (int)floor(box->x / TILE);
  const int right = (int)ceil((box->x + box->w) / TILE) - 1;
  for (int row = top; row <= bottom; ++row) {
    if (is_wall(level, left, row) || is_wall(level, right, row)) return 1;
  }
  return 0;
}

static double flush_with_wall(double at, double size, double move) {
  return move > 0 ? floor((at + size) / TILE) * TILE - size : ceil(at / TILE) * TILE;
}

static Box collide(Box box, double dx, double dy, IsWall is_wall, const void* level) {
  Box across = {box.x + dx, box.y, box.w, box.h};
  if (hits(&across, is_wall, level)) across.x = flush_with_wall(across.x, box.w, dx);
  Box down = {getenv("MENDED") ? across.x : box.x, box.y + dy, box.w, box.h};
  if (hits(&down, is_wall, level)) down.y = flush_with_wall(down.y, box.h, dy);
  box.x = across.x;
  box.y = down.y;
  return box;
}

#endif
