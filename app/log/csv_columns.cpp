#include "log/csv_columns.hpp"

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/names.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 8> needed_columns{"x", "y", "w", "h", "dx", "dy", "to_x", "to_y"};
/// These can change a verdict too, and the next ones cannot.
constexpr std::array<std::string_view, 6> judged_columns{"tried_x", "tried_y", "ignore_one_way",
                                                         "skip",    "blocked", "grounded"};
constexpr std::array<std::string_view, 3> naming_columns{"box", "level", "frame"};

bool is_among(std::string_view title, std::span<const std::string_view> columns) {
  return std::ranges::any_of(columns,
                             [&](std::string_view known) { return simplified(known) == simplified(title); });
}

bool is_known_column(std::string_view title) {
  return is_among(title, needed_columns) || is_among(title, judged_columns) ||
         is_among(title, naming_columns);
}

/// "[INFO] x" and "INFO:root:x" give "x".
std::string_view after_prefix(std::string_view field) {
  return field.substr(field.find_last_of(" \t]:>") + 1);
}

/// The first of our columns, if a logger has put its words before it. Those may have commas of their own.
std::optional<std::size_t> prefixed_column(const std::vector<std::string_view>& titles) {
  for (std::size_t column = 0; column < titles.size() && !is_known_column(titles[column]); ++column) {
    const std::array rest{after_prefix(titles[column])};
    const bool is_taken =
        std::ranges::any_of(titles, [&](std::string_view title) { return is_among(title, rest); });
    // "anim frame" is a column of the game's own.
    const bool is_marked = titles[column].find_first_of("]:>0123456789") != std::string_view::npos;
    if (is_known_column(rest[0]) && !is_taken && (is_marked || is_among(rest[0], needed_columns)))
      return column;
  }
  return std::nullopt;
}

/// A prefix may have bars or tabs, as in "12:00:01 | INFO | x,y,w,h".
char separator_of_header(std::string_view line) {
  const char guess = guess_separator(line);
  const bool splits_too_little = split_fields(line, guess).size() < needed_columns.size();
  return splits_too_little && split_fields(line, ',').size() >= needed_columns.size() ? ',' : guess;
}

std::optional<double> number_in(std::string_view field) {
  if (const std::optional<double> plain = parse_number(field)) return plain;
  // A comma inside a field can only be a decimal mark.
  std::string text(field);
  std::replace(text.begin(), text.end(), ',', '.');
  if (text.starts_with("\xE2\x88\x92")) text.replace(0, 3, "-");
  return parse_number(text);
}

std::optional<bool> truth_in(std::string_view field) {
  const std::string word = lowercase(field);
  if (word == "1" || word == "true" || word == "yes") return true;
  return word == "0" || word == "false" || word == "no" ? std::optional(false) : std::nullopt;
}

/// "bottom left", or "none". Nothing for other words.
std::optional<Sides> sides_in(std::string_view field) {
  const std::string text = lowercase(field);
  if (text.empty()) return std::nullopt;
  Sides sides = 0;
  for (const std::string_view word : words_of(text)) {
    if (side_from_name(word) == 0 && word != "none") return std::nullopt;
    sides |= side_from_name(word);
  }
  return sides;
}

/// A quote in a quoted field is written twice.
std::string text_in(std::string_view field) {
  std::string text;
  for (std::size_t at = 0; at < field.size(); at += field.substr(at, 2) == R"("")" ? 2U : 1U)
    text += field[at];
  return text;
}

/// How far off a result may be whose digits end too soon, if it should lie between `from` and `target`.
double error_if_cut(std::string_view digits, double value, double from, double target) {
  const std::size_t mark = digits.find_first_of(".,");
  if (mark != std::string_view::npos) return std::pow(10.0, -static_cast<double>(digits.size() - mark - 1));
  const auto [low, high] = std::minmax(from, target);
  const double next = value + (digits.starts_with('-') ? -1 : 1);
  const bool is_on_its_way = value >= low && value <= high;
  for (double scale = 10; !is_on_its_way && value != 0 && scale <= 1e9; scale *= 10) {
    if (std::min(value, next) * scale <= high && std::max(value, next) * scale > low) return HUGE_VAL;
  }
  return 1;
}

}  // namespace

bool CsvColumns::take_header(std::string_view line) {
  const char separator = separator_of_header(line);
  std::vector<std::string_view> titles = split_fields(line, separator);
  const std::optional<std::size_t> prefixed = prefixed_column(titles);
  if (prefixed) titles[*prefixed] = after_prefix(titles[*prefixed]);
  std::map<std::string, std::size_t, std::less<>> found;
  for (std::size_t column = 0; column < titles.size(); ++column)
    found.emplace(simplified(titles[column]), column);
  std::vector<std::string> missing;
  for (const std::string_view needed : needed_columns) {
    if (!found.contains(simplified(needed))) missing.emplace_back(needed);
  }
  if (missing.size() > needed_columns.size() / 2) return false;
  columns_.clear();
  if (!missing.empty())
    fail("the header lacks {}; a log needs x, y, w, h, dx, dy, to_x and to_y", joined(missing, ", "));
  others_.clear();
  for (std::size_t column = prefixed.value_or(0); column < titles.size(); ++column) {
    if (!titles[column].empty() && !is_known_column(titles[column]))
      others_.emplace_back(text_in(titles[column]), column);
  }
  separator_ = separator;
  columns_ = std::move(found);
  header_ = line;
  width_ = titles.size();
  prefixed_ = prefixed;
  return true;
}

