// A move through the air among whole tiles. Where swept.cpp takes one grid line at a time, this takes only
// the walls near the move, and so has far fewer branches to guess. It gives up wherever rounding could decide
// anything, so its results have the same bits, and a test holds the two equal.
#include "cell_bits.hpp"
#include "swept.hpp"

namespace tilescope::detail {
namespace {

/// Lengths are in tiles, as fixed point with this many bits.
constexpr int fraction_bits = 20;
constexpr Index one_tile = Index{1} << fraction_bits;
/// An edge that is this near to a line may be on either side of it.
constexpr auto unsure_within = static_cast<Index>(Ruler::doubt * one_tile);

/// Negative if `length` is too near to a whole number of tiles.
Index clearance_of(Index length) {
  return ((length + unsure_within) & (one_tile - 1)) - 2 * unsure_within;
}

/// The box on one axis, mirrored so that it moves forward. Flipping all bits mirrors a place and its cell
/// alike.
struct DashAxis {
  Index flip = 0;  // All bits or none.
  Index lead = 0;
  Index trail = 0;
  Index speed = 0;
  Span cells;  // All that it passes, not mirrored.

  /// From the leading edge to a cell.
  Index gap_to(Index cell) const { return (cell ^ flip) * one_tile - lead; }
  Index clearance() const {
    return clearance_of(lead) | clearance_of(trail) | clearance_of(lead + speed) | (speed - 1);
  }
  /// The cells of the window from one mirrored line to another.
  CellBits between(Axis axis, Index line, Index other_line) const {
    const Index first = cells.first + flip;
    return cells_between(axis, (line ^ flip) - first, (other_line ^ flip) - first);
  }
};

DashAxis dash_axis(const Ruler& ruler, double at, double size, double move) {
  const auto fixed = [&](double place) { return static_cast<Index>(ruler.in_cells(place) * one_tile); };
  const Index low = fixed(at);
  const Index high = fixed(at + size);
  const Index way = fixed(at + move) - low;
  const Index flip = way >> 63;
  const Index size_if_back = (high - low) & flip;
  return {.flip = flip,
          .lead = (high - size_if_back) ^ flip,
          .trail = (low + size_if_back) ^ flip,
          .speed = (way ^ flip) - flip,
          .cells = {(low + (way & flip)) >> fraction_bits, (high + (way & ~flip)) >> fraction_bits}};
}

/// Where the box is flush with `cell`.
double contact_position(const Map& map, const Box& box, Axis axis, const DashAxis& along, Index cell) {
  return map.ruler(axis).flush(cell, box.size[axis], along.flip == 0);
}

/// The box has met `cell` on `axis`, when it had gone `gone` across. It slides on to the next of `walls`.
template <Axis axis>
void slide(const Map& map, const Box& box, const Pair<DashAxis>& on, Index cell, Index gone, CellBits walls,
           Ending& result) {
  constexpr Axis across = other(axis);
  const auto stop = [&](Axis blocked, Index at_cell) {
    result.at[blocked] = contact_position(map, box, blocked, on[blocked], at_cell);
    result.blocked |= bit(direction_on(blocked, on[blocked].flip == 0));
  };
  stop(axis, cell);
  const DashAxis& along = on[axis];
  const Index line = cell ^ along.flip;
  Index count = (along.lead - along.trail) / one_tile + 1;
  if (clearance_of(along.lead - along.trail) < 0)
    count = map.ruler(axis).covered(result.at[axis], box.size[axis]).count();
  // The cells that the box covers are free, so those ahead of it can be counted from its middle.
  const Index middle = ((on[across].lead + on[across].trail) / 2 + gone) >> fraction_bits;
  const Index end = ((on[across].lead + on[across].speed) >> fraction_bits) + 1;
  walls &= along.between(axis, line - count, line) & on[across].between(across, middle, end);
  if (walls == 0) return;
  Index nearest = end;
  while (walls != 0)
    nearest = std::min(nearest, take_cell(walls, {on.x.cells, on.y.cells})[across] ^ on[across].flip);
  stop(across, nearest ^ on[across].flip);
}

}  // namespace

[[gnu::flatten]] bool dash(const Map& map, const Step& step, Ending& result) {
  const Box& box = step.box;
  const Pair<DashAxis> on = per_axis(
      [&](Axis axis) { return dash_axis(map.ruler(axis), box.at[axis], box.size[axis], step.move[axis]); });
  const auto& [x, y] = on;
  const CellRange window{x.cells, y.cells};
  const Index thinnest = std::min(x.lead - x.trail, y.lead - y.trail) - 2 * unsure_within;
  if ((x.clearance() | y.clearance() | thinnest) < 0 || !is_window(map, window)) return false;
  const WindowCells cells = read_window<flag::wall>(map, window);
  const bool may_land = cells.has(flag::one_way) && y.flip == 0 && !step.ignore_one_way;
  const CellBits tops = may_land ? read_window<flag::one_way>(map, window).found : 0;
  if (cells.has(flag::unknown) && map.has_shapes()) return false;

  // Times are multiplied by both speeds, so that nothing is divided. The low bits of `first` say which cell.
  constexpr Index never = INT64_MAX;
  const Index margin = unsure_within * (x.speed + y.speed) + 4 * window_side * one_tile;
  const Cell passing{(one_tile + x.lead - x.trail) * y.speed, (one_tile + y.lead - y.trail) * x.speed};
  Index first = never;
  Index closest_call = never;
  for (CellBits rest = cells.found | tops; rest != 0;) {
    const int index = std::countr_zero(rest);
    const Cell cell = take_cell(rest, window);
    const Cell enter{x.gap_to(cell.x) * y.speed, y.gap_to(cell.y) * x.speed};
    const Index time = std::max(enter.x, enter.y);
    const Index stay = std::min(enter.x + passing.x, enter.y + passing.y) - time;
    closest_call = std::min({closest_call, std::abs(stay), std::abs(enter.x - enter.y)});
    const auto is_on_y = static_cast<Index>(enter.y > enter.x);
    // A one-way tile stops only what comes down on it. These are all bits or none, and not branches.
    const Index is_passed = -static_cast<Index>(tops >> index & 1U) & ((is_on_y - 1) | time >> 63);
    first = std::min(first, (time * 128 + is_on_y * 64 + index) ^
                                (((time * 128 + is_on_y * 64 + index) ^ never) & (stay >> 63 | is_passed)));
  }
  if (closest_call <= margin || first < 0) return false;

  result.at = box.at + step.move;
  if (first == never) return true;
  const Cell met = first_cell(window) + Cell{first >> 3 & 7, first & 7};
  if ((first & 64) != 0) {
    slide<Axis::y>(map, box, on, met.y, y.gap_to(met.y) * x.speed / y.speed, cells.found, result);
  } else {
    const Index gone = x.gap_to(met.x) * y.speed / x.speed;
    const Index feet = (y.lead + gone) >> fraction_bits;
    if (tops != 0 && clearance_of(y.lead + gone) < 0) return false;
    slide<Axis::x>(map, box, on, met.x, gone,
                   cells.found | (tops & ~y.between(Axis::y, y.cells.first, feet + 1)), result);
  }
  result.normal = flat_normal(result.blocked);
  return true;
}

}  // namespace tilescope::detail
