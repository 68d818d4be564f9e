// A Godot scene as layers: its tile maps, its bodies, and the player.
#include "levels/godot/godot.hpp"

#include <utility>

namespace tilescope {
namespace godot {
namespace {

constexpr std::size_t layer_limit = 10000;
constexpr std::size_t warnings_shown = 8;

Vec2 corner_of(Cell cell, Vec2 tile) {
  return scaling(tile)(as_vec(cell));
}

/// The cells of a tile map whose axes are those of the world, though perhaps swapped or mirrored.
void lay_on_grid(LevelLayer& layer, const TileMap& map, const Transform& place, const Level& level) {
  const Transform linear{place.x, place.y};
  const Box first = bounds_of(linear, {{}, map.tile});
  layer.tile = first.size;
  layer.offset = place.origin;
  refuse(tile_problem(layer.tile));
  const auto cell_in_world = [&](Cell cell) {
    const Vec2 middle = linear(corner_of(cell, map.tile) + map.tile / 2);
    return per_axis([&](Axis axis) { return Ruler(0, layer.tile[axis]).cell_at(middle[axis]); });
  };
  layer.to_editor_grid = out_of({{}, map.tile}) * inverse(linear) * scaling(layer.tile);
  for (LevelValue& value : layer.values) {
    value.outlines =
        divided(transformed(value.outlines, translation(Vec2{} - first.at) * linear), layer.tile);
    value.art_box = bounds_of(out_of(first) * linear, value.art_box);
    if (value.to_editor) value.to_editor = *value.to_editor * inverse(linear) * onto(first);
    value.flips = out_of(first) * linear * scaling(map.tile) * value.flips;
    if (value.outlines.size() == 1 && as_rectangle(value.outlines[0]) == unit_square) value.outlines.clear();
  }
  CellRange cells;
  for (const auto& [cell, tile] : map.cells) cells = hull(cells, range_of(cell_in_world(cell)));
  allocate_cells(layer, cells, level);
  for (const auto& [cell, tile] : map.cells)
    layer.at(cell_in_world(cell)) = static_cast<std::uint16_t>(tile + 1);
}

void lay_freely(LevelLayer& layer, const TileMap& map, const Transform& place) {
  layer.tile = map.tile * std::sqrt(std::abs(cross(place.x, place.y)));
  std::vector<std::shared_ptr<const Outlines>> outlines;
  for (LevelValue& value : layer.values)
    outlines.push_back(std::make_shared<const Outlines>(std::exchange(value.outlines, {})));
  for (const auto& [cell, tile] : map.cells) {
    const Transform in_world = place * translation(corner_of(cell, map.tile));
    layer.objects.push_back({.value = static_cast<std::uint16_t>(tile + 1),
                             .frame = {{}, map.tile},
                             .place = in_world,
                             .outlines = outlines[tile],
                             .cell = cell});
  }
}

/// `own` is that of a layer within the node.
std::int64_t z_index_of(const Node& node, std::int64_t own) {
  constexpr std::int64_t most = 4096;
  const std::int64_t sum =
      std::clamp(own, -most, most) + std::clamp(node["z_index"].integer_or(0), -most, most);
  return node.parent != nullptr && node["z_as_relative"].boolean_or(true) ? z_index_of(*node.parent, sum)
                                                                          : sum;
}

struct SceneReader {
  Project& project;
  Level& level;
  std::vector<std::optional<Filter>> filters{};  ///< For each layer, if it collides with anything.
  std::vector<std::pair<TileMap, Transform>> art{};
  std::vector<std::string> losses{};
  std::size_t placed = 0;

  bool is_godot3() const { return project.scene().is_godot3; }

  void count_placed(std::size_t count) {
    placed += count;
    if (placed > placed_limit || level.layers.size() > layer_limit)
      fail("with its instances, it is past the limit of 20,000,000 tiles and points, or of 10,000 layers");
  }

