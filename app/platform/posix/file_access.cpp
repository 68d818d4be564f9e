#include "platform/file_access.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <utility>

#include "platform/native_path.hpp"
#include "platform/posix/descriptor.hpp"
#include "platform/traits.hpp"

namespace tilescope {

std::filesystem::path native(const Path& path) {
  return path.string();
}

Path from_native(const std::filesystem::path& path) {
  return path.native();
}

bool is_special(const Path& path) {
  struct stat status {};
  return stat(path.string().c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

void write_special(const Path& path, std::string_view bytes) {
  const Descriptor device(open(path.string().c_str(), O_WRONLY | O_CLOEXEC));
  if (!device || !write_all(device, bytes)) throw Error(system_cause());
}

Path save_target(const Path& path) {
  if (!file_exists(path)) return path;
  if (access(path.string().c_str(), W_OK) != 0) throw Error(system_cause());
  std::error_code ignored;
  return from_native(std::filesystem::canonical(native(path), ignored));
}

void require_readable(const Path& path) {
  if (is_browser && !is_name_taken(path))
    refuse_reading(path, "the page has only the files that you give it, so drop this one on it too");
  struct stat status {};
  if (stat(path.string().c_str(), &status) != 0 || access(path.string().c_str(), R_OK) != 0)
    refuse_reading(path, system_cause());
  if (S_ISDIR(status.st_mode)) refuse_folder(path);
  if (std::cmp_greater(status.st_size, file_limit)) refuse_size(path);
}

std::string read_file(const Path& path) {
  require_readable(path);
  const Descriptor file(open(path.string().c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(stamp_of(path).size));
  std::array<char, 65536> block{};
  for (ssize_t count = 0; (count = read(file.number(), block.data(), block.size())) != 0;) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) refuse_reading(path, system_cause());
    if (bytes.size() + static_cast<std::size_t>(count) > file_limit) refuse_size(path);
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

void remove_quietly(const Path& path) {
  unlink(path.string().c_str());
}

bool is_name_taken(const Path& path) {
  struct stat status {};
  return lstat(path.string().c_str(), &status) == 0;
}

Path full_path(const Path& path) {
  std::error_code ignored;
  const Path full =
      from_native(std::filesystem::absolute(native(path.empty() ? "." : path), ignored)).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

FileStamp stamp_of(const Path& path) {
  struct stat status {};
  if (stat(path.string().c_str(), &status) != 0) return {};
  return {status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec, status.st_size};
}

std::vector<Path> drives() {
  return {};
}

}  // namespace tilescope
