// Guessing which of a Tiled map's tiles are walls, and with what shape.
#include "levels/tiled/tiled.hpp"

namespace tilescope::tiled {
namespace {

/// What is known of one tile, apart from the layer that it is in.
struct TileFacts {
  Marking marking;
  bool has_shapes = false;
  bool is_odd = false;  ///< Its shapes run from side to side without filling the cell, as a slope's do.
  bool oversized = false;
};

/// A rectangle that is drawn by hand misses its cell's edges a little.
bool is_nearly_whole(const Outlines& outlines) {
  const std::optional<Box> box = outlines.size() == 1 ? as_rectangle(outlines[0]) : std::nullopt;
  return box && longest(box->at) < 0.04 && longest(box->end() - Vec2{1, 1}) < 0.04;
}

/// Gives the value its picture and shapes.
TileFacts read_facts(LevelValue& value, const MapFile& file, std::uint32_t gid) {
  TileFacts facts;
  value.flips = flips_of(gid);
  const auto [tileset, id] = file.tileset_of(gid);
  if (tileset == nullptr) return facts;
  const TileInfo& tile = tileset->tile(id);
  value.picture = tileset->picture_of(id);
  facts.marking = marking_of(tile.type, tile.properties);
  facts.oversized =
      tile.picture.sheet && !tileset->fits_grid && (tile.size.x > file.tile.x || tile.size.y > file.tile.y);
  value.tile = tileset->name.empty() ? std::to_string(id) : fmt::format("{} in {}", id, tileset->name);
  value.tileset = tileset->file;
  const Transform place = place_in_cell(*tileset, tile, gid, file.tile);
  value.art_box = bounds_of(out_of({{}, file.tile}) * place, unit_square);
  if (!tile.outlines) return facts;

  value.to_editor = scaling(tile.size) * inverse(place) * scaling(file.tile);
  value.outlines = divided(transformed(divided(*tile.outlines, tile.size), place), file.tile);
  if (tile.type == "slope") value.shape_name = property_of(tile.properties, "shape").value_or("");

  facts.has_shapes = tile.harmless_shape.empty();
  if (!facts.has_shapes) facts.marking.harmless = true;
  if (!facts.has_shapes && facts.marking.word.empty()) facts.marking.word = tile.harmless_shape;
  facts.marking.one_way = facts.marking.one_way || all_one_way(value.outlines);
  facts.is_odd = !is_nearly_whole(value.outlines) && bounds_of(value.outlines).size.x > 0.9;
  return facts;
}

/// Some games draw shapes on all their walls, and others only on slopes and the like.
bool has_shapes_on_all_walls(const LevelLayer& layer, const std::vector<TileFacts>& facts) {
  std::size_t shaped = 0;
  std::size_t odd = 0;
  for (std::size_t index = 0; index < facts.size(); ++index) {
    shaped += facts[index].has_shapes ? layer.values[index].count : 0;
    odd += facts[index].has_shapes && facts[index].is_odd ? layer.values[index].count : 0;
  }
  const bool is_floor = 4 * layer.filled() > 3 * layer.indices.size();
  const bool is_terrain = layer.score == likelihood::by_name;
  if (is_floor || 2 * shaped > layer.filled()) return shaped > 0;
  return shaped > 0 && 2 * odd <= shaped && !(is_terrain && 4 * shaped <= layer.filled());
}

void guess_tiles(LevelLayer& layer, const Layer& source, const std::vector<TileFacts>& facts) {
  const bool marked = rate_by_marking(layer, source);
  const auto any = [&](auto test) { return !marked && std::ranges::any_of(facts, test); };
  const bool by_property = any([](const TileFacts& tile) { return tile.marking.solid == true; });
  const bool by_shape = !by_property && any([](const TileFacts& tile) { return tile.has_shapes; });
  const bool needs_shape = by_shape && has_shapes_on_all_walls(layer, facts);
  // A name such as "Same as player" says less than the tiles' own properties.
  const bool is_only_named_so = by_property && meaning_of_name(source.name) == Meaning::actor &&
                                !names_other_actor(source.name) && !source.parallax &&
                                marking_of("", source.properties).solid != false;
  if (is_only_named_so || ((by_property || by_shape) && layer.score >= likelihood::possible)) {
    layer.score = by_property ? likelihood::by_tile_property : likelihood::by_tile_shape;
    layer.reason = by_property ? "chosen by its tiles' properties"
                   : needs_shape
                       ? "chosen by its tiles' shapes"
                       : "chosen by its tiles' shapes, and as few have one, the others are walls too";
  } else if (!marked && layer.filled() == layer.indices.size()) {
    layer.score = std::min(layer.score, 3);  // The floor of a top-down game.
  }

  std::size_t oversized = 0;
  for (std::size_t index = 0; index < facts.size(); ++index) {
    const TileFacts& tile = facts[index];
    LevelValue& value = layer.values[index];
    const bool implied = tile.has_shapes || tile.marking.slope || (!by_property && !needs_shape);
    const bool taken = tile.marking.one_way || tile.marking.solid.value_or(implied && !tile.marking.harmless);
    value.name = value.shape_name.empty() ? tile.marking.word : value.shape_name;
    value.if_layer_named = tile.marking.one_way || layer.joins ? Tile::one_way : Tile::solid;
    value.guess = taken ? value.if_layer_named : Tile::empty;
    value.partial = tile.marking.slope && value.outlines.empty();
    leave_one_way_to_choice(value.outlines);
    oversized += taken && tile.oversized && value.outlines.empty() ? value.count : 0;
  }
  if (oversized > 0)
    layer.warnings.push_back(counted(oversized, "tile") + " larger than the grid counted for one cell each");
}

}  // namespace

LevelLayer collision_of_tiles(const MapFile& file, const Layer& source, const Level& level) {
  LevelLayer layer{.name = source.path,
                   .kind = "global tile ids",
                   .tile = file.tile,
                   .offset = source.offset,
                   .is_shown = source.visible};
  CellRange cells = file.cells.value_or(CellRange{});
  // An infinite map is only as large as its tiles reach.
  if (std::ranges::any_of(source.blocks, [&](const Block& block) { return block.cells != cells; }))
    for_each_tile(source, [&](Cell cell, std::uint32_t /*id*/) { cells = hull(cells, range_of(cell)); });
  allocate_cells(layer, cells, level);
  std::vector<TileFacts> facts;
  ValueIndex<std::uint32_t> index;
  for_each_tile(source, [&](Cell cell, std::uint32_t id) {
    layer.at(cell) = index.of(layer, id, [&] {
      LevelValue value{std::to_string(id & id_mask)};
      facts.push_back(read_facts(value, file, id));
      return value;
    });
  });
  count_values(layer);
  guess_tiles(layer, source, facts);
  return layer;
}

}  // namespace tilescope::tiled
