// GameMaker rooms, of version 2.3 and later: their tile layers, and the objects that are walls.
#include <utility>

#include "levels/gamemaker/gamemaker.hpp"
#include "levels/projects.hpp"

namespace tilescope {
namespace gamemaker {
namespace {

constexpr std::uint32_t index_mask = 0x7FFFF;
constexpr std::uint32_t turn_mask = 0x70000000;

/// Calls `put(cell's bits, how many times)`. In the compressed form a negative count repeats the next number,
/// and a positive one is followed by that many.
template <class Function>
void for_each_run(const Json& tiles, Function put) {
  const auto bits = [](const Json& number) {
    return static_cast<std::uint32_t>(number.integer(INT32_MIN, UINT32_MAX));
  };
  for (const Json number : tiles["TileSerialiseData"]) put(bits(number), 1);
  std::int64_t count = 0;
  for (const Json number : tiles["TileCompressedData"]) {
    if (count == 0) {
      count = number.integer(INT32_MIN, INT32_MAX);
      continue;
    }
    put(bits(number), static_cast<std::size_t>(std::max<std::int64_t>(-count, 1)));
    count = std::max<std::int64_t>(count - 1, 0);
  }
}

LevelValue tile_value(const TileSet& set, std::uint32_t bits) {
  LevelValue value{std::to_string(bits & index_mask)};
  const auto has = [&](unsigned bit) { return (bits >> bit & 1U) != 0; };
  // A quarter turn clockwise comes after the flips.
  value.flips = flipping(has(30), false, has(30)) * flipping(has(28), has(29));
  value.picture = set.picture;
  value.picture.index = bits & index_mask;
  const std::optional<Outlines> mask = set.is_precise ? precise_mask(set, value.picture) : std::nullopt;
  if (!mask || (mask->size() == 1 && as_rectangle(mask->front()) == unit_square)) return value;
  value.outlines = transformed(*mask, value.flips);
  if (mask->empty()) value.guess = value.if_layer_named = Tile::empty;
  return value;
}

/// Nothing if the frame that it shows is blank. `place` lacks its scale.
std::optional<LevelObject> placed_mask(const CollisionMask& mask, const Json& instance,
                                       const Transform& place) {
  const Vec2 scale = numbers_at(instance, "scaleX", "scaleY", {1, 1});
  LevelObject object{0, mask.box, place * scaling(scale)};
  if (mask.middle) {
    object.frame = stretched_box(mask, {std::abs(scale.x), std::abs(scale.y)});
    object.place = place * scaling({std::copysign(1.0, scale.x), std::copysign(1.0, scale.y)});
  }
  if (mask.is_upright && !keeps_axes(place))
    object.frame = bounds_of(std::exchange(object.place, {}), object.frame);
  if (mask.outlines.empty()) return object;
  const auto frame = static_cast<std::size_t>(std::clamp(instance["imageIndex"].number_or(0), 0.0, 1e9));
  object.outlines = mask.outlines[frame % mask.outlines.size()];
  return object.outlines->empty() ? std::nullopt : std::optional(object);
}

struct RoomReader {
  Level& level;
  Resources resources;
  Vec2 size;
  std::vector<LevelLayer> shown{};  ///< From the front.
  std::vector<std::string> lost_layers{};

  void read_tiles(LevelLayer layer, const Json& source) {
    const Json tiles = source["tiles"];
    const Cell cells = counts_at(tiles, "SerialiseWidth", "SerialiseHeight", 0);
    if (!source["tilesetId"] || cells.x == 0 || cells.y == 0) return;
    TileSet set;
    try {
      set = resources.tiles_of(source["tilesetId"]);
    } catch (const Error& error) {
      lost_layers.push_back(
          fmt::format("{}, so layer {} has no tile size and is left out", error.what(), excerpt(layer.name)));
      return;
    }
    layer.kind = "tile ids";
    layer.tile = set.picture.size;
    layer.offset = numbers_at(source, "x", "y");
    if (const std::string problem = map_size_problem(cells); !problem.empty()) tiles.reject(problem);
    allocate_cells(layer, cells_covering(as_vec(cells)), level);
    ValueIndex<std::uint32_t> index;
    std::size_t done = 0;
    for_each_run(tiles, [&](std::uint32_t bits, std::size_t count) {
      done += count;
      if ((bits & index_mask) == 0 || done > layer.indices.size()) return;
      const std::uint16_t found = index.of(layer, bits & (index_mask | turn_mask), [&] {
        LevelValue value = tile_value(set, bits);
        value.tileset = source["tilesetId"]["name"].text_or("");
        return value;
      });
      std::fill_n(layer.indices.begin() + static_cast<std::ptrdiff_t>(done - count), count, found);
    });
    if (done != layer.indices.size())
      tiles.reject(
          fmt::format("expected {}, found {}", counted(layer.indices.size(), "cell"), with_commas(done)));
    count_values(layer);
    rate_by_name(layer);
    if (set.is_precise && set.picture.sheet && !set.picture.sheet->problem().empty())
      layer.warnings.push_back("its tiles have precise masks and are taken whole, since there is " +
                               set.picture.sheet->problem());
    layer.is_shown = source["visible"].boolean_or(true);
    if (layer.is_shown) shown.push_back(layer);
    level.layers.push_back(std::move(layer));
  }

