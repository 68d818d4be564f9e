#include "log/problems/sample.hpp"

#include <bit>

#include "analysis/problem_case.hpp"
#include "base/lists.hpp"
#include "base/points.hpp"
#include "base/text.hpp"
#include "play/round_corners.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_actors = 8;
constexpr std::size_t moves_in_reservoir = 24;
/// A log that has more groups than this has no handful of causes to find.
constexpr std::size_t most_groups_sampled = 400;
constexpr std::size_t most_sampled_map_bytes = std::size_t{24} << 20U;
/// Frames that lie closer together than this are one moment.
constexpr std::uint64_t frames_in_moment = 10;

bool is_wall_or_floor(const Map& map, Vec2 point) {
  return (map.flags(map.cell_at(point)) & (flag::wall | flag::one_way)) != 0;
}

/// Whether the face that stopped that side of the box lies against both of its corners.
bool is_fully_against(const Map& map, const Box& box, Direction side) {
  const Box beyond =
      grown(Box{box.at + unit_vector(side) * (box.size[axis_of(side)] / 4), box.size}, box.size / -8);
  const Axis across = other(axis_of(side));
  const double line = (is_positive(side) ? beyond.end() : beyond.at)[axis_of(side)];
  return is_wall_or_floor(map, oriented(across, box.at[across] + box.size[across] / 64, line)) &&
         is_wall_or_floor(map, oriented(across, box.end()[across] - box.size[across] / 64, line));
}

Box reach_of(const Map& map, const Frame& frame) {
  return grown(hull(hull(frame.start(), frame.target()), frame.end()), map.layout().tile / 4);
}

/// A game may log all of its platforms with each move. One that is far away has no part in it.
bool is_own_move(const Map& map, const Frame& frame) {
  return frame.kind() == StepKind::move ||
         (frame.kind() == StepKind::mixed && !has_mover_in(frame.query.step.solids, reach_of(map, frame)));
}

void count_arrivals(const JudgedMove& move, Actor& actor) {
  const Vec2 lost = move.frame.target().at - move.frame.end().at;
  for (const Axis axis : axes) {
    if (std::min(std::abs(lost[axis]), std::abs(displacement(move.frame)[axis])) > move.settings.tolerance)
      ++actor.arrivals[static_cast<std::size_t>(direction_on(axis, lost[axis] > 0))];
  }
}

/// The kind of a right move. The rare kinds, such as a landing on a ledge, tell most about the code.
unsigned kind_of_right_move(const JudgedMove& move) {
  const Map& map = *move.segment->map;
  const Frame& frame = move.frame;
  const Vec2 lost = frame.target().at - frame.end().at;
  const Vec2 tile = map.layout().tile;
  Sides stopped = 0;
  bool arrives = false;
  bool is_at_end_of_face = false;
  for (const Axis axis : axes) {
    if (std::abs(lost[axis]) <= move.settings.tolerance) continue;
    const Direction side = direction_on(axis, lost[axis] > 0);
    stopped |= bit(side);
    is_at_end_of_face = is_at_end_of_face || !is_fully_against(map, frame.end(), side);
    arrives = arrives || std::abs(displacement(frame)[axis]) > move.settings.tolerance;
  }
  const Box way = hull(frame.start(), frame.target());
  const auto meets = [&](const Box& area, unsigned flags) { return map.any(map.covered(area), flags); };
  const bool is_near = stopped == 0 && meets(grown(way, tile / 4), flag::wall);
  const bool cuts_corner = is_near && meets(way, flag::wall);
  const bool is_fast = longest(frame.query.step.move) > std::min(tile.x, tile.y) / 4;
  // A seam can catch a box only on the frame on which it crosses one, and often only in one direction.
  const CellRange before = map.covered(frame.start());
  const CellRange after = map.covered(frame.end());
  const bool slides = stopped != 0 && !arrives;
  const bool crosses_far = slides && (after.x.last > before.x.last || after.y.last > before.y.last);
  const bool crosses_near = slides && (after.x.first < before.x.first || after.y.first < before.y.first);
  const bool is_outside = !lies_inside(map, after);
  unsigned kind = stopped;
  for (const bool trait : {crosses_far, crosses_near, is_outside, arrives, is_at_end_of_face || cuts_corner,
                           is_near, is_fast, meets(way, flag::one_way)})
    kind = 2 * kind + (trait ? 1 : 0);
  return kind;
}

