#include "levels/godot/godot_tree.hpp"

#include "base/pause.hpp"
#include "platform/traits.hpp"

namespace tilescope::godot {
namespace {

constexpr std::size_t node_limit = 1000000;
constexpr const char* too_many_nodes = "with its instances, the scene is past the limit of 1,000,000 nodes";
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
    // In a page, each game has a folder of its own, and what lies loose above those is another game's.
    if (is_browser && folder == home_folder() && folder != file.parent_path()) break;
    if (file_exists(file_in(folder, name))) return folder;
  }
  return {};
}

bool is_text_resource(const Path& file) {
  return file.has_extension({".tscn", ".tres", ".escn"});
}

std::map<std::string, Path> files_by_uid(const Path& root) {
  std::map<std::string, Path> files;
  for (const Path& file : files_of_project(root)) {
    const bool is_import = file.extension() == ".import";
    if ((is_import || is_text_resource(file)) && file_exists(file) && !is_folder(file))
      files.try_emplace(uid_of(file), is_import ? file.without_extension() : file);
  }
  return files;
}

/// Nodes that are neither 2D nor controls give their children no place.
bool ends_chain(const Node& node) {
  return is_one_of(node.type, {"Node", "CanvasLayer", "ParallaxBackground", "Viewport", "SubViewport",
                               "Window", "AnimationPlayer", "Timer"});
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

/// `shift` is what a tile map adds to the place of a scene that is one of its tiles.
void settle(Node& node, const Transform& shift) {
  const Node world{""};
  const Node& above = node.parent != nullptr ? *node.parent : world;
  const std::string mode = node["process_mode"].text();
  node.is_disabled = mode == "4" || (above.is_disabled && (mode.empty() || mode == "0"));
  node.is_visible = above.is_visible && node["visible"].text() != "false";
  if (ends_chain(node) || node.type.ends_with("3D")) return;
  try {
    node.place = (node["top_level"].boolean_or(false) ? Transform() : above.place) * shift * own_place(node);
  } catch (const Error&) {
    // A class that we do not know may use these names for other things.
    if (node.type.ends_with("2D") || node.type.starts_with("TileMap")) throw;
  }
}

}  // namespace

Path project_folder_of(const Path& file) {
  return folder_holding(file, "project.godot");
}

std::string uid_of(const Path& file) {
  allow_pause();
  const std::string text = read_text(file);
  const std::string_view head =
      std::string_view(text).substr(0, is_text_resource(file) ? text.find(']') : text.size());
  const std::size_t start = head.find("uid://");
  return start == std::string_view::npos ? ""
                                         : std::string(head.substr(start, head.find('"', start) - start));
}

Project::Project(Level& level, const LevelFile& scene)
    : level_(&level), root_(project_folder_of(full_path(scene.path))) {
  scene_ = (files_[full_path(scene.path)] = parse_file(scene.content, scene.path)).get();
}

const Path& Project::path_of(const Value& reference) {
  return remembered(paths_, &section_of(reference), [&] { return located(reference); });
}

Path Project::located(const Value& reference) {
  Path path = by_path(reference);
  const std::string uid = section_of(reference).attribute("uid").text();
  if (uid.empty() || root_.empty()) return path;
  // As in the engine, the uid wins over the path, which goes stale when a file is moved.
  if (file_exists(path) && (!is_text_resource(path) || uid_of(path) == uid)) return path;
  if (!uids_) uids_ = files_by_uid(root_);
  return found_or(*uids_, uid, path);
}

Path Project::by_path(const Value& reference) const {
  const std::string path = section_of(reference).attribute("path").text();
  const Path holder = full_path(reference.file().path);
  if (!path.starts_with(project_prefix)) return file_in(holder.parent_path(), path);
  const std::string relative = path.substr(project_prefix.size());
  // Scenes are often passed around without their project file.
  const Path root = !root_.empty() ? root_ : folder_holding(holder, relative);
  return file_in(root.empty() ? holder.parent_path() : root, relative);
}

const File* Project::file_of(const Value& reference) {
  const Path& path = path_of(reference);
  const auto [entry, is_new] = files_.try_emplace(path);
  if (is_new) level_->files.push_back(path);
  if (is_new && is_text_resource(path) && file_exists(path))
    entry->second = parse_file(read_text(path), path);
  return entry->second.get();
}

const Section& Project::resource(const Value& reference) {
  if (reference.type() != "ExtResource") return section_of(reference);
  const File* file = file_of(reference);
  if (file == nullptr) {
    const Path& path = path_of(reference);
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
  return picture.type() == "ExtResource" ? tilescope::sheet_of(*level_, path_of(picture)) : nullptr;
}

std::string Project::name_of(const File& file) const {
  return root_.empty() ? file.path.filename().string() : path_from(root_, full_path(file.path));
}

const std::string& Project::settings() {
  if (!settings_) settings_ = root_.empty() ? "" : read_text(root_ / "project.godot");
  return *settings_;
}

std::string type_of(const Section& resource) {
  const Section& header = resource.tag.type() == "resource" ? resource.tag.file().sections.front() : resource;
  return header.attribute("type").text();
}

Value Node::operator[](std::string_view key) const {
  const auto last = std::find_if(sections.rbegin(), sections.rend(),
                                 [&](const Section* section) { return section->properties.contains(key); });
  return last != sections.rend() ? (**last)[key] : Value();
}

std::string Node::path() const {
  std::string whole = name;
  for (const Node* above = parent; above != nullptr && above->parent != nullptr; above = above->parent)
    whole.insert(0, above->name + "/");
  return whole;
}

Tree::Tree(Project& project) : project_(&project) {
  graft(project.scene(), nodes_.front());
  for (Node& node : nodes_) settle(node, {});
}

void Tree::add_instance(std::size_t parent, const Value& scene, const Transform& place) {
  const std::size_t first = nodes_.size();
  instance(scene, add_child(nodes_[parent], project_->path_of(scene).stem().string(), scene));
  for (std::size_t index = first; index < nodes_.size(); ++index)
    settle(nodes_[index], index == first ? place : Transform());
}

std::string Tree::missing_scenes() const {
  if (missing_.empty()) return {};
  const auto names = mapped(missing_, [](const auto& entry) { return entry.first.filename().string(); });
  return printable(
      fmt::format("{}: instanced scenes are missing or binary, so any walls in them are left out: {}",
                  missing_.begin()->second.place(), some_of(names)));
}

Node& Tree::add_child(Node& parent, std::string_view name, const Value& cause) {
  if (nodes_.size() == node_limit) cause.reject(too_many_nodes);
  if (parent.depth == nesting_limit)
    cause.reject(
        fmt::format("nodes are nested deeper than the limit of {}; does a scene hold itself, in a cycle?",
                    nesting_limit));
  Node& child =
      nodes_.emplace_back(Node{.name = std::string(name), .parent = &parent, .depth = parent.depth + 1});
  parent.children.push_back(&child);
  return child;
}

Node& Tree::node_of(const Section& section, Node& root) {
  const Value parent = section.attribute("parent");
  const std::string name = section.attribute("name").text();
  if (!parent && root.name.empty()) root.name = name;
  if (!parent) return root;
  const std::string path = parent.text() + "/" + name;
  Node* node = &root;
  for (const std::string_view step : split(path, '/')) {
    ++sections_read_;
    if (step == ".") continue;
    // A node on the way may be in a scene that is missing.
    Node*& child = by_name_[{node, std::string(step)}];
    if (child == nullptr) child = &add_child(*node, step, parent);
    node = child;
  }
  return *node;
}

void Tree::instance(const Value& reference, Node& node) {
  const File* file = project_->file_of(reference);
  if (node.scene_name.empty()) node.scene_name = project_->path_of(reference).stem().string();
  if (file == nullptr) {
    missing_.try_emplace(project_->path_of(reference), reference);
    return;
  }
  if (is_one_of(file, open_files_)) {
    const auto names = mapped(open_files_, [](const File* open) { return open->path.filename().string(); });
    reference.reject(printable(fmt::format("these scenes instance each other in a cycle: {}, {}",
                                           joined(names, ", "), file->path.filename().string())));
  }
  if (open_files_.size() == nesting_limit)
    reference.reject(fmt::format("instances are nested deeper than the limit of {}", nesting_limit));
  graft(*file, node);
}

void Tree::graft(const File& file, Node& root) {
  if (file.nodes.empty()) file.sections.back().tag.reject("no node follows this; is the scene cut off?");
  open_files_.push_back(&file);
  for (const Section* section : file.nodes) {
    if (++sections_read_ > 16 * node_limit) section->tag.reject(too_many_nodes);
    Node& node = node_of(*section, root);
    if (const Value reference = section->attribute("instance")) instance(reference, node);
    if (const Value type = section->attribute("type")) node.type = type.text();
    node.sections.push_back(section);
  }
  open_files_.pop_back();
}

}  // namespace tilescope::godot
