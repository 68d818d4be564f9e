#include "platform/tail.hpp"

#include "platform/file_access.hpp"
#include "platform/tail_place.hpp"
#include "platform/windows/handle.hpp"

namespace tilescope {

struct Tail::State {
  Path path;
  Handle stream{};
  TailPlace place{};

  [[noreturn]] void refuse() const { refuse_reading(path, system_cause()); }

  std::string bytes_at(const Handle& file, std::size_t start, std::size_t most) const {
    std::string bytes(most, '\0');
    OVERLAPPED from{};
    from.Offset = static_cast<DWORD>(start);
    from.OffsetHigh = static_cast<DWORD>(start >> 32U);
    DWORD count = 0;
    if (ReadFile(file.get(), bytes.data(), static_cast<DWORD>(most), &count, &from) == 0 &&
        GetLastError() != ERROR_HANDLE_EOF)
      refuse();
    bytes.resize(count);
    return bytes;
  }

  /// Whether a read would return at once. Windows cannot wait for that on a pipe.
  bool is_stream_ready() const {
    DWORD waiting = 0;
    return PeekNamedPipe(stream.get(), nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0;
  }

  TailPiece read_stream(std::chrono::milliseconds patience) const {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (; !is_stream_ready(); Sleep(1)) {
      if (std::chrono::steady_clock::now() >= deadline) return {.may_come_soon = true};
    }
    std::string bytes(tail_block, '\0');
    DWORD count = 0;
    if (ReadFile(stream.get(), bytes.data(), tail_block, &count, nullptr) == 0 &&
        GetLastError() != ERROR_BROKEN_PIPE)
      refuse();
    bytes.resize(count);
    return {.bytes = std::move(bytes), .may_come_soon = count != 0, .has_ended = count == 0};
  }
};

Tail::Tail(Path path) : state_(std::make_unique<State>(State{std::move(path)})) {
  if (state_->path != "-") return;
  HANDLE input = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &input, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  state_->stream = Handle(input);
}

Tail::Tail(Tail&&) noexcept = default;
Tail& Tail::operator=(Tail&&) noexcept = default;
Tail::~Tail() = default;

TailPiece Tail::read(std::chrono::milliseconds patience) {
  State& state = *state_;
  if (state.stream) return state.read_stream(patience);
  Handle file = open_shared(state.path, GENERIC_READ);
  const DWORD cause = file ? ERROR_SUCCESS : GetLastError();
  if (cause == ERROR_SHARING_VIOLATION)
    refuse_reading(state.path,
                   "its writer lets nobody else read it; have the game open it with FileShare.ReadWrite");
  if (!file && cause != ERROR_FILE_NOT_FOUND && cause != ERROR_PATH_NOT_FOUND) state.refuse();
  if (file && is_folder(file)) refuse_folder(state.path);
  if (file && GetFileType(file.get()) != FILE_TYPE_DISK) {
    state.stream = std::move(file);
    return state.read_stream(patience);
  }
  const auto bytes_at = [&](std::size_t start, std::size_t most) {
    return state.bytes_at(file, start, most);
  };
  TailPiece piece = file ? state.place.read_on(bytes_at) : TailPiece{.is_missing = true};
  if (piece.bytes.empty() && patience.count() > 0) Sleep(static_cast<DWORD>(patience.count()));
  return piece;
}

}  // namespace tilescope
