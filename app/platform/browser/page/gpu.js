// Whether the graphics card has caught up. Almost any question to WebGL holds the page until it has.
/* global GLctx */
/* exported gpu */
const gpu = {
  fence: null,

  // Dear ImGui asks for these before each frame, only to put them back after it. So the first answers stay true.
  rememberAnswers(gl) {
    const ask = gl.getParameter.bind(gl);
    const asked = [gl.SCISSOR_BOX, gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA,
      gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA];
    const answers = new Map(asked.map((name) => [name, ask(name)]));
    gl.getParameter = (name) => answers.get(name) ?? ask(name);
  },

  noteWork() {
    GLctx.deleteSync(gpu.fence);
    gpu.fence = GLctx.fenceSync(GLctx.SYNC_GPU_COMMANDS_COMPLETE, 0);
    GLctx.flush();
  },

  isBusy: () => gpu.fence !== null && GLctx.getSyncParameter(gpu.fence, GLctx.SYNC_STATUS) === GLctx.UNSIGNALED,
};
