// Source code to read or to edit, with numbers, colours, marked lines, a margin for values, find and undo.
// ImGui's own text field does the typing and selecting, with its letters hidden under the coloured ones.
#pragma once

#include <map>

#include "editor/widgets/code_text.hpp"
#include "editor/widgets/widgets.hpp"

namespace tilescope {

/// What is known of one line.
struct LineMarks {
  int runs = 0;
  bool is_blamed = false;
  bool is_stepped = false;
  std::string values{};  ///< For the margin.
  std::string help{};    ///< For when that is pointed at.
};

struct CodeMarks {
  std::map<int, LineMarks> lines{};
  bool has_run = false;  ///< Lines that did not run are dimmed only beside some that did.
  int first_line = 1;
};

/// What a view keeps between frames.
struct CodeView {
  CodeText text;
  std::size_t caret = 0;
  std::optional<std::size_t> wanted_caret;
  std::size_t wanted_selection = 0;     ///< How much after that is selected.
  std::optional<std::size_t> revealed;  ///< An offset to scroll to.
  std::optional<int> wanted_line;       ///< To scroll to, by its number.
  bool has_keys = false;
  bool wants_keys = false;
  bool is_finding = false;
  bool wants_find_keys = false;
  std::string sought;
  std::size_t match = 0;

  void begin_finding() { is_finding = wants_find_keys = true; }
  /// From 0.
  int caret_line() const { return static_cast<int>(text.line_at(caret)); }
};

struct CodeShown {
  const std::string& text;
  Path file;
  CodeMarks marks{};
  /// The text that the marks are about, if this one has been edited since. They move with their lines.
  const std::string* marked_text = nullptr;
  bool is_editable = false;
};

struct CodeInput {
  int clicked_line = 0;     ///< Its number was clicked.
  bool is_changed = false;  ///< The view's text is the new one.
};

/// It takes the rest of the window.
CodeInput draw_code(const Look& look, CodeView& view, const CodeShown& shown);
/// Find, and for text that is edited Undo and Redo. Returns whether the view's text has changed.
bool draw_code_buttons(const Look& look, CodeView& view, bool is_editable);

}  // namespace tilescope
