// A tile that is one-way where its neighbours say that it is a wall, or the reverse.
#include "base/lists.hpp"
#include "lint/checks/checks.hpp"
#include "lint/likeness.hpp"

namespace tilescope {
namespace {

/// In cells. A longer solid stretch in a platform is taken to be meant.
constexpr Index longest_solid_run = 4;

constexpr Index tallest_wall = 32;
constexpr double least_wall_cover = 0.9;

struct OneWayFinder {
  Inspection& at;
  const LevelLayer& layer;
  const Origins& origins = *at.subject.origins;
  std::map<const LevelValue*, std::optional<TileSamples>> samples{};

  /// `empty` for a cell with no collision.
  Tile kind_at(Cell cell) const {
    const std::optional<Owner> tile = Origins::tile_in(layer, cell);
    if (!tile || !origins.collides(*tile)) return Tile::empty;
    return tile->value->guess == Tile::one_way ? Tile::one_way : Tile::solid;
  }
  Box shape_at(Cell cell) const {
    return bounds_of(origins.outlines_of(Origins::tile_in(layer, cell).value()));
  }

  void add(const Owner& tile, const Box& body, Vec2 move, Encounter encounter, const char* words,
           const char* fix, Severity severity = Severity::error) {
    const Obstacles obstacles = at.obstacles_in(grown(body, at.tile), body);
    if (obstacles.holds(body.at, obstacles.near) || !at.is_played(body)) return;
    const Origin culprit = tile_alone(origins.origin_of(tile));
    const Box area = shape_at(tile.cell);
    at.add({Cause::one_way, severity, culprit}, {area.center(), area, body, move, encounter, tile}, [&] {
      return FlawWords{owner_words(culprit) + words, fix};
    });
  }

  void check_solid(const Owner& tile) {
    const auto ends_in_platform = [&](Index step) {
      Cell cell = tile.cell;
      while (std::abs(cell.x - tile.cell.x) < longest_solid_run && kind_at(cell) == Tile::solid &&
             Origins::tile_in(layer, cell).value().value == tile.value)
        cell.x += step;
      return kind_at(cell) == Tile::one_way &&
             std::abs(shape_at(cell).at.y - shape_at(tile.cell).at.y) < at.tile.y / 16;
    };
    if (kind_at(tile.cell + Cell{0, -1}) != Tile::empty || kind_at(tile.cell + Cell{0, 1}) != Tile::empty ||
        !ends_in_platform(-1) || !ends_in_platform(1))
      return;
    const Box shape = shape_at(tile.cell);
    add(tile, box_against(at.body(), Direction::up, shape.end().y + at.tile.y / 8, shape.center().x),
        {0, at.tile.y / -4}, Encounter::stopped,
        " is solid in a platform that is one-way at both ends, so the player bumps its head.",
        "Turn on One Way for its shape.");
  }

  /// Ladders and scaffolds are stacks of one-way tiles too, so this is a note.
  void check_stack(const Owner& tile, const Box& shape) {
    const auto is_same = [&](Index rows) {
      const std::optional<Owner> other = Origins::tile_in(layer, tile.cell + Cell{0, rows});
      return other && other->value == tile.value;
    };
    if (shape.size.y < 0.9 * at.tile.y || shape.size.x < 0.9 * at.tile.x || !is_same(-1)) return;
    const auto& art = remembered(samples, tile.value, [&] { return samples_of(*tile.value); });
    for (const Direction way : {Direction::left, Direction::right}) {
      if (!art || art->cover < least_wall_cover ||
          kind_at(neighbour(tile.cell, opposite(way))) != Tile::empty)
        continue;
      add(tile, body_beside(shape, way), unit_vector(way) * (at.tile.x / 2), Encounter::entered,
          " is a one-way block that is stacked like a wall, so the player goes into it.",
          "Turn off One Way for its shape.", Severity::note);
    }
  }

  Box body_beside(const Box& shape, Direction way) const {
    Box body = box_against(at.body(), way, (is_positive(way) ? shape.at : shape.end()).x, 0);
    body.at.y = shape.end().y - body.size.y;
    return body;
  }

  void check_one_way(const Owner& tile) {
    Cell above = tile.cell;
    while (kind_at(above) == Tile::one_way && tile.cell.y - above.y < tallest_wall) --above.y;
    const Box shape = shape_at(tile.cell);
    if (kind_at(above) != Tile::solid) return check_stack(tile, shape);
    for (const Direction way : {Direction::left, Direction::right}) {
      if (kind_at(neighbour(tile.cell, way)) != Tile::solid ||
          kind_at(neighbour(tile.cell, opposite(way))) != Tile::empty || shape.size.y < 0.75 * at.tile.y)
        continue;
      add(tile, body_beside(shape, way), unit_vector(way) * (at.tile.x / 2), Encounter::entered,
          " is one-way in the side of a wall, so the player goes into it.",
          "Turn off One Way for its shape.");
    }
  }
};

}  // namespace

CheckOutcome check_one_way_tiles(Inspection& at) {
  if (!at.subject.origins || !at.subject.origins->level().marks_collision || at.is_floating())
    return does_not_apply;
  const Origins& origins = *at.subject.origins;
  bool has_any = false;
  for (const auto& [index, choices] : origins.selection()) {
    const LevelLayer& layer = origins.level().layers[index];
    if (std::ranges::count(layer.values, Tile::one_way, &LevelValue::guess) == 0) continue;
    has_any = true;
    OneWayFinder finder{at, layer};
    for_each_value(layer, [&](Cell cell, std::size_t value) {
      const Owner tile{&layer, &layer.values[value], nullptr, cell};
      const Tile kind = finder.kind_at(cell);
      if (kind != Tile::empty) kind == Tile::solid ? finder.check_solid(tile) : finder.check_one_way(tile);
    });
    at.pause();
  }
  return {has_any};
}

}  // namespace tilescope
