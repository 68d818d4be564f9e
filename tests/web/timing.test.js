// What the page says on a slow machine, and of a script that does not return.
const assert = require("node:assert/strict");
const {editorTests, isFirefox} = require("./page.js");

const inEditor = editorTests();

inEditor("an endless loop that is saved is named by its line", "#cause=seam", {}, async (editor) => {
  await editor.click("Code");
  await editor.press("Control+a");
  await editor.paste("return function(map)\n  while not map:solid(-9, -9) do\n  end\nend");
  await editor.press("Control+s");
  await editor.until(/flawed, frame 1: invalid.*seam_snagger.lua:2: no reply within 2 s/);
});

inEditor("a hunt that is stopped on a slow machine has a finding with its trace", "#cause=seam", {}, async (editor) => {
  // Firefox cannot be slowed down.
  const session = isFirefox ? null : await editor.page.context().newCDPSession(editor.page);
  const throttle = (rate) => session?.send("Emulation.setCPUThrottlingRate", {rate});
  const openFinding = async () => {
    await editor.click("seam card");
    // A case that was not cut down is snagged by more.
    await editor.until(/flawed, frame 1: snagged by 1 px. seam/);
    const {at: [x, y], size: [width, height]} = await editor.control("Values");
    return editor.page.screenshot({clip: {x, y, width, height}});
  };
  await editor.press("h");
  await editor.frames(20);
  await throttle(6);
  await editor.click("Stop");
  const slowly = await openFinding();
  await throttle(1);
  assert.ok(slowly.equals(await openFinding()), "the same lines ran, with the same values");
});
