// Whether the graphics card has caught up. Almost any question to WebGL holds the page until it has.
/* global GLctx */
/* exported gpu */
const gpu = {
  fence: null,

  noteWork() {
    GLctx.deleteSync(gpu.fence);
    gpu.fence = GLctx.fenceSync(GLctx.SYNC_GPU_COMMANDS_COMPLETE, 0);
    GLctx.flush();
  },

  isBusy: () => gpu.fence !== null && GLctx.getSyncParameter(gpu.fence, GLctx.SYNC_STATUS) === GLctx.UNSIGNALED,
};
