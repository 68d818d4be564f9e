// A level's cells, grouped by what is around them. Grouping and splitting throw Stopped.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/task.hpp"
#include "tilescope/map.hpp"

namespace tilescope {

/// A cell that stands for `weight` cells with the same surroundings.
struct Anchor {
  std::int16_t col = 0;
  std::int16_t row = 0;
  std::uint32_t weight = 0;

  Cell cell() const { return {col, row}; }
};

class Neighbourhood;
using Neighbourhoods = std::vector<std::unique_ptr<Neighbourhood>>;

/// Anchors that agree on a window of cells, given relative to each anchor.
class Neighbourhood {
 public:
  Neighbourhood(std::vector<Anchor> anchors, const CellRange& window);

  Cell example() const { return anchors_.front().cell(); }
  std::uint64_t weight() const { return weight_; }
  bool agrees_everywhere() const { return anchors_.size() == 1; }
  bool agrees_on(const CellRange& cells) const {
    return agrees_everywhere() || hull(window_, cells) == window_;
  }
  /// The parts that agree on `cells` too. Each split is made once, and may be asked for from any thread.
  const Neighbourhoods& split(const Map& map, const CellRange& cells, const std::stop_token& stop);

 private:
  std::vector<Anchor> anchors_;
  CellRange window_;
  std::uint64_t weight_ = 0;
  std::mutex mutex_;
  std::map<std::array<Index, 4>, Neighbourhoods> splits_;
};

/// Neighbourhoods that differ in a window only by what no move meets: the edge of a map with nothing beyond
/// it, and one-way tiles that are too high.
struct Family {
  std::vector<Neighbourhood*> members;
  std::uint64_t weight = 0;
};

/// Each group must agree on `window`. One-way tiles count from `first_top_row` down, relative to the anchor.
std::vector<Family> families_of(const Map& map, std::span<Neighbourhood* const> groups,
                                const CellRange& window, Index first_top_row, const std::stop_token& stop);

/// With `rounding_matters`, cells share a neighbourhood only if doubles are equally spaced around them.
enum class Sums : std::uint8_t { exact, rounding_matters };

/// The work of sorting all of a map's cells into a few `groups`. Cells that agree on the window become one
/// anchor. Each call goes on until the slice is over, and returns whether it is done. The references must
/// outlive it.
std::function<bool(const TimeSlice&)> group_cells(const Map& map, const CellRange& window, Sums sums,
                                                  const std::stop_token& stop, Neighbourhoods& groups);

}  // namespace tilescope
