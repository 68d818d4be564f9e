#include "editor/widgets/widgets.hpp"

#include <imgui_stdlib.h>

namespace tilescope {

void child(const char* id, Vec2 size, const std::function<void()>& draw) {
  if (ImGui::BeginChild(id, im(size))) draw();
  ImGui::EndChild();
}

void popup(const char* id, bool opens, const std::function<void()>& draw) {
  if (opens) ImGui::OpenPopup(id);
  if (!ImGui::BeginPopup(id)) return;
  draw();
  ImGui::EndPopup();
}

void padded_child(const char* id, Vec2 size, Colour background, Vec2 padding,
                  const std::function<void()>& draw, ImGuiWindowFlags flags) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  const ImGuiChildFlags sizing = size.y == 0 ? ImGuiChildFlags_AutoResizeY : 0;
  const bool shown = ImGui::BeginChild(id, im(size), sizing | ImGuiChildFlags_AlwaysUseWindowPadding, flags);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (shown) draw();
  ImGui::EndChild();
}

void draw_rows(std::size_t count, const std::function<void(std::size_t)>& draw) {
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(count)); clipper.Step();) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw(static_cast<std::size_t>(row));
  }
}

void draw_list(const Look& look, const char* id, std::size_t count, float most_rows,
               const std::function<void(std::size_t)>& draw) {
  const float height = std::min(static_cast<float>(count), most_rows) * ImGui::GetTextLineHeightWithSpacing();
  if (ImGui::BeginChild(id, {0, height + scaled(look, 2)}, ImGuiChildFlags_FrameStyle))
    draw_rows(count, draw);
  ImGui::EndChild();
}

void draw_card_grid(const Look& look, Vec2 least_card, std::size_t count,
                    const std::function<void(std::size_t, const Box&)>& draw) {
  if (count == 0) return;
  const double gap = scaled(look, 6);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const double width = std::max<double>(ImGui::GetContentRegionAvail().x, 1) + gap;
  const double columns = std::max(std::floor(width / (least_card.x * look.scale + gap)), 1.0);
  Box place{corner, {std::floor(width / columns - gap), least_card.y * look.scale}};
  for (std::size_t index = 0; index < count; ++index) {
    const auto number = static_cast<double>(index);
    place.at = corner + Vec2{std::fmod(number, columns) * (place.size.x + gap),
                             std::floor(number / columns) * (place.size.y + gap)};
    draw(index, place);
  }
  // The grid takes its room from the layout.
  ImGui::NewLine();
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::Dummy(im({1, place.end().y - corner.y}));
}

bool card(const Look& look, const char* id, const Box& place, bool selected) {
  const bool pressed = hit_area(id, {place.at, {std::max(place.size.x, 1.0), place.size.y}});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(place.at), im(place.end()),
                     ImGui::IsItemHovered() ? look.theme->control_hot : look.theme->control, scaled(look, 6));
  if (selected)
    list.AddRect(im(place.at), im(place.end()), look.theme->accent, scaled(look, 6), ImDrawFlags_None,
                 scaled(look, 2));
  return pressed;
}

void text(std::string_view words, Colour colour) {
  if (colour != 0) ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  if (colour != 0) ImGui::PopStyleColor();
}

void wrapped(std::string_view words, Colour colour, ImFont* font) {
  ImGui::PushTextWrapPos();
  ImGui::PushFont(font, 0);
  text(broken_at_spaces(words.substr(0, 4000), *ImGui::GetFont(), ImGui::GetFontSize(), free_area().size.x),
       colour);
  ImGui::PopFont();
  ImGui::PopTextWrapPos();
}

void muted_text(const Look& look, std::string_view words) {
  wrapped(words, look.theme->muted);
}

void warning_text(const Look& look, std::string_view words) {
  wrapped(words, look.theme->disagree);
}

void one_line(const Look& look, std::string_view words, Colour colour, float width) {
  const std::string shown =
      Pen(look, {}).shortened(words, plain_type, width > 0 ? width : ImGui::GetContentRegionAvail().x);
  text(shown, colour);
  if (shown != words) tooltip(words);
}

