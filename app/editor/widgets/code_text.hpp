// The text in a code view: its lines, colours, matches and history. None of it draws.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "editor/widgets/code_colours.hpp"

namespace tilescope {

class CodeText {
 public:
  /// Any other text than the last becomes a step of the history. `seconds` is the time of day, by which
  /// typing is gathered into steps.
  void take(const std::string& text, const Path& file, double seconds);
  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }
  /// These return the offset at which the change ends.
  std::size_t undo() { return step(done_, undone_); }
  std::size_t redo() { return step(undone_, done_); }

  const std::string& text() const { return text_; }
  const std::vector<CodeSpan>& spans() const { return spans_; }
  std::size_t line_count() const { return starts_.size(); }
  // Lines count from 0.
  std::size_t start_of(std::size_t line) const { return starts_[line]; }
  std::string_view line(std::size_t line) const;
  std::size_t line_at(std::size_t offset) const;
  /// At least the columns of its widest line.
  std::size_t columns() const { return columns_; }

  /// The offsets of `wanted`, in any case.
  const std::vector<std::size_t>& matches(const std::string& wanted);

 private:
  void index();
  std::size_t step(std::deque<std::string>& from, std::deque<std::string>& to);

  Path file_;
  std::string text_;
  std::vector<std::size_t> starts_;
  std::vector<CodeSpan> spans_;
  std::size_t columns_ = 0;
  std::deque<std::string> done_;
  std::deque<std::string> undone_;
  std::optional<double> last_typed_;
  std::optional<std::string> searched_;
  std::vector<std::size_t> matches_;
};

/// The one stretch in which two texts differ.
struct TextChange {
  std::size_t start = 0;
  std::size_t old_end = 0;
  std::size_t new_end = 0;
};

TextChange change_between(std::string_view before, std::string_view after);

}  // namespace tilescope
