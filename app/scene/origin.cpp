#include "scene/origin.hpp"

#include <fmt/format.h>

#include "base/points.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

std::string tile_words(const Origin& origin) {
  return fmt::format("{} {}{}{}", origin.tile_noun, origin.tile, origin.tileset.empty() ? "" : " of ",
                     origin.tileset);
}

}  // namespace

std::string owner_words(const Origin& origin) {
  return origin.tile.empty() ? position_words(origin) : tile_words(origin);
}

std::string position_words(const Origin& origin) {
  std::vector<std::string> parts;
  if (!origin.layer.empty()) parts.push_back("layer " + origin.layer);
  if (origin.cell) parts.push_back(fmt::format("cell ({}, {})", origin.cell->x, origin.cell->y));
  if (!origin.node.empty()) parts.push_back(fmt::format("{} {}", origin.node_noun, origin.node));
  return joined(parts, ", ");
}

std::string origin_words(const Origin& origin) {
  const std::string position = position_words(origin);
  if (origin.tile.empty() || position.empty()) return owner_words(origin);
  return position + ", " + tile_words(origin);
}

JsonObject origin_json(const Origin& origin) {
  JsonObject object;
  const auto add = [&](std::string_view key, const std::string& text) {
    if (!text.empty()) object.text(key, text);
  };
  add("file", origin.file);
  add("layer", origin.layer);
  if (origin.cell) object.pair("cell", as_vec(*origin.cell));
  add("node", origin.node);
  add("tile", origin.tile);
  if (origin.tileset != origin.file) add("tileset", origin.tileset);
  return object;
}

Origin read_origin(const Json& given) {
  const auto text = [&](const char* key) { return given[key].text_or(""); };
  return {.file = text("file"),
          .layer = text("layer"),
          .node = text("node"),
          .tile = text("tile"),
          .tileset = text("tileset")};
}

Origin tile_alone(const Origin& origin) {
  if (origin.tile.empty()) return origin;
  return {.file = origin.tileset.empty() ? origin.file : origin.tileset,
          .tile = origin.tile,
          .tileset = origin.tileset,
          .tile_noun = origin.tile_noun};
}

}  // namespace tilescope
