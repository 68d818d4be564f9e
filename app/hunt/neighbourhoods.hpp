// A level's cells, grouped by what is around them. Grouping and splitting throw Stopped.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/stop.hpp"
#include "tilescope/map.hpp"

namespace tilescope {

/// A cell that stands for `weight` cells with the same surroundings.
struct Anchor {
  std::int16_t col = 0;
  std::int16_t row = 0;
  std::uint32_t weight = 1;

  Cell cell() const { return {col, row}; }
};

/// Anchors that agree on a window of cells, given relative to each anchor.
class Neighbourhood {
 public:
  Neighbourhood(std::vector<Anchor> anchors, const CellRange& window);

  Cell example() const { return anchors_.front().cell(); }
  std::uint64_t weight() const { return weight_; }
  bool agrees_on(const CellRange& cells) const {
    return anchors_.size() == 1 || hull(window_, cells) == window_;
  }
  /// The parts that agree on `cells` too. Each split is made once, and may be asked for from any thread.
  const std::vector<std::unique_ptr<Neighbourhood>>& split(const Map& map, const CellRange& cells,
                                                           const std::stop_token& stop);

 private:
  std::vector<Anchor> anchors_;
  CellRange window_;
  std::uint64_t weight_ = 0;
  std::mutex mutex_;
  std::map<std::array<Index, 4>, std::vector<std::unique_ptr<Neighbourhood>>> splits_;
};

/// All the map's cells as a few neighbourhoods. Cells that agree on `widest` become one anchor. With
/// `by_rounding`, cells share a neighbourhood only if doubles are equally spaced around them.
std::vector<std::unique_ptr<Neighbourhood>> group_cells(const Map& map, const CellRange& widest,
                                                        bool by_rounding, const std::stop_token& stop);

}  // namespace tilescope
