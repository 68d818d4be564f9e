// Noticing when a log's player runs into a flaw of its level.
#pragma once

#include "analysis/checks/watched.hpp"
#include "lint/flaw.hpp"

namespace tilescope {

/// What is known of a log's level, from the line that gives its map to the next such.
struct PlayedLevel {
  OriginsRef origins{};  ///< The log's own, or else its file's. It may be null.
  SubjectRef file{};     ///< The level's file, if there is one and the game's map is like it.
  bool has_own_map = false;
  Engine engine = Engine::own_code;
};

using PlayedLevelRef = std::shared_ptr<const PlayedLevel>;

/// The flaws that a log's player could run into, by the level's file and by the log's own map.
std::vector<Flaw> flaws_of(const PlayedLevel& level, const MapRef& map, const SceneSolids& solids,
                           const Box& start, const JudgeSettings& settings);

class FlawWatch {
 public:
  /// Without notes it watches only for what lint calls errors.
  explicit FlawWatch(bool watches_notes) : watches_notes_(watches_notes) {}

  /// The flaw that this sound move runs into, or null. The level is checked when a size is first seen in it.
  std::shared_ptr<const Symptom> add(const PlayedLevelRef& level, const MapRef& map,
                                     const SceneSolids& solids, const std::string& box, const Frame& frame,
                                     const JudgeSettings& settings);

 private:
  struct WatchedPlace {
    FlawPlace place;
    Cause cause = Cause::unknown;
    std::shared_ptr<const Advice> advice;
    std::uint64_t times = 0;  ///< That it has been given.
  };

  /// The errors of a level for one body, and an index of their areas.
  struct Checked {
    Box body;
    bool floating = false;
    std::vector<WatchedPlace> places{};
    SceneSolids areas{};
  };

  /// A lip that has stopped the player, and has yet to show that it holds.
  struct Snag {
    std::shared_ptr<const Symptom> symptom;
    Vec2 at;
    int frames = 0;
  };

  bool is_player(const std::string& box);
  std::shared_ptr<const Symptom> follow_snag(const Frame& step, const JudgeSettings& settings);

  bool watches_notes_;
  std::string player_;
  PlayedLevelRef level_;
  std::vector<Checked> checked_;
  std::optional<Snag> snag_;
};

}  // namespace tilescope
