// Guessing which of a Tiled map's objects are walls.
#include "levels/tiled/tiled.hpp"
#include "scene/ranges.hpp"

namespace tilescope::tiled {
namespace {

/// An object of a layer that `export` wrote.
std::shared_ptr<const SceneSolid> exported_solid(const Object& object) {
  const JsonDocument list(property_of(object.properties, "moves").value_or("[]"),
                          "the moves of " + excerpt(object.name));
  const bool loops = property_of(object.properties, "loop") == "true";
  const std::string radius(property_of(object.properties, "radius").value_or("0"));
  const Box box = with_radius(object.frame, parse_number(radius).value_or(-1));
  if (box.radius != 0 && !radius_problem(box).empty())
    fail("the radius of {} must be from 0 to half its shorter side, not {}", excerpt(object.name),
         excerpt(radius));
  return std::make_shared<const SceneSolid>(
      SceneSolid{object.name, {{}, {}, box.radius}, false, mapped(list.root(), &Json::pair), loops});
}

/// A mere "spawn" with another name, or with properties, brings items or enemies unless they name the player.
std::string name_as_spawn(const Object& object) {
  const std::string& surer = spawn_rank(object.name) >= spawn_rank(object.type) ? object.name : object.type;
  if (spawn_rank(surer) != bare_spawn_rank) return surer;
  for (const auto& [name, value] : object.properties) {
    if (spawn_rank(value) > bare_spawn_rank) return value;
  }
  return object.properties.empty() && (object.name.empty() || spawn_rank(object.name) > 0) ? surer : "";
}

LevelValue value_of(const Object& object, bool in_one_way_layer) {
  const std::string& kind = object.type.empty() ? object.name : object.type;
  const Marking marking = marking_of(kind, object.properties);
  const bool one_way =
      marking.one_way || in_one_way_layer || (object.outlines && all_one_way(*object.outlines));
  const bool is_wall = marking.solid.value_or(!marking.harmless && spawn_rank(kind) < bare_spawn_rank);
  const Tile guess = marking.one_way || (one_way && is_wall) ? Tile::one_way
                     : is_wall                               ? Tile::solid
                                                             : Tile::empty;
  const bool is_line = object.outlines && !object.outlines->front().closed && !object.is_tile;
  LevelValue value{!marking.word.empty() ? marking.word : is_line ? "line" : "shape", "", guess};
  std::erase(value.key, ',');
  value.partial = marking.slope && !object.outlines && keeps_axes(object.place);
  value.picture = object.picture;
  return value;
}

}  // namespace

LevelLayer collision_of_objects(const MapFile& file, const Layer& source, Level& level) {
  LevelLayer layer{.name = source.path, .kind = "objects", .tile = file.tile};
  rate_by_marking(layer, source);
  const bool holds_solids = property_of(source.properties, tiled_solids_property) == "true";
  if (!holds_solids && !source.objects.empty()) layer.cells = file.cells.value_or(CellRange{});
  ValueIndex<std::string> index;
  for (const Object& object : source.objects) {
    // An object layer has no grid of its own, so its offset moves the objects.
    const Transform place = translation(source.offset) * object.place;
    Box body = bounds_of(place, object.frame);
    if (object.outlines && !object.is_tile && object.outlines->front().is_capsule)
      body = body_of(transformed(*object.outlines, place));
    if (!holds_solids) offer_spawn(level, name_as_spawn(object), body);
    if (!object.outlines && object.frame.size == Vec2{}) {
      if (source.objects.size() == 1) offer_spawn(level, source.name, body);
      continue;
    }
    LevelValue value = value_of(object, layer.joins);
    const std::string kind = fmt::format("{}{}{}", value.key, value.partial, symbol_of(value.guess));
    layer.objects.push_back(
        {index.of(layer, kind, [&] { return value; }), object.frame, place, object.outlines,
         holds_solids ? exported_solid(object) : nullptr,
         std::string(trimmed(object.id + " " + (object.name.empty() ? object.type : object.name)))});
  }
  count_values(layer);
  return layer;
}

}  // namespace tilescope::tiled
