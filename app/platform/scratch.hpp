// A temporary folder that goes with its owner.
#pragma once

#include "platform/files.hpp"

namespace tilescope {

inline constexpr std::string_view scratch_prefix = "tilescope-scratch-";

class ScratchFolder {
 public:
  /// It also removes those that a killed program has left.
  explicit ScratchFolder(const Path& parent = temporary_folder());
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const Path& path() const { return path_; }

 private:
  Path path_;
  FileLock lock_;
};

}  // namespace tilescope
