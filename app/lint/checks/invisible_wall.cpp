// A wall with no art over it.
#include "levels/art_cover.hpp"
#include "lint/checks/checks.hpp"
#include "lint/likeness.hpp"

namespace tilescope {
namespace {

/// With more of its walls' faces bare than this, a level is drawn by something that is not read.
constexpr double most_bare_share = 0.2;
/// A wall of more cells, or one of more, is a barrier that someone has put there.
constexpr std::size_t most_stray_cells = 2;
constexpr std::size_t most_stray_walls = 3;

bool has_all_pictures(const Level& level) {
  // A PICO-8 cart holds its picture itself.
  const auto has_picture = [](const LevelLayer& layer) {
    return std::ranges::any_of(layer.values,
                               [](const LevelValue& value) { return value.picture.sheet != nullptr; });
  };
  return level.art && (!level.sheets.empty() || std::ranges::any_of(level.layers, has_picture)) &&
         std::ranges::none_of(level.sheets,
                              [](const auto& sheet) { return sheet.second->image().pixels.empty(); });
}

/// Whether each tile that collides is in plain sight, and is no mere marker.
bool are_tiles_their_own_art(const Origins& origins) {
  return std::ranges::all_of(origins.selection(), [&](const auto& taken) {
    const LevelLayer& layer = origins.level().layers[taken.first];
    const auto shows = [&](const LevelValue& value) {
      if (!origins.collides({&layer, &value})) return true;
      const std::optional<TileSamples> samples = layer.is_shown ? samples_of(value) : std::nullopt;
      return samples && samples->cover > 0;
    };
    const bool may_be_marker = !origins.level().marks_collision && layer.values.size() <= most_markers;
    return layer.kind == "bodies" || (!may_be_marker && std::ranges::all_of(layer.values, shows));
  });
}

std::vector<Owner> undrawn_bodies(const Origins& origins) {
  std::vector<Owner> bodies;
  for (const auto& [index, choices] : origins.selection()) {
    const LevelLayer& layer = origins.level().layers[index];
    for (const LevelObject& object : layer.objects) {
      const Owner body = owner_of(layer, object);
      if (object.is_undrawn && body.value->guess == Tile::solid && origins.collides(body))
        bodies.push_back(body);
    }
  }
  return bodies;
}

/// Where the format does not say what collides, a hidden layer beside a fuller one may be an old draft. And a
/// body may be for enemies alone, if the player's mask is not known.
bool may_be_unused(const Origins& origins, const LevelLayer& layer) {
  const Level& level = origins.level();
  if (layer.kind == "bodies") return !level.player;
  const auto is_fuller = [&](const auto& taken) {
    return level.layers[taken.first].filled() > layer.filled();
  };
  return !level.marks_collision && !layer.is_shown && std::ranges::any_of(origins.selection(), is_fuller);
}

struct BareWalls {
  Inspection& at;
  ArtCover art{*at.subject.origins, at.map};
  std::vector<bool> seen = std::vector<bool>(at.map.data().size());
  std::vector<FlawPlace> places{};

  /// A shape that only reaches into a cell belongs to the art next to it.
  bool is_wall(Cell cell) const {
    const std::span<const ScaledPiece> pieces = at.map.pieces(cell);
    const auto is_large = [&](const ScaledPiece& piece) {
      const Vec2 share = divided(piece.bounds.high - piece.bounds.low, at.tile);
      return !piece.one_way && share.x * share.y >= 0.6;
    };
    return at.map.is_solid(cell) && (pieces.empty() || std::ranges::any_of(pieces, is_large));
  }
  bool is_bare(Cell cell) const {
    return contains(at.map.cells(), cell) && !art.is_drawn(cell) && is_wall(cell);
  }

  std::vector<Cell> wall_from(Cell first) {
    std::vector<Cell> cells{first};
    seen[cell_offset(at.map.cells(), first)] = true;
    for (std::size_t next = 0; next < cells.size(); ++next) {
      for_each_cell(grown(range_of(cells[next]), 1), [&](Cell cell) {
        if (!is_bare(cell) || seen[cell_offset(at.map.cells(), cell)]) return;
        seen[cell_offset(at.map.cells(), cell)] = true;
        cells.push_back(cell);
      });
    }
    return cells;
  }

  /// In a platformer the air above all the art is played too, and a Godot level has no frame to end it.
  bool is_border(const CellRange& cells) const {
    CellRange inner = intersection(grown(at.map.cells(), -1), art.extent());
    if (!at.is_floating()) inner.y.first = is_godot(at.subject.editor()) ? -2 : 1;
    return intersection(cells, inner) != cells;
  }

