// The box that the player steers, and the fault that they felt when they made a bookmark.
#pragma once

#include "log/incidents.hpp"

namespace tilescope {

/// The move on which a box began a visit to an incident.
struct FaultSeen {
  std::uint64_t serial = 0;
  std::int64_t game_frame = 0;
  std::size_t incident = 0;
};

/// It is the preferred box once that has moved. Until then it is the first, or another when that one is gone.
class MainBox {
 public:
  explicit MainBox(std::string preferred = "player") : preferred_(std::move(preferred)) {}

  /// Call it for every move.
  void add(const JudgedMove& move, const std::optional<Sighting>& sighting);
  void choose(const std::string& box);

  /// Empty before the first move.
  const std::string& name() const { return name_; }
  const std::optional<JudgedMove>& last_move() const { return last_move_; }
  const std::optional<FaultSeen>& last_fault() const { return last_fault_; }
  /// That fault, if a bookmark that is made now is likely about it.
  std::optional<FaultSeen> felt_fault() const;
  /// The move that a bookmark with no such fault is likely about: the last that lost motion to something
  /// other than the floor, if that is recent, and else the last of all. There must be one.
  const JudgedMove& felt_move() const;

 private:
  bool gives_way_to(const JudgedMove& move) const;

  std::string preferred_;
  std::string name_;
  std::optional<JudgedMove> last_move_;
  std::optional<FaultSeen> last_fault_;
  std::uint64_t frames_since_fault_ = 0;
  std::optional<JudgedMove> last_stop_;
  std::uint64_t frames_since_stop_ = 0;
};

}  // namespace tilescope
