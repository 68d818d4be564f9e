// Finding Godot, and making a copy of a project log its moves.
#include "base/embedded.hpp"
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "explore/game_files.hpp"
#include "explore/source_words.hpp"
#include "platform/system.hpp"

namespace tilescope {
namespace {

constexpr std::chrono::seconds time_for_version{20};
constexpr std::chrono::minutes time_for_import{20};

/// A project may have made errors of warnings that the driver would get. A user:// of another name
/// keeps the saves safe where a sandbox, such as Flatpak's, ignores the variable that moves it.
constexpr std::string_view settings_to_override = R"(
[application]
config/use_custom_user_dir=true
config/custom_user_dir_name="tilescope"
[debug]
gdscript/warnings/enable=false
file_logging/enable_file_logging.pc=false
)";

/// Waking several threads takes a small game longer than its physics step does.
constexpr std::string_view headless_settings = "[threading]\nworker_pool/max_threads=1\n";

/// The settings of project.godot that take one line, as "section/key".
std::map<std::string, std::string> project_settings(const Path& project) {
  std::map<std::string, std::string> settings;
  const std::string text = read_text(project);
  std::string section;
  for (const std::string_view line : lines_of(text)) {
    const std::size_t equals = line.find('=');
    if (line.starts_with('[')) section = std::string(line.substr(1, line.find(']') - 1)) + "/";
    if (equals == std::string_view::npos) continue;
    const auto unquoted = [](std::string_view word) {
      word = trimmed(word);
      return std::string(word.size() > 1 && word.starts_with('"') ? word.substr(1, word.size() - 2) : word);
    };
    const bool is_inside_value = section == "input/" && !trimmed(line.substr(equals + 1)).starts_with('{');
    if (!is_inside_value)
      settings[section + unquoted(line.substr(0, equals))] = unquoted(line.substr(equals + 1));
  }
  return settings;
}

Outcome run_godot(const Launch& launch, Clock::duration patience, const GameSetup& setup) {
  const std::optional<Outcome> outcome = ProgramRun(launch).wait({Clock::now() + patience, setup.stop});
  throw_if_stopped(setup.stop);
  if (!outcome) fail("{}: it did not finish {}", launch.arguments.front(), launch.arguments.back());
  return *outcome;
}

Path find_godot(const GameSetup& setup) {
  const std::string given = setup.godot.empty() ? environment_value("GODOT").value_or("") : setup.godot;
  std::optional<Path> program = find_program(given.empty() ? "godot4" : given);
  if (!program && !given.empty()) fail("{}: there is no such program. It was given as Godot's", given);
  if (!program) program = find_program("godot");
  if (!program) throw NoGodot("Godot is not on the PATH");
  const Outcome answer = run_godot({{program->string(), "--headless", "--version"}}, time_for_version, setup);
  for (const std::string_view line : lines_of(answer.output)) {
    const std::vector<std::string_view> parts = split(trimmed(line), '.');
    const std::optional<std::int64_t> major = parts.size() > 2 ? parse_integer(parts[0]) : std::nullopt;
    if (!major) continue;
    if (major == 4 && parse_integer(parts[1]) >= 4) return *program;
    throw NoGodot(
        fmt::format("{} is Godot {}.{}, and it takes 4.4 or a later 4", program->string(), *major, parts[1]));
  }
  throw NoGodot(fmt::format("{} does not seem to be Godot, since it tells no version", program->string()));
}

/// Godot's editor writes to .godot whenever it sees a change.
bool needs_import(const Path& folder, const std::vector<Path>& files) {
  std::int64_t imported = INT64_MIN;
  std::int64_t changed = INT64_MIN;
  for (const Path& file : files) {
    std::int64_t& latest = file.string().starts_with(".godot/") ? imported : changed;
    if (!file.has_extension({".jsonl"}) && !file.string().ends_with(".replay.json") &&
        !file.string().ends_with(".scene.json"))
      latest = std::max(latest, stamp_of(folder / file).modified);
  }
  return changed > imported || !file_exists(folder / ".godot/global_script_class_cache.cfg");
}

void import_copy(const ReadyGame& game, const Path& godot, const GameSetup& setup) {
  setup.on_stage("Importing the project");
  const Path own = game.scratch->path() / "editor";
  Launch launch{.arguments = {godot.string(), "--headless", "--path", game.copy().string(), "--import"},
                .environment = saves_in(own)};
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"})
    launch.environment[name] = own.string();
  // It fails for things that do not keep the game from running, so only the run itself can tell.
  run_godot(launch, time_for_import, setup);
}

void rewrite_scripts(ReadyGame& game, const std::vector<Path>& files, std::set<std::string>& keys) {
  std::map<Path, std::string> scripts;
  std::set<std::string> own_functions;
  for (const Path& file : files) {
    const bool is_csharp = file.has_extension({".cs"});
    if ((!file.has_extension({".gd"}) && !is_csharp) || file.filename() == "tilescope.gd") continue;
    const std::string text = read_text(game.copy() / file);
    const std::vector<SourceWord> words = source_words(text, is_csharp ? "//" : "#");
    if (!file.string().starts_with("addons/") || contains(text, "CharacterBody2D"))
      add_godot_keys(words, keys);
    add_own_functions(words, own_functions);
    if (!is_csharp) scripts[file] = text;
  }
  for (const auto& [file, text] : scripts) {
    const std::string driven = with_driver_calls(text, file.string(), own_functions);
    if (driven == text) continue;
    const Path original = game.copy() / ".tilescope/sources" / file;
    make_folder(original.parent_path());
    write_file(original, text);
    write_file(game.copy() / file, driven);
  }
}

std::string scene_to_start(const GameSpec& spec, const std::string& main_scene) {
  if (spec.scene.empty() && main_scene.empty())
    throw NoPlayer(fmt::format("{}: the project has no main scene.", spec.folder.string()));
  if (spec.scene.empty() || spec.scene.starts_with("uid://"))
    return spec.scene.empty() ? main_scene : spec.scene;
  const std::string path = spec.scene.substr(spec.scene.starts_with("res://") ? 6 : 0);
  if (!file_exists(spec.folder / path))
    throw NoPlayer(fmt::format("{}: there is no such scene in {}.", spec.scene, spec.folder.string()));
  return "res://" + path;
}

}  // namespace

