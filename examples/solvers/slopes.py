"""A solver that walks slopes, rides platforms and crouches. slopes.lua and slopes.c do the same.

Each piece and solid becomes an obstacle: the positions at which the box would overlap it. The box is then a
point, which moves on x and then on y.

Try it: tilescope hunt --solver "exec:python3 slopes.py" --size 12x24 --speed 8
"""

import json
import math
import sys
from dataclasses import dataclass, field
from typing import Any, NamedTuple

X, Y = 0, 1
EPSILON = 1e-5  # In pixels. A box that is no deeper than this in an obstacle only touches it.
WALK = 1 + 1 / 64  # The steepest gradient that is walked. Points are rounded, so it is a little over 1.
MOST_CONTACTS = 256
DECLARED = {"knows": ["drop", "shapes", "solids", "sizes"], "habits": {"promises": ["pace", "hold", "stick"]}}

Pair = list[float]


class Box(NamedTuple):
    at: Pair
    size: Pair


class Piece(NamedTuple):
    points: list[Pair]  # Clockwise on the screen.
    one_way: bool


class Solid(NamedTuple):
    at: Pair
    size: Pair
    move: Pair
    one_way: bool


class Face(NamedTuple):
    """A position p is behind it if dot(normal, p) < offset."""

    normal: Pair
    offset: float


@dataclass
class Obstacle:
    one_way: bool
    low: Pair
    high: Pair
    faces: list[Face] = field(default_factory=list)
    tip: Pair | None = None  # The piece's highest point, unless its top is flat.
    feet: list[Pair] = field(default_factory=list)  # The lower ends of its sloping floors.


class Hit(NamedTuple):
    order: float
    time: float
    normal: Pair
    obstacle: Obstacle


def dot(a: Pair, b: Pair) -> float:
    return a[X] * b[X] + a[Y] * b[Y]


def along(axis: int, distance: float) -> Pair:
    return [distance, 0] if axis == X else [0, distance]


def is_steep(normal: Pair) -> bool:
    return abs(normal[X]) > WALK * abs(normal[Y])


def is_walkable(normal: Pair) -> bool:
    return normal[Y] < 0 and not is_steep(normal)


def rectangle(at: Pair, size: Pair, one_way: bool) -> Piece:
    right, bottom = at[X] + size[X], at[Y] + size[Y]
    return Piece([[at[X], at[Y]], [right, at[Y]], [right, bottom], [at[X], bottom]], one_way)


def read_piece(given: dict[str, Any]) -> Piece:
    points: list[Pair] = given["points"]
    turn = sum(a[X] * b[Y] - a[Y] * b[X] for a, b in zip(points, points[1:] + points[:1]))
    return Piece(points if turn > 0 else points[::-1], given.get("one_way", False))


class Level:
    def __init__(self, given: dict[str, Any]) -> None:
        self.tile: Pair = given["tile"]
        self.origin: Pair = given["origin"]
        self.rows: list[str] = given["rows"]
        self.outside = "#" if given["outside"] == "solid" else "."
        shapes = {name: list(map(read_piece, pieces)) for name, pieces in given.get("shapes", {}).items()}
        self.placed = {(col, row): shapes[name] for col, row, name in given.get("placed", [])}

    def pieces(self, col: int, row: int) -> list[Piece]:
        """In world pixels. A whole tile is a square."""
        is_inside = 0 <= row < len(self.rows) and 0 <= col < len(self.rows[0])
        symbol = self.rows[row][col] if is_inside else self.outside
        if symbol == ".":
            return []
        (left, top), (width, height) = self.origin, self.tile
        return [
            Piece([[left + (col + x) * width, top + (row + y) * height] for x, y in points], one_way)
            for points, one_way in self.placed.get((col, row)) or [rectangle([0, 0], [1, 1], symbol == "-")]
        ]

    def cells(self, box: Box, reach: float, axis: int) -> range:
        low, tile = box.at[axis] - self.origin[axis], self.tile[axis]
        return range(math.floor((low - reach) / tile), math.floor((low + box.size[axis] + reach) / tile) + 1)


class World(NamedTuple):
    level: Level
    solids: list[Solid]
    drop: bool


