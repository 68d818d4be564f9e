// The longest task of the page in each kind of work. After scripts/web --test: node bench/long_tasks.js [PATTERN]
const fs = require("node:fs");
const {example, packed, startBrowser} = require("../tests/web/page.js");

const SIDE = 1024;
const cells = (side) => Array.from({length: side}, (_, row) =>
  Array.from({length: side}, (_, col) => Number((row * row * 7 + col * col * 13 + row * col) % 5 === 0)));
const scene = (side) => ({
  tilescope: 1, map: {rows: cells(side).map((row) => row.map((cell) => ".#"[cell]).join(""))},
  boxes: [{name: "player", at: [17, 1], size: [12, 12], moves: [[3, 2]]}],
});
const csv = () => cells(SIDE).join("\n");
const tmx = () => `<map orientation="orthogonal" width="${SIDE}" height="${SIDE}" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
  <layer name="walls" width="${SIDE}" height="${SIDE}"><data encoding="csv">${cells(SIDE).join(",\n")}</data></layer>
  </map>`;
const tmj = () => JSON.stringify({
  type: "map", orientation: "orthogonal", width: SIDE, height: SIDE, tilewidth: 16, tileheight: 16,
  tilesets: [{firstgid: 1, name: "t", tilewidth: 16, tileheight: 16, tilecount: 1, columns: 1}],
  layers: [{type: "tilelayer", name: "walls", width: SIDE, height: SIDE, data: cells(SIDE).flat()}],
});

function longLog() {
  const lines = fs.readFileSync(example("logs/snag.jsonl"), "utf8").trim().split("\n");
  const moves = lines.filter((line) => line.includes('"move"'));
  return [...lines, ...Array(Math.ceil(100_000 / moves.length)).fill(moves).flat()].join("\n");
}

// A real file is chosen, since handing its bytes to the page would itself be a long task.
async function give(editor, name, text) {
  fs.writeFileSync(editor.file(name), text);
  await editor.pick("files", editor.file(name));
  await editor.frames(10);
  await editor.settle();
}

const keys = (...pressed) => (editor) => editor.press(...pressed);
const level = (name, text) => (editor) => give(editor, name, text()).then(() => editor.press("Enter"));
const largeScene = (editor) => give(editor, "large.scene.json", JSON.stringify(scene(SIDE)));

// Each has its name, the address, the work, and what is done first and not measured.
const WORK = [
  ["starting", "", null],
  ["dragging and painting", "#example=01-tall-box", async (editor) => {
    await editor.drag(await editor.onLane(2, 24, 44), await editor.onLane(2, 14, 44));
    await editor.press("w");
    await editor.drag(await editor.onLane(2, 56, 8), await editor.onLane(2, 56, 24));
  }],
  ["playing", "#example=20-hills", (editor) => editor.press("Space").then(() => editor.frames(100)).then(() =>
    editor.press("Space"))],
  ["a fault map", "#example=13-playground", keys("m")],
  ["a hunt among slopes", "#example=20-hills", keys("h")],
  ["a hunt in Lua", "#cause=seam", keys("h")],
  ["a PNG", "#example=01-tall-box", keys("Control+p", "Enter")],
  ["a GIF", "#example=05-floor-seam", (editor) => editor.command("Export a GIF").then(() => editor.press("Enter"))],
  ["opening a large TMX", "", level("large.tmx", tmx)],
  ["opening a large TMJ", "", level("large.tmj", tmj)],
  ["opening a large CSV", "", level("large.csv", csv)],
  ["opening a large scene", "", largeScene],
  ["opening a large link", "", (editor) => editor.page.evaluate((link) => location.assign(link), packed(scene(SIDE)))],
  ["judging a long log", "", (editor) => give(editor, "game.jsonl", longLog())],
  ["a hunt in a large scene", "", keys("h"), largeScene],
  ["painting, saving and linking a large scene", "", async (editor) => {
    await editor.press("w");
    const [x, y] = await editor.middleOf(/^Lane/);
    await editor.drag([x, y], [x + 40, y + 50]);
    await editor.page.waitForTimeout(2000);
    await editor.press("Control+s", "Control+Shift+L");
  }, largeScene],
];

// The browser reports each task of 50 ms or more.
function noteLongTasks() {
  globalThis.longTasks = [];
  new PerformanceObserver((list) => globalThis.longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({type: "longtask", buffered: true});
}

async function main() {
  const host = await startBrowser();
  for (const [name, address, work, prepare] of WORK.filter(([title]) => title.match(process.argv[2]))) {
    const editor = await host.open(address, {before: noteLongTasks});
    await prepare?.(editor);
    const taken = () => editor.page.evaluate(() => globalThis.longTasks.splice(0));
    if (work) await taken().then(() => work(editor));
    await editor.settle();
    const tasks = await taken();
    console.log(`${name}: ${tasks.length === 0 ? "none" : tasks.join(", ") + " ms"}`);
    await editor.close();
  }
  await host.stop();
}

main();
