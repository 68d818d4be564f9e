#include "log/log_entry.hpp"

#include "base/enum_table.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "log/logged_origins.hpp"
#include "scene/file/logged_move.hpp"
#include "scene/file/members.hpp"
#include "scene/file/reports.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/ranges.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 29> move_keys{"settings",
                                                     "uncollided",
                                                     "drawn",
                                                     "lost_layers",
                                                     "floor",
                                                     "scaled",
                                                     "radius",
                                                     "solid",
                                                     "from",
                                                     "size",
                                                     "move",
                                                     "to",
                                                     "frame",
                                                     "box",
                                                     "values",
                                                     "solids",
                                                     "skip",
                                                     "tried",
                                                     "level",
                                                     "notes",
                                                     "blocked",
                                                     "grounded",
                                                     "crushed",
                                                     "to_size",
                                                     "wanted_size",
                                                     "ignore_one_way",
                                                     "last_velocity",
                                                     "source",
                                                     "ran"};
constexpr std::array<std::string_view, 5> solid_keys{"at", "size", "radius", "move", "one_way"};
constexpr std::array<std::string_view, 20> world_keys{
    "box",  "origin", "tilescope", "requires", "map", "level",        "anchor",
    "y_up", "habits", "tolerance", "polygons", "set", "add_polygons", "remove_polygons",
    "mark", "engine", "code",      "text",     "ran", "lines"};
constexpr std::array<std::string_view, 7> map_keys{"tile",      "origin", "outside", "rows",
                                                   "overrides", "shapes", "placed"};
constexpr std::array<std::string_view, 9> polygon_keys{
    "origin", "cells", "one_way_margin", "points", "circle", "capsule", "at", "one_way", "closed"};

/// A game may log its sizes on every line. A line on which the box moves and keeps its size is just a move,
/// and so is one on which it wants no other.
void drop_idle_resize(LoggedMove& logged) {
  const Solids solids = logged.solids.view();
  const bool has_motion =
      kind_of({.box = logged.from, .move = logged.move, .solids = solids}) != StepKind::move ||
      logged.move != Vec2{};
  if (logged.to_size != logged.from.size || (!has_motion && logged.wanted_size != logged.from.size)) return;
  logged.wanted_size.reset();
  logged.to_size.reset();
}

void read_sources_of_move(const Json& line, RecordedMove& move, KeyWarnings& warnings) {
  const auto read = [&](std::string_view key, const auto& read_value) {
    try {
      if (const Json value = line[key]) read_value(value);
    } catch (const Error& error) {
      warnings.pass_over(key, error.what());
    }
  };
  read("source", [&](const Json& value) {
    move.logged.extras.emplace_back("source", json_string(place_of(read_code_place(value))));
  });
  read("ran", [&](const Json& value) { move.ran_id = read_line_set_id(value); });
  read("scaled",
       [&](const Json& value) { move.scaled = std::make_shared<const Origin>(read_origin(value)); });
  read("lost_layers", [&](const Json& value) {
    move.lost_layers = static_cast<std::uint32_t>(value.integer(0, UINT32_MAX));
  });
  read("drawn", [&](const Json& value) {
    const auto bounds = [](const Json& box) { return Box{box["at"].pair(), box["size"].pair()}; };
    DrawnBody drawn{.origin = tile_alone(read_origin(value["origin"])),
                    .shape = value["shape"] ? bounds(value["shape"]) : Box{},
                    .sprite = value["sprite"] ? bounds(value["sprite"]) : Box{},
                    .missed_by = value["missed_by"].text_or(""),
                    .may_be_meant = value["may_be_meant"].boolean_or(false),
                    .is_footprint = value["is_footprint"].boolean_or(false)};
    if (value["met"]) drawn.met = main_direction(value["met"].pair());
    move.drawn = std::make_shared<const DrawnBody>(std::move(drawn));
  });
  read("settings", [&](const Json& value) {
    move.settings = std::make_shared<const BodySettings>(
        BodySettings{value["safe_margin"].number(), value["max_slides"].integer(0, INT32_MAX),
                     value["up_direction"].pair(), value["floor_stop_on_slope"].boolean_or(true)});
  });
  read("uncollided", [&](const Json& value) { move.is_uncollided = value.boolean_or(false); });
  read("floor", [&](const Json& value) {
    LoggedFloor floor{read_origin(value["origin"])};
    floor.missed_by = value["missed_by"].text_or("");
    if (value["apart"]) floor.apart = value["apart"].pair();
    move.floor = std::make_shared<const LoggedFloor>(std::move(floor));
  });
}

