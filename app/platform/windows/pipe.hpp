// A pipe to or from a child, on which our end never blocks. For use inside platform/ only.
#pragma once

#include "platform/windows/handle.hpp"

namespace tilescope {

class ChildPipe {
 public:
  enum class Way : std::uint8_t { to_child, from_child };

  explicit ChildPipe(Way way);
  ~ChildPipe() { close(); }

  /// Takes from the front of `bytes`, unless the last ones are still on their way.
  void send(std::string_view& bytes);
  /// Appends what has come. Returns whether there was any, or the pipe has just ended.
  bool receive(std::string& text);
  void close();

  bool is_open() const { return static_cast<bool>(ours_); }
  /// Set once the read or write that is under way has ended. Null if there is none.
  HANDLE event() const { return busy_ ? event_.get() : nullptr; }

  Handle childs_end;

 private:
  /// Returns false while it is under way.
  bool finish_transfer(DWORD& count);

  Handle ours_;
  Handle event_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  OVERLAPPED transfer_{};
  std::string buffer_;
  bool busy_ = false;
};

}  // namespace tilescope
