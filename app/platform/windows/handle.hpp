// An owned handle, and text as Windows takes it. For use inside platform/ only.
#pragma once

#include <windows.h>

#include <memory>
#include <utility>

#include "platform/path.hpp"

namespace tilescope {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};

struct Handle : std::unique_ptr<void, HandleCloser> {
  /// Windows has two ways to say "none", and both become null.
  explicit Handle(HANDLE handle = nullptr) : unique_ptr(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
};

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);
/// With backslashes.
std::wstring wide_path(const Path& path);
std::string system_cause(DWORD code = GetLastError());

/// It keeps no other program from writing, renaming or removing the file. On failure, GetLastError() has the
/// cause.
Handle open_shared(const Path& path, DWORD access);
bool is_folder(const Handle& file);
/// On failure, GetLastError() has the cause.
bool write_all(const Handle& file, std::string_view bytes);

/// A virus scanner or an indexer holds a new file for a moment. Returns whether `attempt` came to succeed.
template <class Function>
bool despite_brief_holds(Function attempt) {
  constexpr int tries = 20;
  constexpr DWORD pause_ms = 10;
  for (int tried = 1; !attempt(); ++tried) {
    const DWORD cause = GetLastError();
    if (tried == tries || (cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED)) return false;
    Sleep(pause_ms);
  }
  return true;
}

}  // namespace tilescope
