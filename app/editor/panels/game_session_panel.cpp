// The top of the Game tab: starting the user's game, and what exploring it has found.
#include "editor/panels/canvas_parts.hpp"
#include "editor/panels/problem_card.hpp"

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

void draw_replay_result(const GameSession& game, const Look& look, const std::string& key) {
  const auto found = game.news().replayed.find(key);
  if (found == game.news().replayed.end()) return;
  if (found->second.outcome == ReplayResult::Outcome::is_gone)
    return wrapped(fmt::format("{} It did not occur in the replay.", icon::check),
                   look.theme->of(Verdict::ok));
  warning_text(look, found->second.words);
}

void draw_explored(GameSession& game, OpenScene& open, const Look& look, Actions& actions,
                   std::size_t index) {
  const ExploredProblem& explored = game.news().exploration->problems[index];
  const Problem& problem = explored.found.problem;
  const std::string key = key_of(problem);
  const ScopedId id(key.c_str());
  const bool is_selected = game.selected == key;
  const CardInput input = draw_listed_card(
      look, {.problem = problem, .is_selected = is_selected, .pin_index = index, .has_summary = true});
  if (input.is_hovered) open.view.lit_finding = {FindingRef::of_game, index};
  if (input.clicked) open.view.clicked_explored = {index, 0};
  if (!is_selected) return;
  padded_child("details", {}, look.theme->canvas, Vec2{8, 6} * look.scale, [&] {
    draw_fix(look, problem);
    if (const std::string remark = replay_remark(explored); !remark.empty()) muted_text(look, remark);
    draw_replay_buttons(game, look, actions, key);
  });
}

void draw_coverage_key(const Look& look) {
  constexpr std::array words{"not played", "put there", "reached"};
  for (const Floor::Visit visit : {Floor::Visit::reached, Floor::Visit::placed, Floor::Visit::never}) {
    if (visit != Floor::Visit::reached) ImGui::SameLine(0, scaled(look, 14));
    text(fmt::format("{} {}", icon::wall, words[static_cast<std::size_t>(visit)]),
         colour_of(*look.theme, visit));
  }
}

void draw_exploration(GameSession& game, OpenScene& open, const Look& look, Actions& actions) {
  const Exploration& found = *game.news().exploration;
  if (found.coverage.empty() && found.problems.empty()) return;
  const std::size_t errors = found.count_errors();
  wrapped(fmt::format("{} and {} in {}", counted(errors, "error"),
                      counted(found.problems.size() - errors, "note"),
                      counted(static_cast<std::uint64_t>(found.frames), "frame")),
          0, look.fonts.bold);
  if (game.activity() == Activity::none && !found.doubt.empty()) warning_text(look, found.doubt);
  for (std::size_t index = 0; index < found.problems.size(); ++index)
    draw_explored(game, open, look, actions, index);
  for (const LevelCoverage& level : found.coverage) wrapped(printable(coverage_sentence(level)));
  draw_coverage_key(look);
  for (const std::string& remark : found.remarks) muted_text(look, printable(remark));
}

}  // namespace

void draw_replay_buttons(const GameSession& game, const Look& look, Actions& actions,
                         const std::string& key) {
  action_button(look, actions, ActionId::replay_in_game, fmt::format("{} Replay in the game", icon::play));
  action_button(look, actions, ActionId::save_replay, fmt::format("{} Save as a replay...", icon::save));
  if (game.is_replaying()) muted_text(look, "Replaying...");
  if (!key.empty()) draw_replay_result(game, look, key);
}

void draw_game_session(GameSession& game, OpenScene& open, const Look& look, Actions& actions) {
  const GameSession::News& news = game.news();
  one_line(look, game.spec.folder.filename().string(), look.theme->muted);
  tooltip(game.spec.folder.string());
  draw_game_buttons(game, look, actions);
  if (!news.failure.empty()) warning_text(look, capitalised(news.failure));
  if (news.lacks_godot) action_button(look, actions, ActionId::choose_godot, "Choose Godot...");
  draw_replay_result(game, look, "");
  if (news.exploration) return draw_exploration(game, open, look, actions);
  if (news.log.empty() && news.failure.empty())
    muted_text(look,
               "Explore plays your game for you, and lists what to change. Play lets you find it yourself. "
               "Neither changes your files.");
}

}  // namespace tilescope
