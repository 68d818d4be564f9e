// Starting the program. index.html says where its WebAssembly is, with `loadProgram`.
/* global Module, loadProgram, addRunDependency, removeRunDependency, address, gpu, notices, storage */
Module.canvas = document.getElementById("canvas");
Module.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// A frame gets keys only once it has the focus.
Module.canvas.addEventListener("pointerdown", () => Module.canvas.focus());
// Until then the wheel scrolls the page around it.
const leaveWheelToBlog = (event) => address.isEmbedded && !document.hasFocus() && event.stopPropagation();
addEventListener("wheel", leaveWheelToBlog, {capture: true});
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
