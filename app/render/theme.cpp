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

constexpr Theme make_theme(bool is_light) {
  const auto pick = [is_light](unsigned dark, unsigned light) { return rgb(is_light ? light : dark); };
  return {.window = pick(0x0e1116, 0xdfe3ea),
          .panel = pick(0x191d25, 0xf6f7f9),
          .control = pick(0x272d39, 0xe3e7ee),
          .control_hot = pick(0x353d4d, 0xd0d7e2),
          .border = pick(0x323947, 0xc6cdd9),
          .text = pick(0xe6e9ef, 0x1b2230),
          .muted = pick(0x98a2b3, 0x596579),
          .accent = pick(0x5aa2ff, 0x1667d9),
          .on_accent = pick(0x0b1220, 0xffffff),
          .canvas = pick(0x151a22, 0xffffff),
          .outside = pick(0x0e1116, 0xeceff4),
          .grid = is_light ? rgb(0x3a4a66, 36) : rgb(0x8fa0bd, 34),
          .wall = pick(0x364154, 0xc3ccdb),
          .face = pick(0x8797b3, 0x55637c),
          .one_way = pick(0xd2a76a, 0xa5681a),
          .unknown = pick(0xb08ad6, 0x7d45b8),
          .solid = pick(0x62b8b0, 0x23807a),
          .bits = pick(0xa3b3cf, 0x4a5872),
          .overridden = pick(0xff9f43, 0xd45500),
          .start = pick(0xc3cad6, 0x4a5568),
          .target = pick(0xf2cc60, 0x9a6b00),
          .visited = pick(0x6f9fe0, 0x2f6fd0),
          .candidate = pick(0x4fd6e0, 0x007f8c),
          .chosen = pick(0xffffff, 0x111827),
          .push = pick(0xff8f4d, 0xcc4b00),
          .centers = pick(0xd7a0ff, 0x8534cc),
          .pass = pick(0x7fb4ff, 0x1f5fc4),
          .area = pick(0xff8fc7, 0xc4277d),
          .path = pick(0x4fd6e0, 0x007f8c),
          .normal = pick(0xff8fc7, 0xc4277d),
          .note = pick(0xc5e478, 0x4f7500),
          .disagree = pick(0xf2cc60, 0x9a6b00),
          .lanes = {pick(0x5aa2ff, 0x1667d9), pick(0xff9f6b, 0xc8500f), pick(0x4fd6c0, 0x00846f),
                    pick(0xd7a0ff, 0x8534cc), pick(0xf2cc60, 0x9a6b00), pick(0xff8fc7, 0xc4277d)},
          .is_light = is_light};
}

}  // namespace

constexpr Theme dark_theme = make_theme(false);
constexpr Theme light_theme = make_theme(true);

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
