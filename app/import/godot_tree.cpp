#include "import/godot_tree.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "import/level.hpp"
#include "import/value_lists.hpp"

namespace tilescope::godot {
namespace {

constexpr std::size_t node_limit = 1000000;
constexpr std::string_view project_prefix = "res://";

const Section& section_of(const Value& reference) {
  const bool is_internal = reference.type() == "SubResource";
  if ((!is_internal && reference.type() != "ExtResource") || reference.items().size() != 1)
    reference.reject("expected ExtResource(id) or SubResource(id)");
  const auto& sections = is_internal ? reference.file().internal : reference.file().external;
  const auto found = sections.find(reference.items()[0].text());
  if (found == sections.end()) reference.reject("the file has no resource with this id");
  return *found->second;
}

/// The nearest folder above `file` that holds `name`, or nothing.
Path folder_holding(const Path& file, std::string_view name) {
  for (Path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (file_exists(file_in(folder, name))) return folder;
  }
  return {};
}

/// Nodes that are neither 2D nor controls give their children no place.
bool ends_chain(const Node& node) {
  const std::initializer_list<std::string_view> types{
      "Node",        "CanvasLayer", "ParallaxBackground", "Viewport",
      "SubViewport", "Window",      "AnimationPlayer",    "Timer"};
  return std::find(types.begin(), types.end(), node.type) != types.end();
}

Transform own_place(const Node& node) {
  const auto either = [&](const char* key, const char* in_godot3) {
    return node[key] ? node[key] : node[in_godot3];
  };
  // A control has offsets in place of a position.
  const Vec2 offset{either("offset_left", "margin_left").number_or(0),
                    either("offset_top", "margin_top").number_or(0)};
  const Vec2 pivot = either("pivot_offset", "rect_pivot_offset").pair_or({});
  const Transform skew{{1, 0}, rotation(node["skew"].number_or(0)).y};
  return translation(node["position"].pair_or(offset) + pivot) * rotation(node["rotation"].number_or(0)) *
         rotation_in_degrees(node["rect_rotation"].number_or(0)) * skew *
         scaling(either("scale", "rect_scale").pair_or({1, 1})) * translation(Vec2{} - pivot);
}

struct TreeReader {
  Project& project;
  std::deque<Node> nodes{Node{""}};
  std::map<std::pair<const Node*, std::string>, Node*> by_name{};
  std::vector<const File*> open_files{};
  std::size_t sections_read = 0;
  std::map<Path, Value> missing{};

  /// Makes it if need be: a missing scene may have held it.
  Node& child_of(Node& parent, std::string_view name) {
    Node*& child = by_name[{&parent, std::string(name)}];
    if (child == nullptr)
      parent.children.push_back(child = &nodes.emplace_back(Node{std::string(name), &parent}));
    return *child;
  }

  Node& node_of(const Section& section, Node& root) {
    const Value parent = find(section.header, "parent");
    const std::string name = find(section.header, "name").text();
    if (!parent && &root == &nodes.front() && open_files.size() == 1) root.name = name;
    if (!parent) return root;
    const std::string path = parent.text() + "/" + name;
    const std::vector<std::string_view> steps = split(path, '/');
    sections_read += steps.size() - 1;
    if (steps.size() > nesting_limit)
      parent.reject(fmt::format("nested deeper than the limit of {}", nesting_limit));
    Node* node = &root;
    for (const std::string_view step : steps) node = step == "." ? node : &child_of(*node, step);
    return *node;
  }

  void instance(const Value& reference, Node& node) {
    const File* file = project.file_of(reference);
    if (node.scene_name.empty()) node.scene_name = project.path_of(reference).stem().string();
    if (file == nullptr) {
      missing.try_emplace(project.path_of(reference), reference);
      return;
    }
    if (std::find(open_files.begin(), open_files.end(), file) != open_files.end()) {
      std::vector<std::string> names;
      for (const File* open : open_files) names.push_back(open->path.filename().string());
      reference.reject(printable(fmt::format("these scenes instance each other in a cycle: {}, {}",
                                             joined(names, ", "), file->path.filename().string())));
    }
    if (open_files.size() == nesting_limit)
      reference.reject(fmt::format("instances are nested deeper than the limit of {}", nesting_limit));
    graft(*file, node);
  }

