// A body or a tile whose collision shape is not where its picture is. Few match exactly, so each test allows
// for what most games have.
#include <utility>

#include "log/godot/node_checks.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

std::string pixels(double length) {
  return brief(std::round(std::abs(length))) + " px";
}

struct Misfit {
  const DrawnBody& body;
  Vec2 tile;
  bool is_isometric = false;
  Vec2 size = body.sprite.size;
  std::string shape = body.origin.tile.empty() ? "the shape of " + body.origin.node : "its polygon";

  /// How far the shape reaches past the sprite on that side. It is negative where the sprite goes further.
  double overhang(Direction side) const {
    const Axis axis = axis_of(side);
    return is_positive(side) ? body.shape.end()[axis] - body.sprite.end()[axis]
                             : body.sprite.at[axis] - body.shape.at[axis];
  }
  double least_overhang(Axis axis) const {
    return std::min(overhang(direction_on(axis, false)), overhang(direction_on(axis, true)));
  }
  double most_overhang(Axis axis) const {
    return std::max(overhang(direction_on(axis, false)), overhang(direction_on(axis, true)));
  }
  bool fits(Axis axis, double slack) const {
    return most_overhang(axis) <= slack && least_overhang(axis) >= -slack;
  }
  /// A sprite may have a sword or a tuft of grass on any side. But then the shape does not stick out opposite
  /// it.
  bool is_shifted(Axis axis, double least) const {
    return most_overhang(axis) > least && least_overhang(axis) < -least;
  }

  static std::string way_words(Axis axis, double by) {
    return fmt::format("{} by {}", name_of(direction_on(axis, by > 0)), pixels(by));
  }
  std::string centring(Axis axis) const {
    return way_words(axis, (body.sprite.center() - body.shape.center())[axis]);
  }
  std::string move_to_middle(Axis axis) const { return fmt::format("move {} {}", shape, centring(axis)); }
  std::string move_to_feet() const {
    return fmt::format("move {} {}", shape, way_words(Axis::y, -overhang(Direction::down)));
  }
  std::string resize(Axis axis) const {
    return fmt::format("change the {} of {} from {} to about {}", axis == Axis::x ? "width" : "height", shape,
                       pixels(body.shape.size[axis]), pixels(size[axis]));
  }
  std::string line_up(Direction side) const {
    return fmt::format("line up {} with the {} of its {}", shape,
                       side == Direction::up     ? "top"
                       : side == Direction::down ? "bottom"
                                                 : "side",
                       body.origin.tile.empty() ? "sprite" : "picture");
  }

  Advice advice(std::string symptom, const std::string& change, Severity severity = Severity::error) const {
    const Origin& origin = body.origin;
    return node_advice(
        ProblemKind::setting, origin, "shape", std::move(symptom),
        fmt::format("In {}, {}. To see it as you play, turn on Debug, Visible Collision Shapes.",
                    !origin.tile.empty()  ? "the TileSet editor"
                    : origin.file.empty() ? "its scene"
                                          : origin.file,
                    change),
        severity);
  }

  std::optional<Advice> of_player(bool is_from_above) const {
    // What is so low is only its shadow.
    if (3 * size.y < body.shape.size.y) return std::nullopt;
    const Vec2 least = per_axis([&](Axis axis) { return std::max(size[axis] / 5, tile[axis] / 8); });
    if (is_shifted(Axis::x, least.x)) {
      return advice(
          "has its shape beside its sprite, so it sinks into walls on one side and stops short on the other",
          move_to_middle(Axis::x));
    }
    if (const double gap = least_overhang(Axis::x); gap > std::max(size.x, tile.x) / 4) {
      return advice(
          fmt::format("has a shape much wider than its sprite, so it stops {} short of walls", pixels(gap)),
          resize(Axis::x));
    }
    const double below = overhang(Direction::down);
    const double above = overhang(Direction::up);
    const double far = std::max(size.y, tile.y) / 4;
    // Seen from above, the shape is most often small, and put at the feet.
    if (is_from_above && (below < -size.y / 2 || is_shifted(Axis::y, std::max(least.y, size.y / 3)))) {
      return advice("has its shape far from its feet, so it stops short of some walls and walks into others",
                    move_to_feet());
    }
    if (is_from_above && is_isometric && below < -size.y / 4) {
      return advice("has its shape above its feet, so they go into the walls in front of it", move_to_feet(),
                    Severity::note);
    }
    if (is_from_above) return std::nullopt;
    // A ghost is meant to hover, and a sprite may have a shadow under its feet.
    if (is_shifted(Axis::y, least.y) || below > far || below < -std::max(size.y, tile.y) / 6) {
      return advice(
          fmt::format("is drawn {} {} the floor, since its shape does not end at its feet", pixels(below),
                      below > 0 ? "above" : "deep in"),
          above > far && below > far ? resize(Axis::y) : move_to_feet(),
          is_shifted(Axis::y, least.y) || (above > far && below > far) ? Severity::error : Severity::note);
    }
    if (above > 2 * far) {
      return advice(
          fmt::format("has a shape that reaches {} over its head, so it bumps into thin air", pixels(above)),
          resize(Axis::y));
    }
    // The rest of the sprite may be a weapon or a hat.
    if (3 * body.shape.size.x < size.x)
      return advice("has a shape much narrower than its sprite, so it sinks into walls", resize(Axis::x),
                    Severity::note);
    if (above < -size.y / 2)
      return advice("has a shape much lower than its sprite, so its head goes into ceilings", resize(Axis::y),
                    Severity::note);
    return std::nullopt;
  }