  /// `physics` may be past the last physics layer, for a map that has none.
  void add_tile_layer(const TileMap& map, std::size_t physics, const Node& node, std::size_t first_layer) {
    const Transform& place = node.place;
    LevelLayer layer{physics == 0 ? map.name : fmt::format("{} physics {}", map.name, physics), "tiles"};
    layer.is_shown = map.is_shown && node.is_visible;
    layer.file = map.file;
    layer.physics = {.number = static_cast<std::int64_t>(physics), .collider_side = map.collider_side};
    if (physics > 0 && first_layer < level.layers.size()) layer.physics.twin = first_layer;
    bool has_shapes = false;
    for (const TileLook& tile : map.tiles) {
      const Outlines outlines = physics < tile.outlines.size() ? tile.outlines[physics] : Outlines();
      LevelValue value = value_of_outlines(tile.key, outlines, place);
      value.name = tile.name;
      value.outlines = outlines;
      leave_one_way_to_choice(value.outlines);
      value.flips = tile.flips;
      value.picture = tile.picture;
      value.moves = map.moves;
      value.art_box = bounds_of(tile.art, unit_square);
      value.tile = tile.title;
      value.tileset = map.tile_set_file;
      value.to_editor = tile.to_editor;
      if (physics < tile.one_way_margins.size()) value.one_way_margin = tile.one_way_margins[physics];
      has_shapes = has_shapes || !outlines.empty();
      add_value(layer, std::move(value));
      for (const Outline& outline : outlines) count_placed(outline.points.size());
    }
    if (physics > 0 && !has_shapes) return;
    count_placed(map.cells.size());
    const bool collides =
        has_shapes && map.collides && stops(map.physics_layers[physics], meets_all, is_godot3());
    try {
      keeps_axes(place) ? lay_on_grid(layer, map, place, level) : lay_freely(layer, map, place);
    } catch (const Error& error) {
      // Far-flung scenery should not keep the walls from opening.
      if (collides) fail("layer {}: {}", excerpt(layer.name), error.what());
      return;
    }
    layer.score = collides ? likelihood::marked : likelihood::unlikely;
    layer.reason = collides ? "its tiles have collision shapes" : "the fullest layer, though none collides";
    add_layer(level, std::move(layer));
    filters.push_back(collides ? std::optional(map.physics_layers[physics]) : std::nullopt);
  }

  void add_tile_maps(Tree& tree, std::size_t index) {
    const Node& node = tree.nodes()[index];
    if (cross(node.place.x, node.place.y) == 0) return;
    for (TileMap& map : (node["tile_data"] ? read_godot3_tiles : read_godot4_tiles)(project, node)) {
      const std::size_t first_layer = level.layers.size();
      for (std::size_t physics = 0; physics < std::max<std::size_t>(map.physics_layers.size(), 1); ++physics)
        add_tile_layer(map, physics, node, first_layer);
      for (const auto& [cell, tile] : map.cells) {
        const TileLook& look = map.tiles[tile];
        if (look.scene && map.is_shown)
          tree.add_instance(index, look.scene,
                            {look.flips.x, look.flips.y, corner_of(cell, map.tile) + map.tile / 2});
      }
      map.z_index = z_index_of(node, map.z_index);
      if (map.is_shown && node.is_visible) art.emplace_back(std::move(map), node.place);
    }
  }

