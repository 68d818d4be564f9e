// Pictures in memory, PNG and WebP.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

using Rgba = std::array<std::uint8_t, 4>;

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;

  Image() = default;
  Image(int cols, int rows) : width(cols), height(rows), pixels(offset(0, rows)) {}
  std::size_t offset(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
  }
};

bool is_png(std::string_view bytes);
/// Gives the colours that the file holds, whatever its gamma. Refuses a picture past the limits for a map.
Image decode_png(std::string_view bytes);
/// A PNG or a WebP.
Image decode_picture(std::string_view bytes);
std::string encode_png(const Image& image);

}  // namespace tilescope
