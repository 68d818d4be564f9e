#include "levels/level.hpp"

#include "base/error.hpp"

namespace tilescope {

std::size_t LevelLayer::filled() const {
  std::size_t count = 0;
  for (const LevelValue& value : values) count += value.count;
  return count;
}

Level::Level(std::string format_name) : format(std::move(format_name)) {}
Level::Level(const Level&) = default;
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(const Level&) = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

std::vector<Path> Level::all_files() const {
  std::vector<Path> all = files;
  for (const auto& [path, sheet] : sheets) all.push_back(path);
  return all;
}

void leave_out_movers(Level& level) {
  std::vector<std::string> names;
  for (LevelLayer& layer : level.layers) {
    for (LevelValue& value : layer.values) {
      if (!value.moves || value.guess == Tile::empty) continue;
      value.guess = Tile::empty;
      const std::string& name = layer.indices.empty() ? value.key : layer.name;
      if (names.empty() || names.back() != name) names.push_back(name);
    }
  }
  if (names.empty()) return;
  level.notes.push_back(printable(fmt::format(
      R"(the game moves {}, so only the log can say where, as "solids"; their starting places are left out)",
      some_of(names))));
}

}  // namespace tilescope
