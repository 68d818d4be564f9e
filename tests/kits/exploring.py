"""What the tests of `explore` share."""

import json
import os
import shutil
import signal
import subprocess
import time

from conftest import HERE, PROGRAM

ROOT = HERE.parents[1]


class Project:
    """A copy of a game, with a home and a temporary folder of its own beside it."""

    def __init__(self, source, folder, *command, **environment):
        self.root = folder
        self.folder = shutil.copytree(source, folder / "my game")
        self.command = ["--", *command] if command else []
        for name in ("home", "tmp"):
            (folder / name).mkdir()
        self.environment = {**os.environ, "HOME": str(folder / "home"), "TMPDIR": str(folder / "tmp"),
                            **environment}
        for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "DISPLAY"):
            self.environment.pop(name, None)

    def change(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def append(self, name, text):
        with open(self.folder / name, "a") as file:
            file.write(text)

    def start(self, *arguments):
        return subprocess.Popen([PROGRAM, *arguments], cwd=self.root, env=self.environment, text=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def finish(self, process, status):
        """Gives all that it has printed. Nothing of it may be left."""
        output, errors = process.communicate(timeout=300)
        assert process.returncode == status, output + errors
        assert list((self.root / "tmp").iterdir()) == []
        assert self.processes() == []
        return output + errors

    def processes(self):
        found = []
        for number in filter(str.isdigit, os.listdir("/proc")):
            try:
                if os.readlink(f"/proc/{number}/cwd").startswith(str(self.root / "tmp")):
                    found.append(number)
            except OSError:
                pass
        return found

    def explore_arguments(self, frames, *options):
        return ["explore", "my game", "-o", "cases", f"--frames={frames}", *options, *self.command]

    def explore(self, status, *options, frames=4000):
        return self.finish(self.start(*self.explore_arguments(frames, *options)), status)

    def errors(self, *options, frames=4000):
        lines = self.explore(1, "--json", *options, frames=frames).splitlines()
        problems = [json.loads(line) for line in lines if line.startswith("{")]
        return [problem for problem in problems if problem["severity"] == "error"]

    def check(self, status, *options):
        return self.finish(self.start("check", "cases", "--trust", *options), status)

    def interrupt(self, seconds):
        process = self.start(*self.explore_arguments(10**9))
        time.sleep(seconds)
        process.send_signal(signal.SIGINT)
        return self.finish(process, 130)

    def contents(self):
        """Of the game's folder and the user's."""
        paths = [*self.folder.rglob("*"), *(self.root / "home").rglob("*")]
        return {path: path.is_file() and path.read_bytes() for path in paths}
