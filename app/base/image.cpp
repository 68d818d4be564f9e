#include "base/image.hpp"

#include <png.h>
#include <webp/decode.h>

#include <memory>

#include "base/error.hpp"
#include "base/pause.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

Image image_within_limits(Index width, Index height) {
  if (std::max(width, height) > limits::map_side || width * height > limits::map_cells)
    fail("a picture of {}x{} is past the limit of 16,384 a side and 67,108,864 in all", width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// Games compare a picture's colours as they are stored, and libpng's simple reader would correct them.
std::string without_gamma(std::string_view png) {
  constexpr std::size_t signature = 8;
  constexpr std::size_t framing = 12;
  std::string kept(png.substr(0, signature));
  for (png.remove_prefix(kept.size()); png.size() >= framing;) {
    const std::string_view chunk =
        png.substr(0, framing + png_get_uint_32(reinterpret_cast<png_const_bytep>(png.data())));
    if (chunk.substr(4, 4) != "gAMA") kept += chunk;
    png.remove_prefix(chunk.size());
  }
  return kept;
}

}  // namespace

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
  const std::string plain = without_gamma(bytes);
  check(png_image_begin_read_from_memory(&png, plain.data(), plain.size()));
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Image image = image_within_limits(png.width, png.height);
  check(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

Image decode_picture(std::string_view bytes) {
  if (is_png(bytes)) return decode_png(bytes);
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  Pair<int> size;
  if (WebPGetInfo(data, bytes.size(), &size.x, &size.y) == 0) fail("it is neither a PNG nor a WebP");
  Image image = image_within_limits(size.x, size.y);
  if (WebPDecodeRGBAInto(data, bytes.size(), reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                         image.pixels.size() * sizeof(Rgba), size.x * 4) == nullptr)
    fail("the WebP is corrupt or cut off");
  return image;
}

std::string encode_png(const Image& image) {
  struct Writer {
    png_structp png = png_create_write_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, const char* cause) { fail("cannot make the PNG: {}", cause); }, nullptr);
    png_infop info = png_create_info_struct(png);
    ~Writer() { png_destroy_write_struct(&png, &info); }
  } writer;
  std::string bytes;
  const auto append = [](png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
  };
  png_set_write_fn(writer.png, &bytes, append, [](png_structp) {});
  png_set_IHDR(writer.png, writer.info, static_cast<png_uint_32>(image.width),
               static_cast<png_uint_32>(image.height), 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(writer.png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info(writer.png, writer.info);
  // Row by row, since a large picture takes longer than a page may be held.
  for (std::size_t at = 0; at < image.pixels.size(); at += static_cast<std::size_t>(image.width)) {
    png_write_row(writer.png, reinterpret_cast<png_const_bytep>(&image.pixels[at]));
    allow_pause();
  }
  png_write_end(writer.png, writer.info);
  return bytes;
}

}  // namespace tilescope
