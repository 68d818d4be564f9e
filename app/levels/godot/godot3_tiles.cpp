// The cells and tile sets of Godot 3.
#include "levels/godot/godot.hpp"

namespace tilescope::godot {
namespace {

/// Two signed numbers of 16 bits, with x in the low half.
Cell halves_of(std::uint32_t bits) {
  return {static_cast<std::int16_t>(bits), static_cast<std::int16_t>(bits >> 16U)};
}

Transform transform_of(const Value& value) {
  const std::vector<Vec2> parts = value.points();
  if (value && parts.size() != 3) value.reject("expected the six numbers of a Transform2D");
  return value ? Transform{parts[0], parts[1], parts[2]} : Transform();
}

/// A tile map's cell_tile_origin.
enum class TileOrigin : std::uint8_t { top_left, center, bottom_left };

/// Where compatibility_mode puts the point `offset` of a tile of `size`, from its cell's corner. The rule is
/// not symmetric: it is what Godot 3.1 did.
Vec2 compatible_offset(Vec2 offset, Vec2 size, Vec2 cell, TileOrigin origin, Pair<bool> flip,
                       bool transpose) {
  if (origin == TileOrigin::bottom_left) offset.y += cell.y;
  if (origin == TileOrigin::center) offset = offset + cell / 2;
  const Axis longer = size.y > size.x ? Axis::y : Axis::x;
  const bool flips_shorter = longer == Axis::y ? flip.x : flip.y;
  if (transpose ? flips_shorter : flip[longer]) offset[longer] += std::abs(size.x - size.y);
  if (transpose) {
    std::swap(offset.x, offset.y);
    std::swap(size.x, size.y);
  }
  if (flip.x) offset.x = size.x - (origin == TileOrigin::center ? offset.x / 2 : offset.x);
  if (flip.y) offset.y = size.y + (origin == TileOrigin::top_left ? -offset.y : offset.y);
  return offset;
}

struct TileSet3 {
  Project& project;
  const Section& resource;
  Vec2 tile;
  bool is_centered = false;
  std::optional<TileOrigin> old_origin{};  ///< Only in compatibility_mode.
  bool has_art = std::ranges::any_of(
      resource.properties, [](const auto& property) { return property.first.ends_with("/texture"); });

  TileLook look_of(std::uint32_t id_and_flips, Cell subtile) const {
    const std::uint32_t id = id_and_flips & 0x1FFFFFFFU;
    const auto own = [&](const char* key) { return resource[fmt::format("{}/{}", id, key)]; };
    const auto has = [&](unsigned bit) { return (id_and_flips >> bit & 1U) != 0; };
    const bool is_single = own("tile_mode").integer_or(0) == 0;
    const Vec2 coordinates = is_single ? Vec2{} : as_vec(subtile);
    TileLook look{is_single ? std::to_string(id) : fmt::format("{}:{}:{}", id, subtile.x, subtile.y),
                  own("name").text(),
                  {{}}};
    look.title = look.name.empty() ? std::to_string(id) : fmt::format("\"{}\"", look.name);
    if (!is_single) look.title += fmt::format(" at ({}, {})", subtile.x, subtile.y);
    look.one_way_margins = {0};
    look.flips = flipping(has(29), has(30), has(31));
    // The engine skips a tile that it cannot draw. A set with no art at all has only been stripped of it.
    if (has_art && !own("texture")) return look;

    std::vector<Vec2> region = own("region").points();
    region.resize(2);
    const Vec2 gap = Vec2{1, 1} * own("autotile/spacing").number_or(0);
    Vec2 size = is_single ? region[1] : own("autotile/tile_size").pair_or({64, 64});
    look.picture = {project.sheet_of(own("texture")), size, region[0] + scaling(size + gap)(coordinates)};
    if (size == Vec2{}) size = patch_of(look.picture).value_or(Box{{}, tile}).size;
    const Vec2 turned = has(31) ? Vec2{size.y, size.x} : size;
    const Transform place{look.flips.x, look.flips.y,
                          scaling(turned)(look.flips.origin) + (is_centered ? (tile - turned) / 2 : Vec2{})};
    const auto placed = [&](const Transform& inner) {
      Transform whole = place * inner;
      if (old_origin)
        whole.origin = compatible_offset(inner.origin, size, tile, *old_origin, {has(29), has(30)}, has(31));
      return whole;
    };
    look.art = placed(onto({own("tex_offset").pair_or({}), size}));

    for (const Value& entry : own("shapes").items()) {
      const bool is_bare_shape = entry.type().ends_with("Resource");
      const auto field = [&](const char* key) { return is_bare_shape ? Value() : entry[key]; };
      const Value shape = is_bare_shape ? entry : entry["shape"];
      if (!shape || (!is_single && field("autotile_coord").pair_or({}) != coordinates)) continue;
      for (Outline& outline : transformed(outlines_of_shape(project.resource(shape), longest(tile)),
                                          placed(transform_of(field("shape_transform"))))) {
        outline.one_way = field("one_way").boolean_or(false);
        if (outline.one_way)
          look.one_way_margins[0] = std::max(look.one_way_margins[0], field("one_way_margin").number_or(1));
        look.outlines[0].push_back(std::move(outline));
      }
    }
    return look;
  }
};

}  // namespace

std::vector<TileMap> read_godot3_tiles(Project& project, const Node& node) {
  const Value data = node["tile_data"];
  if (!data || (node.type != "TileMap" && !node.type.empty())) return {};
  const std::size_t stride = node["format"].integer_or(0) == 0 ? 2 : 3;
  const std::vector<double> numbers = data.numbers(stride);
  if (numbers.empty()) return {};
  if (!data.file().is_godot3) throw Unusable(data, unconverted_cells);
  if (node["mode"].integer_or(0) != 0 || node["cell_half_offset"].integer_or(2) != 2) {
    throw Unusable(node["mode"] ? node["mode"] : node["cell_half_offset"],
                   "the tile map is isometric, custom or half-offset; only square cells are grids of boxes");
  }
  TileMap map{node.path(), node["cell_size"].pair_or({64, 64}), {filter_of(node)}};
  if (node["collision_use_parent"].boolean_or(false) && node.parent != nullptr) {
    map.collides = node.parent->type.ends_with("Body2D");
    map.moves = node.parent->type != "StaticBody2D";
    map.physics_layers = {filter_of(*node.parent)};
  }
  TileSet3 set{project, tile_set_of(project, node, data), map.tile,
               node["centered_textures"].boolean_or(false)};
  map.file = project.name_of(data.file());
  map.tile_set_file = project.name_of(set.resource.tag.file());
  if (node["compatibility_mode"].boolean_or(false) && !set.is_centered)
    set.old_origin =
        static_cast<TileOrigin>(std::clamp<std::int64_t>(node["cell_tile_origin"].integer_or(0), 0, 2));
  const auto bits = [&](std::size_t at) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(numbers[at]));
  };
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> known;
  for (std::size_t at = 0; at < numbers.size(); at += stride) {
    const std::uint32_t subtile = stride == 3 ? bits(at + 2) : 0;
    const auto [entry, is_new] = known.try_emplace({bits(at + 1), subtile}, map.tiles.size());
    if (is_new) map.tiles.push_back(set.look_of(bits(at + 1), halves_of(subtile)));
    map.cells.emplace_back(halves_of(bits(at)), entry->second);
  }
  return {std::move(map)};
}

}  // namespace tilescope::godot
