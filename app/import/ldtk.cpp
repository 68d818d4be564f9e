// LDtk projects and external levels.
#include "base/error.hpp"
#include "base/text.hpp"
#include "import/choices.hpp"
#include "import/readers.hpp"
#include "import/vocabulary.hpp"

namespace tilescope {
namespace {

std::optional<Json> definition_of(const Json& definitions, const Json& uid) {
  for (const Json definition : definitions) {
    if (uid && definition["uid"].number() == uid.number()) return definition;
  }
  return std::nullopt;
}

LevelValue named_value(std::int64_t id, const std::string& name, Tile guess) {
  return {std::to_string(id), name, guess, guess, meaning_of_name(name) == Meaning::slope};
}

void read_int_grid(LevelLayer& layer, const Json& instance, const Json& definitions) {
  ValueIndex<std::int64_t> index;
  const auto index_of = [&](std::int64_t id, const std::string& name) -> std::uint16_t {
    return id == 0 ? 0 : index.of(layer, id, [&](LevelLayer& into) {
      return add_value(into, named_value(id, name, tile_for_name(name)));
    });
  };
  if (const auto definition = definition_of(definitions["layers"], instance["layerDefUid"])) {
    for (std::int64_t position = 1; const Json value : (*definition)["intGridValues"]) {
      index_of(value["value"] ? value["value"].integer(0, INT32_MAX) : position,
               value["identifier"].text_or(""));
      ++position;
    }
  }
  if (const Json cells = instance["intGridCsv"]) {
    if (cells.size() != layer.indices.size())
      cells.reject(fmt::format("expected {}, found {}", counted(layer.indices.size(), "cell"), cells.size()));
    std::transform(cells.begin(), cells.end(), layer.indices.begin(),
                   [&](const Json& cell) { return index_of(cell.integer(0, INT32_MAX), ""); });
    return;
  }
  if (!instance["intGrid"]) instance["intGridCsv"].reject("is missing");
  for (const Json cell : instance["intGrid"]) {
    const auto at = static_cast<std::size_t>(
        cell["coordId"].integer(0, static_cast<std::int64_t>(layer.indices.size()) - 1));
    layer.indices[at] = index_of(cell["v"].integer(-1, INT32_MAX) + 1, "");
  }
}

/// Tiles are told apart by their enum tags.
void read_tile_layer(LevelLayer& layer, const Json& instance, const Json& definitions) {
  std::unordered_map<std::int64_t, std::string> tags;
  bool tags_say_solid = false;
  if (const auto tileset = definition_of(definitions["tilesets"], instance["__tilesetDefUid"])) {
    for (const Json tag : (*tileset)["enumTags"]) {
      const std::string name = tag["enumValueId"].text_or("");
      const Meaning meaning = meaning_of_name(name);
      tags_say_solid = tags_say_solid || meaning == Meaning::collision || meaning == Meaning::terrain;
      for (const Json id : tag["tileIds"]) {
        std::string& held = tags[id.integer(0, INT32_MAX)];
        if (held.empty() || meaning != Meaning::none) held = name;
      }
    }
  }
  ValueIndex<std::int64_t> index;
  for (const Json tile : instance[instance["gridTiles"].size() > 0 ? "gridTiles" : "autoLayerTiles"]) {
    const Vec2 pixel = tile["px"].pair();
    const Cell cell = per_axis([&](Axis axis) { return Ruler(0, layer.tile[axis]).cell_at(pixel[axis]); });
    if (!contains(layer.cells, cell)) continue;
    const std::int64_t id = tile["t"].integer(0, INT32_MAX);
    layer.indices[layer.offset_of(cell)] = index.of(layer, id, [&](LevelLayer& into) {
      return add_value(
          into, named_value(id, tags[id],
                            tags_say_solid && tags[id].empty() ? Tile::empty : tile_for_name(tags[id])));
    });
  }
}

void rate_ldtk_layer(LevelLayer& layer, bool int_grid) {
  const Meaning meaning = meaning_of_name(layer.name);
  const bool named = meaning == Meaning::collision || meaning == Meaning::terrain;
  const bool unlikely = meaning == Meaning::harmless || meaning == Meaning::scenery;
  layer.score = !int_grid                       ? 1 + (named ? 1 : 0)
                : unlikely                      ? 5
                : !named                        ? likelihood::possible
                : meaning == Meaning::collision ? likelihood::marked
                                                : likelihood::by_name;
  layer.reason = named ? "chosen by its name" : int_grid ? "the fullest IntGrid layer" : "the fullest layer";
  if (layer.filled() < layer.indices.size()) return;
  // A layer with a value in every cell describes the ground of a top-down game.
  for (LevelValue& value : layer.values) {
    const std::string name = simplified(value.name);
    if (contains(name, "grass") || contains(name, "floor") || contains(name, "sand") ||
        contains(name, "path")) {
      value.guess = value.if_layer_named = Tile::empty;
    }
  }
  layer.warnings.emplace_back("every cell of this layer has a value, so check which of them are walls");
}

void read_ldtk_layers(Level& level, const Json& one_level, const Json& definitions) {
  for (const Json instance : one_level["layerInstances"]) {
    const std::string_view type = instance["__type"].text();
    if (type == "Entities") continue;
    if (type != "IntGrid" && type != "Tiles" && type != "AutoLayer")
      instance["__type"].reject(
          fmt::format("expected IntGrid, Tiles, AutoLayer or Entities, found {}", excerpt(type)));
    LevelLayer layer{instance["__identifier"].text_or(""), type == "IntGrid" ? "IntGrid" : "tile ids"};
    const auto side = static_cast<double>(instance["__gridSize"].integer(1, INT32_MAX));
    layer.tile = {side, side};
    layer.offset = {instance["__pxTotalOffsetX"].number_or(0), instance["__pxTotalOffsetY"].number_or(0)};
    const CellRange cells{{0, instance["__cWid"].integer(1, INT32_MAX) - 1},
                          {0, instance["__cHei"].integer(1, INT32_MAX) - 1}};
    at_place("layer " + excerpt(layer.name), [&] { allocate_cells(layer, cells, level); });
    (type == "IntGrid" ? read_int_grid : read_tile_layer)(layer, instance, definitions);
    count_values(layer);
    rate_ldtk_layer(layer, type == "IntGrid");
    level.layers.push_back(std::move(layer));
  }
}

std::size_t level_called(const std::vector<std::string>& names, const std::string& wanted) {
  if (names.empty()) fail("the project has no level");
  const auto exact = std::find(names.begin(), names.end(), wanted);
  if (wanted.empty() || exact != names.end())
    return wanted.empty() ? 0 : static_cast<std::size_t>(exact - names.begin());
  const auto is_close = [&](const std::string& name) {
    return ("/" + lowercase(name)).ends_with("/" + lowercase(wanted));
  };
  const auto close = std::count_if(names.begin(), names.end(), is_close);
  if (close != 1)
    fail("there is {} level {}; it has {}", close == 0 ? "no" : "more than one", excerpt(wanted),
         printable(some_of(names)));
  return static_cast<std::size_t>(std::find_if(names.begin(), names.end(), is_close) - names.begin());
}

}  // namespace

Level read_ldtk(const Json& root, const Path& path, const std::string& level_name) {
  Level level{"LDtk"};
  std::vector<Json> levels;
  const auto add = [&](const Json& one, const std::string& world) {
    levels.push_back(one);
    level.levels.push_back(world + one["identifier"].text_or(""));
  };
  if (root["layerInstances"]) {
    add(root, "");
    level.warnings.emplace_back(
        "a lone level file has no names for its values; open the .ldtk project to tell walls from ladders");
  }
  for (const Json one : root["levels"]) add(one, "");
  for (const Json world : root["worlds"]) {
    for (const Json one : world["levels"]) add(one, world["identifier"].text_or("") + "/");
  }
  const std::size_t chosen = level_called(level.levels, level_name);
  level.level = level.levels[chosen];
  if (levels[chosen]["layerInstances"]) {
    read_ldtk_layers(level, levels[chosen], root["defs"]);
    return level;
  }
  const Path external = path.parent_path() / levels[chosen]["externalRelPath"].text();
  if (!file_exists(external))
    levels[chosen]["externalRelPath"].reject(
        fmt::format("the level file {} is missing", printable(external.string())));
  level.files.push_back(external);
  read_ldtk_layers(level, JsonDocument(read_text(external), external.string()).root(), root["defs"]);
  return level;
}

}  // namespace tilescope
