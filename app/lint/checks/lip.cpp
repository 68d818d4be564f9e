// A step in a floor, a wall or a ceiling that is too small to be meant.
#include "base/lists.hpp"
#include "geometry/angles.hpp"
#include "lint/checks/checks.hpp"
#include "lint/likeness.hpp"
#include "lint/lips.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

constexpr std::array<const char*, 4> side_words{"top", "bottom", "left side", "right side"};
constexpr std::array<const char*, 4> beyond_words{"above", "below", "to the left of", "to the right of"};

const char* word_for(const std::array<const char*, 4>& words, Direction direction) {
  return words[static_cast<std::size_t>(direction)];
}

bool is_multiple(double value, double of) {
  return std::abs(std::remainder(value, of)) < 1e-3;
}

/// How much a line at that distance from a grid line looks as if someone had meant it.
int neatness_of(double distance, double tile) {
  return is_multiple(distance, tile)       ? 3
         : is_multiple(distance, tile / 4) ? 2
         : is_multiple(distance, 1)        ? 1
                                           : 0;
}

/// One of the two surfaces that meet at a lip.
struct LipSide {
  std::optional<Owner> owner;
  Vec2 inside;
  double line = 0;

  bool is_tile() const { return owner && owner->is_tile(); }
};

struct LipBlame {
  LipSide wrong;
  LipSide right;
  bool is_layer = false;  ///< The tiles agree, and their layers are not in line.
};

bool is_above_picture(const Inspection& at, const LipSide& side, const Lip& lip) {
  if (!side.is_tile() || !patch_of(side.owner->value->picture)) return false;
  const Box cell = at.subject.origins->box_of(*side.owner);
  const Vec2 inside = side.inside - unit_vector(lip.normal) * (lip.step() / 2);
  return !is_opaque_at(*side.owner->value, out_of(cell)(inside));
}

/// For each kind of tile that serves as a flat floor, how far below the top of its cell that is.
using FloorDepths = std::map<const LevelValue*, double>;

FloorDepths floor_depths(const Origins& origins) {
  FloorDepths depths;
  for (const auto& [index, choices] : origins.selection()) {
    const LevelLayer& layer = origins.level().layers[index];
    for_each_value(layer, [&](Cell cell, std::size_t value) {
      const Owner tile{&layer, &layer.values[value], nullptr, cell};
      if (depths.contains(tile.value) || !origins.collides(tile)) return;
      const std::optional<Owner> above = Origins::tile_in(layer, neighbour(cell, Direction::up));
      if (above && origins.collides(*above)) return;
      const Outlines outlines = origins.outlines_of(tile);
      const double top = bounds_of(outlines).at.y;
      std::size_t points_on_top = 0;
      for (const Outline& outline : outlines)
        points_on_top += static_cast<std::size_t>(std::ranges::count(outline.points, top, &Vec2::y));
      depths[tile.value] = points_on_top >= 2 ? top - origins.box_of(tile).at.y : NAN;
    });
  }
  return depths;
}

/// How many kinds of tile have their floor where this one has.
std::ptrdiff_t kinds_in_line(const FloorDepths& depths, const LipSide& side) {
  const double depth = side.is_tile() ? found_or(depths, side.owner->value, NAN) : NAN;
  return std::ranges::count_if(depths,
                               [&](const auto& kind) { return std::abs(kind.second - depth) < 0.25; });
}

LipBlame blame_for(const Inspection& at, const Lip& lip, const FloorDepths& depths) {
  const Axis axis = axis_of(lip.normal);
  const double tile = at.tile[axis];
  const LipSide high{at.collider_at(lip.in_high), lip.in_high, lip.top[axis]};
  const LipSide low{at.collider_at(lip.in_low), lip.in_low, lip.foot[axis]};
  const auto grid_of = [&](const LipSide& side) {
    return side.is_tile() ? side.owner->layer->offset[axis] * at.subject.origins->scale()[axis]
                          : at.map.layout().origin[axis];
  };
  const bool is_layer = high.is_tile() && low.is_tile() && !is_multiple(grid_of(high) - grid_of(low), tile) &&
                        is_multiple((high.line - grid_of(high)) - (low.line - grid_of(low)), tile);
  // One kind of tile that is out of line is likelier than several that are wrong alike.
  const auto allies = [&](const LipSide& side) {
    const bool is_floor = !is_layer && lip.normal == Direction::up && high.is_tile() && low.is_tile();
    return is_floor ? kinds_in_line(depths, side) : 0;
  };
  // Of two that are as neat, the one that the level uses less is the odd one.
  const auto trust = [&](const LipSide& side) {
    return std::tuple(neatness_of(is_layer ? grid_of(side) : side.line - grid_of(side), tile), allies(side),
                      !side.owner ? 0
                      : is_layer  ? side.owner->layer->filled()
                                  : side.owner->value->count);
  };
  LipBlame blame = trust(low) < trust(high) ? LipBlame{low, high, is_layer} : LipBlame{high, low, is_layer};
  // A default square on a tile whose picture is lower is neat, and wrong.
  if (lip.step() > highest_lip(tile) && is_above_picture(at, high, lip) && !is_above_picture(at, low, lip))
    return {high, low};
  if (lip.step() > highest_lip(tile) && allies(blame.wrong) > allies(blame.right))
    return {blame.right, blame.wrong};
  // If both are a little off a grid line, that is where they belong.
  const double line = blame.right.line - std::remainder(blame.right.line - grid_of(blame.right), tile);
  const auto off = [&](const LipSide& side) { return std::abs(side.line - line); };
  if (is_layer || !blame.wrong.is_tile() || off(blame.right) < 1e-3 ||
      (std::max(off(high), off(low)) > highest_lip(tile) && off(blame.right) > highest_lip(tile) / 16))
    return blame;
  if (off(blame.right) > off(blame.wrong)) std::swap(blame.right, blame.wrong);
  blame.right.line = line;
  return blame;
}

