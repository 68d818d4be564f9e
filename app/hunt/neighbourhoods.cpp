#include "hunt/neighbourhoods.hpp"

#include <unordered_map>

#include "base/pause.hpp"
#include "tilescope/habits.hpp"

namespace tilescope {
namespace {

/// Whether sums with it are exact, and so the same anywhere in the level.
bool has_exact_sums(const ScaledPiece& piece) {
  return !piece.has_slope() && are_whole(piece.bounds.low * 1024) && are_whole(piece.bounds.high * 1024);
}

std::uint64_t cell_code(const Map& map, Cell cell) {
  // Outside cells differ from all others, since a start must be inside.
  if (!contains(map.cells(), cell)) return 0x100U | map.flags(cell);
  const unsigned flags = map.flags(cell);
  if (const ShapeId shape = map.shape_id(cell); shape != ShapeId::none) {
    // A slope rounds differently in each place, so it is like no other cell.
    const auto place = static_cast<std::uint64_t>(cell.y * map.size().x + cell.x + 1);
    return flags | (std::uint64_t{static_cast<std::uint16_t>(shape)} << 16U) |
           (std::ranges::all_of(map.pieces(cell), has_exact_sums) ? 0 : place << 32U);
  }
  return (flags & flag::overridden) != 0 ? flags | (map.overridden_bits(cell) << 9U) : flags;
}

/// Hashes and compares cells by the window around them, so that no copy of a window is kept.
struct ByWindow {
  const Map* map;
  CellRange window;
  const std::stop_token* stop;
  std::optional<Index> first_top_row{};  ///< If given, cells are compared as for a Family.

  std::uint64_t code(Cell anchor, Cell offset) const {
    const Cell cell = anchor + offset;
    if (!first_top_row) return cell_code(*map, cell);
    const unsigned flags = map->flags(cell);
    const bool is_too_high = (flags & flag::one_way) != 0 && offset.y < *first_top_row;
    return flags == 0 || is_too_high ? 0 : cell_code(*map, cell);
  }

  /// At a high speed one window is much of the level.
  template <class Function>
  void for_each_offset(Function visit) const {
    for (Index row = window.y.first; row <= window.y.last; ++row) {
      throw_if_stopped(*stop);
      for_each_cell({window.x, {row, row}}, visit);
    }
  }

  std::size_t operator()(Cell anchor) const {
    std::uint64_t hash = 0;
    for_each_offset([&](Cell offset) { hash = hash * 1000003 + code(anchor, offset); });
    return std::hash<std::uint64_t>()(hash);
  }

  bool operator()(Cell a, Cell b) const {
    bool same = true;
    for_each_offset([&](Cell offset) { same = same && code(a, offset) == code(b, offset); });
    return same;
  }
};

/// Groups, each of which is found by any cell whose surroundings are like those of its first.
template <class Group>
struct GroupsByWindow {
  explicit GroupsByWindow(const ByWindow& likeness) : index(64, likeness, likeness) {}

  /// It is an empty one if no earlier cell was like this one.
  Group& of(Cell cell) {
    const auto [entry, is_new] = index.try_emplace(cell, groups.size());
    return is_new ? groups.emplace_back() : groups[entry->second];
  }

  std::unordered_map<Cell, std::size_t, ByWindow, ByWindow> index;
  std::vector<Group> groups;
};

/// Sums round alike wherever all the coordinates have one sign and exponent. Any other column stands alone.
Index rounding_class(const Ruler& ruler, Span cells) {
  const double low = ruler.line(cells.first);
  const double high = ruler.line(cells.last + 1);
  if (low * high <= 0 || std::ilogb(low) != std::ilogb(high)) return 2 * cells.first;
  return 4 * Index{std::ilogb(low)} + (low > 0 ? 1 : 3);
}

struct CellGrouper {
  ByWindow likeness;
  Sums sums;
  Neighbourhoods& groups;
  Index cells_done = 0;
  std::map<Cell, GroupsByWindow<Anchor>, RowOrder> by_rounding{};

  bool operator()(const TimeSlice& slice) {
    const Map& map = *likeness.map;
    while (cells_done < map.size().x * map.size().y) {
      const Cell cell{cells_done % map.size().x, cells_done / map.size().x};
      ++cells_done;
      if (map.is_solid(cell) && map.shape_id(cell) == ShapeId::none) continue;
      const Cell key = per_axis([&](Axis axis) {
        return sums == Sums::exact ? 0
                                   : rounding_class(map.ruler(axis), shifted(likeness.window, cell)[axis]);
      });
      Anchor& anchor = by_rounding.try_emplace(key, likeness).first->second.of(cell);
      if (anchor.weight == 0) anchor = {static_cast<std::int16_t>(cell.x), static_cast<std::int16_t>(cell.y)};
      ++anchor.weight;
      if (slice.is_over()) return false;
    }
    for (auto& [key, alike] : by_rounding)
      groups.push_back(std::make_unique<Neighbourhood>(std::move(alike.groups), CellRange{}));
    by_rounding.clear();
    return true;
  }
};

}  // namespace

Neighbourhood::Neighbourhood(std::vector<Anchor> anchors, const CellRange& window)
    : anchors_(std::move(anchors)), window_(window) {
  for (const Anchor& anchor : anchors_) weight_ += anchor.weight;
}

const Neighbourhoods& Neighbourhood::split(const Map& map, const CellRange& cells,
                                           const std::stop_token& stop) {
  const CellRange window = hull(window_, cells);
  const std::lock_guard lock(mutex_);
  auto& parts = splits_[{window.x.first, window.x.last, window.y.first, window.y.last}];
  if (!parts.empty()) return parts;
  GroupsByWindow<std::vector<Anchor>> alike({&map, window, &stop});
  for (const Anchor& anchor : anchors_) alike.of(anchor.cell()).push_back(anchor);
  for (std::vector<Anchor>& group : alike.groups)
    parts.push_back(std::make_unique<Neighbourhood>(std::move(group), window));
  return parts;
}

std::vector<Family> families_of(const Map& map, std::span<Neighbourhood* const> groups,
                                const CellRange& window, Index first_top_row, const std::stop_token& stop) {
  GroupsByWindow<Family> families({&map, window, &stop, first_top_row});
  for (Neighbourhood* group : groups) {
    Family& family = families.of(group->example());
    family.members.push_back(group);
    family.weight += group->weight();
  }
  return std::move(families.groups);
}

std::function<bool(const TimeSlice&)> group_cells(const Map& map, const CellRange& window, Sums sums,
                                                  const std::stop_token& stop, Neighbourhoods& groups) {
  return CellGrouper{{&map, window, &stop}, sums, groups};
}

}  // namespace tilescope
