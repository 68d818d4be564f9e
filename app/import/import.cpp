#include "import/import.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "import/readers.hpp"
#include "import/refusals.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/file/world.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

std::variant<Scene, Level> read_json_level(std::string text, const Path& path, const std::string& level) {
  const JsonDocument document(std::move(text), path.string());
  const Json root = document.root();
  if (root["tilescope"] || root["map"]) return read_scene(root, path.parent_path());
  if (root["jsonVersion"] || root["defs"] || root["layerInstances"]) return read_ldtk(root, path, level);
  if (root["layers"] && root["tilewidth"]) return read_tiled_json(root, path);
  if (root["resourceType"].spelled() == "GMRoom") return read_gamemaker_room(root, path);
  if (looks_like_ogmo(root)) return read_ogmo(root, path);
  refuse_json(root);
}

}  // namespace

std::variant<Scene, Level> parse_level_file(std::string bytes, const Path& path, const std::string& level) {
  return at_place(path.string(), [&]() -> std::variant<Scene, Level> {
    refuse_known_bytes(bytes, path);
    // A cart's code may hold any bytes, which would pass for another encoding.
    if (looks_like_pico8(bytes)) return read_pico8(bytes);
    if (is_png(bytes)) return read_png_mask(bytes);
    std::string text = decode_text(std::move(bytes));
    allow_pause();
    const std::string_view start = trimmed(text);
    if (start.empty()) fail("the file is empty");
    if (looks_like_pico8(start)) return read_pico8(text);
    if (looks_like_godot(start)) return read_godot_scene(std::move(text), path);
    const bool commented = (start.starts_with("//") || start.starts_with("/*")) && contains(start, "{");
    if (commented && !contains(start, "\":")) refuse_known_text(text, path);
    if (start.starts_with('{') || commented) return read_json_level(std::move(text), path, level);
    if (start.starts_with('<') && (contains(start, "<map") || contains(start, "</") ||
                                   contains(start, "<?") || contains(start, "/>"))) {
      refuse_known_xml(text);
      return read_tiled_xml(text, path);
    }
    refuse_known_text(text, path);
    if (looks_like_book_map(text)) return read_book_map(text);
    if (looks_like_csv(text, path)) return read_csv_grid(text, path);
    // A text grid could be anything, so it is no fallback for a broken file of another kind.
    const std::string extension = lowercase(path.extension().string());
    const bool structured =
        extension == ".json" || extension == ".tmj" || extension == ".tmx" || extension.starts_with(".ldtk");
    if ((structured && !contains(text, "#")) || contains(text, "\": "))
      fail("line 1: expected JSON or XML, found {}", excerpt(start));
    if (extension == ".tscn" && start.starts_with("[g")) fail("line 1: the Godot scene is cut off");
    refuse_prose(text);
    return read_text_grid(text);
  });
}

std::variant<Scene, Level> read_level_file(const Path& path, const std::string& level) {
  return parse_level_file(read_file(path), path, level);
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
  for (const SceneSolid& solid : imported.solids) scene.source->solids.push_back(solid.name);
  scene.source->choices.level = level.level;
  // A solid's moves may be past a limit.
  at_place(path.string(), [&] { refuse(scene_problem(scene)); });
  return scene;
}

OpenedLevel open_level(const Path& path, const ImportChoices& choices) {
  return open_content(read_level_file(path, choices.level), path, choices);
}

OpenedLevel open_content(std::variant<Scene, Level> content, const Path& path, const ImportChoices& choices) {
  if (auto* scene = std::get_if<Scene>(&content)) {
    if (!choices.layers.empty() || choices.solid || choices.one_way || choices.tile ||
        !choices.shapes.empty()) {
      fail("{}: this is a scene already, so --layer, --solid, --one-way, --shape and --tile do not apply",
           path.string());
    }
    return {.scene = std::move(*scene)};
  }
  const Level& level = std::get<Level>(content);
  const Imported imported = at_place(path.string(), [&] { return build_map(level, choices); });
  OpenedLevel opened{.scene = scene_of(imported, level, path, choices),
                     .was_imported = true,
                     .messages = imported.notes,
                     .levels = level.levels};
  for (const std::string& warning : imported.warnings) opened.messages.push_back("warning: " + warning);
  return opened;
}

}  // namespace tilescope
