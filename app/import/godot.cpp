// A Godot scene as layers: its tile maps, its bodies, and the player.
#include "import/godot.hpp"

#include <utility>

#include "base/text.hpp"
#include "import/readers.hpp"
#include "import/vocabulary.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace godot {
namespace {

constexpr std::size_t layer_limit = 10000;
/// Instances let a small file place the same tiles and shapes over and over.
constexpr std::size_t placed_limit = 20000000;
constexpr std::size_t warnings_shown = 8;

Vec2 corner_of(Cell cell, Vec2 tile) {
  return scaling(tile)({static_cast<double>(cell.x), static_cast<double>(cell.y)});
}

bool is_visible(const Node& node) {
  return node["visible"].boolean_or(true) && (node.parent == nullptr || is_visible(*node.parent));
}

/// 4 is PROCESS_MODE_DISABLED, which takes a body out of the physics, and 0 inherits.
bool is_switched_off(const Node& node) {
  const std::int64_t mode = node.type == "Camera2D" ? 0 : node["process_mode"].integer_or(0);
  return mode == 4 || (mode == 0 && node.parent != nullptr && is_switched_off(*node.parent));
}

LevelValue value_with(std::string key, const Outlines& outlines, const Transform& place) {
  LevelValue value{std::move(key), "",
                   outlines.empty()        ? Tile::empty
                   : all_one_way(outlines) ? Tile::one_way
                                           : Tile::solid};
  value.partial = has_sideways_one_way(outlines, place);
  return value;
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
  for (LevelValue& value : layer.values) {
    value.outlines =
        divided(transformed(value.outlines, translation(Vec2{} - first.at) * linear), layer.tile);
    value.flips = out_of(first) * linear * scaling(map.tile) * value.flips;
    if (value.outlines.size() == 1 && as_rectangle(value.outlines[0]) == unit_square) value.outlines.clear();
  }
  CellRange cells;
  for (const auto& [cell, tile] : map.cells) cells = hull(cells, range_of(cell_in_world(cell)));
  allocate_cells(layer, cells, level);
  for (const auto& [cell, tile] : map.cells)
    layer.indices[layer.offset_of(cell_in_world(cell))] = static_cast<std::uint16_t>(tile + 1);
}

void lay_freely(LevelLayer& layer, const TileMap& map, const Transform& place) {
  layer.tile = map.tile * std::sqrt(std::abs(cross(place.x, place.y)));
  std::vector<std::shared_ptr<const Outlines>> outlines;
  for (LevelValue& value : layer.values)
    outlines.push_back(std::make_shared<const Outlines>(std::exchange(value.outlines, {})));
  for (const auto& [cell, tile] : map.cells) {
    layer.objects.push_back({static_cast<std::uint16_t>(tile + 1),
                             {{}, map.tile},
                             place * translation(corner_of(cell, map.tile)),
                             outlines[tile]});
  }
}

struct SceneReader {
  Project& project;
  Level level{};
  std::vector<std::int64_t> collision_bits{};  ///< For each layer.
  std::vector<std::pair<TileMap, Transform>> art{};
  std::vector<std::string> losses{};
  std::size_t placed = 0;
  std::optional<std::int64_t> player_mask{};

  /// What is Unusable becomes a warning.
  template <class Function>
  void try_to(Function work) {
    try {
      if (losses.size() < 1000) work();
    } catch (const Unusable& error) {
      losses.emplace_back(error.what());
    }
  }

  void count_placed(std::size_t count) {
    placed += count;
    if (placed > placed_limit || level.layers.size() > layer_limit)
      fail("with its instances, it is past the limit of 20,000,000 tiles and points, or of 10,000 layers");
  }

  double tile_side() const { return level.layers.empty() ? 16 : longest(level.layers[0].tile); }

  /// `physics` may be past the last physics layer, for a map that has none.
  void add_tile_layer(const TileMap& map, std::size_t physics, const Transform& place) {
    LevelLayer layer{physics == 0 ? map.name : fmt::format("{} physics {}", map.name, physics), "tiles"};
    bool has_shapes = false;
    for (const TileLook& tile : map.tiles) {
      const Outlines outlines = physics < tile.outlines.size() ? tile.outlines[physics] : Outlines();
      LevelValue value = value_with(tile.key, outlines, place);
      value.name = tile.name;
      value.outlines = outlines;
      leave_one_way_to_choice(value.outlines);
      value.flips = tile.flips;
      value.picture = tile.picture;
      has_shapes = has_shapes || !outlines.empty();
      add_value(layer, std::move(value));
      for (const Outline& outline : outlines) count_placed(outline.points.size());
    }
    if (physics > 0 && !has_shapes) return;
    count_placed(map.cells.size());
    const std::int64_t bits = has_shapes && map.collides ? map.physics_layers[physics] : 0;
    try {
      keeps_axes(place) ? lay_on_grid(layer, map, place, level) : lay_freely(layer, map, place);
    } catch (const Error& error) {
      // Far-flung scenery should not keep the walls from opening.
      if (bits != 0) fail("layer {}: {}", excerpt(layer.name), error.what());
      return;
    }
    count_values(layer);
    layer.score = bits != 0 ? likelihood::marked : likelihood::unlikely;
    layer.reason = bits != 0 ? "its tiles have collision shapes" : "the fullest layer, though none collides";
    layer.warnings = map.warnings;
    level.layers.push_back(std::move(layer));
    collision_bits.push_back(bits);
  }

