#include "levels/build_map.hpp"

#include "base/error.hpp"
#include "base/pause.hpp"
#include "geometry/cell_stack.hpp"
#include "scene/ranges.hpp"
#include "scene/unique_names.hpp"
#include "tilescope/free_space.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

/// Whether the cells that it touches are `?` without a shape.
bool is_bare(const LevelValue& value, const ValueChoice& choice) {
  return value.partial && !choice.shape;
}

bool is_whole_number(Vec2 value) {
  return longest(value - Vec2{std::round(value.x), std::round(value.y)}) < 1e-9;
}

/// The finest grid can hold the others. A layer that gives no cell has no say.
const LevelLayer& base_layer(const Level& level, const Selection& selection) {
  const auto rank = [&](const Selection::value_type& entry) {
    const LevelLayer& layer = level.layers[entry.first];
    std::int64_t taken = 0;
    for (std::size_t index = 0; index < layer.values.size(); ++index)
      taken +=
          entry.second[index].tile != Tile::empty ? static_cast<std::int64_t>(layer.values[index].count) : 0;
    return std::tuple(is_empty(layer.cells), taken == 0, layer.indices.empty(), layer.tile.x, -taken);
  };
  return level.layers[std::ranges::min_element(selection, {}, rank)->first];
}

/// An object that is taken.
struct PlacedObject {
  const LevelObject* object;
  bool is_bare;
  std::vector<Solid> rectangles{};  ///< Those that stay solids, in the level's pixels.
  std::vector<Piece> parts{};       ///< The rest, in the base layer's cells.
};

struct MapBuilder {
  const Level& level;
  const LevelLayer& base;
  Imported& imported;
  CellRange extent{};
  WorkBudget budget{};
  std::map<const LevelLayer*, std::vector<PlacedObject>> objects{};
  std::size_t clipped_count = 0;
  UniqueNames solid_names{};

  /// From the level's pixels to the base layer's cells.
  Outlines in_cells(const Outline& outline) {
    budget.spend(16 + outline.points.size());
    return divided(transformed({outline}, translation(Vec2{} - base.offset)), base.tile);
  }

  Transform cell_to_base(const LevelLayer& layer, Cell cell) const {
    const Box box = layer.box_of(cell);
    return onto({divided(box.at - base.offset, base.tile), divided(box.size, base.tile)});
  }

  /// Grows the map to hold some outlines. Returns their convex parts.
  std::vector<Piece> include(const Outlines& in_base_cells) {
    const Box bounds = bounds_of(in_base_cells);
    if (!(longest(bounds.at) <= limits::coordinate_tiles && longest(bounds.size) <= limits::coordinate_tiles))
      fail("a shape is past the limit for coordinates: 2^31, and 2^30 tile sides");
    std::vector<Piece> parts = convex_parts(in_base_cells, budget);
    extent = hull(extent, cells_reached(parts));
    return parts;
  }

  void include_object(const LevelLayer& layer, const LevelObject& object, const ValueChoice& choice) {
    const LevelValue& value = layer.values[object.value - 1U];
    const Outlines own = object.outlines ? *object.outlines : Outlines();
    PlacedObject& placed = objects[&layer].emplace_back(PlacedObject{&object, is_bare(value, choice)});
    for (const Outline& outline :
         transformed(figure_of(value, choice, own, onto(object.frame)), object.place)) {
      const std::optional<Box> box = object.solid ? as_box(outline) : std::nullopt;
      const bool grows_map = !level.has_fixed_size && (!box || is_empty(base.cells));
      const std::vector<Piece> parts =
          grows_map ? include(in_cells(outline)) : convex_parts(in_cells(outline), budget);
      if (!box || placed.is_bare) {
        placed.parts.insert(placed.parts.end(), parts.begin(), parts.end());
        continue;
      }
      // A solid's own numbers are kept, where the sum of its corners would round.
      const Box given{object.place.origin, object.frame.size, box->radius};
      const bool is_given = length(box->at - given.at) + length(box->size - given.size) < 1e-9;
      placed.rectangles.push_back({is_given ? given : *box, {}, outline.one_way});
    }
  }

