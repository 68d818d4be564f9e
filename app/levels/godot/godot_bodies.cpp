// A Godot scene's physics bodies and areas, other than the player.
#include <utility>

#include "levels/godot/godot.hpp"

namespace tilescope::godot {
namespace {

/// How far a world boundary is drawn past the rest of the level, in tiles.
constexpr double boundary_margin = 32;

enum class BodyKind : std::uint8_t { upright, tilted, moving, not_in_mask, actor };

std::vector<LevelLayer> empty_body_layers(Vec2 tile) {
  const auto layer = [&](const char* name, const std::string& if_left_out) {
    return LevelLayer{.name = name,
                      .kind = "bodies",
                      .tile = tile,
                      .score = if_left_out.empty() ? likelihood::marked : 1,
                      .if_left_out = if_left_out};
  };
  return {layer("Static bodies", ""), layer("Tilted bodies", ""), layer("Moving bodies", ""),
          layer("Other bodies", "bodies that are not in the player's collision_mask are left out"),
          layer("Actors", "characters and loose bodies are no part of the level, and are left out")};
}

/// A character's class serves for platforms and for enemies alike, so only these signs tell them apart.
bool is_platform(const Node& body) {
  const auto is_one_way = [](const Node* child) { return (*child)["one_way_collision"].text() == "true"; };
  const auto is_named = [](const Node& node) {
    return names_platform(node.name) || names_platform(node.scene_name);
  };
  // A group or a scene of its own may have the telling name, but the level's name tells nothing.
  const bool is_in_named = body.parent != nullptr && body.parent->parent != nullptr && is_named(*body.parent);
  return is_named(body) || is_in_named || body["motion/sync_to_physics"].text() == "true" ||
         std::ranges::any_of(body.children, is_one_way);
}

/// What it is to a player whose mask has it. Nothing if it is no body, or is taken out of the physics.
std::optional<BodyKind> role_of_body(const Node& body) {
  if (!body.type.ends_with("Body2D")) return std::nullopt;
  const std::int64_t when_disabled = body.is_disabled ? body["disable_mode"].integer_or(0) : 2;
  if (when_disabled == 0) return std::nullopt;
  const BodyKind still = keeps_axes(body.place) ? BodyKind::upright : BodyKind::tilted;
  if (body.type == "StaticBody2D" || when_disabled == 1) return still;
  if (body.type == "AnimatableBody2D") return BodyKind::moving;
  if (body.type == "RigidBody2D") {
    // Godot 3 has the modes 1, static, and 3, kinematic, where Godot 4 freezes a body.
    const std::int64_t mode = body["mode"].integer_or(0);
    if (mode == 3 || (body["freeze"].boolean_or(false) && body["freeze_mode"].integer_or(0) == 1))
      return BodyKind::moving;
    if (mode == 1 || body["freeze"].boolean_or(false)) return still;
  }
  return is_platform(body) ? BodyKind::moving : BodyKind::actor;
}

bool is_part_of(const Node& node, const Player& player) {
  for (const Node* above = &node; above != nullptr; above = above->parent) {
    if (above == player.node && above->type.ends_with("Body2D")) return true;
  }
  return false;
}

std::optional<BodyKind> kind_of_body(const Node& body, const Player& player, bool is_godot3) {
  const std::optional<BodyKind> role = role_of_body(body);
  if (!role || !stops(filter_of(body), meets_all, is_godot3) || is_part_of(body, player)) return std::nullopt;
  if (stops(filter_of(body), player.filter, is_godot3)) return role;
  return role == BodyKind::actor ? std::nullopt : std::optional(BodyKind::not_in_mask);
}

/// A scene's body often has only the name of its class, under a node that says what it is.
std::string name_of_body(const Node& body) {
  const bool is_nameless =
      body.name.starts_with(body.type) && body.parent != nullptr && !body.parent->scene_name.empty();
  std::string name = is_nameless ? body.parent->name : body.name;
  std::erase(name, ',');
  return name;
}

/// A script may draw too, and so may a node of a scene that is missing.
bool may_draw(const Node& node) {
  return node.type.empty() || node["script"] || (node.type == "Polygon2D") ||
         contains_any(node.type,
                      {"Sprite", "Rect", "Line2D", "Mesh", "TileMap", "Label", "Particles", "Panel"});
}

bool may_draw_below(const Node& node) {
  return may_draw(node) ||
         std::ranges::any_of(node.children, [](const Node* child) { return may_draw_below(*child); });
}

bool is_undrawn(const Node& body) {
  if (body.type != "StaticBody2D" || may_draw_below(body) || names_barrier(body.name)) return false;
  // It may be a part of a thing whose other parts show. The level itself is no such thing.
  const Node* whole = body.parent;
  if (whole == nullptr) return false;
  return whole->parent == nullptr ||
         (!may_draw(*whole) && !names_barrier(whole->name) && whole->scene_name.empty() &&
          (whole->children.size() > 8 || !may_draw_below(*whole)));
}

/// Nearly every level has a script at its root, so that one says nothing.
bool is_scripted(const Node& node) {
  return node.parent != nullptr && (node["script"] || is_scripted(*node.parent));
}

struct BodyReader {
  Level& level;
  const Project& project;
  Vec2 tile = level.layers.empty() ? Layout().tile : level.layers[0].tile;
  std::vector<LevelLayer> layers = empty_body_layers(tile);
  std::vector<ValueIndex<std::string>> indices = std::vector<ValueIndex<std::string>>(layers.size());
  std::size_t points = 0;

