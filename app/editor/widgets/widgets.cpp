#include "editor/widgets/widgets.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

namespace tilescope {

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

void text(std::string_view words, Colour colour) {
  if (colour != 0) ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  if (colour != 0) ImGui::PopStyleColor();
}

void wrapped(std::string_view words, Colour colour, ImFont* font) {
  ImGui::PushTextWrapPos();
  ImGui::PushFont(font, 0);
  text(words.substr(0, 4000), colour);
  ImGui::PopFont();
  ImGui::PopTextWrapPos();
}

void one_line(const Look& look, std::string_view words, Colour colour, float width) {
  const std::string shown =
      Pen(look, {}).shortened(words, plain_type, width > 0 ? width : ImGui::GetContentRegionAvail().x);
  text(shown, colour);
  if (shown != words) tooltip(words);
}

void code_box(const Look& look, std::string_view code, double height) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, look.theme->canvas);
  if (ImGui::BeginChild("code", {0, scaled(look, height)}, ImGuiChildFlags_AlwaysUseWindowPadding))
    wrapped(code, look.theme->note, look.fonts.mono);
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
  if (words.empty() ||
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

bool button_if(bool is_enabled, const std::string& label) {
  ImGui::BeginDisabled(!is_enabled);
  const bool pressed = ImGui::Button(label.c_str());
  ImGui::EndDisabled();
  return pressed && is_enabled;
}

bool toggle_button(const Look& look, const std::string& label, bool on, double width) {
  if (on) {
    for (const ImGuiCol slot : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
      ImGui::PushStyleColor(slot, look.theme->accent);
    ImGui::PushStyleColor(ImGuiCol_Text, look.theme->on_accent);
  }
  const bool pressed = ImGui::Button(label.c_str(), im({width, 0}));
  if (on) ImGui::PopStyleColor(4);
  return pressed;
}

bool icon_button(const Look& look, const char* id, const Box& place, const char* icon) {
  if (place.size.x < 1 || place.size.y < 1) return false;
  ImGui::SetCursorScreenPos(im(place.at));
  const bool pressed = ImGui::InvisibleButton(id, im(place.size));
  const Pen pen(look, place);
  if (ImGui::IsItemHovered()) pen.fill(place, look.theme->control_hot, 4);
  pen.centered_text(place.center(), icon, {13},
                    ImGui::IsItemHovered() ? look.theme->text : look.theme->muted);
  return pressed;
}

bool list_row(const Look& look, int id, std::string_view name, bool selected, std::string_view detail,
              Colour detail_colour) {
  const Box place{vec(ImGui::GetCursorScreenPos()),
                  {ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()}};
  ImGui::PushID(id);
  const bool pressed = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_AllowDoubleClick);
  ImGui::PopID();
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

bool number_field(const Look& look, const char* caption, double& value) {
  return ImGui::InputDouble(captioned(look, caption).c_str(), &value, 0, 0, "%.12g") && std::isfinite(value);
}

bool pair_field(const Look& look, const char* caption, Vec2& value) {
  std::array numbers{value.x, value.y};
  const bool changed = ImGui::InputScalarN(captioned(look, caption).c_str(), ImGuiDataType_Double,
                                           numbers.data(), 2, nullptr, nullptr, "%.12g");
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
  for (std::size_t at = 0; (at = preview.find("##", at)) != std::string::npos;) preview.insert(++at, " ");
  if (!ImGui::BeginCombo(captioned(look, caption).c_str(), preview.c_str(), ImGuiComboFlags_HeightLarge))
    return false;
  const std::size_t before = chosen;
  float widest = 0;
  for (std::size_t index = 0; index < names.size(); ++index) {
    widest = std::max(
        widest, std::min(ImGui::CalcTextSize(names[index].c_str()).x + scaled(look, 16), scaled(look, 400)));
    if (list_row(look, static_cast<int>(index), names[index], index == before)) chosen = index;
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
    if (index > 0) ImGui::SameLine();
    ImGui::BeginDisabled(index == 0 && first == Enter::disabled);
    if (toggle_button(look, fmt::format("  {}  ", labels[index]), index == 0 && first != Enter::does_nothing))
      pressed = index;
    ImGui::EndDisabled();
  }
  return pressed;
}

}  // namespace tilescope
