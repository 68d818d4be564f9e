#include "export/world_code.hpp"

#include "scene/lua_keys.hpp"
#include "scene/solver_shapes.hpp"

namespace tilescope {
namespace {

std::string box_code(const Box& box, Language language) {
  return tuple_code({pair_code(box.at, language), pair_code(box.size, language)}, language);
}

std::string pairs_code(const std::vector<Vec2>& pairs, Language language) {
  std::vector<std::string> items;
  items.reserve(pairs.size());
  for (const Vec2 pair : pairs) items.push_back(pair_code(pair, language));
  return list_code(items, language);
}

/// The items of a list that is often empty, and then takes no line.
std::string optional_rows_code(const std::vector<std::string>& items, Language language) {
  if (items.empty()) return {};
  const std::string_view closing_indent =
      info_of(language).row_indent.substr(language == Language::python ? 4 : 2);
  return fmt::format("\n{}{}", rows_code(items, language), closing_indent);
}

/// A shape that the map uses, as code.
struct PlacedShapeCode {
  std::string name;
  std::string pieces;
  std::string cells;
};

std::vector<PlacedShapeCode> placed_shapes_code(const Map& map, Language language) {
  std::map<ShapeId, std::vector<std::string>> cells_of;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (map.shape_id(cell) != ShapeId::none)
      cells_of[map.shape_id(cell)].push_back(
          tuple_code({std::to_string(cell.x), std::to_string(cell.y)}, language));
  });
  std::vector<PlacedShapeCode> placed;
  for (const auto& [id, cells] : cells_of) {
    const Shape& shape = *map.shapes()[static_cast<std::size_t>(id) - 1];
    std::vector<std::string> pieces;
    for (const Piece& piece : shape.pieces) {
      const std::string one_way = bool_code(piece.one_way, language);
      pieces.push_back(
          language == Language::cpp
              ? fmt::format("{{.points = {}, .one_way = {}}}", pairs_code(piece.points, language), one_way)
              : tuple_code({pairs_code(clockwise_points(piece), language), one_way}, language));
    }
    placed.push_back(
        {literal(shape.name, language), list_code(pieces, language), list_code(cells, language)});
  }
  return placed;
}

std::string cpp_shapes_code(const Map& map) {
  if (!map.has_shapes()) return {};
  std::string code =
      "  const auto place = [&](const tilescope::Shape& shape, const std::vector<tilescope::Cell>& cells) {\n"
      "    const tilescope::ShapeId id = map.add_shape(shape);\n"
      "    for (const tilescope::Cell cell : cells) map.place(cell, id);\n"
      "  };\n";
  for (const auto& [name, pieces, cells] : placed_shapes_code(map, Language::cpp))
    code += fmt::format("  place({{{}, {}}},\n        {});\n", name, pieces, cells);
  return code;
}

std::string python_shapes_code(const Map& map) {
  std::vector<std::string> items;
  for (const auto& [name, pieces, cells] : placed_shapes_code(map, Language::python))
    items.push_back(tuple_code({name, pieces, cells}, Language::python));
  return optional_rows_code(items, Language::python);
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
    if (!cells.empty()) rows += fmt::format("    [{}] = {},\n", row, list_code(cells, Language::lua));
  }
  const JsonDocument list(shape_list_json(map), "shapes");
  std::string shapes;
  for (const Json shape : list.root()) shapes += fmt::format("    {},\n", lua_value(shape));
  return fmt::format("{{\n{}  }}, {{\n{}  }}", shapes, rows);
}

}  // namespace

std::string lua_value(const Json& value) {
  std::vector<std::string> parts;
  if (value.is(Json::Kind::array)) {
    for (const Json item : value) parts.push_back(lua_value(item));
  } else if (value.is(Json::Kind::object)) {
    for (const auto& [key, item] : value.members()) {
      const std::optional<double> number = lua_number_key(key);
      parts.push_back(
          fmt::format("[{}] = {}", number ? exact(*number) : literal(key, Language::lua), lua_value(item)));
    }
  } else {
    return value.is(Json::Kind::string) ? literal(value.text(), Language::lua) : value ? value.dump() : "nil";
  }
  return list_code(parts, Language::lua);
}

std::string shapes_code(const Map& map, Language language) {
  if (language == Language::cpp) return cpp_shapes_code(map);
  return language == Language::lua ? lua_shapes_code(map) : python_shapes_code(map);
}

std::string scene_solids_code(const std::vector<SceneSolid>& solids, Language language) {
  std::vector<std::string> items;
  items.reserve(solids.size());
  for (const SceneSolid& solid : solids) {
    items.push_back(tuple_code({box_code(solid.box, language), bool_code(solid.one_way, language),
                                bool_code(solid.loop, language), pairs_code(*solid.moves, language)},
                               language));
  }
  return optional_rows_code(items, language);
}

std::string step_solids_code(Solids solids, Language language) {
  std::vector<std::string> items;
  for (const Solid& solid : solids) {
    items.push_back(tuple_code(
        {box_code(solid.box, language), pair_code(solid.move, language), bool_code(solid.one_way, language)},
        language));
  }
  return list_code(items, language);
}

}  // namespace tilescope
