// Ogmo 3 levels. The project file gives the art, the sizes of entities and the empty value of a grid.
#include "base/base64.hpp"
#include "levels/projects.hpp"

namespace tilescope {
namespace {

struct OgmoProject {
  std::map<std::string, TilePicture> tilesets;
  std::map<std::string, std::string> empty_values;  ///< By layer.
  std::map<std::string, Vec2> entity_sizes;
  bool has_radians = true;
};

OgmoProject ogmo_project_at(const Path& path, Level& level) {
  OgmoProject project;
  const auto document = read_json(level, path);
  for (const Json tileset : document->root()["tilesets"]) {
    const Path file = file_in(path.parent_path(), tileset["path"].text_or(""));
    // The project holds a copy of each picture, as a data URL.
    const std::string copy = tileset["image"].text_or("");
    const SheetRef sheet =
        file_exists(file) || !contains(copy, "base64,")
            ? sheet_of(level, file)
            : std::make_shared<const Sheet>(decode_picture(decode_base64(copy.substr(copy.find(',') + 1))));
    project.tilesets[tileset["label"].text_or("")] = {
        sheet, numbers_at(tileset, "tileWidth", "tileHeight"),
        numbers_at(tileset, "tileMarginX", "tileMarginY"),
        numbers_at(tileset, "tileSeparationX", "tileSeparationY")};
  }
  for (const Json layer : document->root()["layers"]) {
    const auto legend = layer["legend"].members();
    if (!legend.empty()) project.empty_values[layer["name"].text_or("")] = legend[0].first;
  }
  for (const Json entity : document->root()["entities"])
    project.entity_sizes[entity["name"].text_or("")] = numbers_at(entity["size"], "x", "y");
  project.has_radians = document->root()["anglesRadians"].boolean_or(true);
  return project;
}

/// Calls `visit(cell, entry)` for the list at `key`, or for the rows at that key with "2D".
template <class Function>
void for_each_entry(const Json& source, const std::string& key, Cell size, Function visit) {
  const auto visit_inside = [&](Cell cell, const Json& entry) {
    if (cell.x < size.x && cell.y < size.y) visit(cell, entry);
  };
  if (const Json flat = source[key]) {
    // Ogmo's gridCellsX is one too large where the level is no whole number of cells.
    const Cell stated = counts_at(source, "gridCellsX", "gridCellsY", 0);
    const auto count = static_cast<Index>(flat.size());
    const Index width =
        count != size.x * size.y && count == stated.x * stated.y && count > 0 ? stated.x : size.x;
    if (count < width * (size.y - 1))
      flat.reject(fmt::format("expected {}, found {}",
                              counted(static_cast<std::size_t>(size.x * size.y), "cell"), count));
    for (Index at = 0; const Json entry : flat) {
      visit_inside({at % width, at / width}, entry);
      ++at;
    }
  }
  const std::string rows_key = key + "2D";
  for (Cell cell; const Json row : source[rows_key]) {
    for (const Json entry : row) {
      visit_inside(cell, entry);
      ++cell.x;
    }
    cell = {0, cell.y + 1};
  }
}

void read_ogmo_grid(LevelLayer& layer, const Json& source, const OgmoProject& project) {
  const std::string empty = found_or(project.empty_values, layer.name, "0");
  ValueIndex<std::string> index;
  for_each_entry(source, "grid", size_of(layer.cells), [&](Cell cell, const Json& entry) {
    const std::string key = entry.spelled();
    if (key == empty || key.empty()) return;
    layer.at(cell) = index.of(layer, key, [&] { return LevelValue{key == "," ? "comma" : key}; });
  });
}

void read_ogmo_tiles(LevelLayer& layer, const Json& source, const OgmoProject& project) {
  const TilePicture sheet = found_or(project.tilesets, source["tileset"].text_or(""), {});
  std::vector<std::uint8_t> flags(layer.indices.size());
  for_each_entry(source, "tileFlags", size_of(layer.cells), [&](Cell cell, const Json& entry) {
    flags[layer.offset_of(cell)] = static_cast<std::uint8_t>(entry.integer(0, 7));
  });
  ValueIndex<std::string> index;
  const auto put = [&](Cell cell, const std::string& key, std::int64_t id, Vec2 coordinates) {
    const unsigned bits = flags[layer.offset_of(cell)];
    layer.at(cell) = index.of(layer, fmt::format("{} {}", key, bits), [&] {
      LevelValue value{key};
      value.flips = flipping((bits & 4U) != 0, (bits & 2U) != 0, (bits & 1U) != 0);
      value.picture = {sheet.sheet, sheet.size,
                       sheet.margin + scaling(sheet.size + sheet.spacing)(coordinates), sheet.spacing, id};
      return value;
    });
  };
  for_each_entry(source, "data", size_of(layer.cells), [&](Cell cell, const Json& entry) {
    if (const std::int64_t id = entry.integer(-1, INT32_MAX); id >= 0) put(cell, std::to_string(id), id, {});
  });
  for_each_entry(source, "dataCoords", size_of(layer.cells), [&](Cell cell, const Json& entry) {
    if (entry.size() != 1 && entry.pair().x >= 0)
      put(cell, fmt::format("{}:{}", entry.pair().x, entry.pair().y), 0, entry.pair());
  });
}

void read_ogmo_entities(Level& level, LevelLayer& layer, const Json& source, const OgmoProject& project) {
  ValueIndex<std::string> index;
  for (const Json entity : source["entities"]) {
    const std::string name = entity["name"].text_or("");
    const bool has_size = project.entity_sizes.contains(name) || entity["width"] || entity["height"];
    const Vec2 size = numbers_at(entity, "width", "height", found_or(project.entity_sizes, name, layer.tile));
    const Transform place =
        translation(layer.offset + numbers_at(entity, "x", "y")) *
        (project.has_radians ? rotation : rotation_in_degrees)(entity["rotation"].number_or(0)) *
        translation(Vec2{} - numbers_at(entity, "originX", "originY")) * scaling(size) *
        flipping(entity["flippedX"].boolean_or(false), entity["flippedY"].boolean_or(false));
    const Box box = bounds_of(place, unit_square);
    offer_spawn(level, name, has_size ? box : Box{{box.center().x, box.end().y}, {}});
    const std::uint16_t value = index.of(layer, name, [&] { return entity_value(name); });
    layer.objects.push_back({.value = value,
                             .frame = unit_square,
                             .place = place,
                             .name = entity["id"] ? name + " " + entity["id"].spelled() : name});
  }
  rate_entities(layer, 0);
}

}  // namespace

bool is_ogmo(const LevelFile& file) {
  const Json root = file.root();
  const Json layers = root["layers"];
  return layers.is(Json::Kind::array) && root["width"] &&
         (root["ogmoVersion"] || (layers.size() > 0 && (*layers.begin())["gridCellWidth"]));
}

Level read_ogmo(const LevelFile& file) {
  const Json root = file.root();
  Level level{"Ogmo level"};
  OgmoProject project;
  if (const Path path = project_above(file.path, ".ogmo"); !path.empty()) {
    try {
      project = ogmo_project_at(path, level);
    } catch (const Error& error) {
      level.warnings.push_back(
          printable(fmt::format("the project {} is of no use: {}", path.string(), error.what())));
    }
  }
  const Vec2 size{root["width"].number(), root["height"].number()};
  for (const Json source : root["layers"]) {
    const bool is_grid = source["grid"] || source["grid2D"];
    const bool has_tiles =
        source["data"] || source["data2D"] || source["dataCoords"] || source["dataCoords2D"];
    if (!is_grid && !has_tiles && source["entities"].size() == 0) continue;
    LevelLayer layer{source["name"].text_or(""), is_grid ? "grid" : has_tiles ? "tile ids" : "entities"};
    layer.tile = as_vec(counts_at(source, "gridCellWidth", "gridCellHeight"));
    layer.offset = numbers_at(source, "offsetX", "offsetY");
    layer.cells = cells_covering(size - layer.offset, layer.tile);
    if (is_grid || has_tiles) {
      if (is_empty(layer.cells)) source.reject("the layer has no cell inside the level's width and height");
      at_place("layer " + excerpt(layer.name), [&] { allocate_cells(layer, layer.cells, level); });
      (is_grid ? read_ogmo_grid : read_ogmo_tiles)(layer, source, project);
      count_values(layer);
      rate_by_name(layer);
    } else {
      read_ogmo_entities(level, layer, source, project);
    }
    // A grid has no art, so it is there for the game's logic.
    if (is_grid && layer.score == likelihood::possible) layer.reason = "the fullest grid layer";
    if (is_grid && layer.score >= likelihood::possible)
      layer.score += layer.score == likelihood::possible ? 10 : 1;
    level.layers.push_back(std::move(layer));
  }
  level.art = art_of_layers({level.layers.rbegin(), level.layers.rend()});
  return level;
}

bool is_ogmo_project(const LevelFile& file) {
  return file.root()["levelPaths"] || (file.root()["ogmoVersion"] && file.root()["entities"]);
}

Level read_ogmo_project(const LevelFile& file) {
  return read_project(file, files_holding(file.path, {".json"}, {R"("gridCellWidth")"}),
                      "Ogmo project (.json)");
}

}  // namespace tilescope
