#include "explore/game_files.hpp"

#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "platform/system.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_game_files = 200'000;
constexpr std::int64_t most_game_bytes = std::int64_t{8} << 30U;
constexpr int deepest_game_folder = 32;

bool is_no_part_of_game(const Path& folder) {
  const std::string name = folder.filename().string();
  return (name.starts_with('.') && name != ".godot") || name.starts_with(scratch_prefix) ||
         is_one_of(name, {"node_modules", "__pycache__", "shader_cache"}) ||
         file_exists(folder / "pyvenv.cfg");
}

struct GameListing {
  Path root;
  std::vector<Path> files{};
  std::size_t entries = 0;
  std::int64_t bytes = 0;

  void add(const Path& folder, int depth) {
    const FolderListing listing = list_folder(root / folder);
    if (!listing.problem.empty())
      fail("{}: cannot list this folder: {}", (root / folder).string(), listing.problem);
    for (const Path& entry : listing.entries) {
      const Path path = folder / entry.filename();
      if (++entries > most_game_files || bytes > most_game_bytes || depth > deepest_game_folder)
        fail(
            "{}: a game is played from a copy, and this is past the limit of 200,000 files, 8 GiB and 32 "
            "folders "
            "deep. Give the folder that has only the game",
            root.string());
      if (file_exists(entry)) {
        files.push_back(path);
        bytes += stamp_of(entry).size;
      } else if (is_folder(entry) && !is_no_part_of_game(entry)) {
        add(path, depth + 1);
      }
    }
  }
};

}  // namespace

std::vector<Path> game_files(const Path& folder) {
  GameListing listing{folder};
  listing.add({}, 0);
  std::sort(listing.files.begin(), listing.files.end());
  return std::move(listing.files);
}

void copy_game(const ReadyGame& game, const std::vector<Path>& files, const GameSetup& setup) {
  setup.on_stage("Copying the game");
  for (const Path& file : files) {
    throw_if_stopped(setup.stop);
    make_folder((game.copy() / file).parent_path());
    copy_file(game.spec.folder / file, game.copy() / file);
  }
}

std::optional<Path> find_program(const Path& name, const Path& folder) {
  std::vector<Path> places{folder};
  if (name.filename() == name) {
    const std::string list = environment_value("PATH").value_or("");
    places = mapped(split(list, is_windows ? ';' : ':'), [](std::string_view place) { return Path(place); });
    if (is_windows) places.push_back(folder);
  }
  for (const Path& place : places) {
    for (const char* ending : {is_windows ? ".exe" : "", ""}) {
      const Path path = (place / name).string() + ending;
      if (file_exists(path)) return full_path(path);
    }
  }
  return std::nullopt;
}

std::map<std::string, std::string> saves_in(const Path& folder) {
  make_folder(folder);
  if (!is_windows) return {{"XDG_DATA_HOME", folder.string()}};
  // Python looks there too, for the user's own packages.
  const std::string packages = environment_value("APPDATA").value_or("") + "/Python";
  return {{"APPDATA", folder.string()},
          {"PYTHONUSERBASE", environment_value("PYTHONUSERBASE").value_or(packages)}};
}

}  // namespace tilescope
