// One character per cell.
#include "base/error.hpp"
#include "base/text.hpp"
#include "import/readers.hpp"

namespace tilescope {
namespace {

/// A title has a word: three different letters in a row that the grid under it does not use.
bool reads_as_title(std::string_view line, std::string_view rest) {
  std::string word;
  for (const char c : line) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (!letter) word.clear();
    if (letter && !contains(rest, {&c, 1}) && !contains(word, {&c, 1})) word += c;
    if (word.size() == 3) return !trimmed(rest).empty() && !contains(line, "..") && !contains(line, "##");
  }
  return false;
}

std::vector<std::string_view> grid_rows(std::string_view text, std::vector<std::string>& warnings) {
  std::vector<std::string_view> rows = lines_of(text);
  const auto is_blank = [](std::string_view row) { return trimmed(row).empty(); };
  const auto is_spaced = [](std::string_view row) {
    return contains(row.substr(0, row.find_last_not_of(" \t") + 1), " ");
  };
  const auto first = std::find_if_not(rows.begin(), rows.end(), is_blank);
  if (reads_as_title(*first,
                     text.substr(static_cast<std::size_t>(first->data() + first->size() - text.data())))) {
    warnings.push_back(fmt::format("took the line {} for a title", excerpt(*first)));
    rows.erase(first);
  }
  // Where a space is a cell, a blank line is a row. Elsewhere both are only padding.
  if (std::none_of(rows.begin(), rows.end(), is_spaced) &&
      text.find_first_of(".0") != std::string_view::npos) {
    std::erase_if(rows, is_blank);
    std::transform(rows.begin(), rows.end(), rows.begin(), trimmed);
  }
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  rows.erase(rows.begin(),
             std::find_if(rows.begin(), rows.end(), [](std::string_view row) { return !row.empty(); }));
  return rows;
}

/// There is no standard, so the first of the usual wall characters that occurs is taken.
std::string_view wall_character(std::string_view text) {
  for (const std::string_view wall : {"#", "\xE2\x96\x88", "X", "W", "B", "x", "1", "=", "*", "@"}) {
    if (contains(text, wall)) return wall;
  }
  return "#";
}

}  // namespace

Level read_text_grid(std::string_view text) {
  Level level{"Text grid"};
  level.has_tile_size = false;
  const std::vector<std::string_view> rows = grid_rows(text, level.warnings);
  Index width = 0;
  for (const std::string_view row : rows) {
    width = std::max<Index>(width, std::count_if(row.begin(), row.end(), [](char c) {
                              return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U;
                            }));
  }
  LevelLayer layer{.name = "characters", .kind = "characters", .syntax = ValueSyntax::characters};
  allocate_cells(layer, {{0, width - 1}, {0, static_cast<Index>(rows.size()) - 1}}, level);

  const std::string_view wall = wall_character(text);
  ValueIndex<std::string_view> index;
  for (Cell cell; const std::string_view row : rows) {
    for (const std::string_view character : characters_of(row)) {
      if (character == "\t")
        fail("row {} has a tab, which could stand for any number of cells; use spaces", cell.y + 1);
      if (cell.x == width) break;
      layer.indices[layer.offset_of(cell)] = index.of(layer, character, [&](LevelLayer& into) {
        const bool one_way = character == "-" || character == "~";
        const Tile guess = character == wall || character == "?" ? Tile::solid
                           : one_way                             ? Tile::one_way
                                                                 : Tile::empty;
        const std::string key(character == " " ? "space" : character == "," ? "comma" : character);
        return add_value(into, {key, "", guess, guess, character == "?"});
      });
      ++cell.x;
    }
    cell = {0, cell.y + 1};
  }
  count_values(layer);
  level.layers.push_back(std::move(layer));
  return level;
}

}  // namespace tilescope
