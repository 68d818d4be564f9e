#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "platform/descriptor.hpp"

namespace tilescope {
namespace {

[[noreturn]] void refuse_size(const Path& path) {
  fail("{}: larger than the limit of 512 MiB for a file", path.string());
}

bool write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

Path folder_from_environment(const char* variable, const Path& fallback) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value == '/' ? Path(value) : fallback;
}

}  // namespace

void require_readable(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || access(path.c_str(), R_OK) != 0) {
    fail("{}: cannot read it: {}", path.string(), system_cause());
  }
  if (S_ISDIR(status.st_mode)) fail("{}: this is a folder, not a file", path.string());
  if (static_cast<std::size_t>(status.st_size) > file_limit) refuse_size(path);
}

std::string read_file(const Path& path) {
  require_readable(path);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(stamp_of(path).size));
  std::array<char, 65536> block{};
  for (ssize_t count = 0; (count = read(file.number(), block.data(), block.size())) != 0;) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail("{}: cannot read it: {}", path.string(), system_cause());
    if (bytes.size() + static_cast<std::size_t>(count) > file_limit) refuse_size(path);
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
  const auto refuse = [&](int code) { fail("{}: cannot save it: {}", path.string(), system_cause(code)); };
  if (bytes.size() > file_limit)
    fail("{}: not saved, since it would be past the limit of 512 MiB", path.string());
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A device or a pipe cannot be replaced.
    const Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device || !write_all(device.number(), bytes)) refuse(errno);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) refuse(errno);

  std::error_code ignored;
  const Path target = exists ? std::filesystem::canonical(path, ignored) : path;
  const Path draft = target.parent_path() / fmt::format(".tilescope-{}.tmp", gettid());
  unlink(draft.c_str());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) refuse(errno);
  if (exists) fchmod(file.number(), old.st_mode & 07777U);
  if (!write_all(file.number(), bytes) || fsync(file.number()) != 0 ||
      rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    unlink(draft.c_str());
    refuse(code);
  }
}

void write_standard_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
    fail("cannot write the output: {}", system_cause());
  }
}

void make_folder(const Path& path) {
  std::error_code problem;
  if (!path.empty()) std::filesystem::create_directories(path, problem);
  if (problem) fail("{}: cannot make this folder: {}", path.string(), problem.message());
}

void remove_quietly(const Path& path) {
  unlink(path.c_str());
}

bool file_exists(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool is_folder(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

bool is_same_file(const Path& a, const Path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

Path full_path(const Path& path) {
  std::error_code ignored;
  const Path full = std::filesystem::absolute(path.empty() ? "." : path, ignored).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

std::string path_from(const Path& folder, const Path& path) {
  return full_path(path).lexically_relative(full_path(folder)).generic_string();
}

FileStamp stamp_of(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec, status.st_size};
}

Path home_folder() {
  return folder_from_environment("HOME", "/tmp");
}

Path config_folder() {
  return folder_from_environment("XDG_CONFIG_HOME", home_folder() / ".config") / "tilescope";
}

FileLock try_lock(const Path& path) {
  auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  return *file && flock(file->number(), LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = folder_from_environment("TMPDIR", "/tmp") / "tilescope-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) fail("{}: cannot make this folder: {}", pattern, system_cause());
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace tilescope
