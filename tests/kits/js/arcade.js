// A tiny Phaser Arcade game that plays itself, at 60 steps and about 25 frames a second.
// The planted bug: the player may fall further in a step than tileBias, and so goes through the floor.
const { Phaser, start } = require("./headless.js");
const tilescope = require("./tilescope.js");

const [WALL, LEDGE] = [1, 2];
let frames = 0;

function addLayer(scene, rows) {
  const data = rows.map((row) => [...row].map((symbol) => ({ "#": WALL, "-": LEDGE })[symbol] ?? -1));
  const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  const layer = map.createLayer(0, [], 32, 0).setCollision([WALL, LEDGE]);
  layer.forEachTile((tile) => tile.index === LEDGE && tile.setCollision(false, false, true, false));
  return layer;
}

function addBox(scene, x, y, w, h, isStatic) {
  return scene.physics.add.existing(scene.add.zone(x, y, w, h).setOrigin(0), isStatic);
}

// The player falls down a shaft, and walks into a door that then breaks.
class Shaft extends Phaser.Scene {
  create() {
    const walls = addLayer(this, [...Array(20).fill("#......#"), "#...#..#", "########"]);
    const ledges = addLayer(this, ["........", "..-....."]);
    this.player = addBox(this, 52, 23, 12, 12);
    this.player.body.setVelocityY(1800).setMaxVelocityY(process.env.MENDED ? 600 : 1800);
    this.physics.add.collider(this.player, [walls, ledges], (_, tile) => {
      if (tile.x !== 4 || tile.y !== 20) return;
      walls.removeTileAt(4, 20);
      tilescope.mark("door");
    });
    tilescope.arcade(this.player, { values: () => ({ state: "walk" }) });
  }

  update() {
    if (this.player.body.blocked.down) this.player.body.setVelocityX(90);
    if (this.player.y > 400) this.player.body.setEnable(false);
    if (frames === 50) this.scene.start("lake");
  }
}

// The player rides a ferry, drops on a pier, takes a coin, and pushes a crate.
class Lake extends Phaser.Scene {
  create() {
    this.player = addBox(this, 24, 20, 12, 12);
    const ferry = addBox(this, 16, 40, 32, 8);
    ferry.body.setImmovable().setAllowGravity(false).setVelocityX(30);
    const pier = this.physics.add.staticGroup([addBox(this, 0, 80, 200, 16, true)]);
    const crate = addBox(this, 150, 68, 12, 12);
    this.physics.add.collider(this.player, [ferry, pier, crate]);
    this.physics.add.collider(crate, pier);
    this.physics.add.overlap(this.player, addBox(this, 130, 70, 8, 8, true));
    tilescope.arcade(this.player);
  }

  update() {
    if (frames > 70) this.player.body.setVelocityX(90);
    if (frames === 110) this.scene.start("yard");
  }
}

// The game collides in update(). The player meets a ghost wall, a trap that sends it back, and the world's edge.
class Yard extends Phaser.Scene {
  create() {
    this.walls = addLayer(this, ["........", ".#..#...", "########"]);
    this.player = addBox(this, 34, 20, 12, 12);
    this.player.body.setCollideWorldBounds(true);
    this.physics.world.setBounds(0, 0, 150, 100);
    tilescope.arcade(this.player, { box: "ghost" });
  }

  update() {
    const trap = (_, tile) => tile.y === 1 && this.player.body.reset(126, 20);
    this.physics.collide(this.player, this.walls, trap, (_, tile) => tile.x !== 1 || tile.y !== 1);
    this.player.body.setVelocityX(90);
  }
}

const physics = { default: "arcade", arcade: { gravity: { y: 900 } } };
start({ physics, scene: [new Shaft("shaft"), new Lake("lake"), new Yard("yard")] }).then((play) => {
  for (frames = 1; frames <= 150; frames++) play(frames % 5 ? 47 : 9);
  console.log("game over");
});
