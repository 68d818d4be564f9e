// Reading a Tiled map with its tilesets and templates.
#include "levels/projects.hpp"
#include "levels/refusals.hpp"
#include "levels/tiled/tiled.hpp"

namespace tilescope {
namespace tiled {
namespace {

std::string class_of(const TiledNode& node) {
  return node.text("type", node.text("class"));
}

/// Takes the unit square of a picture to where it is drawn in a box of `size`.
Transform fitted_into(const Tileset& tileset, Vec2 picture, Vec2 size) {
  if (!tileset.keeps_aspect) return scaling(size);
  const Vec2 fitted = picture * std::min(size.x / picture.x, size.y / picture.y);
  return onto({(size - fitted) / 2, fitted});
}

/// The Nez engine gives a slope by its heights at both sides of the tile.
std::optional<Outline> slope_by_properties(const TileInfo& tile) {
  const auto left = parse_number(property_of(tile.properties, "nez:slopeTopLeft").value_or(""));
  const auto right = parse_number(property_of(tile.properties, "nez:slopeTopRight").value_or(""));
  if (!left || !right) return std::nullopt;
  return Outline{{{0, *left}, {tile.size.x, *right}, tile.size, {0, tile.size.y}}};
}

void take_shapes(TileInfo& tile, const std::vector<Object>& shapes) {
  Outlines walls;
  Outlines harmless;
  for (const Object& shape : shapes) {
    const Marking marking = marking_of(shape.type.empty() ? shape.name : shape.type, shape.properties);
    const bool is_wall = marking.one_way || marking.solid.value_or(!marking.harmless);
    if (!shape.outlines && shape.frame.size == Vec2{}) continue;
    Outline outline = transformed(shape.outlines ? *shape.outlines : Outlines{rectangle_outline(shape.frame)},
                                  shape.place)[0];
    outline.one_way = marking.one_way;
    (is_wall ? walls : harmless).push_back(std::move(outline));
    if (!is_wall) tile.harmless_shape = marking.word.empty() ? "not solid" : marking.word;
  }
  if (const auto slope = slope_by_properties(tile); slope && walls.empty()) walls.push_back(*slope);
  if (!walls.empty()) tile.harmless_shape.clear();
  if (!walls.empty() || !harmless.empty())
    tile.outlines = std::make_shared<const Outlines>(std::move(walls.empty() ? harmless : walls));
}

/// Which point of a tile object its position names, as a part of its size.
Vec2 tile_anchor(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto part = [&](const char* low, const char* high) {
    return contains(alignment, low) ? 0 : contains(alignment, high) ? 1 : 0.5;
  };
  return {part("left", "right"), part("top", "bottom")};
}

struct Reader {
  Level& level;
  Path path;
  MapFile file{};
  std::size_t cell_count = 0;
  std::map<Path, std::optional<TiledNode>> companions{};
  std::map<Path, std::shared_ptr<const Tileset>> tilesets{};
  Classes classes{};

  void read_project() {
    const Path project = project_above(path, ".tiled-project");
    if (project.empty()) return;
    try {
      classes = read_classes(read_json(level, project)->root());
    } catch (const Error& error) {
      level.warnings.push_back(
          printable(fmt::format("{}, so the defaults of classes are lost", error.what())));
    }
  }

  /// Nothing, and a warning, if it is missing or broken.
  std::optional<TiledNode> companion(const Path& other, std::string_view loss) {
    const auto [entry, is_new] = companions.try_emplace(other);
    if (!is_new) return entry->second;
    level.files.push_back(other);
    try {
      if (!file_exists(other)) fail("{} is missing", other.string());
      entry->second = TiledNode::parse(read_text(other), other);
    } catch (const Error& error) {
      level.warnings.push_back(printable(fmt::format("{}, so {}", error.what(), loss)));
    }
    return entry->second;
  }

