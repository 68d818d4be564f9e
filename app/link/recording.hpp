// A game's log of its moves, as JSON Lines or CSV.
#pragma once

#include <functional>
#include <istream>

#include "scene/scene.hpp"

namespace tilescope {

enum class BoxAnchor : std::uint8_t { top_left, center, feet };

struct AnchorInfo {
  BoxAnchor value;
  std::string_view key;
  std::string_view title;
  Vec2 place;  ///< In the box, as parts of its size.
};

inline constexpr std::array anchor_infos{
    AnchorInfo{BoxAnchor::top_left, "top-left", "The box's top-left corner", {0, 0}},
    AnchorInfo{BoxAnchor::center, "center", "The box's center", {0.5, 0.5}},
    AnchorInfo{BoxAnchor::feet, "feet", "The middle of its feet", {0.5, 1}}};

/// How a game's coordinates become the level's.
struct GameSpace {
  BoxAnchor anchor = BoxAnchor::top_left;
  bool y_up = false;
  double scale = 1;
  /// Where the game's (0, 0) is in the level. Without it: at (0, 0), or with y up on the map's bottom edge.
  std::optional<Vec2> origin{};
};

Vec2 origin_of(const GameSpace& space, const Map& map);
/// A solid is converted as the box is: its `at` is the same anchor, of its own size.
LoggedMove in_level_space(LoggedMove logged, const GameSpace& space, const Map& map);

struct RecordedMove {
  std::string box;
  std::string level;
  LoggedMove logged;  ///< In the game's coordinates.
  std::size_t line = 0;
  bool may_be_cut = false;  ///< The last line of a CSV file with no line end.
  GivenHabits habits{};     ///< Those that the log has declared so far.
};

using Warn = std::function<void(const std::string&)>;

/// Returns why the move cannot be taken, or nothing.
using TakeMove = std::function<std::string(RecordedMove&)>;

/// Visits each move, in memory that does not grow with the log. A line that is no move, or that `take`
/// refuses, is skipped with a warning; this returns how many were. Throws an Error if no move is left.
/// `name` is for messages.
std::size_t read_recording(std::istream& stream, const std::string& name, const TakeMove& take,
                           const Warn& warn);
std::size_t read_recording(const Path& path, const TakeMove& take, const Warn& warn);
bool looks_like_recording(const Path& path);

/// What to say of a recording that does not fit its map.
struct SpaceAdvice {
  std::string words;                   ///< Empty if it fits.
  std::optional<GameSpace> fitting{};  ///< The coordinates that the words suggest, if any.
};

/// What to say when a log is judged among these solids of a scene. It is empty if none of them moves.
std::string mover_timing_warning(const SceneSolids& solids);

struct RecordedScene {
  Scene scene;
  SpaceAdvice advice;
};

/// The scene with the recording's boxes in place of its own, and a lane for the game's results.
RecordedScene with_recording(Scene scene, const Path& path, const GameSpace& space, const Warn& warn);

}  // namespace tilescope
