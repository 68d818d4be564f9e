// The site in a browser, served as any plain host would. scripts/web --test builds it first.
// It is Chromium, unless TILESCOPE_BROWSER is `firefox`.
const assert = require("node:assert/strict");
const {execFileSync, spawn, spawnSync} = require("node:child_process");
const {once} = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const test = require("node:test");
const zlib = require("node:zlib");
const {chromium, firefox} = require("playwright-core");

const root = path.resolve(__dirname, "../..");
const example = (name) => path.join(root, "examples", name);

const isFirefox = process.env.TILESCOPE_BROWSER === "firefox";
const program = (name) => execFileSync("sh", ["-c", `command -v ${name}`]).toString().trim();

// It has WebGL only on a display. Each gets its own, and with that its own focus and clipboard.
// Playwright is held at 1.64, since later versions send a command that Firefox's ESR lacks.
async function startFirefox(downloadsPath) {
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1200x24"],
    {stdio: ["ignore", "pipe", "ignore"]});
  process.on("exit", () => display.kill());
  const [number] = await once(display.stdout, "data");
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: program("firefox-esr"),
    headless: false,
    downloadsPath,
    env: {...process.env, DISPLAY: `:${String(number).trim()}`},
    firefoxUserPrefs: {
      "webgl.force-enabled": true, "dom.events.testing.asyncClipboard": true, "dom.w3c_touch_events.enabled": 1,
    },
  });
  return browser.on("disconnected", () => display.kill());
}

const startChromium = () => chromium.launch({
  executablePath: program("chromium"),
  // As with a graphics card, another process then draws and composites. Otherwise the page waits for each frame.
  args: ["--use-angle=swiftshader", "--use-gl=angle"],
});

