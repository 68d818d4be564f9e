// The user's folders, and locks on files.
#include <fcntl.h>
#include <sys/file.h>

#include "platform/posix/descriptor.hpp"
#include "platform/system.hpp"

namespace tilescope {
namespace {

Path folder_from_environment(const char* variable, const Path& fallback) {
  const Path value = environment_value(variable).value_or("");
  return value.is_relative() ? fallback : value;
}

}  // namespace

Path home_folder() {
  return folder_from_environment("HOME", "/tmp");
}

Path config_folder() {
  return folder_from_environment("XDG_CONFIG_HOME", home_folder() / ".config") / "tilescope";
}

Path temporary_folder() {
  return folder_from_environment("TMPDIR", "/tmp");
}

FileLock try_lock(const Path& path) {
  auto file = std::make_shared<Descriptor>(open(path.string().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  return *file && flock(file->number(), LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

}  // namespace tilescope
