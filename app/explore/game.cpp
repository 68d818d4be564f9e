#include "explore/game.hpp"

#include "base/error.hpp"
#include "explore/game_files.hpp"
#include "levels/projects.hpp"
#include "lint/subject.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

bool has_kit(const Path& folder) {
  return file_exists(folder / "tilescope.py") || file_exists(folder / "tilescope.lua");
}

GameSpec game_of_command(Path folder, std::vector<std::string> command) {
  const Path typed_in = folder;
  for (std::size_t index = 1; index < command.size(); ++index) {
    const Path named = full_path(typed_in / command[index]);
    if (!is_name_taken(named) || command[index].empty()) continue;
    if (named.has_extension({".love"}))
      fail("{}: give the game's folder, and not its packed file", command[index]);
    const Path home = is_folder(named) ? named : named.parent_path();
    if (!is_in_folder(named, folder) && has_kit(home)) folder = home;
    // It has to name the file in the copy.
    command[index] = is_in_folder(named, folder) ? path_from(folder, named) : named.string();
  }
  const Path program = command.front();
  if (program.is_relative() && program.filename() != program)
    command.front() = "./" + path_from(folder, typed_in / program);
  return {folder, std::move(command)};
}

}  // namespace

std::optional<GameSpec> godot_game_at(const Path& path) {
  const Path given = full_path(path);
  if (file_exists(given / "project.godot")) return GameSpec{given};
  if (given.filename() == "project.godot") return GameSpec{given.parent_path()};
  for (Path folder = given; given.has_extension({".tscn", ".scn"}) && folder.has_relative_path();) {
    folder = folder.parent_path();
    if (file_exists(folder / "project.godot"))
      return GameSpec{.folder = folder, .scene = "res://" + path_from(folder, given)};
  }
  return std::nullopt;
}

GameSpec find_game(const Path& path, const std::vector<std::string>& command) {
  const Path given = full_path(path);
  if (!is_name_taken(given)) fail("{}: there is no such folder", path.string());
  if (!command.empty()) return game_of_command(given, command);
  if (std::optional<GameSpec> project = godot_game_at(given)) return *project;
  if (file_exists(given / "main.lua")) return {given, {"love", "."}};
  if (file_exists(given / "main.py")) return {given, {is_windows ? "python" : "python3", "main.py"}};
  fail(
      "{}: it has no project.godot, main.lua or main.py. Another game is started by its command, as in "
      "`tilescope play -- python3 game.py`",
      given.string());
}

std::vector<std::string> levels_of(const GameSpec& game, const std::stop_token& stop) {
  std::vector<std::string> levels;
  if (!game.command.empty()) return levels;
  for (const Path& scene :
       files_holding(game.folder / "project.godot", {".tscn"}, {"TileMap", "StaticBody2D", "instance="})) {
    if (stop.stop_requested()) break;
    const SubjectRef level = subject_if_there({scene, {}});
    const std::string path = path_from(game.folder, scene);
    if (level && level->start && !path.starts_with("addons/")) levels.push_back("res://" + path);
  }
  return levels;
}

ReadyGame prepare_game(const GameSpec& spec, const GameSetup& setup) {
  if (!is_folder(spec.folder)) fail("{}: there is no such folder", spec.folder.string());
  ReadyGame game{.spec = spec, .scratch = std::make_shared<const ScratchFolder>()};
  spec.command.empty() ? prepare_godot_game(game, setup) : prepare_kit_game(game, setup);
  return game;
}

}  // namespace tilescope
