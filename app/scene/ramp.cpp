#include "scene/ramp.hpp"

#include <fmt/format.h>

#include <map>

#include "base/lists.hpp"
#include "scene/shapes.hpp"

namespace tilescope {
namespace {

/// A point in a cell, in parts of it.
using RampPoint = Pair<Index>;

/// The y of a ramp's line on the two sides of a cell, in parts from the cell's top.
struct RampCut {
  Index left = 0;
  Index right = 0;
};

/// Where the line enters or leaves the cell, on its way from or to the side at `x`, where it has `y`.
RampPoint crossing_of(RampCut cut, Index x, Index y) {
  const Index inside = std::clamp<Index>(y, 0, parts_of_cell);
  if (inside == y) return {x, y};
  const auto rise = static_cast<double>(cut.right - cut.left);
  return {std::llround(static_cast<double>((inside - cut.left) * parts_of_cell) / rise), inside};
}

/// The part of the cell under the line, clockwise.
std::vector<RampPoint> outline_under(RampCut cut, RampKind kind) {
  const RampPoint enters = crossing_of(cut, 0, cut.left);
  const RampPoint leaves = crossing_of(cut, parts_of_cell, cut.right);
  // Where the line is above the cell, a one-way piece would have a second floor under the first.
  const Index left = cut.left < 0 && kind != RampKind::one_way ? 0 : enters.x;
  const Index right = cut.right < 0 && kind != RampKind::one_way ? parts_of_cell : leaves.x;
  std::vector<RampPoint> points{
      {left, enters.y}, enters, leaves, {right, leaves.y}, {right, parts_of_cell}, {left, parts_of_cell}};
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.back() == points.front()) points.pop_back();
  return points;
}

/// Null if rounding leaves nothing of it.
ShapeRef shape_under(RampCut cut, RampKind kind) {
  const auto in_cells = [](Index parts) { return static_cast<double>(parts) / parts_of_cell; };
  Piece piece{.points = {}, .one_way = kind == RampKind::one_way};
  for (const RampPoint point : outline_under(cut, kind)) {
    const Index y = kind == RampKind::ceiling ? parts_of_cell - point.y : point.y;
    piece.points.push_back({in_cells(point.x), in_cells(y)});
  }
  if (!piece_problem(piece).empty()) return nullptr;
  const char* family = kind == RampKind::ceiling ? "ceiling" : piece.one_way ? "one-way ramp" : "ramp";
  return as_stock_or_own({fmt::format("{} {:.3g} to {:.3g}", family, in_cells(parts_of_cell - cut.left),
                                      in_cells(parts_of_cell - cut.right)),
                          {piece}});
}

Index row_holding(Index y) {
  return static_cast<Index>(std::floor(static_cast<double>(y) / parts_of_cell));
}

}  // namespace

std::vector<CellEdit> ramp_edits(RampEnd from, RampEnd to, RampKind kind) {
  if (from.column == to.column) return {};
  if (from.column > to.column) std::swap(from, to);
  // A ceiling is a floor upside down.
  const double down = kind == RampKind::ceiling ? -1 : 1;
  const auto y_at = [&](Index column) -> Index {
    const double along =
        static_cast<double>(column - from.column) / static_cast<double>(to.column - from.column);
    return std::llround(down * (from.row + (to.row - from.row) * along) * parts_of_cell);
  };
  const Index highest = std::min(y_at(from.column), y_at(to.column));
  const Index lowest = std::max(y_at(from.column), y_at(to.column));
  const Index last_row = std::max(row_holding(highest), row_holding(lowest - 1));

  std::vector<CellEdit> edits;
  std::map<std::pair<Index, Index>, ShapeRef> shapes;
  for (Index column = from.column; column < to.column; ++column) {
    const RampCut line{y_at(column), y_at(column + 1)};
    for (Index row = row_holding(std::min(line.left, line.right)); row <= last_row; ++row) {
      const RampCut cut{line.left - row * parts_of_cell, line.right - row * parts_of_cell};
      const Cell cell{column, kind == RampKind::ceiling ? -1 - row : row};
      if (std::max(cut.left, cut.right) > 0) {
        const ShapeRef& shape =
            remembered(shapes, {cut.left, cut.right}, [&] { return shape_under(cut, kind); });
        if (shape) edits.push_back({.cell = cell, .tile = Tile::unknown, .shape = shape});
      } else if (kind != RampKind::one_way) {
        edits.push_back({cell, Tile::solid});
      } else {
        if (cut.left == 0 && cut.right == 0) edits.push_back({cell, Tile::one_way});
        break;
      }
    }
  }
  return edits;
}

std::vector<CellEdit> ramp_edits(const Map& map, RampEnd from, RampEnd to, RampKind kind) {
  std::vector<CellEdit> edits = ramp_edits(from, to, kind);
  if (kind == RampKind::one_way) return edits;
  CellRange area;
  for (const CellEdit& edit : edits) area = hull(area, range_of(edit.cell));
  const Direction open_side = kind == RampKind::ceiling ? Direction::down : Direction::up;
  std::vector<CellEdit> cleared;
  // Each column's edits begin with its cell on the open side.
  for (std::size_t index = 0; index < edits.size(); ++index) {
    const Cell cut = edits[index].cell;
    if ((index > 0 && edits[index - 1].cell.x == cut.x) || map.tile(cut) != Tile::solid) continue;
    for (Cell cell = neighbour(cut, open_side); contains(area, cell) && map.is_solid(cell);
         cell = neighbour(cell, open_side))
      cleared.push_back({cell, Tile::empty});
  }
  edits.insert(edits.end(), cleared.begin(), cleared.end());
  return edits;
}

}  // namespace tilescope
