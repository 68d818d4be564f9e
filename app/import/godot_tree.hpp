// A Godot scene's nodes, with the scenes that it instances grafted in. No script is read.
#pragma once

#include <deque>

#include "base/error.hpp"
#include "import/art.hpp"
#include "import/godot_text.hpp"

namespace tilescope::godot {

/// Something that the level can be opened without, though a part of it is then lost.
class Unusable : public Error {
 public:
  Unusable(const Value& at, std::string_view cause) : Error(printable_at(at, cause)) {}

 private:
  static std::string printable_at(const Value& at, std::string_view cause);
};

/// The files of one project, each read once.
class Project {
 public:
  Project(std::string scene_text, const Path& scene);

  const File& scene() const { return *scene_; }
  /// The file that ExtResource(id) names.
  Path path_of(const Value& reference) const;
  /// Null if that file is missing or binary.
  const File* file_of(const Value& reference);
  /// What SubResource(id) or ExtResource(id) names. Throws Unusable if its file cannot be had.
  const Section& resource(const Value& reference);
  /// Null if the texture is not a picture file.
  SheetRef sheet_of(const Value& texture);
  std::vector<Path> files() const;
  std::vector<Path> art_files() const { return sheets_.files(); }

 private:
  Path root_;
  std::map<Path, std::unique_ptr<const File>> files_;
  const File* scene_ = nullptr;
  Sheets sheets_;
};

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

  Value operator[](std::string_view key) const;
  /// From the root, as Godot writes it.
  std::string path() const;
};

/// The root comes first, and each parent before its children.
std::deque<Node> read_tree(Project& project, std::vector<std::string>& warnings);

}  // namespace tilescope::godot
