// A few runs of many frames, for faults that no single move shows: resting, walking and crossing open ground.
#pragma once

#include "hunt/search.hpp"

namespace tilescope {

/// One move, repeated.
struct Drill {
  Step step;
  std::size_t frames = 0;
};

/// Runs all drills side by side, in an empty room with the layout of each of the search's levels.
class Drills {
 public:
  /// `search` must outlive this.
  Drills(const Search& search, bool knows_drop) : search_(search), knows_drop_(knows_drop) {}

  /// Goes on until the slice is over, and returns whether all are done. A drill ends with its first fault,
  /// which goes into `tally`. Throws Stopped.
  bool run(Stepper& stepper, Tally& tally, const TimeSlice& slice);

 private:
  void begin_level(const Map& level);

  const Search& search_;
  bool knows_drop_;
  std::size_t levels_begun_ = 0;
  MapRef room_;
  Batch batch_;
  std::vector<std::size_t> frames_left_;  // For each query of the batch.
  std::uint64_t order_ = 0;
};

}  // namespace tilescope
