// The cells and tile sets of Godot 4.

#include "base/base64.hpp"
#include "levels/godot/godot.hpp"

namespace tilescope::godot {
namespace {

/// A cell is these six fields of 16 bits.
enum Field : std::uint8_t { column, row, source_id, atlas_x, atlas_y, alternative, field_count };
using Fields = std::vector<std::uint16_t>;

/// Calls `visit(rest of the key, value)` for the properties whose keys start with `prefix`.
template <class Function>
void for_each_under(const Properties& properties, const std::string& prefix, Function visit) {
  for (auto entry = properties.lower_bound(prefix);
       entry != properties.end() && entry->first.starts_with(prefix); ++entry)
    visit(entry->first.substr(prefix.size()), entry->second);
}

/// The 2 of "2/name".
std::optional<std::int64_t> number_before(std::string_view key, std::string_view ending) {
  return key.ends_with(ending) ? parse_integer(key.substr(0, key.size() - ending.size())) : std::nullopt;
}

Fields fields_of_bytes(const Value& data) {
  const std::vector<Value> items = data.items();
  std::string bytes;
  if (items.size() == 1) {
    bytes = blaming(data, [&] { return decode_base64(items[0].text()); });
  } else {
    for (const Value& item : items) bytes += static_cast<char>(item.integer_or(0));
  }
  if (bytes.empty()) return {};
  if (bytes.size() % (std::size_t{2} * field_count) != 2)
    data.reject(fmt::format("expected 2 bytes and 12 for each cell, found {}; is it cut off?", bytes.size()));
  if (bytes[0] != 0 || bytes[1] != 0) data.reject("these cells are in a format from a later Godot");
  Fields fields;
  for (std::size_t at = 2; at < bytes.size(); at += 2) {
    fields.push_back(static_cast<std::uint16_t>(static_cast<unsigned char>(bytes[at]) +
                                                256 * static_cast<unsigned char>(bytes[at + 1])));
  }
  return fields;
}

Fields fields_of_numbers(const Value& data) {
  Fields fields;
  for (const double number : data.numbers(field_count / 2)) {
    const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
    fields.insert(fields.end(), {static_cast<std::uint16_t>(bits), static_cast<std::uint16_t>(bits >> 16U)});
  }
  return fields;
}

struct TileSet4 {
  Project& project;
  const Section& resource;
  Vec2 tile = resource["tile_size"].pair_or({16, 16});
  std::map<std::int64_t, std::int64_t> physics_layers{};  ///< By number, with their collision layer bits.
  std::size_t source_count = 0;

