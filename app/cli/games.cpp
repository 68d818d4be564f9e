#include "cli/games.hpp"

#include "base/text.hpp"

namespace tilescope::cli {

GameSpec game_of(const Arguments& arguments) {
  GameSpec game = find_game(arguments.file.empty() ? "." : arguments.file, arguments.game.command);
  if (!arguments.game.scene.empty()) game.scene = arguments.game.scene;
  game.player = arguments.game.player;
  return game;
}

Clock::duration game_timeout_of(const Arguments& arguments) {
  constexpr double longest = 1e6;
  if (!arguments.timeout) return default_game_timeout;
  return std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(std::min(*arguments.timeout, longest)));
}

std::string with_remedy(const Error& error, const GameSpec& game) {
  if (dynamic_cast<const NoGodot*>(&error) != nullptr)
    return fmt::format("{}. Name it with --godot PROGRAM, or in the variable GODOT.", error.what());
  if (dynamic_cast<const NoPlayer*>(&error) == nullptr) return error.what();
  const std::vector<std::string> levels = levels_of(game);
  return fmt::format("{}\nStart in a level with --scene, or name the player's node with --player.{}",
                     error.what(),
                     levels.empty() ? "" : fmt::format(" These seem to be levels: {}.", some_of(levels)));
}

}  // namespace tilescope::cli
