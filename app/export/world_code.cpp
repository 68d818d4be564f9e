#include "export/world_code.hpp"

#include <map>

#include "scene/lua_keys.hpp"
#include "scene/solver_shapes.hpp"

namespace tilescope {
namespace {

std::string braced(const std::vector<std::string>& items) {
  return fmt::format("{{{}}}", joined(items, ", "));
}

std::string box_code(const Box& box) {
  return braced({pair_code(box.at), pair_code(box.size)});
}

std::string pairs_code(const std::vector<Vec2>& pairs) {
  std::vector<std::string> items;
  items.reserve(pairs.size());
  for (const Vec2 pair : pairs) items.push_back(pair_code(pair));
  return braced(items);
}

}  // namespace

std::string literal(std::string_view text, bool lua) {
  std::string code = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain =
        byte >= 0x20 && byte < 0x7F && c != '"' && c != '\\' && (c != '?' || !code.ends_with('?'));
    code += plain ? std::string(1, c) : lua ? fmt::format("\\{:03}", byte) : fmt::format("\\{:03o}", byte);
  }
  return code + "\"";
}

std::string pair_code(Vec2 pair) {
  return braced({exact(pair.x), exact(pair.y)});
}

std::string lua_value(const Json& value) {
  std::vector<std::string> parts;
  if (value.is(Json::Kind::array)) {
    for (const Json item : value) parts.push_back(lua_value(item));
  } else if (value.is(Json::Kind::object)) {
    for (const auto& [key, item] : value.members()) {
      const std::optional<double> number = lua_number_key(key);
      parts.push_back(
          fmt::format("[{}] = {}", number ? exact(*number) : literal(key, true), lua_value(item)));
    }
  } else {
    return value.is(Json::Kind::string) ? literal(value.text(), true) : value ? value.dump() : "nil";
  }
  return braced(parts);
}

std::string cpp_shapes_code(const Map& map) {
  if (!map.has_shapes()) return {};
  std::map<ShapeId, std::vector<std::string>> cells_of;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (map.shape_id(cell) != ShapeId::none)
      cells_of[map.shape_id(cell)].push_back(fmt::format("{{{}, {}}}", cell.x, cell.y));
  });
  std::string code =
      "  const auto place = [&](const tilescope::Shape& shape, const std::vector<tilescope::Cell>& cells) {\n"
      "    const tilescope::ShapeId id = map.add_shape(shape);\n"
      "    for (const tilescope::Cell cell : cells) map.place(cell, id);\n"
      "  };\n";
  for (const auto& [id, cells] : cells_of) {
    const Shape& shape = *map.shapes()[static_cast<std::size_t>(id) - 1];
    std::vector<std::string> pieces;
    pieces.reserve(shape.pieces.size());
    for (const Piece& piece : shape.pieces)
      pieces.push_back(
          fmt::format("{{.points = {}, .one_way = {}}}", pairs_code(piece.points), piece.one_way));
    code += fmt::format("  place({{{}, {}}},\n        {});\n", literal(shape.name, false), braced(pieces),
                        braced(cells));
  }
  return code;
}

std::string lua_shapes_code(const Map& map) {
  if (!map.has_shapes()) return "{}, {}";
  std::string rows;
  for (Index row = 0; row < map.size().y; ++row) {
    std::vector<std::string> cells;
    for (Index col = 0; col < map.size().x; ++col) {
      const ShapeId id = map.shape_id({col, row});
      if (id != ShapeId::none) cells.push_back(fmt::format("[{}] = {}", col, static_cast<unsigned>(id)));
    }
    if (!cells.empty()) rows += fmt::format("    [{}] = {},\n", row, braced(cells));
  }
  const JsonDocument list(shape_list_json(map), "shapes");
  std::string shapes;
  for (const Json shape : list.root()) shapes += fmt::format("    {},\n", lua_value(shape));
  return fmt::format("{{\n{}}}, {{\n{}}}", shapes, rows);
}

std::string scene_solids_code(const std::vector<SceneSolid>& solids) {
  std::string code = solids.empty() ? "" : "\n";
  for (const SceneSolid& solid : solids) {
    code += fmt::format("    {{{}, {}, {}, {}}},\n", box_code(solid.box), solid.one_way, solid.loop,
                        pairs_code(*solid.moves));
  }
  return code;
}

std::string step_solids_code(Solids solids) {
  std::vector<std::string> items;
  for (const Solid& solid : solids)
    items.push_back(fmt::format("{{{}, {}, {}}}", box_code(solid.box), pair_code(solid.move), solid.one_way));
  return braced(items);
}

}  // namespace tilescope