  void include_layer(const LevelLayer& layer, const std::vector<ValueChoice>& choices) {
    if (!is_empty(layer.cells)) {
      const Vec2 size = as_vec(size_of(layer.cells));
      include(transformed({rectangle_outline({{}, size})}, cell_to_base(layer, first_cell(layer.cells))));
    }
    for (const LevelObject& object : layer.objects) {
      const ValueChoice& choice = choices[object.value - 1U];
      if (choice.tile != Tile::empty) include_object(layer, object, choice);
    }
    if (level.has_fixed_size) return;
    std::vector<bool> overhangs;
    for (std::size_t index = 0; index < choices.size(); ++index) {
      const bool has_own_shape = choices[index].tile != Tile::empty && !choices[index].shape;
      const Outlines& own = layer.values[index].outlines;
      overhangs.push_back(has_own_shape &&
                          hull(cells_reached(convex_parts(own, budget)), range_of({})) != range_of({}));
    }
    for_each_value(layer, [&](Cell cell, std::size_t index) {
      if (!overhangs[index]) return;
      for (const Outline& outline : layer.values[index].outlines) budget.spend(outline.points.size());
      const Outlines placed = transformed(layer.values[index].outlines, cell_to_base(layer, cell));
      // Most lie well inside what there is already.
      const Box around = grown(bounds_of(placed), Vec2{0.5, 0.5});
      const Box inside{as_vec(first_cell(extent)), as_vec(size_of(extent))};
      if (!holds(inside, around.at) || !holds(inside, around.end())) include(placed);
    });
  }

  void lay_tiles(CellStack& stack, const LevelLayer& layer, const std::vector<ValueChoice>& choices) {
    const Cell first = first_cell(layer.cells);
    const Transform place = cell_to_base(layer, first);
    const Vec2 ratio{place.x.x, place.y.y};
    // Where cells are a whole number of the base's, a value is cut the same way in all of them.
    const bool repeats = is_whole_number(ratio);
    const bool is_aligned = ratio == Vec2{1, 1} && is_whole_number(place.origin);
    const auto rounded = [](Vec2 value) { return Cell{std::llround(value.x), std::llround(value.y)}; };
    const Cell corner = rounded(place.origin);
    const Cell pitch = rounded(ratio);
    const CellRange clip = grown(range_of({}), limits::map_side);
    std::vector<std::optional<Stamp>> stamps(layer.values.size());
    std::vector<CellRange> reaches(layer.values.size());
    const std::function<void(Cell, std::size_t)> lay_stamp = [&](Cell cell, std::size_t index) {
      const LevelValue& value = layer.values[index];
      const ValueChoice& choice = choices[index];
      const Cell shift = corner + per_axis([&](Axis axis) { return (cell - first)[axis] * pitch[axis]; });
      const auto parts_at = [&](const Transform& at) {
        return convex_parts(transformed(figure_of(value, choice, value.outlines, value.flips), at), budget);
      };
      if (!stamps[index] || !repeats) {
        const std::vector<Piece> parts =
            parts_at(translation(as_vec(shift) * -1) * cell_to_base(layer, cell));
        stamps[index] = stack.stamp_of(cut_into_cells(parts, clip, budget),
                                       choice.shape ? "" : value.shape_name, is_bare(value, choice));
        reaches[index] = cells_reached(parts);
      }
      stack.lay(*stamps[index], shift);
      if (hull(extent, shifted(reaches[index], shift)) != extent)
        keep_overflow(parts_at(cell_to_base(layer, cell)), is_bare(value, choice));
    };
    // Most values are a whole tile, or nothing.
    std::vector<std::optional<Tile>> plain(choices.size());
    for (std::size_t index = 0; index < plain.size(); ++index) {
      const LevelValue& value = layer.values[index];
      if (is_aligned && !choices[index].shape && value.outlines.empty())
        plain[index] = value.partial ? Tile::unknown : choices[index].tile;
      if (choices[index].tile == Tile::empty) plain[index] = Tile::empty;
    }
    for_each_value(layer, [&](Cell cell, std::size_t index) {
      if (!plain[index]) return lay_stamp(cell, index);
      if (*plain[index] != Tile::empty) stack.lay(corner + cell - first, *plain[index]);
    });
  }

  void add_solid(SceneSolid solid, const Box& box, bool one_way) {
    if (imported.solids.size() == solid_limit) fail("it is past the limit of 100,000 solids");
    solid.box = scaled({box.at, box.size, std::max(box.radius, solid.box.radius)}, imported.scale);
    solid.one_way = one_way;
    solid.name = solid_names.claim(solid.name.empty() ? "solid" : solid.name);
    imported.solids.push_back(std::move(solid));
  }

  void lay_object(CellStack& stack, const PlacedObject& placed) {
    for (const Solid& part : placed.rectangles) add_solid(*placed.object->solid, part.box, part.one_way);
    stack.lay(stack.stamp_of(cut_into_cells(placed.parts, extent, budget), "", placed.is_bare), {});
    if (level.has_fixed_size) keep_overflow(placed.parts, placed.is_bare);
  }

