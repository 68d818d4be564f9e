// Tilescope's kit for JavaScript. It logs the map and each move. With Phaser Arcade, add two lines:
//
//   import "./tilescope.js";        // or <script src="tilescope.js"></script>
//   tilescope.arcade(this.player);  // in create(); it finds the layers and bodies that it hits
//
// With collision code of your own, add these in place of the second:
//
//   tilescope.map(cols, rows, 16, 16, (col, row) => level[row][col]);  // true, false, "-": one-way
//   tilescope.move(x, y, w, h, dx, dy, newX, newY, { watch: player }); // after your collision code
//
// A page cannot write files. Leave `node tilescope.js` running to do that for a game on localhost,
// or press F9 to download the log. Play, press F8 where something feels wrong, and run:
//
//   tilescope judge tilescope.jsonl

(function () {
  "use strict";

  // Node's modules are reached in ways that bundlers do not follow.
  const host = typeof module === "object" && module ? module : {};
  const node = globalThis.process?.versions?.node ? globalThis.process : undefined;
  const builtin = (name) => node?.getBuiltinModule?.(name) ?? host.require?.(name) ?? globalThis.require?.(name);
  const fs = node && builtin("fs");

  const PORT = (node?.env ?? globalThis).TILESCOPE_PORT ?? 8453;
  const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;
  const HALF_KEPT = 8 << 20; // A page keeps between one and two times as many characters of moves.

  const warned = new Set();
  const velocities = new Map(); // By box, for its next move.
  let off = false;
  let current; // The map as logged so far.

  function warn(topic, problem) {
    if (!warned.has(topic)) console.warn(`tilescope: ${topic}: ${problem}`);
    warned.add(topic);
  }

  // Keeps a failure from reaching the game.
  const guarded = (topic, action) => (...args) => {
    try {
      return action(...args);
    } catch (problem) {
      warn(topic, problem);
    }
  };

  // Writing: to a file under Node. A page keeps the last lines for F9, and sends each to `node tilescope.js`.

  const openLog = () => fs.openSync(node.env.TILESCOPE_LOG || "tilescope.jsonl", "w");
  const kept = { older: "", newer: "", size: 0 }; // Each half begins with the map, so the older can be dropped.
  const link = { open: LOCAL_ORIGIN.test(globalThis.location?.origin), run: Math.random(), part: 0, unsent: "" };
  let file;

  function write(line) {
    if (off) return;
    const text = JSON.stringify(line) + "\n";
    if (!fs) {
      keep(text);
      if (link.open) send(text);
      return;
    }
    try {
      fs.writeFileSync((file ??= openLog()), text);
    } catch (problem) {
      off = true;
      warn("cannot write the log", problem);
    }
  }

  function keep(text) {
    kept.newer += text;
    kept.size += text.length;
    if (kept.size < HALF_KEPT) return;
    Object.assign(kept, { older: kept.newer, newer: current ? JSON.stringify(mapLine()) + "\n" : "", size: 0 });
    forgetLoggedCode();
  }

  /** In a page: downloads the last moves, as F9 does. */
  function download() {
    const href = URL.createObjectURL(new Blob([kept.older, kept.newer]));
    Object.assign(document.createElement("a"), { href, download: "tilescope.jsonl" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  // One request is under way at a time, so lines arrive in order.
  async function send(text) {
    link.unsent += text;
    if (link.busy) return;
    link.busy = true;
    try {
      while (link.unsent) {
        const url = `http://127.0.0.1:${PORT}/${link.run}/${link.part++}`;
        const reply = fetch(url, { method: "POST", body: link.unsent, signal: AbortSignal.timeout(30000) });
        link.unsent = "";
        if (!(await reply).ok) throw new Error("it was restarted, or another page took over");
      }
    } catch (problem) {
      link.open = false;
      warn("no link to `node tilescope.js`", `${problem}. Run it and reload, or press F9 to download the log`);
    }
    link.busy = false;
  }

  // Writes the log for the page that began last. Other machines and other sites' pages are refused.
  function receive() {
    let writer;
    const server = builtin("http").createServer((request, reply) => {
      const { origin } = request.headers;
      if (request.method !== "POST" || !LOCAL_ORIGIN.test(origin)) return reply.writeHead(403).end();
      const [, run, part] = request.url.split("/");
      if (part === "0") {
        if (file !== undefined) fs.closeSync(file);
        [writer, file] = [run, openLog()];
        console.log(`Logging ${origin}`);
      }
      const isWriter = () => writer && run === writer;
      request.on("data", (data) => isWriter() && fs.writeFileSync(file, data));
      request.on("end", () => reply.writeHead(isWriter() ? 204 : 409, { "Access-Control-Allow-Origin": origin }).end());
    });
    server.listen(PORT, "127.0.0.1", () => console.log(`Load your game. Listening on port ${server.address().port}`));
    node.on("uncaughtException", (problem) => {
      warn("cannot receive the log", problem);
      node.exit(1);
    });
  }

  // The game's code: each distinct set of lines is logged once, and so is the text of each function that has one.

  const MOST_SETS = 1000;
  const LONGEST_FUNCTION = 400; // Lines.
  const files = new Map(); // By path or URL: {path, text, logged, asked}.
  const places = new Map(); // By a line of a stack trace: {file, line, name}, or null.
  const setIds = new Map();
  let tracing = true;

  function forgetLoggedCode() {
    setIds.clear();
    files.forEach((each) => Object.assign(each, { logged: new Set(), asked: new Set() }));
  }

  // A file's path is from the game's folder. Its text comes later in a page, and only from a server on this machine.
  function fileAt(address) {
    const made = { logged: new Set(), asked: new Set() };
    const take = (text) => (made.text = text.split(/\r?\n/));
    if (fs && !/^https?:/.test(address)) {
      const full = address.startsWith("file:") ? builtin("url").fileURLToPath(address) : address;
      const path = builtin("path").relative(node.cwd(), full).replaceAll("\\", "/");
      made.path = /^(\.\.\/|\w:)/.test(path) ? path.split("/").pop() : path;
      if (fs.existsSync(full)) take(fs.readFileSync(full, "utf8"));
    } else {
      const origin = `${globalThis.location?.origin}/`;
      const path = decodeURI(address.replace(/[?#].*/, "")).replace(/\/$/, "/index.html");
      const isOwn = address.startsWith(origin) && !address.startsWith("file:") && !path.includes("/@fs/");
      made.path = isOwn ? path.slice(origin.length) : path.split(/[\\/]/).pop();
      if (isOwn && LOCAL_ORIGIN.test(globalThis.location.origin)) {
        fetch(address).then((reply) => reply.text()).then(take, () => {});
      }
    }
    return made;
  }

  // It only notes where it is made. Its text costs more, and is not made until it is asked for.
  function stackHere(depth) {
    const limit = Error.stackTraceLimit;
    const isSet = limit !== undefined && Reflect.set(Error, "stackTraceLimit", depth + 1);
    const stack = new Error();
    if (isSet) Error.stackTraceLimit = limit;
    return stack;
  }

  // Level 1 is the function that called stackHere. V8 writes "at f (url:7:3)", and the others "f@url:7:3".
  function callerIn(stack, level) {
    const rows = String(stack.stack).split("\n");
    const row = rows[level + (rows[0].startsWith("Error") ? 1 : 0)] ?? "";
    if (!places.has(row)) {
      if (places.size > 10000) places.clear();
      const named = /^\s*at .*? \((.+):(\d+):\d+\)$/.exec(row);
      const [, address, line] = named ?? /(?:^\s*at |@)(.+):(\d+):\d+$/.exec(row) ?? [];
      const isGame = address && !/^(node:|\[|eval at |<)|node_modules/.test(address);
      if (isGame && !files.has(address)) files.set(address, fileAt(address));
      const found = isGame && files.get(address);
      places.set(row, found ? { file: found, line: Number(line), name: `${found.path}:${line}` } : null);
    }
    return places.get(row);
  }

  const indentOf = (text) => (text.trim() ? text.search(/\S/) : Infinity);
  const beginsFunction = (text) => /\bfunction\b|=>\s*\{\s*$/.test(text) ||
    /^\s*(?!(if|for|while|switch|catch|else)\b)(static |async )?[\w$]+\s*\([^;]*\)\s*\{?\s*$/.test(text);

  // The first and last index of the function around a line, going by indents. Outside one, the lines near it.
  function functionAround(text, index) {
    let first = index;
    for (let least = Infinity; first >= 0; first--) {
      if (indentOf(text[first]) >= least || text[first].trim() === "{") continue;
      if (text[first].length < 200 && beginsFunction(text[first])) break;
      least = indentOf(text[first]);
    }
    if (first < 0) return [Math.max(index - 40, 0), Math.min(index + 12, text.length - 1)];
    let last = first;
    const isInside = (line) => indentOf(line) > indentOf(text[first]) || line.trim() === "{";
    while (last + 1 < text.length && isInside(text[last + 1])) last++;
    return [Math.max(first, index - LONGEST_FUNCTION), Math.min(last, index + LONGEST_FUNCTION)];
  }

  // Logs the function around a line, and to some depth those of the same file that it calls.
  function logText({ file: source, line }, depth) {
    const { text, logged, asked, path } = source;
    if (!text?.[line - 1] || asked.has(line)) return;
    asked.add(line);
    if (logged.has(line - 1) || text[line - 1].length > 1000) return; // That is a minified build.
    const [first, last] = functionAround(text, line - 1);
    const block = text.slice(first, last + 1).map((each) => [...each].slice(0, 200).join(""));
    block.forEach((_, index) => logged.add(first + index));
    write({ code: `${path}:${first + 1}`, text: block });
    if (depth === 0) return;
    const called = new Set(block.join("\n").match(/[\w$]+(?=\()/g));
    text.forEach((each, index) => {
      const [, name] = /^\s*(?:(?:export|function|const|let|var|static|async) )*(?:[\w$]+\.)*([\w$]+)/.exec(each) ?? [];
      const isDefined = called.has(name) && each.length < 200 && (beginsFunction(each) || /=\s*\(.*\)\s*=>/.test(each));
      if (isDefined && !/draw|render/i.test(name)) logText({ file: source, line: index + 1 }, depth - 1);
    });
  }

  function idOfSet(ran) {
    ran.forEach((place) => logText(place, 1));
    const sorted = [...new Map([...ran].map((place) => [place.name, place])).values()].sort((a, b) => a.line - b.line);
    const name = sorted.map((place) => place.name).join();
    if (!setIds.has(name)) {
      if (setIds.size === MOST_SETS) setIds.clear();
      const id = setIds.size;
      const lines = {};
      for (const place of sorted) (lines[place.file.path] ??= []).push(place.line);
      write({ ran: id, lines });
      setIds.set(name, id);
    }
    return setIds.get(name);
  }

  // Tracing. A page has no hook for lines. So the fields of the object that the game gives as `watch` get accessors,
  // which note the lines that use them.
  //
  // Noting a line costs several microseconds. So each frame earns a few lines of credit, and a trace spends it. Faults
  // come with rare kinds of contact, so the longer a kind has gone without a trace, the deeper it may dip into the
  // credit.

  const LINES_A_FRAME = 3;
  const MOST_CREDIT = 300 * LINES_A_FRAME;
  const MOST_READS = 16; // Of one field in one move. A loop over every tile only repeats its lines.
  const MOST_WRITES = 8; // Of the position in a move that is not traced.
  const POSITION = /^(((pos|position|loc|location|hitbox|box|body|rect)\.)?(x|y|left|top)|(pos|position)_?[xy]?)$/i;
  const PART = /^(pos|position|loc|location|vel|velocity|speed|hitbox|box|body|rect)$/i;
  const SIZE = /^(w|h|width|height|size)$/; // They are read beside the position, so they would show no other line.
  const watches = new WeakMap(); // By watched object.
  const wrapped = new WeakSet();
  const sampler = { credit: MOST_CREDIT, frame: 0, boxes: new Set() };

  function wrapField(object, key, path, watch) {
    const { value: first, writable, configurable, enumerable } = Object.getOwnPropertyDescriptor(object, key);
    if (!writable || !configurable || SIZE.test(key) || !(typeof first === "number" || PART.test(key))) return;
    const isPosition = POSITION.test(path);
    const isPart = typeof first !== "number";
    let [value, stacks, reads] = [first, undefined, 0];
    Object.defineProperty(object, key, {
      configurable, enumerable,
      get() {
        if (watch.stacks && !isPart) {
          if (stacks !== watch.stacks) [stacks, reads] = [watch.stacks, 0];
          if (reads++ < MOST_READS) stacks.push(stackHere(2));
        }
        return value;
      },
      set(next) {
        // An object that inherits from the watched one gets a field of its own, as it would without the accessor.
        if (this !== object && Object.prototype.isPrototypeOf.call(object, this)) {
          Object.defineProperty(this, key, { value: next, writable, configurable, enumerable });
          return;
        }
        const moves = isPosition && next !== value && tracing;
        value = next;
        if (watch.stacks?.length < 50 * MOST_READS) {
          watch.stacks.push(stackHere(2));
          if (moves) watch.write = watch.stacks.at(-1);
        } else if (moves) {
          watch.write = watch.writes++ < MOST_WRITES ? stackHere(2) : undefined;
        }
      },
    });
  }

  function wrap(object, prefix, watch) {
    if (!object || typeof object !== "object" || ArrayBuffer.isView(object) || Array.isArray(object)) return;
    if (wrapped.has(object)) return;
    wrapped.add(object);
    Object.keys(object).forEach((key) => wrapField(object, key, prefix + key, watch));
    // V8 keeps an object whose fields were redefined as a slow table, until it has served as a prototype.
    for (const key in Object.create(object)) return key;
  }

  function meetsTile(x, y, w, h) {
    if (!current) return false;
    const { tile: [tileW, tileH], origin: [left, top] = [0, 0] } = current.grid;
    const [backX, backY] = { center: [w / 2, h / 2], feet: [w / 2, h] }[current.header.anchor] ?? [0, 0];
    const [col, row] = [(x - backX - left) / tileW, (y - backY - top) / tileH];
    const span = (list, at, size) => list.slice(Math.max(Math.floor(at), 0), Math.max(Math.ceil(at + size), 0));
    return span(current.cells, row, h / tileH).flatMap((cells) => span(cells, col, w / tileW))
      .some((kind) => kind !== ".");
  }

  // A box's next move is not known yet, and is taken to be like its last.
  function picks(watch, { from, size: [w, h], move: [dx, dy], to: [x, y] }) {
    if (sampler.credit <= 0) return false;
    const kind = [
      meetsTile(x + dx, y, w, h) && Math.sign(dx), meetsTile(x, y + dy, w, h) && Math.sign(dy),
      meetsTile(x + dx, y + dy, w, h), Math.abs(from[0] + dx - x) >= 1, Math.abs(from[1] + dy - y) >= 1,
    ].join();
    const waited = sampler.frame - (watch.tracedOn.get(kind) ?? -MOST_CREDIT);
    if (sampler.credit + waited * LINES_A_FRAME < MOST_CREDIT) return false;
    watch.tracedOn.set(kind, sampler.frame);
    return true;
  }

  // Ends the trace of an object's move, and begins that of its next.
  function traceWatched(object, line) {
    if (!watches.has(object)) {
      const parts = Object.keys(object).filter((key) => PART.test(key));
      watches.set(object, { writes: 0, tracedOn: new Map(), parts });
    }
    const watch = watches.get(object);
    const { stacks, write: lastWrite } = watch;
    Object.assign(watch, { stacks: undefined, write: undefined, writes: 0 });
    line.source ??= lastWrite && callerIn(lastWrite, 2)?.name;
    const ran = new Set(stacks?.map((stack) => callerIn(stack, 2)).filter(Boolean));
    if (ran.size) line.ran = idOfSet(ran);
    sampler.credit -= stacks?.length ?? 0;
    wrap(object, "", watch);
    watch.parts.forEach((key) => wrap(object[key], `${key}.`, watch));
    if (picks(watch, line)) watch.stacks = [];
  }

  // Without an object to watch, the move gets the place of the game's call, whose stack is `call`.
  const addLines = guarded("tracing failed", (line, object, call) => {
    if (sampler.boxes.has(line.box) || sampler.boxes.size > 1000) {
      sampler.boxes.clear();
      sampler.frame++;
      sampler.credit = Math.min(sampler.credit + LINES_A_FRAME, MOST_CREDIT);
    }
    sampler.boxes.add(line.box);
    if (object) return traceWatched(object, line);
    const [place, outer] = [callerIn(call, 3), callerIn(call, 4)];
    line.source ??= place?.name;
    if (place) logText(place, 2);
    // The call may be in a small function of its own, after the one that collides.
    if (outer && place?.file.logged.size < 12) logText(outer, 2);
  });

  // Logging

  // A cell's symbol, or the name of its shape.
  function kindOf(cell) {
    if (typeof cell !== "string" || !cell) return cell ? "#" : ".";
    return cell.length > 1 || "#.-".includes(cell) ? cell : "?";
  }

  function mapLine() {
    const placed = [];
    const rows = current.cells.map((cells, row) => cells.map((kind, col) => {
      if (kind.length > 1) placed.push([col, row, kind]);
      return kind.length > 1 ? "?" : kind;
    }).join(""));
    return { tilescope: 1, ...current.header, map: { ...current.grid, rows, placed } };
  }

  /**
   * Logs the map. Call it again for each level. `cell(col, row)` counts from 0, and may also give the name of a
   * shape, such as "up45". Options: level, origin, outside, shapes, anchor, habits, tolerance, trace.
   */
  function map(cols, rows, tileW, tileH, cell, { origin, outside, shapes, level, trace, ...header } = {}) {
    tracing = trace ?? tracing;
    const ask = guarded("a cell is unknown", (col, row) => kindOf(cell(col, row)));
    const cellsOf = (_, row) => Array.from({ length: cols }, (_, col) => ask(col, row) ?? "?");
    const grid = { tile: [tileW, tileH], origin, outside, shapes };
    current = { header: { level: level?.toString(), ...header }, grid, cells: Array.from({ length: rows }, cellsOf) };
    write(mapLine());
  }

  /**
   * Logs that a box at (x, y) was to move by (dx, dy), and ended at (toX, toY). `extras` may have any other key of
   * a logged move, such as box, radius or skip. Its `solids` are {x, y, w, h, dx, dy, one_way, radius}. `watch` is
   * the object that holds the box's position, whose fields show the kit which lines run.
   */
  function move(x, y, w, h, dx, dy, toX, toY, { watch, ...extras } = {}) {
    const line = moveLine(x, y, w, h, dx, dy, toX, toY, extras);
    if (tracing && !off) addLines(line, watch, watch ? undefined : stackHere(4));
    write(line);
  }

  function moveLine(x, y, w, h, dx, dy, toX, toY, { values, solids, ...extras }) {
    const plain = ([name, value]) => [name, ["number", "boolean"].includes(typeof value) ? value : String(value)];
    const velocity = velocities.get(extras.box ?? "player");
    velocities.delete(extras.box ?? "player");
    return {
      last_velocity: velocity, ...extras, from: [x, y], size: [w, h], move: [dx, dy], to: [toX, toY],
      values: values && Object.fromEntries((values instanceof Map ? [...values] : Object.entries(values)).map(plain)),
      solids: solids?.map(({ x, y, w, h, dx = 0, dy = 0, one_way, radius }) => (
        { at: [x, y], size: [w, h], move: [dx, dy], one_way, radius })),
    };
  }

  /** Notes a box's velocity as the frame ends, which shows a jump that is wiped before the next move. */
  function endFrame(vx, vy, box = "player") {
    if (Number.isFinite(vx + vy)) velocities.set(box, [vx, vy]);
  }

  /** Logs that one cell has changed. */
  function set(col, row, cell) {
    const kind = kindOf(cell);
    if ((current?.cells[row]?.[col] ?? kind) === kind) return;
    current.cells[row][col] = kind;
    write({ set: [kind.length > 1 ? [col, row, "?", kind] : [col, row, kind]] });
  }

  /** Logs a bookmark. */
  function mark(text = "mark") {
    write({ mark: String(text) });
  }

  /**
   * Under Node: answers Tilescope as an `exec:` solver, and logs nothing. `step(level, x, y, w, h, dx, dy)` gives
   * [x, y]. `level` has cols, rows, tileW, tileH and cell(col, row), and its top-left corner is at (0, 0).
   */
  function serve(step, habits) {
    off = true;
    let level, left, top;
    const answer = ([x, y, w, h, dx, dy]) => {
      try {
        const [toX, toY] = step(level, x - left, y - top, w, h, dx, dy);
        return [toX + left, toY + top];
      } catch (problem) {
        return [0, 0, { error: String(problem) }];
      }
    };
    builtin("readline").createInterface({ input: node.stdin }).on("line", (text) => {
      const request = JSON.parse(text);
      if (request.map) {
        const { rows, tile, origin, outside } = request.map;
        const cell = (col, row) => rows[row]?.[col] ?? (outside === "solid" ? "#" : ".");
        level = { cols: rows[0].length, rows: rows.length, tileW: tile[0], tileH: tile[1], cell };
        [left, top] = origin;
      }
      if (request.moves) console.log(JSON.stringify({ results: request.moves.map(answer), habits }));
    });
  }

  // Phaser Arcade. A step begins when the body integrates its velocity. It then passes through the world's
  // collideHandler once for each layer, group or body that it may hit, from a collider or from update().

  const watchers = new WeakMap(); // By world, and then by sprite.
  const refused = new WeakSet(); // Tiles and bodies that a process callback has ever let a box through.
  const stronger = (a, b) => (".-?#".indexOf(a) > ".-?#".indexOf(b) ? a : b);
  const isCustom = (body) => body.isCircle || body.customSeparateX || body.customSeparateY || body.directControl;
  const meets = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
  const LONGEST_SIDE = 4096; // To which a map may grow by joining layers, in cells.
  let worldSteps = 0;

  function sidesKind({ up, down, left, right }) {
    if (up && down && left && right) return "#";
    return up && !down && !left && !right ? "-" : "?";
  }

  function tileKind({ layer }, col, row) {
    const tile = layer.data[row]?.[col];
    if (!tile?.collides || tile.index === -1) return ".";
    const scripted = refused.has(tile) || tile.collisionCallback || layer.callbacks[tile.index];
    if (scripted || tile.width !== layer.baseTileWidth || tile.height !== layer.baseTileHeight) return "?";
    return sidesKind({ up: tile.collideUp, down: tile.collideDown, left: tile.collideLeft, right: tile.collideRight });
  }

  function gridOf({ x, y, scaleX, scaleY, layer }) {
    const [w, h] = [layer.baseTileWidth * scaleX, layer.baseTileHeight * scaleY];
    return { x, y, w, h, cols: layer.width, rows: layer.height, skewed: Boolean(layer.orientation) };
  }

  // The cell of `base` at which `grid` begins, if their cells line up.
  function placeIn(base, grid) {
    const place = [(grid.x - base.x) / base.w, (grid.y - base.y) / base.h];
    const linesUp = grid.w === base.w && grid.h === base.h && place.every((n) => Math.abs(n - Math.round(n)) < 1e-6);
    return linesUp && !grid.skewed ? place.map(Math.round) : undefined;
  }

  function covers(base, grid) {
    const [col, row] = placeIn(base, grid) ?? [];
    return col >= 0 && row >= 0 && col + grid.cols <= base.cols && row + grid.rows <= base.rows;
  }

  // The least grid that covers two which line up, or the first if that would be too large.
  function join(a, b) {
    const [col, row] = placeIn(a, b) ?? [0, 0];
    const cols = Math.max(a.cols, col + b.cols) - Math.min(0, col);
    const rows = Math.max(a.rows, row + b.rows) - Math.min(0, row);
    const tooLarge = cols > Math.max(LONGEST_SIDE, a.cols, b.cols) || rows > Math.max(LONGEST_SIDE, a.rows, b.rows);
    return tooLarge ? a : { ...a, x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), cols, rows };
  }

  // What the layers that lie in a grid hold together, by row and column.
  function kindsIn(grid, layers) {
    const kinds = Array.from({ length: grid.rows }, () => Array(grid.cols).fill("."));
    for (const layer of layers.filter((each) => covers(grid, gridOf(each)))) {
      const [left, top] = placeIn(grid, gridOf(layer));
      layer.layer.data.forEach((tiles, row) => tiles.forEach((_, col) => {
        kinds[top + row][left + col] = stronger(tileKind(layer, col, row), kinds[top + row][left + col]);
      }));
    }
    return kinds;
  }

  function cellsIn({ x, y, w, h, cols, rows }, { left, right, top, bottom }) {
    const cells = [];
    for (let row = Math.max(0, Math.floor((top - y) / h)); row < rows && y + row * h <= bottom; row++) {
      for (let col = Math.max(0, Math.floor((left - x) / w)); col < cols && x + col * w <= right; col++) {
        cells.push([col, row]);
      }
    }
    return cells;
  }

  /**
   * Logs each step of a Phaser Arcade sprite, with the tiles and bodies that it collides with. Options: box, level,
   * habits and tolerance; and the functions `values` and `skip`, which are asked after each step.
   */
  function arcade(sprite, { box, level, habits, tolerance, ...ask } = {}) {
    const { body, body: { world, update }, scene: { sys } } = sprite;
    if (!watchers.has(world)) watchers.set(world, hook(world));
    if (watchers.get(world).has(sprite)) return;
    const lastSeen = new WeakMap(); // Where other bodies were. One that a tween moves jumps between steps.
    let step;

    const skip = (reason) => (step.skip ??= reason);
    const noteResult = () => Object.assign(step, { toX: body.x, toY: body.y });
    const checkUnmoved = () => (body.x !== step.toX || body.y !== step.toY) && skip("moved by the game");
    const around = (margin, { x, y, w, h, dx, dy } = step) => ({
      left: x + Math.min(0, dx) - margin, right: x + w + Math.max(0, dx) + margin,
      top: y + Math.min(0, dy) - margin, bottom: y + h + Math.max(0, dy) + margin,
    });

    // A game that collides in update() does so once for all the steps of a frame, so those count as one.
    function begin() {
      if (step?.tested) finish();
      if (step) checkUnmoved();
      const { x, y, width: w, height: h } = body;
      step ??= { x, y, w, h, dx: 0, dy: 0, layers: [], solids: new Map() };
    }

    function noteMove() {
      step.frame = worldSteps + 1;
      step.dx += body.newVelocity.x;
      step.dy += body.newVelocity.y;
      noteResult();
      if (!body.moves) skip("moved by the game");
      if (isCustom(body) || body.checkCollision.none || sidesKind(body.checkCollision) !== "#") skip("a custom body");
      if (Math.hypot(step.x + step.dx - body.x, step.y + step.dy - body.y) > 1e-6) skip("at the world's bounds");
    }

    function logMap(grid, layers) {
      const options = { origin: [grid.x, grid.y], level: level ?? sys.settings.key, habits, tolerance };
      options.engine = "arcade";
      const kinds = kindsIn(grid, layers);
      map(grid.cols, grid.rows, grid.w, grid.h, (col, row) => kinds[row][col], options);
      current.source = { world, layers, grid };
    }

    // The map covers all layers that line up with the first one. It is logged again when the box nears tiles beyond it.
    function fitMap() {
      const source = current?.source?.world === world ? current.source : undefined;
      const known = source?.layers.filter(({ scene }) => scene) ?? []; // A destroyed layer has no scene.
      const all = [...new Set([...known, ...step.layers.map(({ layer }) => layer)])].filter(({ scene }) => scene);
      const base = known.length ? source.grid : all.map(gridOf).find(({ skewed }) => !skewed);
      const layers = all.filter((layer) => base && placeIn(base, gridOf(layer)));
      if (layers.length) {
        const near = step.layers.filter(({ grid, tiles }) => tiles.length && placeIn(base, grid))
          .map(({ grid }) => grid);
        const mustGrow = !known.length || (near.length && !covers(source.grid, near.reduce(join)));
        if (mustGrow) logMap([...near, ...layers.map(gridOf)].reduce(join), layers);
        current.source.layers = layers;
      } else if (!source) {
        const { width, height } = world.bounds;
        logMap({ x: 0, y: 0, w: 32, h: 32, cols: Math.ceil(width / 32) || 1, rows: Math.ceil(height / 32) || 1 }, []);
      }
    }

    const cellsNear = (grid) => cellsIn(grid, around(Math.max(world.TILE_BIAS, grid.w, grid.h)));

    function noteLayer(layer) {
      const grid = gridOf(layer);
      const tiles = cellsNear(grid).map(([col, row]) => [col, row, tileKind(layer, col, row)]);
      step.layers.push({ layer, grid, tiles: tiles.filter(([, , kind]) => kind !== ".") });
    }

    // Near the box, the map is made to hold just the tiles that this step was tested against.
    function logChanges() {
      const kinds = new Map();
      for (const { grid, tiles } of step.layers.filter((noted) => noted.tiles.length)) {
        if (!covers(current.source.grid, grid)) {
          skip("near a layer that is off the grid");
          continue;
        }
        const [left, top] = placeIn(current.source.grid, grid);
        for (const [col, row, kind] of tiles) {
          const key = `${left + col},${top + row}`;
          kinds.set(key, stronger(kind, kinds.get(key)));
        }
      }
      cellsNear(current.source.grid).forEach(([col, row]) => set(col, row, kinds.get(`${col},${row}`)));
    }

    function noteBody(other) {
      if (other === body || !other.enable || other.checkCollision.none || step.solids.has(other)) return;
      const { x, y } = other.moves ? other.prev : other;
      const last = lastSeen.get(other);
      lastSeen.set(other, { x: other.x, y: other.y, frame: step.frame });
      const jumped = last?.frame === step.frame - 1 && Math.hypot(last.x - x, last.y - y) > 1e-6;
      const kind = jumped || isCustom(other) || refused.has(other) ? "?" : sidesKind(other.checkCollision);
      if (other.immovable && !body.immovable && kind !== "?") {
        const { width: w, height: h } = other;
        step.solids.set(other, { x, y, w, h, dx: other.x - x, dy: other.y - y, one_way: kind === "-" });
      } else if (meets(other, around(1))) skip("against a loose or custom body");
    }

    // What the body is about to be tested against is noted first, since a callback may then remove it.
    function beforeTest(other) {
      step.tested = true;
      checkUnmoved();
      const near = around(world.TILE_BIAS);
      for (const object of other.isParent ? other.getChildren() : [other]) {
        const part = object.isTilemap ? object : object.body ?? object;
        if (world.canCollide?.(body, part) === false) continue;
        if (part.isTilemap) noteLayer(part);
        else if (meets(part, near)) noteBody(part);
      }
    }

    function afterCallback(other, letThrough) {
      checkUnmoved();
      if (!letThrough) return;
      refused.add(other.body ?? other);
      skip("a callback let it through");
    }

    function finish() {
      checkUnmoved();
      fitMap();
      logChanges();
      const { x, y, w, h, dx, dy, toX, toY, frame, solids } = step;
      // Numbers that are lost are a fault, whatever else the step has met.
      const reason = [x, y, dx, dy, toX, toY].every(Number.isFinite) ? step.skip : undefined;
      step = undefined;
      write(moveLine(x, y, w, h, dx, dy, toX, toY, {
        frame, box, skip: reason ?? (ask.skip?.() || undefined), solids: solids.size ? [...solids.values()] : undefined,
        values: { vx: body.velocity.x, vy: body.velocity.y, onFloor: body.blocked.down, ...ask.values?.() },
      }));
    }

    const safely = (action) => guarded("arcade failed", (...args) => step && action(...args));
    watchers.get(world).set(sprite, {
      owns: (object) => object === sprite || object === body || (object?.isParent && object.contains(sprite)),
      beforeTest: safely(beforeTest), noteResult: safely(noteResult), afterCallback: safely(afterCallback),
    });
    body.update = (delta) => {
      guarded("arcade failed", begin)();
      update.call(body, delta);
      safely(noteMove)();
    };
    const afterUpdate = () => {
      safely(finish)();
      endFrame(body.velocity.x, body.velocity.y, box);
    };
    sys.events.on("postupdate", afterUpdate);
    sprite.once("destroy", () => {
      sys.events.off("postupdate", afterUpdate);
      watchers.get(world).delete(sprite);
    });
  }

  // Tells a world's watchers of each test that their sprite takes part in, and of what the game's callbacks do.
  function hook(world) {
    const bySprite = new Map();
    world.on("worldstep", () => worldSteps++);
    const collide = world.collideHandler.bind(world);
    world.collideHandler = (a, b, onCollide, onProcess, context, overlapOnly) => {
      const involved = overlapOnly ? [] : [...bySprite.values()].filter(({ owns }) => owns(a) || owns(b));
      const spy = (callback, decides) => callback && function (first, second) {
        involved.forEach((watcher) => watcher.noteResult());
        const answer = callback.call(this, first, second);
        for (const { owns, afterCallback } of involved) {
          const other = owns(first) ? second : owns(second) && first;
          // A tile is let through by any falsy answer, and a body only by false.
          afterCallback(other, decides && other && (other.body ? answer === false : !answer));
        }
        return answer;
      };
      involved.forEach(({ owns, beforeTest }) => beforeTest(owns(a) ? b ?? a : a));
      const result = collide(a, b, spy(onCollide, false), spy(onProcess, true), context, overlapOnly);
      involved.forEach((watcher) => watcher.noteResult());
      return result;
    };
    return bySprite;
  }

  const tilescope = { serve };
  for (const [name, call] of Object.entries({ map, move, endFrame, set, mark, download, arcade })) {
    tilescope[name] = guarded(`${name} failed`, call);
  }
  globalThis.tilescope = host.exports = tilescope;

  globalThis.addEventListener?.("keydown", ({ key, repeat }) => {
    if (key === "F8" && !repeat) tilescope.mark("F8");
    if (key === "F9" && !repeat) tilescope.download();
  }, true);
  if (fs && /(^|[\\/])tilescope\.c?js$/.test(node.argv[1])) receive();
  if (node && !fs) warn("cannot write the log", "use Node 20.16 or later, or rename this file to tilescope.cjs");
})();
