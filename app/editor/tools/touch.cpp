#include "editor/tools/touch.hpp"

#include <imgui_internal.h>

#include <utility>

#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

void pinch(OpenScene& open, const std::vector<Vec2>& before, const std::vector<Vec2>& now) {
  // The first finger may have taken hold of the box, or begun a stroke.
  if (std::exchange(open.tools.drag, std::nullopt)) open.document.cancel_gesture();
  ImGui::ClearActiveID();
  const Vec2 from = (before[0] + before[1]) / 2;
  for (std::size_t canvas = 0; canvas < open.view.canvases.size() && before != now; ++canvas) {
    if (!holds(open.view.canvases[canvas].screen, from)) continue;
    zoom_at(open, open.viewport(canvas).to_world(from),
            std::max(length(now[0] - now[1]), 1.0) / std::max(length(before[0] - before[1]), 1.0));
    Camera& camera = open.view.camera;
    camera.center = camera.center + (from - (now[0] + now[1]) / 2) / camera.zoom;
  }
}

/// The innermost one under the finger that can scroll in the way that it has gone. It may be null.
ImGuiWindow* window_to_scroll(Vec2 gone) {
  const Axis axis = std::abs(gone.x) > std::abs(gone.y) ? Axis::x : Axis::y;
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  for (ImGuiWindow* window = context.HoveredWindow; window != nullptr; window = window->ParentWindow) {
    const bool is_on_bar = context.ActiveId == ImGui::GetWindowScrollbarID(window, ImGuiAxis_Y);
    const bool can_scroll =
        vec(window->ScrollMax)[axis] > 0 && (axis == Axis::x ? window->ScrollbarX : window->ScrollbarY);
    if (can_scroll) return is_on_bar ? nullptr : window;
    if ((window->Flags & ImGuiWindowFlags_Popup) != 0) break;
  }
  return nullptr;
}

void swipe(Touches& touches) {
  const ImGuiIO& io = ImGui::GetIO();
  constexpr float least_swipe = 8;
  if (io.MouseSource != ImGuiMouseSource_TouchScreen ||
      !ImGui::IsMouseDragging(ImGuiMouseButton_Left, least_swipe)) {
    touches.scrolled = 0;
    return;
  }
  const Vec2 gone = vec(ImGui::GetMouseDragDelta());
  const bool begins = touches.scrolled == 0;
  ImGuiWindow* window = begins ? window_to_scroll(gone) : ImGui::FindWindowByID(touches.scrolled);
  if (window == nullptr) return;
  touches.scrolled = window->ID;
  // What the finger came down on is not clicked.
  ImGui::ClearActiveID();
  const Vec2 scroll = vec(window->Scroll) - (begins ? gone : vec(io.MouseDelta));
  ImGui::SetScrollX(window, static_cast<float>(scroll.x));
  ImGui::SetScrollY(window, static_cast<float>(scroll.y));
}

}  // namespace

std::vector<Vec2> Touches::places() const {
  std::vector<Vec2> all;
  all.reserve(fingers.size());
  for (const auto& [id, place] : fingers) all.push_back(place);
  return all;
}

void take_touches(Touches& touches, OpenScene& open) {
  const std::vector<Vec2> now = touches.places();
  const std::vector<Vec2> before = std::exchange(touches.before, now);
  // While the box is driven, a second finger is on another key.
  if (now.size() == 2 && !open.playback.is_driving())
    return pinch(open, before.size() == 2 ? before : now, now);
  if (!open.tools.drag) swipe(touches);
}

}  // namespace tilescope
