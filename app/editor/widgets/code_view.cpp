#include "editor/widgets/code_view.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <utility>

#include "base/lists.hpp"

namespace tilescope {
namespace {

constexpr TextStyle code_type{15, &Fonts::mono};
constexpr TextStyle margin_type{14, &Fonts::mono};
constexpr std::size_t longest_line_drawn = 4000;
constexpr double code_inset = 4;

Colour colour_of(const Theme& theme, CodeKind kind, bool is_dimmed) {
  const std::array colours{theme.text, theme.centers, theme.push, theme.candidate, theme.muted};
  return is_dimmed && kind == CodeKind::plain ? theme.muted : colours[static_cast<std::size_t>(kind)];
}

/// By the lines of the text as it is now, from 0. Of the lines that were changed, only the blame stays.
std::map<int, LineMarks> marks_now(const CodeText& text, const CodeShown& shown) {
  const std::string_view before = shown.marked_text != nullptr ? *shown.marked_text : std::string_view();
  const TextChange change = shown.marked_text != nullptr ? change_between(before, text.text()) : TextChange();
  const auto first = static_cast<int>(text.line_at(change.start));
  const auto last = static_cast<int>(text.line_at(change.new_end));
  const int old_last = first + static_cast<int>(std::ranges::count(
                                   before.substr(change.start, change.old_end - change.start), '\n'));
  std::map<int, LineMarks> moved;
  for (const auto& [number, marks] : shown.marks.lines) {
    const int line = number - shown.marks.first_line;
    if (shown.marked_text == nullptr || line < first) {
      moved[line] = marks;
    } else if (line > old_last) {
      moved[line + last - old_last] = marks;
    } else if (marks.is_blamed) {
      moved[std::min(line, last)].is_blamed = true;
    }
  }
  return moved;
}

void go_to_match(CodeView& view, std::size_t match) {
  const std::vector<std::size_t>& matches = view.text.matches(view.sought);
  if (matches.empty()) return;
  view.match = match % matches.size();
  view.revealed = view.caret = matches[view.match];
}

void draw_find_row(const Look& look, CodeView& view) {
  const bool had_keys = ImGui::GetActiveID() == ImGui::GetID("##find");
  if (std::exchange(view.wants_find_keys, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - scaled(look, 190), scaled(look, 60)));
  if (ImGui::InputTextWithHint("##find", "Find", &view.sought, ImGuiInputTextFlags_AutoSelectAll)) {
    const std::vector<std::size_t>& found = view.text.matches(view.sought);
    go_to_match(view, static_cast<std::size_t>(std::ranges::lower_bound(found, view.caret) - found.begin()));
  }
  name_item("Text to find");
  const std::size_t count = view.text.matches(view.sought).size();
  const bool is_entered = had_keys && ImGui::IsKeyPressed(ImGuiKey_Enter);
  view.wants_find_keys = is_entered;
  ImGui::SameLine(0, scaled(look, 3));
  if (button(fmt::format("{}###Previous match", icon::up), "The previous match  (Shift+Enter)", count > 0) ||
      (is_entered && ImGui::GetIO().KeyShift))
    go_to_match(view, view.match + count - 1);
  ImGui::SameLine(0, scaled(look, 3));
  if (button(fmt::format("{}###Next match", icon::down), "The next match  (Enter)", count > 0) ||
      (is_entered && !ImGui::GetIO().KeyShift))
    go_to_match(view, view.match + 1);
  ImGui::SameLine(0, scaled(look, 3));
  if (button(fmt::format("{}###Stop finding", icon::close), "Close  (Escape)") ||
      (had_keys && ImGui::IsKeyPressed(ImGuiKey_Escape))) {
    view.is_finding = false;
    view.wants_keys = true;
    view.wanted_caret = view.caret;
    view.wanted_selection = count > 0 ? view.sought.size() : 0;
  }
  ImGui::SameLine();
  one_line(look,
           count > 0             ? fmt::format("{} of {}", std::min(view.match + 1, count), count)
           : view.sought.empty() ? ""
                                 : "No match",
           look.theme->muted);
}

bool step_history(CodeView& view, bool goes_back) {
  if (!(goes_back ? view.text.can_undo() : view.text.can_redo())) return false;
  view.revealed = view.wanted_caret = view.caret = goes_back ? view.text.undo() : view.text.redo();
  return true;
}

/// The keys are claimed even with nothing to undo, so that they never act on the scene.
bool take_history_keys(CodeView& view, ImGuiID owner) {
  const auto is_pressed = [&](ImGuiKeyChord keys) {
    return ImGui::Shortcut(keys, ImGuiInputFlags_Repeat, owner);
  };
  const bool undoes = is_pressed(ImGuiMod_Ctrl | ImGuiKey_Z);
  const bool redoes = is_pressed(ImGuiMod_Ctrl | ImGuiKey_Y);
  return (is_pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z) || undoes || redoes) &&
         step_history(view, undoes);
}

struct Field {
  CodeView& view;
  std::size_t page_lines = 1;
  bool shifts_lines = false;

