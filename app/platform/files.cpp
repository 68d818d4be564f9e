#include "platform/files.hpp"

#include <cerrno>
#include <cstdio>

#include "base/text_file.hpp"
#include "platform/draft.hpp"
#include "platform/file_access.hpp"
#include "platform/native_path.hpp"

namespace tilescope {

std::string read_text(const Path& path) {
  return decode_text(read_file(path));
}

std::string read_exact_text(const Path& path) {
  DecodedText file = decode_file(read_file(path));
  if (!file.problem.empty()) fail("{}: {}", path.string(), file.problem);
  return std::move(file.text);
}

void require_writable(const Path& path) {
  at_place(path.string() + ": cannot save it", [&] {
    if (is_folder(path)) throw Error(std::generic_category().message(EISDIR));
    if (!is_special(path)) const Draft trial(save_target(path).parent_path());
  });
}

void require_writable_folder(const Path& folder) {
  at_place(folder.string() + ": cannot save in this folder", [&] { const Draft trial(folder); });
}

void write_file(const Path& path, std::string_view bytes) {
  if (bytes.size() > file_limit)
    fail("{}: not saved, since it would be past the limit of 512 MiB", path.string());
  at_place(path.string() + ": cannot save it", [&] {
    if (is_special(path)) return write_special(path, bytes);
    const Path target = save_target(path);
    Draft draft(target.parent_path());
    draft.write(bytes);
    draft.replace(target);
  });
}

void write_standard_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
    fail("cannot write the output: {}", std::generic_category().message(errno));
  }
}

void make_folder(const Path& path) {
  std::error_code problem;
  if (!path.empty()) std::filesystem::create_directories(native(path), problem);
  if (problem) fail("{}: cannot make this folder: {}", path.string(), problem.message());
}

bool make_private_folder(const Path& path) {
  if (is_name_taken(path)) return false;
  std::error_code problem;
  const bool is_new = std::filesystem::create_directory(native(path), problem);
  if (is_new) std::filesystem::permissions(native(path), std::filesystem::perms::owner_all, problem);
  if (problem) fail("{}: cannot make this folder: {}", path.string(), problem.message());
  return is_new;
}

void copy_file(const Path& from, const Path& to) {
  namespace files = std::filesystem;
  std::error_code problem;
  files::copy_file(native(from), native(to), files::copy_options::overwrite_existing, problem);
  if (!problem) files::permissions(native(to), files::perms::owner_write, files::perm_options::add, problem);
  if (problem) fail("{}: cannot copy it to {}: {}", from.string(), to.string(), problem.message());
}

void remove_folder_quietly(const Path& folder) {
  std::error_code ignored;
  std::filesystem::remove_all(native(folder), ignored);
}

void rename_quietly(const Path& from, const Path& to) {
  std::error_code ignored;
  std::filesystem::rename(native(from), native(to), ignored);
}

FolderListing list_folder(const Path& folder) {
  return list_tree(folder, {.depth = 0});
}

FolderListing list_tree(const Path& folder, const TreeLimits& limits) {
  FolderListing listing;
  std::error_code problem;
  std::filesystem::recursive_directory_iterator entry(native(folder), problem);
  for (; !problem && entry != end(entry) && listing.entries.size() < limits.entries;
       entry.increment(problem)) {
    const bool hidden = from_native(entry->path().filename()).string().starts_with('.');
    if (entry.depth() >= limits.depth || (hidden && !limits.enter_hidden)) entry.disable_recursion_pending();
    listing.entries.push_back(from_native(entry->path()));
  }
  if (problem) listing.problem = problem.message();
  return listing;
}

bool file_exists(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(native(path), ignored);
}

bool is_folder(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(native(path), ignored);
}

bool is_same_file(const Path& a, const Path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(native(a), native(b), ignored);
}

bool is_in_folder(const Path& path, const Path& folder) {
  std::error_code ignored;
  const Path real_path = from_native(std::filesystem::canonical(native(path), ignored));
  const Path real_folder = from_native(std::filesystem::canonical(native(folder), ignored));
  if (real_path.empty() || real_folder.empty()) return false;
  const std::string way = real_path.lexically_relative(real_folder).string();
  return !way.empty() && way != ".." && !way.starts_with("../");
}

std::string path_from(const Path& folder, const Path& path) {
  const Path way = full_path(path).lexically_relative(full_path(folder));
  return (way.empty() ? full_path(path) : way).string();
}

}  // namespace tilescope
