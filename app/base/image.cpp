#include "base/image.hpp"

#include <png.h>

#include <memory>

#include "base/error.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {

bool is_png(std::string_view bytes) {
  return bytes.starts_with("\x89PNG");
}

Image decode_png(std::string_view bytes) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> release(&png, png_image_free);
  const auto check = [&](int done) {
    if (done == 0) fail("the PNG is corrupt or cut off: {}", static_cast<const char*>(png.message));
  };
  check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  if (std::max(png.width, png.height) > limits::map_side ||
      Index{png.width} * png.height > limits::map_cells) {
    fail("a picture of {}x{} is past the limit of 16,384 a side and 67,108,864 in all", png.width,
         png.height);
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  check(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

std::string encode_png(const Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.width);
  png.height = static_cast<png_uint_32>(image.height);
  png.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
    fail("cannot make the PNG: {}", static_cast<const char*>(png.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace tilescope