  /// The field is as high as its text, so its own page would be the whole file.
  void turn_page(bool goes_down) const {
    const std::size_t line = view.text.line_at(view.caret);
    view.wanted_caret = view.text.start_of(goes_down ? std::min(line + page_lines, view.text.line_count() - 1)
                                                     : line - std::min(line, page_lines));
  }

  /// Tab moves the selected lines in, and with Shift out.
  void shift_lines(ImGuiInputTextCallbackData& data) const {
    const std::string unit = contains(view.text.text(), "\n\t") ? "\t" : "  ";
    const auto [from, to] = data.HasSelection()
                                ? std::pair<int, int>(std::minmax(data.SelectionStart, data.SelectionEnd))
                                : std::pair(data.CursorPos, data.CursorPos + 1);
    const std::size_t first = view.text.line_at(static_cast<std::size_t>(from));
    const std::size_t last = view.text.line_at(static_cast<std::size_t>(to - 1));
    std::vector<std::string> lines;
    for (std::size_t line = first; line <= last; ++line) {
      const std::string old(view.text.line(line));
      lines.push_back(!ImGui::GetIO().KeyShift ? unit + old
                                               : old.substr(old.starts_with(unit) ? unit.size() : 0));
    }
    const auto start = static_cast<int>(view.text.start_of(first));
    const std::string shifted = joined(lines, "\n");
    data.DeleteChars(start, static_cast<int>(view.text.start_of(last) + view.text.line(last).size()) - start);
    data.InsertChars(start, shifted.c_str());
    data.SelectionStart = start;
    data.CursorPos = data.SelectionEnd = start + static_cast<int>(shifted.size());
  }