  void add_tile_maps(const Node& node) {
    if (cross(node.place.x, node.place.y) == 0) return;
    for (TileMap& map : (node["tile_data"] ? read_godot3_tiles : read_godot4_tiles)(project, node)) {
      for (std::size_t physics = 0; physics < std::max<std::size_t>(map.physics_layers.size(), 1); ++physics)
        add_tile_layer(map, physics, node.place);
      if (std::any_of(map.tiles.begin(), map.tiles.end(), [](const TileLook& tile) { return tile.is_scene; }))
        losses.push_back(fmt::format("{} has tiles that are scenes", excerpt(map.name)));
      if (map.is_shown && is_visible(node)) art.emplace_back(std::move(map), node.place);
    }
  }

  void find_player(const std::deque<Node>& nodes) {
    const Node* player = nullptr;
    int best = 0;
    for (const Node& node : nodes) {
      const bool is_body = node.type.ends_with("Body2D");
      const bool may_be = is_body || node.type.empty() || !node.scene_name.empty() ||
                          node.type == "Marker2D" || node.type == "Position2D" ||
                          (node.type == "Node2D" && node["position"]);
      const int rank =
          may_be && node.parent != nullptr ? std::max(spawn_rank(node.name), spawn_rank(node.scene_name)) : 0;
      if (rank == 0 || 2 * rank + (is_body ? 1 : 0) <= best) continue;
      best = 2 * rank + (is_body ? 1 : 0);
      player = &node;
    }
    if (player == nullptr) return;
    level.spawn = Spawn{player->name, {player->place.origin, {}}};
    if (!player->type.ends_with("Body2D")) return;
    player_mask = (*player)["collision_mask"].integer_or(1);
    for (const Node* child : player->children) {
      try {
        const Outlines outlines = transformed(outlines_of_node(project, *child, tile_side()), child->place);
        if (!outlines.empty() && level.spawn->box.size == Vec2{}) level.spawn->box = bounds_of(outlines);
      } catch (const Unusable&) {
        // A ray is no part of the player's size.
      }
    }
  }

  /// The layer of that name, which is added on the grid of the first tile map if there is none.
  LevelLayer& body_layer(const std::string& name, std::size_t first) {
    const auto found =
        std::find_if(level.layers.begin() + static_cast<std::ptrdiff_t>(first), level.layers.end(),
                     [&](const LevelLayer& layer) { return layer.name == name; });
    if (found != level.layers.end()) return *found;
    LevelLayer layer{name, "bodies"};
    if (first > 0) layer.tile = level.layers[0].tile;
    return level.layers.emplace_back(std::move(layer));
  }

  void add_bodies(const std::deque<Node>& nodes);

