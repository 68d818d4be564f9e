// Files and the user's folders.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace tilescope {

using Path = std::filesystem::path;

inline constexpr std::size_t file_limit = std::size_t{512} << 20U;

/// Throws an Error unless the path can be read and is within the size limit.
void require_readable(const Path& path);
std::string read_file(const Path& path);
/// These throw the Error that saving would, so that no long work is done in vain.
void require_writable(const Path& path);
void require_writable_folder(const Path& folder);
/// Atomic: if it fails, or the program is killed, the old file is still whole.
void write_file(const Path& path, std::string_view bytes);
void write_standard_output(std::string_view bytes);
void make_folder(const Path& path);
void remove_quietly(const Path& path);
bool file_exists(const Path& path);
/// By anything: a file, a folder, or a link that leads nowhere.
bool is_name_taken(const Path& path);
bool is_folder(const Path& path);
bool is_same_file(const Path& a, const Path& b);

/// Absolute, without "." and "..".
Path full_path(const Path& path);
/// How a file in `folder` refers to `path`.
std::string path_from(const Path& folder, const Path& path);

/// Changes whenever the file does. All zero for a missing file.
struct FileStamp {
  std::int64_t modified = 0;
  std::int64_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

FileStamp stamp_of(const Path& path);

Path home_folder();
Path config_folder();
Path temporary_folder();

/// Held until the last copy goes, or the process dies. Null if someone else holds it, or it cannot be made.
using FileLock = std::shared_ptr<void>;
FileLock try_lock(const Path& path);

}  // namespace tilescope
