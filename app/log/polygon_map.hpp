// A map that a game logs as its colliders' polygons, which may later come and go.
#pragma once

#include "geometry/cutting.hpp"
#include "scene/map_versions.hpp"
#include "scene/origin.hpp"

namespace tilescope {

/// In the game's coordinates.
struct LoggedPolygon {
  Outline outline;
  double radius = 0;           ///< If it is above 0, this is a capsule about the outline's two points.
  std::vector<Vec2> places{};  ///< With any, the outline is relative, and a copy of it lies at each.
  Origin origin{};
  std::vector<Cell> cells{};  ///< The engine's own, for each of `places`.
  Transform flips{};          ///< Of its tile in those cells.
  double one_way_margin = 0;
};

struct PolygonChange {
  std::vector<LoggedPolygon> removed;
  std::vector<LoggedPolygon> added;
};

/// Its functions throw an Error for polygons that are past a limit.
class PolygonMap {
 public:
  /// The map holds the cells of `rows` that are in `extent`. It grows to hold the polygons, unless all
  /// outside it is solid anyway.
  PolygonMap(MapRef rows, const CellRange& extent, bool y_up, const std::vector<LoggedPolygon>& polygons);

  /// As it is before any change.
  Map first_map() const;
  /// Where the rows begin in that map.
  Cell corner_of_rows() const { return Cell{} - first_cell(extent_); }

  struct Effect {
    std::optional<Map> grown{};  ///< The map with more empty cells around it, if a new polygon needs them.
    std::vector<CellEdit> edits{};
  };

  /// What a change does to `current`. Only the first, and one that grows the map, cost more than the cells
  /// that they reach.
  Effect apply(const PolygonChange& change, const Map& current);

 private:
  /// Copies of an outline that are whole cells apart, so that one cutting serves them all. Its units are
  /// cells, from the corner of the rows.
  struct Pattern {
    std::vector<Piece> parts;
    std::vector<Cell> shifts{};
  };

  using Patterns = std::vector<Pattern>;

  Patterns patterns_of(const std::vector<LoggedPolygon>& polygons, WorkBudget& budget) const;
  Cuts cuts_of(const Pattern& pattern, WorkBudget& budget) const;
  CellRange extent_with(const Patterns& patterns) const;
  Layout layout_for(const CellRange& extent) const;
  Map grow(const Map& current, const CellRange& extent);
  void tally(const Patterns& patterns, bool is_added, WorkBudget& budget);
  CellEdit state_of(Cell cell, WorkBudget& budget) const;

  MapRef rows_;
  CellRange extent_;
  bool y_up_;
  Patterns first_patterns_;
  // What the polygons put in each cell. These are empty until the first change, since most logs have none.
  std::vector<std::uint32_t> wall_counts_;
  std::map<Cell, std::vector<std::vector<Piece>>, RowOrder> pieces_;
};

}  // namespace tilescope
