"""The Godot 4 kit, in the engine. GODOT4 is the command that starts it, and scripts/godot4 sets that."""

import os

import pytest
from test_godot3 import Checks


@pytest.mark.skipif(not os.environ.get("GODOT4"), reason="GODOT4 is not set: run scripts/godot4")
class TestGodot4(Checks):
    godot = os.environ.get("GODOT4", "") + " --headless"