void code_box(const Look& look, std::string_view code, double height) {
  padded_child("code", {0, scaled(look, height)}, look.theme->canvas, vec(ImGui::GetStyle().WindowPadding),
               [&] { wrapped(code, look.theme->note, look.fonts.mono); });
}

void tooltip(std::string_view words) {
  // A finger leaves the pointer where it was lifted.
  if (words.empty() || ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen ||
      !ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip | ImGuiHoveredFlags_AllowWhenDisabled) ||
      !ImGui::BeginTooltip())
    return;
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
  text(words.substr(0, 2000));
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void heading(const Look& look, const char* title) {
  ImGui::PushStyleColor(ImGuiCol_Text, look.theme->muted);
  ImGui::SeparatorText(title);
  ImGui::PopStyleColor();
}

bool unfolded(const std::string& label, const char* id) {
  const bool is_open =
      ImGui::TreeNodeEx(fmt::format("{}###{}", label, id).c_str(),
                        ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
  name_item(label);
  return is_open;
}

void beside_if_room(const Look& look, std::string_view label, double gap) {
  const float width = ImGui::CalcTextSize(label.data(), label.data() + label.size(), true).x +
                      2 * ImGui::GetStyle().FramePadding.x;
  if (ImGui::GetItemRectMax().x + scaled(look, gap) + width <= free_area().end().x)
    ImGui::SameLine(0, scaled(look, gap));
}

void tab(const std::string& title, bool is_wanted, const std::function<void()>& draw) {
  const bool is_open =
      ImGui::BeginTabItem(title.c_str(), nullptr, is_wanted ? ImGuiTabItemFlags_SetSelected : 0);
  name_item(title.substr(0, title.find_first_of(" #")) + " tab");
  if (!is_open) return;
  child("page", {}, draw);
  ImGui::EndTabItem();
}

void menu(const char* title, const std::function<void()>& draw, bool is_enabled) {
  if (ImGui::BeginMenu(title, is_enabled)) {
    draw();
    ImGui::EndMenu();
  }
  name_item(title);
}

bool menu_item(const std::string& label, const std::string& keys, bool is_on, bool is_enabled) {
  const bool pressed = ImGui::MenuItem(label.c_str(), keys.c_str(), is_on, is_enabled);
  name_item(label);
  return pressed;
}

bool button(const std::string& label, std::string_view help, bool is_enabled) {
  ImGui::BeginDisabled(!is_enabled);
  const bool pressed = ImGui::Button(label.c_str());
  name_item(label);
  ImGui::EndDisabled();
  tooltip(help);
  return pressed && is_enabled;
}

bool toggle_button(const Look& look, const std::string& label, bool on, bool is_enabled, double width) {
  if (on) {
    for (const ImGuiCol slot : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
      ImGui::PushStyleColor(slot, look.theme->accent);
    ImGui::PushStyleColor(ImGuiCol_Text, look.theme->on_accent);
  }
  ImGui::BeginDisabled(!is_enabled);
  const bool pressed = ImGui::Button(label.c_str(), im({width, 0}));
  name_item(label);
  ImGui::EndDisabled();
  if (on) ImGui::PopStyleColor(4);
  return pressed;
}

bool checkbox(const char* label, bool& value, std::string_view help) {
  const bool changed = ImGui::Checkbox(label, &value);
  name_item(label);
  tooltip(help);
  return changed;
}

bool hit_area(const char* id, const Box& place, ImGuiButtonFlags buttons) {
  ImGui::SetCursorScreenPos(im(place.at));
  const bool pressed = ImGui::InvisibleButton(id, im(place.size), buttons);
  name_item(id);
  return pressed;
}

bool icon_button(const Look& look, const char* id, const Box& place, const char* icon) {
  if (place.size.x < 1 || place.size.y < 1) return false;
  const bool pressed = hit_area(id, place);
  const Pen pen(look, place);
  if (ImGui::IsItemHovered()) pen.fill(place, look.theme->control_hot, 4);
  pen.centered_text(place.center(), icon, {13},
                    ImGui::IsItemHovered() ? look.theme->text : look.theme->muted);
  return pressed;
}

bool list_row(const Look& look, std::size_t id, std::string_view name, bool selected, std::string_view detail,
              Colour detail_colour) {
  const Box place{vec(ImGui::GetCursorScreenPos()),
                  {ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()}};
  const ScopedId scope(id);
  const bool pressed = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_AllowDoubleClick);
  name_item(name);
  const Pen pen(look, grown(place, {2, 2}));
  const double inset = pen.scaled(4);
  const double detail_width = pen.measure(detail, plain_type).x + inset;
  pen.text(place.at + Vec2{inset, 0}, name, plain_type, pen.theme().text,
           place.size.x - detail_width - 2 * inset);
  pen.text({place.end().x - detail_width, place.at.y}, detail, plain_type,
           detail_colour != 0 ? detail_colour : pen.theme().muted);
  return pressed;
}

std::string captioned(const Look& look, const char* caption) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(caption, look.theme->muted);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + scaled(look, 72)));
  ImGui::SetNextItemWidth(-FLT_MIN);
  return std::string("##") + caption;
}

