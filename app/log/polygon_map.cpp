#include "log/polygon_map.hpp"

#include <set>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/points.hpp"
#include "geometry/cell_stack.hpp"
#include "scene/ranges.hpp"
#include "scene/shapes.hpp"
#include "scene/tile_shapes.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

constexpr double most_cells_changed = 4096;
/// A cell that more polygons reach is past what a shape can hold, and stays a bare `?`.
constexpr std::size_t most_polygons_in_cell = 4 * limits::shape_pieces;

void lay_rows(CellStack& stack, const Map& rows, const CellRange& cells) {
  std::map<ShapeRef, Stamp> stamps;
  for_each_cell(intersection(cells, rows.cells()), [&](Cell cell) {
    if (rows.shape_id(cell) == ShapeId::none) return stack.lay(cell, rows.tile(cell));
    const ShapeRef shape = rows.shape_at(cell);
    const auto stamp = [&] {
      return stack.stamp_of({.whole = {}, .pieces = {{Cell{}, shape->pieces}}}, shape->name);
    };
    stack.lay(remembered(stamps, shape, stamp), cell);
  });
}

/// A door that opens and shuts all day must not fill the map with copies of its shape.
ShapeRef known_or_numbered(const ShapeRef& shape, std::vector<ShapeRef>& known) {
  if (shape == stock_shape(shape->name)) return shape;
  const auto twin =
      std::ranges::find_if(known, [&](const ShapeRef& other) { return other->pieces == shape->pieces; });
  if (twin != known.end()) return *twin;
  const std::string name = fmt::format("shape {}", known.size() + 1);
  return known.emplace_back(std::make_shared<const Shape>(Shape{name, shape->pieces}));
}

}  // namespace

PolygonMap::PolygonMap(MapRef rows, const CellRange& extent, bool y_up,
                       const std::vector<LoggedPolygon>& polygons)
    : rows_(std::move(rows)), extent_(extent), y_up_(y_up) {
  WorkBudget budget;
  first_patterns_ = patterns_of(polygons, budget);
  extent_ = extent_with(first_patterns_);
  if (is_empty(extent_)) extent_ = rows_->cells();
}

PolygonMap::Patterns PolygonMap::patterns_of(const std::vector<LoggedPolygon>& polygons,
                                             WorkBudget& budget) const {
  const Layout& layout = rows_->layout();
  const auto in_cells = [&](Vec2 point, Vec2 origin) {
    refuse(position_problem(point, layout.tile));
    return divided(Vec2{point.x, y_up_ ? -point.y : point.y} - origin, layout.tile);
  };
  Patterns patterns;
  for (const LoggedPolygon& polygon : polygons) {
    allow_pause();
    Outline outline = polygon.outline;
    if (const Vec2 radius = Vec2{1, 1} * polygon.radius; polygon.radius > 0) {
      refuse(position_problem(radius, layout.tile));
      for (const Vec2 end : outline.points) refuse(position_problem(end, layout.tile));
      const Vec2 axis = outline.points[1] - outline.points[0];
      const Box lying{radius * -1, radius * 2 + Vec2{straight_length(axis), 0}};
      outline.points = transformed({rounded_outline(lying, radius, std::min(layout.tile.x, layout.tile.y))},
                                   translation(outline.points[0]) * rotation(std::atan2(axis.y, axis.x)))[0]
                           .points;
    }
    for (Vec2& point : outline.points)
      point = in_cells(point, polygon.places.empty() ? layout.origin : Vec2{});
    if (polygon.places.empty()) patterns.push_back({convex_parts({outline}, budget), {Cell{}}});
    std::map<std::pair<double, double>, std::size_t> by_fraction;
    for (const Vec2 place : polygon.places) {
      const Vec2 at = in_cells(place, layout.origin);
      const Cell shift = per_axis([&](Axis axis) { return static_cast<Index>(std::floor(at[axis])); });
      const Vec2 fraction = at - as_vec(shift);
      const auto [known, is_new] = by_fraction.try_emplace({fraction.x, fraction.y}, patterns.size());
      if (is_new) budget.spend(128 * outline.points.size());
      if (is_new) patterns.push_back({convex_parts(transformed({outline}, translation(fraction)), budget)});
      patterns[known->second].shifts.push_back(shift);
    }
  }
  // A few bytes can ask for many copies of a vast polygon. Their cost is known before any is laid.
  for (const Pattern& pattern : patterns) {
    if (pattern.shifts.size() == 1 || pattern.parts.empty()) continue;
    const Cell size = size_of(cells_reached(pattern.parts));
    if (std::max(size.x, size.y) > limits::map_side)
      fail("a polygon with copies is past the limit of 16,384 cells a side");
    for (std::size_t copy = 1; copy < pattern.shifts.size(); ++copy)
      budget.spend(static_cast<std::size_t>(size.x * size.y));
  }
  return patterns;
}

Cuts PolygonMap::cuts_of(const Pattern& pattern, WorkBudget& budget) const {
  allow_pause();
  CellRange clip;
  for (const Cell shift : pattern.shifts) clip = hull(clip, shifted(extent_, Cell{} - shift));
  return cut_into_cells(pattern.parts, clip, budget);
}

CellRange PolygonMap::extent_with(const Patterns& patterns) const {
  CellRange extent = extent_;
  if (rows_->layout().solid_outside) return extent;
  for (const Pattern& pattern : patterns) {
    const CellRange reached = cells_reached(pattern.parts);
    for (const Cell shift : pattern.shifts) extent = hull(extent, shifted(reached, shift));
  }
  return extent;
}

