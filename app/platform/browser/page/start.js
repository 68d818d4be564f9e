// Starting the program. index.html says where its WebAssembly is, with `loadProgram`.
/* global Module, loadProgram, addRunDependency, removeRunDependency, address, gpu, notices, storage */
Module.canvas = document.getElementById("canvas");
Module.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// A frame gets keys only once it has the focus.
Module.canvas.addEventListener("mousedown", () => Module.canvas.focus());
// Until then the wheel and a swipe scroll the page around it. A tap comes as a click, and so gives it the focus.
const isReadPast = () => address.isEmbedded && !document.hasFocus();
for (const type of ["wheel", "touchstart", "touchmove", "touchend"]) {
  addEventListener(type, (event) => isReadPast() && event.stopPropagation(), {capture: true});
}
const setTouchAction = () => void (Module.canvas.style.touchAction = isReadPast() ? "pan-y" : "none");
for (const type of ["focus", "blur"]) addEventListener(type, setTouchAction);
setTouchAction();
Module.canvas.addEventListener("webglcontextlost", () => notices.crash("the browser took its graphics away"));
Module.onAbort = notices.crash;

Module.instantiateWasm = (imports, onReady) => {
  // SDL takes this same context later, so it is asked for as SDL would ask.
  const gl = Module.canvas.getContext("webgl2", {alpha: false, antialias: false, depth: false});
  if (gl) {
    gpu.rememberAnswers(gl);
    loadProgram().then((bytes) => WebAssembly.instantiate(bytes, imports)).then(({instance}) => onReady(instance))
      .catch((error) => notices.fail(`Tilescope cannot start in this browser: ${error.message}`));
  } else {
    notices.fail("Tilescope draws with WebGL2, which this browser lacks or has switched off. " +
      "Turn on its graphics acceleration, try another browser, or use the desktop program.");
  }
  return {};
};

Module.preRun = () => {
  addRunDependency("files");
  storage.start().then(() => removeRunDependency("files")).catch(notices.crash);
};
