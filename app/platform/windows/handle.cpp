#include "platform/windows/handle.hpp"

#include <algorithm>
#include <system_error>

#include "base/text.hpp"

namespace tilescope {

std::wstring wide(std::string_view text) {
  std::wstring units(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  units.resize(
      static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units.data(), size)));
  return units;
}

std::string narrow(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                          static_cast<int>(bytes.size()), nullptr, nullptr)));
  return bytes;
}

std::wstring wide_path(const Path& path) {
  std::wstring units = wide(path.string());
  std::replace(units.begin(), units.end(), L'/', L'\\');
  return units;
}

std::string system_cause(DWORD code) {
  std::string cause(trimmed(std::system_category().message(static_cast<int>(code))));
  if (cause.ends_with('.')) cause.pop_back();
  return cause;
}

Handle open_shared(const Path& path, DWORD access) {
  const std::wstring name = wide_path(path);
  HANDLE file = nullptr;
  despite_brief_holds([&] {
    file = CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return file != INVALID_HANDLE_VALUE;
  });
  return Handle(file);
}

bool is_folder(const Handle& file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  return GetFileInformationByHandle(file.get(), &facts) != 0 &&
         (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

bool write_all(const Handle& file, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) == 0)
      return false;
  }
  return true;
}

}  // namespace tilescope
