#include "render/theme.hpp"

#include "render/imgui_versions.hpp"
#include "render/verdict_style.hpp"

namespace tilescope {
namespace {

void apply_colours(const Theme& theme, ImGuiStyle& style) {
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(theme.text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(theme.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set(theme.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TableRowBg, ImGuiCol_BorderShadow});
  set(theme.border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight,
                     ImGuiCol_TableBorderStrong, ImGuiCol_ScrollbarGrab});
  set(theme.control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TabSelected, ImGuiCol_TableHeaderBg,
                      ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ticked_checkbox_colour});
  set(theme.control_hot, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                          ImGuiCol_TabHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrabHovered});
  set(faded(theme.accent, 0.28F),
      {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
  set(theme.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                     ImGuiCol_TabSelectedOverline, ImGuiCol_PlotHistogram, ImGuiCol_SeparatorHovered,
                     ImGuiCol_SeparatorActive, ImGuiCol_NavCursor, ImGuiCol_TextLink});
  set(faded(theme.text, 0.04F), {ImGuiCol_TableRowBgAlt});
  set(rgb(0x000000, 110), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

const Theme& dark_theme() {
  static constexpr Theme theme{
      .window = rgb(0x0e1116),
      .panel = rgb(0x191d25),
      .control = rgb(0x272d39),
      .control_hot = rgb(0x353d4d),
      .border = rgb(0x323947),
      .text = rgb(0xe6e9ef),
      .muted = rgb(0x98a2b3),
      .accent = rgb(0x5aa2ff),
      .on_accent = rgb(0x0b1220),
      .canvas = rgb(0x151a22),
      .outside = rgb(0x0e1116),
      .grid = rgb(0x8fa0bd, 34),
      .wall = rgb(0x364154),
      .face = rgb(0x8797b3),
      .one_way = rgb(0xd2a76a),
      .unknown = rgb(0xb08ad6),
      .solid = rgb(0x62b8b0),
      .bits = rgb(0xa3b3cf),
      .overridden = rgb(0xff9f43),
      .start = rgb(0xc3cad6),
      .target = rgb(0xf2cc60),
      .visited = rgb(0x6f9fe0),
      .candidate = rgb(0x4fd6e0),
      .chosen = rgb(0xffffff),
      .push = rgb(0xff8f4d),
      .centers = rgb(0xd7a0ff),
      .pass = rgb(0x7fb4ff),
      .area = rgb(0xff8fc7),
      .path = rgb(0x4fd6e0),
      .normal = rgb(0xff8fc7),
      .note = rgb(0xc5e478),
      .disagree = rgb(0xf2cc60),
      .lanes = {rgb(0x5aa2ff), rgb(0xff9f6b), rgb(0x4fd6c0), rgb(0xd7a0ff), rgb(0xf2cc60), rgb(0xff8fc7)},
      .is_light = false};
  return theme;
}

const Theme& light_theme() {
  static constexpr Theme theme{
      .window = rgb(0xdfe3ea),
      .panel = rgb(0xf6f7f9),
      .control = rgb(0xe3e7ee),
      .control_hot = rgb(0xd0d7e2),
      .border = rgb(0xc6cdd9),
      .text = rgb(0x1b2230),
      .muted = rgb(0x596579),
      .accent = rgb(0x1667d9),
      .on_accent = rgb(0xffffff),
      .canvas = rgb(0xffffff),
      .outside = rgb(0xeceff4),
      .grid = rgb(0x3a4a66, 36),
      .wall = rgb(0xc3ccdb),
      .face = rgb(0x55637c),
      .one_way = rgb(0xa5681a),
      .unknown = rgb(0x7d45b8),
      .solid = rgb(0x23807a),
      .bits = rgb(0x4a5872),
      .overridden = rgb(0xd45500),
      .start = rgb(0x4a5568),
      .target = rgb(0x9a6b00),
      .visited = rgb(0x2f6fd0),
      .candidate = rgb(0x007f8c),
      .chosen = rgb(0x111827),
      .push = rgb(0xcc4b00),
      .centers = rgb(0x8534cc),
      .pass = rgb(0x1f5fc4),
      .area = rgb(0xc4277d),
      .path = rgb(0x007f8c),
      .normal = rgb(0xc4277d),
      .note = rgb(0x4f7500),
      .disagree = rgb(0x9a6b00),
      .lanes = {rgb(0x1667d9), rgb(0xc8500f), rgb(0x00846f), rgb(0x8534cc), rgb(0x9a6b00), rgb(0xc4277d)},
      .is_light = true};
  return theme;
}

Colour Theme::of(Verdict verdict) const {
  return is_light ? style_of(verdict).on_light : style_of(verdict).on_dark;
}

Colour faded(Colour colour, float opacity) {
  const auto alpha = static_cast<unsigned>(static_cast<float>(colour >> IM_COL32_A_SHIFT) * opacity);
  return (colour & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

void apply_theme(const Theme& theme, float scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {5, 4};
  style.CellPadding = {5, 3};
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.PopupRounding = style.WindowRounding = 6;
  style.ScrollbarSize = 11;
  style.TabBarOverlineSize = 2;
  style.SeparatorTextBorderSize = 1;
  style.SeparatorTextPadding = {0, 3};
  style.DisabledAlpha = 0.4F;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = 16;
  style.FontScaleDpi = scale;
  apply_colours(theme, style);
  ImGui::GetStyle() = style;
}

}  // namespace tilescope
