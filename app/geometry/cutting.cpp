#include "geometry/cutting.hpp"

#include "base/lists.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

constexpr double line_thickness = on_the_line / 2;

/// Moved onto any grid line within `reach`.
Vec2 snapped(Vec2 point, double reach) {
  return per_axis([&](Axis axis) {
    return std::abs(point[axis] - std::round(point[axis])) < reach ? std::round(point[axis]) : point[axis];
  });
}

Index floor_of(double position) {
  return Ruler(0, 1).cell_at(position);
}

/// The cells whose insides an interval reaches.
Span cells_between(double low, double high) {
  return {floor_of(low), -floor_of(-high) - 1};
}

/// The same for a polygon.
CellRange cells_of_polygon(const Polygon& polygon) {
  const Bounds bounds = bounds_of_points(polygon);
  return {cells_between(bounds.low.x, bounds.high.x), cells_between(bounds.low.y, bounds.high.y)};
}

/// A floor's top and a loop's outside stay exactly on the line.
std::vector<Polygon> thin_walls(const Polygon& line, bool one_way) {
  const double winding = line.front() == line.back() && !one_way ? signed_area(line) : 0;
  std::vector<Polygon> walls;
  for (std::size_t index = 1; index < line.size(); ++index) {
    const Vec2 along = line[index] - line[index - 1];
    const Axis axis =
        one_way || std::abs(along.y) <= limits::gradient * std::abs(along.x) ? Axis::y : Axis::x;
    const Vec2 across = oriented(axis, line_thickness, 0.0);
    const Vec2 back = across * (winding * cross(along, across) < 0 ? -1 : 1);
    walls.push_back({line[index - 1], line[index], line[index] + back, line[index - 1] + back});
  }
  return walls;
}

/// The part of a convex polygon from the top of row `first` to the top of row `end`.
Polygon between_rows(const Polygon& polygon, Index first, Index end) {
  return clipped(polygon, Axis::y, static_cast<double>(first), static_cast<double>(end));
}

struct Cutter {
  const CellRange& clip;
  WorkBudget& budget;
  Cuts cuts{};

  void add_piece(Cell cell, const Polygon& polygon, bool one_way) {
    budget.spend(128 + polygon.size());
    const auto in_cell = [&](Vec2 point) {
      return nearest_point(unit_square, snapped(point - as_vec(cell), 1e-10));
    };
    Piece piece{mapped(polygon, in_cell), one_way};
    // The points stay as they were drawn, unless rounding has spoilt them.
    Polygon corners = convex_hull(piece.points);
    if (corners.size() == piece.points.size() && piece_problem(piece).empty()) corners = piece.points;
    for (std::size_t first = 1; first + 1 < corners.size(); first += limits::piece_points - 2) {
      piece.points = {corners[0]};
      for (std::size_t at = first; at < corners.size() && piece.points.size() < limits::piece_points; ++at)
        piece.points.push_back(corners[at]);
      if (has_area(piece.points)) cuts.pieces[cell].push_back(piece);
    }
  }

  /// The cells of `row` that a convex band fills.
  static Span filled_by(const Polygon& band, Index row) {
    const auto stretch = [&](Index line) { return bounds_of_points(between_rows(band, line, line)); };
    const Bounds both = intersection(stretch(row), stretch(row + 1));
    return both.low.x < both.high.x ? Span{-floor_of(-both.low.x), floor_of(both.high.x) - 1} : Span{};
  }

  /// `band` is convex, and lies in `row`.
  void cut_band(const Polygon& band, Index row, bool one_way) {
    if (band.size() < 3) return;
    const auto in_clip = [&](Span columns) { return intersection(CellRange{columns, {row, row}}, clip); };
    const CellRange whole = in_clip(one_way ? Span{} : filled_by(band, row));
    if (!is_empty(whole)) cuts.whole.push_back(whole);
    const Span columns = in_clip(cells_of_polygon(band).x).x;
    for (Index column = columns.first; column <= columns.last; ++column) {
      if (contains(whole, {column, row})) {
        column = whole.x.last;
        continue;
      }
      const auto left = static_cast<double>(column);
      budget.spend(band.size());
      add_piece({column, row}, clipped(band, Axis::x, left, left + 1), one_way);
    }
  }

