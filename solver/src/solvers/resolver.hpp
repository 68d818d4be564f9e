// What the solvers that move first and push out afterwards have in common. They use plain arithmetic
// with no rounding slack, as the games that they stand for do.
#pragma once

#include <tuple>

#include "swept.hpp"

namespace tilescope::detail {

/// What one-way tiles do in a pass. A pass on x skips them.
enum class OneWay : std::uint8_t { pushes, skipped };

constexpr OneWay one_way_in_pass(Axis axis) {
  return axis == Axis::x ? OneWay::skipped : OneWay::pushes;
}

/// What a pass compares to choose the side of a tile.
enum class SideBy : std::uint8_t { centers, edges };

/// They take rectangular pieces and solids for tiles, and any other shape for a whole cell.
inline constexpr Knows knows_rectangles{.shapes = true, .solids = true, .sizes = true};

/// What a solver takes for a tile. It has no default values, so that an array of them costs nothing.
struct Block {
  enum class Kind : std::uint8_t { cell, piece, solid };

  Index col;
  Index row;
  Kind kind;
  std::uint32_t index;  ///< Of the piece in its cell, or of the solid in the step.

  Cell cell() const { return {col, row}; }
  auto order() const { return std::tuple(kind == Kind::solid, row, col, index); }
};

/// The box of one step as it is moved and pushed.
struct Resolver {
  const Map& map;
  const Step& step;
  Trace* trace = nullptr;
  Box box{step.box.at, step.box.size};  ///< They take a round box by its bounds.
  Sides blocked = 0;
  bool sees_shapes = true;  ///< Otherwise a cell with a shape is empty.

  template <class Kind>
  void record(const Kind& event) const {
    if (trace != nullptr) [[unlikely]] {
      trace->emplace_back(event);
    }
  }

  /// The same for an event that is about a block.
  template <class Kind>
  void record(const Block& block, Kind event) const {
    if (trace != nullptr) [[unlikely]] {
      if (block.kind != Block::Kind::cell) event.part = {box_of(block), block.kind == Block::Kind::solid};
      trace->emplace_back(event);
    }
  }

  void move_by(Vec2 move) {
    record(event::Moved{box, move});
    box.at = box.at + move;
  }

  Bounds edges_of(const Block& block) const {
    if (block.kind == Block::Kind::solid) return bounds_of(step.solids[block.index].moved());
    const Bounds cell = map.bounds_of(block.cell());
    if (block.kind == Block::Kind::cell) return cell;
    const Bounds& piece = map.pieces(block.cell())[block.index].bounds;
    return {cell.low + piece.low, cell.low + piece.high};
  }
  Box box_of(const Block& block) const { return tilescope::box_of(edges_of(block)); }

  bool is_one_way(const Block& block) const {
    if (block.kind == Block::Kind::cell) return (map.flags(block.cell()) & flag::one_way) != 0;
    return block.kind == Block::Kind::piece ? map.pieces(block.cell())[block.index].one_way
                                            : step.solids[block.index].one_way;
  }

  /// Calls `visit` for the blocks of these cells, row by row, and then for the solids. Of pieces and solids,
  /// it takes only those that `is_wanted` by their edges.
  template <class Test, class Function>
  void for_each_block(const CellRange& cells, Test is_wanted, Function visit) const {
    record(event::Visited{cells});
    const auto offer = [&](const Block& block) {
      if (is_wanted(edges_of(block))) visit(block);
    };
    for_each_cell(map.any(cells, flag::wall | flag::one_way) ? cells : CellRange{}, [&](Cell cell) {
      const unsigned flags = map.flags(cell);
      if (flags == 0) return;
      const std::span<const ScaledPiece> pieces =
          (flags & flag::unknown) != 0 ? map.pieces(cell) : std::span<const ScaledPiece>();
      if (!pieces.empty() && !sees_shapes) return;
      if (pieces.empty() || has_slope(pieces)) {
        visit(Block{cell.x, cell.y, Block::Kind::cell, 0});
        return;
      }
      for (std::uint32_t index = 0; index < pieces.size(); ++index)
        offer({cell.x, cell.y, Block::Kind::piece, index});
    });
    for (std::uint32_t index = 0; index < step.solids.size(); ++index) {
      const Cell cell = map.cell_at(step.solids[index].moved().at);
      offer({cell.x, cell.y, Block::Kind::solid, index});
    }
  }