  TileLook look_of(std::span<const std::uint16_t> cell) const {
    const unsigned variant = cell[alternative] & 0xFFFU;
    TileLook look{fmt::format("{}:{}:{}", cell[source_id], cell[atlas_x], cell[atlas_y])};
    if (variant != 0) look.key += fmt::format("/{}", variant);
    look.title = fmt::format("({}, {})", cell[atlas_x], cell[atlas_y]);
    if (variant != 0) look.title += fmt::format(" alternative {}", variant);
    if (source_count > 1) look.title += fmt::format(" in source {}", cell[source_id]);
    look.outlines.resize(physics_layers.size());
    const auto has = [&](unsigned bit) { return (cell[alternative] & bit) != 0; };
    look.flips = flipping(has(0x1000), has(0x2000), has(0x4000));
    const Value reference = resource[fmt::format("sources/{}", cell[source_id])];
    if (!reference) return look;
    const Section& source = project.resource(reference);
    look.scene = source[fmt::format("scenes/{}/scene", variant)];
    const std::string atlas_cell = fmt::format("{}:{}/", cell[atlas_x], cell[atlas_y]);
    const std::string prefix = fmt::format("{}{}/", atlas_cell, variant);

    // Points are measured from the middle of the cell.
    const Transform place = translation(tile / 2) * Transform{look.flips.x, look.flips.y};
    look.to_editor = inverse(place);
    for (auto outlines = look.outlines.begin(); const auto& [number, bits] : physics_layers) {
      double& margin = look.one_way_margins.emplace_back();
      const std::string polygons = fmt::format("{}physics_layer_{}/polygon_", prefix, number);
      for_each_under(source.properties, polygons, [&](std::string_view key, const Value& value) {
        const std::optional<std::int64_t> polygon = number_before(key, "/points");
        const std::vector<Vec2> points = polygon ? value.points() : std::vector<Vec2>();
        if (points.size() < 3) return;
        const std::string one_way_key = fmt::format("{}{}/one_way", polygons, *polygon);
        const bool one_way = source[one_way_key].boolean_or(false);
        if (one_way) margin = std::max(margin, source[one_way_key + "_margin"].number_or(1));
        outlines->push_back(transformed({{points, true, one_way}}, place)[0]);
      });
      ++outlines;
    }

    const Vec2 gap = source["separation"].pair_or({});
    const Transform pitch = scaling(source["texture_region_size"].pair_or({16, 16}) + gap);
    const Vec2 size = pitch(source[atlas_cell + "size_in_atlas"].pair_or({1, 1})) - gap;
    const Vec2 corner = pitch(as_vec({cell[atlas_x], cell[atlas_y]}));
    look.picture = {project.sheet_of(source["texture"]), size, source["margins"].pair_or({}) + corner};
    const auto is = [&](const char* key) { return source[prefix + key].boolean_or(false); };
    look.picture.unflip = inverse(flipping(is("flip_h"), is("flip_v"), is("transpose")));
    const Vec2 shown = is("transpose") ? Vec2{size.y, size.x} : size;
    look.art = translation(Vec2{} - source[prefix + "texture_origin"].pair_or({})) * place *
               onto({shown / -2, shown});
    return look;
  }
};

TileMap tile_map_of(Project& project, const Node& node, const Value& data, const Fields& fields) {
  TileSet4 set{project, tile_set_of(project, node, data)};
  if (const Value shape = set.resource["tile_shape"]; shape.integer_or(0) != 0)
    throw Unusable(
        shape, "the tile set is isometric, half-offset or hexagonal; only square cells are grids of boxes");
  for_each_under(set.resource.properties, "physics_layer_", [&](std::string_view key, const Value& bits) {
    if (const auto number = number_before(key, "/collision_layer"))
      set.physics_layers[*number] = bits.integer_or(1);
    if (set.physics_layers.size() > 32) bits.reject("past the limit of 32 physics layers");
  });
  for_each_under(set.resource.properties, "sources/",
                 [&](std::string_view /*key*/, const Value& /*source*/) { ++set.source_count; });
  TileMap map{.name = node.path(),
              .tile = set.tile,
              .file = project.name_of(data.file()),
              .tile_set_file = project.name_of(set.resource.tag.file())};
  for (const auto& [number, bits] : set.physics_layers) map.physics_layers.push_back({bits});
  std::map<Fields, std::size_t> known;
  for (std::size_t at = 0; at < fields.size(); at += field_count) {
    const std::span<const std::uint16_t> cell(&fields[at], field_count);
    if (cell[source_id] == UINT16_MAX) continue;
    const auto [entry, is_new] =
        known.try_emplace(Fields(cell.begin() + source_id, cell.end()), map.tiles.size());
    if (is_new) map.tiles.push_back(set.look_of(cell));
    map.cells.emplace_back(
        Cell{static_cast<std::int16_t>(cell[column]), static_cast<std::int16_t>(cell[row])}, entry->second);
  }
  return map;
}

/// Since 4.5, a TileMapLayer makes one body of each square of cells.
bool joins_tiles(Project& project) {
  return !contains_any(project.settings(), {R"(("4.0")", R"(("4.1")", R"(("4.2")", R"(("4.3")", R"(("4.4")"});
}

}  // namespace

std::vector<TileMap> read_godot4_tiles(Project& project, const Node& node) {
  std::vector<TileMap> maps;
  const Value bytes = node["tile_map_data"];
  if (const Fields fields = fields_of_bytes(bytes); !fields.empty()) {
    TileMap& map = maps.emplace_back(tile_map_of(project, node, bytes, fields));
    map.is_shown = node["enabled"].boolean_or(true);
    map.collides = map.is_shown && node["collision_enabled"].boolean_or(true);
    map.collider_side =
        std::max<Index>(1, node["physics_quadrant_size"].integer_or(joins_tiles(project) ? 16 : 1));
  }
  std::set<std::int64_t> numbers;
  for (const Section* section : node.sections) {
    for_each_under(section->properties, "layer_", [&](std::string_view key, const Value& /*value*/) {
      if (const auto number = number_before(key, "/tile_data")) numbers.insert(*number);
    });
  }
  for (const std::int64_t number : numbers) {
    const auto own = [&](const char* key) { return node[fmt::format("layer_{}/{}", number, key)]; };
    const Value data = own("tile_data");
    const Fields fields = fields_of_numbers(data);
    if (fields.empty()) continue;
    if (node["format"].integer_or(2) < 2) throw Unusable(node["format"], unconverted_cells);
    TileMap& map = maps.emplace_back(tile_map_of(project, node, data, fields));
    const std::string name = own("name").text();
    if (!name.empty() || numbers.size() > 1)
      map.name += "/" + (name.empty() ? fmt::format("Layer{}", number) : name);
    map.z_index = own("z_index").integer_or(0);
    map.collides = map.is_shown = own("enabled").boolean_or(true);
  }
  return maps;
}

}  // namespace tilescope::godot
