// A wall with no art over it.
#include "levels/art_cover.hpp"
#include "lint/checks/checks.hpp"
#include "lint/likeness.hpp"

namespace tilescope {
namespace {

/// With more of its walls' faces bare than this, a level is drawn by something that is not read.
constexpr double most_bare_share = 0.2;
/// A larger wall, or one of more, is a barrier that someone has put there.
constexpr std::size_t most_stray_cells = 2;
constexpr std::size_t most_stray_walls = 3;

bool has_all_pictures(const Level& level) {
  return level.art && !level.sheets.empty() &&
         std::ranges::none_of(level.sheets, [](const auto& sheet) { return sheet.second->image().pixels.empty(); });
}

/// Whether each tile that collides is in plain sight. Bodies are drawn by sprites, which are not read.
bool are_walls_their_own_art(const Origins& origins) {
  return std::ranges::all_of(origins.selection(), [&](const auto& taken) {
    const LevelLayer& layer = origins.level().layers[taken.first];
    return layer.kind == "bodies" || std::ranges::all_of(layer.values, [&](const LevelValue& value) {
             if (!origins.collides({&layer, &value})) return true;
             const std::optional<TileSamples> samples = layer.is_shown ? samples_of(value) : std::nullopt;
             return samples && samples->cover > 0;
           });
  });
}

/// Where the format does not say what collides, a hidden layer beside a fuller one may be an old draft.
bool may_be_unused(const Origins& origins, const LevelLayer& layer) {
  const auto is_fuller = [&](const auto& taken) { return origins.level().layers[taken.first].filled() > layer.filled(); };
  return !origins.level().marks_collision && !layer.is_shown && std::ranges::any_of(origins.selection(), is_fuller);
}

struct BareWalls {
  Inspection& at;
  ArtCover art{*at.subject.origins, at.map};
  std::vector<bool> seen = std::vector<bool>(at.map.data().size());

  /// A shape that only reaches into a cell belongs to the art next to it.
  bool is_wall(Cell cell) const {
    const std::span<const ScaledPiece> pieces = at.map.pieces(cell);
    const auto is_large = [&](const ScaledPiece& piece) {
      const Vec2 share = divided(piece.bounds.high - piece.bounds.low, at.tile);
      return !piece.one_way && share.x * share.y >= 0.6;
    };
    return at.map.is_solid(cell) && (pieces.empty() || std::ranges::any_of(pieces, is_large));
  }
  bool is_bare(Cell cell) const { return contains(at.map.cells(), cell) && is_wall(cell) && !art.is_drawn(cell); }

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

  bool is_border(const std::vector<Cell>& wall) const {
    const CellRange inner = intersection(grown(at.map.cells(), -1), art.extent());
    return std::ranges::any_of(wall, [&](Cell cell) { return !contains(inner, cell); });
  }

  /// Where the player meets it, from the side if that can be.
  std::optional<FlawPlace> place_of(const std::vector<Cell>& wall) {
    for (const Direction side : {Direction::right, Direction::left, Direction::down, Direction::up}) {
      for (const Cell cell : wall) {
        const Box box = at.map.box_of(cell);
        const Axis axis = axis_of(side);
        const Vec2 move = unit_vector(side) * (at.tile[axis] / 2);
        Box body = box_against(at.body(), side, is_positive(side) ? box.at[axis] : box.end()[axis], box.center().x);
        if (axis == Axis::x) body.at.y = box.end().y - body.size.y;
        body.at = body.at - move / 2;
        const Obstacles obstacles = at.obstacles_in(grown(body, at.tile), body);
        if (obstacles.holds(body.at, obstacles.near) || !at.is_played(body) || at.has_trigger_in(box)) continue;
        const std::optional<Owner> owner = at.collider_at(box.center());
        if (!owner || owner->layer->kind == "bodies" || owner->value->moves) continue;
        return FlawPlace{.spot = box.center(), .area = box, .body = body, .move = move, .owner = owner, .cells = wall.size()};
      }
    }
    return std::nullopt;
  }
};

}  // namespace

CheckOutcome check_invisible_walls(Inspection& at) {
  if (!at.subject.origins || !has_all_pictures(at.subject.origins->level())) return lacks_art;
  if (are_walls_their_own_art(*at.subject.origins)) return {};
  BareWalls walls{at};
  std::size_t faces = 0;
  std::size_t bare_faces = 0;
  std::vector<FlawPlace> places;
  const auto has_face = [&](Cell cell) { return (at.map.flags(cell) & flag::pushes) != 0; };
  for_each_cell(at.map.cells(), [&](Cell cell) {
    if (!has_face(cell) || !walls.is_wall(cell)) return;
    faces += walls.art.is_drawn(cell) ? 1U : 0U;
    if (!walls.is_bare(cell) || walls.seen[cell_offset(at.map.cells(), cell)]) return;
    at.pause();
    const std::vector<Cell> wall = walls.wall_from(cell);
    if (walls.is_border(wall)) return;
    bare_faces += static_cast<std::size_t>(std::ranges::count_if(wall, has_face));
    if (const std::optional<FlawPlace> place = walls.place_of(wall)) places.push_back(*place);
  });
  if (faces == 0 || static_cast<double>(bare_faces) > most_bare_share * static_cast<double>(faces + bare_faces))
    return lacks_art;
  for (const FlawPlace& place : places) {
    const Origin origin = at.origin_of(place.owner, place.spot);
    const bool is_stray = place.cells <= most_stray_cells && places.size() <= most_stray_walls &&
                          !may_be_unused(*at.subject.origins, *place.owner->layer);
    at.add({.cause = Cause::invisible_wall, .severity = error_if(is_stray), .culprit = {.file = origin.file, .layer = origin.layer}, .is_by_place = true},
           place, [&] {
             return FlawWords{fmt::format("layer {} has a wall where nothing is drawn, so the player stops at thin air.", origin.layer),
                              "Erase it from that layer, or draw something over it."};
           });
  }
  return {};
}

}  // namespace tilescope
