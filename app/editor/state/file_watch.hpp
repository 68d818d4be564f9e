// Noticing that any of some files has been saved.
#pragma once

#include "platform/files.hpp"

namespace tilescope {

struct FileWatch {
  std::vector<std::pair<Path, FileStamp>> stamps;

  void add(const Path& path) { stamps.emplace_back(path, stamp_of(path)); }

  /// Since the last call. One that is gone does not count, since many editors save by removing it first.
  bool has_changed() {
    bool changed = false;
    for (auto& [path, seen] : stamps) {
      const FileStamp now = stamp_of(path);
      changed = changed || (now != seen && now != FileStamp());
      seen = now;
    }
    return changed;
  }
};

}  // namespace tilescope
