// A user's game, made ready to be played. It runs from a copy, so nothing that it or its engine writes can
// reach the user's folder.
#pragma once

#include "base/error.hpp"
#include "explore/plan.hpp"
#include "platform/child.hpp"
#include "platform/scratch.hpp"

namespace tilescope {

/// How to start a game.
struct GameSpec {
  Path folder{};
  std::vector<std::string> command{};  ///< It runs in the folder. A Godot project has none.
  std::string scene{};                 ///< Empty for the main one.
  std::string player{};

  friend bool operator==(const GameSpec&, const GameSpec&) = default;
};

struct GameSetup {
  std::string godot{};  ///< The program. Without it, the variable GODOT and the PATH are tried.
  std::stop_token stop{};
  std::function<void(const std::string&)> on_stage = [](const std::string&) {};
  bool has_window = false;
};

/// The command line and the window each have their own words for how to mend these.
struct NoGodot : Error {
  using Error::Error;
};
struct NoPlayer : Error {
  using Error::Error;
};

enum class GameEngine : std::uint8_t { godot, pygame, love };

struct ReadyGame {
  GameSpec spec;
  GameEngine engine = GameEngine::godot;
  std::shared_ptr<const ScratchFolder> scratch{};
  std::vector<std::string> arguments{};  ///< Of the engine, without those that depend on the run.
  std::string main_scene{};
  KeyNames keys{};  ///< All that its code asks for.

  Path copy() const { return scratch->path() / "game"; }
  /// In other engines the position is the game's own variable, which cannot be set safely.
  bool can_place() const { return engine == GameEngine::godot; }
};

/// From what the user has typed: a Godot project's folder, file or scene, or a command. Throws an Error if it
/// is none of those.
GameSpec find_game(const Path& path, const std::vector<std::string>& command);
/// That of a project's folder, its project.godot or one of its scenes.
std::optional<GameSpec> godot_game_at(const Path& path);
/// The scenes of a Godot project that have walls and a player, as res:// paths.
std::vector<std::string> levels_of(const GameSpec& game, const std::stop_token& stop = {});
/// It runs the engine, but none of the game yet. Throws an Error that says what to do, or Stopped.
ReadyGame prepare_game(const GameSpec& spec, const GameSetup& setup);
/// The same copy, with the scene and the player of `spec`.
ReadyGame starting_in(ReadyGame game, const GameSpec& spec);

}  // namespace tilescope
