"""A tiny game that plays itself. ../own_collision.py tells its story.

The planted bug: fractional moves are added to a Rect, which drops the fractions.
"""

import math
import os
import sys
from collections.abc import Callable

import pygame
import tilescope

TILE = 16
level = ["#........#", "#..#.....#", "#..#.....#", "##########"]


def is_wall(col: int, row: int) -> bool:
    return 0 <= row < 4 and 0 <= col < 10 and level[row][col] == "#"


def walls(rect: pygame.Rect, solid: Callable[[int, int], bool]) -> list[pygame.Rect]:
    rows = range(rect.top // TILE, (rect.bottom - 1) // TILE + 1)
    cols = range(rect.left // TILE, (rect.right - 1) // TILE + 1)
    return [pygame.Rect(col * TILE, row * TILE, TILE, TILE) for row in rows for col in cols
            if solid(col, row)]


def collide(rect: pygame.Rect, dx: float, dy: float, solid: Callable[[int, int], bool]) -> pygame.Rect:
    rect.x = int(rect.x + dx)
    for wall in walls(rect, solid):
        rect.x = wall.left - rect.w if dx > 0 else wall.right
    rect.y = int(rect.y + dy)
    for wall in walls(rect, solid):
        rect.y = wall.top - rect.h if dy > 0 else wall.bottom
    return rect


def play_cave(player: pygame.Rect) -> None:
    tilescope.map(10, 4, TILE, TILE, is_wall, level="cave")
    vy, remainder = 0, 0.0
    for frame in range(1, 121):
        if frame == 60:
            level[2] = "#........#"
            tilescope.set(3, 2, False)
            tilescope.mark('the "door"\n')
        dx, vy = -1.5, vy + 1
        if "MENDED" in os.environ:
            remainder, dx = math.modf(remainder + dx)
        with tilescope.move(player, dx, vy, values={"vy": vy, "state": "walk"}):
            collide(player, dx, vy, is_wall)
        if player.bottom == 3 * TILE:
            vy = 0


def play_lake(player: pygame.Rect) -> None:
    level[:] = ["..........", "..........", "..........", "#........#"]
    tilescope.map(10, 4, TILE, TILE, is_wall, level="lake")
    with tilescope.move(player, 0, 0, skip="teleport"):
        player.topleft = (24, 28)
    ferry = pygame.Rect(16, 40, 32, 8)
    for _ in range(20):
        with tilescope.move(player, 0, 0, solids=[(*ferry.topleft, *ferry.size, 1, 0)]):
            ferry.x += 1
            player.x += 1


def misuse() -> None:
    tilescope.map(2, 1, TILE, TILE, lambda col, row: [True][col])
    with tilescope.move((math.nan, math.inf, 12, 12), 0, 0, values={"call": print}):
        pass
    with tilescope.move(None, 0, 0):
        pass


def step(given: tilescope.Level, x: float, y: float, w: float, h: float, dx: float, dy: float) -> pygame.Rect:
    return collide(pygame.Rect(x, y, w, h), dx, dy, lambda col, row: given.cell(col, row) == "#")


def main() -> None:
    player = pygame.Rect(100, 20, 12, 12)
    play_cave(player)
    play_lake(player)
    if "MISUSE" in os.environ:
        misuse()
    print("game over")


if "serve" in sys.argv:
    tilescope.serve(step, one_way=False)
else:
    main()