ReadyGame starting_in(ReadyGame game, const GameSpec& spec) {
  game.spec = spec;
  if (game.engine == GameEngine::godot) game.arguments.back() = scene_to_start(spec, game.main_scene);
  return game;
}

void prepare_godot_game(ReadyGame& game, const GameSetup& setup) {
  const Path project = game.spec.folder / "project.godot";
  const std::map<std::string, std::string> settings = project_settings(project);
  if (parse_integer(found_or(settings, "config_version", "5")) < 5)
    fail("{}: this is a Godot 3 project. It takes Godot 4 to play a game with no edit, but Godot 3 has a kit",
         project.string());
  game.main_scene = found_or(settings, "application/run/main_scene", "");
  const std::string scene = scene_to_start(game.spec, game.main_scene);
  const Path godot = find_godot(setup);
  const std::vector<Path> files = game_files(game.spec.folder);
  copy_game(game, files, setup);
  if (needs_import(game.spec.folder, files)) import_copy(game, godot, setup);

  std::set<std::string> keys;
  for (const auto& [name, value] : settings) {
    if (name.starts_with("input/") && !name.starts_with("input/ui_")) keys.insert(name.substr(6));
  }
  rewrite_scripts(game, files, keys);
  game.keys.assign(keys.begin(), keys.end());
  make_folder(game.copy() / ".tilescope");
  write_file(game.copy() / ".tilescope/driver.gd", embedded("godot4.gd"));
  for (const std::string part : {"sprites.gd", "looks.gd", "ghosts.gd"})
    write_file(game.copy() / ".tilescope" / part, embedded("godot4_" + part));
  write_file(game.copy() / ".tilescope/tilescope.gd", embedded("godot4"));
  const Path overrides = game.copy() / "override.cfg";
  write_file(overrides, (file_exists(overrides) ? read_text(overrides) : "") +
                            std::string(settings_to_override) +
                            std::string(setup.has_window ? "" : headless_settings));
  // One physics step a frame makes a run the same on every machine.
  game.arguments = {godot.string(),
                    "--path",
                    game.copy().string(),
                    "--fixed-fps",
                    found_or(settings, "physics/common/physics_ticks_per_second", "60"),
                    "-s",
                    "res://.tilescope/driver.gd",
                    scene};
}

}  // namespace tilescope