  /// The rectangles that some parts, in the base layer's cells, have outside the map become solids.
  void keep_overflow(const std::vector<Piece>& parts, bool are_bare) {
    const Overflow overflow = overflow_of(parts, extent);
    clipped_count += overflow.has_other_shapes || (are_bare && !overflow.rectangles.empty()) ? 1U : 0U;
    for (const Solid& part : are_bare ? std::vector<Solid>() : overflow.rectangles)
      add_solid({"outside the map", {}}, bounds_of(onto(base.box_of({})), part.box), part.one_way);
  }
};

/// A spawn point is seldom placed to the pixel, so the box is moved out of any wall. Nothing if it is out of
/// range.
std::optional<Box> box_at_spawn(const Spawn& spawn, const Imported& imported) {
  const Vec2 tile = imported.map.layout().tile;
  Box box = scaled(spawn.box, imported.scale);
  if (!size_problem(box.size, tile).empty()) {
    const Vec2 size = usual_box_size(tile);
    box = {{box.center().x - size.x / 2, box.end().y - size.y}, size};
  }
  if (!position_problem(box.at, tile).empty()) return std::nullopt;
  std::vector<Solid> near;
  for (const SceneSolid& solid : imported.solids) {
    if (near.size() < 64 && overlaps(solid.box, grown(box, tile * 2)))
      near.push_back({solid.box, {}, solid.one_way});
  }
  box.at = nearest_free(imported.map, box, tile * 2, near).value_or(box.at);
  return box;
}

}  // namespace

Outlines figure_of(const LevelValue& value, const ValueChoice& choice, Outlines own,
                   const Transform& shape_place) {
  const auto outline_of = [](const Piece& piece) { return Outline{piece.points, true, piece.one_way}; };
  if (choice.shape) own = transformed(mapped(choice.shape->pieces, outline_of), shape_place);
  if (own.empty()) own = transformed({rectangle_outline(unit_square)}, shape_place);
  for (Outline& outline : own)
    outline.one_way = !is_bare(value, choice) && (outline.one_way || choice.tile == Tile::one_way);
  return own;
}

Box scaled(const Box& box, Vec2 scale) {
  return with_size({scaling(scale)(box.at), {}, box.radius * std::min(scale.x, scale.y)},
                   scaling(scale)(box.size));
}

Vec2 usual_box_size(Vec2 tile) {
  return {tile.x * 0.75, tile.y * 1.5};
}

SceneBox player_box(const Box& box, Vec2 tile) {
  return {"player", box, MoveList{std::vector{tile / 4}}};
}

Imported build_map(const Level& level, const ImportChoices& choices) {
  if (!choices.level.empty() && level.levels.empty())
    fail("there is no level {}: this format holds one level, with no name", excerpt(choices.level));
  Imported imported;
  allow_pause();
  imported.selection = selection_for(level, choices, imported.warnings);
  const LevelLayer& base = base_layer(level, imported.selection);
  refuse(tile_problem(base.tile));
  const Vec2 tile = choices.tile.value_or(base.tile);
  imported.scale = divided(tile, base.tile);

  MapBuilder builder{level, base, imported};
  for (const auto& [layer, values] : imported.selection) builder.include_layer(level.layers[layer], values);
  if (is_empty(builder.extent)) builder.extent = range_of({});
  const Layout layout{tile, per_axis([&](Axis axis) {
                        return static_cast<double>(builder.extent[axis].first) * tile[axis] +
                               base.offset[axis] * imported.scale[axis];
                      })};
  refuse(layout_problem(layout, size_of(builder.extent)));

  CellStack stack(builder.extent, builder.budget);
  for (const auto& [index, values] : imported.selection) {
    const LevelLayer& layer = level.layers[index];
    allow_pause();
    if (!layer.indices.empty()) builder.lay_tiles(stack, layer, values);
    for (const PlacedObject& object : builder.objects[&layer]) builder.lay_object(stack, object);
  }
  allow_pause();
  imported.map = stack.finish(layout);
  allow_pause();
  for (const SceneSolid& solid : imported.solids)
    at_place("solid " + excerpt(solid.name), [&] { refuse(solid_problem({solid.box}, tile)); });
  if (level.spawn) imported.player = box_at_spawn(*level.spawn, imported);
  if (builder.clipped_count > 0) {
    imported.warnings.push_back(counted(builder.clipped_count, "shape") +
                                " reached outside the map, and those parts are left out");
  }
  write_notes(imported, level, choices);
  return imported;
}

}  // namespace tilescope