bool CsvColumns::take_later_header(std::string_view line) {
  if (line.ends_with(header_)) return false;
  if (prefixed_) return split_fields(line, separator_).size() == width_ && take_header(line);
  std::size_t start = 0;
  for (const std::string_view field : split_fields(line, guess_separator(line))) {
    const std::size_t digits = std::min(field.find_first_not_of("0123456789.-"), field.size());
    if (digits > 0) start = static_cast<std::size_t>(field.data() - line.data()) + digits;
  }
  line.remove_prefix(start);
  if (start > 0 && line.starts_with(separator_)) line.remove_prefix(1);
  return take_header(line) && start == 0;
}

std::optional<RecordedMove> CsvColumns::read(const TextLine& line, std::string_view file,
                                             KeyWarnings& warnings) {
  fields_ = split_fields(line.text, separator_);
  const bool is_comment = trimmed(line.text).starts_with('#') && fields_.size() < needed_columns.size();
  if (fields_.empty() || is_comment || line.text == header_) return std::nullopt;
  if (line.text.ends_with(header_)) fail("it is cut off, and the next run starts on the same line");
  if (fields_.size() == 1) fail("it is not a move: {}", excerpt(line.text));
  if (fields_.size() > width_)
    fail("it has {} fields, and the header {}; is a comma also the decimal mark?", fields_.size(), width_);
  if (prefixed_ && *prefixed_ < fields_.size()) fields_[*prefixed_] = after_prefix(fields_[*prefixed_]);
  LoggedMove logged{
      {any_pair("x", "y"), {number("w"), number("h")}}, any_pair("dx", "dy"), any_pair("tox", "toy")};
  if (!field("triedx").empty() || !field("triedy").empty()) logged.tried = any_pair("triedx", "triedy");
  if (!field("frame").empty())
    logged.game_frame = static_cast<std::int64_t>(std::clamp(number("frame"), -0x1p53, 0x1p53));
  logged.ignore_one_way = is_on("ignoreoneway");
  logged.skip = is_on("skip");
  logged.report = {.blocked = sides_in(field("blocked")), .grounded = truth_in(field("grounded"))};
  const auto pass_over = [&](std::string_view name, std::string_view wanted) {
    if (!field(name).empty())
      warnings.pass_over(name, fmt::format("{}:{}: {}", file, line.number, complaint(name, wanted)));
  };
  if (!logged.report.blocked) pass_over("blocked", R"(sides, such as "bottom left", or "none")");
  if (!logged.report.grounded) pass_over("grounded", "true, false, 1 or 0");
  // `radius` and `solid` are also among the game's own values, since it may mean something else by them.
  const Box round = with_radius(logged.from, number_in(field("radius")).value_or(-1));
  if (radius_problem(round).empty()) {
    logged.from = round;
  } else {
    pass_over("radius", "a number from 0 to half the shorter side");
  }
  if (!others_.empty()) logged.extras = {{"values", values_json()}};
  const bool may_be_cut = !line.ended && !line.text.ends_with(separator_);
  RecordedMove move{field("box").empty() ? "player" : text_in(field("box")), text_in(field("level")), logged,
                    line.number, may_be_cut ? cut_error(logged) : 0};
  move.is_solid = truth_in(field("solid")).value_or(false);
  return move;
}

bool CsvColumns::looks_like_row(std::string_view line) const {
  return has_part_of_row(line) && split_fields(line, separator_).size() >= needed_columns.size();
}

bool CsvColumns::has_part_of_row(std::string_view line) const {
  const std::vector<std::string_view> fields = split_fields(line, separator_);
  const auto numbers =
      std::ranges::count_if(fields, [](std::string_view field) { return number_in(field).has_value(); });
  return has_header() && numbers >= 6 && !line.ends_with(header_);
}

double CsvColumns::cut_error(const LoggedMove& logged) const {
  double error = 0;
  for (const auto& [name, column] : columns_) {
    if (column + 1 < fields_.size() || !is_known_column(name) || is_among(name, naming_columns)) continue;
    if (name != "tox" && name != "toy") return HUGE_VAL;
    const Axis axis = name == "tox" ? Axis::x : Axis::y;
    const double from = logged.from.at[axis];
    error = error_if_cut(field(name), any_number(name), from, from + logged.move[axis]);
  }
  return error;
}

std::string_view CsvColumns::field(std::string_view name) const {
  const auto column = columns_.find(name);
  return column != columns_.end() && column->second < fields_.size() ? fields_[column->second] : "";
}

std::string CsvColumns::complaint(std::string_view name, std::string_view wanted) const {
  const auto column = columns_.find(name);
  const std::string_view title =
      column != columns_.end() ? split_fields(header_, separator_)[column->second] : name;
  return fmt::format("column {}: expected {}, found {}", excerpt(title), wanted,
                     field(name).empty() ? "nothing" : excerpt(field(name)));
}

double CsvColumns::number(std::string_view name) const {
  const std::optional<double> value = number_in(field(name));
  if (!value) throw Error(complaint(name, "a number"));
  return *value;
}

/// A game's numbers may have become NaN.
double CsvColumns::any_number(std::string_view name) const {
  return spells_non_finite(field(name)) ? NAN : number(name);
}

bool CsvColumns::is_on(std::string_view name) const {
  if (!field(name).empty() && !truth_in(field(name))) throw Error(complaint(name, "true, false, 1 or 0"));
  return truth_in(field(name)).value_or(false);
}

std::string CsvColumns::values_json() const {
  JsonObject values;
  for (const auto& [name, column] : others_) {
    const std::string_view text = column < fields_.size() ? fields_[column] : "";
    if (const std::optional<double> value = number_in(text)) {
      values.number(name, *value);
    } else if (lowercase(text) == "true" || lowercase(text) == "false") {
      values.raw(name, lowercase(text));
    } else if (!text.empty()) {
      values.text(name, text_in(text));
    }
  }
  return values.line();
}

}  // namespace tilescope
