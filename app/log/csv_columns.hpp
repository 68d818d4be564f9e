// The rows of a log in CSV.
#pragma once

#include <map>

#include "base/text_file.hpp"
#include "log/log_entry.hpp"

namespace tilescope {

class CsvColumns {
 public:
  /// Whether the line is a header. One that lacks a column throws an Error, and leaves none in force.
  bool take_header(std::string_view line);
  /// For a line that is no row: it may be the next run's header, perhaps after the cut end of the last run.
  /// Returns whether it is a header and nothing else.
  bool take_later_header(std::string_view line);
  bool has_header() const { return !columns_.empty(); }
  std::string header() const { return has_header() ? header_ : ""; }

  /// Nothing for a row with no content, or the header again. `file` is for the warnings.
  std::optional<RecordedMove> read(const TextLine& line, std::string_view file, KeyWarnings& warnings);
  /// Whether it has most of a row's numbers, which the game's other output does not.
  bool has_part_of_row(std::string_view line) const;
  /// The same, with fields enough for a whole one.
  bool looks_like_row(std::string_view line) const;

 private:
  std::string_view field(std::string_view name) const;
  std::string complaint(std::string_view name, std::string_view wanted) const;
  double number(std::string_view name) const;
  double any_number(std::string_view name) const;
  Vec2 any_pair(std::string_view x, std::string_view y) const { return {any_number(x), any_number(y)}; }
  bool is_on(std::string_view name) const;
  std::string values_json() const;
  double cut_error(const LoggedMove& logged) const;

  char separator_ = ',';
  std::string header_;
  std::size_t width_ = 0;
  std::optional<std::size_t> prefixed_;  // The first column, if a logger's prefix comes before it.
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<std::pair<std::string, std::size_t>> others_;  // The columns of the game's own values.
  std::vector<std::string_view> fields_;
};

}  // namespace tilescope
