// Phaser's Arcade physics against a tile layer. Put the JavaScript kit, tilescope.js, beside this file.
// The argument is optional, and is the game's `arcade` config.
//
// tilescope hunt --size 12x24 --speed 4 --solver "exec:node phaser_arcade.js '{\"tileBias\": 16}'"

const path = require("path");
const tilescope = require("./tilescope.js");

// Phaser as a whole needs a browser. Its physics and tiles do not, once the test of the device is left out.
const source = (name) => path.join(require.resolve("phaser"), "../../src", name);
const load = (name) => require(source(name));
require.cache[source("device/index.js")] = { loaded: true, exports: {} };
const World = load("physics/arcade/World");
const Body = load("physics/arcade/Body");
const Tile = load("tilemaps/Tile");
const LayerData = load("tilemaps/mapdata/LayerData");
const calculateFaces = load("tilemaps/components/CalculateFacesWithin");
const tileToWorld = load("tilemaps/components/TileToWorldXY");
const worldToTile = load("tilemaps/components/WorldToTileXY");

const scene = { sys: { scale: { width: 0, height: 0 } }, cameras: { main: { scrollX: 0, scrollY: 0 } } };
const world = new World(scene, { ...JSON.parse(process.argv[2] ?? "{}"), gravity: { x: 0, y: 0 }, debug: false });

// A layer of the cells around a box, which may lie outside the map.
function layerAround({ tileW, tileH, cell }, x, y, w, h) {
  const reach = 3 + Math.ceil(world.TILE_BIAS / Math.min(tileW, tileH));
  const [firstCol, firstRow] = [Math.floor(x / tileW) - reach, Math.floor(y / tileH) - reach];
  const [width, height] = [Math.ceil(w / tileW) + 2 * reach, Math.ceil(h / tileH) + 2 * reach];
  const layer = new LayerData({ width, height, tileWidth: tileW, tileHeight: tileH });
  layer.data = Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, col) => {
    const kind = cell(firstCol + col, firstRow + row);
    const wall = kind === "#" || kind === "?";
    const tile = new Tile(layer, kind === "." ? -1 : 1, col, row, tileW, tileH);
    return tile.setCollision(wall, wall, kind !== ".", wall, false);
  }));
  calculateFaces(0, 0, width, height, layer);
  layer.tilemapLayer = {
    isTilemap: true, layer, scene, x: firstCol * tileW, y: firstRow * tileH,
    scaleX: 1, scaleY: 1, scrollFactorX: 1, scrollFactorY: 1, collisionCategory: 1, collisionMask: 1,
    tilemap: { _convert: { WorldToTileXY: worldToTile } },
    tileToWorldXY: (col, row) => tileToWorld(col, row, undefined, undefined, layer),
  };
  return layer.tilemapLayer;
}

tilescope.serve((level, x, y, w, h, dx, dy) => {
  const body = Object.assign(new Body(world), { width: w, height: h, x, y });
  body.velocity.set(dx, dy);
  body.maxVelocity.set(Infinity);
  body.update(1);
  world.collide(body, layerAround(level, body.x, body.y, w, h));
  return [body.x, body.y];
});