  /// Returns whether a typed character is to be dropped.
  bool follow(ImGuiInputTextCallbackData& data) const {
    if (data.EventFlag == ImGuiInputTextFlags_CallbackCharFilter)
      return shifts_lines && data.EventChar == '\t';
    if (shifts_lines) shift_lines(data);
    if (ImGui::IsKeyPressed(ImGuiKey_PageDown)) turn_page(true);
    if (ImGui::IsKeyPressed(ImGuiKey_PageUp)) turn_page(false);
    const std::string_view typed(data.Buf, static_cast<std::size_t>(data.CursorPos));
    const bool has_new_line = std::cmp_equal(data.BufTextLen, view.text.text().size() + 1) &&
                              typed.ends_with('\n') && typed.size() == view.caret + 1;
    if (has_new_line) {
      const std::size_t start = view.text.start_of(view.text.line_at(view.caret));
      const std::string indent(typed.substr(start, typed.find_first_not_of(" \t", start) - start));
      data.InsertChars(data.CursorPos, indent.c_str());
    }
    if (const std::optional<std::size_t> wanted = std::exchange(view.wanted_caret, std::nullopt)) {
      data.SelectionStart = std::min(static_cast<int>(*wanted), data.BufTextLen);
      data.CursorPos = data.SelectionEnd =
          std::min(static_cast<int>(*wanted + std::exchange(view.wanted_selection, 0)), data.BufTextLen);
    }
    const auto caret = static_cast<std::size_t>(data.CursorPos);
    if (std::exchange(view.caret, caret) != caret) view.revealed = caret;
    return false;
  }
};

/// Returns whether the text has changed. `is_stale` says that something else has changed it since the last
/// frame.
bool draw_field(CodeView& view, const CodeShown& shown, Vec2 size, bool is_stale) {
  const ImGuiID id = ImGui::GetID("##code");
  const bool has_stepped = shown.is_editable && ImGui::GetActiveID() == id && take_history_keys(view, id);
  ImGuiInputTextState* state = ImGui::GetInputTextState(id);
  if (state != nullptr && (is_stale || has_stepped)) state->ReloadUserBufAndKeepSelection();
  // Escape would throw the typing away unasked.
  if (ImGui::GetActiveID() == id && ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::ClearActiveID();
  // SetKeyboardFocusHere acts as Tab does, which in ImGui 1.92.2 cannot enter a field that takes tabs.
  if (std::exchange(view.wants_keys, false)) {
    ImGui::ActivateItemByID(id);
    ImGui::GetCurrentContext()->NavNextActivateFlags = ImGuiActivateFlags_PreferInput;
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) view.wanted_caret.reset();
  const bool is_tabbed = shown.is_editable && state != nullptr && ImGui::GetActiveID() == id &&
                         ImGui::IsKeyPressed(ImGuiKey_Tab);
  // Else Shift+Tab would leave the field.
  if (ImGui::GetActiveID() == id) ImGui::Shortcut(ImGuiMod_Shift | ImGuiKey_Tab, ImGuiInputFlags_Repeat, id);
  Field field{view, static_cast<std::size_t>(ImGui::GetWindowHeight() / ImGui::GetFontSize()),
              is_tabbed && (state->HasSelection() || ImGui::GetIO().KeyShift)};
  const auto follow = [](ImGuiInputTextCallbackData* data) {
    return static_cast<Field*>(data->UserData)->follow(*data) ? 1 : 0;
  };
  std::string typed = view.text.text();
  for (const ImGuiCol slot : {ImGuiCol_Text, ImGuiCol_FrameBg, ImGuiCol_NavCursor})
    ImGui::PushStyleColor(slot, 0U);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im({code_inset, 0}));
  const bool is_typed = ImGui::InputTextMultiline(
      "##code", &typed, im(size),
      ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_CallbackCharFilter |
          ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_NoHorizontalScroll |
          (shown.is_editable ? ImGuiInputTextFlags_AllowTabInput : ImGuiInputTextFlags_ReadOnly),
      follow, &field);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(3);
  name_item("Code");
  view.has_keys = ImGui::GetActiveID() == id;
  if (is_typed) view.text.take(typed, shown.file, ImGui::GetTime());
  return is_typed || has_stepped;
}

/// Where the lines are on this frame.
struct Page {
  const Look& look;
  CodeView& view;
  const CodeShown& shown;
  Vec2 corner{};  // Of the first line's first letter, which may be scrolled out of view.
  double line_height = 0;
  std::size_t first = 0;
  std::size_t end = 0;
  std::map<int, LineMarks> marks{};

  LineMarks marks_of(std::size_t line) const { return found_or(marks, static_cast<int>(line), LineMarks()); }

  Box row_in(const Box& column, std::size_t line) const {
    return {{column.at.x, corner.y + static_cast<double>(line) * line_height}, {column.size.x, line_height}};
  }

  Vec2 place_of(const Pen& pen, std::size_t offset) const {
    const std::size_t line = view.text.line_at(offset);
    const std::string_view before = view.text.line(line).substr(0, offset - view.text.start_of(line));
    return corner + Vec2{pen.measure(before, code_type).x, static_cast<double>(line) * line_height};
  }

  void tint(const Pen& pen, std::size_t line) const {
    const LineMarks known = marks_of(line);
    if (known.is_blamed) pen.fill(row_in(pen.area(), line), faded(look.theme->of(Verdict::ejected), 0.2F));
    if (known.is_stepped) pen.fill(row_in(pen.area(), line), faded(look.theme->accent, 0.3F));
  }

  void draw_matches(const Pen& pen) const {
    const std::vector<std::size_t>& matches = view.text.matches(view.sought);
    for (auto match = std::ranges::lower_bound(matches, view.text.start_of(first));
         match != matches.end() && view.text.line_at(*match) < end; ++match) {
      if (*match - view.text.start_of(view.text.line_at(*match)) > longest_line_drawn) continue;
      const Box place{place_of(pen, *match), {pen.measure(view.sought, code_type).x, line_height}};
      pen.fill(place, faded(look.theme->disagree, 0.3F));
      if (std::cmp_equal(match - matches.begin(), view.match)) pen.outline(place, {look.theme->disagree, 1});
    }
  }

