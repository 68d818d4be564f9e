// The player of a Godot scene or project: where it starts, its shape and its settings.
#include <numbers>

#include "geometry/angles.hpp"
#include "levels/godot/godot.hpp"
#include "levels/import.hpp"

namespace tilescope {
namespace godot {
namespace {

/// A body is surer than a marker with a like name.
int rank_as_player(const Node& node) {
  const bool is_body = node.type.ends_with("Body2D");
  const bool may_be = is_body || node.type.empty() || !node.scene_name.empty() || node.type == "Marker2D" ||
                      node.type == "Position2D" || (node.type == "Node2D" && node["position"]);
  const int rank =
      may_be && node.parent != nullptr ? std::max(spawn_rank(node.name), spawn_rank(node.scene_name)) : 0;
  return rank == 0 ? 0 : 2 * rank + (is_body ? 1 : 0);
}

/// The children that give it a shape, each with its outlines in the world.
std::vector<std::pair<const Node*, Outlines>> shapes_of(Project& project, const Node& body) {
  std::vector<std::pair<const Node*, Outlines>> shapes;
  std::vector<std::string> rays;
  for (const Node* child : body.children) {
    Outlines outlines;
    unless_unusable(rays, [&] { outlines = outlines_of_node(project, *child, Layout().tile.x); });
    if (!outlines.empty()) shapes.emplace_back(child, transformed(outlines, child->place));
  }
  return shapes;
}

/// Those of the node and all below it, in lower case and without underscores, so that C# reads like GDScript.
std::string scripts_of(Project& project, const Node& node) {
  std::string text;
  if (const Value script = node["script"]; script.type() == "ExtResource") {
    const Path& path = project.path_of(script);
    if (file_exists(path) && !is_folder(path)) {
      text = lowercase(read_file(path));
      project.note_read(path);
    }
  } else if (script.type() == "SubResource") {
    text = lowercase(project.resource(script)["script/source"].text());
  }
  std::erase(text, '_');
  for (const Node* child : node.children) text += scripts_of(project, *child);
  return text;
}

/// The one character whose scripts read the keys, whatever it is called.
const Node* steered_body(Project& project, const Tree& tree) {
  const Node* found = nullptr;
  std::map<std::string, bool> is_steered;  // By scene, since a level may have a hundred enemies of one kind.
  for (const Node& node : tree.nodes()) {
    if (node.parent == nullptr || !is_one_of(node.type, {"CharacterBody2D", "KinematicBody2D"})) continue;
    const auto reads_keys = [&] {
      try {
        return contains_any(scripts_of(project, node), {"input.getaxis", "input.getvector",
                                                        "input.isactionpressed", "input.getactionstrength"});
      } catch (const Error&) {
        return false;  // The level opens without its scripts.
      }
    };
    if (!remembered(is_steered, node.scene_name.empty() ? node.path() : node.scene_name, reads_keys))
      continue;
    if (found != nullptr) return nullptr;
    found = &node;
  }
  return found;
}

/// In the scene where it is first written, which is where the user edits it.
Origin origin_of(const Project& project, const Node& node, const Node& body) {
  const auto is_own = [](const Section* section) { return static_cast<bool>(section->attribute("type")); };
  const auto own = std::ranges::find_if(node.sections, is_own);
  return {.file = own != node.sections.end() ? project.name_of((*own)->tag.file()) : "",
          .node = &node == &body ? body.name : body.name + "/" + node.name};
}

PlayerBody read_body(Project& project, const Node& node, const Node& shape, const Outlines& outlines) {
  const std::string scripts = scripts_of(project, node);
  const bool is_character = node.type == "CharacterBody2D";
  PlayerBody body{.box = body_of(outlines),
                  .node = origin_of(project, node, node),
                  .shape = origin_of(project, shape, node),
                  .is_rigid = node.type == "RigidBody2D",
                  .is_plain = outlines.size() == 1 && as_box(outlines[0]),
                  .has_scripted_mask = contains(scripts, "collisionmask")};
  if (!body.is_rigid)
    body.margin = node[is_character ? "safe_margin" : "collision/safe_margin"].number_or(0.08);
  // Many a top-down game leaves the motion mode as it is, and just never asks for a floor.
  body.floating =
      node["motion_mode"].integer_or(0) == 1 ||
      (contains(scripts, "moveandslide") && !contains_any(scripts, {"isonfloor", "gravity", "jump"}));
  if (is_character && !body.floating && !contains(scripts, "floormaxangle"))
    body.max_angle = to_degrees(node["floor_max_angle"].number_or(std::numbers::pi / 4));
  // Godot 3 takes the angle as an argument of the move.
  if (node.type == "KinematicBody2D" && !body.floating && contains(scripts, "moveandslide") &&
      !contains_any(scripts, {"angle", "deg2rad", "pi/", "pi /", "0.78"}))
    body.max_angle = 45;
  return body;
}

}  // namespace

Player find_player(Project& project, const Tree& tree) {
  const Node* found = nullptr;
  for (int best = 0; const Node& node : tree.nodes()) {
    const int rank = rank_as_player(node);
    if (rank > best) found = &node;
    best = std::max(best, rank);
  }
  if (found == nullptr) found = steered_body(project, tree);
  if (found == nullptr) return {};
  Player player{.spawn = Spawn{found->path(), {found->place.origin, {}}}, .node = found};
  player.spawn->rank = std::max(spawn_rank(found->name), spawn_rank(found->scene_name));
  player.spawn->is_placed = found->place.origin != Vec2{};
  if (!found->type.ends_with("Body2D")) return player;
  player.filter = filter_of(*found);
  if (const auto shapes = shapes_of(project, *found); !shapes.empty())
    player.spawn->box = body_of(shapes.front().second);
  return player;
}

std::optional<PlayerBody> body_of_player(Project& project, const Node& node) {
  if (!node.type.ends_with("Body2D")) return std::nullopt;
  try {
    const auto shapes = shapes_of(project, node);
    if (shapes.empty()) return std::nullopt;
    PlayerBody body = read_body(project, node, *shapes.front().first, shapes.front().second);
    const auto is_shape = [](const Node* child) {
      return child->type.starts_with("Collision") && !(*child)["disabled"].boolean_or(false);
    };
    body.is_plain = body.is_plain && std::ranges::count_if(node.children, is_shape) == 1;
    return body;
  } catch (const Error&) {
    return std::nullopt;  // The level opens without it, and the checks that need it say so.
  }
}

}  // namespace godot

std::optional<PlayerBody> player_of_project(const Path& level_file) {
  using namespace godot;
  const Path root = project_folder_of(full_path(level_file));
  std::vector<PlayerBody> bodies;
  for (const Path& file : root.empty() ? std::vector<Path>() : files_of_project(root)) {
    if (file.extension() != ".tscn" || spawn_rank(file.stem().string()) <= bare_spawn_rank) continue;
    try {
      Level unused;
      Project project(unused, {file, read_text(file)});
      const Tree tree(project);
      if (const auto body = body_of_player(project, tree.nodes().front())) bodies.push_back(*body);
    } catch (const Error&) {
      continue;  // It is no part of the level that was asked for.
    }
  }
  // Of several, any may be the one that plays this level.
  return bodies.size() == 1 ? std::optional(bodies.front()) : std::nullopt;
}

}  // namespace tilescope
