// Files built into the program. cmake/embed.cmake generates the definition.
#pragma once

#include <span>
#include <string_view>

#include "base/error.hpp"

namespace tilescope {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) return file.bytes;
  }
  fail("this build lacks the file {}", name);
}

}  // namespace tilescope