  void draw_line(const Pen& pen, std::size_t line) const {
    const LineMarks known = marks_of(line);
    const bool is_dimmed =
        shown.marks.has_run && shown.marked_text == nullptr && known.runs == 0 && !known.is_blamed;
    const std::vector<CodeSpan>& spans = view.text.spans();
    std::size_t at = view.text.start_of(line);
    const std::size_t stop = at + std::min(view.text.line(line).size(), longest_line_drawn);
    Vec2 place{corner.x, row_in({}, line).at.y};
    for (auto next = std::ranges::upper_bound(spans, at, {}, &CodeSpan::start); at < stop; ++next) {
      const std::size_t until = next == spans.end() ? stop : std::min(next->start, stop);
      const std::string_view part = std::string_view(view.text.text()).substr(at, until - at);
      pen.text(place, part, code_type, colour_of(*look.theme, std::prev(next)->kind, is_dimmed));
      place.x += pen.measure(part, code_type).x;
      at = until;
      if (next == spans.end()) break;
    }
  }

  /// What is far away comes to the middle, and what is near only just into view.
  void reveal(const Pen& pen, std::size_t offset) const {
    const Box room = grown(pen.area(), {-3 * line_height, -line_height});
    const Vec2 place = place_of(pen, std::min(offset, view.text.text().size()));
    const Vec2 way = place - nearest_point({room.at, room.size - Vec2{0, line_height}}, place);
    const bool is_far = std::abs(way.y) > 2 * line_height;
    if (way.x != 0) ImGui::SetScrollX(ImGui::GetScrollX() + static_cast<float>(way.x));
    if (way.y != 0)
      ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>(is_far ? place.y - room.center().y : way.y));
  }

  bool draw_text(bool is_stale) {
    const Box area = free_area();
    const ImRect seen = ImGui::GetCurrentWindow()->InnerRect;
    const Pen pen(look, {vec(seen.Min), vec(seen.GetSize())});
    corner = area.at + Vec2{code_inset, 0};
    const Vec2 size{
        std::max(static_cast<double>(view.text.columns() + 8) * pen.measure("0", code_type).x, area.size.x),
        std::max(static_cast<double>(view.text.line_count() + 2) * line_height, area.size.y)};
    // A window can scroll only once ImGui knows how long it is, which takes a frame.
    const bool is_measured =
        !ImGui::IsWindowAppearing() && ImGui::GetCurrentWindow()->ContentSize.y >= size.y - 1;
    if (is_measured && view.revealed) reveal(pen, *std::exchange(view.revealed, std::nullopt));
    const bool is_changed = draw_field(view, shown, size, is_stale);
    const auto line_under = [&](double y) {
      return std::min(static_cast<std::size_t>(std::max(y - corner.y, 0.0) / line_height),
                      view.text.line_count() - 1);
    };
    first = line_under(pen.area().at.y);
    end = line_under(pen.area().end().y) + 1;
    marks = marks_now(view.text, shown);
    for (std::size_t line = first; line < end; ++line) tint(pen, line);
    if (view.is_finding) draw_matches(pen);
    for (std::size_t line = first; line < end; ++line) draw_line(pen, line);
    return is_changed;
  }

  /// The line under the pointer, if that is on the last widget.
  std::optional<std::size_t> line_pointed_at() const {
    const double line = (ImGui::GetMousePos().y - corner.y) / line_height;
    if (!ImGui::IsItemHovered() || line < 0 || line >= static_cast<double>(end)) return std::nullopt;
    return static_cast<std::size_t>(line);
  }