  std::string thin_air_words(Direction face) const {
    return fmt::format("{} {}, whose shape reaches {} past its {}",
                       face == Direction::up ? "stands on air over" : "stops short of", body.name(),
                       pixels(overhang(face)), body.origin.tile.empty() ? "sprite" : "picture");
  }

  /// Nothing unless it is shifted by more than `least`.
  std::optional<Advice> off_picture(Vec2 least) const {
    std::vector<std::string> ways;
    for (const Axis axis : axes) {
      if (is_shifted(axis, least[axis])) ways.push_back(centring(axis));
    }
    if (ways.empty()) return std::nullopt;
    return advice(fmt::format("sinks into {} on one side, and stops short of it on the other", body.name()),
                  fmt::format("move {} {}", shape, joined(ways, " and ")));
  }

  /// `face` is the side of it that the player has met.
  std::optional<Advice> of_body(Direction face, bool is_from_above) const {
    const Axis depth = axis_of(face);
    const Axis along = other(depth);
    const double least_along = std::max(size[along] / 10, tile[along] / 3);
    const double least_depth = std::max(size[depth], tile[depth]) / 4;
    const double out = overhang(face);
    if (const Vec2 least = size / 5; is_shifted(Axis::x, least.x) && is_shifted(Axis::y, least.y))
      return off_picture(least);
    for (const Axis axis : axes) {
      if (least_overhang(axis) > tile[axis] / 3 && most_overhang(other(axis)) < tile[other(axis)] / -3) {
        return advice(
            fmt::format("goes through the ends of {}, whose shape lies across its sprite", body.name()),
            fmt::format("change the size of {} to {}x{}", shape, brief(size.x), brief(size.y)));
      }
    }
    if (most_overhang(along) <= least_along && out > least_depth)
      return advice(thin_air_words(face),
                    is_shifted(depth, least_depth) ? move_to_middle(depth) : line_up(face));
    if (is_shifted(along, least_along) && fits(depth, tile[depth] / 4))
      return off_picture({least_along, least_along});
    if (fits(along, least_along)) {
      if (!is_shifted(depth, least_depth)) return std::nullopt;
      return advice(fmt::format("sinks {} into {}, whose shape is off its sprite", pixels(out), body.name()),
                    move_to_middle(depth));
    }
    // Otherwise the sprite may be a tree with one branch to stand on, or a bush on a long floor.
    if (is_from_above || std::abs(out) > tile[depth] / 4 || size[along] < size[depth]) return std::nullopt;
    const bool is_short = least_overhang(along) < -least_along;
    if (face != Direction::up && (is_short || !fits(depth, tile[depth] / 4))) return std::nullopt;
    return advice(is_short ? fmt::format("goes through an end of {}, which has no shape there", body.name())
                           : fmt::format("is stopped by thin air at an end of {}", body.name()),
                  is_shifted(along, least_along) ? move_to_middle(along) : resize(along));
  }

