// Links and embeds on a phone.
const assert = require("node:assert/strict");
const {editorTests} = require("./page.js");

const inEditor = editorTests();
const PHONE = {viewport: {width: 390, height: 720}, hasTouch: true};
const shifted = ([x, y], right, down = 0) => [x + right, y + down];

inEditor("a pinch zooms, a swipe scrolls, and its own keys drive", "#example=01-tall-box", PHONE, async (editor) => {
  const before = await editor.control("Lane 2");
  const middle = await editor.middleOf("Lane 2");
  await editor.touch([shifted(middle, -30), shifted(middle, 30)], [shifted(middle, -60), shifted(middle, 60)]);
  const zoom = before.world_size[0] / (await editor.control("Lane 2")).world_size[0];
  assert.ok(Math.abs(zoom - 2) < 0.05, `it zoomed by ${zoom}`);

  await editor.touch([await editor.middleOf("Scene tab")]);
  const button = await editor.middleOf("Duplicate");
  await editor.touch([button], [shifted(button, 0, -12)]);
  assert.ok((await editor.middleOf("Duplicate"))[1] < button[1] - 8);

  await editor.touch([await editor.middleOf("Drive")]);
  const key = await editor.middleOf("Jump key");
  await editor.touch([key], [key]);
  await editor.touch([await editor.middleOf("Stop driving")]);
  const {boxes} = await editor.scene();
  assert.equal(boxes.length, 1, "the swipe pressed nothing");
  assert.match(JSON.stringify(boxes[0].keys), /J|jump/);
});

inEditor("an embed shows its note and why, if it is asked to", "?embed#example=01-tall-box", PHONE, async (editor) => {
  const heightOfLane = async () => (await editor.control("Lane 2")).size[1];
  const heights = [await heightOfLane()];
  for (const parts of ["note", "note,why"]) {
    await editor.page.goto(editor.page.url().replace(/embed[^#]*/, `embed=${parts}`));
    heights.push(await heightOfLane());
  }
  assert.ok(heights[0] > heights[1] && heights[1] > heights[2], `the lane's heights were ${heights}`);
  await editor.control("Experiments and cure");
});
