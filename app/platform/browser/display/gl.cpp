#include "platform/gl.hpp"

#include <SDL.h>
#include <imgui.h>

#include "platform/browser/imports.hpp"
#include "platform/pause.hpp"

namespace tilescope {

GlFlavour gl_flavour() {
  return {
      "WebGL2",
      SDL_GL_CONTEXT_PROFILE_ES,
      3,
      0,
      "#version 300 es",
      "precision highp float; precision highp int; precision highp sampler2D; precision highp usampler2D;"};
}

bool load_gl() {
  return true;
}

void fit_imgui_to_system() {
  ImGui::GetIO().ConfigMacOSXBehaviors = page_is_on_a_mac();
  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { page_copy_text(text); };
  // ImGui reads the text after this has returned.
  platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
    static std::string pasted;
    pasted = taken_text(page_pasted_text());
    return pasted.c_str();
  };
}

void note_gpu_work() {
  page_note_gpu_work();
}

bool is_gpu_busy() {
  return page_is_gpu_busy();
}

void wait_for_gpu() {
  note_gpu_work();
  while (is_gpu_busy() && pause_now()) continue;
}

}  // namespace tilescope
