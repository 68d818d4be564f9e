// Tilescope's kit for C99 and C++. It logs the map and each move to tilescope.jsonl. Add three lines:
//
//   #include "tilescope.h"
//   tilescope_log scope = tilescope_log_open(cols, rows, 16, 16, cell_at, &level, NULL);
//   tilescope_log_move(&scope, x, y, w, h, dx, dy, new_x, new_y, NULL);  // after your collision code
//
// Your `int cell_at(const void* level, int col, int row)` says what a cell is: 1 or '#' for a wall,
// '-' for one-way, 0 or '.' for air. Play, and run:
//
//   tilescope judge tilescope.jsonl

#ifndef TILESCOPE_KIT_H
#define TILESCOPE_KIT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <share.h>
#endif

// One log, for one thread. If it is zeroed, closed or has failed, every call on it does nothing.
typedef struct {
  FILE* file;
  int has_velocity;  // For the next move.
  double vx, vy;
} tilescope_log;

// Counts from 0. An answer other than 0, 1, '.', '#' and '-' is a cell near which nothing is judged.
typedef int (*tilescope_log_cell)(const void* level, int col, int row);

// More about a map. Zero is the default of each field.
typedef struct {
  const char* level;          // Its name.
  double origin_x, origin_y;  // The top-left corner of the first cell.
  int solid_outside;
  const char* anchor;  // The point of a box that x and y give: "top-left", "center" or "feet".
  int y_up;            // Row 0 is still the top one.
  const char* habits;  // A JSON object, such as "{\"numbers\": \"float32\"}".
  double tolerance;
} tilescope_log_options;

// One of the game's own values: `text`, or `number` if that is null.
typedef struct {
  const char* name;
  double number;
  const char* text;
} tilescope_log_value;

// A rectangle off the grid, where it is as the step begins, and its move in that step.
typedef struct {
  double x, y, w, h, dx, dy;
  int one_way;
  double radius;
} tilescope_log_solid;

// More about a move. Zero is the default of each field.
typedef struct {
  const char* box;   // Its name.
  const char* skip;  // Why this move must not be judged.
  const tilescope_log_value* values;
  int value_count;
  const tilescope_log_solid* solids;
  int solid_count;
  int ignore_one_way, crushed;
  long frame;
  double radius;  // Of the box's corners. Half its shorter side makes a circle or a capsule.
  int solid;      // The box blocks the other boxes.
} tilescope_log_extras;

// Only the names with tilescope_log are for the game. Each writer first puts `before` as it is.

static inline void tilescope_put_number(FILE* file, const char* before, double number) {
  char text[48];
  snprintf(text, sizeof text, "%.17g", number);
  fputs(before, file);
  if (strpbrk(text, "nN#")) {  // NaN or infinity. Unlike isfinite, this survives -ffast-math.
    fputs("null", file);
    return;
  }
  // The locale's decimal mark, which may be several bytes, lies between the first digits and the next.
  const size_t whole = strspn(text, "0123456789e+-");
  fwrite(text, 1, whole, file);
  if (text[whole]) fprintf(file, ".%s", text + whole + strcspn(text + whole, "0123456789"));
}

static inline void tilescope_put_pair(FILE* file, const char* before, double x, double y) {
  fputs(before, file);
  tilescope_put_number(file, "[", x);
  tilescope_put_number(file, ",", y);
  fputc(']', file);
}

