"""Run it with pytest, which is all that it needs. y grows downward, and (x, y) is a box's top-left corner.

Each step lists results that Tilescope's judge has accepted. For any other, the test asks `tilescope judge`,
if that is on the PATH. With TILESCOPE_RECORD=1, it keeps the answers in a file beside this one.
"""

from __future__ import annotations

import json
import math
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterable, NamedTuple, Sequence

import pytest

# BEGIN your code. Exporting again keeps all from here to the END line.
# Import modules here, and not names such as Level or Solid, which the rest of this file defines.

# What your solver knows besides whole tiles. Near anything else, a step is unjudged.
KNOWS = {"drop", "shapes", "solids", "sizes", "round"}
# What it does on purpose, as --habits takes it. The habits of a case overrule these.
HABITS = ""


def solve_step(level: Level, x: float, y: float, w: float, h: float, dx: float, dy: float,
               state: Any, inputs: Inputs) -> Sequence[Any]:
    """The adapter: call your own solver here, and return the new x and y.

    Ask level.solid(col, row) or level.one_way(col, row). Cell (0, 0) starts at (level.origin_x,
    level.origin_y), which is often not (0, 0). `state` is the box's own, and starts as an empty dict unless
    the case gives one. A third result may be a dict with `tried`, `blocked`, `grounded`, `state`, `size` or
    `crushed`.
    """
    pytest.fail("fill in solve_step at the top of this file", pytrace=False)

# END your code.


X, Y = 0, 1
Pair = Sequence[float]
Data = dict[str, Any]
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
SIDES = {"top": "up", "bottom": "down", "left": "left", "right": "right"}
RECORD = Path(__file__ + ".accepted")


class Piece(NamedTuple):
    """A convex part of a cell, in world pixels, with its bounds."""

    points: list[Pair]  # Clockwise on the screen.
    one_way: bool
    x: float
    y: float
    w: float
    h: float

    def edges(self) -> Iterable[tuple[Pair, Pair]]:
        return zip(self.points, self.points[1:] + self.points[:1])


class Solid(NamedTuple):
    """Where a solid is as a step begins, and its move."""

    x: float
    y: float
    w: float
    h: float
    dx: float
    dy: float
    one_way: bool
    radius: float = 0


class Inputs(NamedTuple):
    drop: bool  # The box is dropping through one-way tiles.
    kind: str  # "move", "ride", "resize" or "mixed".
    solids: list[Solid]
    wanted_size: Pair | None
    radius: float = 0  # Of the box's corners.


class Level:
    """The map. Cells count from 0, and any may be asked about, also one outside it."""

    def __init__(self, given: Data, shape_names: dict[str, str]) -> None:
        self.symbols: list[str] = given["rows"]
        self.cols, self.rows = len(self.symbols[0]), len(self.symbols)
        self.tile_w, self.tile_h = self.tile = floats(given["tile"])
        self.origin_x, self.origin_y = self.origin = floats(given["origin"])
        self.solid_outside = given["outside"] == "solid"
        self.placed = {(col, row): (shape_names[key], given["shapes"][key])
                       for col, row, key in given.get("placed", [])}

    def symbol(self, col: float, row: float) -> str:
        """# is a wall, - is one-way, . is empty, and ? has a shape or is unknown."""
        if 0 <= col < self.cols and 0 <= row < self.rows:
            return self.symbols[math.floor(row)][math.floor(col)]
        return "#" if self.solid_outside else "."

    def solid(self, col: float, row: float) -> bool:
        return self.symbol(col, row) in "#?"

    def one_way(self, col: float, row: float) -> bool:
        return self.symbol(col, row) == "-"

    def bits(self, col: float, row: float) -> int:
        """128 for a wall, and 1, 2, 4 and 8 if the cell may push up, down, left and right."""
        sides = {1: (0, -1), 2: (0, 1), 4: (-1, 0), 8: (1, 0)}
        exposed = sum(bit for bit, (dx, dy) in sides.items() if not self.solid(col + dx, row + dy))
        if self.solid(col, row):
            return 128 + exposed
        return exposed & 1 if self.one_way(col, row) else 0

    def shape(self, col: float, row: float) -> str | None:
        placed = self.placed.get((math.floor(col), math.floor(row)))
        return placed[0] if placed else None

    def pieces(self, col: float, row: float) -> list[Piece]:
        """A whole tile is one square piece."""
        col, row = math.floor(col), math.floor(row)
        square: Data = {"points": SQUARE, "one_way": self.one_way(col, row)}
        pieces = []
        for piece in self.placed.get((col, row), ("", [] if self.symbol(col, row) == "." else [square]))[1]:
            points, one_way = piece["points"], piece["one_way"]
            xs = [self.origin_x + (col + point[X]) * self.tile_w for point in points]
            ys = [self.origin_y + (row + point[Y]) * self.tile_h for point in points]
            left, top = min(xs), min(ys)
            pieces.append(Piece(list(zip(xs, ys)), one_way, left, top, max(xs) - left, max(ys) - top))
        return pieces

    def ground(self, col: float, row: float, x: float) -> tuple[float, bool] | None:
        """The y of the cell's highest floor at x, and whether it is one-way."""
        # Clockwise, the edges that lead to the right are the floors.
        return min(((y1 + (x - x1) * (y2 - y1) / (x2 - x1), piece.one_way)
                    for piece in self.pieces(col, row) for (x1, y1), (x2, y2) in piece.edges()
                    if x1 < x2 and x1 <= x <= x2), default=None)


