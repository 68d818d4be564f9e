// Moving the box straight at one flat face, with only what lies in that face's line left.
#include "analysis/experiments/reproduction.hpp"

namespace tilescope {
namespace {

/// With only the owners that have a face in the same line, and the box flush with it and at rest.
Experiment flush_with(const Experiment& experiment, const Clues& clues, const Surface& face) {
  const Direction side = opposite(main_direction(face.normal));
  const Axis axis = axis_of(side);
  const Box& end = clues.end;
  std::vector<Surface> others = owners_of(experiment);
  std::erase_if(others, [&](const Surface& one) {
    return std::abs(gap_to(end, side, one.owner) - clues.gap(end, face)) <= clues.tolerance;
  });
  const bool is_in_front = intersection(end, face.owner).size[other(axis)] > 0;
  Vec2 start = is_in_front ? end.at : experiment.box().at;
  start[axis] = face.ends[0][axis] - (is_positive(side) ? end.size[axis] : 0);
  return with_step(without_owners(experiment, others), start, {});
}

std::optional<HeadOnStops> stops_head_on(ExperimentRunner& runner, const Experiment& experiment,
                                         const Clues& clues) {
  const Evidence& evidence = clues.evidence;
  const double pixel = pixel_of(experiment.tile());
  const bool is_embedded = clues.verdict == Verdict::embedded;
  const bool is_thrown_in = is_embedded && clues.push_direction && longest(clues.correction) > pixel;
  if (clues.verdict == Verdict::tunneled || is_thrown_in) return std::nullopt;
  const double depth = is_embedded ? -evidence.gap.value_or(0) : 0;
  const std::optional<Contact> face =
      clues.nearest(clues.end, {evidence.side, -depth - clues.tolerance, evidence.lost + 4 * pixel});
  if (!face || !face->is_flat()) return std::nullopt;

  const Experiment flush = flush_with(experiment, clues, face->surface);
  const Vec2 forward = unit_vector(evidence.side);
  const double base = std::clamp(face->gap, 0.0, 4 * pixel);
  std::vector<Query> queries;
  // They start both from afar and from near, with fractions and without.
  for (const auto& [pixels, past] :
       {std::pair{1.3, 0.9}, {2.0, 1.0}, {2.6, 1.7}, {3.0, 2.0}, {3.45, 0.6}, {1.85, 2.3}}) {
    const double distance = base + pixels * pixel;
    const double move = distance + past * pixel + std::min(depth, 4 * pixel);
    queries.push_back(with_step(flush, flush.box().at - forward * distance, forward * move).query);
  }
  HeadOnStops stops{*face};
  for (const Frame& frame : runner.run_all(flush.map, queries)) {
    const double miss = (frame.end().at - frame.target().at)[evidence.axis()];
    if (!is_wrong(frame) || std::abs(miss) <= clues.tolerance) continue;
    if (longest(displacement(frame)) <= clues.tolerance) {
      ++stops.cancelled;
    } else {
      stops.gaps.push_back(clues.gap(frame.end(), face->surface));
    }
  }
  std::ranges::sort(stops.gaps);
  stops.are_all_cancelled = stops.cancelled == queries.size();
  return stops;
}

}  // namespace

const std::optional<HeadOnStops>& Reproduction::head_on() const {
  if (!known_stops) known_stops.emplace(is_plain() ? stops_head_on(runner, experiment, clues) : std::nullopt);
  return *known_stops;
}

std::optional<double> unrest_against(ExperimentRunner& runner, const Experiment& experiment,
                                     const Clues& clues, const Surface& face) {
  const double pixel = pixel_of(experiment.tile());
  const double press = std::clamp(std::abs(dot(experiment.move(), face.normal)), pixel / 4, 2 * pixel);
  const std::vector moves(3, Vec2{} - face.normal * press);
  for (const Frame& frame : runner.run_in_turn(flush_with(experiment, clues, face), moves)) {
    const double change = std::abs(dot(displacement(frame), face.normal));
    // A box that goes right in, or is thrown far, has another flaw than jitter.
    if (clues.gap(frame.end(), face) < -press / 2 || change > 4 * press + 2 * pixel) return std::nullopt;
    if (change > std::max(clues.settings.habits.skin, 0x1p-14 * pixel)) return change;
  }
  return std::nullopt;
}

}  // namespace tilescope
