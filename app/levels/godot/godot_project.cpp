// Finding the levels among a Godot project's scenes.

#include "levels/godot/godot_tree.hpp"
#include "levels/projects.hpp"

namespace tilescope {
namespace {

bool refers_to_any(const Path& scene, const Path& root, const std::set<Path>& others) {
  constexpr std::string_view prefix = "res://";
  const std::string text = read_text(scene);
  return std::ranges::any_of(split(text, '"'), [&](std::string_view part) {
    return part.starts_with(prefix) && others.contains(file_in(root, part.substr(prefix.size())));
  });
}

}  // namespace

bool is_godot_project(const LevelFile& file) {
  return contains(file.content, "config_version=");
}

Level read_godot_project(const LevelFile& file) {
  const Path& project = file.path;
  const Path root = full_path(project).parent_path();
  // Scenes with tiles come first, since a lone body is more often a prop than a level.
  std::vector<Path> scenes = files_holding(project, {".tscn"}, {"tile_data", "tile_map_data"});
  std::set<Path> with_walls(scenes.begin(), scenes.end());
  for (const Path& scene : files_holding(project, {".tscn"}, {"StaticBody2D"})) {
    if (with_walls.insert(scene).second) scenes.push_back(scene);
  }
  for (const Path& scene : files_holding(project, {".tscn"}, {"instance="})) {
    if (!with_walls.contains(scene) && refers_to_any(scene, root, with_walls)) scenes.push_back(scene);
  }
  const std::string addons = (root / "addons").string() + "/";
  std::erase_if(scenes, [&](const Path& scene) { return scene.string().starts_with(addons); });
  // The scene that the game starts in is the likeliest to be meant.
  const std::string settings = read_text(project);
  const auto is_main = [&](const Path& scene) {
    const auto is_named = [&](const std::string& name) {
      return contains(settings, "run/main_scene=\"" + name + "\"");
    };
    return is_named("res://" + path_from(root, scene)) ||
           (contains(settings, "main_scene=\"uid:") && is_named(godot::uid_of(scene)));
  };
  std::stable_partition(scenes.begin(), scenes.end(), is_main);
  return read_project(file, scenes, "Godot project (.tscn)");
}

}  // namespace tilescope
