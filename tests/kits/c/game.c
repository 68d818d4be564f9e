// A tiny game that plays itself, as C99 or C++. ../own_collision.py tells its story.
#include <locale.h>

#include "collide.h"
#include "tilescope.h"

enum { COLS = 10, ROWS = 5 };

static int is_wall(const void* level, int col, int row) {
  return col >= 0 && col < COLS && row >= 0 && row < ROWS && ((const char*)level)[row * COLS + col] == '#';
}

static tilescope_log play_cave(Box* player) {
  char cave[] =
      "#........#"
      "#........#"
      "#..#.....#"
      "#........#"
      "##########";
  static tilescope_log_options options;
  options.level = "cave";
  tilescope_log scope = tilescope_log_open(COLS, ROWS, TILE, TILE, is_wall, cave, &options);
  double vy = 0;
  for (int frame = 1; frame <= 120; ++frame) {
    if (frame == 60) {
      cave[2 * COLS + 3] = '.';
      tilescope_log_set(&scope, 3, 2, '.');
      tilescope_log_mark(&scope, "the \"door\"\n");
    }
    vy += 0.5;
    const Box to = collide(*player, -1.5, vy, is_wall, cave);
    const tilescope_log_value values[] = {{"vy", vy, NULL}, {"state", 0, "walk"}};
    const tilescope_log_extras extras = {NULL, NULL, values, 2, NULL, 0, 0, 0, 0, 0, 0};
    tilescope_log_move(&scope, player->x, player->y, to.w, to.h, -1.5, vy, to.x, to.y, &extras);
    if (to.y != player->y + vy) vy = 0;
    *player = to;
  }
  return scope;
}

static void play_lake(tilescope_log* scope, Box player) {
  static tilescope_log_options options;
  options.level = "lake";
  tilescope_log_map(scope, COLS, ROWS, TILE, TILE, is_wall,
                    "........................................#........#", &options);
  static tilescope_log_extras extras;
  extras.skip = "teleport";
  tilescope_log_move(scope, player.x, player.y, player.w, player.h, 0, 0, 24, 44, &extras);
  static tilescope_log_solid ferry = {16, 56, 32, 8, 1, 0, 0, 0};
  extras.skip = NULL;
  extras.solids = &ferry;
  extras.solid_count = 1;
  for (int frame = 0; frame < 20; ++frame) {
    tilescope_log_move(scope, ferry.x + 8, 44, player.w, player.h, 0, 0, ferry.x + 9, 44, &extras);
    ferry.x += ferry.dx;
  }
}

int main(void) {
  setlocale(LC_ALL, "");
  Box player = {70.25, 14, 12, 12};
  tilescope_log scope = play_cave(&player);
  play_lake(&scope, player);
  if (getenv("MISUSE")) {
    tilescope_log_map(&scope, 2, 1, TILE, TILE, NULL, NULL, NULL);
    tilescope_log_move(&scope, NAN, INFINITY, 12, 12, 0, 0, 0, 0, NULL);
  }
  tilescope_log_close(&scope);
  tilescope_log_mark(&scope, "after the end");
  printf("game over, at %.1f\n", player.x);
}