def obstacle_of(piece: Piece, size: Pair) -> Obstacle:
    points = piece.points
    low = [min(point[axis] for point in points) - size[axis] for axis in (X, Y)]
    high = [max(point[axis] for point in points) for axis in (X, Y)]
    obstacle = Obstacle(piece.one_way, low, high)
    for before, point, after in zip(points[-1:] + points, points, points[1:] + points[:1]):
        if point[Y] < min(before[Y], after[Y]):
            obstacle.tip = point
        edge = [after[X] - point[X], after[Y] - point[Y]]
        if edge[X] == 0 or edge[Y] == 0:
            continue
        length = math.sqrt(dot(edge, edge))
        normal = [edge[Y] / length, -edge[X] / length]
        corner = [size[axis] if normal[axis] < 0 else 0 for axis in (X, Y)]  # Of the box, which touches it.
        obstacle.faces.append(Face(normal, dot(normal, point) - dot(normal, corner)))
        if normal[Y] < 0:
            obstacle.feet.append(after if edge[Y] > 0 else point)
    for axis in (X, Y):
        obstacle.faces += [Face(along(axis, -1), -low[axis]), Face(along(axis, 1), high[axis])]
    return obstacle


def obstacle_of_solid(solid: Solid, size: Pair) -> Obstacle:
    return obstacle_of(rectangle(solid.at, solid.size, solid.one_way), size)


def gather(world: World, box: Box, reach: float, solids: list[Solid]) -> list[Obstacle]:
    """The obstacles of the map within `reach` of the box, and those of `solids`."""
    return [
        obstacle_of(piece, box.size)
        for row in world.level.cells(box, reach, Y)
        for col in world.level.cells(box, reach, X)
        for piece in world.level.pieces(col, row)
        if not (piece.one_way and world.drop)
    ] + [obstacle_of_solid(solid, box.size) for solid in solids]


def entry(obstacle: Obstacle, at: Pair, move: Pair) -> Hit | None:
    """Where a move enters an obstacle, by Cyrus and Beck's clipping.

    The faces are taken EPSILON farther in, so a seam stops nothing, and at a corner the face that is met more
    gently wins.
    """
    enter, leave, met, gap = -math.inf, math.inf, None, 0.0
    for face in obstacle.faces:
        distance, speed = dot(face.normal, at) - face.offset, dot(face.normal, move)
        if speed == 0:
            if distance > -EPSILON:
                return None
            continue
        time = (distance + EPSILON) / -speed
        if speed < 0 and time > enter:
            enter, met, gap = time, face, distance
        if speed > 0:
            leave = min(leave, time)
    if met is None or enter >= min(leave, 1) or leave <= 0 or gap < -2 * EPSILON:
        return None
    if obstacle.one_way and met.normal[Y] >= 0:
        return None
    return Hit(enter, max(gap, 0) / -dot(met.normal, move), met.normal, obstacle)


def is_within_ramp(obstacles: list[Obstacle], hit: Hit) -> bool:
    """The tip of a one-way slope is no ledge if the ramp goes on from there."""
    tip = hit.obstacle.tip
    if tip is None or not hit.obstacle.one_way or hit.normal[X] != 0:
        return False
    return any(math.dist(foot, tip) < EPSILON for other in obstacles if other.one_way for foot in other.feet)


def cast(obstacles: list[Obstacle], at: Pair, move: Pair) -> Hit | None:
    first: Hit | None = None
    for obstacle in obstacles:
        hit = entry(obstacle, at, move)
        if hit and (first is None or hit.order < first.order) and not is_within_ramp(obstacles, hit):
            first = hit
    return first


def ground_under(obstacles: list[Obstacle], at: Pair) -> Pair | None:
    """The normal of the walkable floor that the box stands on, if any."""
    hit = cast(obstacles, at, [0, 4 * EPSILON])
    return hit.normal if hit and is_walkable(hit.normal) else None


def follows(axis: int, normal: Pair) -> bool:
    """On x the box climbs walkable floors, and on y it slides along steep slopes."""
    return is_walkable(normal) if axis == X else is_steep(normal) and normal[Y] != 0


def go(obstacles: list[Obstacle], at: Pair, axis: int, distance: float) -> Pair:
    across, goal = X + Y - axis, at[axis] + distance
    slope: Hit | None = None
    for _ in range(MOST_CONTACTS):
        move = along(axis, goal - at[axis])
        if slope:
            # Follow it only to its end, or the box would fly off there.
            aside = -move[axis] * slope.normal[axis] / slope.normal[across]
            end = slope.obstacle.low if aside < 0 else slope.obstacle.high
            part = min(1, (end[across] - at[across]) / aside)
            move[axis], move[across] = move[axis] * part, aside * part
        hit = cast(obstacles, at, move)
        time = hit.time if hit else 1
        at = [at[X] + move[X] * time, at[Y] + move[Y] * time]
        if not (follows(axis, hit.normal) if hit else slope):
            break
        slope = hit
    return at


