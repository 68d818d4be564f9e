"""The kit for C#, under Mono. The game runs in a culture that has a decimal comma."""

import subprocess
from pathlib import Path

import pytest
from own_collision import *  # noqa: F401, F403
from own_collision import assert_solver_agrees, hunted_causes

HERE = Path(__file__).parent


@pytest.fixture
def bug():
    return "no-snap"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("csharp") / "game.exe"
    sources = [HERE / "csharp/Game.cs", HERE.parents[1] / "kits/csharp/Tilescope.cs"]
    subprocess.run(["mcs", "-langversion:6", "-warnaserror", f"-out:{path}", *sources], check=True)
    return path


@pytest.fixture
def play(game, program):
    def run(**environment):
        done = game.run("mono", program, **environment)
        return done.stdout + done.stderr
    return run


def test_the_served_function_agrees_with_the_log_and_is_hunted(game, play, bug, program):
    play()
    assert_solver_agrees(game, f"exec:mono {program} serve")
    assert bug in hunted_causes(game, f"exec:mono {program} serve")


def test_unitys_coordinates_give_the_same_verdicts(game, play, bug):
    play(Y_UP="1")
    assert game.causes() == {bug}
    play(Y_UP="1", MENDED="1")
    assert [frame["verdict"] for frame in game.frames()] == ["ok"] * 120
