// Just enough of a browser for a real Phaser.Game to boot under Node, and a clock that is turned by hand.
const nothing = () => {};
const context = new Proxy({}, { get: () => () => ({ data: [0, 0, 0, 0] }) });

class Element {
  style = {};
  width = 1;
  height = 1;
  getContext = () => context;
  getBoundingClientRect = () => ({ left: 0, top: 0, width: 1, height: 1 });
  addEventListener = nothing;
  appendChild = nothing;

  set src(_) {
    setImmediate(() => this.onload?.());
  }
}

const element = new Element();
const page = { readyState: "complete", documentElement: element, body: element, addEventListener: nothing };
Object.assign(globalThis, {
  window: globalThis, self: globalThis, screen: {}, Element, Image: Element, HTMLCanvasElement: Element,
  HTMLVideoElement: class {}, addEventListener: nothing, requestAnimationFrame: nothing,
  document: { ...page, createElement: () => new Element() },
});
globalThis.navigator ??= { userAgent: "" };
const Phaser = require("phaser");

// Resolves to a function that plays one frame of so many milliseconds.
function start(config) {
  return new Promise((resolve) => {
    const game = new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, ...config });
    let time = 0;
    game.events.once("ready", () => setImmediate(resolve, (delta) => game.headlessStep((time += delta), delta)));
  });
}

module.exports = { Phaser, start };
