#include "platform/windows/pipe.hpp"

#include "base/error.hpp"

namespace tilescope {
constexpr DWORD pipe_capacity = 1U << 18U;

ChildPipe::ChildPipe(Way way) {
  // Only a named pipe can be used without blocking.
  LUID unique{};
  AllocateLocallyUniqueId(&unique);
  const std::wstring name = wide(
      fmt::format(R"(\\.\pipe\tilescope-{}-{}-{})", GetCurrentProcessId(), unique.HighPart, unique.LowPart));
  const bool sends = way == Way::to_child;
  ours_ = Handle(CreateNamedPipeW(name.c_str(),
                                  (sends ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
                                      FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                  PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_capacity, pipe_capacity, 0, nullptr));
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const DWORD access = sends ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
  if (ours_) childs_end = Handle(CreateFileW(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  if (!childs_end) fail("cannot make a pipe: {}", system_cause());
  transfer_.hEvent = event_.get();
  if (!sends) buffer_.resize(pipe_capacity);
}

bool ChildPipe::finish_transfer(DWORD& count) {
  const bool worked = GetOverlappedResult(ours_.get(), &transfer_, &count, FALSE) != 0;
  busy_ = !worked && GetLastError() == ERROR_IO_INCOMPLETE;
  if (!worked && !busy_) close();
  return !busy_;
}

void ChildPipe::send(std::string_view& bytes) {
  DWORD count = 0;
  if (bytes.empty() || (busy_ && !finish_transfer(count)) || !is_open()) return;
  buffer_ = bytes.substr(0, pipe_capacity);
  bytes.remove_prefix(buffer_.size());
  busy_ =
      WriteFile(ours_.get(), buffer_.data(), static_cast<DWORD>(buffer_.size()), nullptr, &transfer_) != 0 ||
      GetLastError() == ERROR_IO_PENDING;
}

bool ChildPipe::receive(std::string& text) {
  if (!is_open()) return false;
  if (!busy_) {
    busy_ = ReadFile(ours_.get(), buffer_.data(), pipe_capacity, nullptr, &transfer_) != 0 ||
            GetLastError() == ERROR_IO_PENDING;
    if (!busy_) close();
  }
  DWORD count = 0;
  if (busy_ && !finish_transfer(count)) return false;
  text.append(buffer_, 0, count);
  return true;
}

void ChildPipe::close() {
  // The system uses the buffer until the transfer has ended.
  DWORD count = 0;
  if (std::exchange(busy_, false)) {
    CancelIoEx(ours_.get(), &transfer_);
    GetOverlappedResult(ours_.get(), &transfer_, &count, TRUE);
  }
  ours_ = Handle();
}

}  // namespace tilescope