std::string count_of_points(std::size_t count, Direction side) {
  constexpr std::array<const char*, 5> numbers{"", "", "two ", "three ", "four "};
  return fmt::format("{}{} point{}", count < numbers.size() ? numbers[count] : "", side_name(side),
                     count == 1 ? "" : "s");
}

/// In the numbers and directions of the tile as its editor shows it, which a cell may flip.
std::string fix_for_tile(const Inspection& at, const Lip& lip, const LipBlame& blame) {
  const Origins& origins = *at.subject.origins;
  const Owner& owner = *blame.wrong.owner;
  const Axis axis = axis_of(lip.normal);
  const Transform to_tile =
      owner.value->to_editor.value_or(inverse(owner.value->flips)) * inverse(origins.place_of(owner));
  const Vec2 target = oriented(axis, blame.right.line, lip.top[other(axis)]);
  const Direction side = main_direction(to_tile(target + unit_vector(lip.normal)) - to_tile(target));
  std::vector<Vec2> moved;
  for (const Outline& outline : origins.outlines_of(owner)) {
    for (const Vec2 point : outline.points) {
      const double off = std::abs(point[axis] - blame.right.line);
      if (off > 1e-6 &&
          off <= std::max(highest_lip(at.tile[axis]), std::abs(blame.wrong.line - blame.right.line)))
        moved.push_back(point);
    }
  }
  const char* editor = at.subject.editor() == LevelEditor::tiled ? "In the Tile Collision Editor"
                       : is_godot(at.subject.editor())           ? "In the TileSet editor"
                                                                 : "In its shape";
  // On a slope, the one point to move need not be the topmost.
  const std::string points = moved.size() == 1 && owner.value->to_editor
                                 ? "point at " + brief(to_tile(moved.front()))
                                 : count_of_points(moved.size(), side);
  const char* flipped = side == lip.normal ? "" : " The cell flips or turns the tile.";
  if (owner.value->to_editor) {
    return fmt::format("{}, move its {} to {} = {}.{}", editor, points, axis_of(side) == Axis::x ? "x" : "y",
                       brief(to_tile(target)[axis_of(side)]), flipped);
  }
  const double shift = blame.right.line - blame.wrong.line;
  const bool is_outward = (shift > 0) == is_positive(lip.normal);
  return fmt::format("{}, move its {} {} by up to {} px, level with its neighbours'.{}", editor, points,
                     name_of(is_outward ? side : opposite(side)), brief(std::abs(shift)), flipped);
}

/// A round body meets the corner at an angle, and goes over it as it would over such a slope.
bool rolls_over(const LintBody& body, const Lip& lip) {
  const double angle = to_radians(std::min(body.max_angle.value_or(45), 89.0));
  return lip.height <= body.box.radius * (1 - std::cos(angle));
}

/// So high a step is no slip of the hand, and either shape may be the one that was meant.
std::string other_cure(const Inspection& at, const Lip& lip, const LipBlame& blame) {
  if (lip.step() <= highest_lip(at.tile[axis_of(lip.normal)]) || !blame.right.owner ||
      (blame.wrong.owner && blame.wrong.owner->value == blame.right.owner->value && blame.wrong.is_tile()))
    return "";
  return fmt::format(" Or bring {} level with it.",
                     owner_words(tile_alone(at.origin_of(blame.right.owner, blame.right.inside))));
}

