// The game's own values, in the Why panel.
#include "editor/panels/panels.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {

void draw_game_values(OpenScene& open, const Look& look) {
  constexpr std::size_t most_listed = 100;
  constexpr std::size_t most_plotted = 4;
  const LoggedMove* logged = logged_move(*open.selected_box(), open.frame_number() - 1);
  if (logged == nullptr) return;
  std::vector<GameValue> values = values_of(*logged);
  values.resize(std::min(values.size(), most_listed));
  // So that its plot can be switched off.
  for (const std::string& name : open.view.plotted) {
    if (std::ranges::count(values, name, &GameValue::name) == 0) values.push_back({name, "not logged"});
  }
  if (values.empty()) return;
  heading(look, "The game's values");
  std::vector<std::string>& plotted = open.view.plotted;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const GameValue& value = values[index];
    const auto place = std::ranges::find(plotted, value.name);
    const bool is_plotted = place != plotted.end();
    const Colour colour = is_plotted ? look.theme->of_lane(static_cast<std::size_t>(place - plotted.begin()))
                                     : look.theme->text;
    const std::string words = printable(value.text);
    const std::string fitting =
        Pen(look, {}).shortened(words, plain_type, ImGui::GetContentRegionAvail().x * 0.6);
    const bool pressed = list_row(look, index, printable(value.name), is_plotted, fitting, colour);
    tooltip(is_plotted     ? "Click to stop plotting it."
            : value.number ? "Click to plot it on the timeline."
                           : words);
    if (pressed && is_plotted) plotted.erase(place);
    if (pressed && !is_plotted && value.number) plotted.push_back(value.name);
    if (plotted.size() > most_plotted) plotted.erase(plotted.begin());
  }
}

}  // namespace tilescope
