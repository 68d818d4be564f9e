#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "platform/descriptor.hpp"
#include "platform/draft.hpp"

namespace tilescope {
namespace {

[[noreturn]] void refuse_size(const Path& path) {
  fail("{}: larger than the limit of 512 MiB for a file", path.string());
}

/// A device or a pipe is written to, since it cannot be replaced.
bool is_special(const Path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

/// The file that saving to `path` replaces: a link stays, and what it points to changes.
Path save_target(const Path& path) {
  if (!file_exists(path)) return path;
  if (access(path.c_str(), W_OK) != 0) throw Error(system_cause());
  std::error_code ignored;
  return std::filesystem::canonical(path, ignored);
}

template <class Function>
void try_saving(const Path& path, Function save) {
  try {
    save();
  } catch (const Error& error) {
    fail("{}: cannot save it: {}", path.string(), error.what());
  }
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

std::string read_text(const Path& path) {
  return decode_text(read_file(path));
}

void require_writable(const Path& path) {
  try_saving(path, [&] {
    if (is_folder(path)) throw Error(system_cause(EISDIR));
    if (!is_special(path)) const Draft trial(save_target(path).parent_path());
  });
}

void require_writable_folder(const Path& folder) {
  try {
    const Draft trial(folder);
  } catch (const Error& error) {
    fail("{}: cannot save in this folder: {}", folder.string(), error.what());
  }
}

void write_file(const Path& path, std::string_view bytes) {
  if (bytes.size() > file_limit)
    fail("{}: not saved, since it would be past the limit of 512 MiB", path.string());
  try_saving(path, [&] {
    if (is_special(path)) {
      const Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
      if (!device || !write_all(device, bytes)) throw Error(system_cause());
      return;
    }
    const Path target = save_target(path);
    Draft draft(target.parent_path());
    draft.write(bytes);
    draft.replace(target);
  });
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

void rename_quietly(const Path& from, const Path& to) {
  std::error_code ignored;
  std::filesystem::rename(from, to, ignored);
}

FolderListing list_folder(const Path& folder) {
  return list_tree(folder, {.depth = 0});
}

FolderListing list_tree(const Path& folder, const TreeLimits& limits) {
  FolderListing listing;
  std::error_code problem;
  std::filesystem::recursive_directory_iterator entry(folder, problem);
  for (; !problem && entry != end(entry) && listing.entries.size() < limits.entries;
       entry.increment(problem)) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (entry.depth() >= limits.depth || (hidden && !limits.enter_hidden)) entry.disable_recursion_pending();
    listing.entries.push_back(entry->path());
  }
  if (problem) listing.problem = problem.message();
  return listing;
}

bool file_exists(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool is_name_taken(const Path& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0;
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

Path temporary_folder() {
  return folder_from_environment("TMPDIR", "/tmp");
}

FileLock try_lock(const Path& path) {
  auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  return *file && flock(file->number(), LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

}  // namespace tilescope
