#include "explore/run_watch.hpp"

#include <utility>

#include "base/lists.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

/// A game may crouch before it jumps, or rest after it has landed.
constexpr int frames_to_jump = 8;
constexpr std::size_t least_jumps_compared = 5;

std::shared_ptr<const Symptom> refused_jump(const JudgedMove& move) {
  const Advice advice{
      .engine = move.segment->engine,
      .symptom = "does not jump while it pushes against a wall, though it does in the open",
      .fix = "Let the jump test only that the player is on the floor, and not that it touches nothing else.",
      .culprit = move.origin ? *move.origin : Origin(),
      .property = "is_on_floor",
      .shows_in_moves = true};
  const Evidence evidence{.side = Direction::up,
                          .sentence = "The jump key went down while it stood, with room above it."};
  return std::make_shared<const Symptom>(Symptom{{{Verdict::snagged, 1}, Direction::up},
                                                 {Cause::lost_jump, evidence},
                                                 std::make_shared<const Advice>(advice)});
}

}  // namespace

void RunWatch::begin_run(const KeyPlan& plan) {
  presses_.clear();
  bool was_down = false;
  for (std::int64_t frame = 0; const PlanStep& step : plan) {
    const bool is_down = is_one_of(jump_, step.keys);
    if (is_down && !was_down && step.keys.size() <= 2) presses_.insert(frame);
    was_down = is_down;
    frame += step.frames;
  }
}

/// A box that the game has just spawned or teleported may take some frames to find its place.
bool RunWatch::is_settling(const JudgedMove& move) {
  constexpr int moves_to_settle = 6;
  constexpr double tiles_of_teleport = 6;
  Trail& trail = trails_[move.box];
  const double jump = longest(move.frame.start().at - trail.end) / longest(move.segment->map->layout().tile);
  const bool is_new = trail.level != move.segment->played || jump > tiles_of_teleport;
  trail = {move.frame.end().at, move.segment->played,
           is_new ? 0 : std::min(trail.moves + 1, moves_to_settle)};
  return trail.moves < moves_to_settle;
}

bool RunWatch::is_jump_refused_at_wall(const JudgedMove& move) {
  const Map& map = *move.segment->map;
  const Box box = move.frame.end();
  const Vec2 asked = move.logged.move;
  const Vec2 gone = box.at - move.frame.start().at;
  const double slack = move.settings.tolerance + move.settings.habits.skin;
  const auto fits = [&](double lower) {
    return is_free(map, shrunk(placed_at(box, box.at + Vec2{0, lower}), {slack, 0}));
  };
  if (std::exchange(last_frame_, move.game_frame()) + 1 != move.game_frame()) {
    frames_standing_ = 0;
    pressed_.reset();
  }
  if (!pressed_ && frames_standing_ == frames_to_jump && presses_.contains(last_frame_) &&
      fits(box.size.y / -2)) {
    pressed_ = last_frame_;
    is_at_wall_ = asked.x != 0 && std::abs(gone.x) < std::abs(asked.x) / 2;
  }
  const bool stands = asked.y >= 0 && std::abs(gone.y) <= slack && !fits(1 + slack);
  frames_standing_ = stands ? std::min(frames_standing_ + 1, frames_to_jump) : 0;
  if (!pressed_ || (stands && last_frame_ - *pressed_ < frames_to_jump)) return false;
  pressed_.reset();
  JumpCount& count = is_at_wall_ ? at_walls_ : in_the_open_;
  if (stands || asked.y < 0) ++(stands ? count.refused : count.made);
  const bool is_proven = in_the_open_.made >= least_jumps_compared + 4 * in_the_open_.refused &&
                         at_walls_.refused >= least_jumps_compared + 4 * at_walls_.made;
  return stands && is_at_wall_ && (is_proven || proof_ == Proof::is_known);
}

std::shared_ptr<const Symptom> RunWatch::symptom_of(const JudgedMove& move) {
  if (is_settling(move) && move.symptom && !move.symptom->flaw) return nullptr;
  const bool is_refused = !jump_.empty() && is_jump_refused_at_wall(move);
  return is_refused && !move.symptom && move.frame.judgement.verdict == Verdict::ok ? refused_jump(move)
                                                                                    : move.symptom;
}

}  // namespace tilescope
