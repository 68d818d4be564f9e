#include "platform/scratch.hpp"

#include "platform/system.hpp"

namespace tilescope {

ScratchFolder::ScratchFolder(const Path& parent) {
  for (const Path& entry : list_folder(parent).entries) {
    if (entry.filename().string().starts_with(scratch_prefix) && file_exists(entry / "lock") &&
        try_lock(entry / "lock"))
      remove_folder_quietly(entry);
  }
  for (int number = 1; path_.empty() || !make_private_folder(path_); ++number)
    path_ = parent / fmt::format("{}{}-{}", scratch_prefix, process_number(), number);
  // Under its final name it must never be seen unlocked.
  lock_ = try_lock(path_ / "new-lock");
  rename_quietly(path_ / "new-lock", path_ / "lock");
}

ScratchFolder::~ScratchFolder() {
  lock_.reset();
  remove_folder_quietly(path_);
}

}  // namespace tilescope
