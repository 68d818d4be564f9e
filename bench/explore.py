"""Compares exploring a Godot game with running it headless and alone, in frames a second and in memory.

Usage: explore.py TILESCOPE GODOT PROJECT [SCENE]
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FRAMES = 200_000
REPEATS = 3


def run(command: list[str], saves: str) -> tuple[float, float, str]:
    """Gives the seconds, the most megabytes that the program itself held, and its output."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.monotonic()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL,
                                   env={**os.environ, "XDG_DATA_HOME": saves})
        megabytes = 0.0
        while process.poll() is None:
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            megabytes = int(peak[1]) / 1024 if peak else megabytes
            time.sleep(0.05)
        output.seek(0)
        return time.monotonic() - start, megabytes, output.read()


def main(tilescope: str, godot: str, project: str, *scene: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = str(shutil.copytree(project, Path(folder) / "game"))
        run([godot, "--headless", "--path", game, "--import"], folder)

        def explore(frames: int, jobs: int) -> tuple[float, float]:
            options = [f"--frames={frames}", f"--jobs={jobs}", *(f"--scene={name}" for name in scene)]
            seconds, megabytes, output = run([tilescope, "explore", game, "--godot", godot, *options], folder)
            return int(re.findall(r"in ([\d,]+) frames\.", output)[-1].replace(",", "")) / seconds, megabytes

        alone = [godot, "--headless", "--path", game, "--fixed-fps", "60",
                 "--quit-after", str(FRAMES), *scene]
        turns = [(FRAMES / run(alone, folder)[0], explore(FRAMES, 1), explore(FRAMES, 2))
                 for _ in range(REPEATS)]
        fastest = max(turn[0] for turn in turns)
        print(f"{fastest:8.0f}  frames a second, alone")
        print(f"{max(turn[1][0] for turn in turns) / fastest:8.2f}  exploring with one job, against that")
        print(f"{max(turn[2][0] for turn in turns) / fastest:8.2f}  with two jobs")
        print(f"{explore(5 * FRAMES, 2)[1] / turns[0][2][1]:8.2f}  memory for five times the frames")


if __name__ == "__main__":
    main(*sys.argv[1:])