def floats(pair: Pair) -> tuple[float, float]:
    return float(pair[X]), float(pair[Y])


def pair_text(pair: Pair) -> str:
    return f"{pair[X]:.14g}, {pair[Y]:.14g}"


def side_names(blocked: Any) -> list[str]:
    """Takes bits, a list of names, or a dict of names and flags."""
    if isinstance(blocked, int):
        return [side for place, side in enumerate(SIDES) if blocked >> place & 1]
    given = {name for name in blocked if not isinstance(blocked, dict) or blocked[name]}
    assert given <= {*SIDES, *SIDES.values()}, "the blocked sides are top, bottom, left and right"
    return [side for side, direction in SIDES.items() if given & {side, direction}]


def ask_solver(level: Level, at: Pair, size: Pair, state: Any, step: Data) -> tuple[Data, Any]:
    """Returns the step with its result, as a line of a log, and the solver's next state."""
    kind, move, solids = step["kind"], floats(step["move"]), step.get("solids", [])
    wanted_size = floats(step["wanted_size"]) if kind == "resize" else None
    drop = "drop" in step and "drop" in KNOWS
    radius = min(step.get("radius", 0), min(size) / 2)
    result: Sequence[Any] = at
    if (kind != "resize" or "sizes" in KNOWS) and (kind != "ride" or "solids" in KNOWS):
        near = [Solid(*floats(s["at"]), *floats(s["size"]), *floats(s["move"]), s["one_way"],
                      s.get("radius", 0)) for s in solids]
        result = solve_step(level, *floats(at), *floats(size), *move, state,
                            Inputs(drop, kind, near, wanted_size, radius))
    if result is None:
        pytest.fail("solve_step must return the new x and y", pytrace=False)
    extras = result[2] if len(result) > 2 and result[2] else {}
    line: Data = {"from": at, "size": size, "move": move, "to": floats(result), "ignore_one_way": drop,
                  "solids": solids, "crushed": "solids" in KNOWS and bool(extras.get("crushed"))}
    if radius:
        line["radius"] = radius
    if wanted_size:
        line.update(wanted_size=wanted_size, to_size=floats(extras.get("size") or size))
    if extras.get("tried") is not None:
        line["tried"] = floats(extras["tried"])
    if extras.get("blocked") is not None:
        line["blocked"] = side_names(extras["blocked"])
    if extras.get("grounded") is not None:
        line["grounded"] = bool(extras["grounded"])
    return line, extras.get("state", state)


