// What differs between the versions of Dear ImGui 1.92 that the platforms have.
#pragma once

#include <imgui.h>

namespace tilescope {

#if IMGUI_VERSION_NUM >= 19280
inline constexpr ImGuiInputTextFlags word_wrap = ImGuiInputTextFlags_WordWrap;
inline constexpr ImGuiCol ticked_checkbox_colour = ImGuiCol_CheckboxSelectedBg;

inline ImDrawCallback reset_render_state() {
  return ImGui::GetPlatformIO().DrawCallback_ResetRenderState;
}
#else
inline constexpr ImGuiInputTextFlags word_wrap = 0;
inline constexpr ImGuiCol ticked_checkbox_colour = ImGuiCol_FrameBg;

inline ImDrawCallback reset_render_state() {
  return ImDrawCallback_ResetRenderState;
}
#endif

}  // namespace tilescope
