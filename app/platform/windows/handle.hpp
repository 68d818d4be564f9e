// An owned handle, and text as Windows takes it. For use inside platform/ only.
#pragma once

#include <windows.h>

#include <string>
#include <string_view>
#include <utility>

#include "platform/path.hpp"

namespace tilescope {

class Handle {
 public:
  /// Windows has two ways to say "none", and both become null.
  explicit Handle(HANDLE handle = nullptr) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (handle_ != nullptr) CloseHandle(handle_);
  }

  HANDLE get() const { return handle_; }
  explicit operator bool() const { return handle_ != nullptr; }

 private:
  HANDLE handle_;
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
