// Tiled's XML and JSON say the same things in different ways. This is one view of both, so that the reader is
// written once. Names are the XML ones.
#pragma once

#include <memory>
#include <pugixml.hpp>
#include <variant>

#include "base/image.hpp"
#include "base/json.hpp"
#include "platform/files.hpp"

namespace tilescope {

using TiledProperties = std::vector<std::pair<std::string, std::string>>;

/// Of a list of names and values, or of an object.
TiledProperties json_properties(const Json& given);
/// The global ids in `csv` or `base64` text. No more is unpacked than a layer of `count` cells needs.
std::vector<std::uint32_t> decode_cells(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count);

class TiledNode {
 public:
  /// The root of a map, tileset or template in either syntax. Nodes keep their file's content alive.
  static TiledNode parse(std::string text, const Path& path);
  /// `root` must outlive the nodes.
  explicit TiledNode(const Json& root) : value_(root) {}

  bool has(const char* key) const;
  std::string text(const char* key, std::string_view fallback = "") const;
  double number(const char* key, double fallback = 0) const;
  std::int64_t integer(const char* key, std::int64_t least, std::int64_t most,
                       std::optional<std::int64_t> fallback = {}) const;
  Vec2 pair(const char* x_key, const char* y_key) const { return {number(x_key), number(y_key)}; }
  bool is_true(const char* key) const { return text(key) == "1" || text(key) == "true"; }

  std::optional<TiledNode> child(const char* name) const;
  /// The elements called `name`; in JSON, the list under its plural.
  std::vector<TiledNode> children(const char* name) const;
  /// Layers of every kind, bottom to top.
  std::vector<TiledNode> layers() const;
  /// The element's name: "map", "layer", "objectgroup", "group"...
  std::string kind() const;
  /// A tile's id, which old JSON files give as its key.
  std::int64_t tile_id() const;
  /// With the members of those that are of a class.
  TiledProperties properties() const;
  /// The custom types of its properties, such as classes.
  std::vector<std::string> property_types() const;
  /// For an old JSON tileset: the properties of its tiles, by id.
  std::vector<std::pair<std::int64_t, TiledProperties>> tile_properties() const;
  std::string image() const;
  /// The colour that stands for transparent in its image, if any.
  std::optional<Rgba> colour_key() const;
  /// Zero if the file does not say.
  Vec2 image_size() const;
  /// Of an object for which is_shape() is true of "polygon" or "polyline".
  std::vector<Vec2> points(const char* shape) const;
  /// Whether an object is marked as an ellipse, point or the like.
  bool is_shape(const char* shape) const;

  /// A layer's chunks, or the layer itself if it has none.
  std::vector<TiledNode> blocks(bool infinite) const;
  std::vector<std::uint32_t> cells_of(const TiledNode& block, std::size_t count) const;

  [[noreturn]] void reject(std::string_view cause) const;

 private:
  struct File;
  template <class Value>
  TiledNode with(const Value& value, std::string_view key = {}) const {
    TiledNode node = *this;
    node.value_ = value;
    node.key_ = key;
    return node;
  }
  const Json* json() const { return std::get_if<Json>(&value_); }
  pugi::xml_node xml() const { return std::get<pugi::xml_node>(value_); }
  TiledNode() = default;

  std::variant<pugi::xml_node, Json> value_;
  std::string_view key_;
  std::shared_ptr<const File> file_;
};

}  // namespace tilescope
