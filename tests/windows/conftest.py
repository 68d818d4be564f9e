"""scripts/windows --test runs these, with a display, a Wine prefix and the unpacked .zip."""

import os
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = Path(os.environ["TILESCOPE_PACKAGE"])
LINUX_PROGRAM = ROOT / "build/bin/tilescope"


def until(condition, what):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return result


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def is_running(name):
    return subprocess.run(["pgrep", "-f", name], stdout=subprocess.DEVNULL, check=False).returncode == 0


class Space:
    """A scratch folder whose name is outside every code page."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def __truediv__(self, name):
        return self.folder / name

    def write(self, name, text):
        (self / name).parent.mkdir(parents=True, exist_ok=True)
        (self / name).write_text(text)

    def copy(self, example, name):
        self.write(name, (ROOT / "examples" / example).read_text())

    def call(self, *command, **options):
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, timeout=120, check=False, **options
        )

    def windows(self, *arguments, **options):
        done = self.call("wine", PACKAGE / "tilescope.com", *arguments, **options)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def linux(self, *arguments):
        done = self.call(LINUX_PROGRAM, *arguments)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def start(self, program, *arguments, **options):
        self.started.append(subprocess.Popen(["wine", program, *arguments], cwd=self.folder, **options))
        return self.started[-1]

    def compile(self, source, output, *options):
        subprocess.run(
            ["x86_64-w64-mingw32-gcc-posix", f"-I{ROOT}/plugin", source, "-o", self / output, *options],
            check=True,
        )


@pytest.fixture
def space(tmp_path):
    made = Space(tmp_path / "Zoë's 関卡 уровни")
    made.folder.mkdir()
    yield made
    for process in made.started:
        process.kill()
        process.wait()
