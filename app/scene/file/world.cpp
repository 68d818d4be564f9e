#include "scene/file/world.hpp"

#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/file/members.hpp"
#include "scene/file/reports.hpp"
#include "scene/ranges.hpp"
#include "scene/shapes.hpp"
#include "scene/unique_names.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

bool is_list_of(const Json& list, Json::Kind kind) {
  return list.is(Json::Kind::array) && list.size() > 0 && (*list.begin()).is(kind);
}

std::string pair_json(Vec2 pair) {
  return exact(pair);
}

Piece read_piece(const Json& entry) {
  if (!entry.is(Json::Kind::object) || !entry["points"])
    entry.reject(R"(expected a piece, such as {"points": [[0, 1], [1, 0], [1, 1]]})");
  for (const auto& [key, json] : members_except(entry, {"points", "one_way"}))
    entry.reject(fmt::format("unknown key {}; a piece has points and one_way", excerpt(key)));
  Piece piece{mapped(entry["points"], &Json::pair), entry["one_way"].boolean_or(false)};
  reject_if(entry["points"], piece_problem(piece));
  return piece;
}

std::string piece_json(const Piece& piece) {
  JsonObject object;
  object.raw("points", json_list(mapped(piece.points, pair_json)));
  return (piece.one_way ? object.boolean("one_way", true) : object).line();
}

std::string scene_solid_json(const SceneSolid& solid) {
  JsonObject object;
  object.text("name", solid.name).pair("at", solid.box.at).members(size_members(solid.box));
  if (solid.one_way) object.boolean("one_way", true);
  if (solid.loop) object.boolean("loop", true);
  if (!solid.moves->empty()) object.raw("moves", moves_json(*solid.moves));
  return object.extras(solid.extras).line();
}

/// A name for each shape that a file needs, by its id. A stock shape that is not placed gets none.
std::vector<std::optional<std::string>> names_in_file(const Map& map) {
  std::vector<bool> is_placed(map.shapes().size() + 1);
  if (map.has_shapes())
    for_each_cell(map.cells(),
                  [&](Cell cell) { is_placed[static_cast<std::size_t>(map.shape_id(cell))] = true; });
  std::vector<std::optional<std::string>> names(1);
  UniqueNames unique;
  for (const ShapeRef& shape : map.shapes()) {
    const ShapeRef stock = stock_shape(shape->name);
    std::optional<std::string>& name = names.emplace_back();
    const bool is_idle = !is_placed[names.size() - 1] && stock && *stock == *shape;
    if (!is_idle) name = unique.claim(shape->name);
  }
  return names;
}

}  // namespace

bool looks_like_shapes(const Json& map_object) {
  const Json shapes = map_object["shapes"];
  const Json placed = map_object["placed"];
  if (is_list_of(placed, Json::Kind::array) && (*placed.begin()).size() == 3) return true;
  if (!shapes.is(Json::Kind::object) || is_blank(shapes)) return false;
  const Json pieces = shapes.members()[0].second;
  return is_list_of(pieces, Json::Kind::object) && (*pieces.begin())["points"];
}

void read_shapes(const Json& map_object, Map& map) {
  const auto shapes = map_object["shapes"].members();
  if (shapes.size() > limits::shapes) map_object["shapes"].reject("past the limit of 16,384 shapes");
  std::unordered_map<std::string_view, ShapeId> ids;
  for (const auto& [name, pieces] : shapes) {
    if (!pieces.is(Json::Kind::array)) pieces.reject("expected a list of pieces");
    Shape shape{std::string(name), mapped(pieces, read_piece)};
    reject_if(pieces, shape_problem(shape));
    if (!ids.try_emplace(name, map.add_shape(std::move(shape))).second)
      pieces.reject(fmt::format("two shapes are called {}", excerpt(name)));
  }
  for (const Json entry : map_object["placed"]) {
    if (!entry.is(Json::Kind::array) || entry.size() != 3) entry.reject("expected [column, row, shape]");
    auto item = entry.begin();
    const Cell cell{(*item).integer(0, map.size().x - 1), (*++item).integer(0, map.size().y - 1)};
    const Json name = *++item;
    const ShapeId id = remembered(ids, name.text(), [&] { return map.add_shape(stock_shape(name.text())); });
    if (id == ShapeId::none) name.reject(fmt::format("there is no shape {}", excerpt(name.text())));
    if (map.tile(cell) != Tile::unknown) {
      entry.reject(fmt::format("a shape goes in a ? cell, but cell ({}, {}) is {}", cell.x, cell.y,
                               symbol_of(map.tile(cell))));
    }
    if (map.shape_id(cell) != ShapeId::none)
      entry.reject(fmt::format("cell ({}, {}) has a shape already", cell.x, cell.y));
    map.place(cell, id);
  }
}

