#include "levels/import.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/pause.hpp"
#include "base/text_file.hpp"
#include "levels/lost_names.hpp"
#include "levels/refusals.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/file/world.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

std::optional<Level> read_as(FileSyntax syntax, const LevelFile& file) {
  for (const LevelFormat& format : level_formats()) {
    if (format.syntax == syntax && format.recognises(file)) return format.read(file);
  }
  return std::nullopt;
}

std::variant<Scene, Level> parse_text(LevelFile& file) {
  const std::string_view start = trimmed(file.content);
  if (start.empty()) fail("the file is empty");
  const bool commented = (start.starts_with("//") || start.starts_with("/*")) && contains(start, "{");
  if (commented && !contains(start, "\":")) refuse_known_text(file.content, file.path);
  if (start.starts_with('{') || commented) {
    file.json = std::make_shared<const JsonDocument>(std::exchange(file.content, {}), file.path.string());
    if (file.root()["tilescope"] || file.root()["map"])
      return read_scene(file.root(), file.path.parent_path());
    if (std::optional<Level> level = read_as(FileSyntax::json, file)) return std::move(*level);
    refuse_json(file.root());
  }
  if (std::optional<Level> level = read_as(FileSyntax::marked_text, file)) return std::move(*level);
  refuse_known_text(file.content, file.path);
  // A grid of characters takes whatever is left.
  return read_as(FileSyntax::plain_text, file).value();
}

std::variant<Scene, Level> parse_bytes(LevelFile file) {
  refuse_known_bytes(file.content, file.path);
  if (std::optional<Level> level = read_as(FileSyntax::bytes, file)) return std::move(*level);
  DecodedText decoded = decode_file(std::move(file.content));
  file.content = std::move(decoded.text);
  allow_pause();
  if (decoded.problem.empty()) return parse_text(file);
  std::variant<Scene, Level> content;
  try {
    content = parse_text(file);
  } catch (const Error& error) {
    if (!contains(error.what(), lost_character)) throw;
    fail("{}; {}", error.what(), decoded.problem);
  }
  // A scene would be saved again without the characters that were lost.
  if (std::holds_alternative<Scene>(content)) throw Error(decoded.problem);
  refuse_lost_names(std::get<Level>(content), decoded.bytes);
  return content;
}

}  // namespace

std::variant<Scene, Level> parse_level_file(std::string bytes, const Path& path,
                                            const std::optional<std::string>& level) {
  auto content = at_place(path.string(), [&] { return parse_bytes({path, std::move(bytes), level}); });
  if (auto* read = std::get_if<Level>(&content); read != nullptr && read->file.empty())
    read->file = path.filename().string();
  return content;
}

std::variant<Scene, Level> read_level_file(const Path& path, const std::optional<std::string>& level) {
  return parse_level_file(read_file(path), path, level);
}

Level read_level(const Path& path, const std::optional<std::string>& level) {
  std::variant<Scene, Level> content = read_level_file(path, level);
  if (!std::holds_alternative<Level>(content)) fail("{}: this is a scene, not a level", path.string());
  return std::get<Level>(std::move(content));
}

std::string digest_of(const Imported& imported) {
  const Map& map = imported.map;
  std::uint64_t hash = 0xCBF29CE484222325U;  // FNV-1a
  const auto mix = [&](unsigned byte) { hash = (hash ^ byte) * 0x100000001B3U; };
  const auto mix_text = [&](std::string_view text) {
    for (const char c : text) mix(static_cast<unsigned char>(c));
  };
  mix_text(fmt::format("{} {} {}", map.size().x, exact(map.layout().tile), exact(map.layout().origin)));
  for (const std::uint8_t flags : map.data()) mix(flags & (flag::wall | flag::one_way | flag::unknown));
  // Whole tiles alone have the digest that saved scenes hold for them.
  for (const auto& [key, json] : shape_members(map, std::nullopt)) mix_text(json);
  if (!imported.solids.empty()) mix_text(scene_solids_json(imported.solids));
  return fmt::format("{:016x}", hash);
}

Scene scene_of(const Imported& imported, const Level& level, const Path& path, const ImportChoices& choices) {
  Scene scene;
  scene.name = level.level.empty() ? as_utf8(path.stem().string()) : level.level;
  scene.map = share(imported.map);
  scene.solids = imported.solids;
  if (imported.player) scene.boxes = {player_box(*imported.player, imported.map.layout().tile)};
  scene.source = Source{full_path(path), choices, digest_of(imported)};
  scene.source->solids = mapped(imported.solids, &SceneSolid::name);
  scene.source->choices.level = level.level;
  // A solid's moves may be past a limit.
  at_place(path.string(), [&] { refuse(scene_problem(scene)); });
  return scene;
}

bool is_collision_sure(const Level& level, const Selection& selection, const ImportChoices& choices) {
  if (level.marks_collision || !choices.layers.empty() || choices.solid) return true;
  return std::ranges::any_of(selection, [&](const auto& taken) {
    return level.layers[taken.first].score >= likelihood::by_tile_shape;
  });
}

OpenedLevel open_level(const Path& path, const ImportChoices& choices, MovingPlatforms movers) {
  return open_content(read_level_file(path, choices.level), path, choices, movers);
}

OpenedLevel open_content(std::variant<Scene, Level> content, const Path& path, const ImportChoices& choices,
                         MovingPlatforms movers) {
  if (auto* scene = std::get_if<Scene>(&content)) {
    if (choices != ImportChoices{.level = choices.level})
      fail("{}: this is a scene already, so --layer, --solid, --one-way, --shape and --tile do not apply",
           path.string());
    return {.scene = std::move(*scene)};
  }
  auto& level = std::get<Level>(content);
  if (movers == MovingPlatforms::left_out) leave_out_movers(level);
  const Imported imported = at_place(path.string(), [&] { return build_map(level, choices); });
  OpenedLevel opened{.scene = scene_of(imported, level, path, choices),
                     .was_imported = true,
                     .messages = imported.notes,
                     .levels = level.levels};
  for (const std::string& warning : imported.warnings) opened.messages.push_back("warning: " + warning);
  return opened;
}

}  // namespace tilescope
