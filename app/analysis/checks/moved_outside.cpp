// `moved-outside`: a move starts elsewhere than the last one ended, or with another size, and in a wall. Some
// code has changed the box with no collision test, as a hitbox that flips with its sprite does, or a
// knockback.
#include <fmt/format.h>

#include <utility>

#include "analysis/checks/check.hpp"
#include "analysis/explain.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

/// A knockback is over in this many frames. What lasts longer is a camera, a wind or a conveyor.
constexpr FrameNumber longest_knockback = 30;
constexpr FrameNumber least_wind_frames = 5;
/// How many tiles a dash may take the box along one axis.
constexpr double longest_dash = 4;

/// A frame in which the box stands still. The judge then says whether it fits there, with the game's habits.
Frame standing_at(const Watched& watched, const Box& box) {
  const Query query{{box, {}}};
  const Answer answer{{.at = box.at}};
  return frame_of(query, answer, rule_on(watched.settings, watched.map, query.step, answer));
}

/// Games round their positions between moves, and a log may print fewer digits than the game has.
bool is_only_rounding(const Watched& watched, Vec2 shift) {
  return std::ranges::all_of(axes, [&](Axis axis) {
    const double length = std::abs(shift[axis]);
    const double start = watched.now.start.at[axis];
    return length <= watched.settings.tolerance || (length < 1 && start == std::floor(start));
  });
}

/// A screen that begins to scroll takes back some or all of the last move. A knockback pays no heed to it.
bool takes_back_last_move(const Watched& watched, Vec2 shift) {
  const Axis axis = axis_of(main_direction(shift));
  const double move = watched.last->move[axis];
  return shift[axis] * move < 0 && std::abs(shift[axis]) <= std::abs(move) + watched.slack();
}

/// Keeps track of the run of shifts that this one belongs to.
void note_shift(const Watched& watched, Vec2 shift, ShiftMemory& memory) {
  const double length = longest(shift);
  const double before = std::exchange(memory.last_shift, length);
  ShiftRun& run = memory.run;
  if (before == 0 || length > 2 * before + watched.pixel()) {
    run = {watched.number, shift, true, takes_back_last_move(watched, shift), true};
  } else if (run.first_shift == Vec2{}) {
    run.first_shift = shift;
  }
  run.is_steady = run.is_steady && longest(shift - run.first_shift) <= watched.settings.tolerance;
  const Axis axis = axis_of(main_direction(shift));
  for (const WatchedFrame* frame : {watched.last, &watched.now})
    run.is_on_map =
        run.is_on_map || (!frame->is_misplaced() && std::abs(frame->lost()[axis]) > watched.slack());
  if (run.began_like_camera && !run.is_steady && watched.number - run.began > longest_knockback)
    memory.has_scrolled = true;
}

/// A wall that a screen has only scrolled under the box cannot push it.
bool is_thrown_back(const Watched& watched, Vec2 shift) {
  const Vec2 back = unit_vector(opposite(main_direction(shift)));
  const double own_move = std::max(dot(watched.now.move, back), 0.0);
  return watched.now.is_misplaced() && dot(watched.now.gone(), back) > own_move + watched.slack();
}

/// A camera follows the box, where a wind blows the same whatever the box does.
bool may_be_camera(const Watched& watched, Vec2 shift, const ShiftRun& run) {
  if (!run.began_like_camera || is_thrown_back(watched, shift)) return false;
  return !run.is_steady || !run.is_on_map || watched.number - run.began < least_wind_frames ||
         takes_back_last_move(watched, shift);
}

/// A respawn or a door takes the box far, and where it lands is the level's business.
bool is_teleport(const Watched& watched, Vec2 shift) {
  const bool is_straight = std::min(std::abs(shift.x), std::abs(shift.y)) <= watched.slack();
  const double tiles = is_straight ? longest_dash : 1;
  return longest(shift) > longest(watched.now.start.size) + tiles * longest(watched.map.layout().tile);
}

/// Whether the box has become much taller and no wider, with its feet where they were.
bool has_stood_up(const Watched& watched) {
  const Box& before = watched.last->end;
  const Box& after = watched.now.start;
  return after.size.y >= 1.25 * before.size.y && after.size.x == before.size.x &&
         std::abs(after.end().y - before.end().y) <= watched.slack();
}

std::string change_words(const Box& before, const Box& after) {
  if (before.size == after.size) return "shifted the box " + push_words(after.at - before.at);
  return fmt::format("changed the box's size from {} to {}", brief_size(before.size), brief_size(after.size));
}