bool number_field(const Look& look, const char* caption, double& value, std::string_view help) {
  const bool changed = ImGui::InputDouble(captioned(look, caption).c_str(), &value, 0, 0, "%.12g");
  tooltip(help);
  return changed && std::isfinite(value);
}

bool pair_field(const Look& look, const char* caption, Vec2& value, std::string_view help) {
  std::array numbers{value.x, value.y};
  const bool changed = ImGui::InputScalarN(captioned(look, caption).c_str(), ImGuiDataType_Double,
                                           numbers.data(), 2, nullptr, nullptr, "%.12g");
  tooltip(help);
  value = {numbers[0], numbers[1]};
  return changed && is_finite(value);
}

bool count_field(const Look& look, const char* caption, std::span<Index> values) {
  ImGui::InputScalarN(captioned(look, caption).c_str(), ImGuiDataType_S64, values.data(),
                      static_cast<int>(values.size()));
  return ImGui::IsItemDeactivatedAfterEdit();
}

bool name_field(const Look& look, const char* caption, std::string& value, const char* hint) {
  ImGui::InputTextWithHint(captioned(look, caption).c_str(), hint, &value);
  return ImGui::IsItemDeactivatedAfterEdit();
}

bool choice_field(const Look& look, const char* caption, const std::vector<std::string>& names,
                  std::size_t& chosen) {
  std::string preview = chosen < names.size() ? names[chosen] : "";
  for (std::size_t at = 0; (at = preview.find("##", at)) != std::string::npos;) preview.insert(++at, 1, ' ');
  if (!ImGui::BeginCombo(captioned(look, caption).c_str(), preview.c_str(), ImGuiComboFlags_HeightLarge)) {
    name_item(caption);
    return false;
  }
  const std::size_t before = chosen;
  float widest = 0;
  for (std::size_t index = 0; index < names.size(); ++index) {
    widest = std::max(
        widest, std::min(ImGui::CalcTextSize(names[index].c_str()).x + scaled(look, 16), scaled(look, 400)));
    if (list_row(look, index, names[index], index == before)) chosen = index;
  }
  ImGui::Dummy({widest, 0});
  ImGui::EndCombo();
  return chosen != before;
}

std::optional<std::size_t> dialog_buttons(const Look& look, const std::vector<std::string>& labels,
                                          Enter first) {
  ImGui::Spacing();
  std::optional<std::size_t> pressed;
  const bool listening =
      ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows | ImGuiFocusedFlags_NoPopupHierarchy) &&
      !ImGui::IsWindowAppearing();
  if (listening && first == Enter::presses_it &&
      (ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false)))
    pressed = 0;
  if (listening && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) pressed = labels.size() - 1;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const std::string label = fmt::format("  {}  ", labels[index]);
    if (index > 0) beside_if_room(look, label);
    if (toggle_button(look, label, index == 0 && first != Enter::does_nothing,
                      index > 0 || first != Enter::disabled))
      pressed = index;
  }
  return pressed;
}

}  // namespace tilescope
