// Editing, files and what a reload keeps.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const {pathToFileURL} = require("node:url");
const zlib = require("node:zlib");
const {root, example, editorTests, inFolder, isFirefox, unpacked} = require("./page.js");

const inEditor = editorTests();
const TALL_BOX = "#example=01-tall-box";
const ONE_FILE = path.join(root, "build-web/tilescope.html");

test("the site and the one file are each under 3 MB gzipped", () => {
  const site = path.join(root, "build-web/site");
  const size = (file) => zlib.gzipSync(fs.readFileSync(file)).length;
  assert.ok(fs.readdirSync(site).reduce((sum, name) => sum + size(path.join(site, name)), 0) < 3e6);
  assert.ok(size(ONE_FILE) < 3e6);
});

inEditor("painting, dragging and settings outlast a reload, and a save is a download", TALL_BOX, {}, async (editor) => {
  const {at: [x, y]} = await editor.control("Help");
  const panelColour = () => editor.page.screenshot({clip: {x, y: y + 4, width: 1, height: 1}});
  const dark = await panelColour();
  await editor.press("w");
  await editor.drag(await editor.onLane(2, 56, 8), await editor.onLane(2, 56, 24));
  await editor.press("v");
  await editor.drag(await editor.onLane(2, 24, 44), await editor.onLane(2, 14, 44));
  await editor.command("Light theme");
  await editor.reload();
  assert.match(await editor.status(), /unsaved work is back/);
  assert.equal(new URL(editor.page.url()).hash, "", "the address no longer says what is on show");
  assert.notDeepEqual(await panelColour(), dark);

  await editor.press("Control+s", "Enter");
  await editor.until(/Downloaded tall-box-beside-a-block.scene.json/);
  const saved = JSON.parse(fs.readFileSync(editor.file("tall-box-beside-a-block.scene.json")));
  assert.deepEqual(saved.map.rows, ["...#", "...#", "....", "....", "..#.", "####"]);
  assert.deepEqual(saved.boxes[0].at, [10, 32]);
  await editor.reload();
  assert.equal(await editor.page.title(), "tall-box-beside-a-block.scene.json - Tilescope");
});

inEditor("a stroke ends when its button is let go outside the page", TALL_BOX, {}, async (editor) => {
  await editor.press("w");
  const start = await editor.onLane(2, 56, 8);
  // Firefox's driver cannot move the pointer outside, so there it ends on the menu bar.
  await editor.drag(start, [start[0], isFirefox ? 0 : -30]);
  const painted = await editor.scene();
  assert.equal(painted.map.rows[0], "...#");
  await editor.page.mouse.move(...await editor.onLane(2, 8, 24), {steps: 3});
  await editor.settle();
  assert.deepEqual((await editor.scene()).map, painted.map);
});

inEditor("the clipboard takes tiles, and play mode keys", "#example=13-playground", {}, async (editor) => {
  await editor.press("Control+c");
  const rows = JSON.parse(fs.readFileSync(example("scenes/13-playground.scene.json"))).map.rows;
  assert.deepEqual((await editor.page.evaluate(() => navigator.clipboard.readText())).trim().split("\n"), rows);
  await editor.press("Alt+n");
  await editor.paste("#-\r\n.#");
  await editor.press("Escape", "p");
  await editor.page.keyboard.down("ArrowRight");
  await editor.frames(30);
  await editor.page.keyboard.up("ArrowRight");
  await editor.press("Escape");
  await editor.settle();
  const scene = await editor.scene();
  assert.deepEqual(scene.map.rows.slice(0, 2).map((row) => row.slice(0, 2)), ["#-", ".#"]);
  fs.writeFileSync(editor.file("played.json"), JSON.stringify(scene));
  const frames = editor.native("run", "played.json", "--json", "--solver", "swept").stdout.trim().split("\n");
  assert.ok(JSON.parse(frames.at(-1)).to[0] > scene.boxes[0].at[0], "the box ran to the right");
});

const TILESET = `<tileset name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2"><tile id="1"><objectgroup>
  <object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile></tileset>`;
