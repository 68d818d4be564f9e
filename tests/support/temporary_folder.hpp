// A new private folder that is removed with everything in it.
#pragma once

#include <cstdlib>

#include "base/error.hpp"
#include "platform/files.hpp"
#include "platform/native_path.hpp"

namespace tilescope {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string pattern = (temporary_folder() / "tilescope-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) fail("{}: cannot make this folder", pattern);
    path_ = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(native(path_), ignored);
  }

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace tilescope
