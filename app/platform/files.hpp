// Files and the user's folders.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "platform/path.hpp"

namespace tilescope {

inline constexpr std::size_t file_limit = std::size_t{512} << 20U;

/// Throws an Error unless the path can be read and is within the size limit.
void require_readable(const Path& path);
std::string read_file(const Path& path);
/// As UTF-8, however it was saved.
std::string read_text(const Path& path);
/// For a file that may be saved again. It throws an Error where a character would be lost.
std::string read_exact_text(const Path& path);
/// These throw the Error that saving would, so that no long work is done in vain.
void require_writable(const Path& path);
void require_writable_folder(const Path& folder);
/// Atomic: if it fails, or the program is killed, the old file is still whole.
void write_file(const Path& path, std::string_view bytes);
void write_standard_output(std::string_view bytes);
void make_folder(const Path& path);
/// Makes a folder that only its owner may enter. It is false if the name is taken.
bool make_private_folder(const Path& path);
/// It replaces what is there, and the copy may be written to.
void copy_file(const Path& from, const Path& to);
void remove_quietly(const Path& path);
/// With all that is in it. It follows no link.
void remove_folder_quietly(const Path& folder);
void rename_quietly(const Path& from, const Path& to);
bool file_exists(const Path& path);
/// By anything: a file, a folder, or a link that leads nowhere.
bool is_name_taken(const Path& path);
bool is_folder(const Path& path);
bool is_same_file(const Path& a, const Path& b);
/// Whether it is there, at any depth, once all links have been followed.
bool is_in_folder(const Path& path, const Path& folder);

struct FolderListing {
  std::vector<Path> entries;
  std::string problem;  ///< Why it is incomplete, or empty.
};

/// What a folder holds, in no order.
FolderListing list_folder(const Path& folder);

struct TreeLimits {
  int depth = INT32_MAX;  ///< 0 lists only the folder itself.
  std::size_t entries = SIZE_MAX;
  bool enter_hidden = true;
};

/// The same with the folders inside it.
FolderListing list_tree(const Path& folder, const TreeLimits& limits = {});

/// Absolute, without "." and "..".
Path full_path(const Path& path);
/// How a file in `folder` refers to `path`: by its full path only if that is on another drive.
std::string path_from(const Path& folder, const Path& path);

/// Changes whenever the file does. All zero for a missing file.
struct FileStamp {
  std::int64_t modified = 0;
  std::int64_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

FileStamp stamp_of(const Path& path);

/// The roots to choose from, on a system that has several.
std::vector<Path> drives();
Path home_folder();
Path config_folder();
Path temporary_folder();

/// Held until the last copy goes, or the process dies. Null if someone else holds it, or it cannot be made.
using FileLock = std::shared_ptr<void>;
FileLock try_lock(const Path& path);

}  // namespace tilescope
