// Animated GIF.
#pragma once

#include "base/image.hpp"

struct GifFileType;

namespace tilescope {

/// Each frame holds only the pixels that changed, with a palette of its own.
class GifEncoder {
 public:
  GifEncoder(int width, int height);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;
  ~GifEncoder();

  void add_frame(Image image, int hundredths_of_a_second);
  std::string finish();

 private:
  std::string bytes_;
  GifFileType* file_;
  Image previous_;
};

}  // namespace tilescope
