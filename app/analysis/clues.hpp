// What geometry alone tells about one fault, in the terms that the causes ask in.
#pragma once

#include "analysis/evidence.hpp"
#include "analysis/experiments/runner.hpp"
#include "analysis/habits/log_profile.hpp"
#include "base/points.hpp"
#include "play/round_corners.hpp"

namespace tilescope {

/// Whether the box went into something, or through it.
inline bool is_entry(Verdict verdict) {
  return verdict == Verdict::embedded || verdict == Verdict::tunneled;
}
/// Whether something stopped or moved the box that should not have.
inline bool is_stop_or_push(Verdict verdict) {
  return verdict == Verdict::snagged || verdict == Verdict::ejected;
}
/// Whether the position is wrong in any game, whatever it reports or promises.
inline bool is_misplaced(Verdict verdict) {
  return is_entry(verdict) || is_stop_or_push(verdict);
}

/// Whether the box ends off its way. If that is in a wall, a push has put it there.
inline bool is_thrown(const Frame& frame) {
  return !holds(grown(hull(Box{frame.start().at, {}}, {frame.target().at, {}}), {1, 1}), frame.end().at);
}

/// What one tile, piece or solid did wrongly to the box. A stop counts as a push against the move.
struct WrongPush {
  Direction direction{};
  Contact face{};            ///< The owner's face that looks in that direction.
  bool is_anchored = false;  ///< The result lies on that face, and not at the start or at some other hit.
  double reach = 0;          ///< How deep the move goes into the owner. It is negative if they stay apart.
};

struct Clues : Contacts {  // NOLINT(*-member-init): it cannot be made without its references
  LogProfile profile{};    ///< Empty unless the fault is in a log.
  Evidence evidence = evidence_of(map, frame, settings);
  Verdict verdict = frame.judgement.verdict;
  Vec2 move = frame.query.step.move;
  Vec2 went = displacement(frame);
  Vec2 correction = end.at - target.at;  ///< What the solver added to the move.
  bool is_at_slope = meets_slope();
  bool is_at_arc = verdict != Verdict::invalid && is_near_arc(map, frame.query.step, end.at);
  /// Neither a moving solid nor a change of size has a part in the fault.
  bool is_own_move = frame.kind() != StepKind::resize && !meets_mover();
  /// The direction of a wrong stop or push. A box that ends in a wall may have been pushed there.
  std::optional<Direction> push_direction = find_push_direction();
  /// The push that the evidence suggests. An experiment may find that something else acted.
  std::optional<WrongPush> push = guess_push();

  bool meets_slope() const;
  /// Whether a moving solid comes near the box in this step.
  bool meets_mover() const;
  std::optional<Direction> find_push_direction() const;
  std::optional<WrongPush> guess_push() const;

  /// The face that the box's own move took it through, from a free start; or null.
  const Contact* entry() const;
  /// Whether the result is wholly beyond that face's owner, after a move longer than the owner is thick.
  bool has_leapt_over(const Contact& face) const;
  /// Whether the box lost or gained motion on the axis that the fault is not on.
  bool is_pushed_across() const { return std::abs(correction[other(evidence.axis())]) > tolerance; }
  /// Whether the box went the same share of its move on both axes.
  bool keeps_its_heading() const {
    return move.x != 0 && move.y != 0 && std::abs(cross(went, move)) <= tolerance * longest(move);
  }
  /// Whether a moving solid should have carried or pushed the box, and the position is wrong. A box that had
  /// sunk into a platform before falls through it for that reason alone.
  bool is_ride_fault() const { return meets_mover() && is_wrong(frame) && !is_from_audit(frame.judgement); }
  /// Whether a log's results are all whole numbers, and this one is off by less than a pixel.
  bool is_whole_pixel_miss() const;

  /// `push`, unless the box began in a wall or went into one. Several pushes may then have acted in turn, and
  /// only an experiment can tell which was wrong.
  std::optional<WrongPush> sure_push() const {
    return is_stop_or_push(verdict) && !frame.judgement.started_in_wall ? push : std::nullopt;
  }
  /// The corner at which a round body was stopped or pushed, if it lies where two one-way floors join.
  std::optional<Contact> one_way_joint() const;
  WrongPush push_by(const Surface& owner, Direction direction, bool is_anchored = false) const;
  /// Whether the owner acted though the move never overlaps it, and no skin accounts for that.
  bool acts_from_outside(const WrongPush& wrong) const;
  /// The face that the box came in by. There is none if it began deep in a wall.
  std::optional<Contact> way_in(const WrongPush& wrong) const;
};

}  // namespace tilescope
