// A window with OpenGL and Dear ImGui, shown or not.
#pragma once

#include <imgui.h>

#include <memory>

#include "base/image.hpp"
#include "render/fonts.hpp"
#include "render/theme.hpp"

struct SDL_Window;

namespace tilescope {

class GlWindow {
 public:
  enum class Kind : std::uint8_t {
    on_screen,  ///< Throws an Error if there is no display, unless SDL_VIDEODRIVER asks for none.
    picture,    ///< Never shown, and needs no display. Beside another window, it borrows that one's context.
  };

  GlWindow(Kind kind, int width, int height);
  ~GlWindow();

  SDL_Window* handle() const { return window_; }
  const Fonts& fonts() const { return fonts_->fonts(); }
  /// Whether the last frame lacked a character that the next may have.
  bool has_missed_glyphs() const { return fonts_->has_missed_glyphs(); }
  /// The size of the interface that suits the display.
  float natural_scale() const;

  void begin_frame();
  /// Draws what ImGui has gathered, and leaves it ready for read_pixels() or present().
  void draw(Colour background);
  Image read_pixels() const;
  void present();

 private:
  void open();
  bool try_open(const char* driver);
  void make_framebuffer();
  /// Hands ImGui and the framebuffer back to the window whose context this borrows, if any.
  void leave() const;
  void close();

  Kind kind_;
  int width_;
  int height_;
  ImGuiContext* outer_;
  ImGuiContext* imgui_ = nullptr;
  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  unsigned framebuffer_ = 0;
  unsigned storage_ = 0;
  std::unique_ptr<FontSet> fonts_;
};

}  // namespace tilescope
