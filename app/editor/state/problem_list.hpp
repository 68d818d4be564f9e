// The problems of a hunt, an exploration and a level as one list, for the cards and the pins.
#pragma once

#include "editor/state/game_session.hpp"
#include "editor/state/hunt_session.hpp"

namespace tilescope {

enum class Standing : std::uint8_t {
  open,
  ignored,
  mended,
  replaced,  ///< It is gone, but something else is wrong in its place.
};

inline Standing standing_of(bool is_mended, bool is_ignored) {
  return is_mended ? Standing::mended : is_ignored ? Standing::ignored : Standing::open;
}

struct ProblemEntry {
  ProblemRef ref;
  const Problem* problem = nullptr;
  std::string_view key;
  Standing standing = Standing::open;
  std::string_view instead{};        ///< What has replaced a level's problem.
  const Recheck* recheck = nullptr;  ///< A hunt's, once it has been tried again.

  std::size_t number = 0;  ///< On its card and its pins, from 0.

  bool is_gone() const { return standing == Standing::mended || standing == Standing::replaced; }
  /// Such a one is only remembered, and has no flaw in the level's report.
  bool is_gone_flaw() const { return ref.source == ProblemSource::level && is_gone(); }
  bool is(const std::optional<ChosenProblem>& chosen) const {
    return chosen && chosen->source == ref.source && chosen->report == ref.report && chosen->key == key;
  }
};

/// It holds until the next results are taken in.
using ProblemList = std::vector<ProblemEntry>;

/// `hunt` and `game` may be null. What the level and its game both have is listed once, for the game.
ProblemList list_problems(const OpenScene& own, const HuntSession* hunt, const GameSession* game);

}  // namespace tilescope