  void add(const Node& shape, BodyKind kind, Outlines outlines) {
    if (outlines.empty()) return;
    for (const Outline& outline : outlines) points += outline.points.size();
    if (points > placed_limit)
      fail("with its instances, it is past the limit of 20,000,000 tiles and points");
    const auto slot = static_cast<std::size_t>(kind);
    LevelValue value = value_of_outlines(name_of_body(*shape.parent), outlines, shape.place);
    value.moves = kind == BodyKind::moving;
    if (const Value margin = shape["one_way_collision_margin"]; margin && all_one_way(outlines)) {
      value.one_way_margin = margin.number_or(1);
      const bool is_instanced = &margin.file() != &project.scene();
      value.margin_origin = {.file = project.name_of(margin.file()),
                             .node = is_instanced ? shape.name : shape.path()};
    }
    const std::uint16_t index = indices[slot].of(layers[slot],
                                                 fmt::format("{}{}{} {}", value.key, symbol_of(value.guess),
                                                             value.partial, owner_words(value.margin_origin)),
                                                 [&] { return value; });
    leave_one_way_to_choice(outlines);
    layers[slot].objects.push_back(
        {index, bounds_of(outlines), shape.place, std::make_shared<const Outlines>(outlines),
         std::make_shared<const SceneSolid>(SceneSolid{value.key, {}}), shape.path(), std::nullopt,
         is_undrawn(*shape.parent), is_scripted(*shape.parent)});
  }

  /// Around `start` and all that has been read.
  Box area_with(Box start) const {
    if (level.spawn) start = hull(start, level.spawn->box);
    for (const std::vector<LevelLayer>* group : {&std::as_const(level.layers), &layers}) {
      for (const LevelLayer& layer : *group) {
        if (!is_empty(layer.cells))
          start = hull(start, hull(layer.box_of(first_cell(layer.cells)),
                                   layer.box_of({layer.cells.x.last, layer.cells.y.last})));
        for (const LevelObject& object : layer.objects)
          start = hull(start, bounds_of(object.place, object.frame));
      }
    }
    return start;
  }

  /// A world boundary has no end, so it gets as much as lies in `area`.
  void add_boundary(const Node& shape, BodyKind kind, const Transform& half_plane, const Box& area) {
    const Box seen = bounds_of(inverse(shape.place * half_plane), area);
    if (!is_finite(seen.size)) return;
    Outline outline = rectangle_outline(box_of({{seen.at.x, 0}, seen.end()}));
    outline.one_way = shape["one_way_collision"].boolean_or(false);
    add(shape, kind, transformed({outline}, half_plane));
  }
};

}  // namespace

Filter filter_of(const Node& node) {
  return {node["collision_layer"].integer_or(1), node["collision_mask"].integer_or(1)};
}

bool stops(const Filter& wall, const Filter& player, bool is_godot3) {
  return (wall.layer & player.mask) != 0 || (is_godot3 && (wall.mask & player.layer) != 0);
}

std::int64_t sensed_layers(const Tree& tree) {
  std::int64_t bits = 0;
  for (const Node& node : tree.nodes()) {
    if (is_one_of(node.type, {"Area2D", "RayCast2D", "ShapeCast2D"})) bits |= filter_of(node).mask;
  }
  return bits;
}

std::vector<Box> triggers_of(Project& project, const Tree& tree, const Player& player) {
  std::vector<Box> triggers;
  for (const Node& shape : tree.nodes()) {
    if (shape.parent == nullptr || shape.parent->type != "Area2D" || is_part_of(shape, player)) continue;
    try {
      const Outlines outlines = outlines_of_node(project, shape, Layout().tile.x);
      if (!outlines.empty()) triggers.push_back(bounds_of(transformed(outlines, shape.place)));
    } catch (const Error&) {
      continue;  // An area is no wall, so the level opens without it.
    }
  }
  return triggers;
}

bool has_wall_body(const Tree& tree, const Player& player, bool is_godot3) {
  return std::ranges::any_of(tree.nodes(), [&](const Node& node) {
    const BodyKind kind = kind_of_body(node, player, is_godot3).value_or(BodyKind::actor);
    return kind != BodyKind::actor && kind != BodyKind::not_in_mask;
  });
}

void add_body_layers(Level& level, Project& project, const Tree& tree, const Player& player,
                     std::vector<std::string>& losses) {
  BodyReader reader{level, project};
  std::vector<std::tuple<const Node*, BodyKind, Transform>> boundaries;
  std::vector<std::string> losses_of_actors;
  for (const Node& body : tree.nodes()) {
    const std::optional<BodyKind> kind = kind_of_body(body, player, project.scene().is_godot3);
    if (!kind) continue;
    for (const Node* shape : body.children) {
      unless_unusable(*kind == BodyKind::actor ? losses_of_actors : losses, [&] {
        const std::optional<Transform> half_plane = boundary_of_node(project, *shape);
        if (half_plane) boundaries.emplace_back(shape, *kind, *half_plane);
        if (!half_plane) reader.add(*shape, *kind, outlines_of_node(project, *shape, longest(reader.tile)));
      });
    }
  }
  std::optional<Box> lines;
  for (const auto& [shape, kind, half_plane] : boundaries) {
    const Box point{shape->place(half_plane.origin), {}};
    lines = hull(lines.value_or(point), point);
  }
  const Box area = lines ? grown(reader.area_with(*lines), reader.tile * boundary_margin) : Box();
  for (const auto& [shape, kind, half_plane] : boundaries)
    reader.add_boundary(*shape, kind, half_plane, area);

  std::erase_if(reader.layers, [](const LevelLayer& layer) { return layer.objects.empty(); });
  // Actors alone are no level.
  if (level.layers.empty() && reader.layers.size() == 1 && reader.layers[0].name == "Actors") return;
  for (LevelLayer& layer : reader.layers) add_layer(level, std::move(layer));
}

}  // namespace tilescope::godot