def stick(obstacles: list[Obstacle], start: Pair, at: Pair) -> Pair:
    """Keeps a box that has walked from `start` to `at` on the ground.

    A floor below is the same ground, and not the foot of a ledge, if the box could walk back from there.
    """
    walked = at[X] - start[X]
    drop = start[Y] - at[Y] + abs(walked) * WALK + 4 * EPSILON
    hit = cast(obstacles, at, [0, drop])
    if not (hit and is_walkable(hit.normal)):
        return at
    landed = [at[X], at[Y] + drop * hit.time]
    back = go(obstacles, landed, X, -walked)
    return landed if abs(back[X] - start[X]) < EPSILON and back[Y] < start[Y] + 4 * EPSILON else at


def walk(world: World, box: Box, move: Pair) -> tuple[Box, Pair | None]:
    """Also returns the normal of the ground that the box ends on, if any."""
    obstacles = gather(world, box, abs(move[X]) * WALK + abs(move[Y]) + 4 * EPSILON, world.solids)
    at = go(obstacles, box.at, X, move[X])
    if move[Y] >= 0 and ground_under(obstacles, box.at):
        at = stick(obstacles, box.at, at)
    at = go(obstacles, at, Y, move[Y])
    return Box(at, box.size), ground_under(obstacles, at) if move[Y] >= 0 else None


def ride_on(world: World, box: Box, axis: int, carry: float) -> tuple[Box, bool]:
    """Moves the solids on one axis, and the box with them. Also returns whether it is crushed."""
    least, most, others = -math.inf, math.inf, []
    for solid in world.solids:
        # Seen from the solid, the box comes toward it.
        hit = entry(obstacle_of_solid(solid, box.size), box.at, along(axis, -solid.move[axis]))
        push = solid.move[axis] * (1 - hit.time) if hit else 0
        if not hit:
            others.append(solid)
        elif solid.one_way:
            carry = min(carry, push)
        elif push > 0:
            least = max(least, push)
        else:
            most = min(most, push)
        solid.at[axis] += solid.move[axis]
    distance = min(max(carry, least), most)
    at = go(gather(world, box, abs(distance) * WALK + EPSILON, others), box.at, axis, distance)
    return Box(at, box.size), not least - 2 * EPSILON <= at[axis] - box.at[axis] <= most + 2 * EPSILON


def ride(world: World, box: Box) -> tuple[Box, bool]:
    movers = (solid for solid in world.solids if any(solid.move))
    carriers = (solid for solid in movers if ground_under([obstacle_of_solid(solid, box.size)], box.at))
    carry = next((solid.move for solid in carriers), [0.0, 0.0])
    box, crushed = ride_on(world, box, X, carry[X])
    return (box, True) if crushed else ride_on(world, box, Y, carry[Y])


def holds(obstacle: Obstacle, at: Pair) -> bool:
    is_inside = all(dot(face.normal, at) - face.offset <= -EPSILON for face in obstacle.faces)
    return is_inside and not obstacle.one_way


def resized(world: World, box: Box, size: Pair) -> Box:
    """Keeps the middle of the feet where it is, and the old size if there is no room for the new one."""
    wanted = Box([box.at[X] + (box.size[X] - size[X]) / 2, box.at[Y] + box.size[Y] - size[Y]], size)
    is_blocked = any(holds(obstacle, wanted.at) for obstacle in gather(world, wanted, 0, world.solids))
    return box if is_blocked else wanted


def step(level: Level, move: list[Any], given: dict[str, Any], drop: bool) -> list[Any]:
    solids = [Solid(one["at"], one["size"], one["move"], one["one_way"]) for one in given["solids"]]
    world = World(level, [solid for solid in solids if not (solid.one_way and drop)], drop)
    box, crushed, normal = Box(move[0:2], move[2:4]), False, None
    if given["kind"] == "resize":
        box = resized(world, box, given["wanted_size"])
    if given["kind"] in ("ride", "mixed"):
        box, crushed = ride(world, box)
    if given["kind"] in ("move", "mixed") and not crushed:
        box, normal = walk(world, box, move[4:6])
    return [*box.at, {"size": box.size, "crushed": crushed, "normal": normal}]


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if "map" in message:
            level = Level(message["map"])
        if "moves" in message:
            moves = message["moves"]
            # These two lists are left out when they have nothing to say.
            steps = message.get("steps", [{"kind": "move", "solids": []}] * len(moves))
            drops = message.get("drop", [False] * len(moves))
            results = [step(level, *asked) for asked in zip(moves, steps, drops)]
            print(json.dumps({"results": results, **DECLARED}), flush=True)


if __name__ == "__main__":
    main()