JsonMembers shape_members(const Map& map, std::optional<int> indent) {
  const std::vector<std::optional<std::string>> names = names_in_file(map);
  if (std::ranges::none_of(names, [](const auto& name) { return name.has_value(); })) return {};
  JsonObject shapes;
  for (std::size_t id = 1; id < names.size(); ++id) {
    if (names[id]) shapes.raw(*names[id], json_list(mapped(map.shapes()[id - 1]->pieces, piece_json)));
  }
  std::vector<std::string> placed;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (const std::optional<std::string>& name = names[static_cast<std::size_t>(map.shape_id(cell))])
      placed.push_back(fmt::format("[{}, {}, {}]", cell.x, cell.y, json_string(*name)));
  });
  return {{"shapes", indent ? shapes.block(*indent) : shapes.line()},
          {"placed", indent ? wrapped_list(placed, *indent) : json_list(placed)}};
}

std::vector<Vec2> read_moves(const Json& list, Vec2 tile) {
  return mapped(list, [&](const Json& move) { return checked_pair(move, move_problem, tile); });
}

std::string moves_json(const std::vector<Vec2>& moves) {
  return wrapped_list(mapped(moves, pair_json), 2);
}

void read_radius(const Json& entry, RadiusKey radius_key, Box& box, JsonMembers& extras) {
  const Json radius = entry["radius"];
  if (!radius || (radius_key != RadiusKey::required && !radius.is_number())) return;
  const Box round = with_radius(box, radius.number());
  const std::string problem = radius_problem(round);
  if (!problem.empty() && radius_key == RadiusKey::if_it_fits) return;
  reject_if(radius, problem);
  box = round;
  std::erase_if(extras, [](const auto& member) { return member.first == "radius"; });
}

JsonMembers size_members(const Box& box) {
  JsonMembers members{{"size", exact(box.size)}};
  if (box.radius != 0) members.emplace_back("radius", exact(box.radius));
  return members;
}

bool looks_like_solids(const Json& list) {
  return is_list_of(list, Json::Kind::object) && ((*list.begin())["at"] || (*list.begin())["size"]);
}

std::vector<SceneSolid> read_scene_solids(const Json& list, Vec2 tile, RadiusKey radius_key) {
  if (list.size() > solid_limit) list.reject("past the limit of 100,000 solids");
  std::vector<SceneSolid> solids;
  std::size_t moves_left = solid_move_limit;
  for (const Json entry : list) {
    if (entry["moves"].size() > moves_left)
      entry["moves"].reject("past the limit of 10,000,000 moves of solids in all");
    moves_left -= entry["moves"].size();
    solids.push_back({entry["name"].text_or(fmt::format("solid {}", solids.size() + 1)),
                      {checked_pair(entry["at"], position_problem, tile), entry["size"].pair()},
                      entry["one_way"].boolean_or(false),
                      read_moves(entry["moves"], tile),
                      entry["loop"].boolean_or(false),
                      members_except(entry, {"name", "at", "size", "one_way", "moves", "loop"})});
    reject_if(entry["size"], solid_problem({solids.back().box}, tile));
    read_radius(entry, radius_key, solids.back().box, solids.back().extras);
    if (entry["move"])
      entry["move"].reject(R"(a scene's solid has "moves", a list with one move for each frame)");
  }
  return solids;
}

std::string scene_solids_json(const std::vector<SceneSolid>& solids) {
  return json_block(mapped(solids, scene_solid_json), 1);
}

std::vector<Solid> read_step_solids(const Json& list) {
  std::vector<Solid> solids;
  if (is_blank(list)) return solids;
  if (list.size() > logged_solid_limit)
    list.reject("past the limit of 1,024 solids in one move; log those near the box");
  for (const Json entry : list) {
    if (!entry.is(Json::Kind::object)) entry.reject(R"(expected a solid, as {"at": [x, y], "size": [w, h]})");
    solids.push_back({with_radius({entry["at"].pair(), entry["size"].pair()}, entry["radius"].number_or(0)),
                      entry["move"].pair_or({}), read_truth(entry["one_way"]),
                      static_cast<std::uint32_t>(solids.size())});
  }
  return solids;
}

std::string step_solids_json(Solids solids) {
  return json_list(mapped(solids, [](const Solid& solid) {
    JsonObject object;
    object.pair("at", solid.box.at).members(size_members(solid.box)).pair("move", solid.move);
    return object.boolean("one_way", solid.one_way).line();
  }));
}

bool looks_like_sizes(const Json& list) {
  return is_list_of(list, Json::Kind::array) && (*list.begin()).size() == 3;
}

std::vector<WantedSize> read_sizes(const Json& list, Vec2 tile) {
  std::vector<WantedSize> sizes;
  for (const Json entry : list) {
    if (!entry.is(Json::Kind::array) || entry.size() != 3) entry.reject("expected [frame, width, height]");
    auto item = entry.begin();
    const WantedSize wanted{static_cast<std::size_t>((*item).integer(1, box_frame_limit)),
                            {(*++item).number(), (*++item).number()}};
    reject_if(entry, size_problem(wanted.size, tile));
    if (!sizes.empty() && wanted.frame <= sizes.back().frame) entry.reject("the frames of sizes must rise");
    sizes.push_back(wanted);
  }
  return sizes;
}

std::string sizes_json(const std::vector<WantedSize>& sizes) {
  const auto to_json = [](const WantedSize& wanted) {
    return fmt::format("[{}, {}, {}]", wanted.frame, exact(wanted.size.x), exact(wanted.size.y));
  };
  return wrapped_list(mapped(sizes, to_json), 2);
}

}  // namespace tilescope
