#include "platform/gl.hpp"

#include <SDL.h>

namespace tilescope {

GlFlavour gl_flavour() {
  return {"OpenGL 3.3", SDL_GL_CONTEXT_PROFILE_CORE, 3, 3, "#version 330 core", ""};
}

bool load_gl() {
  SDL_GL_SetSwapInterval(1);
  return gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) != 0;
}

void fit_imgui_to_system() {}

void note_gpu_work() {}

bool is_gpu_busy() {
  return false;
}

void wait_for_gpu() {}

}  // namespace tilescope
