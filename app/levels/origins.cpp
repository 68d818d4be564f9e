#include "levels/origins.hpp"

#include <fmt/format.h>

#include "base/pause.hpp"

namespace tilescope {
namespace {

constexpr double bucket_tiles = 4;
constexpr Index most_buckets = 256;
/// Tiles that reach farther than this from their cells are not looked for.
constexpr Index farthest_overhang = 16;
/// In tiles. Cutting moves a point onto a grid line from half as far.
constexpr double hair = 1.0 / 1024;

Cell cell_holding(Vec2 in_cells) {
  return per_axis(
      [&](Axis axis) { return static_cast<Index>(std::clamp(std::floor(in_cells[axis]), -4e9, 4e9)); });
}

}  // namespace

Origins::Origins(Level level, Selection selection, Vec2 scale)
    : level_(std::move(level)), selection_(std::move(selection)), scale_(scale) {
  if (!selection_.empty()) tile_ = longest(scaling(scale_)(level_.layers[selection_.begin()->first].tile));
  for (const auto& [index, choices] : selection_) index_layer(level_.layers[index]);
}

std::string Origins::file() const {
  return level_.editor == LevelEditor::ldtk && !level_.level.empty() ? level_.file + ":" + level_.level
                                                                     : level_.file;
}

Cell Origins::bucket_at(Vec2 point) const {
  return cell_holding(point / (tile_ * bucket_tiles));
}

void Origins::index_layer(const LevelLayer& layer) {
  allow_pause();
  const auto add = [&](const Owner& owner) {
    if (!collides(owner)) return;
    const Box box = grown(box_of(owner), Vec2{hair, hair} * tile_);
    const CellRange range = hull(range_of(bucket_at(box.at)), range_of(bucket_at(box.end())));
    if (range.x.count() > most_buckets || range.x.count() * range.y.count() > most_buckets)
      return large_objects_.push_back(owner);
    for_each_cell(range, [&](Cell bucket) { buckets_[bucket].push_back(owner); });
  };
  for (const LevelObject& object : layer.objects) add(owner_of(layer, object));
  for (const auto& [cell, held] : layer.stacked) add({&layer, &layer.values[held - 1U], nullptr, cell});
  if (layer.indices.empty()) return;
  Box reach = unit_square;
  for (const LevelValue& value : layer.values) {
    if (!value.outlines.empty()) reach = hull(reach, bounds_of(value.outlines));
  }
  // One more cell on each side serves a point that is on a line.
  const CellRange overhang =
      hull(range_of(cell_holding(Vec2{} - reach.end())), range_of(cell_holding(Vec2{1, 1} - reach.at)));
  reaches_[&layer] = intersection(overhang, grown(range_of({}), farthest_overhang));
}

ValueChoice Origins::choice_for(const Owner& owner) const {
  const auto taken = selection_.find(index_of(*owner.layer));
  if (taken == selection_.end()) return {};
  return taken->second[static_cast<std::size_t>(owner.value - owner.layer->values.data())];
}

std::optional<Owner> Origins::tile_in(const LevelLayer& layer, Cell cell) {
  if (layer.indices.empty() || !contains(layer.cells, cell)) return std::nullopt;
  const std::uint16_t held = layer.indices[layer.offset_of(cell)];
  return held == 0 ? std::nullopt : std::optional(Owner{&layer, &layer.values[held - 1U], nullptr, cell});
}

std::vector<Owner> Origins::owners_near(Vec2 point) const {
  std::vector<Owner> owners;
  for (const auto& [layer, reach] : reaches_) {
    const Cell middle = cell_holding(divided(divided(point, scale_) - layer->offset, layer->tile));
    const auto offer = [&, in = layer](Cell cell) {
      if (const std::optional<Owner> owner = tile_in(*in, cell); owner && collides(*owner))
        owners.push_back(*owner);
    };
    offer(middle);
    for_each_cell(shifted(reach, middle), [&](Cell cell) {
      if (cell != middle) offer(cell);
    });
  }
  if (const auto bucket = buckets_.find(bucket_at(point)); bucket != buckets_.end())
    owners.insert(owners.end(), bucket->second.begin(), bucket->second.end());
  owners.insert(owners.end(), large_objects_.begin(), large_objects_.end());
  return owners;
}

std::optional<Owner> Origins::collider_at(Vec2 point) const {
  std::optional<Owner> nearest;
  double least = hair * tile_;
  for (const Owner& owner : owners_near(point)) {
    if (owner.object != nullptr && !holds(grown(box_of(owner), {least, least}), point)) continue;
    for (const Outline& outline : outlines_of(owner)) {
      const double distance = distance_to(outline, point);
      if (distance == 0) return owner;
      if (distance < least) nearest = owner;
      least = std::min(least, distance);
    }
  }
  return nearest;
}

std::optional<Owner> Origins::owner_at(Vec2 point) const {
  if (const std::optional<Owner> collider = collider_at(point)) return collider;
  std::optional<Owner> found;
  for (const LevelLayer& layer : level_.layers) {
    if (!layer.is_shown || layer.physics.twin || (found && collides(*found))) continue;
    const Cell cell = cell_holding(divided(divided(point, scale_) - layer.offset, layer.tile));
    if (const std::optional<Owner> owner = tile_in(layer, cell)) found = owner;
  }
  return found;
}

Origin Origins::origin_of(const Owner& owner) const {
  const LevelLayer& layer = *owner.layer;
  const LevelValue& value = *owner.value;
  const bool has_nodes = is_godot(level_.editor);
  Origin origin{.file = layer.file.empty() ? file() : layer.file};
  if (!owner.is_tile()) {
    // Godot's bodies are sorted into layers that the user has never seen.
    if (!has_nodes) origin.layer = layer.name;
    origin.node = owner.object->name.empty() ? value.key : owner.object->name;
    origin.node_noun = has_nodes ? "node" : layer.kind == "entities" ? "entity" : "object";
    return origin;
  }
  origin.layer = layer.physics.twin ? level_.layers[*layer.physics.twin].name : layer.name;
  origin.cell = owner.object != nullptr
                    ? *owner.object->cell
                    : cell_holding(layer.to_editor_grid(as_vec(owner.cell) + Vec2{0.5, 0.5}));
  origin.tile = value.tile;
  origin.tileset = value.tileset;
  if (!value.tile.empty()) return origin;
  origin.tile = layer.syntax == ValueSyntax::characters ? excerpt(value.key) : value.key;
  if (!value.name.empty()) origin.tile += " (" + value.name + ")";
  if (!value.picture.sheet) origin.tile_noun = "value";
  return origin;
}

Transform Origins::place_of(const Owner& owner) const {
  return scaling(scale_) *
         (owner.object != nullptr ? owner.object->place : onto(owner.layer->box_of(owner.cell)));
}

Outlines Origins::outlines_of(const Owner& owner) const {
  const LevelObject* object = owner.object;
  const LevelValue& value = *owner.value;
  const Outlines figure =
      object == nullptr ? figure_of(value, choice_for(owner), value.outlines, value.flips)
                        : figure_of(value, choice_for(owner),
                                    object->outlines ? *object->outlines : Outlines(), onto(object->frame));
  return transformed(figure, place_of(owner));
}

Box Origins::box_of(const Owner& owner) const {
  const LevelObject* object = owner.object;
  if (object == nullptr) return bounds_of(place_of(owner), unit_square);
  const bool has_outlines = object->outlines && !object->outlines->empty();
  return bounds_of(place_of(owner),
                   has_outlines ? hull(object->frame, bounds_of(*object->outlines)) : object->frame);
}

}  // namespace tilescope
