// The boxes of a log that block the others, each where it was last logged.
#pragma once

#include <map>

#include "log/log_entry.hpp"

namespace tilescope {

class SolidBoxes {
 public:
  /// Adds those near the move to its solids, and notes where it ends. The move is in its map's coordinates.
  /// Returns why it cannot be judged, or an empty text.
  std::string take(RecordedMove& move, const Map& map);
  void clear() { places_.clear(); }

 private:
  struct Place {
    std::string level;
    Box box;
  };

  std::map<std::string, Place, std::less<>> places_;
};

}  // namespace tilescope
