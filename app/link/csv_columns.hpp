// The rows of a log in CSV.
#pragma once

#include <map>

#include "base/csv.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "link/recording.hpp"
#include "scene/names.hpp"

namespace tilescope {

inline constexpr std::array<std::string_view, 8> needed_columns{"x",  "y",  "w",    "h",
                                                                "dx", "dy", "to_x", "to_y"};
inline constexpr std::array<std::string_view, 9> optional_columns{
    "box", "level", "frame", "tried_x", "tried_y", "ignore_one_way", "skip", "blocked", "grounded"};

class CsvColumns {
 public:
  /// Whether the line is a header. One that lacks a column throws an Error, and leaves none in force.
  bool take_header(std::string_view line) {
    const char separator = guess_separator(line);
    std::map<std::string, std::size_t, std::less<>> found;
    const std::vector<std::string_view> names = split_fields(line, separator);
    for (std::size_t column = 0; column < names.size(); ++column)
      found.emplace(simplified(names[column]), column);
    std::vector<std::string> missing;
    for (const std::string_view needed : needed_columns) {
      if (!found.contains(simplified(needed))) missing.emplace_back(needed);
    }
    if (missing.size() > needed_columns.size() / 2) return false;
    columns_.clear();
    if (!missing.empty())
      fail("the header lacks {}; a recording needs x, y, w, h, dx, dy, to_x and to_y", joined(missing, ", "));
    others_.clear();
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string name = simplified(names[column]);
      const auto is_it = [&](std::string_view known) { return simplified(known) == name; };
      if (!names[column].empty() && std::none_of(needed_columns.begin(), needed_columns.end(), is_it) &&
          std::none_of(optional_columns.begin(), optional_columns.end(), is_it))
        others_.emplace_back(names[column], column);
    }
    separator_ = separator;
    columns_ = std::move(found);
    header_ = line;
    width_ = names.size();
    return true;
  }

  /// For a line that is no row: it may be the next run's header, perhaps after the cut end of the last run.
  /// Returns whether it is a header and nothing else.
  bool take_later_header(std::string_view line) {
    if (line.ends_with(header_)) return false;
    std::size_t start = 0;
    for (const std::string_view field : split_fields(line, guess_separator(line))) {
      const std::size_t digits = std::min(field.find_first_not_of("0123456789.-"), field.size());
      if (digits > 0) start = static_cast<std::size_t>(field.data() - line.data()) + digits;
    }
    line.remove_prefix(start);
    if (start > 0 && line.starts_with(separator_)) line.remove_prefix(1);
    return take_header(line) && start == 0;
  }

  bool has_header() const { return !columns_.empty(); }

  /// Nothing for a row with no content, or the header again.
  std::optional<RecordedMove> read(const TextLine& line) {
    fields_ = split_fields(line.text, separator_);
    const bool is_comment = trimmed(line.text).starts_with('#') && fields_.size() < needed_columns.size();
    if (fields_.empty() || is_comment || line.text == header_) return std::nullopt;
    if (line.text.ends_with(header_)) fail("it is cut off, and the next run starts on the same line");
    if (fields_.size() == 1) fail("it is not a move: {}", excerpt(line.text));
    if (fields_.size() > width_)
      fail("it has {} fields, and the header {}; is a comma also the decimal mark?", fields_.size(), width_);
    LoggedMove logged{{any_pair("x", "y"), pair("w", "h")}, any_pair("dx", "dy"), any_pair("tox", "toy")};
    if (!field("triedx").empty() || !field("triedy").empty()) logged.tried = pair("triedx", "triedy");
    if (!field("frame").empty())
      logged.game_frame = static_cast<std::int64_t>(std::clamp(number("frame"), -0x1p53, 0x1p53));
    logged.ignore_one_way = is_on("ignoreoneway");
    logged.skip = is_on("skip");
    logged.report = {.blocked = sides_in("blocked"), .grounded = truth_of("grounded")};
    if (!others_.empty()) logged.extras = {{"values", values_json()}};
    return RecordedMove{std::string(field("box").empty() ? "player" : field("box")),
                        std::string(field("level")), logged, line.number, !line.ended};
  }

 private:
  std::string_view field(std::string_view name) const {
    const auto column = columns_.find(name);
    return column != columns_.end() && column->second < fields_.size() ? fields_[column->second] : "";
  }

  [[noreturn]] void reject(std::string_view name, std::string_view wanted) const {
    const auto column = columns_.find(name);
    const std::string_view title =
        column != columns_.end() ? split_fields(header_, separator_)[column->second] : name;
    fail("column {}: expected {}, found {}", excerpt(title), wanted,
         field(name).empty() ? "nothing" : excerpt(field(name)));
  }

  static std::optional<double> number_in(std::string_view field) {
    if (const std::optional<double> plain = parse_number(field)) return plain;
    // A comma inside a field can only be a decimal mark.
    std::string text(field);
    std::replace(text.begin(), text.end(), ',', '.');
    if (text.starts_with("\xE2\x88\x92")) text.replace(0, 3, "-");
    return parse_number(text);
  }

  double number(std::string_view name) const {
    const std::optional<double> value = number_in(field(name));
    if (!value) reject(name, "a number");
    return *value;
  }

  /// A game's numbers may have become NaN.
  double any_number(std::string_view name) const {
    const std::string word = simplified(field(name));
    return word.starts_with("nan") || word.starts_with("inf") ? NAN : number(name);
  }

  Vec2 pair(std::string_view x, std::string_view y) const { return {number(x), number(y)}; }

  Vec2 any_pair(std::string_view x, std::string_view y) const { return {any_number(x), any_number(y)}; }

  std::optional<bool> truth_of(std::string_view name) const {
    const std::string word = lowercase(field(name));
    if (word == "1" || word == "true" || word == "yes") return true;
    return word == "0" || word == "false" || word == "no" ? std::optional(false) : std::nullopt;
  }

  bool is_on(std::string_view name) const {
    if (!field(name).empty() && !truth_of(name)) reject(name, "true, false, 1 or 0");
    return truth_of(name).value_or(false);
  }

  /// "bottom left", or "none". Nothing for other words, since a game may mean something else by the column.
  std::optional<Sides> sides_in(std::string_view name) const {
    const std::string text = lowercase(field(name));
    if (text.empty()) return std::nullopt;
    Sides sides = 0;
    for (const std::string_view word : words_of(text)) {
      if (side_from_name(word) == 0 && word != "none") return std::nullopt;
      sides |= side_from_name(word);
    }
    return sides;
  }

  std::string values_json() const {
    JsonObject values;
    for (const auto& [name, column] : others_) {
      const std::string_view text = column < fields_.size() ? fields_[column] : "";
      if (const std::optional<double> value = number_in(text)) {
        values.number(name, *value);
      } else if (lowercase(text) == "true" || lowercase(text) == "false") {
        values.raw(name, lowercase(text));
      } else if (!text.empty()) {
        values.text(name, text);
      }
    }
    return values.line();
  }

  char separator_ = ',';
  std::string header_;
  std::size_t width_ = 0;
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<std::pair<std::string, std::size_t>> others_;  // The columns of the game's own values.
  std::vector<std::string_view> fields_;
};

}  // namespace tilescope
