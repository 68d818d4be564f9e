#include "cli/replay_check.hpp"

#include "base/text.hpp"

namespace tilescope::cli {

ReplayResult ReplayChecker::check(const Replay& replay) {
  const GameSpec& spec = replay.game;
  if (!arguments_.trust)
    fail("it runs {} in {}. Give --trust if you trust that code",
         spec.command.empty() ? "the Godot project" : fmt::format("`{}`", joined(spec.command, " ")),
         spec.folder.string());
  try {
    if (!game_ || game_->spec.folder != spec.folder || game_->spec.command != spec.command) {
      game_.reset();
      game_ = prepare_game(spec, {arguments_.game.godot});
    }
    const ReadyGame game = starting_in(*game_, spec);
    RunQueue queue(game, 1, game_timeout_of(arguments_), {});
    return judge_replay(game, replay, queue, *queue.add(run_of(replay)));
  } catch (const NoGodot& error) {
    throw Error(with_remedy(error, spec));
  }
}

}  // namespace tilescope::cli
