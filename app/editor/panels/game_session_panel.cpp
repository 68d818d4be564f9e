// The user's game in the Problems tab: starting it, and what exploring it has found.
#include "editor/panels/canvas_parts.hpp"
#include "editor/panels/problems_panel.hpp"

namespace tilescope {
namespace {

using Activity = GameSession::Activity;

void draw_scene_choice(GameSession& game, const Look& look) {
  if (!game.spec.command.empty()) return;
  NamedValues<std::string> scenes{{"The main scene", ""}};
  const auto add = [&](const std::string& path) {
    scenes.emplace_back(path.substr(path.starts_with("res://") ? 6 : 0), path);
  };
  for (const std::string& level : game.news().levels.value_or(std::vector<std::string>())) add(level);
  if (std::ranges::count(scenes, game.spec.scene, &NamedValues<std::string>::value_type::second) == 0)
    add(game.spec.scene);
  value_field(look, "Start in", scenes, game.spec.scene);
}

void draw_game_buttons(GameSession& game, const Look& look, Actions& actions) {
  const GameSession::News& news = game.news();
  if (game.activity() == Activity::none) {
    draw_scene_choice(game, look);
    action_button(look, actions, ActionId::explore_game, fmt::format("{} Explore", icon::search), 6);
    return action_button(look, actions, ActionId::play_game, fmt::format("{} Play", icon::gamepad));
  }
  action_button(look, actions, ActionId::stop_game, "Stop", 8);
  if (game.activity() == Activity::exploring && news.stage.empty())
    return ImGui::ProgressBar(static_cast<float>(std::min(news.progress, 1.0)));
  one_line(look, news.stage.empty() ? "Play in the game's window." : news.stage + "...", look.theme->muted);
}

void draw_coverage_key(const Look& look) {
  constexpr std::array words{"not played", "put there", "reached"};
  for (const Floor::Visit visit : {Floor::Visit::reached, Floor::Visit::placed, Floor::Visit::never}) {
    if (visit != Floor::Visit::reached) ImGui::SameLine(0, scaled(look, 14));
    text(fmt::format("{} {}", icon::wall, words[static_cast<std::size_t>(visit)]),
         colour_of(*look.theme, visit));
  }
}

void draw_exploration(const ProblemsPanel& panel) {
  const Look& look = panel.look;
  const GameSession& game = *panel.game;
  const Exploration& found = *game.news().exploration;
  if (found.coverage.empty() && found.problems.empty()) return;
  wrapped(fmt::format("{} in {}", open_count_words(panel, ProblemSource::game),
                      counted(static_cast<std::uint64_t>(found.frames), "frame")),
          0, look.fonts.bold);
  if (game.activity() == Activity::none && !found.doubt.empty()) warning_text(look, found.doubt);
  draw_cards(panel, ProblemSource::game, 0, &game.baseline());
  for (const LevelCoverage& level : found.coverage) wrapped(printable(coverage_sentence(level)));
  draw_coverage_key(look);
  for (const std::string& remark : found.remarks) muted_text(look, printable(remark));
}

}  // namespace

void draw_game_section(const ProblemsPanel& panel) {
  const Look& look = panel.look;
  GameSession& game = *panel.game;
  const GameSession::News& news = game.news();
  wrapped(printable(game.spec.folder.filename().string()), 0, look.fonts.bold);
  tooltip(game.spec.folder.string());
  draw_game_buttons(game, look, panel.actions);
  if (game.is_replaying()) muted_text(look, "Replaying in the game as it is now...");
  if (!news.failure.empty()) warning_text(look, capitalised(news.failure));
  if (news.lacks_godot) action_button(look, panel.actions, ActionId::choose_godot, "Choose Godot...");
  draw_replay_result(game, look, "");
  if (news.exploration) return draw_exploration(panel);
  if (news.log.empty() && news.failure.empty())
    muted_text(look,
               "Explore plays your game for you, and lists what to change. It leaves your files alone.");
}

}  // namespace tilescope
