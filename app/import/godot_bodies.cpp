// A Godot scene's physics bodies: the player, and those that are walls.
#include "base/text.hpp"
#include "import/godot.hpp"
#include "import/vocabulary.hpp"

namespace tilescope::godot {
namespace {

constexpr std::size_t body_point_limit = 20000000;

enum class BodyKind : std::uint8_t { upright, tilted, moving, not_in_mask };

std::vector<LevelLayer> empty_body_layers(Vec2 tile) {
  const auto layer = [&](const char* name, int score, const char* if_left_out) {
    return LevelLayer{
        .name = name, .kind = "bodies", .tile = tile, .score = score, .if_left_out = if_left_out};
  };
  return {layer("Static bodies", likelihood::marked, ""),
          layer("Tilted bodies", likelihood::possible, "static bodies that are tilted are left out"),
          layer("Moving bodies", 1, "bodies that the game moves are left out"),
          layer("Other bodies", 1, "bodies that are not in the player's collision_mask are left out")};
}

/// Nothing if it is no wall.
std::optional<BodyKind> kind_of_body(const Node& body, std::int64_t mask) {
  const bool moves =
      body.type == "AnimatableBody2D" ||
      (body.type == "KinematicBody2D" && contains(lowercase(body.name + body.scene_name), "platform"));
  if ((!moves && body.type != "StaticBody2D") || body.is_disabled) return std::nullopt;
  const std::int64_t bits = body["collision_layer"].integer_or(1);
  if (bits == 0) return std::nullopt;
  return (bits & mask) == 0       ? BodyKind::not_in_mask
         : moves                  ? BodyKind::moving
         : keeps_axes(body.place) ? BodyKind::upright
                                  : BodyKind::tilted;
}

/// A scene's body often has only the name of its class, under a node that says what it is.
std::string name_of_body(const Node& body) {
  const bool is_nameless =
      body.name.starts_with(body.type) && body.parent != nullptr && !body.parent->scene_name.empty();
  std::string name = is_nameless ? body.parent->name : body.name;
  std::erase(name, ',');
  return name;
}

/// A body is surer than a marker with a like name.
int rank_as_player(const Node& node) {
  const bool is_body = node.type.ends_with("Body2D");
  const bool may_be = is_body || node.type.empty() || !node.scene_name.empty() || node.type == "Marker2D" ||
                      node.type == "Position2D" || (node.type == "Node2D" && node["position"]);
  const int rank =
      may_be && node.parent != nullptr ? std::max(spawn_rank(node.name), spawn_rank(node.scene_name)) : 0;
  return rank == 0 ? 0 : 2 * rank + (is_body ? 1 : 0);
}

}  // namespace

Player find_player(Project& project, const Tree& tree) {
  const Node* found = nullptr;
  for (int best = 0; const Node& node : tree.nodes()) {
    const int rank = rank_as_player(node);
    if (rank > best) found = &node;
    best = std::max(best, rank);
  }
  if (found == nullptr) return {};
  Player player{Spawn{found->name, {found->place.origin, {}}}};
  if (!found->type.ends_with("Body2D")) return player;
  player.mask = (*found)["collision_mask"].integer_or(1);
  std::vector<std::string> rays;
  for (const Node* child : found->children) {
    Outlines outlines;
    unless_unusable(rays, [&] { outlines = outlines_of_node(project, *child, Layout().tile.x); });
    if (outlines.empty()) continue;
    player.spawn->box = bounds_of(transformed(outlines, child->place));
    break;
  }
  return player;
}

std::vector<LevelLayer> body_layers(Project& project, const Tree& tree, Vec2 tile, std::int64_t mask,
                                    std::vector<std::string>& losses) {
  std::vector<LevelLayer> layers = empty_body_layers(tile);
  std::vector<ValueIndex<std::string>> indices(layers.size());
  std::size_t points = 0;
  for (const Node& node : tree.nodes()) {
    const auto kind = node.parent != nullptr ? kind_of_body(*node.parent, mask) : std::nullopt;
    Outlines outlines;
    if (kind) unless_unusable(losses, [&] { outlines = outlines_of_node(project, node, longest(tile)); });
    if (outlines.empty()) continue;
    for (const Outline& outline : outlines) points += outline.points.size();
    if (points > body_point_limit)
      fail("with its instances, it is past the limit of 20,000,000 tiles and points");
    const auto slot = static_cast<std::size_t>(*kind);
    const LevelValue value = value_of_outlines(name_of_body(*node.parent), outlines, node.place);
    const std::uint16_t index = indices[slot].of(
        layers[slot], fmt::format("{}{}{}", value.key, symbol_of(value.guess), value.partial),
        [&](LevelLayer& into) { return add_value(into, value); });
    leave_one_way_to_choice(outlines);
    layers[slot].objects.push_back({index, bounds_of(outlines), node.place,
                                    std::make_shared<const Outlines>(outlines),
                                    std::make_shared<const SceneSolid>(SceneSolid{value.key, {}})});
  }
  std::erase_if(layers, [](const LevelLayer& layer) { return layer.objects.empty(); });
  for (LevelLayer& layer : layers) count_values(layer);
  return layers;
}

}  // namespace tilescope::godot
