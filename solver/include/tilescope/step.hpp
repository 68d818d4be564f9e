// What goes into a solver and what comes out.
#pragma once

#include <optional>
#include <string_view>

#include "tilescope/geometry.hpp"
#include "tilescope/solid.hpp"

namespace tilescope {

/// One box and the move that it wants to make in one frame.
struct Step {
  Box box;
  Vec2 move;
  Vec2 remainder{};                   ///< The state that the box's last step returned.
  bool ignore_one_way = false;        ///< Drop through one-way tiles, pieces and solids.
  Solids solids{};                    ///< At least those within reach_of() the step. They must outlive it.
  std::optional<Vec2> wanted_size{};  ///< With one, the step is a resize, and nothing moves.

  friend bool operator==(const Step&, const Step&) = default;
};

enum class StepKind : std::uint8_t {
  move,    ///< The box moves, and every solid is still.
  ride,    ///< Solids move, and carry or push the box, whose own move is zero.
  resize,  ///< The box wants another size.
  mixed    ///< The box and solids both move.
};

constexpr StepKind kind_of(const Step& step) {
  if (step.wanted_size) return StepKind::resize;
  if (std::none_of(step.solids.begin(), step.solids.end(), [](const Solid& solid) { return solid.moves(); }))
    return StepKind::move;
  return step.move == Vec2{} ? StepKind::ride : StepKind::mixed;
}

/// The box of that size with the same bottom center, and as much of the radius as fits.
constexpr Box resized(const Box& box, Vec2 size) {
  const Vec2 at{box.at.x + (box.size.x - size.x) / 2, size.y == box.size.y ? box.at.y : box.end().y - size.y};
  return with_size(placed_at(box, at), size);
}

/// What a solver knows besides whole tiles.
struct Knows {
  bool shapes = false;  ///< Those made of rectangles.
  bool slopes = false;  ///< All other shapes too.
  bool solids = false;
  bool sizes = false;
  bool round = false;  ///< Otherwise it takes each box and solid by its bounds.

  friend bool operator==(const Knows&, const Knows&) = default;
};
inline constexpr Knows knows_all{true, true, true, true, true};

/// Why a solver gave no result. `reported` is for a user's own solver.
enum class Failure : std::uint8_t { none, out_of_range, buried, too_many_substeps, reported };

/// The cause in words, or an empty text for Failure::none. The text lives as long as the program.
std::string_view describe(Failure failure);

struct StepResult {
  Vec2 at;            ///< The new top-left corner.
  Sides blocked = 0;  ///< A push up blocks the bottom: bit(Direction::down).
  Failure failure = Failure::none;
  Vec2 remainder{};             ///< The part of a pixel that `pixel` carries to the next step.
  std::optional<Vec2> tried{};  ///< The move really attempted, if the solver changed it first.
  /// That of the floor which blocked the bottom: (0, -1) if it is flat, and (0, 0) if none did.
  Vec2 normal{};
  std::optional<Vec2> size{};  ///< After a resize, the size that the box now has.
  bool crushed = false;        ///< A mover pressed the box against something.

  /// The normal follows from the rest, and is left out.
  friend bool operator==(const StepResult& a, const StepResult& b) {
    return a.at == b.at && a.blocked == b.blocked && a.failure == b.failure && a.remainder == b.remainder &&
           a.tried == b.tried && a.size == b.size && a.crushed == b.crushed;
  }
};

}  // namespace tilescope
