// What files.cpp asks of each system. For use inside platform/ only.
#pragma once

#include "base/error.hpp"
#include "platform/files.hpp"

namespace tilescope {

/// A device or a pipe is written to, since it cannot be replaced.
bool is_special(const Path& path);
/// This and the next throw an Error with the system's cause alone.
void write_special(const Path& path, std::string_view bytes);
/// The file that saving to `path` replaces: a link stays, and what it points to changes.
Path save_target(const Path& path);

[[noreturn]] inline void refuse_size(const Path& path) {
  fail("{}: larger than the limit of 512 MiB for a file", path.string());
}

[[noreturn]] inline void refuse_folder(const Path& path) {
  fail("{}: this is a folder, not a file", path.string());
}

[[noreturn]] inline void refuse_reading(const Path& path, const std::string& cause) {
  fail("{}: cannot read it: {}", path.string(), cause);
}

}  // namespace tilescope
