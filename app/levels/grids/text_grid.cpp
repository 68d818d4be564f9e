// One character per cell.
#include "levels/grids/grid_header.hpp"
#include "levels/reading.hpp"
#include "levels/refusals.hpp"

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

/// Spaces past a straight right edge are no cells, and nor is a last line of stray spaces.
void drop_padding(std::vector<std::string_view>& rows) {
  const auto unpadded = [](std::string_view row) { return row.substr(0, row.find_last_not_of(' ') + 1); };
  while (rows.size() > 1 && unpadded(rows.back()).empty() && rows.back().size() != rows[0].size())
    rows.pop_back();
  const std::size_t width = rows.empty() ? 0 : characters_of(unpadded(rows[0])).size();
  const auto ends_there = [&](std::string_view row) { return characters_of(unpadded(row)).size() == width; };
  if (rows.size() > 1 && width > 0 && std::ranges::all_of(rows, ends_there))
    std::ranges::transform(rows, rows.begin(), unpadded);
}

std::vector<std::string_view> grid_rows(std::string_view text, std::vector<std::string>& warnings) {
  std::vector<std::string_view> rows = lines_of(text);
  const auto is_blank = [](std::string_view row) { return trimmed(row).empty(); };
  const auto is_spaced = [](std::string_view row) {
    return contains(row.substr(0, row.find_last_not_of(" \t") + 1), " ");
  };
  const auto first = std::ranges::find_if_not(rows, is_blank);
  if (reads_as_title(*first,
                     text.substr(static_cast<std::size_t>(first->data() + first->size() - text.data())))) {
    warnings.push_back(fmt::format("took the line {} for a title", excerpt(*first)));
    rows.erase(first);
  }
  // Where a space is a cell, a blank line is a row. Elsewhere both are only padding.
  if (std::ranges::none_of(rows, is_spaced) && text.find_first_of(".0") != std::string_view::npos) {
    std::erase_if(rows, is_blank);
    std::ranges::transform(rows, rows.begin(), trimmed);
  }
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if(rows, [](std::string_view row) { return !row.empty(); }));
  drop_padding(rows);
  return rows;
}

/// What the characters of one grid stand for. The others are empty.
struct Legend {
  std::string solid;
  std::string one_way{};
  bool has_unknown = true;  ///< A `?` is a cell whose shape is not known.
};

/// Whether most of the cells with `character` lie on one of `supports`. A ledge hangs in the air.
bool mostly_rests_on(const std::vector<std::string_view>& rows, std::string_view character,
                     const std::string& supports) {
  std::size_t all = 0;
  std::size_t resting = 0;
  std::vector<std::string_view> above;
  for (const std::string_view row : rows) {
    std::vector<std::string_view> cells = characters_of(row);
    for (std::size_t column = 0; column < above.size(); ++column) {
      if (above[column] != character) continue;
      ++all;
      resting += column < cells.size() && contains(supports, cells[column]) ? 1U : 0U;
    }
    above = std::move(cells);
  }
  return 2 * resting > all;
}

/// There is no standard, so the first of the usual wall characters that occurs is taken.
std::string wall_character(std::string_view cells) {
  for (const char* wall : {"#", "\xE2\x96\x88", "X", "W", "B", "x", "1", "=", "*", "@"}) {
    if (contains(cells, wall)) return wall;
  }
  return "#";
}

Legend guess_legend(const std::vector<std::string_view>& rows) {
  std::string cells;
  for (const std::string_view row : rows) cells += row;
  const auto count = [&](char c) { return std::count(cells.begin(), cells.end(), c); };
  if (count('#') == 0 && count('|') > 1 && count('+') > 1 && count('-') > 0) return {"+-|"};
  Legend legend{wall_character(cells)};
  const auto blanks = count('.') + count(' ') + count('0');
  const bool is_sky = count('-') > blanks && (blanks == 0 || mostly_rests_on(rows, "-", "-"));
  // Levels in the notation of the Video Game Level Corpus have X for ground, with bricks, pipes and cannons.
  if (is_sky && count('X') > 0) return {.solid = "X#SQ?<>[]Bb", .has_unknown = false};
  if (count('-') > 0 && !is_sky) legend.one_way += '-';
  if (count('~') > 0 && !mostly_rests_on(rows, "~", legend.solid + "~")) legend.one_way += '~';
  return legend;
}

void add_characters(Level& level, const std::vector<std::string_view>& rows, const Legend& legend) {
  level.has_tile_size = false;
  Index width = 0;
  for (const std::string_view row : rows) width = std::max<Index>(width, std::ssize(characters_of(row)));
  LevelLayer layer{.name = "characters", .kind = "characters", .syntax = ValueSyntax::characters};
  allocate_cells(layer, {{0, width - 1}, {0, static_cast<Index>(rows.size()) - 1}}, level);

  ValueIndex<std::string_view> index;
  for (Cell cell; const std::string_view row : rows) {
    for (const std::string_view character : characters_of(row)) {
      if (character == "\t")
        fail("row {} has a tab, which could stand for any number of cells; use spaces", cell.y + 1);
      layer.at(cell) = index.of(layer, character, [&] {
        const bool is_unknown = legend.has_unknown && character == "?";
        const Tile guess = contains(legend.solid, character) || is_unknown ? Tile::solid
                           : contains(legend.one_way, character)           ? Tile::one_way
                                                                           : Tile::empty;
        const std::string key(character == " " ? "space" : character == "," ? "comma" : character);
        return LevelValue{key, "", guess, guess, is_unknown};
      });
      ++cell.x;
    }
    cell = {0, cell.y + 1};
  }
  add_layer(level, std::move(layer));
}

}  // namespace

Level read_text_grid(const LevelFile& file) {
  const auto [text, warnings] = without_size_header(file.content);
  refuse_as_grid(text, file.path);
  Level level{"Text grid"};
  level.warnings = warnings;
  const std::vector<std::string_view> rows = grid_rows(text, level.warnings);
  add_characters(level, rows, guess_legend(rows));
  return level;
}

/// The maps of Moving AI's pathfinding benchmarks.
bool is_moving_ai(const LevelFile& file) {
  return contains(trimmed(file.content).substr(0, 256), "type octile");
}

Level read_moving_ai(const LevelFile& file) {
  std::vector<std::string_view> rows = lines_of(file.content);
  std::ranges::transform(rows, rows.begin(), trimmed);
  std::erase(rows, "");
  const auto header_end = std::find(rows.begin(), rows.end(), "map");
  if (header_end == rows.end()) fail("the line \"map\" is missing after the header; is the file cut off?");
  std::map<std::string_view, std::int64_t> sizes;
  for (auto line = rows.begin(); line != header_end; ++line) {
    const std::vector<std::string_view> words = words_of(*line);
    if (words.size() == 2) sizes[words[0]] = parse_integer(words[1]).value_or(0);
  }
  rows.erase(rows.begin(), header_end + 1);
  const auto is_full = [&](std::string_view row) { return std::ssize(row) == sizes["width"]; };
  if (const auto full = std::ranges::count_if(rows, is_full);
      full != sizes["height"] || full != std::ssize(rows) || full == 0) {
    fail("the header gives {} rows of {} cells, and {} of its {} are that long; is the file cut off?",
         sizes["height"], sizes["width"], full, counted(rows.size(), "row"));
  }
  Level level{"Moving AI map"};
  // These are out of bounds, trees and water. Swamp can be entered.
  add_characters(level, rows, {.solid = "@OTW", .has_unknown = false});
  return level;
}

}  // namespace tilescope
