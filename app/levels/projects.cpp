#include "levels/projects.hpp"

#include "base/pause.hpp"
#include "levels/import.hpp"
#include "levels/lost_names.hpp"

namespace tilescope {
namespace {

/// How much there is to a level's walls. A menu or a single prop may have some too.
enum class Walls : std::uint8_t { none, guessed, few, sure };

Walls walls_of(const Level& level) {
  constexpr std::size_t few_objects = 3;
  if (level.layers.empty()) return Walls::none;
  std::vector<std::string> warnings;
  Walls most = Walls::none;
  for (const auto& [index, choices] : selection_for(level, {}, warnings)) {
    const LevelLayer& layer = level.layers[index];
    std::size_t count = 0;
    for (std::size_t value = 0; value < choices.size(); ++value)
      count += choices[value].tile != Tile::empty ? layer.values[value].count : 0;
    if (count == 0) continue;
    const bool is_telling = layer.score > likelihood::possible || layer.joins || layer.kind == "IntGrid";
    const bool is_few = layer.indices.empty() && count <= few_objects;
    most = std::max(most, !is_telling ? Walls::guessed : is_few ? Walls::few : Walls::sure);
  }
  return most;
}

Level first_with_walls(std::size_t count, const std::function<Level(std::size_t)>& read,
                       Unreadable unreadable) {
  std::optional<Level> best;
  Walls most = Walls::none;
  for (std::size_t index = 0; index < count && most != Walls::sure; ++index) {
    allow_pause();
    try {
      Level level = read(index);
      const Walls walls = walls_of(level);
      if (walls > most) best = std::move(level);
      most = std::max(most, walls);
    } catch (const Error&) {
      if (unreadable == Unreadable::is_error) throw;
    }
  }
  if (best && most == Walls::sure) return std::move(*best);
  // If no level is sure, an error in the first says more than a prop would, as in an isometric game.
  Level first = read(0);
  return std::move(best).value_or(std::move(first));
}

std::size_t level_called(const std::vector<std::string>& names, const std::string& wanted) {
  if (const auto exact = std::ranges::find(names, wanted); exact != names.end())
    return static_cast<std::size_t>(exact - names.begin());
  const auto is_close = [&, ending = "/" + lowercase(wanted)](const std::string& name) {
    const Path whole = "/" + lowercase(name);
    const std::string spelling = contains(name, lost_character) ? without_accents(ending) : ending;
    return whole.string().ends_with(spelling) || whole.without_extension().string().ends_with(spelling);
  };
  const auto close = std::ranges::count_if(names, is_close);
  if (close != 1)
    fail("there is {} level {}; it has {}", close == 0 ? "no" : "more than one", excerpt(wanted),
         printable(some_of(names)));
  return static_cast<std::size_t>(std::ranges::find_if(names, is_close) - names.begin());
}

}  // namespace

Level read_chosen_level(const std::vector<std::string>& names, const std::string& wanted,
                        const std::function<Level(std::size_t)>& read, Unreadable unreadable) {
  const auto read_named = [names, read](std::size_t index) {
    Level level = read(index);
    level.level = names[index];
    return level;
  };
  Level level = wanted.empty() && names.size() > 1
                    ? first_with_walls(names.size(), read_named, unreadable)
                    : read_named(wanted.empty() ? 0 : level_called(names, wanted));
  level.levels = names;
  level.read_sibling = read_named;
  return level;
}

bool has_sure_walls(const Level& level) {
  return walls_of(level) == Walls::sure;
}

Level read_project(const LevelFile& project, const std::vector<Path>& files, std::string_view kind) {
  if (!project.level) fail("this is a project, where a level was expected");
  if (files.empty())
    throw NoLevel(
        fmt::format("{}: no level was found in the folder of this {}", project.path.string(), kind));
  std::vector<std::string> names;
  for (const Path& file : files) {
    const bool is_room = file.extension() == ".yy";
    names.push_back(is_room ? file.stem().string() : path_from(full_path(project.path).parent_path(), file));
  }
  const auto read = [files](std::size_t index) {
    Level level = read_level(files[index], std::nullopt);
    level.files.push_back(files[index]);
    return level;
  };
  Level level = read_chosen_level(names, *project.level, read, Unreadable::is_passed_over);
  // The choice may rest on a file that was passed over for being missing.
  std::ranges::copy_if(files, std::back_inserter(level.files), std::not_fn(file_exists));
  return level;
}

std::vector<Path> files_holding(const Path& project, std::initializer_list<std::string_view> extensions,
                                std::initializer_list<std::string_view> signs) {
  std::vector<Path> files = files_of_project(full_path(project).parent_path());
  std::erase_if(files, [&](const Path& file) {
    if (!file.has_extension(extensions) || !file_exists(file)) return true;
    allow_pause();
    return !contains_any(read_text(file), signs);
  });
  return files;
}

}  // namespace tilescope
