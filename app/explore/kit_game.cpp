// Making a copy of a pygame or LÖVE game follow a plan. The copy gets the present kit, joined to a driver.
#include "base/embedded.hpp"
#include "base/text.hpp"
#include "explore/game_files.hpp"
#include "explore/source_words.hpp"

namespace tilescope {
namespace {

void add_pygame_driver(const ReadyGame& game, const Path& kit) {
  write_file(game.copy() / kit,
             std::string(embedded("pygame")) + "\n__import__('sitecustomize').attach(_log)\n");
  make_folder(game.scratch->path() / "python");
  write_file(game.scratch->path() / "python/sitecustomize.py", embedded("pygame_driver.py"));
}

void add_love_driver(const ReadyGame& game, const Path& kit) {
  std::string text(embedded("love"));
  text.insert(text.rfind("return tilescope"),
              "write = require('tilescope_driver').attach(write, tilescope)\n");
  write_file(game.copy() / kit, text);
  Path folder = (game.copy() / kit).parent_path();
  while (!file_exists(folder / "main.lua") && folder != game.copy()) folder = folder.parent_path();
  rename_quietly(folder / "conf.lua", folder / "tilescope_conf.lua");
  write_file(folder / "conf.lua", embedded("love_driver.lua"));
}

}  // namespace

void prepare_kit_game(ReadyGame& game, const GameSetup& setup) {
  const GameSpec& spec = game.spec;
  if (!spec.scene.empty()) fail("{}: only a Godot project has scenes", spec.scene);
  const std::optional<Path> program = find_program(spec.command.front(), spec.folder);
  if (!program) fail("{}: there is no such program", spec.command.front());
  const bool is_love = contains(lowercase(program->stem().string()), "love");
  game.engine = is_love ? GameEngine::love : GameEngine::pygame;
  game.arguments = spec.command;
  // A game may be its own program, and then it is the copy that must run.
  const std::vector<Path> files = game_files(spec.folder);
  const Path inside = program->lexically_relative(spec.folder);
  game.arguments.front() = (std::ranges::count(files, inside) > 0 ? game.copy() / inside : *program).string();

  std::vector<Path> kits = files;
  std::erase_if(kits, [&](const Path& file) {
    return file.filename() != (is_love ? "tilescope.lua" : "tilescope.py");
  });
  if (kits.empty())
    fail("{}: this game has no kit. Write one with `tilescope kit {}`, and add the three lines that it shows",
         spec.folder.string(), is_love ? "love" : "pygame");
  copy_game(game, files, setup);
  std::set<std::string> keys;
  for (const Path& file : files) {
    if (!file.has_extension({is_love ? ".lua" : ".py"}) || file.stem() == "tilescope") continue;
    const std::string text = read_text(game.copy() / file);
    (is_love ? add_love_keys : add_pygame_keys)(source_words(text, is_love ? "--" : "#"), keys);
  }
  game.keys.assign(keys.begin(), keys.end());
  for (const Path& kit : kits) (is_love ? add_love_driver : add_pygame_driver)(game, kit);
}

}  // namespace tilescope
