// CSV grids: Tiled's export, LDtk's simplified export, and hand-made ones.

#include "base/csv.hpp"
#include "levels/grids/grid_header.hpp"
#include "levels/tiled/tiled.hpp"

namespace tilescope {
namespace {

constexpr std::string_view unicode_minus = "\xE2\x88\x92";
constexpr std::size_t most_title_lines = 8;

/// A spreadsheet may write 1 as 1.0 or 1,0, and a minus as a dash.
std::optional<std::int64_t> cell_number(std::string_view field) {
  if (const auto plain = parse_integer(field)) return plain;
  std::string text(field);
  if (text.starts_with(unicode_minus)) text.replace(0, unicode_minus.size(), "-");
  std::replace(text.begin(), text.end(), ',', '.');
  const std::optional<double> number = parse_number(text);
  return number && *number == std::floor(*number) && std::abs(*number) < 0x1p53
             ? std::optional(static_cast<std::int64_t>(*number))
             : std::nullopt;
}

struct CsvSheet {
  std::vector<std::string_view> lines;
  char separator = ',';

  explicit CsvSheet(std::string_view text) : lines(lines_of(text)) {
    std::vector<char> guesses;
    for (std::size_t line = lines.size(); line-- > 0 && guesses.size() < 64;) {
      if (!trimmed(lines[line]).empty()) guesses.push_back(guess_separator(lines[line]));
    }
    const auto votes = [&](char guess) {
      return 2 * std::count(guesses.begin(), guesses.end(), guess) - (guess == ' ' ? 1 : 0);
    };
    separator = *std::ranges::max_element(guesses, {}, votes);
  }

