// OpenGL 3.3, or WebGL 2.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

namespace tilescope {

struct GlFlavour {
  const char* name;
  int profile;  ///< As SDL numbers them.
  int major;
  int minor;
  const char* version_line;
  const char* precision_lines;
};

GlFlavour gl_flavour();
/// Call it once there is a context. Returns whether that has all the functions.
bool load_gl();
/// Call it once ImGui's SDL backend has started.
void fit_imgui_to_system();

// A question to WebGL holds the page until the graphics card has done all earlier work, so a page keeps
// track of that. A desktop need not, and there these do nothing.
void note_gpu_work();
bool is_gpu_busy();
/// Notes the work so far, and pauses as allow_pause() does until it is done.
void wait_for_gpu();

}  // namespace tilescope
