#include "editor/widgets/named_places.hpp"

#include <imgui_internal.h>

#include "base/text.hpp"

namespace tilescope {
namespace {

std::string words_in(std::string_view label) {
  const std::size_t id = std::min(label.find("##"), label.size());
  std::string words;
  for (const std::string_view character : characters_of(label.substr(0, id))) {
    const bool is_icon = character.front() == '\xEF';
    if (!is_icon) words += character;
  }
  if (trimmed(words).empty()) words = label.substr(std::min(label.find_first_not_of('#', id), label.size()));
  return std::string(trimmed(words));
}

}  // namespace

void gather_places_in(std::vector<NamedPlace>& places) {
  places.clear();
  ImGui::GetIO().UserData = &places;
}

void name_item(std::string_view label, const std::optional<Box>& world) {
  auto* places = static_cast<std::vector<NamedPlace>*>(ImGui::GetIO().UserData);
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  ImRect seen = ImGui::GetCurrentContext()->LastItemData.Rect;
  seen.ClipWithFull(window.ClipRect);
  if (places == nullptr || window.Hidden || window.SkipItems || seen.GetArea() <= 0) return;
  places->push_back({words_in(label), {vec(seen.Min), vec(seen.GetSize())}, world});
}

}  // namespace tilescope
