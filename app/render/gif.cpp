#include "render/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"
#include "base/pause.hpp"
#include "platform/files.hpp"
#include "tilescope/geometry.hpp"

namespace tilescope {
namespace {

constexpr int unchanged_index = 255;

int append_bytes(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)
      ->append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count));
  return count;
}

void require_done(int status) {
  if (status == GIF_ERROR) fail("cannot make the GIF");
}

unsigned colour_key(const Rgba& colour) {
  return colour[0] * 0x10000U + colour[1] * 0x100U + colour[2];
}

int squared_distance(const GifColorType& a, const GifColorType& b) {
  const auto square = [](int difference) { return difference * difference; };
  return square(a.Red - b.Red) + square(a.Green - b.Green) + square(a.Blue - b.Blue);
}

/// Flat colours cover most of a picture and stay exact. The shades between them take what is left.
struct Palette {
  std::array<GifColorType, 256> colours{};
  std::unordered_map<unsigned, GifPixelType> index_of;

  explicit Palette(const std::unordered_map<unsigned, int>& counts) {
    std::vector<std::pair<int, unsigned>> by_count;
    by_count.reserve(counts.size());
    for (const auto& [key, count] : counts) by_count.emplace_back(-count, key);
    std::sort(by_count.begin(), by_count.end());
    std::size_t used = 0;
    for (const auto& [count, key] : by_count) {
      const GifColorType colour{static_cast<GifByteType>(key >> 16U), static_cast<GifByteType>(key >> 8U),
                                static_cast<GifByteType>(key)};
      const auto nearest = std::ranges::min_element(
          colours.data(), colours.data() + used, {},
          [&](const GifColorType& known) { return squared_distance(known, colour); });
      const bool is_new = used < unchanged_index &&
                          (used < 48 || squared_distance(*nearest, colour) > static_cast<int>(used));
      index_of[key] =
          static_cast<GifPixelType>(is_new ? used : static_cast<std::size_t>(nearest - colours.data()));
      if (is_new) colours[used++] = colour;
    }
  }
};

}  // namespace

GifEncoder::GifEncoder(int width, int height) : file_(EGifOpen(&bytes_, append_bytes, nullptr)) {
  if (file_ == nullptr) fail("cannot make the GIF");
  EGifSetGifVersion(file_, true);
  EGifPutScreenDesc(file_, width, height, 8, 0, nullptr);
  constexpr std::array<unsigned char, 3> loop_for_ever{1, 0, 0};
  EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(file_, 11, "NETSCAPE2.0");
  EGifPutExtensionBlock(file_, loop_for_ever.size(), loop_for_ever.data());
  EGifPutExtensionTrailer(file_);
}

GifEncoder::~GifEncoder() {
  if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

void GifEncoder::add_frame(Image image, int hundredths_of_a_second) {
  const auto offset = [&](Cell pixel) {
    return image.offset(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  };
  const auto has_changed = [&](Cell pixel) {
    return previous_.pixels.empty() || previous_.pixels[offset(pixel)] != image.pixels[offset(pixel)];
  };
  CellRange changed;
  std::unordered_map<unsigned, int> counts;
  for_each_cell({{0, image.width - 1}, {0, image.height - 1}}, [&](Cell pixel) {
    if (!has_changed(pixel)) return;
    changed = hull(changed, range_of(pixel));
    ++counts[colour_key(image.pixels[offset(pixel)])];
  });
  if (is_empty(changed)) changed = range_of({});
  allow_pause();
  Palette palette(counts);
  std::vector<GifPixelType> indices;
  for_each_cell(changed, [&](Cell pixel) {
    indices.push_back(has_changed(pixel) ? palette.index_of[colour_key(image.pixels[offset(pixel)])]
                                         : unchanged_index);
  });

  allow_pause();
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_of_a_second, unchanged_index};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  const ColorMapObject colours{256, 8, false, palette.colours.data()};
  require_done(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  require_done(EGifPutImageDesc(file_, static_cast<int>(changed.x.first), static_cast<int>(changed.y.first),
                                static_cast<int>(changed.x.count()), static_cast<int>(changed.y.count()),
                                false, &colours));
  require_done(EGifPutLine(file_, indices.data(), static_cast<int>(indices.size())));
  if (bytes_.size() > file_limit)
    fail("the GIF would be past the limit of 512 MiB; --frames FIRST-LAST draws a part");
  previous_ = std::move(image);
}

std::string GifEncoder::finish() {
  require_done(EGifCloseFile(std::exchange(file_, nullptr), nullptr));
  return std::move(bytes_);
}

}  // namespace tilescope