const LEVEL = `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../sets/t.tsx"/>
  <layer name="world" width="3" height="2"><data encoding="csv">1,0,0,2,2,1</data></layer></map>`;

inEditor("a level finds its companions, dropped beside it or picked in its folder", TALL_BOX, {}, async (editor) => {
  await editor.drop({"t.tsx": TILESET, "étage.tmx": LEVEL});
  await editor.until(/Swept/);
  await editor.reload();
  assert.deepEqual((await editor.scene()).map.rows, ["...", "##."]);

  const game = {"sets/t.tsx": TILESET.replace('id="1"', 'id="0"'), "maps/a.tmx": LEVEL, "a.ogg": "",
    "maps/b.tmx": LEVEL, "game.tiled-project": '{"folders": ["."], "propertyTypes": []}'};
  for (const [name, text] of Object.entries(game)) {
    fs.mkdirSync(path.dirname(editor.file(`game/${name}`)), {recursive: true});
    fs.writeFileSync(editor.file(`game/${name}`), text);
  }
  // Firefox's driver cannot pick a folder.
  if (isFirefox) await editor.drop(inFolder(game));
  else await editor.pick("folder", editor.file("game"));
  await editor.control("Level");
  assert.deepEqual((await editor.scene()).map.rows, ["#..", "..#"]);
});

inEditor("pictures are downloads, at any density", `${TALL_BOX}&frame=1`, {deviceScaleFactor: 1.5}, async (editor) => {
  const size = () =>
    editor.page.evaluate(() => ["width", "height"].map((side) => document.getElementById("canvas")[side]));
  assert.deepEqual(await size(), [1920, 1080]);
  await editor.page.setViewportSize({width: 800, height: 500});
  await editor.settle();
  assert.deepEqual(await size(), [1200, 750]);
  await editor.press("Control+p", "Enter");
  await editor.until(/Downloaded .*png/);
  await editor.command("Export a GIF");
  await editor.press("Enter");
  await editor.until(/Downloaded .*gif/);
  editor.native("render", example("scenes/01-tall-box.scene.json"), "-o", "native.png");
  const [ours, theirs] =
    ["tall-box-beside-a-block.png", "native.png"].map((name) => fs.readFileSync(editor.file(name)));
  assert.deepEqual(ours.subarray(0, 24), theirs.subarray(0, 24), "a PNG of the same size");
  assert.ok(Math.abs(ours.length / theirs.length - 1) < 0.2, "with about as much in it");
  assert.equal(fs.readFileSync(editor.file("tall-box-beside-a-block.gif")).toString("latin1", 0, 6), "GIF89a");
});

inEditor("a dropped scene and its script outlast a reload", TALL_BOX, {}, async (editor) => {
  const scene = {...JSON.parse(fs.readFileSync(example("scenes/01-tall-box.scene.json"))), solvers: ["lua:a.lua"]};
  await editor.drop({"mine.scene.json": JSON.stringify({...scene, expect: undefined}), "a.lua": "return 'é'"});
  await editor.reload();
  await editor.press("Escape");
  assert.deepEqual(unpacked(await editor.link()).scripts, {"a.lua": "return 'é'"});
});

inEditor("a dropped log is judged, and again after a reload", TALL_BOX, {}, async (editor) => {
  await editor.drop({"game.jsonl": fs.readFileSync(example("logs/snag.jsonl"))});
  await editor.reload();
  await editor.command("Save the incident");
  await editor.press("Enter");
  await editor.until(/Downloaded/);
  assert.match(editor.native("check", ".").stdout, /actual: +at \[208, 106\], ejected by 3 px/);
});

inEditor("the one file works from disk", pathToFileURL(ONE_FILE) + "#cause=gap", {}, async (editor) => {
  assert.equal(await editor.page.title(), "gap - Tilescope");
  assert.equal(await editor.page.isVisible("#notice"), false);
});

const withoutWebgl2 = () => {
  HTMLCanvasElement.prototype.getContext = () => null;
};
inEditor("without WebGL2 the page says so", "", {before: withoutWebgl2}, async (editor) => {
  assert.match(await editor.page.innerText("#notice"), /WebGL2, which this browser lacks/);
});
