# Tilescope's kit for pygame. It logs the map and each move to tilescope.jsonl. Add three lines:
#
#   import tilescope
#   tilescope.map(cols, rows, 16, 16, lambda col, row: level[row][col] == "X")
#   with tilescope.move(player.rect, dx, dy):  # around the code that moves it and collides
#
# The function says what a cell is: True or "#" for a wall, "-" for one-way, False or "." for air.
# Play, press F8 where something feels wrong, and run:
#
#   tilescope judge tilescope.jsonl

from __future__ import annotations

import contextlib
import json
import linecache
import math
import numbers
import os
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, TextIO


def _default_path() -> str:
    """Beside the kit, or beside the program that it is packed into, whose files may be gone when it ends."""
    neighbour = sys.executable if getattr(sys, "frozen", False) else __file__
    return os.path.join(os.path.dirname(os.path.abspath(neighbour)), "tilescope.jsonl")


class _Log:
    def __init__(self) -> None:
        self.file: TextIO | None = None
        self.off = False
        self.warned: list[str] = []
        self.given_habits: dict[str, Any] = {}
        self.numbers = "double"  # As last declared.
        self.key_was_down = False
        self.velocities: dict[str, list[float]] = {}  # By box, for its next move.

    def warn(self, topic: str, problem: Exception) -> None:
        if topic not in self.warned:
            self.warned.append(topic)
            print(f"tilescope: {topic}: {problem!r}", file=sys.stderr)

    def write(self, line: dict[str, Any]) -> None:
        if self.off:
            return
        text = json.dumps(_plain(line))
        try:
            if not self.file:
                self.file = open(os.environ.get("TILESCOPE_LOG") or _default_path(), "w", encoding="ascii")
            print(text, file=self.file, flush=True)
        except OSError as problem:
            self.off = True
            self.warn("cannot write the log", problem)

    def declare(self, kind: str) -> None:
        if kind != self.numbers and "numbers" not in self.given_habits:
            self.numbers = kind
            self.write({"habits": {**self.given_habits, "numbers": kind}})

    def poll_bookmark_key(self) -> None:
        pygame = sys.modules.get("pygame")
        down = bool(pygame and pygame.display.get_init() and pygame.key.get_pressed()[pygame.K_F8])
        if down and not self.key_was_down:
            mark("F8")
        self.key_was_down = down


_log = _Log()


@contextlib.contextmanager
def _guard(topic: str) -> Iterator[None]:
    """Keeps a mistake in a call from reaching the game."""
    try:
        yield
    except Exception as problem:
        _log.warn(topic, problem)


def _plain(value: Any) -> Any:
    """What JSON can hold of a value."""
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, (list, tuple)) else str(value)


def _numbers_of(box: Any) -> str:
    """The habit `numbers` of a box: a Rect holds integers, and an FRect 32-bit floats."""
    classes = [base.__name__ for base in type(box).__mro__]
    return "float32" if "FRect" in classes else "whole" if "Rect" in classes else "double"


def _symbol(cell: Any) -> list[str]:
    """The symbol for what the game says of a cell, and then the name of its shape if it has one."""
    if not isinstance(cell, str) or not cell:
        return ["#" if cell else "."]
    return ["?", cell] if len(cell) > 1 else [cell if cell in "#.-" else "?"]


def _solid(x: float, y: float, w: float, h: float, dx: float = 0, dy: float = 0,
           one_way: bool = False, radius: float = 0) -> dict[str, Any]:
    solid = {"at": [x, y], "size": [w, h], "move": [dx, dy], "one_way": bool(one_way)}
    return {**solid, "radius": radius} if radius else solid


