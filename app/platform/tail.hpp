// Reading a file as it grows, as `tail -F` does.
#pragma once

#include <chrono>

#include "platform/files.hpp"

namespace tilescope {

struct TailPiece {
  std::string bytes{};         ///< Empty if there is nothing new.
  bool starts_over = false;    ///< The file was cut or replaced, and the bytes are from its start.
  bool is_missing = false;     ///< There is no such file at present.
  bool may_come_soon = false;  ///< It is a pipe, and its writer is still there.
  bool has_ended = false;      ///< It is a pipe, and its writer has gone.
};

class Tail {
 public:
  /// "-" is standard input. The file need not exist yet, and may be of any size.
  explicit Tail(Path path);
  Tail(Tail&&) noexcept;
  Tail& operator=(Tail&&) noexcept;
  ~Tail();

  /// The next bytes, a block at most. If there are none, it waits no longer than `patience`. Throws an Error
  /// for a file that is there and cannot be read.
  TailPiece read(std::chrono::milliseconds patience = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilescope
