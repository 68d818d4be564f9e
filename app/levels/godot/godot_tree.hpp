// A Godot scene's nodes, with the scenes that it instances grafted in. No script is run.
#pragma once

#include <deque>

#include "levels/godot/godot_text.hpp"
#include "levels/reading.hpp"

namespace tilescope::godot {

/// Something that the level can be opened without, though a part of it is then lost.
class Unusable : public Error {
 public:
  Unusable(const Value& at, const std::string& cause) : Error(cause), at_(at) {}
  /// With the file and place.
  std::string message() const { return printable(fmt::format("{}: {}", at_.place(), what())); }

 private:
  Value at_;
};

/// A scene or resource has it in its header, and a picture in the .import file beside it. Empty if it has
/// none.
std::string uid_of(const Path& file);

/// The files of one project, each read once.
class Project {
 public:
  Project(Level& level, const LevelFile& scene);

  const File& scene() const { return *scene_; }
  /// The file that ExtResource(id) names.
  const Path& path_of(const Value& reference);
  /// Null if that file is missing or binary.
  const File* file_of(const Value& reference);
  /// What SubResource(id) or ExtResource(id) names. Throws Unusable if its file cannot be had.
  const Section& resource(const Value& reference);
  /// Null if the texture is not a picture file.
  SheetRef sheet_of(const Value& texture);
  /// From the project's folder, as Godot shows it.
  std::string name_of(const File& file) const;
  /// The text of project.godot, or an empty one.
  const std::string& settings();
  /// For a script that says something of the level, so that it counts among the level's files.
  void note_read(const Path& file) {
    if (!is_one_of(file, level_->files)) level_->files.push_back(file);
  }

 private:
  Path located(const Value& reference);
  Path by_path(const Value& reference) const;

  Level* level_;
  Path root_;
  std::optional<std::string> settings_;
  std::optional<std::map<std::string, Path>> uids_;  ///< Only listed when a path turns out to be stale.
  std::map<const Section*, Path> paths_;
  std::map<Path, std::unique_ptr<const File>> files_;
  const File* scene_ = nullptr;
};

/// The nearest folder above a file that holds a project.godot. It is empty if none does.
Path project_folder_of(const Path& file);
/// The class of a resource, such as TileSet.
std::string type_of(const Section& resource);

struct Node {
  std::string name;
  Node* parent = nullptr;
  std::string type{};                      ///< Empty if it is in a scene that is missing.
  std::vector<const Section*> sections{};  ///< A later one overrides an earlier.
  std::string scene_name{};                ///< Of the file that it is an instance of.
  std::vector<Node*> children{};
  Transform place{};  ///< In the world.
  std::size_t depth = 0;
  bool is_visible = true;
  bool is_disabled = false;  ///< By its process mode.

  Value operator[](std::string_view key) const;
  /// From the root, as Godot writes it.
  std::string path() const;
};

class Tree {
 public:
  explicit Tree(Project& project);

  /// The root comes first, and each parent before its children. They never move.
  const std::deque<Node>& nodes() const { return nodes_; }
  /// Adds an instance of a scene under the node with that index, as a tile that is a scene does.
  void add_instance(std::size_t parent, const Value& scene, const Transform& place);
  /// A warning about the instanced scenes that could not be had, or an empty text.
  std::string missing_scenes() const;

 private:
  Node& add_child(Node& parent, std::string_view name, const Value& cause);
  Node& node_of(const Section& section, Node& root);
  void instance(const Value& reference, Node& node);
  void graft(const File& file, Node& root);

  Project* project_;
  std::deque<Node> nodes_{Node{""}};
  std::map<std::pair<const Node*, std::string>, Node*> by_name_;
  std::vector<const File*> open_files_;
  std::size_t sections_read_ = 0;
  std::map<Path, Value> missing_;
};

}  // namespace tilescope::godot
