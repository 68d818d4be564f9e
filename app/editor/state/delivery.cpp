#include "editor/state/delivery.hpp"

#include <set>

#include "base/text.hpp"
#include "explore/game.hpp"
#include "platform/page.hpp"
#include "share/link_scripts.hpp"

namespace tilescope {
namespace {

/// Those that are there. A Godot project's own file says where `res://` is.
[[maybe_unused]] std::set<Path> files_of(const Source& source) {
  std::set<Path> files{source.file};
  if (const std::optional<GameSpec> game = godot_game_at(source.file))
    files.insert(game->folder / "project.godot");
  if (const SubjectRef level = subject_if_there(source); level && level->origins) {
    for (const Path& file : level->origins->level().all_files()) files.insert(file.lexically_normal());
  }
  std::erase_if(files, std::not_fn(file_exists));
  return files;
}

}  // namespace

Path folder_holding_all(const std::vector<Path>& files) {
  Path folder = files.front().parent_path();
  for (const Path& file : files) {
    while (folder.has_relative_path() && !file.string().starts_with(folder.string() + "/"))
      folder = folder.parent_path();
  }
  return folder;
}

std::vector<Path> scripts_of(const Scene& scene) {
  std::set<Path> scripts;
  for (const Lane& lane : scene.lanes) {
    if (!lane.is<Script>()) continue;
    const Path main = code_file_of(lane);
    for (const auto& [name, code] : script_with_its_modules(main)) scripts.insert(main.parent_path() / name);
  }
  return {scripts.begin(), scripts.end()};
}

std::string delivered(const Path& file, std::string_view verb, [[maybe_unused]] const Scene* about) {
  if constexpr (is_browser) {
    const std::string name = file.filename().string();
    std::vector<Path> files = about != nullptr ? scripts_of(*about) : std::vector<Path>();
    if (about != nullptr && about->source)
      std::ranges::copy(files_of(*about->source), std::back_inserter(files));
    if (files.empty()) {
      download(file);
      return fmt::format("Downloaded {}.", name);
    }
    // A browser drops the folders of single downloads, and renames one whose name it has seen.
    files.insert(files.begin(), file);
    const Path folder = folder_holding_all(files);
    const std::string stem = name.substr(0, name.find('.', 1));
    download_archive(stem, folder, files);
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const Path& inside : files) names.push_back(path_from(folder, inside));
    return fmt::format("Downloaded {}.zip, with {}.", stem,
                       names.size() > 4
                           ? fmt::format("{} and {}", name, counted(names.size() - 1, "other file"))
                           : listed_in_words(names));
  }
  return fmt::format("{} {}", verb, file.string());
}

}  // namespace tilescope
