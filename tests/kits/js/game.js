// A tiny game with collision code of its own, which plays itself. ../own_collision.py tells its story.
// The planted bug: a one-way tile holds any box that is falling, wherever its feet began.
const tilescope = require("./tilescope.js");

const TILE = 16;
const SIZE = 12;
let level = ["#........#", "#..#.....#", "#..#.--..#", "##########"];
let [x, y] = [120.25, 20];

const cellAt = (col, row) => level[row][col];

function tilesUnder(cell, left, top, kind) {
  const tiles = [];
  for (let row = Math.floor(top / TILE); row * TILE < top + SIZE; row++) {
    for (let col = Math.floor(left / TILE); col * TILE < left + SIZE; col++) {
      if (cell(col, row) === kind) tiles.push({ left: col * TILE, top: row * TILE });
    }
  }
  return tiles;
}

function collide(cell, left, top, dx, dy) {
  const feet = top + SIZE;
  left += dx;
  for (const tile of tilesUnder(cell, left, top, "#")) left = dx > 0 ? tile.left - SIZE : tile.left + TILE;
  top += dy;
  const holds = (tile) => dy > 0 && (!process.env.MENDED || feet <= tile.top);
  const tiles = [...tilesUnder(cell, left, top, "#"), ...tilesUnder(cell, left, top, "-").filter(holds)];
  for (const tile of tiles) top = dy > 0 ? tile.top - SIZE : tile.top + TILE;
  return [left, top];
}

function playCave() {
  tilescope.map(10, 4, TILE, TILE, cellAt, { level: "cave" });
  for (let frame = 1, vy = 0; frame <= 120; frame++) {
    if (frame === 60) {
      level[2] = "#....--..#";
      tilescope.set(3, 2, ".");
      tilescope.mark('the "door"\n');
    }
    vy += 0.5;
    const [newX, newY] = collide(cellAt, x, y, -1.5, vy);
    tilescope.move(x, y, SIZE, SIZE, -1.5, vy, newX, newY, { values: { vy, state: "walk" } });
    if (newY !== y + vy) vy = 0;
    [x, y] = [newX, newY];
  }
}

function playLake() {
  level = ["..........", "..........", "..........", "#........#"];
  tilescope.map(10, 4, TILE, TILE, cellAt, { level: "lake" });
  tilescope.move(x, y, SIZE, SIZE, 0, 0, 24, 28, { skip: "teleport" });
  const ferry = { x: 16, y: 40, w: 32, h: 8, dx: 1 };
  for ([x, y] = [24, 28]; x < 44; x++, ferry.x++) tilescope.move(x, y, SIZE, SIZE, 0, 0, x + 1, y, { solids: [ferry] });
}

function misuse() {
  tilescope.map(2, 1, TILE, TILE, (col) => [{ wall: true }][col].wall);
  tilescope.move(NaN, Infinity, SIZE, SIZE, 0, 0, x, y, { values: { globalThis, big: 1n } });
  tilescope.move(x, y, SIZE, SIZE, 0, 0, x, y, null);
  tilescope.arcade({});
}

if (process.argv[2] === "serve") {
  tilescope.serve(({ cell }, left, top, w, h, dx, dy) => collide(cell, left, top, dx, dy));
} else {
  playCave();
  playLake();
  if (process.env.MISUSE) misuse();
  console.log("game over");
}