async function startBrowser() {
  const server = http.createServer((request, reply) => {
    const name = path.basename(new URL(request.url, "http://localhost").pathname) || "index.html";
    fs.readFile(path.join(root, "build-web/site", name), (error, bytes) => {
      reply.writeHead(error ? 404 : 200, {"content-type": name.endsWith(".html") ? "text/html" : "text/plain"});
      reply.end(bytes);
    });
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const downloads = fs.mkdtempSync(path.join(os.tmpdir(), "tilescope-"));
  const browser = await (isFirefox ? startFirefox(downloads) : startChromium());
  const site = `http://127.0.0.1:${server.address().port}/`;
  return {
    site,
    open: (...options) => Editor.open({browser, site, downloads}, ...options),
    async stop() {
      await browser.close();
      server.close();
      fs.rmSync(downloads, {recursive: true, force: true});
    },
  };
}

function countFrames() {
  const {clear} = WebGL2RenderingContext.prototype;
  globalThis.framesDrawn = 0;
  WebGL2RenderingContext.prototype.clear = function (mask) {
    ++globalThis.framesDrawn;
    clear.call(this, mask);
  };
}

// The editor is one canvas. So this works it by its keys and the names of its controls, and reads it by its status
// line and its links.
class Editor {
  static async open({browser, site, downloads}, address = "", {before, ...options} = {}) {
    const context = await browser.newContext({
      viewport: {width: 1280, height: 720},
      permissions: isFirefox ? [] : ["clipboard-read", "clipboard-write"],
      ...options,
    });
    await context.addInitScript(countFrames);
    if (before) await context.addInitScript(before);
    const editor = new Editor(await context.newPage(), site, downloads);
    await editor.page.goto(new URL(address, site).href);
    await editor.settle();
    return editor;
  }

  constructor(page, site, downloadFolder) {
    this.page = page;
    this.downloadFolder = downloadFolder;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "tilescope-"));
    this.problems = [];
    this.downloads = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.problems.push(error.stack));
    page.on("console", (line) =>
      /error|WebGL:|GL_INVALID/.test(line.type() + line.text()) && this.problems.push(line.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site) && !/^(data|blob|file):/.test(url)) this.problems.push(`it asked for ${url}`);
    });
    page.on("download", (file) => this.downloads.push(file.saveAs(this.file(file.suggestedFilename()))));
  }

  async close() {
    await this.page.context().close();
    fs.rmSync(this.folder, {recursive: true});
    assert.deepEqual(this.problems, []);
  }

  file(name) {
    return path.join(this.folder, name);
  }

  // Until the editor has drawn this many frames, or sees no reason to.
  frames(count = 3) {
    return this.page.evaluate(async (wanted) => {
      const start = globalThis.framesDrawn;
      const isDone = () =>
        globalThis.framesDrawn >= start + wanted || document.body.ariaBusy === "false" || document.body.dataset.failed;
      for (let turn = 0; turn < wanted || !isDone(); ++turn) await new Promise(requestAnimationFrame);
    }, count);
  }

  async settle() {
    await this.frames();
    await this.page.waitForFunction(() => document.body.ariaBusy === "false" || document.body.dataset.failed);
    await Promise.all(this.downloads);
  }

  status() {
    return this.page.textContent("#status");
  }

  async until(words) {
    await this.page.waitForFunction((wanted) =>
      new RegExp(wanted).test(document.getElementById("status").textContent), words.source);
    await this.settle();
    if (isFirefox && words.source.startsWith("Downloaded")) await this.takeDownload();
  }

  // Firefox tells of no download, and only puts it in its folder.
  async takeDownload() {
    const [, name] = (await this.status()).match(/^Downloaded (\S+?)[.,]\s/);
    const file = path.join(this.downloadFolder, name);
    for (let tries = 600; tries > 0 && !fs.statSync(file, {throwIfNoEntry: false})?.size; --tries) {
      await this.page.waitForTimeout(100);
    }
    fs.renameSync(file, this.file(name));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    // The field of a dialog that has just opened takes the keys only a few frames later.
    await this.frames(5);
    await this.press("Control+v");
  }

  async command(name) {
    await this.press("Control+k");
    await this.paste(name);
    await this.press("Enter");
  }

  async drag([x, y], to = [x, y]) {
    const {mouse} = this.page;
    for (const step of [() => mouse.move(x, y), () => mouse.down(), () => mouse.move(...to), () => mouse.up()]) {
      await step();
      await this.frames();
    }
    await this.settle();
  }

  // The last control on show with that name, or whose name matches. It waits until that has stopped moving.
  async control(name) {
    const wanted = name.source ?? `^${name.replace(/[.*+?()[\]]/g, "\\$&")}$`;
    const look = () => this.page.waitForFunction((pattern) =>
      JSON.parse(document.getElementById("canvas").dataset.controls ?? "[]")
        .findLast((one) => new RegExp(pattern).test(one.name)), wanted).then((found) => found.jsonValue());
    for (let last = await look(); ;) {
      await this.frames();
      const now = await look();
      if (String([now.at, now.size]) === String([last.at, last.size])) return now;
      last = now;
    }
  }

  async middleOf(name) {
    const {at, size} = await this.control(name);
    return at.map((start, axis) => start + size[axis] / 2);
  }

  async click(name) {
    await this.drag(await this.middleOf(name));
  }

  // Where a point of the world is on a lane's canvas.
  async onLane(lane, ...point) {
    const canvas = await this.control(`Lane ${lane}`);
    return point.map((value, axis) =>
      canvas.at[axis] + (value - canvas.world_at[axis]) * canvas.size[axis] / canvas.world_size[axis]);
  }

  // Each step has the places of the fingers, and after the last they are lifted.
  async touch(...steps) {
    const types = ["touchstart", ...steps.slice(1).map(() => "touchmove"), "touchend"];
    for (const [index, type] of types.entries()) {
      await this.page.evaluate(([kind, places]) => {
        const {Touch, TouchEvent} = globalThis;
        const target = document.getElementById("canvas");
        const changedTouches =
          places.map(([clientX, clientY], identifier) => new Touch({identifier, target, clientX, clientY}));
        const touches = kind === "touchend" ? [] : changedTouches;
        target.dispatchEvent(new TouchEvent(kind, {touches, targetTouches: touches, changedTouches, bubbles: true}));
      }, [type, steps[index] ?? steps.at(-1)]);
      await this.frames(5);
    }
  }

  async drop(files) {
    await this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of given) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }, Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
    await this.frames(10);
    await this.settle();
  }

  async pick(button, files) {
    await this.press("Control+o");
    const chooser = this.page.waitForEvent("filechooser");
    await this.click({files: "Choose files...", folder: "Choose a folder..."}[button]);
    await (await chooser).setFiles(files);
  }

  async link() {
    await this.press("Control+Shift+L");
    await this.until(/Copied a link/);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async scene() {
    return unpacked(await this.link()).scene;
  }

  async reload() {
    await this.settle();
    await this.frames(10);
    await this.page.reload();
    await this.settle();
  }

  unzip(name) {
    execFileSync("python3", ["-m", "zipfile", "-e", name, "."], {cwd: this.folder});
  }

  // The Linux program, among the downloads.
  native(...words) {
    return spawnSync(path.join(root, "build/bin/tilescope"), words, {cwd: this.folder, encoding: "utf8"});
  }
}

const inFolder = (files) => Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`game/${name}`, bytes]));
const unpacked = (link) => JSON.parse(zlib.inflateSync(Buffer.from(link.split("scene=")[1], "base64url")));
const packed = (scene, scripts = {}) =>
  "#scene=" + zlib.deflateSync(JSON.stringify({tilescope_link: 1, scene, scripts})).toString("base64url");

// Gives a test file one browser. Each test gets a page that has never been visited, and fails on any error in it.
function editorTests() {
  const host = {};
  test.before(async () => Object.assign(host, await startBrowser()));
  test.after(() => host.stop());
  return (name, address, options, body) => test(name, async () => {
    const editor = await host.open(address, options);
    try {
      await body(editor, host);
    } catch (error) {
      throw new Error(`The page says: ${await editor.status()} ${editor.problems}`, {cause: error});
    }
    await editor.close();
  });
}

module.exports = {isFirefox, root, example, startBrowser, editorTests, inFolder, packed, unpacked};
