// Up to 8x8 cells as the bits of one word, which can be searched without a branch for each cell.
#pragma once

#include <bit>

#include "tilescope/limits.hpp"
#include "tilescope/map.hpp"

namespace tilescope::detail {

/// A byte for each column, with a bit for each row. Both count from the first cell of a window.
using CellBits = std::uint64_t;
inline constexpr Index window_side = 8;
inline constexpr CellBits top_row = 0x0101010101010101U;

/// For each axis, the cells before each line of a window.
inline constexpr auto cells_before = [] {
  std::array<std::array<CellBits, 16>, 2> masks{};
  auto& [columns, rows] = masks;
  for (std::size_t line = 1; line < columns.size(); ++line) {
    const std::size_t last = std::min<std::size_t>(line, window_side) - 1;
    columns[line] = columns[line - 1] | CellBits{255} << (8 * last);
    rows[line] = rows[line - 1] | top_row << last;
  }
  return masks;
}();

/// The columns or rows between two lines of a window, in either order. Other lines give nonsense, safely.
inline CellBits cells_between(Axis axis, Index line, Index other_line) {
  const auto& before = cells_before[static_cast<std::size_t>(axis)];
  return before[static_cast<std::size_t>(line) & 15U] ^ before[static_cast<std::size_t>(other_line) & 15U];
}

/// Whether these cells, at least one, are inside the map and few enough for CellBits.
inline bool is_window(const Map& map, const CellRange& cells) {
  const Cell last{cells.x.last, cells.y.last};
  const Cell room = map.size() - Cell{1, 1} - last;
  const Cell spare = Cell{window_side - 1, window_side - 1} - last + first_cell(cells);
  return std::endian::native == std::endian::little &&
         (cells.x.first | cells.y.first | room.x | room.y | spare.x | spare.y) >= 0;
}

/// Sets `window` to the cells that an area may overlap or touch. Returns whether they are a window.
inline bool find_window(const Map& map, const Bounds& area, CellRange& window) {
  const Vec2 low =
      per_axis([&](Axis axis) { return map.ruler(axis).in_cells(area.low[axis]) - Ruler::doubt; });
  const Vec2 high =
      per_axis([&](Axis axis) { return map.ruler(axis).in_cells(area.high[axis]) + Ruler::doubt; });
  if (!(low.x >= 0 && low.y >= 0 && high.x < limits::map_side && high.y < limits::map_side)) return false;
  window = per_axis([&](Axis axis) {
    return Span{static_cast<Index>(low[axis]), static_cast<Index>(high[axis])};
  });
  return is_window(map, window);
}

struct WindowCells {
  CellBits found = 0;
  CellBits flags = 0;  ///< For each column, the flags of all its cells.

  bool has(unsigned wanted) const { return (flags & top_row * wanted) != 0; }
};

/// The cells of a window that have one flag. It reads `usual_rows`, however few the window has, since a box's
/// size in cells is hard to predict.
template <unsigned wanted, Index usual_rows = window_side>
WindowCells read_window(const Map& map, const CellRange& window) {
  const std::uint8_t* corner = map.data().data() + window.y.first * map.size().x + window.x.first;
  const Index last_row = (window.y.last - window.y.first) * map.size().x;
  WindowCells cells;
  const auto read = [&](Index row) {
    CellBits bytes = 0;
    std::memcpy(&bytes, corner + std::min(row * map.size().x, last_row), sizeof bytes);
    cells.found |= (bytes / wanted & top_row) << row;
    cells.flags |= bytes;
  };
#pragma GCC unroll 8
  for (Index row = 0; row < usual_rows; ++row) read(row);
  for (Index row = usual_rows; row < window_side && row <= window.y.last - window.y.first; ++row) read(row);
  const CellBits columns = cells_between(Axis::x, 0, window.x.last - window.x.first + 1);
  const CellBits rows = cells_between(Axis::y, 0, window.y.last - window.y.first + 1);
  return {cells.found & columns & rows, cells.flags & columns};
}

/// Removes the first of the cells, which go column by column, and gives its place in the map.
inline Cell take_cell(CellBits& cells, const CellRange& window) {
  const int index = std::countr_zero(cells);
  cells &= cells - 1;
  return first_cell(window) + Cell{index >> 3, index & 7};
}

}  // namespace tilescope::detail