  /// In the object's own pixels. Null for a rectangle.
  std::shared_ptr<const Outlines> outlines_of(const TiledNode& node, const TiledNode& model,
                                              Vec2 size) const {
    const auto is = [&](const char* shape) { return node.is_shape(shape) || model.is_shape(shape); };
    const auto points = [&](const char* shape) {
      return (node.is_shape(shape) ? node : model).points(shape);
    };
    const double tile = std::min(file.tile.x, file.tile.y);
    const Outline outline = is("polygon")    ? Outline{points("polygon")}
                            : is("polyline") ? Outline{points("polyline"), false}
                            : size == Vec2{} ? Outline{}
                            : is("ellipse")  ? rounded_outline({{}, size}, size / 2, tile)
                            : is("capsule")  ? capsule_outline({{}, size}, tile)
                                             : Outline{};
    return outline.points.empty() ? nullptr : std::make_shared<const Outlines>(Outlines{outline});
  }

  /// A tile object is its tile, stretched, and inherits what it does not say itself.
  static void take_tile(Object& object, const Tileset& tileset, std::int64_t id, std::uint32_t flags) {
    const TileInfo& tile = tileset.tile(id);
    const Vec2 size = object.frame.size == Vec2{} ? tile.size : object.frame.size;
    const Vec2 shift =
        scaling(size)(out_of({{}, tile.size})(tileset.draw_offset) - tile_anchor(tileset.object_alignment));
    object.place = object.place * translation(shift) * fitted_into(tileset, tile.size, size) *
                   flips_of(flags) * out_of({{}, tile.size});
    object.frame = {{}, tile.size};
    object.outlines = tile.outlines;
    object.is_tile = true;
    object.picture = tileset.picture_of(id);
    if (object.type.empty()) object.type = tile.type.empty() ? tile.harmless_shape : tile.type;
    object.properties = overridden(tile.properties, object.properties);
  }

  /// `holder` is the file that it is written in. The shapes of a tile are never tiles themselves.
  std::optional<Object> read_object(const TiledNode& node, const Path& holder, bool may_be_tile) {
    const Path model_path = file_in(holder.parent_path(), node.text("template"));
    const std::optional<TiledNode> model_file =
        model_path.empty() ? std::nullopt : companion(model_path, "objects made from it lack their size");
    const TiledNode model = model_file ? model_file->child("object").value_or(node) : node;
    if (node.is_shape("text") || model.is_shape("text")) return std::nullopt;
    const auto either = [&](const char* key) { return node.number(key, model.number(key)); };
    const std::string type = class_of(class_of(node).empty() ? model : node);
    Object object{type, node.text("name", model.text("name")),
                  overridden(properties_of(model, type, classes), node.properties())};
    if (node.has("id")) object.id = brief(node.number("id"));
    object.place = translation(node.pair("x", "y")) * rotation_in_degrees(either("rotation"));
    if (node.is_shape("point") || model.is_shape("point")) return object;
    object.frame.size = {either("width"), either("height")};
    object.outlines = outlines_of(node, model, object.frame.size);
    if (object.outlines) object.frame = bounds_of(*object.outlines);
    if (!may_be_tile || (!node.has("gid") && !model.has("gid"))) return object;

    const auto gid =
        static_cast<std::uint32_t>((node.has("gid") ? node : model).integer("gid", 0, UINT32_MAX));
    auto [tileset, id] = file.tileset_of(gid);
    // A template counts ids in a tileset entry of its own.
    if (const auto entry = !node.has("gid") ? model_file->child("tileset") : std::nullopt) {
      tileset = read_tileset(*entry, model_path).get();
      id = (gid & id_mask) - entry->integer("firstgid", 0, id_mask, 1);
    }
    take_tile(object, tileset != nullptr ? *tileset : blank_tileset(), id, gid);
    return object;
  }

