// Small pieces of interface that several panels use. Users' text goes through these, never into a label or a
// format, so that "##" and "%" in it stay text.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/enum_table.hpp"
#include "base/text.hpp"
#include "editor/widgets/named_places.hpp"
#include "render/icons.hpp"
#include "render/pen.hpp"
#include "render/viewport.hpp"

namespace tilescope {

inline float scaled(const Look& look, double size) {
  return static_cast<float>(size * look.scale);
}

/// What is left of the window, from where the next widget would go.
inline Box free_area() {
  return {vec(ImGui::GetCursorScreenPos()), vec(ImGui::GetContentRegionAvail())};
}

inline bool is_visible(const Box& place) {
  return ImGui::IsRectVisible(im(place.at), im(place.end()));
}

/// Tells the widgets that are made while it lives from others with the same labels.
class ScopedId {
 public:
  explicit ScopedId(const char* name) { ImGui::PushID(name); }
  explicit ScopedId(std::size_t index) { ImGui::PushID(static_cast<int>(index)); }
  ScopedId(const ScopedId&) = delete;
  ScopedId& operator=(const ScopedId&) = delete;
  ~ScopedId() { ImGui::PopID(); }
};

void child(const char* id, Vec2 size, const std::function<void()>& draw);
/// Draws it for as long as it is open.
void popup(const char* id, bool opens, const std::function<void()>& draw);
/// A child window with a background. With no height it is as high as what is drawn in it.
void padded_child(const char* id, Vec2 size, Colour background, Vec2 padding,
                  const std::function<void()>& draw, ImGuiWindowFlags flags = 0);
/// Calls `draw(index)` for those rows of a list that are in view. They must all be equally high.
void draw_rows(std::size_t count, const std::function<void(std::size_t)>& draw);
/// The same in a frame that scrolls past `most_rows`.
void draw_list(const Look& look, const char* id, std::size_t count, float most_rows,
               const std::function<void(std::size_t)>& draw);

/// Calls `draw(index, place)` for each card, in as many columns as fit. They are widened to fill the line.
void draw_card_grid(const Look& look, Vec2 least_card, std::size_t count,
                    const std::function<void(std::size_t, const Box&)>& draw);
/// A blank card for the caller to draw on. `id` is its name too. Returns whether it was clicked.
bool card(const Look& look, const char* id, const Box& place, bool selected = false);

void text(std::string_view words, Colour colour = 0);
void wrapped(std::string_view words, Colour colour = 0, ImFont* font = nullptr);
void muted_text(const Look& look, std::string_view words);
void warning_text(const Look& look, std::string_view words);
/// Cut with an ellipsis to fit `width`, or the rest of the line.
void one_line(const Look& look, std::string_view words, Colour colour = 0, float width = 0);
/// Wrapped in a box that scrolls.
void code_box(const Look& look, std::string_view code, double height);
void tooltip(std::string_view words);
void heading(const Look& look, const char* title);
/// A line that opens and closes what follows it. Returns whether that is open.
bool unfolded(const std::string& label, const char* id);

/// Puts the next button beside the last one if there is room for it, and else on a new line.
void beside_if_room(const Look& look, std::string_view label, double gap = 6);
/// A page of a tab bar, which scrolls by itself.
void tab(const std::string& title, bool is_wanted, const std::function<void()>& draw);
/// Draws its items for as long as it is open.
void menu(const char* title, const std::function<void()>& draw, bool is_enabled = true);
bool menu_item(const std::string& label, const std::string& keys = {}, bool is_on = false,
               bool is_enabled = true);

// A widget's `help` is its tooltip.
bool button(const std::string& label, std::string_view help = {}, bool is_enabled = true);
bool toggle_button(const Look& look, const std::string& label, bool on, bool is_enabled = true,
                   double width = 0);
bool checkbox(const char* label, bool& value, std::string_view help = {});
/// A button that the caller draws.
bool hit_area(const char* id, const Box& place, ImGuiButtonFlags buttons = 0);
/// An icon in the middle of `place`, with no frame until it is pointed at.
bool icon_button(const Look& look, const char* id, const Box& place, const char* icon);
/// A line in a list, with `detail` at its right end.
bool list_row(const Look& look, std::size_t id, std::string_view name, bool selected,
              std::string_view detail = {}, Colour detail_colour = 0);

/// Puts a caption before the next widget, which takes the rest of the line. Returns an id for it.
std::string captioned(const Look& look, const char* caption);
bool number_field(const Look& look, const char* caption, double& value, std::string_view help = {});
bool pair_field(const Look& look, const char* caption, Vec2& value, std::string_view help = {});
/// These report a change only when typing ends, since a half-typed value could destroy something.
bool count_field(const Look& look, const char* caption, std::span<Index> values);
bool name_field(const Look& look, const char* caption, std::string& value, const char* hint = "");
bool choice_field(const Look& look, const char* caption, const std::vector<std::string>& names,
                  std::size_t& chosen);

template <class Value>
using NamedValues = std::vector<std::pair<std::string, Value>>;

/// The same for values that have names.
template <class Value>
bool value_field(const Look& look, const char* caption, const NamedValues<Value>& choices, Value& value) {
  std::vector<std::string> names;
  std::size_t chosen = choices.size();
  for (const auto& [name, choice] : choices) {
    if (choice == value) chosen = names.size();
    names.push_back(name);
  }
  if (!choice_field(look, caption, names, chosen)) return false;
  value = choices[chosen].second;
  return true;
}

template <class Value>
struct Titled {
  Value value;
  std::string_view title;
};

/// A choice among the rows of a table, such as Titled ones.
template <class Table, class Value>
bool enum_combo(const char* id, const Table& table, Value& value) {
  if (!ImGui::BeginCombo(id, std::string(row_of(table, value).title).c_str())) {
    name_item(id);
    return false;
  }
  const Value before = value;
  for (const auto& row : table) {
    if (ImGui::Selectable(std::string(row.title).c_str(), row.value == before)) value = row.value;
  }
  ImGui::EndCombo();
  return value != before;
}

template <class Table, class Value>
bool enum_field(const Look& look, const char* caption, const Table& table, Value& value) {
  return enum_combo(captioned(look, caption).c_str(), table, value);
}

/// What becomes of a dialog's first button.
enum class Enter : std::uint8_t { presses_it, does_nothing, disabled };

inline Enter first_if(bool possible) {
  return possible ? Enter::presses_it : Enter::disabled;
}

/// The buttons at the foot of a dialog. Escape presses the last.
std::optional<std::size_t> dialog_buttons(const Look& look, const std::vector<std::string>& labels,
                                          Enter first = Enter::presses_it);

}  // namespace tilescope
