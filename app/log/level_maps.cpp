#include "log/level_maps.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

std::string level_of(const Scene& scene) {
  return scene.source ? scene.source->choices.level : "";
}

bool has_movers(const Level& level) {
  return std::ranges::any_of(level.layers, [](const LevelLayer& layer) {
    return std::ranges::any_of(layer.values, [](const LevelValue& value) { return value.moves; });
  });
}

}  // namespace

Scene without_moving_platforms(Scene scene) {
  if (!scene.source || digest_of({*scene.map, *scene.solids}) != scene.source->digest) return scene;
  const Source& source = *scene.source;
  try {
    auto content = read_level_file(source.file, source.choices.level);
    auto* level = std::get_if<Level>(&content);
    if (level == nullptr || !has_movers(*level)) return scene;
    // The file may have changed since, and is then no longer what the scene shows.
    if (digest_of(build_map(*level, source.choices)) != source.digest) return scene;
    leave_out_movers(*level);
    Imported still = build_map(*level, source.choices);
    scene.map = share(std::move(still.map));
    scene.solids = std::move(still.solids);
  } catch (const Error&) {
    return scene;  // A scene opens without its level, which may be on another machine.
  }
  return scene;
}

bool is_level(const std::string& name, const std::string& level) {
  return ("/" + lowercase(name)).ends_with("/" + lowercase(level));
}

LevelMaps::LevelMaps(Path path, ImportChoices choices, Warn tell)
    : path_(std::move(path)), choices_(std::move(choices)), tell_(std::move(tell)), first_(open_first()) {}

LevelMaps::LevelMaps(Scene scene, Warn tell)
    : path_(scene.source ? scene.source->file : Path()), tell_(std::move(tell)), first_{std::move(scene)} {}

/// For a file with one nameless level, --level only picks the log's moves.
OpenedLevel LevelMaps::open_first() const {
  ImportChoices choices = choices_;
  auto content = read_level_file(path_, choices.level);
  if (const auto* level = std::get_if<Level>(&content); level != nullptr && level->levels.empty())
    choices.level.clear();
  OpenedLevel opened = open_content(std::move(content), path_, choices, MovingPlatforms::left_out);
  if (!opened.was_imported) opened.scene = without_moving_platforms(std::move(opened.scene));
  for (const std::string& message : opened.messages) tell_(message);
  return opened;
}

bool LevelMaps::has_names() const {
  return !level_of(first_.scene).empty() || !choices_.level.empty();
}

std::optional<Terrain> LevelMaps::find(const std::string& level) const {
  const auto is_it = [&](const std::string& name) { return is_level(name, level); };
  if (is_it(level_of(first_.scene)) || is_it(choices_.level)) return first_world_;
  if (!choices_.level.empty() || std::ranges::none_of(first_.levels, is_it)) return std::nullopt;
  ImportChoices choices = choices_;
  choices.level = level;
  const OpenedLevel opened = open_level(path_, choices, MovingPlatforms::left_out);
  for (const std::string& message : opened.messages) tell_(message);
  return Terrain{opened.scene.map, opened.scene.solids};
}

const Terrain& LevelMaps::of(const std::string& level) {
  if (level.empty()) return first_world_;
  const auto [entry, is_new] = maps_.try_emplace(level);
  if (!is_new) return entry->second;
  if (maps_.size() > box_limit) fail("past the limit of 100,000 level names");
  if (const std::optional<Terrain> found = find(level)) return entry->second = *found;
  if (has_names()) tell_(fmt::format("warning: the moves in level {} are left out", excerpt(level)));
  if (!has_names() && maps_.size() == 2)
    tell_(
        "warning: the log names several levels, and all are judged on this one; --level NAME picks "
        "one");
  return entry->second = has_names() ? Terrain() : first_world_;
}

SubjectRef LevelMaps::subject_of(const std::string& level) {
  if (!first_.scene.source) return nullptr;
  Source source = *first_.scene.source;
  const auto is_it = [&](const std::string& name) { return is_level(name, level); };
  const auto named = std::ranges::find_if(first_.levels, is_it);
  if (choices_.level.empty() && named != first_.levels.end()) source.choices.level = *named;
  const SubjectRef subject = subject_if_there(source);
  const bool is_changed =
      subject && source == first_.scene.source && !first_.was_imported &&
      differences_between(*first_.scene.map, {subject->map, subject->solids}, level).count > 0;
  return is_changed ? nullptr : subject;
}

Terrain LevelMaps::counterpart_of(const std::string& level, bool is_first) {
  if (level.empty() || Path(level).stem() == path_.stem()) return first_world_;
  return find(level).value_or(is_first && !has_names() ? first_world_ : Terrain());
}

}  // namespace tilescope
