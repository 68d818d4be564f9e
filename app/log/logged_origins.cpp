#include "log/logged_origins.hpp"

#include "scene/file/members.hpp"

namespace tilescope {
namespace {

Outlines outlines_of(const LoggedPolygon& polygon, double tile) {
  if (polygon.radius == 0) return {polygon.outline};
  const std::vector<Vec2>& ends = polygon.outline.points;
  const Outline disc = capsule_outline(grown(Box(), {polygon.radius, polygon.radius}), tile);
  Polygon points;
  for (const Vec2 point : disc.points)
    points.insert(points.end(), {ends.front() + point, ends.back() + point});
  return {{convex_hull(points), true, polygon.outline.one_way}};
}

}  // namespace

void read_origin(const Json& entry, LoggedPolygon& polygon) {
  const Json origin = entry["origin"];
  if (!origin) return;
  polygon.origin = read_origin(origin);
  const std::string flips = origin["flips"].text_or("");
  polygon.flips = flipping(contains(flips, "h"), contains(flips, "v"), contains(flips, "t"));
  polygon.one_way_margin = entry["one_way_margin"].number_or(0);
  for (const Json cell : entry["cells"]) polygon.cells.push_back(read_cell(cell));
  if (entry["cells"] && polygon.cells.size() != polygon.places.size())
    entry["cells"].reject(R"(expected one [column, row] for each place in "at")");
}

OriginsRef origins_of(const std::vector<LoggedPolygon>& polygons, const RecordedLevel& logged) {
  const Layout& layout = logged.map->layout();
  Level level("log");
  level.file = logged.name;
  if (logged.engine == Engine::godot) level.editor = LevelEditor::godot4;
  Selection selection;
  std::map<std::pair<std::string, std::string>, std::size_t> layers;
  for (const LoggedPolygon& polygon : polygons) {
    const Origin& origin = polygon.origin;
    if (origin == Origin()) continue;
    const std::size_t index = remembered(layers, {origin.file, origin.layer}, [&] {
      level.layers.push_back({.name = origin.layer,
                              .kind = origin.layer.empty() ? "bodies" : "tiles",
                              .tile = layout.tile,
                              .offset = layout.origin,
                              .file = origin.file});
      return level.layers.size() - 1;
    });
    LevelLayer& layer = level.layers[index];
    if (layer.values.size() == UINT16_MAX) continue;
    const std::vector<Vec2> places = polygon.places.empty() ? std::vector{Vec2{}} : polygon.places;
    LevelValue& value = layer.values.emplace_back();
    value.key = value.tile = origin.tile;
    value.tileset = origin.tileset;
    value.count = places.size();
    value.flips = polygon.flips;
    value.one_way_margin = polygon.one_way_margin;
    selection[index].push_back({Tile::solid});
    const auto outlines = std::make_shared<const Outlines>(outlines_of(polygon, longest(layout.tile)));
    const Box frame = bounds_of(*outlines);
    for (std::size_t place = 0; place < places.size(); ++place) {
      layer.objects.push_back(
          {.value = static_cast<std::uint16_t>(layer.values.size()),
           .frame = frame,
           .place = scaling({1, logged.y_up ? -1.0 : 1.0}) * translation(places[place]),
           .outlines = outlines,
           .name = origin.node,
           .cell = polygon.cells.empty() ? std::nullopt : std::optional(polygon.cells[place])});
    }
  }
  return selection.empty() ? nullptr
                           : std::make_shared<const Origins>(std::move(level), std::move(selection));
}

}  // namespace tilescope
