// Drawing in screen units with doubles. Shapes are clipped first, so any zoom or position is safe.
#pragma once

#include <optional>
#include <string_view>

#include "render/gl_window.hpp"

namespace tilescope {

inline ImVec2 im(Vec2 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}
inline Vec2 vec(ImVec2 v) {
  return {v.x, v.y};
}

struct Look {
  const Theme* theme = nullptr;
  Fonts fonts;
  double scale = 1;
};

enum class Stroke : std::uint8_t { solid, dashed, dotted };

struct LineStyle {
  Colour colour = 0;
  double width = 1.5;
  Stroke stroke = Stroke::solid;
};

struct TextStyle {
  double size = 16;
  ImFont* Fonts::*font = &Fonts::regular;
};

inline constexpr TextStyle plain_type{16};
inline constexpr TextStyle bold_type{16, &Fonts::bold};
inline constexpr TextStyle small_type{15};
inline constexpr TextStyle tiny_type{14};

/// With a line break for each space at which it passes `width`. ImGui would also break inside "0.5" or
/// "a.tscn".
std::string broken_at_spaces(std::string_view text, ImFont& font, double size, double width);

/// Draws inside `area` for as long as it lives. Widths, radii and type sizes are before scaling.
class Pen {
 public:
  Pen(ImDrawList* list, const Look& look, const Box& area);
  /// In the present window.
  Pen(const Look& look, const Box& area) : Pen(ImGui::GetWindowDrawList(), look, area) {}
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;
  ~Pen() { list_->PopClipRect(); }

  ImDrawList* list() const { return list_; }
  const Look& look() const { return look_; }
  const Theme& theme() const { return *look_.theme; }
  const Box& area() const { return area_; }
  double scaled(double size) const { return size * look_.scale; }

  void line(Vec2 from, Vec2 to, const LineStyle& ink) const;
  void arrow(Vec2 from, Vec2 to, const LineStyle& ink) const;
  void outline(const Box& box, const LineStyle& ink) const;
  void fill(const Box& box, Colour colour, double rounding = 0) const;
  void hatch(const Box& box, Colour colour) const;
  void dot(Vec2 at, double radius, Colour colour) const;
  Vec2 measure(std::string_view text, const TextStyle& type) const;
  /// With a `width`, it is shortened to fit.
  void text(Vec2 at, std::string_view text, const TextStyle& type, Colour colour,
            std::optional<double> width = {}) const;
  /// In as many lines as it needs.
  void wrapped_text(Vec2 at, std::string_view text, const TextStyle& type, Colour colour, double width) const;
  double wrapped_height(std::string_view text, const TextStyle& type, double width) const;
  void centered_text(Vec2 center, std::string_view text, const TextStyle& type, Colour colour) const;
  /// Ends with an ellipsis if it is wider than `width`.
  std::string shortened(std::string_view text, const TextStyle& type, double width) const;

 private:
  void loop(const std::vector<Vec2>& points, const LineStyle& ink) const;

  ImDrawList* list_;
  const Look& look_;
  Box area_;
  Box reach_;  // The area with a margin; what is outside is not sent to the draw list.
};

}  // namespace tilescope
