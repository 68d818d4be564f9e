#include "lint/flaw.hpp"

#include <fmt/format.h>

#include "analysis/problem_output.hpp"
#include "geometry/angles.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

Origin origin_at(const FlawPlace& place, const LintSubject& subject) {
  return place.owner ? subject.origins->origin_of(*place.owner) : subject.origin();
}

std::string label_of(Cause cause, const FlawPlace& place) {
  const std::string size = brief(place.size);
  switch (cause) {
    case Cause::lip:
      return size + " px lip";
    case Cause::missing_shape:
      return "no collision";
    case Cause::wrong_layer:
      return "not in the mask";
    case Cause::invisible_wall:
      return "no art";
    case Cause::tight_gap:
      return size + " px opening";
    case Cause::too_steep:
      return brief(to_tenths(place.size)) + " degrees";
    case Cause::one_way_margin:
      return size + " px margin";
    case Cause::starts_in_wall:
      return "the start";
    case Cause::leak:
      return "a way out";
    default:
      return std::string(name_of(cause));
  }
}

/// `swept`, as near to the game's body as its options go.
Lane lane_for(const LintSubject& subject) {
  Lane lane = reference_lane();
  const LintBody body = subject.body.value_or(LintBody());
  if (body.floating) lane.options.habits.floating = true;
  if (!body.max_angle) return lane;
  const double walk = std::tan(to_radians(std::clamp(*body.max_angle, 1.0, 75.0)));
  Lane walking = builtin_lane(parse_solver("swept:walk=" + brief(walk)).value());
  walking.options = lane.options;
  return walking;
}

}  // namespace

std::string key_of(Cause cause, const Advice& advice) {
  const Origin& at = advice.culprit;
  const Cell cell = at.cell.value_or(Cell{});
  return fmt::format("{}\n{}\n{}\n{}\n{} {}\n{}\n{}", name_of(cause), at.file, at.layer, at.node, cell.x,
                     cell.y, at.tile, advice.property);
}

Cell cell_of(const FlawPlace& place, const Map& map) {
  return per_axis([&](Axis axis) { return Ruler(0, map.layout().tile[axis]).cell_at(place.spot[axis]); });
}

Problem problem_of(const Flaw& flaw, const LintSubject& subject) {
  Problem problem{
      .diagnosis = {.cause = flaw.cause},
      .is_confirmed = flaw.advice.severity == Severity::error,
      .count = {.unit = flaw.counts_cells ? "cell" : "place", .preposition = flaw.counts_cells ? "in" : "at"},
      .advice = flaw.advice};
  Scene level;
  level.map = subject.map;
  level.solids = subject.solids;
  level.lanes.clear();
  for (const FlawPlace& place : flaw.places) {
    problem.count.times += place.cells;
    if (place.size > 0) problem.size = std::max(problem.size.value_or(0), place.size);
    if (place.cells > 0 && problem.occurrences.size() < most_points)
      problem.occurrences.push_back(
          {.scene = level, .spot = place.spot, .origin = origin_at(place, subject)});
  }
  return problem;
}

const FlawPlace& place_of_occurrence(const Flaw& flaw, std::size_t occurrence) {
  for (const FlawPlace& place : flaw.places) {
    if (place.cells > 0 && occurrence-- == 0) return place;
  }
  return flaw.places.front();
}

void merge(Problem& problem, const Problem& more) {
  // A scene of tiles is a level of its own, and also a part of each level that instances it.
  std::set<std::tuple<std::string, std::string, Index, Index>> known;
  const auto is_new = [&](const Occurrence& one) {
    const Origin& at = one.origin;
    return !at.cell || known.emplace(at.file, at.tile, at.cell->x, at.cell->y).second;
  };
  std::ranges::for_each(problem.occurrences, is_new);
  std::vector<Occurrence> added;
  std::ranges::copy_if(more.occurrences, std::back_inserter(added), is_new);
  if (added.empty()) return;
  problem.count.times += more.count.times - (more.occurrences.size() - added.size());
  problem.size = std::max(problem.size, more.size);
  // Points have no level, so they stay those of the first.
  if (problem.points.empty()) problem.points = mapped(problem.occurrences, &Occurrence::spot);
  added.resize(std::min(added.size(), most_points - problem.occurrences.size()));
  std::ranges::move(added, std::back_inserter(problem.occurrences));
}

std::vector<std::string> left_out_sentences(const std::vector<LeftOut>& left_out) {
  std::vector<std::string> sentences;
  std::set<std::string_view> told;
  for (const LeftOut& first : left_out) {
    if (!told.insert(first.reason).second) continue;
    std::vector<std::string> names;
    for (const LeftOut& check : left_out) {
      if (check.reason == first.reason) names.emplace_back(name_of(check.cause));
    }
    sentences.push_back(fmt::format("Left out {}, since {}.", listed_in_words(names), first.reason));
  }
  return sentences;
}

FlawMark mark_of(const Flaw& flaw, const FlawPlace& place, const LintSubject& subject) {
  const Box action = hull(place.area, hull(place.body, placed_at(place.body, place.body.at + place.move)));
  const double tiles_around = flaw.cause == Cause::lip ? 0.25 : 1;
  return {place.area, label_of(flaw.cause, place), flaw.cause,
          grown(action, subject.map->layout().tile * tiles_around)};
}

Scene scene_showing(const Flaw& flaw, const FlawPlace& place, const LintSubject& subject) {
  const Problem problem{.diagnosis = {.cause = flaw.cause}, .advice = flaw.advice};
  Scene scene;
  scene.name = name_of(flaw.cause);
  scene.note = summary_of(problem) + " " + fix_of(problem);
  scene.map = subject.map;
  scene.solids = subject.solids;
  scene.boxes = {{"player", place.body, MoveList{std::vector{place.move}}}};
  scene.lanes.clear();
  add_lane(scene, lane_for(subject));
  return scene;
}

}  // namespace tilescope
