// Small pieces of interface that several panels use. Users' text goes through these, never into a label or a
// format, so that "##" and "%" in it stay text.
#pragma once

#include "editor/editor.hpp"

namespace tilescope {

inline float scaled(const Editor& editor, double size) {
  return static_cast<float>(size * editor.look.scale);
}

void text(std::string_view words, Colour colour = 0);
void wrapped(std::string_view words, Colour colour = 0, ImFont* font = nullptr);
/// Cut with an ellipsis to fit `width`, or the rest of the line.
void one_line(const Editor& editor, std::string_view words, Colour colour = 0, float width = 0);
void tooltip(std::string_view words);
void heading(const Editor& editor, const char* title);

bool toggle_button(const Editor& editor, const std::string& label, bool on);
/// A line in a list, with `detail` at its right end.
bool list_row(const Editor& editor, int id, std::string_view name, bool selected,
              std::string_view detail = {}, Colour detail_colour = 0);

/// Puts a caption before the next widget, which takes the rest of the line. Returns an id for it.
std::string captioned(const Editor& editor, const char* caption);
bool number_field(const Editor& editor, const char* caption, double& value);
bool pair_field(const Editor& editor, const char* caption, Vec2& value);
/// These report a change only when typing ends, since a half-typed value could destroy something.
bool count_field(const Editor& editor, const char* caption, std::span<Index> values);
bool name_field(const Editor& editor, const char* caption, std::string& value, const char* hint = "");
bool choice_field(const Editor& editor, const char* caption, const std::vector<std::string>& names,
                  std::size_t& chosen);

/// What becomes of a dialog's first button.
enum class Enter : std::uint8_t { presses_it, does_nothing, disabled };

inline Enter first_if(bool possible) {
  return possible ? Enter::presses_it : Enter::disabled;
}

/// The buttons at the foot of a dialog. Escape presses the last.
std::optional<std::size_t> dialog_buttons(const Editor& editor, const std::vector<std::string>& labels,
                                          Enter first = Enter::presses_it);
void ask(Editor& editor, std::string title, std::string question,
         std::vector<std::pair<std::string, Finish>> answers);
void draw_dialogs(Editor& editor);

}  // namespace tilescope
