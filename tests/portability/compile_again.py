"""Usage: compile_again.py COMPILE_COMMANDS FOLDER COMPILER [OPTION]...

Compiles what a build made of a source folder again, with another compiler and further options.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def main() -> int:
    commands, folder, compiler = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
    # Unity files lie in the build's folder of the same name.
    places = (folder, commands.parent / folder.name)
    entries = [entry for entry in json.loads(commands.read_text())
               if any(Path(entry["file"]).is_relative_to(place) for place in places)]

    def compile_one(entry: dict[str, str]) -> int:
        options = [word for word in shlex.split(entry["command"])[1:] if not word.startswith("-W")]
        return subprocess.run(compiler + options, cwd=entry["directory"], check=False).returncode

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        statuses = list(pool.map(compile_one, entries))
    return 0 if statuses and not any(statuses) else 1


if __name__ == "__main__":
    sys.exit(main())
