/* All that a Tilescope plugin needs. Build a shared library that exports the two functions at the end, and
 * name it as plugin:FILE. x grows right and y grows down; a box is its top-left corner and its size.
 *
 * Later versions only add fields to the ends of these structs, so a built plugin keeps working. */
#ifndef TILESCOPE_PLUGIN_H
#define TILESCOPE_PLUGIN_H

/* This is C, also when C++ includes it. NOLINTBEGIN(modernize-*) */
#include <stdint.h>

#define TILESCOPE_PLUGIN_VERSION 1
#define TILESCOPE_STATE_SIZE 8

#ifdef _WIN32
#define TILESCOPE_EXPORT __declspec(dllexport)
#else
#define TILESCOPE_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The bits of a cell. The first four are also the top, bottom, left and right side of a box. */
enum {
  TILESCOPE_UP = 1,
  TILESCOPE_DOWN = 2,
  TILESCOPE_LEFT = 4,
  TILESCOPE_RIGHT = 8,
  TILESCOPE_ONE_WAY = 16,
  TILESCOPE_WALL = 128
};

typedef struct tilescope_map {
  int32_t cols, rows;
  double tile_w, tile_h;
  double origin_x, origin_y;
  const uint8_t* cells; /* Row by row. */
  int32_t solid_outside;
  uint32_t revision; /* Changes whenever the map does. */
} tilescope_map;

typedef struct tilescope_move {
  double x, y, w, h, dx, dy;
} tilescope_move;

/* Shown in the lane and the Why panel. Any pointer may be null. */
typedef struct tilescope_note {
  const char* text;
  const int32_t* cell; /* col, row */
  const double* box;   /* x, y, w, h */
  const double* arrow; /* x1, y1, x2, y2 */
} tilescope_note;

typedef struct tilescope_result {
  double x, y;             /* Set these. The rest is optional. */
  double tried_x, tried_y; /* The move; change them if you tried another. */
  int32_t blocked;         /* Sides, or -1 to have them inferred. */
  /* Zeros at first, then what you left here on this box's last step. */
  double state[TILESCOPE_STATE_SIZE];
  /* Null unless this frame is on show. Call it as result->note(result->notes, &note). */
  void (*note)(void* notes, const tilescope_note* note);
  void* notes;
} tilescope_result;

/* Any cell may be asked for. One outside the map has no direction bits. */
static inline unsigned tilescope_cell(const tilescope_map* map, int64_t col, int64_t row) {
  if (col < 0 || row < 0 || col >= map->cols || row >= map->rows)
    return map->solid_outside != 0 ? TILESCOPE_WALL : 0;
  return map->cells[row * map->cols + col];
}

/* Return TILESCOPE_PLUGIN_VERSION. */
TILESCOPE_EXPORT int32_t tilescope_plugin_version(void);
/* Return null, or a message that makes the move invalid. */
TILESCOPE_EXPORT const char* tilescope_step(const tilescope_map* map, const tilescope_move* move,
                                            tilescope_result* result);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