class _Sampler:
    """Picks the moves to trace.

    Tracing costs about 0.4 microseconds for each line that runs, and a loop over every tile runs thousands.
    So each frame earns a few lines of credit, and a trace spends it. Faults come with rare kinds of contact,
    so the longer a kind has gone without a trace, the deeper it may dip into the credit.
    """

    LINES_A_FRAME = 90
    MOST_CREDIT = 300 * LINES_A_FRAME
    COST_OF_CHOOSING = 20

    def __init__(self) -> None:
        self.rows: list[str] = []
        self.tile, self.origin, self.anchor = [1.0, 1.0], [0.0, 0.0], (0.0, 0.0)
        self.credit = self.MOST_CREDIT
        self.frame = 0
        self.movers: dict[Any, bool] = {}  # Those of this frame. A mover is a box and the place of a call.
        self.last: dict[Any, tuple[float, float, bool, bool]] = {}  # A move, and the axes that it lost.
        self.traced: dict[Any, int] = {}  # The last frame on which each kind of contact was traced.

    def meets_tile(self, x: float, y: float, w: float, h: float) -> bool:
        left = (x - w * self.anchor[0] - self.origin[0]) / self.tile[0]
        top = (y - h * self.anchor[1] - self.origin[1]) / self.tile[1]
        right, bottom = left + w / self.tile[0], top + h / self.tile[1]
        if not (0 < right < 1e9 and 0 < bottom < 1e9):  # Also for NaN.
            return False
        for row in self.rows[max(int(top), 0):math.ceil(bottom)]:
            if row[max(int(left), 0):math.ceil(right)].strip("."):
                return True
        return False

    def picks(self, mover: Any, start: list[float], size: list[float], move: list[float] | None) -> bool:
        if mover in self.movers:
            self.movers.clear()
            self.frame += 1
            self.credit = min(self.credit + self.LINES_A_FRAME, self.MOST_CREDIT)
        self.movers[mover] = True
        if self.credit <= 0:
            return False
        self.credit -= self.COST_OF_CHOOSING
        last = self.last.get(mover, (0, 0, False, False))
        (x, y), (dx, dy) = start, move or last[:2]
        kind = (mover, last[2:], self.meets_tile(x + dx, y + dy, *size),
                self.meets_tile(x + dx, y, *size) and (dx > 0, dx < 0),
                self.meets_tile(x, y + dy, *size) and (dy > 0, dy < 0))
        waited = self.frame - self.traced.get(kind, -self.MOST_CREDIT)
        if self.credit + waited * self.LINES_A_FRAME < self.MOST_CREDIT:
            return False
        if len(self.traced) > 10000:
            self.traced.clear()
        self.traced[kind] = self.frame
        return True

    def note(self, mover: Any, line: dict[str, Any]) -> None:
        if len(self.last) > 10000:
            self.last.clear()
        (x, y), (dx, dy), (to_x, to_y) = line["from"], line["move"], line["to"]
        self.last[mover] = (dx, dy, abs(x + dx - to_x) >= 1, abs(y + dy - to_y) >= 1)


class _Code:
    """Logs each distinct set of lines once, and the text around each line once."""

    MOST_SETS = 1000
    AROUND = 12  # Lines, so that the branches that did not run are there too.

    def __init__(self) -> None:
        self.on = True
        self.paths: dict[str, str] = {}
        self.ids: dict[frozenset[tuple[str, int]], int] = {}
        self.logged: dict[tuple[str, int], bool] = {}

    def path_of(self, frame: FrameType) -> str:
        """A file's path from the game's folder. It is empty for code that is not the game's."""
        name = frame.f_code.co_filename
        if name not in self.paths:
            is_library = (name.startswith(("<", os.path.dirname(os.__file__) + os.sep)) or "-packages" in name
                          or frame.f_globals.get("__name__", "").split(".")[0] in ("pygame", __name__))
            full = os.path.abspath(name)
            folders = [os.path.dirname(os.path.abspath(path)) + os.sep for path in (__file__, *sys.argv[:1])]
            inside = [full[len(folder):] for folder in folders if full.startswith(folder)]
            path = inside[0] if inside else os.path.basename(full)
            self.paths[name] = "" if is_library else path.replace(os.sep, "/")
        return self.paths[name]

    def log_text(self, name: str, ran: list[int]) -> None:
        text = linecache.getlines(name)
        near = {at for number in ran for at in range(number - self.AROUND, number + self.AROUND + 1)}
        blocks: list[list[int]] = []
        for number in sorted(at for at in near if 0 < at <= len(text) and (name, at) not in self.logged):
            self.logged[name, number] = True
            if not blocks or blocks[-1][-1] != number - 1:
                blocks.append([])
            blocks[-1].append(number)
        for block in blocks:
            _log.write({"code": f"{self.paths[name]}:{block[0]}",
                        "text": [text[number - 1].rstrip()[:200] for number in block]})

    def id_of(self, ran: frozenset[tuple[str, int]]) -> int:
        if ran not in self.ids:
            if len(self.ids) == self.MOST_SETS:
                self.ids.clear()
            self.ids[ran] = len(self.ids)
            files: dict[str, list[int]] = {}
            for name, number in sorted(ran):
                files.setdefault(name, []).append(number)
            for name in files:
                self.log_text(name, files[name])
            _log.write({"ran": self.ids[ran], "lines": {self.paths[name]: files[name] for name in files}})
        return self.ids[ran]


_sampler = _Sampler()
_code = _Code()


