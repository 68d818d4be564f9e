/* All that a Tilescope plugin needs. Build a shared library that exports the first two functions at the end,
 * and name it as plugin:FILE. x grows right and y grows down; a box is its top-left corner and its size.
 *
 * Later versions only add fields to the ends of the structs that are not in arrays, so a built plugin keeps
 * working. */
#ifndef TILESCOPE_PLUGIN_H
#define TILESCOPE_PLUGIN_H

/* This is C, also when C++ includes it. NOLINTBEGIN(modernize-*) */
#include <stddef.h>
#include <stdint.h>

#define TILESCOPE_PLUGIN_VERSION 4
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

/* The kinds of step. A plugin gets a ride only if it knows "solids", and a resize only if it knows "sizes".
 */
enum {
  TILESCOPE_MOVE = 0,   /* The box moves, and every solid is still. */
  TILESCOPE_RIDE = 1,   /* Solids move, and carry or push the box, whose own move is zero. */
  TILESCOPE_RESIZE = 2, /* The box wants another size. */
  TILESCOPE_MIXED = 3   /* The box and solids both move, as in a game's log. */
};

typedef struct tilescope_point {
  double x, y;
} tilescope_point;

/* A convex polygon of 3 to 16 points, clockwise on the screen, in pixels from its cell's top-left corner. */
typedef struct tilescope_piece {
  const tilescope_point* points;
  int32_t point_count;
  int32_t one_way; /* Only its floors block, and only from above. */
} tilescope_piece;

typedef struct tilescope_shape {
  const char* name; /* Null for a whole tile. */
  const tilescope_piece* pieces;
  int32_t piece_count;
} tilescope_shape;

/* A rectangle off the grid: where it is as the step begins, and its own move in this step. */
typedef struct tilescope_solid {
  double x, y, w, h, dx, dy;
  int32_t one_way;
} tilescope_solid;

typedef struct tilescope_map {
  int32_t cols, rows;
  double tile_w, tile_h;
  double origin_x, origin_y;
  const uint8_t* cells; /* Row by row. */
  int32_t solid_outside;
  uint32_t revision; /* Changes whenever the map does. */
  /* tilescope_shape_at reads these. The first shape is a whole wall, and the last a whole one-way tile. */
  const uint16_t* placed; /* Row by row, the index of each wall's shape. Null if all are 0. */
  const tilescope_shape* shapes;
  int32_t shape_count;
} tilescope_map;

typedef struct tilescope_move {
  double x, y, w, h, dx, dy;
  int32_t drop; /* The box is dropping through one-way tiles. See tilescope_knows. */
  int32_t kind;
  const tilescope_solid* solids; /* Those near the box. */
  int32_t solid_count;
  double wanted_w, wanted_h; /* The size that a resize asks for; else w and h. */
  double radius;             /* Of the box's corners, if you know "round". w and h are its bounds. */
  const double* solid_radii; /* The radius of each solid. */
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
  int32_t grounded; /* 1 or 0, or -1 to say nothing. */
  /* Null when `note` is. Call it as result->read(result->notes, col, row, __FILE__, __LINE__) for each cell
   * that you look at. */
  void (*read)(void* notes, int32_t col, int32_t row, const char* file, int32_t line);
  double normal_x, normal_y; /* Of the ground that the box is on, or zeros to have it inferred. */
  double w, h;               /* The box's size; change them if you take the size that a resize asks for. */
  int32_t crushed;           /* Set it to 1 if a solid has pressed the box against something. */
} tilescope_result;

/* Any cell may be asked for. One outside the map has no direction bits. */
static inline unsigned tilescope_cell(const tilescope_map* map, int64_t col, int64_t row) {
  if (col < 0 || row < 0 || col >= map->cols || row >= map->rows)
    return map->solid_outside != 0 ? TILESCOPE_WALL : 0;
  return map->cells[row * map->cols + col];
}

/* What fills a cell: its shape, or a square for a whole tile. For an empty cell it is null. */
static inline const tilescope_shape* tilescope_shape_at(const tilescope_map* map, int64_t col, int64_t row) {
  const unsigned cell = tilescope_cell(map, col, row);
  if ((cell & TILESCOPE_ONE_WAY) != 0) return &map->shapes[map->shape_count - 1];
  if ((cell & TILESCOPE_WALL) == 0) return NULL;
  if (!map->placed || col < 0 || row < 0 || col >= map->cols || row >= map->rows) return &map->shapes[0];
  return &map->shapes[map->placed[row * map->cols + col]];
}

/* Return TILESCOPE_PLUGIN_VERSION. */
TILESCOPE_EXPORT int32_t tilescope_plugin_version(void);
/* Return null, or a message that makes the move invalid. */
TILESCOPE_EXPORT const char* tilescope_step(const tilescope_map* map, const tilescope_move* move,
                                            tilescope_result* result);

/* Optional. Return what you heed, of "drop,shapes,solids,sizes,round". For shapes without slopes, say
 * "rectangles". */
TILESCOPE_EXPORT const char* tilescope_knows(void);
/* Optional. Return what your game does on purpose, such as "skin=0.1,numbers=float32". */
TILESCOPE_EXPORT const char* tilescope_habits(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
