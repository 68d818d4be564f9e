"""Usage: make_site.py PROGRAM_JS LICENCES OUTPUT

Writes the site to OUTPUT/site, and the same as one file to OUTPUT/tilescope.html.
"""

import base64
import gzip
import hashlib
import html
import json
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

FETCHING = """<script>
const loadProgram = () => fetch("tilescope.wasm?{version}").then((reply) => reply.ok ? reply.arrayBuffer() :
  Promise.reject(new Error(`the host answers ${{reply.status}} for tilescope.wasm`)));
</script>
<script src="tilescope.js?{version}"></script>"""

UNPACKING = """<script id="program" type="text/plain">{program}</script>
<script>
const loadProgram = () => fetch("data:;base64," + document.getElementById("program").text).then((reply) =>
  new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
</script>
<script>{script}</script>
<pre id="licences" hidden>{licences}</pre>"""

LINKS = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<link rel="icon" href="data:,">
<title>Tilescope's examples and causes</title>
<body style="font: 16px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em">
<h1>Tile collision, live</h1>
<p>Each link opens in <a href="index.html">Tilescope</a>.
See also its <a href="licences.txt">licences</a>.</p>
<h2>Why boxes snag, stick, shake and fall through</h2>
<dl>{causes}</dl>
<h2>Examples</h2>
<dl>{examples}</dl>
</html>
"""


def page(scripts: str) -> str:
    icon = base64.b64encode((ROOT / "packaging/tilescope.svg").read_bytes()).decode()
    template = (ROOT / "app/platform/browser/index.html").read_text()
    return template.replace("@ICON@", icon).replace("@SCRIPTS@", scripts)


def link_list(key: str, folder: str) -> str:
    items = []
    for path in sorted((ROOT / "examples" / folder).glob("*.scene.json")):
        scene = json.loads(path.read_text())
        link = f"index.html#{key}={path.name.removesuffix('.scene.json')}"
        name, note = html.escape(scene["name"]), html.escape(scene["note"])
        items.append(f'<dt><a href="{link}">{name}</a><dd>{note}\n')
    return "".join(items)


def main() -> None:
    script_path, licences_path, output = map(Path, sys.argv[1:])
    script = script_path.read_text()
    program = script_path.with_suffix(".wasm").read_bytes()
    licences = (ROOT / "LICENSE").read_text() + "\n" + licences_path.read_text()
    if "</script" in script.lower() or "<!--" in script:
        sys.exit(f"{script_path} cannot stand inside a page")

    site = output / "site"
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir()
    (site / "tilescope.js").write_text(script)
    (site / "tilescope.wasm").write_bytes(program)
    (site / "licences.txt").write_text(licences)
    (site / "links.html").write_text(
        LINKS.format(causes=link_list("cause", "causes"), examples=link_list("example", "scenes")))
    # A cache must never pair one version's script with another's program.
    version = hashlib.sha256(program + script.encode()).hexdigest()[:12]
    (site / "index.html").write_text(page(FETCHING.format(version=version)))
    packed = base64.b64encode(gzip.compress(program, mtime=0)).decode()
    (output / "tilescope.html").write_text(
        page(UNPACKING.format(program=packed, script=script, licences=html.escape(licences))))


if __name__ == "__main__":
    main()
