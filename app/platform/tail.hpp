// Reading a file as it grows, as `tail -F` does.
#pragma once

#include <chrono>
#include <functional>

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

  /// The next bytes, a block at most. If there are none, it waits no longer than `patience`. Throws an Error
  /// for a file that is there and cannot be read.
  TailPiece read(std::chrono::milliseconds patience = {});

 private:
  static constexpr std::size_t block = std::size_t{1} << 16U;
  struct Stream;

  /// `bytes_at(start, most)` reads from the file as it is now.
  TailPiece read_on(const std::function<std::string(std::size_t, std::size_t)>& bytes_at);

  Path path_;
  std::shared_ptr<const Stream> stream_;  // A pipe stays open, and a file is opened for each read.
  std::size_t offset_ = 0;
  std::string first_;
  std::string last_;
};

}  // namespace tilescope
