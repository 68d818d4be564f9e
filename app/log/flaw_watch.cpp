#include "log/flaw_watch.hpp"

#include "analysis/problem_output.hpp"
#include "geometry/angles.hpp"
#include "levels/vocabulary.hpp"
#include "lint/lint.hpp"

namespace tilescope {
namespace {

/// A body that changes its size on every frame must not have the level checked on every frame.
constexpr std::size_t most_bodies = 4;

/// The log knows the body better than the level does. Its frames show what it steps over.
LintSubject with_logged_body(LintSubject subject, const Box& box, const JudgeSettings& settings,
                             Engine engine) {
  LintBody body = subject.body.value_or(LintBody());
  body.box = placed_at(box, {});
  body.is_known = true;
  body.is_rigid = false;
  body.floating = body.floating || settings.habits.floating;
  if (engine == Engine::godot) {
    // The kit gives three times the engine's margin as the skin.
    body.margin = std::min(settings.tolerance, settings.habits.skin / 3);
    body.max_angle = to_tenths(slope_degrees(settings.habits.walk));
  }
  subject.body = body;
  return subject;
}

/// The verdict that fits best, if the frame runs into the flaw.
std::optional<Ruling> ruling_on(const FlawPlace& place, const Frame& frame, const JudgeSettings& settings) {
  const Box start = frame.start();
  const Box end = frame.end();
  const Vec2 lost = frame.target().at - end.at;
  const double slack = settings.tolerance + settings.habits.skin;
  const Direction way = main_direction(place.move);
  const Axis axis = axis_of(way);
  if (place.encounter == Encounter::entered) {
    const Box inner = grown(place.area, place.area.size / -8);
    if (!overlaps(inner, end)) return std::nullopt;
    return Ruling{{Verdict::tunneled, intersection(place.area, end).size[axis]}, way};
  }
  if (place.encounter == Encounter::lifted) {
    const double rise = std::min(start.at.y, frame.target().at.y) - end.at.y;
    const bool pops =
        rise > 2 + slack && start.end().y <= place.area.end().y + slack && overlaps(start, place.area);
    return pops ? std::optional(Ruling{{Verdict::ejected, rise}, Direction::up}) : std::nullopt;
  }
  const double move = frame.query.step.move[axis];
  const bool is_ahead = (place.area.center() - end.center())[axis] * move > 0;
  if (!is_ahead || lost[axis] * move < move * move / 2 || std::abs(lost[axis]) <= slack ||
      !touches(grown(bounds_of(end), {slack, slack}), bounds_of(place.area)))
    return std::nullopt;
  return Ruling{{Verdict::snagged, std::abs(lost[axis])}, direction_on(axis, move > 0)};
}

}  // namespace

/// It is the first box, until one comes that is named like a player.
bool FlawWatch::is_player(const std::string& box) {
  if (box == player_) return true;
  if (!player_.empty() && (spawn_rank(player_) > bare_spawn_rank || spawn_rank(box) <= bare_spawn_rank))
    return false;
  player_ = box;
  checked_.clear();
  return true;
}

std::vector<Flaw> flaws_of(const PlayedLevel& level, const MapRef& map, const SceneSolids& solids,
                           const Box& start, const JudgeSettings& settings) {
  std::vector<Flaw> flaws;
  if (level.file) flaws = lint(with_logged_body(*level.file, start, settings, level.engine)).flaws;
  if (level.file && !level.has_own_map) return flaws;
  const LintSubject logged{.map = map, .solids = solids, .origins = level.origins, .start = start};
  for (Flaw& flaw : lint(with_logged_body(logged, start, settings, level.engine)).flaws) {
    // A log's first move may be anywhere, and its map has no exits.
    if (flaw.cause != Cause::starts_in_wall && flaw.cause != Cause::leak) flaws.push_back(std::move(flaw));
  }
  return flaws;
}

/// A body may be slowed by a lip and still get over it, as over a tilted plank's end.
std::shared_ptr<const Symptom> FlawWatch::follow_snag(const Frame& step, const JudgeSettings& settings) {
  constexpr int least_frames_held = 2;
  Snag& snag = snag_.value();
  const Vec2 way = unit_vector(snag.symptom->ruling.direction);
  const double asked = dot(step.query.step.move, way);
  const double slack = settings.tolerance + settings.habits.skin;
  if (asked <= 0 || longest(step.end().at - snag.at) > slack ||
      dot(step.end().at - step.start().at, way) > asked / 4) {
    snag_.reset();
    return nullptr;
  }
  snag.frames = std::min(snag.frames + 1, least_frames_held);
  return snag.frames == least_frames_held ? snag.symptom : nullptr;
}

std::shared_ptr<const Symptom> FlawWatch::add(const PlayedLevelRef& level, const MapRef& map,
                                              const SceneSolids& solids, const std::string& box,
                                              const Frame& frame, const JudgeSettings& settings) {
  if (!level || !is_player(box)) return nullptr;
  if (level != level_) checked_.clear();
  level_ = level;
  const Frame& step = frame.last();
  const Box body = placed_at(step.start(), {});
  const auto is_for_body = [&](const Checked& one) {
    return one.body == body && one.floating == settings.habits.floating;
  };
  auto checked = std::ranges::find_if(checked_, is_for_body);
  if (checked == checked_.end()) {
    if (checked_.size() == most_bodies) return nullptr;
    checked = checked_.insert(checked_.end(), {body, settings.habits.floating});
    for (const Flaw& flaw : flaws_of(*level, map, solids, step.start(), settings)) {
      // A seam shows as a fault of the move.
      if (flaw.advice.severity != Severity::error && (!watches_notes_ || flaw.cause == Cause::seam)) continue;
      // A body that does not slide is stopped by any face, so no lip is to blame.
      if (flaw.cause == Cause::lip && settings.habits.floating && settings.habits.min_slide_angle >= 90)
        continue;
      const auto advice = std::make_shared<const Advice>(flaw.advice);
      for (const FlawPlace& place : flaw.places) checked->places.push_back({place, flaw.cause, advice});
    }
    std::stable_partition(checked->places.begin(), checked->places.end(),
                          [](const WatchedPlace& one) { return one.advice->severity == Severity::error; });
    checked->areas = mapped(checked->places, [](const WatchedPlace& one) {
      return SceneSolid{"", one.place.area};
    });
  }
  if (checked->places.empty()) return nullptr;
  if (auto held = snag_ ? follow_snag(step, settings) : nullptr; held || snag_) return held;
  const Box reach = grown(hull(step.start(), step.end()), map->layout().tile / 4);
  // A tall player may always be in two flawed tiles at once, and then they take turns.
  const auto rank = [](const WatchedPlace& one) {
    return std::pair(one.advice->severity != Severity::error, one.times);
  };
  WatchedPlace* met = nullptr;
  Ruling ruling;
  for (const Solid& near : checked->areas.in(*map, reach, 0)) {
    WatchedPlace& watched = checked->places[near.id];
    const std::optional<Ruling> found = ruling_on(watched.place, step, settings);
    if (!found ||
        (met != nullptr && (rank(*met) <= rank(watched) || watched.place.encounter != Encounter::entered)))
      continue;
    met = &watched;
    ruling = *found;
  }
  if (met == nullptr) return nullptr;
  ++met->times;
  const Evidence evidence{.side = ruling.direction, .sentence = capitalised(met->advice->summary)};
  auto symptom = std::make_shared<const Symptom>(Symptom{ruling, {met->cause, evidence}, met->advice});
  if (met->cause != Cause::lip) return symptom;
  snag_ = {std::move(symptom), step.end().at};
  return nullptr;
}

}  // namespace tilescope
