"""The kit for LÖVE, in LÖVE."""

import pytest
from own_collision import *  # noqa: F401, F403
from own_collision import assert_solver_agrees, hunted_causes


@pytest.fixture
def bug():
    return "seam"


@pytest.fixture
def play(game):
    return lambda **environment: game.run("love", ".", **environment).stdout


def test_the_games_function_as_a_lua_solver_agrees_with_its_log_and_is_hunted(game, play, bug):
    play()
    assert_solver_agrees(game, "lua:collide.lua")
    assert bug in hunted_causes(game, "lua:collide.lua", "--habits", "one_way=false")


def test_the_log_is_beside_the_game_whatever_the_working_folder(game):
    game.run("sh", "-c", "mkdir elsewhere && cd elsewhere && love ..")
    assert game.lines()[0]["level"] == "cave"


def test_what_an_item_of_bump_slides_against_is_solid(game):
    assert game.run("luajit", "bumped.lua").stdout == ""
    assert [frame["verdict"] for frame in game.frames()] == ["ok", "unjudged", "tunneled"]
    assert game.lines()[1]["solids"] == [{"at": [-32, 32], "size": [128, 8], "move": [0, 0]}]
