// Reading a game's log, as JSON Lines or CSV.
#pragma once

#include "log/csv_columns.hpp"

namespace tilescope {

using Warn = std::function<void(const std::string&)>;

/// Returns why the entry cannot be taken, or nothing.
using TakeEntry = std::function<std::string(LogEntry&)>;

/// Lines that were meant as a move or as a part of the map, and were skipped all the same.
struct DroppedLines {
  std::size_t count = 0;
  std::size_t first = 0;  ///< A line's number.

  void add(std::size_t line) {
    if (count++ == 0) first = line;
  }
};

/// Takes a log in pieces, in memory that does not grow with it. A line that is no entry, or that `take`
/// refuses, is skipped with a warning.
class LogReader {
 public:
  /// `name` is for messages. `csv_header` is for a log that has lost its start, until it gives its own.
  LogReader(std::string name, TakeEntry take, Warn warn, const std::string& csv_header = "");

  /// A line is taken once it is whole. Throws an Error if this is plainly no log.
  void read(std::string_view bytes);
  /// Takes a last line that has no end. Throws an Error if there has been no move.
  void finish();
  /// Warnings wait for the first move, which shows that the file is a log at all. This gives them now.
  void tell_skipped();
  std::size_t lines_skipped() const { return skipped_; }
  DroppedLines dropped_lines() const;
  /// The one in force, or nothing.
  std::string csv_header() const { return csv_.header(); }

 private:
  std::vector<LogEntry> read_json(const TextLine& line, std::string_view json);
  std::vector<LogEntry> read_csv(const TextLine& line);
  std::vector<LogEntry> parse(const TextLine& line);
  std::vector<LogEntry> entries_of(const TextLine& line);
  void skip(std::string cause);
  bool stays_not_finite(const RecordedMove& move);
  void take_line(const TextLine& line);

  std::string name_;
  TakeEntry take_;
  Warn warn_;
  LineSplitter splitter_;
  CsvColumns csv_;
  KeyWarnings key_warnings_;
  bool met_json_ = false;
  bool has_begun_ = false;  // Until then, a line of other text is the game's banner.
  std::size_t banner_lines_ = 0;
  std::size_t moves_ = 0;
  std::size_t skipped_ = 0;
  DroppedLines dropped_;
  DroppedLines broken_;               // What is left of them looks like a move.
  std::set<std::string> boxes_gone_;  // Their last result is not finite.
  std::vector<std::string> untold_;
};

}  // namespace tilescope