  static bool overlaps_edges(const Box& area, const Bounds& edges) {
    return edges.low.x < area.end().x && area.at.x < edges.high.x && edges.low.y < area.end().y &&
           area.at.y < edges.high.y;
  }

  /// Calls `visit` for the blocks that `area` overlaps, in `cells`, and that take part.
  template <class Function>
  void for_each_wall(const Box& area, const CellRange& cells, OneWay one_way, Function visit) const {
    for_each_block(
        cells, [&](const Bounds& edges) { return overlaps_edges(area, edges); },
        [&](const Block& block) {
          if (!is_one_way(block) || admits_one_way(block, one_way)) visit(block);
        });
  }

  bool still_overlaps(const Block& block) const {
    if (block.kind == Block::Kind::cell ? contains(map.overlapped(box), block.cell())
                                        : overlaps_edges(box, edges_of(block)))
      return true;
    record(block, event::Skipped{block.cell(), event::SkipReason::no_longer_overlapped});
    return false;
  }

  /// The coordinate that puts the box flush with the face of `block` that points in `direction`.
  double flush_with(const Block& block, Direction direction) const {
    const Axis axis = axis_of(direction);
    const Bounds edges = edges_of(block);
    return is_positive(direction) ? edges.high[axis] : edges.low[axis] - box.size[axis];
  }

  void push(const Block& block, Direction direction) {
    const Box before = box;
    box.at[axis_of(direction)] = flush_with(block, direction);
    blocked |= bit(opposite(direction));
    record(event::Pushed{block.cell(), before, box.at});
  }

  /// Pushes out of a block that is still overlapped. `choose` gives the direction for a solid one.
  template <class Function>
  void resolve(const Block& block, Function choose) {
    if (!still_overlaps(block)) return;
    if (is_one_way(block)) record(block, event::OneWayTop{block.cell()});
    push(block, is_one_way(block) ? Direction::up : choose(block));
  }

  /// Resolves the overlapped blocks, sorted once by overlap area, largest first.
  template <class Function>
  void resolve_by_area(OneWay one_way, Function choose) {
    struct Entry {
      double area;
      Block block;
    };
    std::array<Entry, 32> few;  // NOLINT(*-member-init): filled before it is read, on a hot path
    std::vector<Entry> many;
    std::size_t count = 0;
    for_each_wall(box, map.overlapped(box), one_way, [&](const Block& block) {
      const Vec2 shared = intersection(box, box_of(block)).size;
      if (count == few.size()) many.assign(few.begin(), few.end());
      (count < few.size() ? few[count] : many.emplace_back()) = {shared.x * shared.y, block};
      ++count;
    });
    const std::span<Entry> entries(many.empty() ? few.data() : many.data(), count);
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
      return a.area != b.area ? a.area > b.area : a.block.order() < b.block.order();
    });
    for (std::size_t index = 0; trace != nullptr && index < count; ++index) {
      const Block& block = entries[index].block;
      record(block,
             event::Ranked{block.cell(), intersection(box, box_of(block)), static_cast<int>(index) + 1});
    }
    for (const Entry& entry : entries) resolve(entry.block, choose);
  }

  /// Puts the box on the side of each block that its center, or far edge, is on.
  void run_pass(Axis axis, SideBy side_by) {
    const bool edges = side_by == SideBy::edges;
    const auto mark = [&](const Box& marked) { return edges ? marked.end()[axis] : marked.center()[axis]; };
    resolve_by_area(one_way_in_pass(axis), [&](const Block& block) {
      const double box_mark = mark(box);
      const double tile_mark = mark(box_of(block));
      const Direction chosen = direction_on(axis, box_mark >= tile_mark);
      record(block, event::SideChosen{block.cell(), box_mark, tile_mark, edges, chosen});
      return chosen;
    });
    record(event::PassDone{axis, box});
  }

  StepResult result() const { return {.at = box.at, .blocked = blocked, .normal = flat_normal(blocked)}; }

  bool admits_one_way(const Block& block, OneWay one_way) const {
    if (step.ignore_one_way) return false;
    const bool cleared = step.box.end().y <= edges_of(block).low.y;
    if (cleared && one_way == OneWay::pushes) return true;
    record(block, event::Skipped{block.cell(), cleared ? event::SkipReason::one_way_in_x_pass
                                                       : event::SkipReason::one_way_not_cleared});
    return false;
  }
};

}  // namespace tilescope::detail
