// A page's folders, which page/storage.js makes, and the little else that it has of a system.
#include "platform/system.hpp"

#include "platform/browser/imports.hpp"
#include "platform/threads.hpp"

namespace tilescope {

Path home_folder() {
  return "/files";
}

Path config_folder() {
  return "/config";
}

FileLock try_lock(const Path& path) {
  if (!page_take_lock(path.string().c_str())) return nullptr;
  // Other tabs see the lock until it is released, or this tab closes.
  return {new Path(path), [](const Path* held) {
            page_release_lock(held->string().c_str());
            delete held;
          }};
}

int process_number() {
  return 0;
}

unsigned core_count() {
  return 1;
}

}  // namespace tilescope
