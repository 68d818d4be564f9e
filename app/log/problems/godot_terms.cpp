// In a Godot game the engine collides, so a cause lies in a node's property or in the few lines that set it.
#include <fmt/format.h>

#include "base/text.hpp"
#include "log/problems/finding.hpp"

namespace tilescope {
namespace {

void advise_snap(const LogSample& sample, const Actor& actor, Finding& finding) {
  const auto speed = [&](Direction way) { return actor.usual_speed[static_cast<std::size_t>(way)]; };
  const double top_speed = std::max(speed(Direction::left), speed(Direction::right));
  double drop = 0;
  double snap = 0;
  double highest = 0;
  for (const SampledMove* move : faults_of(sample, finding.groups)) {
    const Habits& habits = move->settings.habits;
    const double gap = move->frame.judgement.by + habits.skin;
    const double gradient = std::min(gap / std::abs(move->frame.query.step.move.x), habits.walk);
    drop = std::max({drop, gap, gradient * top_speed + habits.skin});
    snap = habits.step;
    highest = std::max(highest, move->frame.judgement.by);
  }
  finding.advice = snap_advice(*actor.origin, drop, snap);
  finding.is_confirmed = true;
  constexpr double least_hop_seen = 1.5;
  const bool is_rare = faults_of(sample, finding.groups).size() < least_moments;
  if (highest < least_hop_seen || is_rare) finding.advice.severity = Severity::note;
}

}  // namespace

void put_in_godots_terms(const LogSample& sample, Finding& finding) {
  const LoggedFaults& first = sample.groups()[finding.groups.front()];
  const Actor& actor = sample.actors()[first.traits.actor];
  if (actor.origin && finding.cause == Cause::hop) advise_snap(sample, actor, finding);
  if (actor.origin && finding.cause == Cause::lost_jump && !first.flaw) {
    finding.advice.culprit = *actor.origin;
    finding.advice.property = "velocity";
    finding.advice.shows_in_moves = true;
    finding.advice.fix = fmt::format(
        "Do not set velocity.y of {} to 0 on the floor: is_on_floor() stays true until the next "
        "move_and_slide(). Or set the jump after that line, and before the move.",
        actor.origin->node);
  }
  if (actor.origin && finding.cause == Cause::kept_velocity) {
    finding.advice.shows_in_moves = true;
    finding.advice.fix = fmt::format(
        "Clear an upward speed when is_on_ceiling() is true, and a downward one when is_on_floor() is. Or go "
        "on from the velocity that the move leaves in {}, and not from a copy of your own.",
        actor.origin->node);
  }
  if (actor.code && first.source && !is_about_level(finding.advice))
    finding.advice.lines = godot_lines(*actor.code, *first.source, first.traits.side, finding);
}

}  // namespace tilescope