/// An engine that this version does not know counts as the game's own code.
Engine engine_named(const Json& name) {
  const std::string key = name ? name.spelled() : "";
  if (key == "godot") return Engine::godot;
  if (key == "arcade") return Engine::arcade;
  return key == "bump" ? Engine::bump : Engine::own_code;
}

RecordedMove read_move(const Json& line, KeyWarnings& warnings) {
  std::vector<UnreadKey> unread;
  RecordedMove move{line["box"] ? line["box"].spelled() : "player",
                    line["level"] ? line["level"].spelled() : "", read_logged_move(line, unread)};
  for (const UnreadKey& key : unread) {
    if (key.is_needed) throw Error(key.why);
    warnings.pass_over(key.key, key.why);
  }
  // A scene may leave the results out, but a log is there to give them.
  if (!move.logged.to) line["to"].pair();
  if (move.logged.wanted_size && !move.logged.to_size) line["to_size"].pair();
  move.logged.from = with_radius(move.logged.from, line["radius"].number_or(0));
  try {
    move.is_solid = read_truth(line["solid"]);
  } catch (const Error& error) {
    warnings.pass_over("solid", error.what());
  }
  drop_idle_resize(move.logged);
  warnings.check_keys(line, {"a move has no key", move_keys, R"(The game's own numbers belong in "values")"});
  if (!move.logged.solids.view().empty()) {
    for (const Json solid : line["solids"]) warnings.check_keys(solid, {"a solid has no key", solid_keys});
  }
  if (const Json values = line["values"]; !is_blank(values) && !values.is(Json::Kind::object))
    warnings.pass_over("values", values.complaint(R"(expected names and values, such as {"vy": 3.5})"));
  for (const char* key : {"values", "notes"}) {
    if (const Json kept = line[key]) move.logged.extras.emplace_back(key, kept.dump());
  }
  if (line["skip"].is(Json::Kind::string) && move.logged.skip)
    move.logged.extras.emplace_back("skip_reason", json_string(line["skip"].text()));
  read_sources_of_move(line, move, warnings);
  return move;
}

LoggedPolygon read_polygon(const Json& entry) {
  entry.require_finite();
  LoggedPolygon polygon{{{}, entry["closed"].boolean_or(true), entry["one_way"].boolean_or(false)}};
  std::vector<Vec2>& points = polygon.outline.points;
  if (entry["circle"] || entry["capsule"]) {
    const bool is_circle = static_cast<bool>(entry["circle"]);
    const Json round = entry[is_circle ? "circle" : "capsule"];
    if (round.size() != (is_circle ? 3 : 5))
      round.reject(is_circle ? "expected [x, y, radius]" : "expected [x1, y1, x2, y2, radius]");
    const std::vector<double> numbers = mapped(round, [](const Json& item) { return item.number(); });
    points = {{numbers[0], numbers[1]}, {numbers[numbers.size() - 3], numbers[numbers.size() - 2]}};
    polygon.radius = numbers.back();
    polygon.outline.closed = true;
    if (polygon.radius <= 0) round.reject("the radius must be above 0");
  } else {
    for (const Json point : entry["points"]) points.push_back(point.pair());
    if (points.size() < 2) entry.reject(R"(expected "points", two or more, or a "circle" or "capsule")");
  }
  for (const Json place : entry["at"]) polygon.places.push_back(place.pair());
  return polygon;
}

std::vector<LoggedPolygon> read_polygons(const Json& list, KeyWarnings& warnings) {
  std::vector<LoggedPolygon> polygons;
  if (is_blank(list)) return polygons;
  for (const Json entry : list) {
    warnings.check_keys(entry, {"a polygon has no key", polygon_keys});
    const bool is_nowhere = entry["at"] && is_blank(entry["at"]);
    if (is_nowhere) continue;
    polygons.push_back(read_polygon(entry));
    try {
      read_origin(entry, polygons.back());
    } catch (const Error& error) {
      polygons.back().origin = {};
      warnings.pass_over("origin", error.what());
    }
  }
  return polygons;
}

