// What a log's moves are played in, as its lines and a level file say.
#pragma once

#include "log/level_maps.hpp"
#include "log/log_judge.hpp"
#include "log/solid_boxes.hpp"
#include "log/space_check.hpp"
#include "scene/map_versions.hpp"

namespace tilescope {

struct LogWorldSetup {
  std::shared_ptr<LevelMaps> levels{};  ///< Null if no level was given.
  std::string only_level{};
  GameSpace space{};
  Path folder{};  ///< Where a Godot game's levels are looked for. Without it, beside the log.
  /// For the first map of each level, if it differs from the level file's.
  std::function<void(const std::shared_ptr<const MapDifferences>&)> on_differences{};
};

class LogWorld {
 public:
  /// `judge` gets the moves and the bookmarks. `before_cut` is for a log that was cut under a running game,
  /// which does not write its map again.
  LogWorld(LogWorldSetup setup, LogJudge& judge, std::optional<RecordedLevel> before_cut = {})
      : setup_(std::move(setup)), judge_(judge), before_cut_(std::move(before_cut)) {}

  /// As a TakeEntry. Throws an Error for a move when there is neither a map nor a level.
  std::string take(LogEntry& entry);
  /// Whether the moves so far fit their map.
  SpaceAdvice advice() const;
  /// What to say if they were judged among a level's moving solids, or nothing.
  std::string mover_warning() const;
  /// Its map, its habits and its code as they are by now. Nothing if the log has given no map.
  std::optional<RecordedLevel> logged_world() const;
  /// How many moves name a level that the level file lacks, unless the user has picked one.
  std::size_t moves_without_level() const { return moves_without_level_; }

 private:
  /// A map as the log has changed it so far.
  struct Place {
    MapVersions maps;
    SceneSolids solids{};
    std::shared_ptr<const MapDifferences> differences{};
    LogSegmentRef segment{};  // Null after a change.
    bool has_set = false;     // Since the last segment began.
    PlayedLevelRef played{};
  };

  struct BoxCounts {
    std::int64_t frames = 0;
    std::size_t moves_taken = 0;
    std::optional<Vec2> last_place{};  // In the game's coordinates.
    std::shared_ptr<const Origin> origin{};
  };

  std::string take_move(RecordedMove& move);
  void add_code(RecordedMove& move) const;
  void take_level(RecordedLevel given);
  SubjectRef file_of(const RecordedLevel& level, const Map& map);
  void compare(const Map& map, const std::string& level);
  void resume_after_cut();
  std::string take_cells(const RecordedCells& cells);
  std::string take_polygons(const PolygonChange& change);
  static void edit_cells(Place& place, std::vector<CellEdit> edits);
  /// Null if that level is not being judged.
  Place* place_of(const std::string& level);
  const LogSegmentRef& segment_of(Place& place, const std::string& level);
  bool is_left_out(const std::string& level) const;
  GameSpace space() const;

  LogWorldSetup setup_;
  LogJudge& judge_;
  std::optional<RecordedLevel> before_cut_;
  std::optional<RecordedLevel> own_level_;  // The last that the log gave, without its map.
  std::optional<Place> own_place_;          // Absent if that could not be read.
  std::map<const Map*, Place> level_places_;
  std::map<std::string, std::shared_ptr<const MapDifferences>> compared_;
  std::map<std::string, SubjectRef> files_;
  std::map<std::string, BoxCounts, std::less<>> boxes_;
  std::string last_level_;
  GivenHabits habits_;
  // Those given before a kit's first map line. The kit's own habits would otherwise replace them at once.
  GivenHabits lasting_habits_;
  std::uint64_t segments_ = 0;
  std::size_t moves_without_level_ = 0;
  bool has_movers_ = false;
  SpaceCheck check_;
  SolidBoxes solid_boxes_;
  CodeTables code_;
};

}  // namespace tilescope
