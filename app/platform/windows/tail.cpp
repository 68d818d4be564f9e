#include "platform/tail.hpp"

#include "platform/file_access.hpp"
#include "platform/windows/handle.hpp"

namespace tilescope {

struct Tail::Stream {
  Handle pipe;

  /// Whether a read would return at once. Windows cannot wait for that on a pipe.
  bool is_ready() const {
    DWORD waiting = 0;
    return PeekNamedPipe(pipe.get(), nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0;
  }

  TailPiece read(const Path& path, std::chrono::milliseconds patience) const {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (; !is_ready(); Sleep(1)) {
      if (std::chrono::steady_clock::now() >= deadline) return {.may_come_soon = true};
    }
    std::string bytes(block, '\0');
    DWORD count = 0;
    if (ReadFile(pipe.get(), bytes.data(), block, &count, nullptr) == 0 &&
        GetLastError() != ERROR_BROKEN_PIPE)
      refuse_reading(path, system_cause());
    bytes.resize(count);
    return {.bytes = std::move(bytes), .may_come_soon = count != 0, .has_ended = count == 0};
  }
};

Tail::Tail(Path path) : path_(std::move(path)) {
  if (path_ != "-") return;
  HANDLE input = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &input, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  if (Handle pipe(input); pipe) stream_ = std::make_shared<Stream>(Stream{std::move(pipe)});
}

TailPiece Tail::read(std::chrono::milliseconds patience) {
  if (stream_) return stream_->read(path_, patience);
  Handle file = open_shared(path_, GENERIC_READ);
  const DWORD cause = file ? ERROR_SUCCESS : GetLastError();
  if (cause == ERROR_SHARING_VIOLATION)
    refuse_reading(path_,
                   "its writer lets nobody else read it; have the game open it with FileShare.ReadWrite");
  if (!file && cause != ERROR_FILE_NOT_FOUND && cause != ERROR_PATH_NOT_FOUND)
    refuse_reading(path_, system_cause());
  if (file && is_folder(file)) refuse_folder(path_);
  if (file && GetFileType(file.get()) != FILE_TYPE_DISK) {
    stream_ = std::make_shared<Stream>(Stream{std::move(file)});
    return stream_->read(path_, patience);
  }
  const auto bytes_at = [&](std::size_t start, std::size_t most) {
    std::string bytes(most, '\0');
    OVERLAPPED from{};
    from.Offset = static_cast<DWORD>(start);
    from.OffsetHigh = static_cast<DWORD>(start >> 32U);
    DWORD count = 0;
    if (ReadFile(file.get(), bytes.data(), static_cast<DWORD>(most), &count, &from) == 0 &&
        GetLastError() != ERROR_HANDLE_EOF)
      refuse_reading(path_, system_cause());
    bytes.resize(count);
    return bytes;
  };
  TailPiece piece = file ? read_on(bytes_at) : TailPiece{.is_missing = true};
  if (piece.bytes.empty() && patience.count() > 0) Sleep(static_cast<DWORD>(patience.count()));
  return piece;
}

}  // namespace tilescope
