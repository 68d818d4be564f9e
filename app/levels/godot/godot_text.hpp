// The syntax of Godot's text scenes and resources. Values are only read when they are asked for.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "base/lists.hpp"
#include "platform/files.hpp"
#include "tilescope/geometry.hpp"

namespace tilescope::godot {

struct File;

/// A view of one value in its file, or of a missing one. Each accessor throws an Error for another kind.
class Value {
 public:
  Value() = default;
  Value(const File& file, std::string_view text) : file_(&file), text_(text) {}

  /// False if it is missing or null.
  explicit operator bool() const { return file_ != nullptr && text_ != "null"; }
  const File& file() const { return *file_; }
  /// The name in `Name(arguments)`.
  std::string_view type() const { return text_.substr(0, text_.find_first_of("([{")); }

  double number_or(double fallback) const;
  std::int64_t integer_or(std::int64_t fallback) const;
  bool boolean_or(bool fallback) const;
  /// A string without its quotes and escapes, or any other value as it is written.
  std::string text() const;
  /// The arguments of `Name(...)`, the items of a list, or a dictionary's keys and values in turn.
  std::vector<Value> items() const;
  /// Its items, whose count must be a multiple of `group`.
  std::vector<double> numbers(std::size_t group = 1) const;
  std::vector<Vec2> points() const;
  Vec2 pair_or(Vec2 fallback) const;
  /// Of a dictionary.
  Value operator[](std::string_view key) const;

  /// "file:line:column".
  std::string place() const;
  [[noreturn]] void reject(std::string_view cause) const;

 private:
  const File* file_ = nullptr;
  std::string_view text_;
};

using Properties = std::map<std::string_view, Value>;

struct Section {
  Value tag;  ///< Such as node or sub_resource.
  Properties header;
  Properties properties;

  Value operator[](std::string_view key) const { return found_or(properties, key, Value()); }
  Value attribute(std::string_view key) const { return found_or(header, key, Value()); }
};

struct File {
  Path path;
  std::string text;
  std::vector<Section> sections{};
  std::map<std::string, const Section*> external{};  ///< The ext_resource sections, by id.
  std::map<std::string, const Section*> internal{};
  std::vector<const Section*> nodes{};
  bool is_godot3 = false;
};

/// Its values point into it, so it never moves.
std::unique_ptr<const File> parse_file(std::string text, const Path& path);

}  // namespace tilescope::godot
