#include "render/gl_window.hpp"

#include <SDL.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/gl.hpp"
#include "platform/system.hpp"

namespace tilescope {

GlWindow::GlWindow(Kind kind, int width, int height)
    : kind_(kind), width_(width), height_(height), outer_(ImGui::GetCurrentContext()) {
  if (outer_ == nullptr) open();
  wait_for_gpu();
  if (kind == Kind::picture) make_framebuffer();
  imgui_ = ImGui::CreateContext();
  ImGui::SetCurrentContext(imgui_);
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().LogFilename = nullptr;
  if (kind == Kind::on_screen) {
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    fit_imgui_to_system();
  }
  ImGui_ImplOpenGL3_Init(gl_flavour().version_line);
  fonts_ = std::make_unique<FontSet>();
  leave();
}

GlWindow::~GlWindow() {
  ImGui::SetCurrentContext(imgui_);
  ImGui_ImplOpenGL3_Shutdown();
  if (kind_ == Kind::on_screen) ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  leave();
  close();
}

void GlWindow::open() {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (kind_ == Kind::picture) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (!(kind_ == Kind::picture && try_open("offscreen")) && !try_open(nullptr)) {
    fail("cannot open {} with {}: {}", kind_ == Kind::picture ? "a canvas" : "a window", gl_flavour().name,
         SDL_GetError());
  }
  // With no display, SDL falls back to a driver that shows nothing.
  const std::string driver = SDL_GetCurrentVideoDriver();
  if (kind_ == Kind::on_screen && (driver == "offscreen" || driver == "dummy") &&
      !environment_value("SDL_VIDEODRIVER")) {
    close();
    fail(
        "the editor needs a display, and there is none (is DISPLAY or WAYLAND_DISPLAY set?). The commands "
        "work without one; see --help");
  }
}

void GlWindow::make_framebuffer() {
  glGenRenderbuffers(1, &storage_);
  glBindRenderbuffer(GL_RENDERBUFFER, storage_);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width_, height_);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage_);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
  close();
  fail("the graphics driver cannot make a picture of {}x{} pixels; try a smaller --size", width_, height_);
}

void GlWindow::leave() const {
  if (outer_ == nullptr) return;
  ImGui::SetCurrentContext(outer_);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

bool GlWindow::try_open(const char* driver) {
  // The hint that names a driver needs SDL 2.24 to be taken back.
  if ((driver != nullptr ? SDL_VideoInit(driver) : SDL_Init(SDL_INIT_VIDEO)) != 0) return false;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, gl_flavour().profile);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, gl_flavour().major);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gl_flavour().minor);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const bool shown = kind_ == Kind::on_screen;
  window_ = SDL_CreateWindow(
      "Tilescope", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, shown ? width_ : 16, shown ? height_ : 16,
      SDL_WINDOW_OPENGL | (shown ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN));
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ != nullptr && load_gl()) return true;
  const std::string cause = SDL_GetError();
  close();
  SDL_SetError("%s", cause.c_str());
  return false;
}

void GlWindow::close() {
  if (outer_ != nullptr) {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &storage_);
    return;
  }
  if (context_ != nullptr) SDL_GL_DeleteContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  context_ = nullptr;
  window_ = nullptr;
  SDL_Quit();
  SDL_VideoQuit();
}

float GlWindow::natural_scale() const {
  // Where the system scales the window's pixels itself, nothing is left to do.
  int points = 0;
  int pixels = 0;
  SDL_GetWindowSize(window_, &points, nullptr);
  SDL_GL_GetDrawableSize(window_, &pixels, nullptr);
  if (pixels > points) return 1;
  for (const char* variable : {"GDK_SCALE", "QT_SCALE_FACTOR"}) {
    const double asked = parse_number(environment_value(variable).value_or("")).value_or(0);
    if (asked >= 1) return static_cast<float>(std::min(asked, 4.0));
  }
  float dots_per_inch = 96;
  SDL_Rect bounds{};
  const int display = SDL_GetWindowDisplayIndex(window_);
  if (SDL_GetDisplayDPI(display, nullptr, &dots_per_inch, nullptr) != 0 ||
      SDL_GetDisplayBounds(display, &bounds) != 0)
    return 1;
  return std::clamp(std::floor(std::min(dots_per_inch / 96, static_cast<float>(bounds.h) / 860) * 4) / 4,
                    1.0F, 4.0F);
}

void GlWindow::begin_frame() {
  if (outer_ != nullptr) wait_for_gpu();
  ImGui::SetCurrentContext(imgui_);
  fonts_->add_system_fonts();
  ImGui_ImplOpenGL3_NewFrame();
  if (kind_ == Kind::on_screen) {
    ImGui_ImplSDL2_NewFrame();
  } else {
    ImGui::GetIO().DisplaySize = {static_cast<float>(width_), static_cast<float>(height_)};
  }
  ImGui::NewFrame();
}

void GlWindow::draw(Colour background) {
  ImGui::Render();
  if (kind_ == Kind::on_screen) SDL_GL_GetDrawableSize(window_, &width_, &height_);
  const ImVec4 clear = ImGui::ColorConvertU32ToFloat4(background);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glClearColor(clear.x, clear.y, clear.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  note_gpu_work();
  leave();
}

Image GlWindow::read_pixels() const {
  wait_for_gpu();
  Image image(width_, height_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  leave();
  for (Rgba& pixel : image.pixels) pixel[3] = 255;
  for (int row = 0; row < height_ / 2; ++row) {
    Rgba* const top = &image.pixels[image.offset(0, row)];
    std::swap_ranges(top, top + width_, &image.pixels[image.offset(0, height_ - 1 - row)]);
  }
  return image;
}

void GlWindow::present() {
  SDL_GL_SwapWindow(window_);
}

}  // namespace tilescope
