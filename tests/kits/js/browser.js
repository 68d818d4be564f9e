// Runs the kit as a script in a mock of a page from some origin. What it downloads goes to download.jsonl.
const fs = require("fs");
const vm = require("vm");

const [origin, frames, padding = 0] = process.argv.slice(2);
let press;
const page = {
  AbortSignal,
  Blob,
  TILESCOPE_PORT: process.env.TILESCOPE_PORT,
  URL: { createObjectURL: (blob) => blob.text().then((text) => fs.writeFileSync("download.jsonl", text)) },
  addEventListener: (_, listener) => (press = (key) => listener({ key })),
  console,
  document: { createElement: () => ({ click() {} }) },
  async fetch(url, request) {
    if (!page.TILESCOPE_PORT) throw new Error("nothing listens");
    return fetch(url, { ...request, headers: { origin } });
  },
  location: { origin },
  setTimeout() {},
};
vm.runInNewContext(fs.readFileSync("tilescope.js", "utf8"), page);

page.tilescope.map(2, 1, 16, 16, () => false);
page.tilescope.set(1, 0, true);
for (let frame = 1; frame <= frames; frame++) {
  page.tilescope.move(1, 1, 2, 2, 0, 0, 1, 1, { frame, values: { name: "Zoë" + "x".repeat(padding) } });
}
press("F8");
press("F9");