  /// A layer that the player does not meet is for other actors. If it meets nothing, a script must set its
  /// mask.
  void apply_filter(Player& player, const Tree& tree) {
    const auto meets = [&](const std::optional<Filter>& filter) {
      return filter && stops(*filter, player.filter, is_godot3());
    };
    if (std::ranges::none_of(filters, meets) && !has_wall_body(tree, player, is_godot3())) {
      player.filter = meets_all;
      if (std::ranges::any_of(filters, meets) || has_wall_body(tree, player, is_godot3()))
        level.warnings.emplace_back(
            "nothing is in the player's collision_mask, so all is taken, in case a script sets the mask");
    }
    // An area that watches the player's own layer is there for the player.
    const std::int64_t sensed = sensed_layers(tree) & ~player.filter.layer;
    for (std::size_t index = 0; index < filters.size(); ++index) {
      LevelLayer& layer = level.layers[index];
      if (!filters[index]) continue;
      layer.physics.bits = filters[index]->layer;
      if (meets(filters[index])) continue;
      layer.physics.is_outside_mask = true;
      layer.physics.is_sensed = (sensed & layer.physics.bits) != 0;
      layer.score = likelihood::possible;
      layer.if_left_out =
          fmt::format("{} is left out, since it is not in the player's collision_mask", excerpt(layer.name));
    }
  }
};

}  // namespace

LevelValue value_of_outlines(std::string key, const Outlines& outlines, const Transform& place) {
  const Tile guess = all_one_way(outlines) ? Tile::one_way : Tile::solid;
  LevelValue value{std::move(key), "", outlines.empty() ? Tile::empty : guess};
  // One-way shapes stop a fall along their own y axis, and ours only one that goes down.
  value.partial = place.y.y < std::abs(place.y.x) * 0.99 && std::ranges::any_of(outlines, &Outline::one_way);
  return value;
}

void unless_unusable(std::vector<std::string>& losses, const std::function<void()>& work) {
  try {
    work();
  } catch (const Unusable& error) {
    // Finding a place costs as much as reading the file, so only a few are given.
    if (losses.size() < warnings_shown) losses.push_back(error.message());
  }
}

const Section& tile_set_of(Project& project, const Node& node, const Value& cells) {
  if (node["tile_set"]) return project.resource(node["tile_set"]);
  const std::string why =
      node.type.empty() ? ": the scene " + node.scene_name + " that would give it is missing" : "";
  throw Unusable(cells, fmt::format("{} has cells, and no tile set{}", excerpt(node.path()), why));
}

}  // namespace godot

bool is_godot(const LevelFile& file) {
  std::string_view text = trimmed(file.content);
  while (text.starts_with(';'))
    text = trimmed(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  return text.starts_with("[gd_");
}

Level read_godot(const LevelFile& file) {
  using namespace godot;
  Level level;
  level.marks_collision = true;
  Project project(level, file);
  if (const Section& header = project.scene().sections.front(); header.tag.type() != "gd_scene")
    header.tag.reject("this is a Godot resource, such as a tile set; open a scene (.tscn) that uses it");
  level.format = project.scene().is_godot3 ? "Godot 3 scene" : "Godot 4 scene";
  level.editor = project.scene().is_godot3 ? LevelEditor::godot3 : LevelEditor::godot4;
  level.file = project.name_of(project.scene());
  SceneReader reader{project, level};
  Tree tree(project);
  // Tiles that are scenes add nodes on the way.
  for (std::size_t index = 0; index < tree.nodes().size(); ++index)
    unless_unusable(reader.losses, [&] { reader.add_tile_maps(tree, index); });
  if (!reader.losses.empty() && level.layers.empty()) throw Error(reader.losses.front());
  if (const std::string missing = tree.missing_scenes(); !missing.empty()) level.warnings.push_back(missing);
  Player player = find_player(project, tree);
  level.spawn = player.spawn;
  if (player.node != nullptr) level.player = body_of_player(project, *player.node);
  level.triggers = triggers_of(project, tree, player);
  reader.apply_filter(player, tree);
  add_body_layers(level, project, tree, player, reader.losses);
  if (level.layers.empty()) {
    throw NoLevel(fmt::format(
        "{}: the scene has no TileMapLayer or TileMap with cells, and no StaticBody2D. A level that a script "
        "builds cannot be read{}",
        file.path.string(), level.warnings.empty() ? "" : ". " + level.warnings.front()));
  }
  reader.losses.erase(std::unique(reader.losses.begin(), reader.losses.end()), reader.losses.end());
  for (const std::string& loss : reader.losses) level.warnings.push_back(loss + ", so that is left out");
  std::ranges::stable_sort(reader.art, {}, [](const auto& placed) { return placed.first.z_index; });
  level.art = [maps = std::move(reader.art)](const ArtVisitor& visit) {
    for (std::size_t layer = 0; layer < maps.size(); ++layer) {
      const auto& [map, place] = maps[layer];
      for (const auto& [cell, index] : map.cells)
        visit(map.tiles[index].picture, place * translation(corner_of(cell, map.tile)) * map.tiles[index].art,
              layer);
    }
  };
  return level;
}

}  // namespace tilescope
