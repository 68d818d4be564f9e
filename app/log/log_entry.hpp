// What a line of a game's log may hold. docs/reference/log-format.md has the format.
#pragma once

#include "levels/origins.hpp"
#include "log/game_code.hpp"
#include "log/game_space.hpp"
#include "log/polygon_map.hpp"
#include "scene/file/key_warnings.hpp"

namespace tilescope {

/// The moving body that a box stands on, or should.
struct LoggedFloor {
  Origin origin;
  std::optional<Vec2> apart{};  ///< From its collider to its node.
  std::string missed_by{};      ///< The property through which it does not hold or carry the box, if any.
};

/// The bounds of the shapes and of the sprites of a body or a tile, along its own axes.
struct DrawnBody {
  Origin origin;
  Box shape;
  Box sprite;
  std::optional<Direction> met{};  ///< The side of the box that touches it. Its own body has none.
  std::string missed_by{};         ///< The property through which it lets the box in, or does not, if any.
  bool may_be_meant = false;       ///< That is.
  bool is_footprint = false;       ///< `sprite` is only the lowest part of an isometric tile.

  std::string name() const { return origin.tile.empty() ? origin.node : owner_words(origin); }
};

/// The properties of a CharacterBody2D that its habits do not tell.
struct BodySettings {
  double safe_margin = 0;
  std::int64_t max_slides = 0;
  Vec2 up_direction{};
  bool floor_stop_on_slope = true;
};

/// Where a box is defined.
struct BoxOrigin {
  std::string box;
  Origin origin;
};

struct RecordedMove {
  std::string box;
  std::string level;
  LoggedMove logged;  ///< In the game's coordinates.
  std::size_t line = 0;
  /// For a last row of CSV with no line end: how far off it may be, if its last number is cut short.
  double cut_error = 0;
  std::optional<std::int64_t> ran_id{};
  // LogWorld fills these in. Each is null if the log has given none.
  std::shared_ptr<const LineSet> ran{};
  std::shared_ptr<const GameCode> code{};
  std::shared_ptr<const Origin> origin{};
  bool is_solid = false;          ///< From here on, the other boxes meet it where this move ends.
  std::uint32_t lost_layers = 0;  ///< Bits that its collision mask began with, and now lacks.
  std::shared_ptr<const LoggedFloor> floor{};
  std::shared_ptr<const DrawnBody> drawn{};
  std::shared_ptr<const BodySettings> settings{};  ///< They hold from here on.
  bool is_uncollided = false;                      ///< A script has added the move to the position.
  std::shared_ptr<const Origin> scaled{};  ///< The node whose scale has changed the box since its last move.
};

/// The map from here on.
struct RecordedLevel {
  MapRef map{};  ///< Null if the line could not be read, after which the old map is no longer the game's.
  std::string name{};
  Cell first_cell{};  ///< Where the line's rows begin in the map, which may have grown for polygons.
  std::optional<BoxAnchor> anchor{};
  bool y_up = false;  ///< The map has been turned over already, so that its y is the game's -y.
  std::optional<GivenHabits> habits{};
  std::optional<double> tolerance{};
  std::optional<PolygonMap> polygons{};
  Engine engine = Engine::own_code;
  OriginsRef origins{};  ///< Of its polygons. It is null if the line gives none.
  CodeTables code{};     ///< Empty on a map line. It carries the game's code over a cut in the log.
};

struct CellChange {
  Cell cell;
  Tile tile = Tile::empty;
  std::string shape{};
};

struct RecordedCells {
  std::string level;  ///< Empty for the one that is being played.
  std::vector<CellChange> changes;
};

struct Bookmark {
  std::string text;
};

using LogEntry = std::variant<RecordedMove, RecordedLevel, RecordedCells, PolygonChange, GivenHabits,
                              Bookmark, CodeBlock, LineSet, BoxOrigin>;

/// Those of a line of JSON, which mostly has one. Throws an Error for a line that is none of ours.
std::vector<LogEntry> read_entries(const Json& line, KeyWarnings& warnings);

}  // namespace tilescope