  /// Adds the place where the player meets it, from the side if that can be. Returns whether there is one.
  bool add_place(const Box& wall, const Owner& owner, std::size_t cells) {
    for (const Direction side : {Direction::right, Direction::left, Direction::down, Direction::up}) {
      const Axis axis = axis_of(side);
      const Vec2 move = unit_vector(side) * (at.tile[axis] / 2);
      Box body =
          box_against(at.body(), side, is_positive(side) ? wall.at[axis] : wall.end()[axis], wall.center().x);
      if (axis == Axis::x) body.at.y = wall.end().y - body.size.y;
      body.at = body.at - move / 2;
      const Obstacles obstacles = at.obstacles_in(grown(body, at.tile), body);
      if (obstacles.holds(body.at, obstacles.near) || !at.is_played(body)) continue;
      places.push_back(
          {.spot = wall.center(), .area = wall, .body = body, .move = move, .owner = owner, .cells = cells});
      return true;
    }
    return false;
  }

  void add_wall(const std::vector<Cell>& wall) {
    for (const Cell cell : wall) {
      const Box box = at.map.box_of(cell);
      const std::optional<Owner> owner = at.collider_at(box.center());
      if (owner && owner->layer->kind != "bodies" && !owner->value->moves &&
          add_place(box, *owner, wall.size()))
        return;
    }
  }

  /// Returns whether enough of the walls have art for the rest to stand out.
  bool add_cells() {
    std::size_t faces = 0;
    std::size_t bare_faces = 0;
    const auto has_face = [&](Cell cell) { return (at.map.flags(cell) & flag::pushes) != 0; };
    for_each_cell_with(at.map, flag::pushes, [&](Cell cell) {
      faces += art.is_drawn(cell) ? 1U : 0U;
      if (!is_bare(cell) || seen[cell_offset(at.map.cells(), cell)]) return;
      at.pause();
      const std::vector<Cell> wall = wall_from(cell);
      if (std::ranges::any_of(wall, [&](Cell one) { return is_border(range_of(one)); })) return;
      bare_faces += static_cast<std::size_t>(std::ranges::count_if(wall, has_face));
      add_wall(wall);
    });
    return faces > 0 &&
           static_cast<double>(bare_faces) <= most_bare_share * static_cast<double>(faces + bare_faces);
  }

  void add_body(const Owner& body) {
    const Box box = at.subject.origins->box_of(body);
    const CellRange cells = at.map.overlapped(shrunk(box, box.size / 4));
    if (is_border(cells)) return;
    Index drawn = 0;
    for_each_cell(intersection(cells, at.map.cells()),
                  [&](Cell cell) { drawn += art.is_drawn(cell) ? 1 : 0; });
    if (2 * drawn <= cells.x.count() * cells.y.count()) add_place(box, body, 1);
  }
};

void report_wall(Inspection& at, const FlawPlace& place, bool is_one_of_few) {
  const Origin origin = at.origin_of(place.owner, place.spot);
  const bool is_body = place.owner->layer->kind == "bodies";
  const bool is_small = is_body ? longest(divided(place.area.size, at.tile)) <= most_stray_cells
                                : place.cells <= most_stray_cells;
  // With no start to go by, what lies outside all the rooms may never be reached.
  const Region region = at.regions().around(place.body);
  const bool is_reached = at.subject.start ? region == at.start_region()
                                           : at.regions().is_main(region) && !at.regions().is_open(region);
  // An object or an area over it may be a door that the game draws.
  const bool may_be_drawn = at.has_trigger_in(shrunk(place.area, place.area.size / 4));
  const bool is_stray = is_small && !may_be_drawn && is_one_of_few && is_reached &&
                        !may_be_unused(*at.subject.origins, *place.owner->layer);
  const bool is_object = !place.owner->is_tile();
  const Origin culprit = is_object ? origin : Origin{.file = origin.file, .layer = origin.layer};
  at.add({.cause = Cause::invisible_wall,
          .severity = error_if(is_stray),
          .culprit = culprit,
          .is_by_place = !is_object},
         place, [&] {
           return FlawWords{
               fmt::format("{} {} a wall where nothing is drawn, so the player stops at thin air.",
                           owner_words(culprit), is_object ? "is" : "has"),
               is_body ? "Delete the body, or give it a sprite."
                       : "Erase it from that layer, or draw something over it."};
         });
}

}  // namespace

CheckOutcome check_invisible_walls(Inspection& at) {
  if (!at.subject.origins || !has_all_pictures(at.subject.origins->level())) return lacks_art;
  add_misfit_shapes(at);
  const std::vector<Owner> bodies = undrawn_bodies(*at.subject.origins);
  const bool are_tiles_shown = are_tiles_their_own_art(*at.subject.origins);
  if (are_tiles_shown && bodies.empty()) return {};
  BareWalls walls{at};
  if (!are_tiles_shown && !walls.add_cells()) return lacks_art;
  for (const Owner& body : bodies) walls.add_body(body);
  for (const FlawPlace& place : walls.places) report_wall(at, place, walls.places.size() <= most_stray_walls);
  return {};
}

}  // namespace tilescope
