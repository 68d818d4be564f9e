"""The usual tutorial loop on pygame's Rect: move on x and push out of the tiles, then the same on y.

tilescope hunt --size 12x24 --speed 4 --solver "exec:/usr/bin/python3 examples/engines/pygame_rect.py"
"""

import contextlib
import json
import math
import sys
from collections.abc import Iterator
from typing import Any

with contextlib.redirect_stdout(None):  # Hides the greeting.
    import pygame


def hits(level: dict[str, Any], rect: pygame.Rect, symbols: str) -> list[pygame.Rect]:
    """The tiles of those kinds that the rect overlaps, row by row."""
    tiles = [tile for symbol, tile in nearby(level, rect) if symbol in symbols]
    return [tile for tile in tiles if rect.colliderect(tile)]


def nearby(level: dict[str, Any], rect: pygame.Rect) -> Iterator[tuple[str, pygame.Rect]]:
    (w, h), (x, y), rows = level["tile"], level["origin"], level["rows"]
    outside = "#" if level["outside"] == "solid" else "."
    for row in range(math.floor((rect.top - y) / h) - 1, math.ceil((rect.bottom - y) / h) + 1):
        for col in range(math.floor((rect.left - x) / w) - 1, math.ceil((rect.right - x) / w) + 1):
            inside = 0 <= row < len(rows) and 0 <= col < len(rows[0])
            yield rows[row][col] if inside else outside, pygame.Rect(x + col * w, y + row * h, w, h)


def step(level: dict[str, Any], x: float, y: float, w: float, h: float, dx: float, dy: float) -> list[int]:
    rect = pygame.Rect(x, y, w, h)
    feet = rect.bottom

    rect.x += dx  # type: ignore[assignment]  # As games do: the Rect decides what becomes of the fraction.
    for tile in hits(level, rect, "#?"):
        if dx > 0:
            rect.right = tile.left
        elif dx < 0:
            rect.left = tile.right

    rect.y += dy  # type: ignore[assignment]
    platforms = [tile for tile in hits(level, rect, "-") if dy > 0 and feet <= tile.top]
    for tile in hits(level, rect, "#?") + platforms:
        if dy > 0:
            rect.bottom = tile.top
        elif dy < 0:
            rect.top = tile.bottom
    return [rect.x, rect.y]


def main() -> None:
    level: dict[str, Any] = {}
    for line in sys.stdin:
        message = json.loads(line)
        level = message.get("map", level)
        if "moves" in message:
            print(json.dumps({"results": [step(level, *move[:6]) for move in message["moves"]]}), flush=True)


if __name__ == "__main__":
    main()
