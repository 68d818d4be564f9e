"""A small platformer with one bug. The arrow keys walk, and Space jumps."""

import pygame
import tilescope

TILE = 16
LEVEL = [
    "####################",
    "#..................#",
    "#..................#",
    "#..........###.....#",
    "#..................#",
    "#......##..........#",
    "####################",
]
WALLS = [pygame.Rect(col * TILE, row * TILE, TILE, TILE)
         for row, line in enumerate(LEVEL) for col, cell in enumerate(line) if cell == "#"]


def collide(player: pygame.Rect, dx: int, dy: int) -> bool:
    """Moves the player, and says whether it has met a floor or a ceiling."""
    player.x += dx
    for wall in player.collidelistall(WALLS):
        player.x = WALLS[wall].left - player.w if dx > 0 else WALLS[wall].left
    player.y += dy
    hits = player.collidelistall(WALLS)
    for wall in hits:
        player.y = WALLS[wall].top - player.h if dy > 0 else WALLS[wall].bottom
    return bool(hits)


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((len(LEVEL[0]) * TILE, len(LEVEL) * TILE))
    clock = pygame.time.Clock()
    player = pygame.Rect(40, 82, 12, 14)
    fall, on_floor = 0.0, False
    tilescope.map(len(LEVEL[0]), len(LEVEL), TILE, TILE, lambda col, row: LEVEL[row][col] == "#")
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        fall = -6 if on_floor and keys[pygame.K_SPACE] else min(fall + 0.4, 6)
        dx, dy = 2 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]), round(fall) or 1
        with tilescope.move(player, dx, dy):
            is_stopped = collide(player, dx, dy)
        on_floor = is_stopped and dy > 0
        fall = 0 if is_stopped else fall
        screen.fill("black")
        for box in [*WALLS, player]:
            screen.fill("orange" if box is player else "gray", box)
        pygame.display.flip()
        clock.tick(60)


main()
