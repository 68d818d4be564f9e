// Small Godot 4 levels, drawn as text with the tiles of examples/lint.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "base/text.hpp"

namespace tilescope::testing {

/// In the order of the tile set: grass, dirt, grass with a lip, grass with no shape, grass on physics layer
/// 1, a plank with a margin of 12, slopes up and down, a blank wall, and stone.
inline constexpr std::string_view tile_symbols = "gdlmw=/\\i#";

/// The count of bytes must leave 2 over a multiple of 3, as that of a layer's cells does.
inline std::string in_base64(std::string bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  bytes += '\0';
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    unsigned bits = 0;
    for (const char byte : bytes.substr(at, 3)) bits = bits << 8U | static_cast<unsigned char>(byte);
    for (const unsigned shift : {18U, 12U, 6U, 0U}) text += digits[bits >> shift & 63U];
  }
  text.back() = '=';
  return text;
}

/// `flips` are the bits of every cell's alternative, and `more` are further properties.
inline std::string godot_layer(const std::string& name, const std::vector<std::string>& rows,
                               const std::string& more = "", unsigned flips = 0) {
  std::string bytes(2, '\0');
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t col = 0; col < rows[row].size(); ++col) {
      const std::size_t tile = tile_symbols.find(rows[row][col]);
      if (tile == std::string_view::npos) continue;
      for (const std::size_t field : {col, row, std::size_t{0}, tile, std::size_t{0}, std::size_t{flips}})
        bytes += {static_cast<char>(field % 256), static_cast<char>(field / 256)};
    }
  }
  return fmt::format(R"x([node name="{}" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("{}")
tile_set = ExtResource("1")
{}
)x",
                     name, in_base64(bytes), more);
}

/// `shape` is "box" (12x16), "tall" (12x17), "ball" (a radius of 6) or "slab" (64x16).
inline std::string godot_body(const std::string& name, const std::string& type, Vec2 at,
                              const std::string& shape = "box", const std::string& more = "") {
  return fmt::format(R"([node name="{0}" type="{1}" parent="."]
position = Vector2({2}, {3})
{4}
[node name="Shape" type="CollisionShape2D" parent="{0}"]
shape = SubResource("{5}")
)",
                     name, type, at.x, at.y, more, shape);
}

inline std::string godot_player(Vec2 at = {24, 7}, const std::string& shape = "box",
                                const std::string& more = "") {
  return godot_body("Player", "CharacterBody2D", at, shape, more);
}

inline std::string godot_scene(const std::string& nodes) {
  return R"([gd_scene format=4]
[ext_resource type="TileSet" path="res://tiles.tres" id="1"]
[ext_resource type="Script" path="res://own.gd" id="2"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(12, 16)
[sub_resource type="RectangleShape2D" id="tall"]
size = Vector2(12, 17)
[sub_resource type="RectangleShape2D" id="slab"]
size = Vector2(64, 16)
[sub_resource type="CircleShape2D" id="ball"]
radius = 6.0
[node name="Level" type="Node2D"]
)" + nodes;
}

}  // namespace tilescope::testing
