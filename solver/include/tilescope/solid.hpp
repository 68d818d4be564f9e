// Boxes off the grid: crates, doors and moving platforms.
#pragma once

#include <span>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {

struct Solid {
  Box box;      ///< Where it is as the step begins.
  Vec2 move{};  ///< Its own move in this step. With one, it is a mover.
  bool one_way = false;
  std::uint32_t id = 0;  ///< Yours to choose. The library only passes it on.

  /// Where it is as the step ends.
  constexpr Box moved() const { return placed_at(box, box.at + move); }
  constexpr bool moves() const { return move != Vec2{}; }
  friend constexpr bool operator==(const Solid&, const Solid&) = default;
};

/// A view of solids that someone else owns. Two are equal if their solids are.
struct Solids : std::span<const Solid> {
  using std::span<const Solid>::span;  // NOLINT(*-use-equals-default): the constructors are inherited

  friend constexpr bool operator==(const Solids& a, const Solids& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }
};

/// Finds the solids near a place, at a cost that does not depend on how many others there are.
class SolidGrid {
 public:
  SolidGrid() = default;
  /// It keeps a copy of the solids. `tile` is the map's tile size.
  SolidGrid(std::span<const Solid> solids, Vec2 tile);

  /// Fills `found` with the solids that touch `area` anywhere on their move, in their first order. Once
  /// `found` has room, it allocates nothing.
  void find(const Box& area, std::vector<Solid>& found) const;

 private:
  struct Entry {
    Bounds path;
    Cell bucket;
    std::uint32_t index = 0;
  };

  Cell bucket_at(Vec2 point) const;
  CellRange buckets_of(const Bounds& area) const;
  std::size_t slot_of(Cell bucket) const;

  std::vector<Solid> solids_;
  Vec2 buckets_per_pixel_;
  std::vector<std::uint32_t> slot_starts_{0, 0};  // A hash table of buckets, as places in entries_.
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> large_;  // Solids over too many buckets to be listed in each.
};

}  // namespace tilescope
