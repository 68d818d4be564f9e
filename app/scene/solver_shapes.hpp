// A map's shapes as scripts and plugins get them, whether Tilescope runs those or an exported test does.
#pragma once

#include "base/json_writer.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "tilescope/map.hpp"

namespace tilescope {

/// A file may have either winding, and a solver should not have to ask.
inline std::vector<Vec2> clockwise_points(const Piece& piece) {
  std::vector<Vec2> points = piece.points;
  double turn = 0;
  for (std::size_t index = 1; index + 1 < points.size(); ++index)
    turn += cross(points[index] - points[0], points[index + 1] - points[0]);
  if (turn < 0) std::reverse(points.begin(), points.end());
  return points;
}

/// The list that lua_shapes.lua takes. A shape's place in it, counted from 1, is its id.
inline std::string shape_list_json(const Map& map) {
  const auto piece_json = [](const Piece& piece) {
    const auto points = mapped(clockwise_points(piece), [](Vec2 point) { return exact(point); });
    return JsonObject().raw("points", json_list(points)).boolean("one_way", piece.one_way).line();
  };
  return json_list(mapped(map.shapes(), [&](const ShapeRef& shape) {
    return JsonObject()
        .text("name", shape->name)
        .raw("pieces", json_list(mapped(shape->pieces, piece_json)))
        .line();
  }));
}

/// The id of each cell's shape, row by row. It is empty if no cell has one.
inline std::vector<std::uint16_t> placed_ids(const Map& map) {
  std::vector<std::uint16_t> ids;
  if (map.has_shapes())
    for_each_cell(map.cells(),
                  [&](Cell cell) { ids.push_back(static_cast<std::uint16_t>(map.shape_id(cell))); });
  return ids;
}

}  // namespace tilescope
