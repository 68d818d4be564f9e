// The floors of a level, and which of them have been played on. Seen from above, they are the places along
// walls.
#pragma once

#include "log/log_judge.hpp"

namespace tilescope {

struct Floor {
  enum class Visit : std::uint8_t {
    never,
    placed,  ///< Only after the player was put somewhere.
    reached  ///< Keys lead there from the start.
  };

  Vec2 feet;  ///< Where the player can be put.
  Cell cell;  ///< In which its feet are.
  Visit visit = Visit::never;
  std::uint32_t arrivals = 0;
};

/// How much of one level has been played.
struct LevelCoverage {
  std::string level;
  MapRef map;
  bool is_top_down = false;
  bool is_as_in_file = false;  ///< `level` is a file, and the game has it as it is there.
  std::vector<Floor> floors{};

  std::size_t count(Floor::Visit visit) const {
    return static_cast<std::size_t>(std::ranges::count(floors, visit, &Floor::visit));
  }
  std::size_t count_played() const { return floors.size() - count(Floor::Visit::never); }
};

class Floors {
 public:
  /// It has those in the part of the map where this move is.
  Floors(const JudgedMove& first, bool is_top_down);

  /// The next move follows a placing, or is the first of a run.
  void break_trail(bool is_from_start);
  void add(const JudgedMove& move);
  const LevelCoverage& coverage() const { return coverage_; }
  /// Whether the player fits there, and it is in that part of the map.
  bool has_room(Vec2 feet) const;

 private:
  std::optional<std::size_t> floor_under(const JudgedMove& move) const;
  void reach(std::size_t floor);

  LevelCoverage coverage_;
  Box body_;
  std::map<Cell, std::size_t, RowOrder> index_;
  std::vector<std::set<std::size_t>> next_;  // The floors that keys have led to from each.
  std::optional<std::size_t> last_;
  bool is_from_start_ = true;
};

inline Vec2 feet_of(const Box& box) {
  return {box.center().x, box.end().y};
}

/// "Played on 96% of the 212 floor tiles of level.tscn. Keys led to 80% from the start."
std::string coverage_sentence(const LevelCoverage& coverage);
/// The level as text of at most that width, with its legend.
std::string coverage_picture(const LevelCoverage& coverage, Index most_columns);

}  // namespace tilescope