  /// Returns the number that was clicked, or 0.
  int draw_numbers(const Box& column) const {
    const bool is_clicked = hit_area("Line numbers", column);
    const Pen pen(look, column);
    for (std::size_t line = first; line < end; ++line) {
      const LineMarks known = marks_of(line);
      const std::string number = std::to_string(static_cast<int>(line) + shown.marks.first_line);
      const Box row = row_in(column, line);
      tint(pen, line);
      pen.text({row.end().x - pen.measure(number, code_type).x - pen.scaled(5), row.at.y}, number, code_type,
               known.is_blamed ? look.theme->of(Verdict::ejected)
                               : faded(look.theme->muted, known.runs > 0 ? 1 : 0.65F));
    }
    const std::optional<std::size_t> pointed = line_pointed_at();
    if (pointed) tooltip(marks_of(*pointed).help);
    return is_clicked && pointed ? static_cast<int>(*pointed) + shown.marks.first_line : 0;
  }

  void draw_margin(const Box& column) const {
    hit_area("Values", column);
    const Pen pen(look, column);
    for (std::size_t line = first; line < end; ++line) {
      const LineMarks known = marks_of(line);
      const std::string runs = known.runs > 1 ? fmt::format("{}x ", known.runs) : "";
      const Vec2 at = row_in(column, line).at + Vec2{8, 0} * look.scale;
      const double indent = pen.measure(runs, margin_type).x;
      tint(pen, line);
      pen.text(at, runs, margin_type, look.theme->muted);
      pen.text(at + Vec2{indent, 0}, known.values, margin_type, look.theme->note,
               column.end().x - at.x - indent);
    }
    if (const std::optional<std::size_t> pointed = line_pointed_at()) tooltip(marks_of(*pointed).help);
  }
};

}  // namespace

bool draw_code_buttons(const Look& look, CodeView& view, bool is_editable) {
  if (button(fmt::format("{}###Find", icon::search), "Find  (Ctrl+F)")) view.begin_finding();
  if (!is_editable) return false;
  ImGui::SameLine(0, scaled(look, 3));
  const bool undoes =
      button(fmt::format("{}###Undo typing", icon::undo), "Undo  (Ctrl+Z)", view.text.can_undo());
  ImGui::SameLine(0, scaled(look, 3));
  const bool redoes =
      button(fmt::format("{}###Redo typing", icon::redo), "Redo  (Ctrl+Y)", view.text.can_redo());
  return undoes || redoes ? step_history(view, undoes) : !view.has_keys && take_history_keys(view, 0);
}

CodeInput draw_code(const Look& look, CodeView& view, const CodeShown& shown) {
  const ScopedId id(shown.file.string().c_str());
  const bool is_stale = view.wanted_caret || view.text.text() != shown.text;
  view.text.take(shown.text, shown.file, ImGui::GetTime());
  view.caret = std::min(view.caret, shown.text.size());
  if (const std::optional<int> number = std::exchange(view.wanted_line, std::nullopt)) {
    const auto line = static_cast<std::size_t>(std::max(*number - shown.marks.first_line, 0));
    view.revealed = view.caret = view.text.start_of(std::min(line, view.text.line_count() - 1));
  }
  if (view.is_finding) draw_find_row(look, view);
  const Box area = free_area();
  if (area.size.x < scaled(look, 100) || area.size.y < scaled(look, 20)) return {};

  ImGui::PushFont(look.fonts.mono, code_type.size);
  const std::string last_number =
      std::to_string(shown.marks.first_line + static_cast<int>(view.text.line_count()));
  const double numbers = std::round(ImGui::CalcTextSize(last_number.c_str()).x + scaled(look, 10));
  // Where room is short, the code gets the margin's while it is being typed in.
  const bool has_margin = !shown.marks.lines.empty() && area.size.x > scaled(look, view.has_keys ? 720 : 420);
  const double margin = has_margin ? std::round(std::min<double>(area.size.x * 0.22, scaled(look, 240))) : 0;
  Page page{.look = look, .view = view, .shown = shown, .line_height = ImGui::GetFontSize()};
  CodeInput input;
  ImGui::SetCursorScreenPos(im(area.at + Vec2{numbers, 0}));
  padded_child(
      "text", area.size - Vec2{numbers + margin, 0}, look.theme->canvas, {},
      [&] { input.is_changed = page.draw_text(is_stale); }, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopFont();
  input.clicked_line = page.draw_numbers({area.at, {numbers, area.size.y}});
  if (has_margin) page.draw_margin({{area.end().x - margin, area.at.y}, {margin, area.size.y}});
  return input;
}

}  // namespace tilescope
