"""Plays a pygame game for Tilescope. Python loads it before the game, as sitecustomize.

It follows plan.txt in the folder TILESCOPE_RUN, and writes report.txt there. docs/internals/explore.md has
their formats.
"""

from __future__ import annotations

import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

PATIENCE = 1200  # Frames in which the game has to log a move.
FRAMES_A_REPORT = 64
TITLE_KEYS = ["K_RETURN", "K_SPACE"]


class Pressed:
    """What pygame.key.get_pressed() gives."""

    def __init__(self, codes: list[int]) -> None:
        self.codes = codes

    def __getitem__(self, code: int) -> bool:
        return code in self.codes

    def __iter__(self) -> Iterator[bool]:
        return (code < len(self.codes) for code in range(512))


class Driver:
    def __init__(self, folder: Path, pygame: Any) -> None:
        self.pygame = pygame
        self.report = open(folder / "report.txt", "w", encoding="utf-8", buffering=1)
        lines = [line.split("\t") for line in (folder / "plan.txt").read_text(encoding="utf-8").splitlines()]
        self.settings = {words[0]: "\t".join(words[1:]) for words in lines if words[0] != "hold"}
        self.plan = (words[2:] for words in lines if words[0] == "hold" for _ in range(int(words[1])))
        # These are the keys to record.
        self.keys = [key for key in self.settings.get("keys", "").split() if hasattr(pygame, key)]
        self.held: list[str] = []
        self.frame = -1  # Of the plan, which begins after the game's first move.
        self.waited = 0  # Frames since the last move.
        self.has_moved = False
        self.calls: set[tuple[str, int]] = set()  # The places of those that end a frame, in this one.
        self.now = 1000.0  # In milliseconds.
        self.timers: dict[int, list[Any]] = {}  # By the event's type: when it is due, its period, the event.
        self.real_keys: Callable[[], Any] = pygame.key.get_pressed
        self.seed: Callable[[int], None] = random.seed

    def say(self, *words: object) -> None:
        print(*words, sep="\t", file=self.report)

    def finish(self) -> None:
        self.say("frames", max(self.frame, 0))
        self.say("done")
        os._exit(0)

    def take(self, line: dict[str, Any]) -> bool:
        """Whether the kit is to log that line."""
        if "move" not in line:
            return True
        self.waited = 0
        if not self.has_moved:
            self.has_moved = True
            self.seed(int(self.settings["seed"]))
            self.say("player", self.settings.get("player", "player"), "", 0)
        line["frame"] = self.frame
        return self.frame >= int(self.settings.get("from", 0))

    def press(self, keys: list[str]) -> None:
        pygame = self.pygame
        for kind, names in ((pygame.KEYUP, [key for key in self.held if key not in keys]),
                            (pygame.KEYDOWN, [key for key in keys if key not in self.held])):
            for name in names:
                if pygame.display.get_init() and "record" not in self.settings:
                    code = getattr(pygame, name, 0)
                    pygame.event.post(pygame.event.Event(kind, key=code, mod=0, unicode="", scancode=0))
        self.held = keys

    def next_frame(self) -> None:
        if self.has_moved:
            self.frame += 1
        self.waited += 1
        if max(self.frame, self.waited) % FRAMES_A_REPORT == 0:
            self.say("frames", max(self.frame, 0))
        if "record" in self.settings:
            return
        keys = next(self.plan, None) if self.has_moved else [] if self.waited <= PATIENCE else None
        if keys is None:
            self.finish()
        # A title screen, or one that says that the game is over, mostly waits for one of them.
        self.press([TITLE_KEYS[self.waited // 20 % 2]] if self.waited % 20 == 19 else keys or [])
        screen = self.pygame.display.get_surface()
        if screen and "window" not in self.settings:
            screen.set_clip(0, 0, 0, 0)  # Drawing is most of a frame's time.

    def note_call(self) -> None:
        """A game's loop has come round when it repeats a call of the clock, the screen or the events."""
        caller = sys._getframe(2)
        place = (caller.f_code.co_filename, caller.f_lineno)
        if place in self.calls:
            self.calls.clear()
            self.next_frame()
        self.calls.add(place)

    def record_keys(self) -> None:
        down = self.real_keys()
        keys = [key for key in self.keys if down[getattr(self.pygame, key)]]
        if keys != self.held and self.has_moved:
            self.say("keys", max(self.frame, 0), *keys)
            self.held = keys

    def pass_time(self, milliseconds: float) -> int:
        before, self.now = self.now, self.now + milliseconds
        for timer in self.timers.values():
            if timer[0] <= self.now:
                timer[0] += timer[1]
                self.pygame.event.post(timer[2])
        return int(self.now) - int(before)

    def set_timer(self, event: Any, millis: int, *loops: Any, **named: Any) -> None:
        event = self.pygame.event.Event(event) if isinstance(event, int) else event
        self.timers.pop(event.type, None)
        if millis > 0:
            is_once = any((*loops, *named.values()))
            self.timers[event.type] = [self.now + millis, float("inf") if is_once else millis, event]

    def fake_clock(self) -> None:
        driver, pygame, real_clock, real_sleep = self, self.pygame, self.pygame.time.Clock, time.sleep

        class Clock:
            def __init__(self) -> None:
                self.real, self.last = real_clock(), 17

            def tick(self, framerate: float = 0) -> int:
                driver.note_call()
                if "window" in driver.settings:
                    self.real.tick(framerate or 60)
                self.last = driver.pass_time(1000 / (framerate or 60))
                return self.last

            def get_time(self) -> int:
                return self.last

            def get_fps(self) -> float:
                return 1000 / max(self.last, 1)

            tick_busy_loop, get_rawtime = tick, get_time

        def wait(milliseconds: float) -> int:
            if "window" in self.settings:
                real_sleep(milliseconds / 1000)
            return self.pass_time(milliseconds)

        pygame.time.Clock = pygame.Clock = Clock
        pygame.time.wait = pygame.time.delay = wait
        pygame.time.get_ticks = lambda: int(self.now)
        pygame.time.set_timer = self.set_timer
        setattr(time, "sleep", lambda seconds: wait(1000 * seconds))
        for name in ("time", "perf_counter"):
            setattr(time, name, lambda: 1.7e9 + self.now / 1000)

    def watch(self, module: Any, name: str) -> None:
        real = getattr(module, name)

        def watched(*arguments: Any, **named: Any) -> Any:
            self.note_call()
            result = real(*arguments, **named)
            if "record" in self.settings and module is self.pygame.event:
                self.record_keys()
            return result

        setattr(module, name, watched)

    def start(self) -> None:
        pygame = self.pygame
        self.seed(int(self.settings["seed"]))
        setattr(random, "seed", lambda *given: self.seed(*given) if given else None)
        self.fake_clock()
        for module, name in ((pygame.event, "get"), (pygame.event, "pump"), (pygame.display, "flip")):
            self.watch(module, name)
        if "record" not in self.settings:
            pygame.key.get_pressed = lambda: Pressed([getattr(pygame, key, 0) for key in self.held])


_driver: Driver | None = None


def attach(log: Any) -> None:
    """The kit calls this as it is loaded."""
    write = log.write
    log.write = lambda line: write(line) if _driver is None or _driver.take(line) else None


def move_home(folder: Path) -> None:
    """Games save in the user's home too. Python has found its packages there by now."""
    os.environ.setdefault("XAUTHORITY", str(Path.home() / ".Xauthority"))
    for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "LOCALAPPDATA"):
        os.environ[name] = str(folder)


# A program that the game starts is not played.
if _folder := os.environ.pop("TILESCOPE_RUN", None):
    _driver = Driver(Path(_folder), __import__("pygame"))
    _driver.start()
    move_home(Path(_folder) / "saves")
