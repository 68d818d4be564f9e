// Loading a plugin's DLL.
#include <map>

#include "platform/system.hpp"
#include "platform/windows/handle.hpp"

namespace tilescope {
namespace {

[[noreturn]] void refuse_plugin(const Path& library, DWORD cause) {
  fail("cannot load the plugin: {}: {}", library.string(),
       cause == ERROR_BAD_EXE_FORMAT  ? "it is not a DLL for 64-bit Windows"
       : cause == ERROR_MOD_NOT_FOUND ? "a DLL that it needs is neither beside it nor on the PATH"
                                      : system_cause(cause));
}

/// Windows locks a DLL that is loaded, and its author could not rebuild it. So a copy is loaded. It takes the
/// first place of a numbered series that no process is using, and so copies cannot pile up.
HMODULE load_copy(const Path& library) {
  constexpr int most_copies = 1024;
  const Path copies = temporary_folder() / "tilescope-plugins";
  const std::size_t whose = std::hash<std::string>()(library.string());
  SetDllDirectoryW(wide_path(library.parent_path()).c_str());
  for (int number = 1;; ++number) {
    const Path copy = copies / fmt::format("{:x}-{}", whose, number) / library.filename();
    make_folder(copy.parent_path());
    const std::wstring name = wide_path(copy);
    const bool is_copied = CopyFileW(wide_path(library).c_str(), name.c_str(), FALSE) != 0 &&
                           SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL) != 0;
    if (HMODULE module = is_copied ? LoadLibraryW(name.c_str()) : nullptr) return module;
    const DWORD cause = GetLastError();
    const bool is_in_use =
        cause == ERROR_SHARING_VIOLATION || cause == ERROR_USER_MAPPED_FILE || cause == ERROR_ACCESS_DENIED;
    if (!is_in_use || !file_exists(copy) || number == most_copies) refuse_plugin(library, cause);
  }
}

}  // namespace

void* find_symbol(const Path& library, const char* symbol) {
  // Like the system's own list of what is loaded, this is about the whole process.
  static std::map<Path, HMODULE> loaded;
  HMODULE& module = loaded[library];
  if (module == nullptr) module = load_copy(full_path(library));
  return reinterpret_cast<void*>(GetProcAddress(module, symbol));
}

}  // namespace tilescope