/// For a box that was changed between the moves. The frames from `first` on show that.
std::optional<Symptom> put_into_wall(const Watched& watched, FrameNumber first, ShiftMemory& memory) {
  const Box& before = watched.last->end;
  const Box& start = watched.now.start;
  if (!watched.is_in_wall(start)) return std::nullopt;
  const Frame inside = standing_at(watched, start);
  if (inside.judgement.verdict != Verdict::embedded) return std::nullopt;
  if (standing_at(watched, before).judgement.verdict != Verdict::ok) return std::nullopt;

  // A solver that pushes the box out again hides a shallow overlap from the player. But those of a tween add
  // up.
  double depth = inside.judgement.by;
  if (start.size != before.size) {
    if (memory.grown_in == 0) memory.growth_began = first;
    depth = memory.grown_in += depth;
    first = memory.growth_began;
  }
  const bool is_seen = depth >= std::min(watched.pixel(), 1.0) - watched.settings.tolerance;
  if (!is_seen && !watched.now.is_misplaced()) return std::nullopt;

  Evidence evidence = evidence_of(watched.map, inside, watched.settings);
  evidence.sentence = fmt::format(
      "The last move ended free at {}. Before this one, something else {}, which put it {} px into a wall.",
      brief(before.at), change_words(before, start), brief(inside.judgement.by));
  Symptom symptom{inside.judgement, {.evidence = std::move(evidence)}};
  symptom.ruling.frames = static_cast<std::uint32_t>(std::min(watched.number - first + 1, oldest_evidence));
  // A game need not log its crouching as a resize, and that bug has a cause of its own.
  if (watched.now.is_misplaced() && has_stood_up(watched)) {
    symptom.diagnosis.cause = Cause::stand_up;
  } else {
    memory.put_in = first;
  }
  return symptom;
}

/// A tween may grow the box into a wall by less than the judge's tolerance, which is enough to upset a
/// solver.
std::optional<Symptom> grown_by_a_hair(const Watched& watched) {
  const auto overlaps_wall = [&](const Box& box) {
    return watched.map.any(watched.map.covered(box), flag::wall);
  };
  const Box& before = watched.last->end;
  if (!watched.now.is_misplaced() || !overlaps_wall(watched.now.start) || overlaps_wall(before))
    return std::nullopt;
  return watched.symptom(
      watched.frame.judgement, watched.frame.judgement.direction, watched.number - 1,
      fmt::format("The last move ended free at {}. Before this one, something else changed the "
                  "box's size, which put it just inside a wall.",
                  brief(before.at)));
}

/// The shifts of a knockback go on while the box is in the wall, so its later faults are of the same bug.
std::optional<Symptom> still_in_wall(const Watched& watched, FrameNumber first) {
  if (!watched.now.is_misplaced()) return std::nullopt;
  return watched.symptom(
      watched.frame.judgement, watched.frame.judgement.direction, first,
      "The box is still in the wall that something else has put it into between two moves.");
}

}  // namespace

std::optional<Symptom> check_moved_outside(const Watched& watched, LoopMemory& loop) {
  ShiftMemory& memory = loop.shifts;
  if (watched.last == nullptr) {
    // The screen may be scrolling already, so a shift on the next frame begins no run.
    memory = {.last_shift = HUGE_VAL, .run = {watched.number}, .has_scrolled = memory.has_scrolled};
    return std::nullopt;
  }
  const Vec2 shift = watched.now.start.at - watched.last->end.at;
  const bool is_resized = watched.now.start.size != watched.last->end.size;
  const bool is_shifted = !is_resized && shift != Vec2{} && !is_only_rounding(watched, shift);
  if (is_shifted) {
    note_shift(watched, shift, memory);
  } else {
    memory.last_shift = 0;
  }
  if (!is_resized) memory.grown_in = 0;
  if (!watched.frame.judgement.started_in_wall) {
    std::optional<Symptom> symptom = is_resized ? grown_by_a_hair(watched) : std::nullopt;
    memory.put_in = symptom ? watched.number - 1 : 0;
    return symptom;
  }
  if (is_teleport(watched, shift)) {
    memory.put_in = 0;
    return std::nullopt;
  }
  if (memory.put_in != 0 && watched.last->verdict != Verdict::ok && watched.is_in_wall(watched.last->end))
    return still_in_wall(watched, memory.put_in);
  memory.put_in = 0;
  if (memory.has_scrolled) return std::nullopt;
  if (is_resized) return put_into_wall(watched, watched.number - 1, memory);
  if (!is_shifted || may_be_camera(watched, shift, memory.run)) return std::nullopt;
  // Some games add a wind or a conveyor to the position on purpose, and leave the rest to the solver.
  const bool is_lasting = watched.number - memory.run.began > longest_knockback;
  if (is_lasting && !watched.now.is_misplaced()) return std::nullopt;
  // It takes two more frames to show that the run began there.
  return put_into_wall(watched, std::max<FrameNumber>(memory.run.began, 3) - 2, memory);
}

}  // namespace tilescope