  /// A layer that the player's mask leaves out is for other actors.
  void apply_player_mask() {
    const auto meets = [&](std::int64_t bits) { return (bits & player_mask.value_or(-1)) != 0; };
    if (!collision_bits.empty() && std::none_of(collision_bits.begin(), collision_bits.end(), meets))
      player_mask.reset();
    for (std::size_t index = 0; index < collision_bits.size(); ++index) {
      LevelLayer& layer = level.layers[index];
      if (collision_bits[index] == 0 || meets(collision_bits[index])) continue;
      layer.score = likelihood::possible;
      layer.if_left_out =
          fmt::format("{} is left out, since it is not in the player's collision_mask", excerpt(layer.name));
    }
  }
};

/// Bodies are sorted into these layers.
struct BodyKind {
  const char* layer;
  int score;
  const char* why_left_out;
};

constexpr BodyKind static_bodies{"Static bodies", likelihood::marked, ""};
constexpr BodyKind tilted_bodies{"Tilted bodies", likelihood::possible,
                                 "static bodies that are tilted are left out"};
constexpr BodyKind moving_bodies{"Moving bodies", 1, "bodies that the game moves are left out"};
constexpr BodyKind other_bodies{"Other bodies", 1,
                                "bodies that are not in the player's collision_mask are left out"};

void SceneReader::add_bodies(const std::deque<Node>& nodes) {
  const std::size_t first = level.layers.size();
  std::map<std::string, ValueIndex<std::string>> indices;
  for (const Node& node : nodes) {
    const Node* body = node.parent;
    if (body == nullptr || !node.type.starts_with("Collision")) continue;
    const bool moves =
        body->type == "AnimatableBody2D" ||
        (body->type == "KinematicBody2D" && contains(lowercase(body->name + body->scene_name), "platform"));
    const std::int64_t bits =
        moves || body->type == "StaticBody2D" ? (*body)["collision_layer"].integer_or(1) : 0;
    if (bits == 0 || is_switched_off(*body)) continue;
    Outlines outlines;
    try_to([&] { outlines = outlines_of_node(project, node, tile_side()); });
    if (outlines.empty()) continue;
    for (const Outline& outline : outlines) count_placed(outline.points.size() + 16);
    const BodyKind& kind = (bits & player_mask.value_or(-1)) == 0 ? other_bodies
                           : moves                                ? moving_bodies
                           : keeps_axes(body->place)              ? static_bodies
                                                                  : tilted_bodies;
    LevelLayer& layer = body_layer(kind.layer, first);
    layer.score = kind.score;
    layer.if_left_out = kind.why_left_out;
    // A scene's body often has only the name of its class, under a node that says what it is.
    const bool is_nameless =
        body->name.starts_with(body->type) && body->parent != nullptr && !body->parent->scene_name.empty();
    std::string name = (is_nameless ? body->parent : body)->name;
    std::erase(name, ',');
    const LevelValue value = value_with(name, outlines, node.place);
    const std::uint16_t index =
        indices[kind.layer].of(layer, fmt::format("{}{}{}", name, symbol_of(value.guess), value.partial),
                               [&](LevelLayer& into) { return add_value(into, value); });
    leave_one_way_to_choice(outlines);
    layer.objects.push_back({index, bounds_of(outlines), node.place,
                             std::make_shared<const Outlines>(outlines),
                             std::make_shared<const SceneSolid>(SceneSolid{name, {}})});
  }
  for (LevelLayer& layer : std::span(level.layers).subspan(first)) count_values(layer);
}

}  // namespace

const Section& tile_set_of(Project& project, const Node& node, const Value& cells) {
  if (node["tile_set"]) return project.resource(node["tile_set"]);
  throw Unusable(cells, fmt::format("{} has cells, and no tile set{}", excerpt(node.path()),
                                    node.type.empty()
                                        ? ": the scene " + node.scene_name + " that would give it is missing"
                                        : ""));
}

}  // namespace godot

bool looks_like_godot(std::string_view text) {
  while (text.starts_with(';'))
    text = trimmed(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  return text.starts_with("[gd_");
}

Level read_godot_scene(std::string text, const Path& path) {
  using namespace godot;
  Project project(std::move(text), path);
  if (const Section& header = project.scene().sections.front(); header.tag.type() != "gd_scene")
    header.tag.reject("this is a Godot resource, such as a tile set; open a scene (.tscn) that uses it");
  SceneReader reader{project, {project.scene().is_godot3 ? "Godot 3 scene" : "Godot 4 scene"}};
  Level& level = reader.level;
  level.marks_collision = true;
  const std::deque<Node> nodes = read_tree(project, level.warnings);
  for (const Node& node : nodes) reader.try_to([&] { reader.add_tile_maps(node); });
  const bool collides = std::any_of(reader.collision_bits.begin(), reader.collision_bits.end(),
                                    [](std::int64_t bits) { return bits != 0; });
  if (!reader.losses.empty() && !collides && reader.art.empty()) throw Error(reader.losses.front());
  level.has_tile_size = !level.layers.empty();
  reader.find_player(nodes);
  reader.apply_player_mask();
  reader.add_bodies(nodes);
  if (level.layers.empty()) {
    fail(
        "the scene has no TileMapLayer or TileMap with cells, and no StaticBody2D. A level that a script "
        "builds cannot be read{}",
        level.warnings.empty() ? "" : ". " + level.warnings.front());
  }
  reader.losses.erase(std::unique(reader.losses.begin(), reader.losses.end()), reader.losses.end());
  for (const std::string& loss :
       std::span(reader.losses).first(std::min(reader.losses.size(), warnings_shown)))
    level.warnings.push_back(loss + ", so that is left out");
  level.files = project.files();
  level.art_files = project.art_files();
  level.draw_art = art_drawer([maps = std::move(reader.art)](const ArtVisitor& visit) {
    for (const auto& [map, place] : maps) {
      for (const auto& [cell, tile] : map.cells)
        visit(map.tiles[tile].picture, place * translation(corner_of(cell, map.tile)) * map.tiles[tile].art);
    }
  });
  return std::move(level);
}

}  // namespace tilescope
