#include "import/level.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/ranges.hpp"

namespace tilescope {

std::size_t LevelLayer::filled() const {
  std::size_t count = 0;
  for (const LevelValue& value : values) count += value.count;
  return count;
}

void allocate_cells(LevelLayer& layer, const CellRange& cells, const Level& level) {
  layer.cells = cells;
  if (is_empty(cells)) return;
  refuse(map_size_problem(size_of(cells)));
  const auto count = static_cast<std::size_t>(cells.x.count() * cells.y.count());
  std::size_t total = count;
  for (const LevelLayer& other : level.layers) total += other.indices.size();
  if (total * sizeof(std::uint32_t) > file_limit) fail("its layers unpack to more than the limit of 512 MiB");
  layer.indices.assign(count, 0);
}

std::uint16_t add_value(LevelLayer& layer, LevelValue value) {
  if (layer.values.size() == UINT16_MAX)
    fail("layer {} has more than the limit of 65,535 different values", excerpt(layer.name));
  layer.values.push_back(std::move(value));
  return static_cast<std::uint16_t>(layer.values.size());
}

void count_values(LevelLayer& layer) {
  std::vector<std::size_t> counts(layer.values.size() + 1);
  for (const std::uint16_t index : layer.indices) ++counts[index];
  for (std::size_t value = 0; value < layer.values.size(); ++value)
    layer.values[value].count = counts[value + 1];
}

}  // namespace tilescope
