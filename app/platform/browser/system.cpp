// A page's folders, which page/storage.js makes, and the little else that it has of a system.
#include "platform/system.hpp"

#include "platform/browser/imports.hpp"
#include "platform/threads.hpp"

namespace tilescope {
namespace {

/// Other tabs see it until this one closes.
class HeldLock {
 public:
  explicit HeldLock(Path path) : path_(std::move(path)) {}
  HeldLock(const HeldLock&) = delete;
  HeldLock& operator=(const HeldLock&) = delete;
  ~HeldLock() { page_release_lock(path_.string().c_str()); }

 private:
  Path path_;
};

}  // namespace

Path home_folder() {
  return "/files";
}

Path config_folder() {
  return "/config";
}

FileLock try_lock(const Path& path) {
  if (!page_take_lock(path.string().c_str())) return nullptr;
  return std::make_shared<HeldLock>(path);
}

int process_number() {
  return 0;
}

unsigned core_count() {
  return 1;
}

}  // namespace tilescope