class _Trace:
    """The game's lines that run in one move, and the last of them that changes the box."""

    MOST_LINES = 20000  # A longer move is given up, so that no frame is held for long.

    def __init__(self, frame: FrameType, box: Callable[[], Any]) -> None:
        self.root, self.box = frame, box
        self.ran: dict[tuple[str, int], bool] = {}
        self.cost = 0
        self.source: tuple[str, int] | None = None
        self.line = (frame.f_code.co_filename, frame.f_lineno)
        now = box()
        self.x, self.y = now[0], now[1]
        frame.f_trace = self.on_line
        sys.settrace(self.on_call)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.cost += 2
        try:
            return self.on_line if _code.path_of(frame) else None
        except Exception:
            return None

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        try:
            now = self.box()
            if now[0] != self.x or now[1] != self.y:
                self.x, self.y, self.source = now[0], now[1], self.line
        except Exception:  # An error here would be raised in the game. The box may be half made.
            pass
        self.cost += 1
        if self.cost > self.MOST_LINES or (event == "return" and frame is self.root):
            self.stop()
            return None
        if event == "line" and frame.f_lineno:
            self.line = (frame.f_code.co_filename, frame.f_lineno)
            self.ran[self.line] = True
        elif event == "return" and frame.f_back and _code.paths.get(frame.f_back.f_code.co_filename):
            self.line = (frame.f_back.f_code.co_filename, frame.f_back.f_lineno)
        return self.on_line

    def stop(self) -> None:
        """A debugger that has taken over in the meantime keeps its hooks."""
        if sys.gettrace() == self.on_call:
            sys.settrace(None)
            _sampler.credit -= self.cost
        if self.root.f_trace == self.on_line:
            self.root.f_trace = None

    def finish(self) -> dict[str, Any]:
        """The keys for the move's line of the log."""
        is_whole = sys.gettrace() == self.on_call
        self.stop()
        if not is_whole:
            return {}
        keys: dict[str, Any] = {"ran": _code.id_of(frozenset(self.ran))}
        if self.source:
            keys["source"] = f"{_code.paths[self.source[0]]}:{self.source[1]}"
        return keys


def map(cols: int, rows: int, tile_w: float, tile_h: float, cell: Callable[[int, int], Any],
        **options: Any) -> None:
    """Logs the map. Call it again for each level.

    `cell(col, row)` counts from 0, and may also give the name of a shape, such as "up45".
    Options: level, origin, outside, shapes, anchor, habits, tolerance, trace.
    """
    with _guard("map failed"):
        lines, placed = [], []
        for row in range(rows):
            symbols = []
            for col in range(cols):
                try:
                    symbol, *shape = _symbol(cell(col, row))
                except Exception as problem:
                    _log.warn("a cell is unknown", problem)
                    symbol, shape = "?", []
                symbols.append(symbol)
                if shape:
                    placed.append([col, row, *shape])
            lines.append("".join(symbols))
        grid = {key: options.pop(key) for key in ("origin", "outside", "shapes") if key in options}
        grid.update(tile=[tile_w, tile_h], rows=lines, placed=placed)
        if "origin" in grid:
            grid["origin"] = list(grid["origin"])
        if "level" in options:
            options["level"] = str(options["level"])
        _code.on = bool(options.pop("trace", _code.on))
        _sampler.rows, _sampler.tile, _sampler.origin = lines, grid["tile"], grid.get("origin", [0, 0])
        _sampler.anchor = {"center": (0.5, 0.5), "feet": (0.5, 1)}.get(options.get("anchor", ""), (0, 0))
        _log.given_habits = options.get("habits", {})
        _log.write({"tilescope": 1, **options, "habits": {"numbers": _log.numbers, **_log.given_habits},
                    "map": grid})


