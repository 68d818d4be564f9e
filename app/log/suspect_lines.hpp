// Which lines of a game a problem is likely at, from the lines that ran in its right and wrong moves.
#pragma once

#include "log/log_judge.hpp"

namespace tilescope {

class LineTally {
 public:
  /// Call it for every move. `group` is the kind of fault that the move begins or shows, and is absent for a
  /// right move. Leave out the moves that only stay in a wall.
  void add(const JudgedMove& move, std::optional<std::size_t> group);
  /// Up to three lines for the problem that these groups make up, the likeliest first. Empty if the log names
  /// none.
  std::vector<CodeLine> suspects(std::span<const std::size_t> groups, Cause cause) const;

 private:
  struct FaultKind {
    std::size_t group = 0;
    Direction side = Direction::down;
    bool is_miss = false;  // The box went into or through something, and was not stopped or pushed wrongly.

    friend bool operator<(const FaultKind& a, const FaultKind& b) {
      return std::tie(a.group, a.side, a.is_miss) < std::tie(b.group, b.side, b.is_miss);
    }
  };

  /// The moves that ran the same lines and have the same source.
  struct Moves {
    std::shared_ptr<const LineSet> ran{};
    std::optional<CodeLine> source{};
    std::uint64_t right = 0;
    std::array<std::uint64_t, 4> stopped{};  // Of the right ones, by the direction in which they were.
    std::map<FaultKind, std::uint64_t> faults{};
  };

  std::map<std::pair<const LineSet*, std::string>, Moves> moves_;
  std::size_t size_ = 0;  // The lines and the counts that those hold.
  std::shared_ptr<const GameCode> code_;
};

}  // namespace tilescope
