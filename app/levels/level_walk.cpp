#include "levels/level_walk.hpp"

#include "levels/projects.hpp"

namespace tilescope {
namespace {

bool has_role(const Path& file, FileRole role) {
  return is_one_of(lowercase(file.extension().string()), level_endings({role}));
}

/// The projects in a folder, and the levels that are in none.
std::vector<Path> level_files_in(const Path& folder) {
  constexpr std::size_t marked_within = 1 << 16;
  const std::vector<Path> all = files_of_project(folder);
  std::vector<Path> found;
  std::ranges::copy_if(all, std::back_inserter(found), [](const Path& file) {
    return file.has_extension({".godot", ".yyp"});
  });
  const std::vector<std::string> roots =
      mapped(found, [](const Path& file) { return file.parent_path().string() + "/"; });
  for (const Path& file : all) {
    const auto holds_it = [&](const std::string& root) { return file.string().starts_with(root); };
    if (is_folder(file) || (file.has_extension({".tscn", ".yy"}) && std::ranges::any_of(roots, holds_it)))
      continue;
    // Tile sets, sprites and saved games have these endings too.
    const bool may_be_other = file.has_extension({".json", ".yy"});
    if (!may_be_other && has_role(file, FileRole::level)) found.push_back(file);
    if (!may_be_other || !file_exists(file)) continue;
    const std::string text = read_file(file);
    if (has_level_mark(std::string_view(text).substr(0, marked_within)) && contains(text, R"("layers")"))
      found.push_back(file);
  }
  return found;
}

bool is_prop(const Level& level) {
  const auto has_tiles = [](const LevelLayer& layer) { return layer.kind != "bodies"; };
  return is_godot(level.editor) && std::ranges::none_of(level.layers, has_tiles) && !has_sure_walls(level);
}

struct Walker {
  const std::string& only_level;
  const LevelWalk& walk;
  bool is_among_many = false;

  void attempt(const std::string& name, const std::function<void()>& work) const {
    try {
      at_place(name, work);
    } catch (const Error& error) {
      walk.on_error(name, error);
    }
  }

  void take(const Path& path, const std::function<std::variant<Scene, Level>()>& read) {
    try {
      std::variant<Scene, Level> content = read();
      const Level* level = std::get_if<Level>(&content);
      if (level != nullptr && only_level.empty() && level->read_sibling) return take_all(path, *level);
      if (level == nullptr || !is_among_many || !is_prop(*level)) walk.on_level(std::move(content), path);
    } catch (const NoLevel&) {
      if (!is_among_many) throw;
    }
  }

  void take_all(const Path& path, const Level& first) {
    is_among_many = is_among_many || first.levels.size() > 1 || has_role(path, FileRole::project);
    for (std::size_t index = 0; index < first.levels.size(); ++index)
      attempt(path.string(), [&] { take(path, [&] { return first.read_sibling(index); }); });
  }

  void take_file(const Path& path) {
    attempt(path.string(), [&] { take(path, [&] { return read_level_file(path, only_level); }); });
  }
};

}  // namespace

bool walk_levels(const Path& path, const std::string& only_level, const LevelWalk& walk) {
  Walker walker{only_level, walk, is_folder(path)};
  for (const Path& file : walker.is_among_many ? level_files_in(path) : std::vector{path})
    walker.take_file(file);
  return walker.is_among_many;
}

}  // namespace tilescope
