// Pausing WebAssembly in the middle of a call, where the browser can (JavaScript Promise Integration).
/* global stackSave, stackRestore, notices */
/* exported fibers */
const fibers = {
  canSuspend: "Suspending" in WebAssembly,
  resumers: new Map(), // Of the fibers that are suspended.
  running: [], // Each was started or resumed by the one before it.

  // The browser keeps each call's own stack. C's stack in memory is ours to switch.
  async waitFor(start) {
    const stack = stackSave();
    await new Promise(start);
    stackRestore(stack);
  },

  run(fiber, entry, stackTop) {
    return this.waitFor((giveBack) => {
      this.running.push({fiber, giveBack});
      const resume = this.resumers.get(fiber);
      if (this.resumers.delete(fiber)) return resume();
      stackRestore(stackTop);
      WebAssembly.promising(entry)(fiber).then(() => this.running.pop().giveBack(), notices.crash);
    });
  },

  suspend() {
    return this.waitFor((resume) => {
      const {fiber, giveBack} = this.running.pop();
      this.resumers.set(fiber, resume);
      giveBack();
    });
  },

  letBrowserWork() {
    // A timer would be slowed down after a few turns.
    return this.waitFor((resume) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = resume;
      channel.port2.postMessage(null);
    });
  },

  async runFrames(turn, argument) {
    const call = this.canSuspend ? WebAssembly.promising(turn) : turn;
    try {
      while (!notices.hasFailed) {
        await new Promise(requestAnimationFrame);
        await call(argument);
      }
    } catch (error) {
      notices.crash(error);
    }
  },
};
