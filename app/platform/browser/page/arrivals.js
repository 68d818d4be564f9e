// Files that the user picks or drops. They are copied into the program's memory, and go nowhere else.
/* global FS, notices, storage */
/* exported arrivals */
const arrivals = {
  waiting: [],
  held: new Map(), // The files of each drop, by its number, until the program has said where they go.
  dropCount: 0,
  mostBytes: 256 << 20,
  mostFiles: 20_000,
  // A game's folder is mostly sound and the like, of which no level needs anything. The program lists the rest.
  usefulEndings: [""],
  uselessFolder: /(^|\/)(\.|node_modules\/|__MACOSX\/)/,

  isZip: (name) => !name.includes("/") && name.toLowerCase().endsWith(".zip"),

  isWanted(path) {
    const isUseful = this.usefulEndings.some((ending) => path.toLowerCase().endsWith(ending));
    return !path.includes("/") || (isUseful && !this.uselessFolder.test(path));
  },

  // `found` has [path, File] pairs.
  async takeIn(found) {
    const wanted = found.filter(([path]) => this.isWanted(path));
    const size = wanted.reduce((sum, [, file]) => sum + file.size, 0);
    if (wanted.length === 0) throw new Error("there is no level, scene, log or script among these files");
    if (size > this.mostBytes || wanted.length > this.mostFiles) {
      throw new Error("they are past the page's limit of 256 MiB and 20,000 files at once. Give it a smaller folder");
    }
    const files = new Map();
    for (const [name, file] of wanted) {
      notices.showProgress(`Reading file ${files.size + 1} of ${wanted.length}`, files.size / wanted.length);
      files.set(name, new Uint8Array(await file.arrayBuffer()));
    }
    notices.showProgress("");
    this.waiting.push({number: this.hold(files), files: [...files.keys()]});
  },

  hold(files) {
    this.held.set(++this.dropCount, files);
    return this.dropCount;
  },

  isAlike(number, name, path) {
    const bytes = this.held.get(number).get(name);
    return FS.stat(path).size === bytes.length && FS.readFile(path).every((byte, at) => byte === bytes[at]);
  },

  put(number, name, path) {
    const files = this.held.get(number);
    files.byteCount ??= [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
    // The copy comes first, since the file system takes the bytes over.
    const copy = files.byteCount <= storage.mostGivenBytes && new Blob([files.get(name)]);
    storage.put(path, files.get(name), true);
    if (copy) storage.keep(path, copy);
    else storage.forget(path);
  },

  async walk(entry, found) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      if (this.isWanted(path)) found.push([path, await new Promise((take, fail) => entry.file(take, fail))]);
      return;
    }
    notices.showProgress(`Looking through ${path}`);
    const reader = entry.createReader();
    while (found.length <= this.mostFiles && !this.uselessFolder.test(`${path}/`)) {
      const entries = await new Promise((take, fail) => reader.readEntries(take, fail));
      if (entries.length === 0) return;
      for (const inside of entries) await this.walk(inside, found);
    }
  },

  async takeDropped(transfer) {
    // The browser takes these back at the first `await`.
    const items = [...transfer.items].filter((item) => item.kind === "file")
      .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const text = transfer.getData("text/plain");
    if (items.length === 0) return void (text && this.waiting.push({link: text}));
    const found = [];
    for (const [entry, file] of items) {
      if (entry?.isDirectory) await this.walk(entry, found);
      else found.push([file.name, file]);
    }
    await this.takeIn(found);
  },

  complain(error) {
    notices.showProgress("");
    arrivals.waiting.push({problem: `The files were not taken in: ${error.message}.`});
  },

  pick(wantsFolder) {
    const input = Object.assign(document.createElement("input"),
      {type: "file", multiple: true, webkitdirectory: wantsFolder});
    input.onchange = () => this.takeIn([...input.files].map((file) => [file.webkitRelativePath || file.name, file]))
      .catch(this.complain);
    input.click();
  },
};

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  arrivals.takeDropped(event.dataTransfer).catch(arrivals.complain);
});
