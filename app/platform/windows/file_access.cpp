#include "platform/file_access.hpp"

#include <array>
#include <utility>

#include "platform/native_path.hpp"
#include "platform/windows/handle.hpp"

namespace tilescope {
namespace {

Handle open_for_reading(const Path& path) {
  Handle file = open_shared(path, GENERIC_READ);
  if (!file) refuse_reading(path, system_cause());
  if (is_folder(file)) refuse_folder(path);
  if (std::cmp_greater(stamp_of(path).size, file_limit)) refuse_size(path);
  return file;
}

/// NUL, CON and named pipes have full paths that start so.
bool is_device(const Path& path) {
  return full_path(path).string().starts_with("//./");
}

}  // namespace

std::filesystem::path native(const Path& path) {
  return wide(path.string());
}

Path from_native(const std::filesystem::path& path) {
  return narrow(path.native());
}

bool is_special(const Path& path) {
  return is_device(path) || is_folder(path);
}

void write_special(const Path& path, std::string_view bytes) {
  if (is_folder(path)) throw Error(std::generic_category().message(EISDIR));
  const Handle device = open_shared(path, GENERIC_WRITE);
  if (!device || !write_all(device, bytes)) throw Error(system_cause());
}

Path save_target(const Path& path) {
  const DWORD attributes = GetFileAttributesW(wide_path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return path;
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) throw Error("it is marked as read-only");
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return path;
  const Handle file = open_shared(path, 0);
  std::wstring target(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
  target.resize(GetFinalPathNameByHandleW(file.get(), target.data(), static_cast<DWORD>(target.size()), 0));
  return target.empty() ? path : Path(narrow(target));
}

void require_readable(const Path& path) {
  // Opening a pipe would use up its one connection.
  if (!is_device(path)) open_for_reading(path);
}

std::string read_file(const Path& path) {
  const Handle file = open_for_reading(path);
  std::string bytes;
  std::array<char, 65536> block{};
  for (DWORD count = 1; count > 0; bytes.append(block.data(), count)) {
    if (ReadFile(file.get(), block.data(), block.size(), &count, nullptr) == 0 &&
        GetLastError() != ERROR_BROKEN_PIPE)
      refuse_reading(path, system_cause());
    if (bytes.size() + count > file_limit) refuse_size(path);
  }
  return bytes;
}

void remove_quietly(const Path& path) {
  DeleteFileW(wide_path(path).c_str());
}

bool is_name_taken(const Path& path) {
  return GetFileAttributesW(wide_path(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

Path full_path(const Path& path) {
  const std::wstring given = wide_path(path.empty() ? "." : path);
  std::wstring units(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  units.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(units.size()), units.data(), nullptr));
  const Path full = narrow(units);
  return full.has_filename() ? full : full.parent_path();
}

FileStamp stamp_of(const Path& path) {
  if (path.empty() || is_device(path)) return {};
  // A folder's entry lags behind a file that is held open, so the file itself is asked.
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileInformationByHandle(open_shared(path, 0).get(), &facts) == 0) return {};
  const auto whole = [](DWORD high, DWORD low) { return std::int64_t{high} << 32U | low; };
  return {whole(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime),
          whole(facts.nFileSizeHigh, facts.nFileSizeLow)};
}

}  // namespace tilescope
