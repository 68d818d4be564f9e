// Naming a problem, and one of its places, whatever has found it.
#pragma once

#include <cstdint>
#include <string>

namespace tilescope {

/// A log has a selection of its own, which follows the game.
enum class ProblemSource : std::uint8_t { hunt, game, level };

/// It holds until the next results are taken in.
struct ProblemRef {
  ProblemSource source = ProblemSource::level;
  std::size_t report = 0;  ///< Of a hunt.
  std::size_t index = 0;

  friend bool operator==(const ProblemRef&, const ProblemRef&) = default;
};

struct PlaceRef {
  ProblemRef problem;
  std::size_t occurrence = 0;
};

/// The one whose card is open. It is known by its key, so that it outlasts an edit.
struct ChosenProblem {
  ProblemSource source = ProblemSource::level;
  std::size_t report = 0;
  std::string key;
  std::size_t occurrence = 0;
};

}  // namespace tilescope