Layout PolygonMap::layout_for(const CellRange& extent) const {
  Layout layout = rows_->layout();
  layout.origin = rows_->box_of(first_cell(extent)).at;
  refuse(layout_problem(layout, size_of(extent)));
  return layout;
}

Map PolygonMap::first_map() const {
  const Layout layout = layout_for(extent_);
  WorkBudget budget;
  CellStack stack(extent_, budget);
  lay_rows(stack, *rows_, extent_);
  for (const Pattern& pattern : first_patterns_) {
    const Stamp stamp = stack.stamp_of(cuts_of(pattern, budget), "");
    // A copy's pieces take memory here, and again if the map changes.
    budget.spend(64 * stamp.shapes.size() * (pattern.shifts.size() - 1));
    for (const Cell shift : pattern.shifts) stack.lay(stamp, shift);
  }
  return stack.finish(layout);
}

Map PolygonMap::grow(const Map& current, const CellRange& extent) {
  const Layout layout = layout_for(extent);
  const TileGrid grid = tiles_in(current, shifted(extent, corner_of_rows()));
  std::vector<std::uint32_t> counts(grid.tiles.size());
  for_each_cell(extent_, [&](Cell cell) {
    counts[cell_offset(extent, cell)] = wall_counts_[cell_offset(extent_, cell)];
  });
  wall_counts_ = std::move(counts);
  extent_ = extent;
  return with_tiles(current, grid).with_layout(layout);
}

void PolygonMap::tally(const Patterns& patterns, bool is_added, WorkBudget& budget) {
  constexpr std::string_view is_missing = "a polygon that it removes is not in the map";
  const auto tally_wall = [&](Cell cell) {
    std::uint32_t& count = wall_counts_[cell_offset(extent_, cell)];
    if (!is_added && count == 0) fail(is_missing);
    count = is_added ? count + 1 : count - 1;
  };
  const auto tally_pieces = [&](Cell cell, const std::vector<Piece>& pieces) {
    std::vector<std::vector<Piece>>& held = pieces_[cell];
    if (held.size() > most_polygons_in_cell) return;
    if (is_added) return held.push_back(pieces);
    const auto found = std::find(held.begin(), held.end(), pieces);
    if (found == held.end()) fail(is_missing);
    held.erase(found);
  };
  for (const Pattern& pattern : patterns) {
    const Cuts cuts = cuts_of(pattern, budget);
    for (const Cell shift : pattern.shifts) {
      for (const CellRange& cells : cuts.whole)
        for_each_cell(intersection(shifted(cells, shift), extent_), tally_wall);
      for (const auto& [cell, pieces] : cuts.pieces) {
        if (contains(extent_, cell + shift)) tally_pieces(cell + shift, pieces);
      }
    }
  }
}

CellEdit PolygonMap::state_of(Cell cell, WorkBudget& budget) const {
  CellStack stack(range_of(cell), budget);
  lay_rows(stack, *rows_, range_of(cell));
  if (wall_counts_[cell_offset(extent_, cell)] > 0) stack.lay(cell, Tile::solid);
  if (const auto held = pieces_.find(cell); held != pieces_.end()) {
    if (held->second.size() > most_polygons_in_cell) stack.lay(cell, Tile::unknown);
    for (const std::vector<Piece>& pieces : held->second)
      stack.lay(stack.stamp_of({.whole = {}, .pieces = {{cell, pieces}}}, ""), {});
  }
  CellEdit state = cell_state(stack.finish({}), {});
  state.cell = cell + corner_of_rows();
  return state;
}

PolygonMap::Effect PolygonMap::apply(const PolygonChange& change, const Map& current) {
  WorkBudget budget;
  const Patterns removed = patterns_of(change.removed, budget);
  const Patterns added = patterns_of(change.added, budget);
  std::set<Cell, RowOrder> changed;
  double cell_count = 0;
  const auto include = [&](const Pattern& pattern) {
    const CellRange reached = cells_reached(pattern.parts);
    const Vec2 size = as_vec(size_of(reached));
    cell_count += size.x * size.y * static_cast<double>(pattern.shifts.size());
    if (cell_count > most_cells_changed)
      fail("its polygons are past the limit of 4,096 cells for one change; log the whole map again");
    for (const Cell shift : pattern.shifts)
      for_each_cell(shifted(reached, shift), [&](Cell cell) { changed.insert(cell); });
  };
  std::for_each(removed.begin(), removed.end(), include);
  std::for_each(added.begin(), added.end(), include);
  if (wall_counts_.empty()) {
    wall_counts_.resize(current.data().size());
    tally(std::exchange(first_patterns_, {}), true, budget);
  }
  tally(removed, false, budget);
  Effect effect;
  if (const CellRange extent = extent_with(added); extent != extent_) effect.grown = grow(current, extent);
  tally(added, true, budget);
  std::vector<ShapeRef> known;
  for (const Cell cell : changed) {
    if (!contains(extent_, cell)) continue;
    ShapeRef& shape = effect.edits.emplace_back(state_of(cell, budget)).shape;
    if (shape && known.empty()) known = current.shapes();
    if (shape) shape = known_or_numbered(shape, known);
  }
  return effect;
}

}  // namespace tilescope
