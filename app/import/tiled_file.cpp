// Reading a Tiled map with its tilesets and templates.
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"
#include "import/readers.hpp"
#include "import/tiled.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace tiled {
namespace {

Path beside(const Path& file, std::string relative) {
  std::replace(relative.begin(), relative.end(), '\\', '/');
  return relative.empty() ? Path() : (file.parent_path() / relative).lexically_normal();
}

std::string class_of(const TiledNode& node) {
  return node.text("type", node.text("class"));
}

std::vector<Vec2> oval_points(Vec2 size) {
  constexpr int corners = 32;
  std::vector<Vec2> points;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / corners;
    points.push_back({size.x * (1 + std::cos(angle)) / 2, size.y * (1 + std::sin(angle)) / 2});
  }
  return points;
}

/// Which point of a tile object its position names, as a part of its size.
Vec2 tile_anchor(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  return {contains(alignment, "left")    ? 0
          : contains(alignment, "right") ? 1
                                         : 0.5,
          contains(alignment, "top")      ? 0
          : contains(alignment, "bottom") ? 1
                                          : 0.5};
}

struct Reader {
  Path path;
  MapFile file{};
  std::size_t cell_count = 0;
  std::map<Path, std::optional<TiledNode>> companions{};

  /// Nothing, and a warning, if it is missing or broken.
  std::optional<TiledNode> companion(const Path& other, std::string_view loss) {
    const auto [entry, is_new] = companions.try_emplace(other);
    if (!is_new) return entry->second;
    file.files.push_back(other);
    try {
      if (!file_exists(other)) fail("{} is missing", other.string());
      entry->second = TiledNode::parse(read_text(other), other);
    } catch (const Error& error) {
      file.warnings.push_back(printable(fmt::format("{}, so {}", error.what(), loss)));
    }
    return entry->second;
  }

  Outline outline_of(const TiledNode& node, const TiledNode& model) const {
    const auto either = [&](const char* key) { return node.number(key, model.number(key)); };
    const auto is = [&](const char* shape) { return node.is_shape(shape) || model.is_shape(shape); };
    const Vec2 size{either("width"), either("height")};
    Outline outline{{{0, 0}, {size.x, 0}, size, {0, size.y}}};
    if (is("point") || is("text")) return {};
    if (is("polygon") || is("polyline")) {
      const char* shape = is("polygon") ? "polygon" : "polyline";
      outline = {(node.is_shape(shape) ? node : model).points(shape).value_or(std::vector<Vec2>()),
                 is("polygon")};
    } else if (size == Vec2{}) {
      return {};
    } else if (is("ellipse") || is("capsule")) {
      outline.points = oval_points(size);
    }
    Vec2 anchor;
    if (node.has("gid") || model.has("gid")) {
      const Tileset* tileset =
          file.tileset_of(static_cast<std::uint32_t>(node.integer("gid", 0, UINT32_MAX, 0)));
      anchor = tile_anchor(tileset != nullptr ? tileset->object_alignment : "");
    }
    const double angle = either("rotation") * std::numbers::pi / 180;
    for (Vec2& point : outline.points) {
      const Vec2 arm = point - Vec2{size.x * anchor.x, size.y * anchor.y};
      point = node.pair("x", "y") + Vec2{arm.x * std::cos(angle) - arm.y * std::sin(angle),
                                         arm.x * std::sin(angle) + arm.y * std::cos(angle)};
    }
    return outline;
  }

  std::vector<Object> read_objects(const TiledNode& group) {
    std::vector<Object> objects;
    for (const TiledNode& node : group.children("object")) {
      std::optional<TiledNode> model;
      if (node.has("template"))
        model = companion(beside(path, node.text("template")), "objects made from it lack their size");
      model = model && model->child("object") ? model->child("object") : node;
      Object object{class_of(class_of(node).empty() ? *model : node), node.text("name", model->text("name")),
                    model->properties(), outline_of(node, *model)};
      for (auto& property : node.properties()) object.properties.push_back(std::move(property));
      if (!object.outline.points.empty()) objects.push_back(std::move(object));
    }
    return objects;
  }