class Move:
    """A move that has begun. It is logged at the end of its `with` block, or by end()."""

    def __init__(self, rect: Any, wanted: list[float] | None, scroll: Any, extras: dict[str, Any],
                 caller: FrameType) -> None:
        self._box = rect if callable(rect) else lambda: rect
        self._scroll, self._extras = scroll, extras
        self._line: dict[str, Any] = {}
        self._trace: _Trace | None = None
        with _guard("move failed"):
            self._solids = self._take_solids()
            self._mover = (extras.get("box", "player"), caller.f_code.co_filename, caller.f_lineno)
            x, y, w, h = self._box()
            self._line = {"from": self._in_world(x, y), "size": [w, h], "move": wanted}
        try:  # Not _guard, whose own lines would be traced.
            if self._line and _code.on and not _log.off:
                self._begin_trace(caller)
        except Exception as problem:
            _log.warn("tracing failed", problem)

    def _begin_trace(self, caller: FrameType) -> None:
        path, line = _code.path_of(caller), self._line
        if path and sys.gettrace():  # There is one hook, and a debugger has it.
            line["source"] = f"{path}:{caller.f_lineno}"
        elif path and _sampler.picks(self._mover, line["from"], line["size"], line["move"]):
            self._trace = _Trace(caller, self._box)

    def _in_world(self, x: float, y: float) -> list[Any]:
        scroll = self._scroll() if callable(self._scroll) else self._scroll
        left, top = (scroll, 0) if isinstance(scroll, numbers.Real) else scroll
        return [x + left, y + top]

    def _take_solids(self) -> list[dict[str, Any]]:
        return [_solid(*self._in_world(x, y), *rest) for x, y, *rest in self._extras.pop("solids", ())]

    def __enter__(self) -> dict[str, Any]:
        return self._extras

    def __exit__(self, error: object, *details: object) -> None:
        if error is None:
            self.end()
        elif self._trace:
            self._trace.stop()

    def end(self, dx: float | None = None, dy: float | None = None, **extras: Any) -> None:
        """Logs where the box is now. Give the move that was wanted, if it was not known at the start."""
        line, self._line = self._line, {}
        if not line:
            return
        try:
            line.update(self._trace.finish() if self._trace else {})
        except Exception as problem:
            _log.warn("tracing failed", problem)
        self._trace = None
        with _guard("move failed"):
            self._extras.update(extras)
            solids = self._solids + self._take_solids()
            line = {**self._extras, **line}
            if dx is not None or dy is not None:
                line["move"] = [dx or 0, dy or 0]
            elif line["move"] is None:
                if "move" not in self._extras:
                    raise TypeError("give dx and dy to move(), or to end()")
                line["move"] = list(self._extras["move"])
            end, (w, h) = self._box(), line["size"]
            line["to"] = self._in_world(end[0], end[1])
            if solids or line.get("crushed"):
                line["solids"] = solids
            if abs(end[2] - w) + abs(end[3] - h) > 0:  # Not for NaN, which is a fault.
                line["skip"] = "the box changed its size"
            if line.get("box", "player") in _log.velocities:
                line["last_velocity"] = _log.velocities.pop(line.get("box", "player"))
            _log.declare(_numbers_of(end))
            _log.write(line)
            _log.poll_bookmark_key()
            _sampler.note(self._mover, line)


def move(rect: Any, dx: float | None = None, dy: float | None = None, scroll: Any = (0, 0),
         **extras: Any) -> Move:
    """Begins a move of a box by (dx, dy). Use it in a `with`, or call end() on it after the collision code.

    `rect` is a Rect or FRect that the game changes in place, or a function that gives one, or (x, y, w, h).
    `scroll` turns the screen's positions into the level's. It is x, (x, y), or a function that gives either.
    `extras` are any other keys of a logged move, such as box, radius or skip; `with ... as extras` lets the
    block add more. Each of `solids` is a rect, or (x, y, w, h, dx, dy, one_way, radius).
    """
    wanted = None if dx is None and dy is None else [dx or 0, dy or 0]
    return Move(rect, wanted, scroll, extras, sys._getframe(1))


def end_frame(vx: float, vy: float, box: str = "player") -> None:
    """Notes a box's velocity as the frame ends, which shows a jump that is wiped before the next move."""
    with _guard("end_frame failed"):
        if math.isfinite(vx + vy):
            _log.velocities[box] = [vx, vy]


def set(col: int, row: int, cell: Any) -> None:
    """Logs that one cell has changed."""
    with _guard("set failed"):
        _log.write({"set": [[col, row, *_symbol(cell)]]})
        if 0 <= row < len(_sampler.rows):
            _sampler.rows[row] = _sampler.rows[row][:col] + _symbol(cell)[0] + _sampler.rows[row][col + 1:]


def mark(text: object = "mark") -> None:
    """Logs a bookmark."""
    with _guard("mark failed"):
        _log.write({"mark": str(text)})


class Level:
    """A map that Tilescope asks about. Its top-left corner is at (0, 0)."""

    def __init__(self, grid: dict[str, Any]) -> None:
        self._grid = grid
        self.tile_w, self.tile_h = grid["tile"]
        self.cols, self.rows = len(grid["rows"][0]), len(grid["rows"])

    def cell(self, col: int, row: int) -> str:
        """One of # - . ? for any cell, also outside the map."""
        if 0 <= col < self.cols and 0 <= row < self.rows:
            return str(self._grid["rows"][row][col])
        return "#" if self._grid["outside"] == "solid" else "."


def serve(step: Callable[..., Any], **habits: Any) -> None:
    """Answers Tilescope as an `exec:` solver until the input ends, and logs nothing.

    `step(level, x, y, w, h, dx, dy)` gives where the box ends, as a Rect, an FRect or (x, y).
    """
    _log.off = True
    for text in sys.stdin:
        request = json.loads(text)
        if "map" in request:
            level, (left, top) = Level(request["map"]), request["map"]["origin"]
        if "moves" not in request:
            continue
        results: list[Any] = []
        for x, y, w, h, dx, dy, *_ in request["moves"]:
            try:
                end = step(level, x - left, y - top, w, h, dx, dy)
                results.append([end[0] + left, end[1] + top])
                habits.setdefault("numbers", _numbers_of(end))
            except Exception as problem:
                results.append([0, 0, {"error": repr(problem)}])
        print(json.dumps({"results": results, "habits": habits}, default=float), flush=True)
