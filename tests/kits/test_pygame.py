"""The kit for pygame, in pygame."""

import sys

import pytest
from own_collision import *  # noqa: F401, F403
from own_collision import assert_solver_agrees, hunted_causes


@pytest.fixture
def bug():
    return "truncation"


@pytest.fixture
def play(game):
    def run(**environment):
        done = game.run(sys.executable, "game.py", **environment)
        return done.stdout + done.stderr
    return run


def test_the_served_function_agrees_with_the_log_and_is_hunted(game, play, bug):
    play()
    assert_solver_agrees(game, f"exec:{sys.executable} game.py serve")
    assert bug in hunted_causes(game, f"exec:{sys.executable} game.py serve")


def test_only_a_rect_is_declared_whole(game):
    # Debian's pygame has no FRect, and the kit knows one by its name.
    game.run(sys.executable, "-c", """if True:
        import pygame, tilescope
        class FRect(list): pass
        class Body(pygame.Rect): pass
        for box in [0.5, 0, 1, 1], Body(0, 0, 1, 1), FRect([0.5, 0, 1, 1]), lambda: (0.5, 0, 1, 1):
            with tilescope.move(box, 0, 0): pass""")
    assert [line.get("habits", {}).get("numbers") for line in game.lines()] == [
        None, "whole", None, "float32", None, "double", None]