  void read_tileset(const TiledNode& entry) {
    Tileset tileset;
    tileset.first_id = static_cast<std::uint32_t>(entry.integer("firstgid", 0, id_mask, 1));
    tileset.tile = file.tile;
    const Path source = entry.has("source") ? beside(path, entry.text("source")) : path;
    const std::optional<TiledNode> node =
        entry.has("source") ? companion(source, "its tiles' properties, shapes and art are lost") : entry;
    if (node) {
      tileset.tile = {node->number("tilewidth", file.tile.x), node->number("tileheight", file.tile.y)};
      if (const auto offset = node->child("tileoffset")) tileset.draw_offset = offset->pair("x", "y");
      tileset.fits_grid = node->text("tilerendersize") == "grid";
      tileset.object_alignment = node->text("objectalignment");
      tileset.image = beside(source, node->image());
      tileset.margin = static_cast<int>(node->integer("margin", 0, INT16_MAX, 0));
      tileset.spacing = static_cast<int>(node->integer("spacing", 0, INT16_MAX, 0));
      for (const TiledNode& tile : node->children("tile")) {
        const std::optional<TiledNode> shapes = tile.child("objectgroup");
        tileset.tiles[tile.tile_id()] = {class_of(tile), tile.properties(),
                                         shapes ? read_objects(*shapes) : std::vector<Object>(),
                                         beside(source, tile.image())};
      }
      for (auto& [id, properties] : node->tile_properties())
        tileset.tiles[id].properties = std::move(properties);
    }
    file.tilesets.push_back(std::move(tileset));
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
      if (kind != "layer" && kind != "objectgroup" && kind != "group") continue;
      Layer layer = inherited;
      layer.name = node.text("name");
      layer.path += layer.name;
      layer.offset = layer.offset + node.pair("offsetx", "offsety");
      layer.visible = layer.visible && (!node.has("visible") || node.is_true("visible"));
      layer.parallax = layer.parallax || node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1;
      for (auto& property : node.properties()) layer.properties.push_back(std::move(property));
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
        layer.objects = read_objects(node);
      }
      file.layers.push_back(std::move(layer));
    }
  }
};

Level level_of(const TiledNode& root, const Path& path) {
  const auto file = std::make_shared<const MapFile>(read_map_file(root, path));
  Level level{"Tiled map"};
  level.warnings = file->warnings;
  level.files = file->files;
  for (const Tileset& tileset : file->tilesets) {
    level.art_files.push_back(tileset.image);
    for (const auto& [id, tile] : tileset.tiles) level.art_files.push_back(tile.image);
  }
  std::erase(level.art_files, Path());
  for (const Layer& layer : file->layers) {
    level.layers.push_back(at_place("layer " + excerpt(layer.path), [&] {
      return (layer.has_tiles ? collision_of_tiles : collision_of_objects)(*file, layer, level);
    }));
  }
  level.draw_art = [file](std::vector<std::string>& warnings) { return draw_art(*file, warnings); };
  return level;
}

}  // namespace

const Tileset* MapFile::tileset_of(std::uint32_t id) const {
  const Tileset* owner = nullptr;
  for (const Tileset& tileset : tilesets) {
    if (tileset.first_id <= (id & id_mask) && (owner == nullptr || tileset.first_id >= owner->first_id))
      owner = &tileset;
  }
  return owner;
}

MapFile read_map_file(const TiledNode& root, const Path& path) {
  if (const std::string orientation = root.text("orientation", "orthogonal"); orientation != "orthogonal") {
    root.reject(fmt::format("the map is {}; only orthogonal maps are grids of boxes", excerpt(orientation)));
  }
  Reader reader{path};
  reader.file.tile = {static_cast<double>(root.integer("tilewidth", 1, INT32_MAX)),
                      static_cast<double>(root.integer("tileheight", 1, INT32_MAX))};
  if (!root.is_true("infinite")) {
    const Cell size{root.integer("width", 1, INT64_MAX / 2), root.integer("height", 1, INT64_MAX / 2)};
    if (const std::string problem = map_size_problem(size); !problem.empty()) root.reject(problem);
    reader.file.cells = {{0, size.x - 1}, {0, size.y - 1}};
  }
  for (const TiledNode& tileset : root.children("tileset")) reader.read_tileset(tileset);
  reader.read_layers(root, {});
  return std::move(reader.file);
}

}  // namespace tiled

Level read_tiled_xml(const std::string& text, const Path& path) {
  const TiledNode root = TiledNode::parse(text, path);
  if (root.kind() == "tileset") root.reject("this is a Tiled tileset; open a map that uses it");
  if (root.kind() != "map") root.reject("this XML is not a Tiled map, which starts with <map>");
  return tiled::level_of(root, path);
}

Level read_tiled_json(const Json& root, const Path& path) {
  return tiled::level_of(TiledNode(root), path);
}

}  // namespace tilescope