std::optional<double> time_step_of(const LoggedMove& logged) {
  for (const GameValue& value : values_of(logged)) {
    if (is_one_of(simplified(value.name), {"dt", "delta", "deltatime", "timestep"})) return value.number;
  }
  return std::nullopt;
}

}  // namespace

bool is_among_whole_tiles(const Map& map, const Frame& frame) {
  if (!is_own_move(map, frame) || frame.judgement.verdict == Verdict::invalid) return false;
  const Box near = reach_of(map, frame);
  const auto is_near = [&](const Solid& solid) { return overlaps(solid.box, near); };
  return !(map.has_unknown() && map.any(map.overlapped(near), flag::unknown)) &&
         std::ranges::none_of(frame.query.step.solids, is_near) &&
         !is_near_arc(map, frame.query.step, frame.end().at);
}

LogSample::BoxTrail& LogSample::trail_of(const std::string& box) {
  return remembered(trails_, box, [&] {
    if (actors_.size() < most_actors) actors_.emplace_back();
    return BoxTrail{actors_.size() - 1};
  });
}

/// A game that changes cells has many versions of its map, and holding them all would cost too much.
MapRef LogSample::map_to_keep(const JudgedMove& move) {
  const MapRef& map = move.segment->map;
  if (last_map_.lock() == map) return map;
  if (map_bytes_ + bytes_of(*map) > most_sampled_map_bytes && map_bytes_ > 0)
    return cropped_around(*map, {move.logged}, 4);
  map_bytes_ += bytes_of(*map);
  last_map_ = map;
  return map;
}

void LogSample::offer(Reservoir& reservoir, const JudgedMove& move, const SharedText& state,
                      const BoxTrail& trail) {
  const Step& step = move.frame.query.step;
  if (reservoir.offered > 0 && step.box == reservoir.last_start && step.move == reservoir.last_move) return;
  reservoir.last_start = step.box;
  reservoir.last_move = step.move;
  const std::uint64_t slot =
      reservoir.offered++ < moves_in_reservoir ? reservoir.moves.size() : random_.bits() % reservoir.offered;
  if (slot >= moves_in_reservoir) return;
  SampledMove kept{map_to_keep(move),         move.frame,         move.settings, move.serial,
                   time_step_of(move.logged), trail.last_moves[1]};
  kept.frame.query.state = state;
  if (move.frame.kind() == StepKind::mixed && is_among_whole_tiles(*kept.map, move.frame))
    kept.frame.query.step.solids = {};
  if (move.symptom) kept.frame.judgement = move.symptom->ruling;
  if (slot == reservoir.moves.size()) return reservoir.moves.push_back(std::move(kept));
  reservoir.moves[static_cast<std::size_t>(slot)] = std::move(kept);
}

std::size_t LogSample::add_fault(const JudgedMove& move, const SharedText& state, BoxTrail& trail) {
  const Map& map = *move.segment->map;
  const auto& [ruling, diagnosis, flaw] = *move.symptom;
  const FaultTraits traits{trail.actor,
                           diagnosis.cause,
                           ruling.verdict,
                           diagnosis.evidence.side,
                           ruling.by < 1,
                           ruling.started_in_wall,
                           is_among_whole_tiles(map, move.frame),
                           is_thrown(move.frame),
                           flaw ? key_of(diagnosis.cause, *flaw) : ""};
  const std::size_t number = remembered(group_numbers_, traits, [&] {
    groups_.push_back({.traits = traits, .flaw = move.symptom->flaw, .source = source_of(move.logged)});
    return groups_.size() - 1;
  });
  LoggedFaults& group = groups_[number];
  if (trail.group != number || trail.moves_since_fault > frames_in_moment) {
    ++group.episodes;
    trail.frames_in_episode = 0;
  }
  // A box that is stuck has the same fault for minutes, which would crowd out all the others.
  const std::uint64_t frame = trail.frames_in_episode++;
  if (number < most_groups_sampled && (frame < 3 || std::has_single_bit(frame)))
    offer(group.sample, move, state, trail);
  return number;
}