  std::vector<Object> read_objects(const TiledNode& group, const Path& holder, bool may_be_tiles) {
    std::vector<Object> objects;
    for (const TiledNode& node : group.children("object")) {
      if (std::optional<Object> object = read_object(node, holder, may_be_tiles))
        objects.push_back(std::move(*object));
    }
    return objects;
  }

  Tileset blank_tileset() const { return {TileInfo{"", {}, file.tile, {}}}; }

  TileInfo read_tile(const TiledNode& node, const TileInfo& plain, const Path& source) {
    TileInfo tile{class_of(node), properties_of(node, class_of(node), classes), plain.size, plain.picture};
    tile.picture.index = node.tile_id();
    // In a collection each tile has a picture of its own, or a part of one.
    if (!node.image().empty()) {
      const Vec2 part = node.pair("width", "height");
      tile.picture = {sheet_of(level, file_in(source.parent_path(), node.image())), part,
                      node.pair("x", "y")};
      const Vec2 size = part != Vec2{} ? part : node.image_size();
      tile.size = size.x > 0 && size.y > 0 ? size : patch_of(tile.picture).value_or(Box{{}, plain.size}).size;
    }
    const std::optional<TiledNode> shapes = node.child("objectgroup");
    take_shapes(tile, shapes ? read_objects(*shapes, source, false) : std::vector<Object>());
    return tile;
  }

  std::shared_ptr<const Tileset> read_tileset(const TiledNode& entry, const Path& holder) {
    const bool is_external = entry.has("source");
    const Path source = is_external ? file_in(holder.parent_path(), entry.text("source")) : holder;
    std::shared_ptr<const Tileset>& known = tilesets[source];
    if (known && (is_external || holder != path)) return known;
    Tileset tileset = blank_tileset();
    if (const auto node =
            is_external ? companion(source, "its tiles' properties, shapes and art are lost") : entry) {
      const auto square = [&](const char* key) {
        return Vec2{1, 1} * static_cast<double>(node->integer(key, 0, INT16_MAX, 0));
      };
      const Vec2 size = node->pair("tilewidth", "tileheight");
      if (size.x > 0 && size.y > 0) tileset.plain.size = size;
      tileset.plain.picture = {
          sheet_of(level, file_in(source.parent_path(), node->image()), node->colour_key()),
          tileset.plain.size, square("margin"), square("spacing")};
      if (const auto offset = node->child("tileoffset")) tileset.draw_offset = offset->pair("x", "y");
      tileset.fits_grid = node->text("tilerendersize") == "grid";
      tileset.keeps_aspect = node->text("fillmode") == "preserve-aspect-fit";
      tileset.object_alignment = node->text("objectalignment");
      if (!is_external) tileset.name = node->text("name");
      for (const TiledNode& tile : node->children("tile"))
        tileset.tiles[tile.tile_id()] = read_tile(tile, tileset.plain, source);
      for (auto& [id, properties] : node->tile_properties()) {
        const auto [tile, is_new] = tileset.tiles.try_emplace(id, tileset.plain);
        if (is_new) tile->second.picture.index = id;
        tile->second.properties = std::move(properties);
      }
    }
    tileset.file = source.filename().string();
    return known = std::make_shared<const Tileset>(std::move(tileset));
  }

  Block read_block(const TiledNode& layer, const TiledNode& node) {
    const bool is_chunk = node.kind() != "layer";
    const Cell corner =
        is_chunk ? Cell{node.integer("x", INT32_MIN, INT32_MAX), node.integer("y", INT32_MIN, INT32_MAX)}
                 : Cell{};
    const Cell usual = file.cells ? size_of(*file.cells) : Cell{};
    const Cell size{node.integer("width", 0, INT32_MAX, usual.x),
                    node.integer("height", 0, INT32_MAX, usual.y)};
    if (size == Cell{}) return {};
    if (const std::string problem = map_size_problem(size); !problem.empty()) node.reject(problem);
    const auto count = static_cast<std::size_t>(size.x * size.y);
    cell_count += count;
    if (cell_count * sizeof(std::uint32_t) > file_limit)
      node.reject("the layers unpack to more than the limit of 512 MiB");
    return {hull(range_of(corner), range_of(corner + size - Cell{1, 1})), layer.cells_of(node, count)};
  }

