#include "import/outline.hpp"

#include <bitset>

#include "tilescope/ruler.hpp"

namespace tilescope {
namespace {

/// In cells. Editors store positions with a few decimals, so closer than this to a line is on it.
constexpr double on_the_line = 1e-3;

Index cell_of(double position) {
  return Ruler(0, 1).cell_at(position);
}

/// The cells whose insides an interval reaches. On a line that is none, or with `keep_lines` the one after
/// it.
Span reached_cells(double low, double high, bool keep_lines) {
  const Span inside{cell_of(low + on_the_line), cell_of(high - on_the_line)};
  return inside.count() == 0 && keep_lines ? Span{inside.first, inside.first} : inside;
}

template <class Function>
void for_each_edge(const Outline& outline, Vec2 tile, Function visit) {
  const auto in_cells = [&](Vec2 point) {
    return per_axis([&](Axis axis) { return point[axis] / tile[axis]; });
  };
  for (std::size_t index = outline.closed ? 0 : 1; index < outline.points.size(); ++index) {
    visit(in_cells(outline.points[(index + outline.points.size() - 1) % outline.points.size()]),
          in_cells(outline.points[index]));
  }
}

double x_at(Vec2 a, Vec2 b, double y) {
  return a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0);
}

}  // namespace

Box bounds_of(const Outline& outline) {
  Box bounds{outline.points.empty() ? Vec2{} : outline.points[0], {}};
  for (const Vec2 point : outline.points) bounds = hull(bounds, {point, {}});
  return bounds;
}

double area_of(const Outline& outline) {
  double twice = 0;
  for_each_edge(outline, {1, 1}, [&](Vec2 a, Vec2 b) { twice += a.x * b.y - b.x * a.y; });
  return outline.closed ? std::abs(twice) / 2 : 0;
}

double covered_part(const std::vector<Outline>& outlines, const Box& box) {
  if (!(box.size.x > 0 && box.size.y > 0)) return 0;
  if (outlines.size() == 1) return area_of(outlines[0]) / (box.size.x * box.size.y);
  // Shapes may overlap, so their areas cannot be added.
  constexpr Index side = 64;
  std::bitset<side * side> covered;
  for (Outline outline : outlines) {
    for (Vec2& point : outline.points) point = point - box.at;
    rasterize(outline, box.size / side, {{0, side - 1}, {0, side - 1}}, [&](Cell cell, bool /*whole*/) {
      covered.set(static_cast<std::size_t>(cell.y * side + cell.x));
    });
  }
  return static_cast<double>(covered.count()) / static_cast<double>(covered.size());
}

CellRange cells_around(const Outline& outline, Vec2 tile) {
  const Box bounds = bounds_of(outline);
  return per_axis([&](Axis axis) {
    return reached_cells(bounds.at[axis] / tile[axis], bounds.end()[axis] / tile[axis], true);
  });
}

void rasterize(const Outline& outline, Vec2 tile, const CellRange& clip,
               const std::function<void(Cell, bool)>& mark) {
  const CellRange cells = intersection(cells_around(outline, tile), clip);
  if (is_empty(cells)) return;
  const bool has_area = area_of(outline) > 0;
  std::vector<double> crossings;
  std::vector<bool> cut;
  for (Index row = cells.y.first; row <= cells.y.last; ++row) {
    const auto top = static_cast<double>(row);
    crossings.clear();
    cut.assign(static_cast<std::size_t>(cells.x.count()), false);
    for_each_edge(outline, tile, [&](Vec2 a, Vec2 b) {
      if (has_area && (a.y < top + 0.5) != (b.y < top + 0.5)) crossings.push_back(x_at(a, b, top + 0.5));
      const Span rows = reached_cells(std::min(a.y, b.y), std::max(a.y, b.y), !has_area);
      if (row < rows.first || row > rows.last) return;
      const bool level = std::abs(a.y - b.y) < on_the_line;
      const double enters = level ? a.x : x_at(a, b, top);
      const double leaves = level ? b.x : x_at(a, b, top + 1);
      const Span cols = reached_cells(std::min(enters, leaves), std::max(enters, leaves), !has_area);
      for (Index col = std::max(cols.first, cells.x.first); col <= std::min(cols.last, cells.x.last); ++col) {
        cut[static_cast<std::size_t>(col - cells.x.first)] = true;
      }
    });
    for (Index col = cells.x.first; col <= cells.x.last; ++col) {
      const auto to_the_left = std::count_if(crossings.begin(), crossings.end(),
                                             [&](double x) { return x < static_cast<double>(col) + 0.5; });
      const bool is_cut = cut[static_cast<std::size_t>(col - cells.x.first)];
      if (is_cut || to_the_left % 2 == 1) mark({col, row}, !is_cut);
    }
  }
}

}  // namespace tilescope