  static LevelValue value_of(const std::string& name, const ObjectKind& kind) {
    LevelValue value = entity_value(name, kind.parents);
    // Creatures may be solid too, but they are no part of the level.
    if (kind.is_solid && value.guess == Tile::empty && spawn_rank(name) == 0 && !names_other_actor(name))
      value.guess = value.if_layer_named = Tile::solid;
    if (kind.mask) value.picture = kind.mask->picture;
    value.partial = kind.mask && (kind.mask->is_unknown || (value.partial && kind.mask->outlines.empty()));
    return value;
  }

  void read_instances(LevelLayer layer, const Json& source) {
    layer.kind = "objects";
    layer.tile = numbers_at(source, "gridX", "gridY", {32, 32});
    if (const std::string problem = tile_problem(layer.tile); !problem.empty())
      source["gridX"].reject(problem);
    layer.cells = cells_covering(size, layer.tile);
    ValueIndex<std::string> index;
    std::set<std::string> told;
    for (const Json instance : source["instances"]) {
      if (!instance["objectId"] || instance["ignore"].boolean_or(false)) continue;
      const std::string name = instance["objectId"]["name"].text_or("");
      const ObjectKind& kind = resources.object(instance["objectId"]);
      // GameMaker turns against the clock.
      const Transform place = translation({instance["x"].number(), instance["y"].number()}) *
                              rotation_in_degrees(-instance["rotation"].number_or(0));
      std::optional<LevelObject> object = kind.mask ? placed_mask(*kind.mask, instance, place) : std::nullopt;
      if (object) object->name = instance["name"].text_or("");
      offer_spawn(level, name, object ? bounds_of(object->place, object->frame) : Box{place.origin, {}});
      const bool is_news = told.insert(name).second && value_of(name, kind).guess != Tile::empty;
      if (is_news && !kind.problem.empty())
        level.warnings.push_back(
            fmt::format("{}, so {} has no size and is left out", kind.problem, excerpt(name)));
      if (!object) continue;
      if (const SheetRef& sheet = kind.mask->picture.sheet;
          is_news && kind.mask->is_unknown && sheet && !sheet->problem().empty())
        layer.warnings.push_back(
            fmt::format("{} has a precise mask, and there is {}", excerpt(name), sheet->problem()));
      object->value = index.of(layer, name, [&] { return value_of(name, kind); });
      layer.objects.push_back(*object);
    }
    // Where objects are named like walls, the tiles are mostly only art. A solid crate says no such thing.
    const bool has_wall_objects = std::ranges::any_of(layer.values, [](const LevelValue& value) {
      return entity_value(value.key, value.tags).guess != Tile::empty;
    });
    const bool is_marked = meaning_of_name(layer.name) == Meaning::collision;
    rate_entities(layer, has_wall_objects || is_marked ? likelihood::by_tile_property : 0);
    if (!layer.objects.empty()) level.layers.push_back(std::move(layer));
  }

  void read_layers(const Json& layers, const std::string& group) {
    for (const Json source : layers) {
      const std::string name = group + source["name"].text_or("");
      const std::string type = source["resourceType"].text_or("");
      if (type == "GMRTileLayer") read_tiles({name, ""}, source);
      if (type == "GMRInstanceLayer") read_instances({name, ""}, source);
      read_layers(source["layers"], name + "/");
    }
  }
};

}  // namespace
}  // namespace gamemaker

bool is_gm_room(const LevelFile& file) {
  return file.root()["resourceType"].spelled() == "GMRoom";
}

Level read_gm_room(const LevelFile& file) {
  const Json root = file.root();
  Level level{"GameMaker room"};
  const Vec2 size{root["roomSettings"]["Width"].number(), root["roomSettings"]["Height"].number()};
  gamemaker::RoomReader reader{level, {level, file.path}, size};
  // A room that has a parent holds its own copy of all that it inherits.
  reader.read_layers(root["layers"], "");
  level.warnings.insert(level.warnings.end(), reader.lost_layers.begin(), reader.lost_layers.end());
  if (level.layers.empty() && !level.warnings.empty()) throw Error(level.warnings.front());
  level.art = art_of_layers({reader.shown.rbegin(), reader.shown.rend()});
  return level;
}

bool is_gm_project(const LevelFile& file) {
  return file.root()["resourceType"].spelled() == "GMProject";
}

Level read_gm_project(const LevelFile& file) {
  std::vector<Path> rooms;
  for (const Json node : file.root()["RoomOrderNodes"])
    rooms.push_back(file_in(full_path(file.path).parent_path(), node["roomId"]["path"].text()));
  if (rooms.empty()) rooms = files_holding(file.path, {".yy"}, {R"("GMRoom")"});
  return read_project(file, rooms, "GameMaker project (rooms/NAME/NAME.yy)");
}

}  // namespace tilescope