FlawWords lip_words(const Inspection& at, const Lip& lip, const LipBlame& blame, const Origin& culprit) {
  const LintBody& body = *at.subject.body;
  const double shift = blame.right.line - blame.wrong.line;
  const Direction off = direction_on(axis_of(lip.normal), shift < 0);
  const std::string by = brief(std::abs(shift));
  const bool is_floor = lip.normal == Direction::up;
  const std::string effect =
      rolls_over(body, lip)        ? "which a round player rolls over, and a rectangle would not"
      : lip.height <= body.step_up ? "which the player steps over"
      : !body.is_known             ? "which would stop a rectangle dead"
      : is_floor || body.floating  ? fmt::format("which stops {} dead", at.player_words())
                                   : fmt::format("which catches {} that slides along it", at.player_words());
  const std::string move = fmt::format("{} by {} px", name_of(opposite(off)), by);
  if (blame.is_layer) {
    return {fmt::format("{} lies {} px {} layer {}, {}.", owner_words(culprit), by,
                        word_for(beyond_words, off), blame.right.owner->layer->name, effect),
            fmt::format("Move the layer {}.", move)};
  }
  const bool is_tile = !culprit.tile.empty();
  return {fmt::format("{} has its {} {} px {} its neighbour{}, {}.", owner_words(culprit),
                      word_for(side_words, lip.normal), by, word_for(beyond_words, off),
                      is_tile ? "s'" : "'s", effect),
          (is_tile ? fix_for_tile(at, lip, blame)
                   : fmt::format("Move it, or just its {}, {}.", word_for(side_words, lip.normal), move)) +
              other_cure(at, lip, blame)};
}

void report_lip(Inspection& at, const Lip& lip, const FloorDepths& depths) {
  const LintBody& body = *at.subject.body;
  // The engine keeps the body this far off the surface.
  if (lip.height < 0.9 * body.margin || !at.is_played(lip.stopped)) return;
  const LipBlame blame = blame_for(at, lip, depths);
  const auto moves = [](const LipSide& side) { return side.owner && side.owner->value->moves; };
  if (moves(blame.wrong) || moves(blame.right)) return;
  Origin culprit = tile_alone(at.origin_of(blame.wrong.owner, blame.wrong.inside));
  if (blame.is_layer)
    culprit = {.file = at.origin_of(blame.wrong.owner, {}).file, .layer = blame.wrong.owner->layer->name};
  const auto may_move = [](const LipSide& side) { return side.owner && side.owner->is_scripted(); };
  const bool stops = body.is_known && !may_move(blame.wrong) && !may_move(blame.right) &&
                     !rolls_over(body, lip) && lip.height > body.step_up;
  const Axis axis = axis_of(lip.normal);
  const Vec2 way = unit_vector(lip.way) * (at.tile[other(axis)] / 4);
  Vec2 spot = lip.top;
  if (blame.wrong.is_tile())
    spot[other(axis)] = at.subject.origins->box_of(*blame.wrong.owner).center()[other(axis)];
  const Box before{lip.stopped.at - way / 2, lip.stopped.size, body.box.radius};
  const Obstacles obstacles = at.obstacles_in(grown(before, at.tile), before);
  at.add({Cause::lip, error_if(stops && (lip.normal == Direction::up || body.floating)), culprit},
         {.spot = spot,
          .area = box_of(bounds_of(lip.top, oriented(axis, lip.foot[axis], lip.top[other(axis)]))),
          .body = obstacles.holds(before.at, obstacles.near) ? placed_at(before, lip.stopped.at) : before,
          .move = way - unit_vector(lip.normal) * (at.tile[axis] / 16),
          .owner = blame.wrong.owner,
          .size = lip.step()},
         [&] { return lip_words(at, lip, blame, culprit); });
}

}  // namespace

CheckOutcome check_lips(Inspection& at) {
  if (!at.subject.body) return lacks_body;
  const Box body = at.body();
  const bool takes_no_steps = is_godot(at.subject.editor()) && at.subject.body->is_known && !at.is_floating();
  std::vector<Lip> lips;
  for (const Corner& corner : at.shaped_corners()) {
    at.pause();
    for (const Axis axis : axes) {
      const Obstacles obstacles = at.obstacles_in(grown(Box{corner.point, {}}, body.size + at.tile), body);
      std::optional<Lip> lip = lip_at(obstacles, corner, axis);
      if (!lip && takes_no_steps && axis == Axis::y && corner.outward.y < 0)
        lip = lip_at(obstacles, corner, axis, std::min(highest_step_in_floor(at.tile.y), body.size.y / 3));
      if (lip) lips.push_back(*lip);
    }
  }
  const FloorDepths depths = at.subject.origins && std::ranges::count(lips, Direction::up, &Lip::normal) > 0
                                 ? floor_depths(*at.subject.origins)
                                 : FloorDepths();
  for (const Lip& lip : lips) {
    at.pause();
    report_lip(at, lip, depths);
  }
  return {};
}

}  // namespace tilescope
