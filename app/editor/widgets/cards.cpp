#include "editor/widgets/cards.hpp"

namespace tilescope {

Box CardGrid::place(std::size_t index) const {
  const std::size_t row = index / columns;
  return {corner + Vec2{static_cast<double>(index % columns) * (card.x + gap),
                        static_cast<double>(row) * (card.y + gap)},
          card};
}

void CardGrid::end() const {
  if (count == 0) return;
  ImGui::NewLine();
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::Dummy(im({1, place(count - 1).end().y - corner.y}));
}

CardGrid card_grid(const Look& look, Vec2 least_card, std::size_t count) {
  const double gap = scaled(look, 6);
  const double width = std::max<double>(ImGui::GetContentRegionAvail().x, 1) + gap;
  const double columns = std::max(std::floor(width / (least_card.x * look.scale + gap)), 1.0);
  return {.corner = vec(ImGui::GetCursorScreenPos()),
          .card = {std::floor(width / columns - gap), least_card.y * look.scale},
          .gap = gap,
          .columns = static_cast<std::size_t>(columns),
          .count = count};
}

bool card(const Look& look, const char* id, const Box& place, bool selected) {
  ImGui::SetCursorScreenPos(im(place.at));
  const bool pressed = ImGui::InvisibleButton(id, im({std::max(place.size.x, 1.0), place.size.y}));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(place.at), im(place.end()),
                     ImGui::IsItemHovered() ? look.theme->control_hot : look.theme->control, scaled(look, 6));
  if (selected)
    list.AddRect(im(place.at), im(place.end()), look.theme->accent, scaled(look, 6), ImDrawFlags_None,
                 scaled(look, 2));
  return pressed;
}

}  // namespace tilescope