// Writes nothing at all for a null text.
static inline void tilescope_put_text(FILE* file, const char* before, const char* text) {
  if (!text) return;
  fprintf(file, "%s\"", before);
  for (; *text; ++text) {
    const unsigned byte = (unsigned char)*text;
    fprintf(file, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
  }
  fputc('"', file);
}

static inline int tilescope_symbol(int cell) {
  if (cell == 0 || cell == '.') return '.';
  if (cell == 1 || cell == '#') return '#';
  return cell == '-' ? '-' : '?';
}

static inline FILE* tilescope_open_file(void) {
#ifdef _WIN32
  // Only the wide calls take every path. MSVC deprecates the plain ones, and its fopen_s locks readers out.
  wchar_t path[2048];
  size_t length = 0;
  if (_wgetenv_s(&length, path, sizeof path / sizeof *path, L"TILESCOPE_LOG") != 0) return NULL;
  return _wfsopen(length > 1 ? path : L"tilescope.jsonl", L"wb", _SH_DENYNO);
#else
  const char* path = getenv("TILESCOPE_LOG");
  return fopen(path && *path ? path : "tilescope.jsonl", "wb");
#endif
}

// Closes the file. Each line is flushed, so a game that just exits loses nothing.
static inline void tilescope_log_close(tilescope_log* log) {
  if (log->file) fclose(log->file);
  log->file = NULL;
}

static inline void tilescope_put_end(tilescope_log* log) {
  fputs("}\n", log->file);
  if (fflush(log->file) == 0 && !ferror(log->file)) return;
  perror("tilescope: cannot write the log");
  tilescope_log_close(log);
}

// Logs the map of another level. `level` is only handed to `cell`, and `options` may be null.
static inline void tilescope_log_map(tilescope_log* log, int cols, int rows, double tile_w, double tile_h,
                                     tilescope_log_cell cell, const void* level,
                                     const tilescope_log_options* options) {
  FILE* file = log->file;
  if (!file) return;
  tilescope_put_pair(file, "{\"tilescope\":1,\"map\":{\"tile\":", tile_w, tile_h);
  if (options) tilescope_put_pair(file, ",\"origin\":", options->origin_x, options->origin_y);
  if (options && options->solid_outside) fputs(",\"outside\":\"solid\"", file);
  fputs(",\"rows\":[", file);
  for (int row = 0; row < rows; ++row) {
    fputs(row ? ",\"" : "\"", file);
    for (int col = 0; col < cols; ++col) fputc(tilescope_symbol(cell ? cell(level, col, row) : '?'), file);
    fputc('"', file);
  }
  fputs("]}", file);
  if (options) {
    tilescope_put_text(file, ",\"level\":", options->level);
    tilescope_put_text(file, ",\"anchor\":", options->anchor);
    if (options->y_up) fputs(",\"y_up\":true", file);
    if (options->habits) fprintf(file, ",\"habits\":%s", options->habits);
    if (options->tolerance > 0) tilescope_put_number(file, ",\"tolerance\":", options->tolerance);
  }
  tilescope_put_end(log);
}

// Starts the log afresh, in the working folder or at the path in TILESCOPE_LOG, and logs the first map.
static inline tilescope_log tilescope_log_open(int cols, int rows, double tile_w, double tile_h,
                                               tilescope_log_cell cell, const void* level,
                                               const tilescope_log_options* options) {
  tilescope_log log = {NULL, 0, 0, 0};
  log.file = tilescope_open_file();
  if (!log.file) perror("tilescope: cannot write the log");
  tilescope_log_map(&log, cols, rows, tile_w, tile_h, cell, level, options);
  return log;
}

static inline void tilescope_put_extras(FILE* file, const tilescope_log_extras* extras) {
  tilescope_put_text(file, ",\"box\":", extras->box);
  tilescope_put_text(file, ",\"skip\":", extras->skip);
  if (extras->frame) fprintf(file, ",\"frame\":%ld", extras->frame);
  if (extras->ignore_one_way) fputs(",\"ignore_one_way\":true", file);
  if (extras->crushed) fputs(",\"crushed\":true", file);
  if (extras->solid) fputs(",\"solid\":true", file);
  if (extras->radius > 0 || extras->radius < 0) tilescope_put_number(file, ",\"radius\":", extras->radius);
  fputs(",\"values\":{", file);
  for (int i = 0; extras->values && i < extras->value_count; ++i) {
    const tilescope_log_value* value = &extras->values[i];
    tilescope_put_text(file, i ? "," : "", value->name ? value->name : "");
    tilescope_put_text(file, ":", value->text);
    if (!value->text) tilescope_put_number(file, ":", value->number);
  }
  fputs("},\"solids\":[", file);
  for (int i = 0; extras->solids && i < extras->solid_count; ++i) {
    const tilescope_log_solid* solid = &extras->solids[i];
    tilescope_put_pair(file, i ? ",{\"at\":" : "{\"at\":", solid->x, solid->y);
    tilescope_put_pair(file, ",\"size\":", solid->w, solid->h);
    tilescope_put_pair(file, ",\"move\":", solid->dx, solid->dy);
    if (solid->radius > 0 || solid->radius < 0) tilescope_put_number(file, ",\"radius\":", solid->radius);
    fputs(solid->one_way ? ",\"one_way\":true}" : "}", file);
  }
  fputc(']', file);
}

// A build system may give the compiler full paths, with the user's home folder in them. Those keep only the
// file's name.
static inline void tilescope_put_source(FILE* file, const char* path, int line) {
  const char* name = path;
  const int is_full = path[0] == '/' || path[0] == '\\' || strchr(path, ':');
  for (; is_full && *path; ++path) {
    if (*path == '/' || *path == '\\') name = path + 1;
  }
  tilescope_put_text(file, ",\"source\":{\"file\":", name);
  fprintf(file, ",\"line\":%d}", line);
}

// tilescope_log_move(log, x, y, w, h, dx, dy, to_x, to_y, extras) logs that a box at (x, y) was to move by
// (dx, dy), and ended at (to_x, to_y). `extras` may be null. It is a macro, so that it knows its own place.
#define tilescope_log_move(...) tilescope_put_move(__FILE__, __LINE__, __VA_ARGS__)

static inline void tilescope_put_move(const char* path, int line, tilescope_log* log, double x, double y,
                                      double w, double h, double dx, double dy, double to_x, double to_y,
                                      const tilescope_log_extras* extras) {
  if (!log->file) return;
  tilescope_put_pair(log->file, "{\"from\":", x, y);
  tilescope_put_pair(log->file, ",\"size\":", w, h);
  tilescope_put_pair(log->file, ",\"move\":", dx, dy);
  tilescope_put_pair(log->file, ",\"to\":", to_x, to_y);
  if (extras) tilescope_put_extras(log->file, extras);
  tilescope_put_source(log->file, path, line);
  if (log->has_velocity) tilescope_put_pair(log->file, ",\"last_velocity\":", log->vx, log->vy);
  log->has_velocity = 0;
  tilescope_put_end(log);
}

// Notes the velocity, as the frame ends, of the box that is logged next. It shows a jump that is wiped before
// the next move.
static inline void tilescope_log_end_frame(tilescope_log* log, double vx, double vy) {
  log->has_velocity = 1;
  log->vx = vx;
  log->vy = vy;
}

// Logs that one cell has changed.
static inline void tilescope_log_set(tilescope_log* log, int col, int row, int cell) {
  if (!log->file) return;
  fprintf(log->file, "{\"set\":[[%d,%d,\"%c\"]]", col, row, tilescope_symbol(cell));
  tilescope_put_end(log);
}

// Logs a bookmark.
static inline void tilescope_log_mark(tilescope_log* log, const char* text) {
  if (!log->file) return;
  tilescope_put_text(log->file, "{\"mark\":", text ? text : "mark");
  tilescope_put_end(log);
}

#endif