  /// Of a one-way part with several rows, only what lies under the top edge in the same row is kept. The rest
  /// would have floors where it was cut.
  void cut(const Piece& part) {
    const bool is_thick = part.one_way && cells_of_polygon(part.points).y.count() != 1;
    const Polygon top{part.points[0], part.points[1]};
    Span rows = cells_of_polygon(is_thick ? top : part.points).y;
    if (is_thick) rows.last = std::max(rows.first, rows.last);
    for (Index row = std::max(rows.first, clip.y.first); row <= std::min(rows.last, clip.y.last); ++row) {
      budget.spend(64 + part.points.size());
      Polygon band = between_rows(part.points, row, row + 1);
      if (is_thick) {
        const Bounds stretch = bounds_of_points(between_rows(top, row, row + 1));
        band = clipped(band, Axis::x, stretch.low.x, stretch.high.x);
      }
      cut_band(band, row, part.one_way);
    }
  }
};

}  // namespace

/// A one-way part that crosses a row's edge is a trapezoid.
std::vector<Piece> convex_parts(const Outlines& outlines, WorkBudget& budget) {
  std::vector<Piece> parts;
  for (const Outline& outline : outlines) {
    const Polygon points = mapped(outline.points, [](Vec2 point) { return snapped(point, on_the_line); });
    const auto is_in_range = [](Vec2 point) {
      return is_finite(point) && longest(point) <= limits::coordinate;
    };
    if (points.size() < 2 || !std::ranges::all_of(points, is_in_range)) continue;
    const bool has_inside = outline.closed && has_area(convex_hull(points));
    for (const Polygon& polygon :
         has_inside ? std::vector<Polygon>{points} : thin_walls(points, outline.one_way)) {
      budget.spend(16 * polygon.size());
      const bool is_whole =
          is_convex_polygon(polygon) && (!outline.one_way || cells_of_polygon(polygon).y.count() == 1);
      for (const Polygon& part : is_whole ? std::vector<Polygon>{polygon} : trapezoids_of(polygon, budget)) {
        if (has_area(part)) parts.push_back({part, outline.one_way});
      }
    }
  }
  return parts;
}

Cuts cut_into_cells(const std::vector<Piece>& parts, const CellRange& clip, WorkBudget& budget) {
  Cutter cutter{clip, budget};
  for (const Piece& part : parts) cutter.cut(part);
  return std::move(cutter.cuts);
}

Overflow overflow_of(const std::vector<Piece>& parts, const CellRange& extent) {
  Overflow overflow;
  for (const Piece& part : parts) {
    const double top = bounds_of_points(part.points).low.y;
    const auto spill = [&](const Polygon& outside) {
      if (!has_area(outside)) return;
      const std::optional<Box> box = as_rectangle({outside});
      // The tip of a line that ends on the map's edge is no loss.
      const bool is_lost = !box && longest(box_of(bounds_of_points(outside)).size) > 4 * on_the_line;
      overflow.has_other_shapes = overflow.has_other_shapes || is_lost;
      if (box && (!part.one_way || box->at.y == top)) overflow.rectangles.push_back({*box, {}, part.one_way});
    };
    Polygon rest = part.points;
    for (const Axis axis : axes) {
      const auto low = static_cast<double>(extent[axis].first);
      const auto high = static_cast<double>(extent[axis].last + 1);
      spill(clipped(rest, axis, -2 * limits::coordinate, low));
      spill(clipped(rest, axis, high, 2 * limits::coordinate));
      rest = clipped(rest, axis, low, high);
    }
  }
  return overflow;
}

CellRange cells_reached(const std::vector<Piece>& parts) {
  CellRange cells;
  for (const Piece& part : parts) cells = hull(cells, cells_of_polygon(part.points));
  return cells;
}

}  // namespace tilescope
