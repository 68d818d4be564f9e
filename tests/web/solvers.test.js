// Scripts, hunts and links.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const {example, editorTests, packed, unpacked} = require("./page.js");

const inEditor = editorTests();
const SNAGGER = fs.readFileSync(example("solvers/seam_snagger.lua"), "utf8");
const MENDED = SNAGGER.replace(/return push_out\(map, x \+ dx.*/,
  `x = push_out(map, x + dx, y, w, h, function() return "x" end)
  return push_out(map, x, y + dy, w, h, function() return "y" end)`);

const floor = (...solvers) => ({
  tilescope: 1, name: "floor", map: {rows: ["......", "......", "######"]}, solvers,
  boxes: [{name: "player", at: [33, 20], size: [12, 12], moves: [[-4, 4]]}],
});
const withScripts = (scripts) => packed(floor(...Object.keys(scripts).map((name) => `lua:${name}`)), scripts);
const json = (editor, name) => JSON.parse(fs.readFileSync(editor.file(name)));

async function agree(editor) {
  await editor.until(/Run this scene's code/);
  await editor.click("Run them");
}

inEditor("hunt, mend, and download a case for Linux", withScripts({"mine.lua": SNAGGER}), {}, async (editor) => {
  await editor.press("Enter", "Escape");
  await editor.until(/mine.lua, frame 1: not run/);
  await editor.command("Review the scene's code");
  await agree(editor);
  await editor.until(/mine.lua, frame 1: snagged by 3 px. seam/);
  await editor.press("h");
  await editor.settle();
  await editor.click("seam card");
  await editor.until(/mine.lua, frame 1: snagged.*\nSwept, frame 1: ok/);

  const found = await editor.scene();
  fs.writeFileSync(editor.file("floor.json"), JSON.stringify(floor("swept")));
  fs.writeFileSync(editor.file("mine.lua"), SNAGGER);
  editor.native(..."hunt floor.json --solver lua:mine.lua --size 12x12 --speed 8 --moves 300000 -o linux".split(" "));
  const {map, boxes} = json(editor, "linux/mine-snagged-1.scene.json");
  assert.deepEqual([found.map, found.boxes], [map, boxes], "Linux finds the same case, to the bit");

  await editor.click("Code");
  await editor.press("Control+a");
  await editor.paste(MENDED);
  await editor.press("Control+s");
  await editor.until(/mine.lua, frame 1: ok/);
  await editor.control("seam card, mended");
  await editor.press("Control+e", "Enter", "Control+a");
  await editor.paste("case");
  await editor.press("Enter");
  await editor.until(/Downloaded case.zip, with case.scene.json and mine.lua/);
  editor.unzip("case.zip");
  assert.equal(fs.readFileSync(editor.file("case/mine.lua"), "utf8"), MENDED);
  assert.match(editor.native("check", "case/case.scene.json", "--trust").stdout, /1 passed, 0 failed/);
});

inEditor("typing outlasts a reload, and so do a saved script and its consent", "#cause=seam", {}, async (editor) => {
  await editor.click("Code");
  await editor.press("Control+a");
  await editor.paste(MENDED.replace(/\n$/, " -- "));
  await editor.press("Shift+KeyO", "k");
  await editor.reload();
  await editor.press("Control+s");
  await editor.until(/flawed, frame 1: ok/);
  await editor.reload();
  await editor.until(/flawed, frame 1: ok.*\nSwept, frame 1: ok/);
  assert.ok(unpacked(await editor.link()).scripts["seam_snagger.lua"].endsWith(" -- Ok"));
});

const UNRULY = {
  "loop.lua": "return function() while true do pcall(function() while true do end end) end end",
  "handler.lua": "local function spin() while true do end end return function() xpcall(spin, spin) end",
  "unhook.lua": "while true do debug.sethook() end",
  "memory.lua": "return function() return ('x'):rep(3e8) end",
  "exit.lua": "return function() os.exit(1) end",
  "ffi.lua": "return require('ffi')",
  "jit.lua": "return function(map, x, y) for _ = 1, 2 do goto on ::on:: end return x - bit.band(7, 12), y end",
};
const quickly = (name) => ({spec: `lua:${name}`, options: {timeout: 0.2}});
const unruly = packed(floor(...Object.keys(UNRULY).map(quickly)), UNRULY);
const withoutSuspending = () => delete WebAssembly.Suspending;

for (const [browser, before] of [["a browser that can pause it", null], ["one that cannot", withoutSuspending]]) {
  inEditor(`no script takes the page down, in ${browser}`, unruly, {before}, async (editor) => {
    await editor.until(/Run this scene's code/);
    await editor.click("Run them");
    await editor.until(/jit.lua, frame 1: ok/);
    const lines = (await editor.status()).split("\n").slice(1);
    const stopped = /no reply within/;
    [stopped, stopped, stopped, /256 MiB/, /os.exit needs the desktop/, /ffi needs the desktop/]
      .forEach((words, lane) => assert.match(lines[lane], words));
  });
}

const SLOW = {"slow.lua": "return function(map, x, y) while true do end end"};
const patient = packed(floor({spec: "lua:slow.lua", options: {timeout: 600}}), SLOW);
inEditor("the page goes on while a script runs", patient, {}, async (editor) => {
  const button = await editor.middleOf("Run them");
  await editor.page.mouse.move(...button);
  await editor.frames();
  await editor.page.mouse.click(...button, {delay: 300});
  await editor.frames(20);
  assert.equal(await editor.page.getAttribute("body", "aria-busy"), "true");
  await editor.page.evaluate(() => location.assign("#example=02-wide-box"));
  await editor.until(/Center distance, frame 1/);
});

inEditor("lanes that need the desktop say so", "", {}, async (editor) => {
  await editor.drop({"s.scene.json": JSON.stringify(floor("plugin:a.dll", "exec:python3 a.py", "swept"))});
  await editor.until(/a.dll, frame 1: not run. A page cannot run plugins.*\n.*desktop.*\nSwept, frame 1: ok/);
});

inEditor("a copied link opens on its frame, in a blog too", "#example=05-floor-seam", {}, async (editor, host) => {
  await editor.press(".", ".", ".", ".");
  await editor.until(/frame 5/);
  const link = await editor.link();
  assert.equal(link, `${host.site}#frame=5&lane=1&example=05-floor-seam`);

  const blog = await host.open(link.replace("#", "?embed#"), {viewport: {width: 760, height: 380}});
  await blog.until(/Shallower axis, frame 5: snagged/);
  const tab = blog.page.context().waitForEvent("page");
  await blog.click("Open in Tilescope");
  await (await tab).waitForURL(link);
  await blog.close();
});

inEditor("a damaged link and an oversized one are explained", withScripts(SLOW).slice(0, -9), {}, async (editor) => {
  await editor.until(/damaged or cut short/);
  await editor.press("Enter");
  await editor.page.evaluate(() => location.assign("#scene=" + "A".repeat(1e6)));
  await editor.until(/longer than the limit/);
});
