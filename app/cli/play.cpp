// `tilescope play` starts a game, and follows it in the editor.
#include "base/pause.hpp"
#include "cli/games.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "editor/shell/application.hpp"
#include "editor/shell/games.hpp"
#include "platform/system.hpp"

namespace tilescope::cli {

int play_command(const Arguments& arguments) {
  const GameSpec spec = game_of(arguments);
  const InterruptWatch interrupt;
  std::shared_ptr<const ReadyGame> ready;
  try {
    const Progress progress;
    ready = std::make_shared<const ReadyGame>(prepare_game(
        spec,
        {arguments.game.godot, interrupt.token(), std::bind_front(&Progress::show_stage, &progress), true}));
  } catch (const Error& error) {
    tell_lines("tilescope: " + with_remedy(error, spec));
    return exit_bad_input;
  } catch (const Stopped&) {
    return exit_interrupted;
  }
  Application application(EditorSetup{.program = own_program(), .config = config_folder()});
  Editor& editor = application.editor();
  open_game(editor, spec);
  GameSession& game = *editor.game;
  if (!arguments.game.godot.empty()) game.godot = arguments.game.godot;
  game.options.habits = arguments.habits;
  game.options.measures = arguments.measure_habits;
  game.has_consent = true;
  game.play(std::move(ready));
  application.run(interrupt.token());
  if (!editor.game || editor.game->news().failure.empty()) return exit_done;
  tell_lines("tilescope: " + editor.game->news().failure);
  return exit_bad_input;
}

}  // namespace tilescope::cli
