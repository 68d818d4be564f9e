// A project in the page: as a folder or a zip, with files that come later, and on to a green card.
const assert = require("node:assert/strict");
const {execFileSync} = require("node:child_process");
const fs = require("node:fs");
const {example, editorTests, inFolder} = require("./page.js");

const inEditor = editorTests();
const NAMES = ["project.godot", "lip.tscn", "player.gd", "tiles.tres", "tiles.png"];
const GAME = Object.fromEntries(NAMES.map((name) => [name, fs.readFileSync(example(`lint/${name}`))]));

function zipOf(files) {
  const script = `import base64, io, json, sys, zipfile
out = io.BytesIO()
with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
    for name, text in json.load(sys.stdin):
        archive.writestr(name, base64.b64decode(text))
sys.stdout.buffer.write(out.getvalue())`;
  const entries = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  return execFileSync("python3", ["-c", script], {input: JSON.stringify(entries)});
}

const noteProgress = () => addEventListener("DOMContentLoaded", () => {
  const box = document.getElementById("reading");
  globalThis.progressSaid = [];
  new globalThis.MutationObserver(() => box.hidden || globalThis.progressSaid.push(box.textContent))
    .observe(box, {childList: true, subtree: true});
});

inEditor("a folder leads to its tile, and the mended file to green", "", {before: noteProgress}, async (editor) => {
  await editor.drop(inFolder(GAME));
  assert.ok((await editor.page.evaluate(() => globalThis.progressSaid)).includes("Reading file 5 of 5"));
  assert.equal(await editor.page.isVisible("#reading"), false);
  await editor.click("lip card");
  await editor.click("Save as a test...");
  await editor.press("Enter");
  await editor.until(/Downloaded lip.zip/);
  editor.unzip("lip.zip");
  assert.match(editor.native("check", "lip").stdout, /0\.5 px[^]*0 passed, 1 failed/, "it has the level with it");

  await editor.drop({"tiles.tres": String(GAME["tiles.tres"]).replace("-8.5, 8, -8.5", "-8, 8, -8")});
  await editor.click("Replace");
  await editor.control("lip card, mended");
});

inEditor("a zip lists its candidates by path, and a picture that it lacks is taken later", "", {}, async (editor) => {
  const {"tiles.png": picture, ...rest} = GAME;
  const more = {"logs/run.jsonl": fs.readFileSync(example("logs/snag.jsonl")), "__MACOSX/._lip.tscn": "", "a.ogg": ""};
  await editor.drop({"My game.zip": zipOf({...rest, ...more})});
  await editor.until(/Which of these 2 files/);
  await editor.control("logs/run.jsonl");
  await editor.click("project.godot");
  await editor.control("lip card");
  await editor.drop({"tiles.png": picture});
  await editor.control("Show");
  assert.doesNotMatch(await editor.status(), /What is solid/);
});

inEditor("a bad zip says what is wrong with it", "", {}, async (editor) => {
  for (const [bytes, words] of [
    [zipOf(GAME).subarray(0, 300), /a.zip: it is no zip, or it is cut short/],
    [zipOf({"../up.tscn": "x"}), /a.zip: ..\/up.tscn would lie outside it/],
    [zipOf({"a.ogg": "x"}), /a.zip: there is no level/],
  ]) {
    await editor.drop({"a.zip": bytes});
    await editor.until(words);
    await editor.click("OK");
  }
});
