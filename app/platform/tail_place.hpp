// How far a growing file has been read. For use inside platform/ only.
#pragma once

#include <algorithm>

#include "platform/tail.hpp"

namespace tilescope {

inline constexpr std::size_t tail_block = std::size_t{1} << 16U;

/// A file is known by its bytes and not by its inode: a game may cut it and write past the old end between
/// two looks, and a browser replaces it in order to append.
struct TailPlace {
  /// How many bytes, at each end of what was read, must be unchanged for it to be the same file.
  static constexpr std::size_t bytes_compared = 4096;

  std::size_t offset = 0;
  std::string first{};
  std::string last{};

  /// `bytes_at(start, most)` reads from the file as it is now.
  template <class Function>
  TailPiece read_on(Function bytes_at) {
    // The new bytes come first, so that a cut between the two reads is noticed.
    TailPiece piece{.bytes = bytes_at(offset, tail_block)};
    piece.starts_over =
        bytes_at(0, first.size()) != first || bytes_at(offset - last.size(), last.size()) != last;
    if (piece.starts_over) {
      *this = {};
      piece.bytes = bytes_at(0, tail_block);
    }
    offset += piece.bytes.size();
    first.append(piece.bytes, 0, bytes_compared - first.size());
    last += piece.bytes;
    last.erase(0, last.size() - std::min(last.size(), bytes_compared));
    return piece;
  }
};

}  // namespace tilescope
