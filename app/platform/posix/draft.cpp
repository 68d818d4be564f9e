#include "platform/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/error.hpp"
#include "platform/posix/descriptor.hpp"

namespace tilescope {
namespace {

/// Between opening and locking a draft, another program may have removed it.
bool is_still_at(const Descriptor& file, const Path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.number(), &opened) == 0 && lstat(path.string().c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

/// Returns whether there was a file of that name, removed or not.
bool remove_if_abandoned(const Path& path) {
  const Descriptor file(open(path.string().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (!file) return false;
  if (flock(file.number(), LOCK_EX | LOCK_NB) == 0 && is_still_at(file, path)) unlink(path.string().c_str());
  return true;
}

}  // namespace

struct Draft::Handle {
  Descriptor file;
};

Draft::Draft(const Path& folder, Readers readers) : handle_(std::make_unique<Handle>()) {
  for (int slot = 0; remove_if_abandoned(draft_path(folder, slot));) ++slot;
  const mode_t mode = readers == Readers::usual ? 0666 : 0600;
  for (int slot = 0; path_.empty(); ++slot) {
    const Path path = draft_path(folder, slot);
    remove_if_abandoned(path);
    Descriptor file(open(path.string().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (!file && errno == EEXIST) continue;
    if (!file) throw Error(system_cause());
    // On a file system without locks nobody can remove it either, so only a lock that is held counts.
    const bool being_removed = flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (being_removed || !is_still_at(file, path)) continue;
    handle_->file = std::move(file);
    path_ = path;
  }
}

Draft::~Draft() {
  if (!path_.empty()) unlink(path_.string().c_str());
}

void Draft::write(std::string_view bytes) {
  if (!write_all(handle_->file, bytes)) throw Error(system_cause());
}

void Draft::replace(const Path& target) {
  const int file = handle_->file.number();
  if (struct stat old{}; stat(target.string().c_str(), &old) == 0) fchmod(file, old.st_mode & 07777U);
  if (fsync(file) != 0 || rename(path_.string().c_str(), target.string().c_str()) != 0)
    throw Error(system_cause());
  path_ = {};
}

}  // namespace tilescope
