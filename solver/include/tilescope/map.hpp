// The tile map and its push bits.
#pragma once

#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tilescope/geometry.hpp"
#include "tilescope/ruler.hpp"
#include "tilescope/shape.hpp"

namespace tilescope {

/// `unknown` is a cell that is filled in part. Unless it is given a Shape, solvers treat it as solid.
enum class Tile : std::uint8_t { empty, solid, one_way, unknown };

/// The character for a tile in a row of text: '.', '#', '-' or '?'.
char symbol_of(Tile tile);
/// The reverse; nothing for any other character.
std::optional<Tile> tile_from_symbol(char symbol);

/// The flags of a cell's byte. The low four bits are the directions in which it may push.
namespace flag {
inline constexpr unsigned pushes = 15;
inline constexpr unsigned one_way = 16;
inline constexpr unsigned unknown = 32;
inline constexpr unsigned overridden = 64;
inline constexpr unsigned wall = 128;
}  // namespace flag

struct Layout {
  Vec2 tile{16, 16};
  Vec2 origin{};  ///< The world position of the first cell's top-left corner.
  bool solid_outside = false;

  friend bool operator==(const Layout&, const Layout&) = default;
};

/// Orders cells row by row.
struct RowOrder {
  bool operator()(Cell a, Cell b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

/// A grid of tiles. Any number of threads may read one map while none changes it. It does not check its size
/// or layout against limits.hpp.
class Map {
 public:
  using Overrides = std::map<Cell, Sides, RowOrder>;

  /// One empty cell of 16x16.
  Map() : Map({1, 1}) {}
  /// A map of `size` columns and rows. `tiles` runs row by row, and cells beyond its end are empty.
  explicit Map(Cell size, const Layout& layout = {}, std::span<const Tile> tiles = {});
  /// A map from one text a row. Short rows are padded, and characters other than `#`, `-` and `?` are empty.
  static Map from_rows(const std::vector<std::string>& rows, const Layout& layout = {});

  /// The counts of columns and rows.
  Cell size() const { return size_; }
  /// All the cells inside the map.
  CellRange cells() const { return {{0, size_.x - 1}, {0, size_.y - 1}}; }
  /// The tile size, the origin, and what lies outside.
  const Layout& layout() const { return layout_; }
  /// The grid lines across that axis.
  const Ruler& ruler(Axis axis) const { return rulers_[axis]; }
  /// The part of the world that these cells cover, inside the map or not.
  Box box_of(const CellRange& range) const;
  /// The same for one cell.
  Box box_of(Cell cell) const { return box_of(range_of(cell)); }
  /// The lines around one cell.
  Bounds bounds_of(Cell cell) const {
    return {{rulers_.x.line(cell.x), rulers_.y.line(cell.y)},
            {rulers_.x.line(cell.x + 1), rulers_.y.line(cell.y + 1)}};
  }
  /// The cell that holds `point`, inside the map or not. On a line, it is the cell to the right or below.
  Cell cell_at(Vec2 point) const { return {rulers_.x.cell_at(point.x), rulers_.y.cell_at(point.y)}; }

  /// The cells that `box` overlaps by any amount.
  CellRange overlapped(const Box& box) const {
    return {rulers_.x.overlapped(box.at.x, box.end().x), rulers_.y.overlapped(box.at.y, box.end().y)};
  }
  /// The cells that `box` overlaps by more than the rounding slack.
  CellRange covered(const Box& box) const {
    return {rulers_.x.covered(box.at.x, box.size.x), rulers_.y.covered(box.at.y, box.size.y)};
  }

  /// The cell's byte, as the constants in `flag`. Any cell may be asked for, here and below; one outside the
  /// map is empty or solid, as the layout says.
  unsigned flags(Cell cell) const {
    return contains(cells(), cell) ? flags_[offset(cell)] : outside_flags(cell);
  }
  /// What the cell holds.
  Tile tile(Cell cell) const;
  /// True for a solid or `?` tile, and false for a one-way one.
  bool is_solid(Cell cell) const { return (flags(cell) & flag::wall) != 0; }
  /// The cell's push bits, which are its open faces (up 1, down 2, left 4, right 8), plus 128 for a wall.
  unsigned bits(Cell cell) const { return flags(cell) & (flag::pushes | flag::wall); }
  /// The same with the user's override, which only `quad` reads.
  unsigned overridden_bits(Cell cell) const;

  /// Whether a cell of `range` has one of `wanted`: flag::wall, flag::one_way or flag::unknown.
  bool any(const CellRange& range, unsigned wanted) const {
    const Index inside =
        range.x.first | range.y.first | (size_.x - 1 - range.x.last) | (size_.y - 1 - range.y.last);
    return inside >= 0 && is_small(range) ? any_in_small(range, wanted) : any_in_large(range, wanted);
  }

  /// A quick test that nothing is near a short move inside the map. False means only "maybe not".
  bool is_clearly_open(const Box& box, Vec2 move) const {
    CellRange near;
    const auto inside_on = [&](Axis axis) {
      const Ruler& ruler = rulers_[axis];
      // min(move, 0) and max(move, 0), in a form that compilers do not turn into branches.
      const double back = (move[axis] - std::abs(move[axis])) / 2;
      const double low = ruler.in_cells(box.at[axis] + back) - Ruler::doubt;
      const double high = ruler.in_cells(box.at[axis] + box.size[axis] + (move[axis] - back)) + Ruler::doubt;
      if (!(low >= 0 && high < static_cast<double>(size_[axis]) && box.size[axis] > 0)) return false;
      near[axis] = {static_cast<Index>(low), static_cast<Index>(high)};
      return true;
    };
    return inside_on(Axis::x) && inside_on(Axis::y) && is_small(near) &&
           !any_in_small(near, flag::wall | flag::one_way);
  }

  /// A quick test that the box stands exactly on a whole tile, is pressed onto it by a short move inside the
  /// map, and has nothing else near. `floors` are the flags that hold it. False means only "maybe not".
  bool is_clearly_walking(const Box& box, Vec2 move, unsigned floors) const {
    const auto& [across, down] = rulers_;
    const Index floor = down.nearest_line(box.end().y);
    if (down.line(floor) - box.size.y != box.at.y) return false;
    const double back = (move.x - std::abs(move.x)) / 2;
    const double left = across.in_cells(box.at.x + back) - Ruler::doubt;
    const double right = across.in_cells(box.end().x + (move.x - back)) + Ruler::doubt;
    const double top = down.in_cells(box.at.y) - Ruler::doubt;
    const Vec2 least = layout_.tile * (4 * Ruler::doubt);
    if (!(left >= 0 && right < static_cast<double>(size_.x) && top >= 0 && floor < size_.y &&
          box.size.x > least.x && box.size.y > least.y && move.y > least.y && move.y <= layout_.tile.y))
      return false;
    const CellRange near{{static_cast<Index>(left), static_cast<Index>(right)},
                         {static_cast<Index>(top), floor - 1}};
    if (!is_small(near)) return false;
    const Span under{static_cast<Index>(across.in_cells(box.at.x) + Ruler::doubt),
                     static_cast<Index>(across.in_cells(box.end().x) - Ruler::doubt)};
    return !any_in_small(near, flag::wall) && any_in_row(under, floor, floors) &&
           !any_in_row(near.x, floor, flag::unknown);
  }

  /// Whether any cell is `?`. It takes constant time.
  bool has_unknown() const { return unknown_count_ > 0; }

  /// Whether any cell has a shape, and whether any `?` has none. Both take constant time.
  bool has_shapes() const { return placed_count_ > 0; }
  bool has_bare_unknown() const { return unknown_count_ > placed_count_; }

  /// The shapes that have been added, placed or not. The first has the id 1.
  const std::vector<ShapeRef>& shapes() const { return shapes_; }
  ShapeId shape_id(Cell cell) const {
    return has_shapes() && contains(cells(), cell) ? placed_[offset(cell)] : ShapeId::none;
  }
  /// Null if the cell has none.
  ShapeRef shape_at(Cell cell) const;
  /// The pieces of the cell's shape, in pixels from its corner; none if it has no shape.
  std::span<const ScaledPiece> pieces(Cell cell) const {
    const auto id = static_cast<std::size_t>(shape_id(cell));
    return id == 0 ? std::span<const ScaledPiece>() : pieces_[id - 1];
  }
  /// Returns the id to place it by; or none, if it has a shape_problem() or limits::shapes is reached.
  ShapeId add_shape(ShapeRef shape);
  ShapeId add_shape(Shape shape) { return add_shape(std::make_shared<const Shape>(std::move(shape))); }
  /// Changes every cell that has that shape. A shape with a problem is ignored.
  void replace_shape(ShapeId id, ShapeRef shape);
  /// Makes the cell a `?` with that shape. A cell outside the map, or an id that it lacks, is ignored.
  void place(Cell cell, ShapeId id);

  /// Changes a cell, which loses its shape, and recomputes its bits and those of its neighbours. A cell
  /// outside the map is ignored.
  void set(Cell cell, Tile tile);
  /// Overrides a solid cell's directions, or with nullopt restores them.
  void set_override(Cell cell, std::optional<Sides> pushes);
  /// Each overridden cell with its directions, row by row.
  const Overrides& overrides() const { return overrides_; }

  /// The flags of all cells, row by row. The view lives as long as the map.
  std::span<const std::uint8_t> data() const { return {flags_.data(), flags_.size() - word_cells}; }
  /// A row inside the map, as from_rows() takes it.
  std::string row_text(Index row) const;
  /// The cells of `range` as a map of their own, at the same place in the world, with the shapes they use.
  Map cropped(const CellRange& range) const;
  /// The same cells, shapes and overrides with another tile size, origin or outside.
  Map with_layout(const Layout& layout) const;

  friend bool operator==(const Map& a, const Map& b) {
    return a.size_ == b.size_ && a.layout_ == b.layout_ && a.flags_ == b.flags_ &&
           a.overrides_ == b.overrides_ && a.has_shapes_of(b);
  }

 private:
  static constexpr std::size_t word_cells = 8;
  static constexpr std::array<std::uint8_t, 2 * word_cells> column_mask{255, 255, 255, 255,
                                                                        255, 255, 255, 255};

  static std::uint64_t load_word(const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  static bool is_small(const CellRange& range) {
    return static_cast<std::uint64_t>((range.x.last - range.x.first) | (range.y.last - range.y.first)) <
           word_cells;
  }

  /// One load per row, and a fixed count of them, since a box's size in cells is hard to predict.
  bool any_in_small(const CellRange& range, unsigned wanted) const {
    const Index last_row = (range.y.last - range.y.first) * size_.x;
    const std::uint8_t* corner = &flags_[offset(first_cell(range))];
    const auto row = [&](Index index) { return load_word(corner + std::min(index * size_.x, last_row)); };
    std::uint64_t found = load_word(corner) | row(1) | row(2) | load_word(corner + last_row);
    if (range.y.last - range.y.first > 3) found |= row(3) | row(4) | row(5) | row(6);
    const std::uint64_t columns = load_word(&column_mask[word_cells - 1] - (range.x.last - range.x.first));
    return (found & columns & (wanted * 0x0101010101010101U)) != 0;
  }

  bool any_in_row(Span columns, Index row, unsigned wanted) const {
    const std::uint64_t mask = load_word(&column_mask[word_cells - 1] - (columns.last - columns.first));
    return (load_word(&flags_[offset({columns.first, row})]) & mask & (wanted * 0x0101010101010101U)) != 0;
  }

  std::size_t offset(Cell cell) const { return static_cast<std::size_t>(cell.y * size_.x + cell.x); }
  bool solid_or_outside(Cell cell) const;
  unsigned pushes_of(Cell cell, unsigned kind) const;
  unsigned outside_flags(Cell cell) const;
  bool any_in_large(const CellRange& range, unsigned wanted) const;
  void refresh(const CellRange& range);
  bool has_shapes_of(const Map& other) const;
  void scale_shape(std::size_t index);

  Cell size_;
  Layout layout_;
  Pair<Ruler> rulers_;
  std::vector<std::uint8_t> flags_;  // Padded by one word for any().
  Overrides overrides_;
  Index unknown_count_ = 0;
  Index placed_count_ = 0;
  std::vector<ShapeId> placed_;  // Empty until the first shape is placed.
  std::vector<ShapeRef> shapes_;
  std::vector<std::vector<ScaledPiece>> pieces_;
};

}  // namespace tilescope
