// LDtk projects and external levels.
#include "levels/projects.hpp"

namespace tilescope {
namespace {

std::optional<Json> definition_of(const Json& definitions, const Json& uid) {
  for (const Json definition : definitions) {
    if (uid && definition["uid"].number() == uid.number()) return definition;
  }
  return std::nullopt;
}

/// The value's own name comes first, and then that of its group.
LevelValue named_value(std::int64_t id, const std::string& name, const std::string& group = {}) {
  const Meaning own = meaning_of_name(name);
  const bool group_says_more =
      own == Meaning::none || (own == Meaning::actor && meaning_of_name(group) != Meaning::none);
  const std::string& telling = group_says_more && !group.empty() ? group : name;
  const Tile guess = tile_for_name(telling);
  LevelValue value{std::to_string(id), name, guess, guess, meaning_of_name(telling) == Meaning::slope};
  if (!group.empty()) value.tags = {group};
  return value;
}

void read_int_grid(LevelLayer& layer, const Json& instance, const Json& definitions) {
  ValueIndex<std::int64_t> index;
  const auto index_of = [&](std::int64_t id, const std::string& name = {},
                            const std::string& group = {}) -> std::uint16_t {
    return id == 0 ? 0 : index.of(layer, id, [&] { return named_value(id, name, group); });
  };
  if (const auto definition = definition_of(definitions["layers"], instance["layerDefUid"])) {
    for (std::int64_t position = 1; const Json value : (*definition)["intGridValues"]) {
      const auto group = definition_of((*definition)["intGridValuesGroups"], value["groupUid"]);
      index_of(value["value"] ? value["value"].integer(0, INT32_MAX) : position,
               value["identifier"].text_or(""), group ? (*group)["identifier"].text_or("") : "");
      ++position;
    }
  }
  if (const Json cells = instance["intGridCsv"]) {
    if (cells.size() != layer.indices.size())
      cells.reject(fmt::format("expected {}, found {}", counted(layer.indices.size(), "cell"), cells.size()));
    std::transform(cells.begin(), cells.end(), layer.indices.begin(),
                   [&](const Json& cell) { return index_of(cell.integer(0, INT32_MAX)); });
    return;
  }
  if (!instance["intGrid"]) instance["intGridCsv"].reject("is missing");
  for (const Json cell : instance["intGrid"]) {
    const auto at = static_cast<std::size_t>(
        cell["coordId"].integer(0, static_cast<std::int64_t>(layer.indices.size()) - 1));
    layer.indices[at] = index_of(cell["v"].integer(-1, INT32_MAX) + 1);
  }
}

/// The tiles of a layer's tileset, which are told apart by their enum tags.
struct LdtkTileset {
  std::unordered_map<std::int64_t, std::vector<std::string>> tags;  ///< The most telling comes first.
  bool tags_say_solid = false;
  TilePicture picture;
  std::string name;
};

LdtkTileset read_ldtk_tileset(const Json& definition, const Path& folder, Level& level) {
  LdtkTileset tileset;
  tileset.name = definition["identifier"].text_or("");
  const auto square = [&](const char* key) { return Vec2{1, 1} * definition[key].number_or(0); };
  tileset.picture = {sheet_of(level, file_in(folder, definition["relPath"].text_or(""))),
                     square("tileGridSize"), square("padding"), square("spacing")};
  for (const Json tag : definition["enumTags"]) {
    const std::string name = tag["enumValueId"].text_or("");
    const Meaning meaning = meaning_of_name(name);
    tileset.tags_say_solid =
        tileset.tags_say_solid || meaning == Meaning::collision || meaning == Meaning::terrain;
    for (const Json id : tag["tileIds"]) {
      std::vector<std::string>& held = tileset.tags[id.integer(0, INT32_MAX)];
      held.push_back(name);
      const bool says_more = meaning != Meaning::actor || meaning_of_name(held.front()) == Meaning::none;
      if (meaning != Meaning::none && says_more) std::swap(held.front(), held.back());
    }
  }
  return tileset;
}

/// Calls `visit(pixel, id, flips)` for each tile, from the back to the front.
template <class Function>
void for_each_ldtk_tile(const Json& instance, Function visit) {
  for (const Json tile : instance[instance["gridTiles"].size() > 0 ? "gridTiles" : "autoLayerTiles"])
    visit(tile["px"].pair(), tile["t"].integer(0, INT32_MAX), tile["f"] ? tile["f"].integer(0, 3) : 0);
}

Vec2 ldtk_offset(const Json& instance) {
  return numbers_at(instance, "__pxTotalOffsetX", "__pxTotalOffsetY");
}

Transform ldtk_flips(std::int64_t flips) {
  return flipping(flips % 2 == 1, flips >= 2);
}

void read_tile_layer(LevelLayer& layer, const Json& instance, LdtkTileset& tileset) {
  ValueIndex<std::int64_t> index;
  for_each_ldtk_tile(instance, [&](Vec2 pixel, std::int64_t id, std::int64_t flips) {
    const Cell cell = per_axis([&](Axis axis) { return Ruler(0, layer.tile[axis]).cell_at(pixel[axis]); });
    if (!contains(layer.cells, cell)) return;
    const std::uint16_t found = index.of(layer, 4 * id + flips, [&] {
      const std::vector<std::string>& tags = tileset.tags[id];
      LevelValue value = named_value(id, tags.empty() ? "" : tags.front());
      if (tileset.tags_say_solid && tags.empty()) value.guess = value.if_layer_named = Tile::empty;
      value.tags = tags;
      value.tileset = tileset.name;
      value.flips = ldtk_flips(flips);
      value.picture = tileset.picture;
      value.picture.index = id;
      return value;
    });
    if (layer.at(cell) != 0) layer.stacked.emplace_back(cell, layer.at(cell));
    layer.at(cell) = found;
  });
}

void read_ldtk_entities(Level& level, LevelLayer& layer, const Json& instance, const Json& definitions) {
  layer.kind = "entities";
  ValueIndex<std::string> index;
  for (const Json entity : instance["entityInstances"]) {
    const std::string name = entity["__identifier"].text_or("");
    // Older files have these only in the entity's definition.
    const Json kind = entity["__pivot"]
                          ? entity
                          : definition_of(definitions["entities"], entity["defUid"]).value_or(entity);
    const Vec2 size = numbers_at(entity, "width", "height", numbers_at(kind, "width", "height", layer.tile));
    const Vec2 pivot = entity["__pivot"].pair_or(numbers_at(kind, "pivotX", "pivotY"));
    const Vec2 corner = layer.offset + entity["px"].pair() - scaling(size)(pivot);
    offer_spawn(level, name, {corner, size});
    const auto text_of = [](const Json& tag) { return std::string(tag.text()); };
    const auto value = [&] { return entity_value(name, mapped(entity["__tags"], text_of)); };
    layer.objects.push_back({.value = index.of(layer, name, value),
                             .frame = {{}, size},
                             .place = translation(corner),
                             .name = fmt::format("{} at {}", name, brief(entity["px"].pair()))});
  }
  rate_entities(layer, 0);
}

void rate_ldtk_layer(LevelLayer& layer, bool int_grid) {
  rate_by_name(layer);
  const bool named = layer.score >= likelihood::by_name;
  // An IntGrid is made for the game's logic, so even an unlikely one comes before any layer of art.
  layer.score = int_grid ? std::max(layer.score, 5) : named ? 2 : 1;
  if (int_grid && !named) layer.reason = "the fullest IntGrid layer";
  if (layer.filled() - layer.stacked.size() < layer.indices.size()) return;
  // A layer with a value in every cell describes the ground of a top-down game.
  for (LevelValue& value : layer.values) {
    if (contains_any(simplified(value.name), {"grass", "floor", "sand", "path"}))
      value.guess = value.if_layer_named = Tile::empty;
  }
  layer.warnings.emplace_back("every cell of this layer has a value, so check which of them are walls");
}

/// The art is drawn from the JSON, so `holder`, which has `one_level`, is kept for as long as the level.
void read_ldtk_layers(Level& level, const std::shared_ptr<const JsonDocument>& holder, const Json& one_level,
                      const Json& definitions, const Path& folder) {
  level.editor = LevelEditor::ldtk;
  level.has_neighbours = one_level["__neighbours"].size() > 0;
  std::vector<LevelLayer> entity_layers;
  std::vector<std::pair<Json, TilePicture>> art;
  for (const Json instance : one_level["layerInstances"]) {
    const std::string_view type = instance["__type"].text();
    if (!is_one_of(type, {"IntGrid", "Tiles", "AutoLayer", "Entities"}))
      instance["__type"].reject(
          fmt::format("expected IntGrid, Tiles, AutoLayer or Entities, found {}", excerpt(type)));
    if (type == "Entities" && instance["entityInstances"].size() == 0) continue;
    LevelLayer layer{instance["__identifier"].text_or(""), type == "IntGrid" ? "IntGrid" : "tile ids"};
    const auto side = static_cast<double>(instance["__gridSize"].integer(1, INT32_MAX));
    layer.tile = {side, side};
    layer.offset = ldtk_offset(instance);
    layer.cells = cells_covering(as_vec(counts_at(instance, "__cWid", "__cHei")));
    if (type == "Entities") {
      read_ldtk_entities(level, layer, instance, definitions);
      entity_layers.push_back(std::move(layer));
      continue;
    }
    at_place("layer " + excerpt(layer.name), [&] { allocate_cells(layer, layer.cells, level); });
    const auto definition = definition_of(definitions["tilesets"], instance["__tilesetDefUid"]);
    LdtkTileset tileset = definition ? read_ldtk_tileset(*definition, folder, level) : LdtkTileset();
    type == "IntGrid" ? read_int_grid(layer, instance, definitions)
                      : read_tile_layer(layer, instance, tileset);
    count_values(layer);
    rate_ldtk_layer(layer, type == "IntGrid");
    layer.is_shown = instance["visible"].boolean_or(true);
    if (tileset.picture.sheet && layer.is_shown) art.emplace_back(instance, tileset.picture);
    level.layers.push_back(std::move(layer));
  }
  // Saved scenes number the layers without these, so they go last.
  std::move(entity_layers.begin(), entity_layers.end(), std::back_inserter(level.layers));
  // LDtk lists its layers from the front.
  std::reverse(art.begin(), art.end());
  level.art = [holder, art](const ArtVisitor& visit) {
    for (std::size_t number = 0; const auto& [instance, sheet] : art) {
      for_each_ldtk_tile(instance,
                         [&visit, layer = number++, picture = sheet, offset = ldtk_offset(instance)](
                             Vec2 pixel, std::int64_t id, std::int64_t flips) mutable {
                           picture.index = id;
                           visit(picture, onto({offset + pixel, picture.size}) * ldtk_flips(flips), layer);
                         });
    }
  };
}

/// LDtk keeps the levels of NAME.ldtk in the folder NAME beside it, and only the project names their values.
Level read_lone_level(const LevelFile& file) {
  Level level{"LDtk"};
  const Path project = full_path(file.path).parent_path().string() + ".ldtk";
  if (file_exists(project)) {
    read_ldtk_layers(level, file.json, file.root(), read_json(level, project)->root()["defs"],
                     project.parent_path());
    return level;
  }
  level.warnings.emplace_back(
      "a lone level file has no names for its values; open the .ldtk project to tell walls from ladders");
  read_ldtk_layers(level, file.json, file.root(), file.root()["defs"], file.path.parent_path());
  return level;
}

Level read_project_level(const LevelFile& project, const Json& entry) {
  Level level{"LDtk"};
  level.file = project.path.filename().string();
  const Path folder = project.path.parent_path();
  if (entry["layerInstances"]) {
    read_ldtk_layers(level, project.json, entry, project.root()["defs"], folder);
    return level;
  }
  const Path external = folder / entry["externalRelPath"].text();
  if (!file_exists(external))
    entry["externalRelPath"].reject(
        fmt::format("the level file {} is missing", printable(external.string())));
  const auto document = read_json(level, external);
  read_ldtk_layers(level, document, document->root(), project.root()["defs"], folder);
  return level;
}

}  // namespace

bool is_ldtk(const LevelFile& file) {
  return file.root()["jsonVersion"] || file.root()["defs"] || file.root()["layerInstances"];
}

Level read_ldtk(const LevelFile& file) {
  const Json root = file.root();
  const std::string level_name = file.level.value_or("");
  if (root["layerInstances"]) {
    return read_chosen_level({root["identifier"].text_or("")}, level_name,
                             [file](std::size_t /*index*/) { return read_lone_level(file); });
  }
  std::vector<Json> entries;
  std::vector<std::string> names;
  const auto add = [&](const Json& entry, const std::string& world) {
    entries.push_back(entry);
    names.push_back(world + entry["identifier"].text_or(""));
  };
  for (const Json entry : root["levels"]) add(entry, "");
  for (const Json world : root["worlds"]) {
    for (const Json entry : world["levels"]) add(entry, world["identifier"].text_or("") + "/");
  }
  if (names.empty()) fail("the project has no level");
  return read_chosen_level(names, level_name, [file, entries](std::size_t index) {
    return read_project_level(file, entries[index]);
  });
}

}  // namespace tilescope
