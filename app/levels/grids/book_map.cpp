// The .map files of "SFML Game Development By Example": the platformer dialect and the layered one.

#include "levels/reading.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

/// The whole numbers after the keyword, up to the first word that is none.
std::vector<std::int64_t> leading_numbers(const std::vector<std::string_view>& words) {
  std::vector<std::int64_t> numbers;
  for (std::size_t word = 1; word < words.size() && parse_integer(words[word]); ++word)
    numbers.push_back(*parse_integer(words[word]));
  return numbers;
}

}  // namespace

bool is_book_map(const LevelFile& file) {
  return std::ranges::any_of(lines_of(file.content), [](std::string_view line) {
    const std::string_view start = trimmed(line).substr(0, 4);
    return (start == "TILE" || start == "SIZE") && leading_numbers(words_of(line)).size() >= 2;
  });
}

Level read_book_map(const LevelFile& file) {
  Cell size{32, 32};
  CellRange needed;
  std::size_t dialect = 0;  // The count of numbers in a TILE record.
  std::set<std::array<std::int64_t, 3>> seen;
  std::vector<std::pair<Cell, std::int64_t>> solids;  // Each with its id.
  std::optional<Spawn> spawn;
  for (std::size_t line = 0; const std::string_view record : lines_of(file.content)) {
    ++line;
    const std::vector<std::string_view> words = words_of(record);
    if (words.size() == 3 && words[0] == "PLAYER" && parse_number(words[1]) && parse_number(words[2]))
      spawn = Spawn{"PLAYER", {{*parse_number(words[1]), *parse_number(words[2])}, {}}};
    if (words.empty() || (words[0] != "SIZE" && words[0] != "TILE")) continue;
    const std::vector<std::int64_t> numbers = leading_numbers(words);
    if (words[0] == "SIZE") {
      if (numbers.size() != 2) fail("line {}: expected SIZE width height", line);
      size = {numbers[0], numbers[1]};
      at_place(fmt::format("line {}", line), [&] { refuse(map_size_problem(size)); });
      continue;
    }
    if (dialect == 0) dialect = numbers.size();
    if (numbers.size() != dialect || (dialect != 3 && dialect != 5)) {
      fail("line {}: expected TILE id x y, or TILE id x y layer solid, all the way through; found {}", line,
           excerpt(record));
    }
    const Cell cell{numbers[1], numbers[2]};
    if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= limits::map_side) {
      fail("line {}: the tile is outside the limit of 0 to 16,383 cells a side", line);
    }
    // The book's own maps have tiles one past SIZE.
    needed = hull(needed, range_of(cell));
    const bool first = seen.insert({cell.x, cell.y, dialect == 5 ? numbers[3] : 0}).second;
    if (first && (dialect == 3 || numbers[4] != 0)) solids.emplace_back(cell, numbers[0]);
  }

  Level level{dialect == 5 ? "SFML book map, layered" : "SFML book map, platformer"};
  level.spawn = spawn;
  LevelLayer layer{"solid", "tile ids"};
  layer.tile = {32, 32};
  allocate_cells(layer, hull(cells_covering(as_vec(size)), needed), level);
  ValueIndex<std::int64_t> index;
  for (const auto& [cell, id] : solids)
    layer.at(cell) = index.of(layer, id, [number = id] { return LevelValue{std::to_string(number)}; });
  add_layer(level, std::move(layer));
  return level;
}

}  // namespace tilescope