def is_in_row(row: Data, line: Data, rounds: bool) -> bool:
    """Whether a result is among those of a row. `x` and `y` are ranges of places, `dx` and `dy` of ways."""
    for axis, key in enumerate("xy"):
        low, high = row.get(key) or row["d" + key]
        if not low <= line["to"][axis] - (0 if key in row else line["from"][axis]) <= high:
            return False
    # A game of whole numbers that gives no `tried` may have rounded its move. Any other has tried all of it.
    unsaid = None if rounds else line["move"]
    return bool(line.get("tried", unsaid) == (floats(row["tried"]) if "tried" in row else unsaid)
                and ("size" not in row or floats(row["size"]) == line["to_size"])
                and row.get("crushed", False) == line["crushed"]
                and row.get("drop", False) == line["ignore_one_way"]
                and ("blocked" not in line or " ".join(line["blocked"]) in row["blocked"])
                and ("grounded" not in line or line["grounded"] in row["grounded"]))


@dataclass
class Taken:
    """A step that the solver has answered."""

    line: Data
    verdict: str | None  # None until it is known.
    why: str = ""


@dataclass
class Played:
    """A frame, and the box as it left it."""

    place: str
    expect: Data
    at: Pair
    size: Pair
    crushed: bool = False
    is_lost: bool = False  # The box has met something that the solver does not know.
    steps: list[Taken] = field(default_factory=list)


def habits_of(case: Data) -> str:
    """Those that the solver declares, if your part of this file has them, and then the case's."""
    return f"{globals().get('HABITS', '')},{case['habits']}"


def play_box(case: Data, number: int, box: Data) -> Iterable[Played]:
    level, state = Level(case["map"], case.get("shape_names", {})), box["state"]
    knows = {*KNOWS, "rectangles"} if "shapes" in KNOWS else {*KNOWS}
    rounds, habits = "numbers=whole" in case["habits"], habits_of(case)
    # A promise makes a fault of some results on slopes and platforms, and the rows were found without it.
    promises_more = re.search("promises=[a-z]", habits) and "promises" not in case["habits"]
    now = Played("", {}, (0, 0), (0, 0))
    paths: set[int] | None = None  # Those that the solver has kept to since the box was placed.
    for frame in box["frames"]:
        place, expect = f"{case['name']}, box {box['name']}, frame {frame['number']}", frame.get("expect", {})
        now = Played(place, expect, now.at, now.size, now.crushed, now.is_lost)
        if "from" in frame:
            now, paths = Played(place, expect, floats(frame["from"]), floats(frame["size"])), None
        for step in frame["steps"]:
            if now.crushed:
                break
            line, state = ask_solver(level, now.at, now.size, state, step)
            known = [] if promises_more and "needs" in step else step["known"]
            rows = [row for row in known
                    if (paths is None or paths & {*row["paths"]}) and is_in_row(row, line, rounds)]
            paths = {path for row in rows for path in row["paths"] if paths is None or path in paths}
            now.is_lost = now.is_lost or not knows >= {*step.get("needs", [])}
            verdict = "unjudged" if now.is_lost else rows[0].get("verdict", "ok") if rows else None
            if all(map(math.isfinite, [*line["to"], *line.get("to_size", ()), *line.get("tried", ())])):
                now.at, now.size, now.crushed = line["to"], line.get("to_size", now.size), line["crushed"]
            else:
                verdict = "invalid"
            # Without `tried`, the judge would excuse what looks like the rounding of a printed log.
            tried = {} if re.search("numbers=(whole|1/)", habits) else {"tried": line["move"]}
            now.steps.append(Taken({"box": str(number), **tried, **line}, verdict))
        yield now


def run_judge(log: str) -> list[Data]:
    """A result for each move, or none if Tilescope is not there."""
    # Windows would take a tilescope.py or tilescope.js for the program too.
    program = shutil.which("tilescope.com" if os.name == "nt" else "tilescope")
    if not program:
        return []
    done = subprocess.run([program, "judge", "-", "--json", "--habits", "none"],
                          input=log, capture_output=True, encoding="utf-8")
    return [answer for answer in map(json.loads, done.stdout.splitlines()) if "to" in answer]


