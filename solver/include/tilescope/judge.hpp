// Says whether the result of a step is right, knowing nothing about the solver.
#pragma once

#include "tilescope/habits.hpp"
#include "tilescope/map.hpp"
#include "tilescope/step.hpp"
#include "tilescope/verdict.hpp"

namespace tilescope {

struct Judgement {
  Verdict verdict = Verdict::ok;
  double by = 0;  ///< The size of the fault, in pixels.

  friend bool operator==(const Judgement&, const Judgement&) = default;
};

/// Which of a solver's statements is wrong.
enum class Misreport : std::uint8_t {
  none,
  tried,
  blocked_by_nothing,
  block_left_out,
  grounded,
  not_grounded
};

/// Why a step is `unjudged`.
enum class Doubt : std::uint8_t {
  none,
  bare_unknown,  ///< A `?` without a shape is near.
  lacks_shapes,  ///< The solver does not know what is near, here and in the next three.
  lacks_slopes,
  lacks_solids,
  lacks_sizes,
  too_many_pieces,  ///< A path would have to be found among more than limits::path_pieces.
  movers_differ,    ///< The solids around the box move in different ways.
  mixed_step,       ///< Several things change in one step, and their order would matter.
  lacks_round       ///< The solver uses bounding boxes, and a round corner or a slope is near.
};

/// A judgement with its grounds.
struct Ruling : Judgement {
  /// For `ejected`, `tunneled`, `drifted` and `restless`, the way that the box went wrongly. For `snagged`,
  /// the way that it failed to go. For `embedded` and `misreported`, the side in question.
  Direction direction = Direction::down;
  Misreport misreport = Misreport::none;
  std::uint32_t frames = 1;  ///< How many frames, up to this one, make the fault.
  Doubt doubt = Doubt::none;
  /// For a `tunneled` that only audit() finds: how far below a one-way top the box stood as the step began.
  double sunk = 0;
  /// The box began in a wall by more than the tolerance. It is false where the judge did not get that far:
  /// for `invalid`, and near a `?` without a shape.
  bool started_in_wall = false;
};

/// The tolerance to pass to judge() unless a solver needs more: 1/1024 of the shorter tile side, in pixels.
inline double default_tolerance(const Map& map) {
  return std::min(map.layout().tile.x, map.layout().tile.y) / 1024;
}

/// Judges `result` as the outcome of `step`, whichever solver gave it.
///
/// It reads the result's `at`, `failure`, `tried`, `size` and `crushed`, and not its `blocked` sides. An
/// error of up to `tolerance` pixels is no fault, and neither is rounding, even at a tolerance of 0. Moving x
/// first, y first or in a straight line are all right. The verdict is exact, not sampled, and the same on
/// every platform. A box outside limits.hpp gives `invalid`. It changes nothing, and may allocate for a long
/// move among tiles, or near shapes and solids.
Judgement judge(const Map& map, const Step& step, const StepResult& result, double tolerance);

/// The same, for a game with habits. With none, the verdict and its size are those of the function above.
Ruling judge(const Map& map, const Step& step, const StepResult& result, double tolerance,
             const Habits& habits);

/// Where the box was going. Habits that round or cap a move allow several targets, and this is the one
/// nearest to the result.
Vec2 allowed_target(const Step& step, const StepResult& result, const Habits& habits);

/// Why a solver that knows only so much cannot be held to account for this step, or Doubt::none.
Doubt doubt_about(const Knows& knows, const Map& map, const Step& step, const StepResult& result,
                  double tolerance, const Habits& habits = {});

}  // namespace tilescope