/// Notes what only a move's neighbours in time show.
void LogSample::follow(const JudgedMove& move, BoxTrail& trail) {
  const Vec2 asked = move.frame.query.step.move;
  for (const Axis axis : axes) {
    const auto speed = [&](Vec2 earlier) { return earlier[axis] * (asked[axis] > 0 ? 1 : -1); };
    double& usual =
        actors_[trail.actor].usual_speed[static_cast<std::size_t>(direction_on(axis, asked[axis] > 0))];
    usual = std::max(usual, std::min({speed(asked), speed(trail.last_moves[0]), speed(trail.last_moves[1])}));
  }
  if (trail.group && trail.moves_since_fault == 0) {
    std::vector<SampledMove>& kept = groups_[*trail.group].sample.moves;
    const auto fault = std::ranges::find(kept, trail.last_serial, &SampledMove::serial);
    if (fault != kept.end() && fault->frame.end() == move.frame.start()) fault->move_after = asked;
  }
  trail.last_serial = move.serial;
  trail.last_moves = {asked, trail.last_moves[0]};
}

std::optional<std::size_t> LogSample::add(const JudgedMove& move, const SharedText& state) {
  BoxTrail& trail = trail_of(move.box);
  Actor& actor = actors_[trail.actor];
  const Frame& frame = move.frame;
  engine_ = move.segment->engine;
  if (actor.origin != move.origin) actor.origin = move.origin;
  if (actor.code != move.code) actor.code = move.code;
  if (trail.actor + 1 < most_actors) actor.scrolling.add(move);
  if (frame.judgement.verdict == Verdict::unjudged) return std::nullopt;
  ++moves_judged_;
  follow(move, trail);

  if (!move.symptom) {
    ++trail.moves_since_fault;
    lines_.add(move, std::nullopt);
    if (frame.judgement.started_in_wall || !is_own_move(*move.segment->map, frame)) return std::nullopt;
    count_arrivals(move, actor);
    if (is_among_whole_tiles(*move.segment->map, frame))
      offer(actor.right_moves[kind_of_right_move(move)], move, state, trail);
    return std::nullopt;
  }
  if (!move.stays_in_wall || !trail.group || frame.judgement.verdict == Verdict::invalid) {
    trail.group = add_fault(move, state, trail);
    lines_.add(move, trail.group);
  }
  trail.moves_since_fault = 0;
  return trail.group;
}

Moves right_moves_of(const Actor& actor) {
  Moves moves;
  for (const auto& [kind, reservoir] : actor.right_moves) {
    for (const SampledMove& move : reservoir.moves) moves.push_back(&move);
  }
  return moves;
}

Moves faults_of(const LogSample& sample, std::span<const std::size_t> groups) {
  Moves moves;
  for (std::size_t index = 0; index < moves_in_reservoir; ++index) {
    for (const std::size_t group : groups) {
      const std::vector<SampledMove>& kept = sample.groups()[group].sample.moves;
      if (index < kept.size()) moves.push_back(&kept[index]);
    }
  }
  return moves;
}

std::size_t moments_in(const Moves& moves) {
  std::vector<std::uint64_t> serials = mapped(moves, &SampledMove::serial);
  std::ranges::sort(serials);
  std::size_t count = 0;
  for (std::size_t index = 0; index < serials.size(); ++index)
    count += index == 0 || serials[index] > serials[index - 1] + frames_in_moment ? 1U : 0U;
  return count;
}

}  // namespace tilescope