def ask_judge(case: Data, steps: list[Taken]) -> str:
    """Gives the steps their verdicts from the record or the judge. Returns what the record should gain."""
    head = {"tilescope": 1, "map": case["map"], "habits": habits_of(case), "tolerance": case["tolerance"]}
    log = "".join(json.dumps(line) + "\n" for line in [head] + [step.line for step in steps])
    record = RECORD.read_text(encoding="utf-8") if RECORD.exists() else ""
    recorded = record.partition(log + '{"mark": "')[2].partition('"')[0].split()
    answers = [{"verdict": verdict} for verdict in recorded] or run_judge(log)
    if len(answers) != len(steps):
        return ""
    for step, answer in zip(steps, answers):
        step.verdict, step.why = answer["verdict"], answer.get("why", "")
    return "" if recorded else log + json.dumps({"mark": " ".join(a["verdict"] for a in answers)}) + "\n"


def unknown_step(frame: Played) -> Taken | None:
    unknown = (step for step in frame.steps if step.verdict is None)
    return None if frame.expect.get("verdict") == "any" else next(unknown, None)


def complaints(frame: Played, tolerance: float) -> Iterable[str]:
    def is_close(key: str, got: Pair) -> bool:
        return all(abs(frame.expect.get(key, got)[axis] - got[axis]) <= tolerance for axis in (X, Y))

    # A frame's verdict is that of its first fault, or else the one that says least.
    fault = next((step for step in frame.steps if step.verdict not in (None, "ok", "unjudged")), None)
    verdicts = {step.verdict for step in frame.steps}
    verdict = fault.verdict if fault else "unjudged" if "unjudged" in verdicts else "ok"
    wanted = frame.expect.get("verdict", "no fault")
    is_met = wanted == verdict or {"no fault": not fault, "any": verdict != "invalid"}.get(wanted, False)
    if not is_close("at", frame.at):
        yield f"expected the box at {pair_text(frame.expect['at'])} but got {pair_text(frame.at)}."
    if not is_met and (fault or not unknown_step(frame)):
        why = fault.why if fault else "KNOWS lacks something that the box met." if frame.is_lost else ""
        yield f"expected {wanted} but got {verdict} at {pair_text(frame.at)}. {why}".strip()
    if not is_close("size", frame.size):
        yield "the size is wrong."
    if frame.expect.get("crushed", frame.crushed) != frame.crushed:
        yield "crushed is wrong."
    said = frame.steps[-1].line if frame.steps else {}
    blocked = " ".join(said["blocked"]) if "blocked" in said else None
    grounded = said.get("grounded", None if blocked is None else "bottom" in blocked)
    for key, got in ("blocked", blocked), ("grounded", grounded):
        if frame.expect.get(key, got) != got:
            yield f"{key} is {'not among the results of solve_step' if got is None else 'wrong'}."


def check(case: Data) -> None:
    frames = [frame for number, box in enumerate(case["boxes"]) for frame in play_box(case, number, box)]
    entry = ""
    if any(map(unknown_step, frames)):
        asked = [step for frame in frames for step in frame.steps]
        entry = ask_judge(case, [step for step in asked if step.verdict not in ("unjudged", "invalid")])
    problems = [f"{frame.place}: {text}" for frame in frames for text in complaints(frame, case["tolerance"])]
    for frame in frames:
        if step := unknown_step(frame):
            move, start, end = (pair_text(step.line[key]) for key in ("move", "from", "to"))
            problems.append(
                f"{frame.place}: a move of {move} from {start} ended at {end}, which is not a result that is "
                "known to be right.\n"
                "Put tilescope on the PATH and run this test again, to have it judged. If it passes then, "
                f"run it once with TILESCOPE_RECORD=1 and keep {RECORD.name} beside it. If your solver has "
                f"other habits than \"{case['habits']}\", export the case again with --habits.")
            break
    if problems:
        pytest.fail("\n".join([*problems, case["note"]]), pytrace=False)
    if entry and os.environ.get("TILESCOPE_RECORD") == "1":
        with RECORD.open("a", encoding="utf-8") as record:
            record.write(entry)
    if any(frame.is_lost for frame in frames):
        pytest.skip("the box meets something that KNOWS lacks, and is unjudged from there")
    if all(not frame.expect and any(step.verdict == "unjudged" for step in frame.steps) for frame in frames):
        pytest.skip("every frame is unjudged, and has no expectation")