  std::vector<std::string_view> fields(std::size_t line) const {
    return split_fields(lines[line], separator);
  }
};

bool is_cell_like(std::string_view field) {
  return field.size() <= 1 || cell_number(field);
}

struct CsvRow {
  std::size_t line;
  std::size_t width;
  bool has_number;
};

struct CsvSurvey {
  std::vector<CsvRow> rows;
  std::size_t width = 0;
  bool sparse = false;  ///< A blank field is an empty cell.
  bool has_minus_one = false;
  bool spells_empty = false;  ///< It has a -1, a 0 or a dot.
};

CsvSurvey survey_rows(const CsvSheet& sheet, std::vector<std::string>& warnings) {
  CsvSurvey survey;
  const auto is_minus_one = [](std::string_view field) {
    return field.size() > 1 && field[0] != '0' && cell_number(field) == -1;
  };
  for (std::size_t line = 0; line < sheet.lines.size(); ++line) {
    if (trimmed(sheet.lines[line]).empty() && !contains(sheet.lines[line], "\t")) continue;
    const std::vector<std::string_view> fields = sheet.fields(line);
    survey.rows.push_back({line, fields.size(), std::any_of(fields.begin(), fields.end(), cell_number)});
    survey.has_minus_one = survey.has_minus_one || std::ranges::any_of(fields, is_minus_one);
  }

  const auto last =
      std::find_if(survey.rows.rbegin(), survey.rows.rend(), [](const CsvRow& row) { return row.width > 0; });
  if (last == survey.rows.rend()) fail("it has no cells");
  const CsvRow body = *last;
  // Title lines are made of words, or are narrower than the grid under them.
  const auto is_title = [&](const CsvRow& row) {
    const std::vector<std::string_view> fields = sheet.fields(row.line);
    const bool our_words = std::ranges::all_of(fields, [](std::string_view field) {
      return is_cell_like(field) || field == "one-way" || field == "slope";
    });
    if (row.width == 0 || (our_words && (row.has_number || !body.has_number || fields[0].size() > 1)))
      return false;
    const bool is_mostly_cells = 2 * std::ranges::count_if(fields, is_cell_like) > std::ssize(fields);
    return row.width != body.width ? !is_mostly_cells || !row.has_number : body.has_number && !row.has_number;
  };
  std::size_t titles = 0;
  for (std::size_t row = 0; row < std::min(survey.rows.size() - 1, most_title_lines); ++row) {
    if (is_title(survey.rows[row])) titles = row + 1;
    if (titles <= row && survey.rows[row].width > 0) break;
  }
  if (titles > 0)
    warnings.push_back(fmt::format("took {} above the grid for a title: {}", counted(titles, "line"),
                                   excerpt(sheet.lines[survey.rows[0].line])));
  survey.rows.erase(survey.rows.begin(), survey.rows.begin() + static_cast<std::ptrdiff_t>(titles));

  survey.spells_empty = survey.has_minus_one;
  for (const CsvRow& row : survey.rows) {
    const std::vector<std::string_view> fields = sheet.fields(row.line);
    survey.sparse = survey.sparse || is_one_of("", fields);
    survey.spells_empty = survey.spells_empty || is_one_of("0", fields) || is_one_of(".", fields);
    survey.width = std::max(survey.width, row.width);
  }
  if (survey.sparse && !survey.spells_empty) return survey;
  std::erase_if(survey.rows, [](const CsvRow& row) { return row.width == 0; });
  for (const CsvRow& row : survey.rows) {
    if (row.width == survey.rows[0].width || !survey.spells_empty) continue;
    fail("line {} has {}, but line {} has {}; is the file cut off?", row.line + 1, counted(row.width, "cell"),
         survey.rows[0].line + 1, survey.rows[0].width);
  }
  return survey;
}

std::uint16_t add_csv_value(LevelLayer& layer, ValueIndex<std::string>& by_key, std::string_view field,
                            const CsvSurvey& survey) {
  const bool from_tiled = survey.has_minus_one;
  std::optional<std::int64_t> id = cell_number(field);
  if (field.empty() || field == "." || id == -1) return 0;
  // Tiled prints its flip flags as part of a signed id.
  const bool is_flagged = id && (from_tiled || std::abs(*id) > tiled::id_mask);
  const auto bits = static_cast<std::uint32_t>(is_flagged ? *id : 0);
  if (is_flagged) id = bits & tiled::id_mask;
  const std::string key = id ? std::to_string(*id) : std::string(field);
  return by_key.of(layer, fmt::format("{} {}", key, bits & ~tiled::id_mask), [&] {
    // A dash is the empty cell of a grid that has no other, as where a spreadsheet shows 0 so.
    const Tile dash = survey.spells_empty || survey.sparse ? Tile::one_way : Tile::empty;
    const Tile guess = key == "0" && !from_tiled && bits == 0 ? Tile::empty
                       : key == "-"                           ? dash
                                                              : tile_for_name(key);
    LevelValue value{key, "", guess, guess, key == "?" || meaning_of_name(key) == Meaning::slope};
    value.flips = tiled::flips_of(bits);
    return value;
  });
}

/// "# . . #": one blank between every two cells, on rows that are all alike and have several kinds of cell.
bool is_evenly_spaced(const CsvSheet& sheet) {
  std::set<std::size_t> widths;
  std::set<std::string_view> kinds;
  for (std::size_t line = 0; line < sheet.lines.size() && widths.size() < 2; ++line) {
    const std::vector<std::string_view> fields = sheet.fields(line);
    if (fields.empty()) continue;
    if (contains(trimmed(sheet.lines[line]), "  ") || !std::ranges::all_of(fields, is_cell_like))
      return false;
    widths.insert(fields.size());
    kinds.insert(fields.begin(), fields.end());
  }
  return widths.size() == 1 && *widths.begin() > 2 && kinds.size() > 1;
}

/// Among numbers, a name may stand for a tile. Anything else is damage, such as #DIV/0! or (1).
void check_word(LevelLayer& layer, std::string_view field, const CsvRow& row, std::size_t column) {
  if (is_cell_like(field) || meaning_of_name(field) != Meaning::none) return;
  const std::string word = simplified(field);
  const bool is_name = !word.empty() && word[0] >= 'a' && word != "nan" && word != "inf" &&
                       field.find_first_of("#/!") == std::string_view::npos;
  if (is_name && (!row.has_number || layer.warnings.size() > 3)) return;
  const std::string problem =
      fmt::format("line {}, column {}: {} is not a whole number", row.line + 1, column + 1, excerpt(field));
  if (!is_name && (row.has_number || characters_of(field).size() > 1 || field.starts_with("\xEF\xBC")))
    throw Error(problem);
  if (is_name) layer.warnings.push_back(problem + ", so it is taken for a tile's name");
}

/// LDtk leaves the level's size in pixels beside its CSV files.
void take_ldtk_tile_size(Level& level, LevelLayer& layer, const Path& path) {
  const Path data = path.parent_path() / "data.json";
  if (!file_exists(data)) return;
  try {
    const JsonDocument document(read_text(data), data.string());
    if (!document.root()["identifier"]) return;
    const double side =
        std::ceil(document.root()["width"].number() / static_cast<double>(layer.cells.x.count()));
    layer.tile = {side, side};
    level.has_tile_size = true;
    level.files.push_back(data);
  } catch (const Error& error) {
    level.warnings.push_back(fmt::format("no tile size from {}", error.what()));
  }
}

}  // namespace

bool is_csv(const LevelFile& file) {
  const std::string text = without_size_header(file.content).text;
  const CsvSheet sheet(text);
  std::size_t lines = 0;
  std::size_t separated = 0;
  std::size_t of_cells = 0;
  std::size_t of_numbers = 0;
  for (std::size_t line = sheet.lines.size(); line-- > 0 && lines < 64;) {
    const std::vector<std::string_view> fields = sheet.fields(line);
    if (fields.empty()) continue;
    ++lines;
    const bool is_separated =
        fields.size() > 1 || (sheet.separator != ' ' && contains(sheet.lines[line], {&sheet.separator, 1}));
    separated += is_separated ? 1U : 0U;
    of_cells += is_separated && std::ranges::all_of(fields, is_cell_like) ? 1U : 0U;
    of_numbers += is_separated && std::all_of(fields.begin(), fields.end(), cell_number) ? 1U : 0U;
  }
  const bool named_so = file.path.has_extension({".csv", ".tsv"});
  // A text grid has spaces for empty cells and bars for walls.
  if (sheet.separator == ' ' || sheet.separator == '|') {
    return (2 * of_numbers > lines && (contains(text, "0") || contains(text, "-1"))) ||
           is_evenly_spaced(sheet) || (named_so && lines > 0 && trimmed(sheet.lines.back()).size() <= 2);
  }
  return 2 * of_cells >= lines ||
         (separated > 0 && (named_so || (2 * separated > lines && !contains(text, "##"))));
}

Level read_csv(const LevelFile& file) {
  const auto [text, warnings] = without_size_header(file.content);
  const CsvSheet sheet(text);
  Level level{"CSV grid"};
  level.has_tile_size = false;
  level.warnings = warnings;
  const CsvSurvey survey = survey_rows(sheet, level.warnings);
  LevelLayer layer{"cells", "values"};
  layer.reason = survey.has_minus_one ? "-1 is empty, as in Tiled's export"
                                      : "0 is taken for empty, since there is no -1";
  allocate_cells(layer, {{0, static_cast<Index>(survey.width) - 1}, {0, std::ssize(survey.rows) - 1}}, level);
  std::unordered_map<std::string_view, std::uint16_t> by_spelling;
  ValueIndex<std::string> by_key;  // Several spellings may mean one value.
  for (std::size_t row = 0; row < survey.rows.size(); ++row) {
    for (std::size_t column = 0; const std::string_view field : sheet.fields(survey.rows[row].line)) {
      layer.indices[row * survey.width + column] = remembered(by_spelling, field, [&] {
        check_word(layer, field, survey.rows[row], column);
        return add_csv_value(layer, by_key, field, survey);
      });
      ++column;
    }
  }
  take_ldtk_tile_size(level, layer, file.path);
  add_layer(level, std::move(layer));
  return level;
}

}  // namespace tilescope
