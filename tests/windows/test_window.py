"""The editor under Wine, with xdotool for the hands."""

import json
import os
import time
from pathlib import Path

from conftest import PACKAGE, is_running, until

AUTOSAVES = "drive_c/users/*/AppData/Roaming/Tilescope/autosave/*.json"


def autosaves():
    return list(Path(os.environ["WINEPREFIX"]).glob(AUTOSAVES))


def hands(space, *commands):
    for command in commands:
        assert space.call("xdotool", *command.split()).returncode == 0
        time.sleep(0.3)


def has_title(space, pattern):
    return space.call("xdotool", "search", "--name", pattern).stdout.strip()


def press_until(space, keys, condition, what):
    """The window has its title before it takes input."""

    def attempt():
        window = has_title(space, " - Tilescope$").decode()
        if window and not condition():
            hands(space, f"windowfocus {window}", f"key {keys}")
        return condition()

    until(attempt, what)


def test_paint_recover_after_a_kill_and_save(space):
    space.copy("solvers/starter.lua", "解.lua")
    space.write(
        "場.scene.json",
        json.dumps(
            {
                "tilescope": 1,
                "name": "関卡",
                "map": {"rows": ["." * 9] * 9},
                "solvers": ["lua:解.lua"],
                "boxes": [{"name": "player", "at": [0, 0], "size": [8, 8], "moves": [[3, 0]]}],
            }
        ),
    )
    editor = space.start(PACKAGE / "tilescope.exe", "場.scene.json", "--trust")
    until(lambda: is_running("host-solver"), "the script's process")

    def paint():
        hands(
            space,
            f"windowfocus {has_title(space, ' - Tilescope$').decode()}",
            "key w",
            "mousemove 620 250",
            "mousedown 1",
            "mouseup 1",
        )
        return has_title(space, r"^\*")

    until(lambda: has_title(space, "scene.json - Tilescope$"), "the window")
    until(paint, "a painted wall")
    until(autosaves, "the autosave")
    editor.kill()
    until(
        lambda: not is_running("host-solver") and not has_title(space, " - Tilescope$"), "everything to end"
    )

    editor = space.start(PACKAGE / "tilescope.exe")
    press_until(space, "Return", lambda: has_title(space, r"^\*.*scene.json"), "the recovery")
    press_until(space, "ctrl+s", lambda: not has_title(space, r"^\*"), "the save")
    assert "".join(json.loads((space / "場.scene.json").read_text())["map"]["rows"]).count("#") == 1
    assert space.linux("check", "場.scene.json", "--trust")[0] == 0
    until(lambda: not autosaves(), "the autosave to go")
    hands(space, "key ctrl+q")
    assert editor.wait(30) == 0


def test_a_picture_is_exported(space):
    space.copy("scenes/01-tall-box.scene.json", "絵.scene.json")
    editor = space.start(PACKAGE / "tilescope.exe", "絵.scene.json")
    press_until(space, "ctrl+p sleep 1 key Return sleep 2", (space / "絵.png").exists, "the picture")
    assert (space / "絵.png").read_bytes().startswith(b"\x89PNG")
    press_until(space, "Escape Escape ctrl+q", lambda: editor.poll() is not None, "the end")