RecordedLevel read_logged_level(const Json& line, KeyWarnings& warnings) {
  warnings.check_keys(line["map"], {"a map has no key", map_keys});
  Map map = read_logged_map(line);
  RecordedLevel level{.y_up = line["y_up"].boolean_or(false)};
  if (level.y_up) {
    Layout layout = map.layout();
    layout.origin.y = 0 - layout.origin.y;
    reject_if(line["map"], layout_problem(layout, map.size()));
    map = map.with_layout(layout);
  }
  level.map = share(std::move(map));
  const std::vector<LoggedPolygon> polygons = read_polygons(line["polygons"], warnings);
  blaming(line["polygons"], [&] {
    if (polygons.empty()) return;
    level.polygons.emplace(level.map, line["map"]["rows"] ? level.map->cells() : CellRange(), level.y_up,
                           polygons);
    level.map = share(level.polygons->first_map());
    level.first_cell = level.polygons->corner_of_rows();
  });
  if (line["habits"]) level.habits = read_habits(line["habits"]);
  level.engine = engine_named(line["engine"]);
  if (line["level"]) level.name = line["level"].spelled();
  level.origins = origins_of(polygons, level);
  if (const Json anchor = line["anchor"]) {
    level.anchor = value_with_key(anchor_infos, anchor.text());
    if (!level.anchor) anchor.reject("the anchors are " + listed_in_words(keys_of(anchor_infos)));
  }
  if (const Json tolerance = line["tolerance"]) {
    tolerance.require_finite();
    level.tolerance = tolerance.number();
    if (level.tolerance < 0) tolerance.reject("must not be negative");
  }
  return level;
}

CellChange read_change(const Json& entry) {
  if (!entry.is(Json::Kind::array) || entry.size() < 3 || entry.size() > 4)
    entry.reject(R"(expected [column, row, "#"], or [column, row, "?", shape])");
  auto item = entry.begin();
  const Cell cell{(*item).integer(0, limits::map_side), (*++item).integer(0, limits::map_side)};
  const std::string_view symbol = (*++item).text();
  const std::optional<Tile> tile = symbol.size() == 1 ? tile_from_symbol(symbol[0]) : std::nullopt;
  if (!tile) (*item).reject("a cell is one of . # - ?");
  if (entry.size() == 4 && tile != Tile::unknown) (*item).reject("a shape goes in a ? cell");
  return {cell, *tile, entry.size() == 4 ? std::string((*++item).text()) : ""};
}

/// It is shown on one line.
Bookmark read_bookmark(const Json& mark) {
  std::string text = mark.spelled();
  std::replace(text.begin(), text.end(), '\n', ' ');
  return {std::move(text)};
}

}  // namespace

std::vector<LogEntry> read_entries(const Json& line, KeyWarnings& warnings) {
  std::vector<LogEntry> entries;
  if (!line["from"]) {
    if (line["tilescope"] && line["map"]) entries.emplace_back(read_logged_level(line, warnings));
    if (line["habits"] && entries.empty()) entries.emplace_back(read_habits(line["habits"]));
    if (line["set"]) {
      RecordedCells cells{line["level"] ? line["level"].spelled() : "", {}};
      for (const Json entry : line["set"]) cells.changes.push_back(read_change(entry));
      entries.emplace_back(std::move(cells));
    }
    if (line["remove_polygons"] || line["add_polygons"]) {
      entries.emplace_back(PolygonChange{read_polygons(line["remove_polygons"], warnings),
                                         read_polygons(line["add_polygons"], warnings)});
    }
    if (line["box"] && line["origin"])
      entries.emplace_back(BoxOrigin{line["box"].spelled(), read_origin(line["origin"])});
    if (line["mark"]) entries.emplace_back(read_bookmark(line["mark"]));
    if (line["code"] && line["text"]) entries.emplace_back(read_code_block(line));
    if (line["ran"] && line["lines"]) entries.emplace_back(read_line_set(line));
  }
  if (entries.empty()) {
    entries.emplace_back(read_move(line, warnings));
  } else {
    warnings.check_keys(line, {"this line has no key", world_keys});
  }
  return entries;
}

}  // namespace tilescope
