// The tour's card, above the lanes. It covers nothing, so the whole editor works meanwhile.
#include "editor/panels/panels.hpp"

namespace tilescope {
namespace {

void draw_tour_buttons(const Look& look, Actions& actions, TourStep& step) {
  const TourStepInfo& info = row_of(tour_step_infos, step);
  const auto offer = [&](ActionId action, std::string_view label, bool is_main) {
    offer_action(look, actions, action, std::string(label), is_main);
    ImGui::SameLine();
  };
  if (step == TourStep::own_game) {
    offer(ActionId::open_level, "Open my level", true);
    offer(ActionId::try_solver, "Try my solver", true);
    offer(ActionId::follow_game, "Follow my game", true);
    offer(ActionId::examples, "More examples", false);
    return offer(ActionId::end_tour, "Done", false);
  }
  if (info.action != ActionId::none) offer(info.action, info.button, true);
  const auto go_by = [&](int steps) { step = static_cast<TourStep>(static_cast<int>(step) + steps); };
  const bool is_first = step == TourStep::fault;
  if (toggle_button(look, "Next", info.action == ActionId::none)) go_by(1);
  ImGui::SameLine();
  if (!is_first && button("Back")) go_by(-1);
  if (!is_first) ImGui::SameLine();
  offer(ActionId::end_tour, "Skip the tour", false);
}

}  // namespace

void draw_tour(const Look& look, Actions& actions, TourStep& step) {
  const TourStepInfo& info = row_of(tour_step_infos, step);
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, scaled(look, 6));
  padded_child("tour", {}, faded(look.theme->accent, 0.16F), Vec2{12, 8} * look.scale, [&] {
    wrapped(info.title, 0, look.fonts.bold);
    ImGui::SameLine(0, scaled(look, 10));
    text(fmt::format("{} of {}", static_cast<int>(step) + 1, tour_step_infos.size()), look.theme->muted);
    wrapped(info.text);
    draw_tour_buttons(look, actions, step);
  });
  ImGui::PopStyleVar();
}

}  // namespace tilescope
