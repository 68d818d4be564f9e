// What following a file is alike in on every system.
#include "platform/tail.hpp"

#include <algorithm>

namespace tilescope {

/// A file is known by its bytes and not by its inode: a game may cut it and write past the old end between
/// two looks, and a browser replaces it in order to append.
TailPiece Tail::read_on(const std::function<std::string(std::size_t, std::size_t)>& bytes_at) {
  // This many bytes, at each end of what was read, must be unchanged for it to be the same file.
  constexpr std::size_t bytes_compared = 4096;
  // The new bytes come first, so that a cut between the two reads is noticed.
  TailPiece piece{.bytes = bytes_at(offset_, block)};
  piece.starts_over =
      bytes_at(0, first_.size()) != first_ || bytes_at(offset_ - last_.size(), last_.size()) != last_;
  if (piece.starts_over) {
    offset_ = 0;
    first_ = last_ = "";
    piece.bytes = bytes_at(0, block);
  }
  offset_ += piece.bytes.size();
  first_.append(piece.bytes, 0, bytes_compared - first_.size());
  last_ += piece.bytes;
  last_.erase(0, last_.size() - std::min(last_.size(), bytes_compared));
  return piece;
}

}  // namespace tilescope