  std::optional<Advice> of_tile(Direction face, bool is_from_above) const {
    if (body.is_footprint && overhang(Direction::down) < tile.y / -3) {
      return advice(fmt::format("walks through the foot of {}, whose shape is too high", body.name()),
                    move_to_feet());
    }
    if (auto shifted = off_picture(tile / 5)) return shifted;
    for (const Direction side : directions) {
      const bool is_hidden = body.is_footprint && side == Direction::up;
      if (!is_hidden && overhang(side) >= tile[axis_of(side)])
        return advice(thin_air_words(side), line_up(side));
    }
    const auto is_shrunk = [&](Axis axis) {
      return size[axis] == tile[axis] && most_overhang(axis) < size[axis] / -5;
    };
    if (!is_from_above && face == Direction::up && std::ranges::all_of(axes, is_shrunk)) {
      return advice(fmt::format("sinks {} into {}, whose shape is much smaller than its picture",
                                pixels(overhang(face)), body.name()),
                    fmt::format("change the size of {} to {}x{}", shape, brief(size.x), brief(size.y)));
    }
    // These are notes, since another layer may draw the rest, and a treetop or tall grass is there to walk
    // into.
    const Axis depth = axis_of(face);
    if (overhang(face) > tile[depth] / 3) return advice(thin_air_words(face), line_up(face), Severity::note);
    const bool is_block = fits(Axis::x, tile.x / 8) && size.y <= tile.y;
    if (!is_from_above && face == Direction::up && is_block && overhang(face) < tile.y / -5) {
      return advice(fmt::format("sinks {} into {}, whose shape is lower than its picture",
                                pixels(overhang(face)), body.name()),
                    line_up(face), Severity::note);
    }
    if (body.is_footprint && size.x >= tile.x && most_overhang(Axis::x) < size.x / -5) {
      return advice(fmt::format("walks into {}, whose shape is much smaller than its foot", body.name()),
                    resize(Axis::x), Severity::note);
    }
    return std::nullopt;
  }
};

/// One pose may be odd. So a player's shape has to be off in all of them, and a body's sprite has to hold
/// still.
std::optional<Advice> lasting_misfit(const NodeWatch& at, const DrawnBody& drawn) {
  constexpr int least_poses = 8;
  NodeMemory& memory = at.memory;
  memory.is_isometric = memory.is_isometric || drawn.is_footprint;
  const Misfit misfit{drawn, at.map.layout().tile, memory.is_isometric};
  const bool is_from_above = at.settings.habits.floating || !memory.has_gravity;
  if (!drawn.met) {
    // Gravity shows only after a while, so both views are kept track of.
    memory.has_fitted_from_above =
        memory.has_fitted_from_above || !Misfit{drawn, misfit.tile, true}.of_player(true);
    memory.has_fitted_from_side = memory.has_fitted_from_side || !misfit.of_player(false);
    const bool has_fitted = is_from_above ? memory.has_fitted_from_above : memory.has_fitted_from_side;
    return has_lasted(memory.poses, true, least_poses) && !has_fitted ? misfit.of_player(is_from_above)
                                                                      : std::nullopt;
  }
  const Direction face = opposite(*drawn.met);
  if (!drawn.origin.tile.empty()) return misfit.of_tile(face, is_from_above);
  auto& [last_size, times_alike] = memory.sprite_sizes[node_words(drawn.origin)];
  const bool is_alike = longest(std::exchange(last_size, drawn.sprite.size) - drawn.sprite.size) < 0.1;
  return has_lasted(times_alike, is_alike, least_poses / 4) ? misfit.of_body(face, is_from_above)
                                                            : std::nullopt;
}

}  // namespace

SymptomRef off_sprite(const NodeWatch& at) {
  if (!at.recorded.drawn || !at.recorded.drawn->missed_by.empty()) return nullptr;
  const DrawnBody& drawn = *at.recorded.drawn;
  const std::optional<Advice> advice = lasting_misfit(at, drawn);
  if (!advice) return nullptr;
  const auto words = [](const Box& box) {
    return fmt::format("{}x{} at ({}, {})", brief(box.size.x), brief(box.size.y), brief(box.at.x),
                       brief(box.at.y));
  };
  return new_symptom({{Verdict::misreported, longest(drawn.shape.at - drawn.sprite.at)}}, Cause::off_sprite,
                     fmt::format("Within {}, the shape is {}, and what is drawn is {}.", drawn.name(),
                                 words(drawn.shape), words(drawn.sprite)),
                     *advice);
}

}  // namespace tilescope