  void graft(const File& file, Node& root) {
    open_files.push_back(&file);
    const auto first = std::find_if(file.sections.begin(), file.sections.end(),
                                    [](const Section& section) { return section.tag.type() == "node"; });
    if (first == file.sections.end())
      file.sections.back().tag.reject("no node follows this; is the scene cut off?");
    sections_read += file.sections.size() / 64;
    for (const Section& section : std::span(first, file.sections.end())) {
      if (++sections_read > 4 * node_limit || nodes.size() > node_limit)
        section.tag.reject("with its instances, the scene is past the limit of 1,000,000 nodes");
      if (section.tag.type() != "node") continue;
      Node& node = node_of(section, root);
      if (const Value reference = find(section.header, "instance")) instance(reference, node);
      if (const Value type = find(section.header, "type")) node.type = type.text();
      node.sections.push_back(&section);
    }
    open_files.pop_back();
  }
};

}  // namespace

std::string Unusable::printable_at(const Value& at, std::string_view cause) {
  return printable(fmt::format("{}: {}", at.place(), cause));
}

Project::Project(std::string scene_text, const Path& scene)
    : root_(folder_holding(full_path(scene), "project.godot")) {
  scene_ = (files_[full_path(scene)] = parse_file(std::move(scene_text), scene)).get();
}

Path Project::path_of(const Value& reference) const {
  const std::string path = find(section_of(reference).header, "path").text();
  const Path holder = full_path(reference.file().path);
  if (!path.starts_with(project_prefix)) return file_in(holder.parent_path(), path);
  const std::string relative = path.substr(project_prefix.size());
  // Scenes are often passed around without their project file.
  const Path root = !root_.empty() ? root_ : folder_holding(holder, relative);
  return file_in(root.empty() ? holder.parent_path() : root, relative);
}

const File* Project::file_of(const Value& reference) {
  const Path path = path_of(reference);
  const auto [entry, is_new] = files_.try_emplace(path);
  const std::string extension = lowercase(path.extension().string());
  if (is_new && (extension == ".tscn" || extension == ".tres" || extension == ".escn") && file_exists(path))
    entry->second = parse_file(read_text(path), path);
  return entry->second.get();
}

const Section& Project::resource(const Value& reference) {
  if (reference.type() != "ExtResource") return section_of(reference);
  const File* file = file_of(reference);
  if (file == nullptr) {
    const Path path = path_of(reference);
    throw Unusable(reference, path.string() + (file_exists(path) ? " is binary; in Godot, save it as a .tres"
                                                                 : " is missing"));
  }
  const Section& last = file->sections.back();
  if (last.tag.type() != "resource") last.tag.reject("no [resource] follows this; is the file cut off?");
  return last;
}

SheetRef Project::sheet_of(const Value& texture) {
  if (!texture) return nullptr;
  const Value picture = texture.type() == "SubResource" ? section_of(texture)["diffuse_texture"] : texture;
  return picture.type() == "ExtResource" ? sheets_.of(path_of(picture)) : nullptr;
}

std::vector<Path> Project::files() const {
  std::vector<Path> paths;
  for (const auto& [path, file] : files_) {
    if (file.get() != scene_) paths.push_back(path);
  }
  return paths;
}

std::string type_of(const Section& resource) {
  const Section& header = resource.tag.type() == "resource" ? resource.tag.file().sections.front() : resource;
  return find(header.header, "type").text();
}

Value Node::operator[](std::string_view key) const {
  for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
    if ((*section)->properties.contains(key)) return (**section)[key];
  }
  return {};
}

std::string Node::path() const {
  std::string whole = name;
  for (const Node* above = parent; above != nullptr && above->parent != nullptr; above = above->parent)
    whole.insert(0, above->name + "/");
  return whole;
}

std::deque<Node> read_tree(Project& project, std::vector<std::string>& warnings) {
  TreeReader reader{project};
  reader.graft(project.scene(), reader.nodes.front());
  for (Node& node : reader.nodes) {
    if (ends_chain(node) || node.type.ends_with("3D")) continue;
    const bool follows = node.parent != nullptr && !node["top_level"].boolean_or(false);
    try {
      node.place = (follows ? node.parent->place : Transform()) * own_place(node);
    } catch (const Error&) {
      // A script or a class that we do not know may use these names for other things.
      if (node.type.ends_with("2D") && !node["script"]) throw;
    }
  }
  if (!reader.missing.empty()) {
    std::vector<std::string> names;
    for (const auto& [path, reference] : reader.missing) names.push_back(path.filename().string());
    warnings.push_back(printable(
        fmt::format("{}: instanced scenes are missing or binary, so any walls in them are left out: {}",
                    reader.missing.begin()->second.place(), some_of(names))));
  }
  return std::move(reader.nodes);
}

}  // namespace tilescope::godot
