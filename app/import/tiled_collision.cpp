// Guessing which of a Tiled map's tiles and objects are walls.
#include "base/error.hpp"
#include "base/text.hpp"
#include "import/tiled.hpp"
#include "import/vocabulary.hpp"

namespace tilescope::tiled {
namespace {

/// Hand-drawn shapes miss a tile's edges by about this part of its side.
constexpr double shape_tolerance = 0.035;
constexpr Index most_object_work = Index{1} << 29;

/// What is known of one tile, apart from the layer that it is in.
struct TileFacts {
  Marking marking;
  bool has_shapes = false;
  bool fills_cell = true;
  bool spans_top = true;
  bool oversized = false;
};

TileFacts facts_of(const MapFile& file, std::uint32_t id) {
  TileFacts facts;
  const Tileset* tileset = file.tileset_of(id);
  if (tileset == nullptr) return facts;
  const Vec2 side = tileset->fits_grid ? tileset->tile : file.tile;
  facts.oversized = !tileset->image.empty() && (tileset->tile.x > side.x || tileset->tile.y > side.y);
  const auto info = tileset->tiles.find((id & id_mask) - tileset->first_id);
  if (info == tileset->tiles.end()) return facts;
  facts.marking = marking_of(info->second.type, info->second.properties);
  facts.has_shapes = !info->second.shapes.empty();
  if (!facts.has_shapes) return facts;

  // A tile hangs from its cell's bottom-left corner.
  const Box cell{Vec2{0, tileset->tile.y - side.y} - tileset->draw_offset, side};
  Box bounds = bounds_of(info->second.shapes[0].outline);
  std::vector<Outline> outlines;
  for (const Object& shape : info->second.shapes) {
    bounds = hull(bounds, bounds_of(shape.outline));
    outlines.push_back(shape.outline);
    facts.marking.one_way = facts.marking.one_way || marking_of(shape.type, shape.properties).one_way;
  }
  const auto near = [&](Axis axis, double a, double b) {
    return std::abs(a - b) <= shape_tolerance * side[axis];
  };
  const bool boxlike = covered_part(outlines, bounds) >= 1 - 2 * shape_tolerance;
  const bool spans = boxlike && near(Axis::x, bounds.at.x, cell.at.x) &&
                     near(Axis::x, bounds.end().x, cell.end().x) && near(Axis::y, bounds.at.y, cell.at.y);
  facts.fills_cell = spans && near(Axis::y, bounds.end().y, cell.end().y);
  facts.spans_top = facts.fills_cell || (spans && (id & (flipped_y | flipped_diagonally)) == 0);
  return facts;
}

/// Sets the score from the layer's own name and properties. Returns whether they say that it is collision.
bool rate_by_marking(LevelLayer& layer, const Layer& source) {
  const Marking marking = marking_of("", source.properties);
  const Meaning own = meaning_of_name(source.name);
  const Meaning meaning = own == Meaning::none ? meaning_of_name(source.path) : own;
  const bool unlikely = marking.solid == false || marking.harmless || source.parallax ||
                        meaning == Meaning::harmless || meaning == Meaning::scenery;
  if (marking.solid == true || marking.one_way || (meaning == Meaning::collision && !unlikely)) {
    layer.score = likelihood::marked;
    layer.reason = marking.word.empty() ? "chosen by its name" : "chosen by its property " + marking.word;
    return true;
  }
  const bool named = meaning == Meaning::terrain || meaning == Meaning::one_way;
  const bool in_front = contains(simplified(source.name), "foreground");
  layer.score = unlikely           ? 2
                : named            ? likelihood::by_name - (in_front ? 1 : 0)
                : source.has_tiles ? likelihood::possible
                                   : 1;
  layer.reason = named && !unlikely ? "chosen by its name" : "the fullest layer";
  return false;
}

void guess_tiles(LevelLayer& layer, const Layer& source, const std::vector<TileFacts>& facts) {
  const bool marked = rate_by_marking(layer, source);
  const auto any = [&](auto test) { return std::any_of(facts.begin(), facts.end(), test); };
  const bool by_property = !marked && any([](const TileFacts& tile) { return tile.marking.solid == true; });
  const bool by_shape = !marked && !by_property && any([](const TileFacts& tile) { return tile.has_shapes; });
  if ((by_property || by_shape) && layer.score >= likelihood::possible) {
    layer.score = by_property ? likelihood::by_tile_property : likelihood::by_tile_shape;
    layer.reason = by_property ? "chosen by its tiles' properties" : "chosen by its tiles' shapes";
  } else if (!marked && layer.filled() == layer.indices.size()) {
    layer.score = std::min(layer.score, 3);  // The floor of a top-down game.
  }

  const bool all_one_way = marking_of("", source.properties).one_way;
  std::size_t oversized = 0;
  for (std::size_t index = 0; index < facts.size(); ++index) {
    const TileFacts& tile = facts[index];
    LevelValue& value = layer.values[index];
    const bool one_way = tile.marking.one_way || all_one_way;
    const bool implied = tile.has_shapes || tile.marking.slope || (!by_property && !by_shape);
    const bool taken = tile.marking.one_way || tile.marking.solid.value_or(implied && !tile.marking.harmless);
    value.name = tile.marking.word;
    value.if_layer_named = one_way ? Tile::one_way : Tile::solid;
    value.guess = taken ? value.if_layer_named : Tile::empty;
    value.partial = tile.marking.slope || !(one_way ? tile.spans_top : tile.fills_cell);
    oversized += tile.oversized && !tile.has_shapes ? value.count : 0;
  }
  if (oversized > 0)
    layer.warnings.push_back(counted(oversized, "tile") + " larger than the grid counted for one cell each");
}

LevelLayer blank_layer(const MapFile& file, const Layer& source, const char* kind) {
  return {.name = source.path, .kind = kind, .tile = file.tile, .offset = source.offset};
}

void add_object(LevelLayer& layer, const Object& object, bool all_one_way, ValueIndex<std::string>& index) {
  const Marking marking = marking_of(object.type.empty() ? object.name : object.type, object.properties);
  const bool one_way = marking.one_way || all_one_way;
  const Tile guess = one_way                                     ? Tile::one_way
                     : marking.solid.value_or(!marking.harmless) ? Tile::solid
                                                                 : Tile::empty;
  std::string key = !marking.word.empty() ? marking.word : object.outline.closed ? "shape" : "line";
  std::erase(key, ',');
  const auto mark = [&](Cell cell, bool whole) {
    std::uint16_t& held = layer.indices[layer.offset_of(cell)];
    const auto strength = [](const LevelValue& value) {
      return value.guess == Tile::empty ? 0 : value.partial ? 2 : value.guess == Tile::solid ? 3 : 1;
    };
    const std::uint16_t value =
        index.of(layer, fmt::format("{}{}{}", key, whole, symbol_of(guess)), [&](LevelLayer& into) {
          return add_value(into, {key, whole ? "" : "in part", guess, guess, !whole});
        });
    if (held == 0 || strength(layer.values[value - 1U]) > strength(layer.values[held - 1U])) held = value;
  };

  // Only the top of a one-way platform matters, however thick it is drawn.
  const Box bounds = bounds_of(object.outline);
  const double top = bounds.at.y / layer.tile.y;
  const bool flat = bounds.size.y == 0 || area_of(object.outline) >= 0.999 * bounds.size.x * bounds.size.y;
  if (one_way && flat && std::abs(top - std::round(top)) < 1e-3) {
    const Box row{{bounds.at.x, std::round(top) * layer.tile.y}, {bounds.size.x, layer.tile.y}};
    rasterize({{row.at, {row.end().x, row.at.y}, row.end(), {row.at.x, row.end().y}}}, layer.tile,
              layer.cells, mark);
  } else {
    rasterize(object.outline, layer.tile, layer.cells, mark);
  }
}

}  // namespace

Marking marking_of(const std::string& type, const TiledProperties& properties) {
  Marking marking{.solid = {}, .word = type};
  const auto take = [&](const std::string& word, bool on) {
    const Meaning meaning = meaning_of_name(word);
    // collidesWithBullets=false does not undo collides=true.
    if (meaning == Meaning::collision || simplified(word) == "wall")
      marking.solid = on || marking.solid.value_or(false);
    if (!on || meaning == Meaning::none || meaning == Meaning::terrain) return;
    marking.one_way = marking.one_way || meaning == Meaning::one_way;
    marking.slope = marking.slope || meaning == Meaning::slope;
    marking.harmless = marking.harmless || meaning == Meaning::harmless || meaning == Meaning::scenery;
    if (marking.word.empty() || meaning != Meaning::collision) marking.word = word;
  };
  take(type, true);
  for (const auto& [name, value] : properties) {
    const std::string plain = simplified(value);
    const bool off = plain == "false" || plain == "0" || plain == "no" || plain == "none";
    // A number such as slopeTopLeft=1 is a measure, not a switch.
    const bool on =
        plain == "true" || plain == "yes" || (plain == "1" && meaning_of_name(name) != Meaning::slope);
    take(on || off ? name : value, !off);
  }
  return marking;
}

LevelLayer collision_of_tiles(const MapFile& file, const Layer& source, const Level& level) {
  LevelLayer layer = blank_layer(file, source, "global tile ids");
  CellRange cells = file.cells.value_or(CellRange{});
  for_each_tile(source, [&](Cell cell, std::uint32_t /*id*/) { cells = hull(cells, range_of(cell)); });
  allocate_cells(layer, cells, level);
  std::vector<TileFacts> facts;
  ValueIndex<std::uint32_t> index;
  ValueIndex<std::uint32_t> unflipped;
  for_each_tile(source, [&](Cell cell, std::uint32_t id) {
    layer.indices[layer.offset_of(cell)] = index.of(layer, id, [&](LevelLayer& into) {
      // A flip makes a value of its own only if it moves a platform's top.
      const TileFacts tile = facts_of(file, id);
      return unflipped.of(into, (id & id_mask) | (tile.spans_top ? 0 : flipped_y), [&](LevelLayer& same) {
        facts.push_back(tile);
        return add_value(same, {std::to_string(id & id_mask)});
      });
    });
  });
  count_values(layer);
  guess_tiles(layer, source, facts);
  return layer;
}

LevelLayer collision_of_objects(const MapFile& file, const Layer& source, const Level& level) {
  LevelLayer layer = blank_layer(file, source, "objects");
  // An object layer has no grid of its own, so its offset moves the objects.
  layer.offset = {};
  std::vector<Object> objects = source.objects;
  CellRange around;
  for (Object& object : objects) {
    for (Vec2& point : object.outline.points) point = point + source.offset;
    around = hull(around, cells_around(object.outline, file.tile));
  }
  const bool marked = rate_by_marking(layer, source);
  if (objects.empty()) return layer;
  try {
    allocate_cells(layer, file.cells.value_or(around), level);
  } catch (const Error& error) {
    // A huge trigger zone should not keep the walls from opening.
    if (marked) throw;
    layer.cells = {};
    layer.warnings.emplace_back(error.what());
    return layer;
  }

  ValueIndex<std::string> index;
  std::size_t clipped = 0;
  Index work = 0;
  for (const Object& object : objects) {
    const CellRange cells = cells_around(object.outline, file.tile);
    const Cell inside = size_of(intersection(cells, layer.cells));
    clipped += inside != size_of(cells) ? 1U : 0U;
    work += inside.y * (inside.x + static_cast<Index>(object.outline.points.size()));
    if (work > most_object_work) fail("its objects cover more than the limit of 2^29 cells in all");
    add_object(layer, object, marking_of("", source.properties).one_way, index);
  }
  if (clipped > 0)
    layer.warnings.push_back(counted(clipped, "object") +
                             " reached outside the map, and those parts are left out");
  count_values(layer);
  return layer;
}

}  // namespace tilescope::tiled
