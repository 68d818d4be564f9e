// No drop, reload, export or copy loses the user's work.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const {example, editorTests, unpacked} = require("./page.js");

const inEditor = editorTests();

const floor = (...solvers) => JSON.stringify({
  tilescope: 1, name: "floor", map: {rows: ["......", "......", "######"]}, solvers,
  boxes: [{name: "player", at: [33, 20], size: [12, 12], moves: [[-4, 0]]}],
});
const failing = (words) => `return function() error("${words}") end`;
const scriptsOf = async (editor) => unpacked(await editor.link()).scripts;

inEditor("a dropped script replaces one that was changed here only when asked", "#cause=seam", {}, async (editor) => {
  await editor.click("Code");
  await editor.press("Control+a");
  await editor.paste(failing("newer"));
  await editor.press("Control+s");
  await editor.until(/newer/);
  const older = {"seam_snagger.lua": failing("older")};

  await editor.drop({"case.scene.json": floor("lua:seam_snagger.lua"), ...older});
  await editor.until(/Save your changes/);
  await editor.press("Escape");
  await editor.drop(older);
  await editor.until(/only copy of seam_snagger.lua. The scene on show would run/);
  await editor.press("Escape");
  await editor.reload();
  await editor.until(/newer/);

  await editor.drop(older);
  await editor.click("Replace");
  await editor.until(/older/);
  // This one is the user's own file again, so the next version needs no question.
  await editor.drop({"seam_snagger.lua": failing("latest")});
  await editor.until(/latest/);
});

const PUSHING = {
  "mine.lua": 'return require("lib.push")',
  "lib/push.lua": "return function(map, x, y, w, h, dx, dy) return x + dx, y + dy end",
};
inEditor("a case goes out with its modules, and comes back without harm", "", {}, async (editor) => {
  await editor.drop({"floor.scene.json": floor("lua:mine.lua"), ...PUSHING});
  await editor.until(/Run this scene's code/);
  await editor.click("Run them");
  await editor.until(/mine.lua, frame 1: ok/);
  await editor.press("Control+e", "Enter", "Control+a");
  await editor.paste("étage");
  await editor.press("Enter");
  await editor.until(/Downloaded étage.zip, with étage.scene.json, lib.push.lua and mine.lua/);
  assert.deepEqual(fs.readdirSync(editor.folder), ["étage.zip"]);
  editor.unzip("étage.zip");
  assert.match(editor.native("check", "étage", "--trust").stdout, /1 passed, 0 failed/);

  await editor.drop({"floor.scene.json": floor("lua:mine.lua"), "mine.lua": failing("older")});
  await editor.until(/a different mine.lua already. The scene on show would run/);
  await editor.press("Escape");
  assert.deepEqual(await scriptsOf(editor), PUSHING);
});

const TILE_SET = `[gd_resource type="TileSet" format=3]
[sub_resource type="TileSetAtlasSource" id="a"]
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
[resource]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("a")
`;
const godotLevel = (column) => `[gd_scene format=4]
[ext_resource type="TileSet" path="res://tileset.tres" id="set"]
[node name="Ground" type="TileMapLayer"]
tile_set = ExtResource("set")
tile_map_data = PackedByteArray(0, 0, ${column}, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
`;
inEditor("a level does not take another game's tileset, but takes one that it lacks", "", {}, async (editor) => {
  const missing = /tileset.tres is missing.*Drop that file on the page/;
  await editor.drop({"level.tscn": godotLevel(0), "tileset.tres": TILE_SET});
  await editor.until(/Swept/);
  await editor.drop({"cave.tscn": godotLevel(1)});
  await editor.until(missing);
  await editor.press("Enter");
  // Only the user knows whether one of the same name is a newer version.
  await editor.drop({"level.tscn": godotLevel(2)});
  await editor.until(/a different level.tscn already/);
  await editor.press("Enter");
  await editor.until(missing);
  await editor.drop({"tileset.tres": TILE_SET});
  await editor.until(/Swept/);
  assert.equal((await editor.scene()).map.origin[0], 32, "the level that lacked it has opened");
});

inEditor("a reload keeps an example, a link and a level's choices", "#example=01-tall-box", {}, async (editor) => {
  const isKept = async () => {
    const before = await editor.link();
    await editor.reload();
    assert.equal(await editor.link(), before);
    return before;
  };
  await editor.click("Examples");
  await editor.click("Seam in a flat floor");
  assert.doesNotMatch(await isKept(), /tall-box/);
  await editor.command("Open a link");
  await editor.paste("#frame=3&lane=2&example=05-floor-seam");
  await editor.press("Enter", ".");
  assert.match(await isKept(), /#frame=4&lane=2&example=05-floor-seam$/);

  await editor.drop({"grid.csv": "0,2,0\n1,1,1\n"});
  await editor.until(/What is solid/);
  await editor.click("2 is empty");
  await editor.reload();
  await editor.until(/What is solid/);
  await editor.press("Enter");
  assert.deepEqual(unpacked(await isKept()).scene.map.rows, ["...", "###"]);
});

inEditor("a log with no moves is not waited for", "#example=01-tall-box", {}, async (editor) => {
  const log = fs.readFileSync(example("logs/snag.jsonl"), "utf8");
  for (const text of ["", log.slice(0, log.indexOf("\n") + 1)]) {
    await editor.drop({"game.jsonl": text});
    await editor.until(/game.jsonl has no moves, and a page cannot follow/);
    await editor.press("Enter");
    assert.equal(await editor.page.title(), "Tall box beside a block - Tilescope");
  }
  await editor.drop({"game.jsonl": log});
  await editor.drop({"game.jsonl": ""});
  await editor.until(/has no moves, and a page cannot follow/);
});

const refusingToCopy = () => {
  if (navigator.clipboard) navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
};
inEditor("a link that cannot be copied is shown", "#example=01-tall-box", {before: refusingToCopy}, async (editor) => {
  await editor.press("Control+Shift+L");
  await editor.until(/did not let the page copy/);
  await editor.press("Control+c", "Escape");
  assert.match(await editor.page.evaluate(() => navigator.clipboard.readText()), /^http.*example=01-tall-box$/);
  assert.equal(await editor.page.isVisible("#by-hand"), false);
});
