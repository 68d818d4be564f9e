// The lines of a log that carries its world, for a 12x12 box on the floor of a corridor.
#pragma once

#include <fmt/format.h>

#include <fstream>

#include "platform/files.hpp"

namespace tilescope::testing {

/// The floor's top is at y = 32, and a wall's left face at x = 624. `more` are further keys.
inline std::string corridor_line(std::string_view level = "cave", std::string_view more = "") {
  return fmt::format(
      R"({{"tilescope": 1, "level": "{}", {}"map": {{"rows": ["{:.>40}", "{:.>40}", "{:#>40}"]}}}})"
      "\n",
      level, more, "", "#", "");
}

/// It tries to go 2 to the right from `x`, and gets `gone`.
inline std::string walk_line(int frame, double x, double gone = 2, std::string_view more = "") {
  return fmt::format(
      R"({{{}"frame": {}, "from": [{}, 20], "size": [12, 12], "move": [2, 1], "to": [{}, 20]}})"
      "\n",
      more, frame, x, x + gone);
}

/// Sound moves, which start again from the left every 250 frames.
inline std::string walk_lines(int first_frame, int count) {
  std::string lines;
  for (int frame = first_frame; frame < first_frame + count; ++frame)
    lines += walk_line(frame, 2 * (frame % 250));
  return lines;
}

inline void append_to(const Path& path, std::string_view bytes) {
  std::ofstream(path.string(), std::ios::binary | std::ios::app) << bytes;
}

}  // namespace tilescope::testing