  void read_layers(const TiledNode& parent, const Layer& inherited) {
    for (const TiledNode& node : parent.layers()) {
      const std::string kind = node.kind();
      if (!is_one_of(kind, {"layer", "objectgroup", "group"})) continue;
      Layer layer = inherited;
      layer.name = node.text("name");
      layer.path += layer.name;
      layer.type = node.text("class", layer.type);
      layer.offset = layer.offset + node.pair("offsetx", "offsety");
      layer.visible = layer.visible && (!node.has("visible") || node.is_true("visible"));
      layer.parallax = layer.parallax || node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1;
      for (auto& property : properties_of(node, node.text("class"), classes))
        layer.properties.push_back(std::move(property));
      if (kind == "group") {
        layer.path += "/";
        read_layers(node, layer);
        continue;
      }
      layer.has_tiles = kind == "layer";
      if (layer.has_tiles) {
        for (const TiledNode& block : node.blocks(!file.cells))
          layer.blocks.push_back(read_block(node, block));
      } else {
        layer.objects = read_objects(node, path, true);
      }
      file.layers.push_back(std::move(layer));
    }
  }
};

void visit_art(const MapFile& file, const ArtVisitor& visit) {
  std::unordered_map<std::uint32_t, std::pair<TilePicture, Transform>> looks;
  const auto look_of = [&](std::uint32_t gid) -> std::pair<TilePicture, Transform> {
    const auto [tileset, id] = file.tileset_of(gid);
    if (tileset == nullptr) return {};
    return {tileset->picture_of(id), place_in_cell(*tileset, tileset->tile(id), gid, file.tile)};
  };
  for (std::size_t number = 0; number < file.layers.size(); ++number) {
    const Layer& layer = file.layers[number];
    if (!layer.visible) continue;
    for_each_tile(layer, [&](Cell cell, std::uint32_t gid) {
      const auto& [picture, place] = remembered(looks, gid, [&] { return look_of(gid); });
      const Vec2 corner = layer.offset + Vec2{file.tile.x * static_cast<double>(cell.x),
                                              file.tile.y * static_cast<double>(cell.y)};
      visit(picture, {place.x, place.y, corner + place.origin}, number);
    });
    for (const Object& object : layer.objects)
      visit(object.picture, translation(layer.offset) * object.place * onto(object.frame), number);
  }
}

/// The Lua export does not say that a map is infinite.
bool has_chunks(const TiledNode& group) {
  return std::ranges::any_of(group.layers(), [](const TiledNode& layer) {
    return layer.has("chunks") || (layer.kind() == "group" && has_chunks(layer));
  });
}

Level level_of(const TiledNode& root, const Path& path) {
  Level level{"Tiled map"};
  level.editor = LevelEditor::tiled;
  if (const std::string orientation = root.text("orientation", "orthogonal"); orientation != "orthogonal") {
    root.reject(fmt::format("the map is {}; only orthogonal maps are grids of boxes", excerpt(orientation)));
  }
  Reader reader{level, path};
  reader.read_project();
  reader.file.tile = {static_cast<double>(root.integer("tilewidth", 1, INT32_MAX)),
                      static_cast<double>(root.integer("tileheight", 1, INT32_MAX))};
  if (!root.is_true("infinite") && !has_chunks(root)) {
    const Cell size{root.integer("width", 1, INT64_MAX / 2), root.integer("height", 1, INT64_MAX / 2)};
    if (const std::string problem = map_size_problem(size); !problem.empty()) root.reject(problem);
    reader.file.cells = cells_covering(as_vec(size));
  }
  for (const TiledNode& tileset : root.children("tileset")) {
    const auto first_id = static_cast<std::uint32_t>(tileset.integer("firstgid", 0, id_mask, 1));
    reader.file.tilesets[first_id] = reader.read_tileset(tileset, path);
  }
  reader.read_layers(root, {});

  const auto file = std::make_shared<const MapFile>(std::move(reader.file));
  level.has_fixed_size = file->cells.has_value();
  for (const Layer& layer : file->layers) {
    level.layers.push_back(at_place("layer " + excerpt(layer.path), [&] {
      return layer.has_tiles ? collision_of_tiles(*file, layer, level)
                             : collision_of_objects(*file, layer, level);
    }));
  }
  level.art = [file](const ArtVisitor& visit) { visit_art(*file, visit); };
  return level;
}

}  // namespace

const TileInfo& Tileset::tile(std::int64_t id) const {
  const auto found = tiles.find(id);
  return found != tiles.end() ? found->second : plain;
}

TilePicture Tileset::picture_of(std::int64_t id) const {
  TilePicture picture = tile(id).picture;
  if (!tiles.contains(id)) picture.index = id;
  return picture;
}

std::pair<const Tileset*, std::int64_t> MapFile::tileset_of(std::uint32_t id) const {
  const auto after = tilesets.upper_bound(id & id_mask);
  if (after == tilesets.begin()) return {nullptr, 0};
  return {std::prev(after)->second.get(), (id & id_mask) - std::prev(after)->first};
}

Transform place_in_cell(const Tileset& tileset, const TileInfo& tile, std::uint32_t id, Vec2 cell) {
  const Vec2 turned = (id & flipped_diagonally) != 0 ? Vec2{tile.size.y, tile.size.x} : tile.size;
  // A tile hangs from its cell's bottom-left corner.
  const Transform unflipped =
      tileset.fits_grid ? fitted_into(tileset, turned, cell) : onto({{0, cell.y - turned.y}, turned});
  const Vec2 stretch{unflipped.x.x / turned.x, unflipped.y.y / turned.y};
  return translation(scaling(stretch)(tileset.draw_offset)) * unflipped * flips_of(id);
}

}  // namespace tiled

bool is_tiled_xml(const LevelFile& file) {
  return trimmed(file.content).starts_with('<') && contains_any(file.content, {"<map", "</", "<?", "/>"});
}

Level read_tiled_xml(const LevelFile& file) {
  refuse_known_xml(file.content);
  const TiledNode root = TiledNode::parse(file.content, file.path);
  if (root.kind() == "tileset") root.reject("this is a Tiled tileset; open a map that uses it");
  if (root.kind() != "map") root.reject("this XML is not a Tiled map, which starts with <map>");
  return tiled::level_of(root, file.path);
}

bool is_tiled_json(const LevelFile& file) {
  return file.root()["layers"] && file.root()["tilewidth"];
}

Level read_tiled_json(const LevelFile& file) {
  return tiled::level_of(TiledNode(file.root()), file.path);
}

bool is_tiled_lua_export(std::string_view text) {
  return contains(text, "luaversion = ") && contains(text, "tilesets = ");
}

bool is_tiled_lua(const LevelFile& file) {
  return is_tiled_lua_export(file.content);
}

Level read_tiled_lua(const LevelFile& file) {
  return tiled::level_of(TiledNode::parse(tiled::json_of_lua(file.content, file.path), file.path), file.path);
}

bool is_tiled_project(const LevelFile& file) {
  return file.root()["folders"] && (file.root()["propertyTypes"] || file.root()["extensionsPath"]);
}

Level read_tiled_project(const LevelFile& file) {
  const auto maps = files_holding(file.path, {".tmx", ".tmj", ".json"}, {"<map ", R"("orientation")"});
  return read_project(file, maps, "Tiled project (.tmx or .tmj)");
}

}  // namespace tilescope
