// What a lane's results are held to.
#pragma once

#include "play/stepper.hpp"

namespace tilescope {

struct JudgeSettings {
  double tolerance = 0;
  Habits habits{};
  bool audits = false;  ///< What it reports and does over time is checked too: a user's solver, or a log.
  Knows knows = knows_all;
};

/// `declared` is what the lane's solver has said of itself, if it is a user's.
inline JudgeSettings judge_settings_of(const Lane& lane, const Map& map, const Declared& declared = {}) {
  if (!lane.is<Builtin>()) {
    return {tolerance_of(lane, map), habits_of(either(lane.options.habits, declared.habits)), true,
            lane.is<Recording>() ? knows_all : declared.knows};
  }
  const Solver solver = solver_of(lane);
  return {tolerance_of(lane, map), habits_of(either(lane.options.habits, as_given(default_habits(solver)))),
          false, solver.info->knows};
}

/// `history` is that of the box, if the step follows its last one.
inline Ruling rule_on(const JudgeSettings& settings, const Map& map, const Step& step, const Answer& answer,
                      History* history = nullptr) {
  const Doubt doubt =
      doubt_about(settings.knows, map, step, answer.result, settings.tolerance, settings.habits);
  if (doubt != Doubt::none) {
    if (history != nullptr) *history = {};
    return {{Verdict::unjudged}, Direction::down, Misreport::none, 1, doubt};
  }
  if (!settings.audits) return judge(map, step, answer.result, settings.tolerance, settings.habits);
  return audit(map, step, answer.result, answer.report, settings.tolerance, settings.habits, history);
}

/// The nearest box that a game with these habits can hold.
inline Box nearest_box(const Habits& habits, const Box& box) {
  if (habits.numbers == Numbers::doubles) return box;
  const double least_size = subpixels_of(habits) > 0 ? 1 / subpixels_of(habits) : 0;
  return with_size(
      placed_at(box, per_axis([&](Axis axis) { return nearest_number(habits, box.at[axis]); })),
      per_axis([&](Axis axis) { return std::max(nearest_number(habits, box.size[axis]), least_size); }));
}

/// The nearest move that such a game asks for. It is never longer than `move`.
inline Vec2 nearest_move(const Habits& habits, Vec2 move) {
  if (habits.max_move < HUGE_VAL && straight_length(move) > habits.max_move)
    move = move * (habits.max_move / straight_length(move) * (1 - 0x1p-20));
  if (habits.whole_moves) return per_axis([&](Axis axis) { return std::trunc(move[axis]) + 0.0; });
  if (habits.numbers != Numbers::fixed) return move;
  // A game in fixed point has its speeds in fixed point too.
  return per_axis([&](Axis axis) {
    const double nearest = nearest_number(habits, move[axis]);
    if (std::abs(nearest) <= std::abs(move[axis])) return nearest;
    return nearest_number(habits, nearest - std::copysign(1.0 / habits.subpixels, nearest));
  });
}

}  // namespace tilescope
