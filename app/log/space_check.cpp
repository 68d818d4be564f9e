#include "log/space_check.hpp"

#include <fmt/format.h>
#include "play/round_corners.hpp"

#include <set>

#include "base/text.hpp"
#include "scene/ranges.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr std::size_t space_samples = 2000;
/// Of the box's size: room for a game's skin or margin.
constexpr double contact_slack = 0.05;
/// A floor or two line up with some wall by chance.
constexpr std::size_t least_faces_met = 4;
constexpr Index farthest_shift_in_tiles = 2;

/// A box that stands on the top row is not.
bool is_off_map(const Box& box, const Map& map) {
  return !overlaps(grown(box, box.size * contact_slack), map.box_of(map.cells()));
}

bool is_bad_start(const Box& box, const Map& map) {
  return is_off_map(box, map) || !is_free(map, shrunk(box, box.size * contact_slack));
}

/// A stop at a shape or a solid need not be on a grid line, and a logged solid fits any coordinates.
bool is_by_shape_or_solid(const Box& box, const LoggedMove& logged, const Map& map) {
  const Solids solids = logged.solids.view();
  return (map.has_shapes() && map.any(map.overlapped(box), flag::unknown)) ||
         std::ranges::any_of(solids, [&](const Solid& solid) { return overlaps(box, solid.moved()); });
}

/// How well a log agrees with a map, when it is read in one way.
struct SpaceFit {
  std::size_t bad_starts = 0;
  std::size_t stops = 0;            ///< Moves that fell short, on each axis.
  std::size_t stops_at_a_face = 0;  ///< Those that ended against a tile.
  std::size_t stops_on_a_floor = 0;
  std::set<std::pair<Direction, Index>> faces{};

  void add_stop(const LoggedMove& logged, Axis axis, const Map& map) {
    const Box end = placed_at(logged.from, *logged.to);
    const Vec2 slack = end.size * contact_slack;
    const double move = logged.tried.value_or(logged.move)[axis];
    const double short_by = logged.from.at[axis] + move - end.at[axis];
    if (short_by * move <= 0 || std::abs(short_by) < std::abs(move) / 10) return;
    if (logged.wanted_size || is_near_arc(map, step_of(logged), end.at) ||
        is_by_shape_or_solid(grown(end, slack), logged, map))
      return;
    ++stops;
    if (is_bad_start(end, map)) return;

    const Direction side = direction_on(axis, move > 0);
    const double edge = move > 0 ? end.end()[axis] : end.at[axis];
    const Index before = map.ruler(axis).cell_at(edge - std::copysign(slack[axis], move));
    const Index beyond = map.ruler(axis).cell_at(edge + std::copysign(slack[axis], move));
    CellRange ahead = map.overlapped(end);
    ahead[axis] = {beyond, beyond};
    if (beyond == before || !map.any(ahead, flag::wall | (side == Direction::down ? flag::one_way : 0)))
      return;
    ++stops_at_a_face;
    if (side == Direction::down) ++stops_on_a_floor;
    faces.emplace(side, beyond);
  }
};

SpaceFit fit_of(const std::vector<LoggedMove>& samples, const GameSpace& space, const Map& map) {
  SpaceFit fit;
  for (const LoggedMove& sample : samples) {
    const LoggedMove logged = in_level_space(sample, space, map);
    if (!logged_problem(logged, map.layout().tile).empty() || is_bad_start(logged.from, map)) {
      ++fit.bad_starts;
    } else if (logged.to && position_problem(*logged.to, map.layout().tile).empty()) {
      for (const Axis axis : axes) fit.add_stop(logged, axis, map);
    }
  }
  return fit;
}

bool is_convincing(const SpaceFit& fit, std::size_t samples) {
  return 20 * fit.bad_starts <= samples && fit.faces.size() >= least_faces_met &&
         3 * fit.stops_at_a_face >= 2 * fit.stops;
}

/// The most stops that are explained if the game has the map a whole number of tiles out of place.
std::size_t stops_met_by_a_shift(const std::vector<LoggedMove>& samples, const GameSpace& space,
                                 const Map& map) {
  std::size_t most = 0;
  for_each_cell(grown(range_of({}), farthest_shift_in_tiles), [&](Cell shift) {
    GameSpace shifted_space = space;
    shifted_space.origin = origin_of(space, map) + (map.box_of(shift).at - map.layout().origin);
    const SpaceFit fit = fit_of(samples, shifted_space, map);
    if (is_convincing(fit, samples.size())) most = std::max(most, fit.stops_at_a_face);
  });
  return most;
}

SpaceAdvice better_coordinates(const std::vector<LoggedMove>& samples, const GameSpace& space,
                               const Map& map) {
  const std::size_t to_beat = stops_met_by_a_shift(samples, space, map);
  // A symmetric room fits upside down too, and then the floors decide.
  const auto rank = [](const SpaceFit& fit) { return std::pair(fit.stops_at_a_face, fit.stops_on_a_floor); };
  SpaceFit best;
  SpaceAdvice advice;
  for (const double scale : {space.scale, map.layout().tile.x}) {
    for (const bool y_up : {false, true}) {
      for (const AnchorInfo& anchor : anchor_infos) {
        const GameSpace tried{anchor.value, y_up, scale, space.origin, true};
        const SpaceFit fit = fit_of(samples, tried, map);
        if (!is_convincing(fit, samples.size()) || fit.stops_at_a_face <= to_beat || rank(fit) <= rank(best))
          continue;
        best = fit;
        advice.fitting = tried;
        advice.words =
            fmt::format(" These fit: --anchor {}{}{}. With them, {} of its stops are against a tile.",
                        anchor.key, y_up ? " --y-up" : "", scale != 1 ? " --scale " + exact(scale) : "",
                        percentage(fit.stops_at_a_face, fit.stops));
      }
    }
  }
  return advice;
}

}  // namespace

void SpaceCheck::add(const LoggedMove& in_game, const LoggedMove& logged, const Map& map) {
  if (in_game.skip) return;
  // A box that has fallen out of the map falls on, which says nothing about the coordinates.
  const bool is_unhindered =
      logged.to && longest(*logged.to - logged.from.at - logged.move) <= default_tolerance(map);
  const bool is_falling = bad_starts_ < starts_ && is_unhindered;
  // Nor does one among logged solids, which may be all the world that there is.
  if ((is_falling || !logged.solids.view().empty()) && is_off_map(logged.from, map)) return;
  ++starts_;
  bad_starts_ += is_bad_start(logged.from, map) ? 1U : 0U;
  if (samples_.size() < space_samples) return samples_.push_back(in_game);
  const auto slot = static_cast<std::size_t>(random_.below(static_cast<std::int64_t>(starts_)));
  if (slot < space_samples) samples_[slot] = in_game;
}

SpaceAdvice SpaceCheck::advice(const GameSpace& space, const Map& map) const {
  if (2 * bad_starts_ <= starts_) return {};
  SpaceAdvice advice = better_coordinates(samples_, space, map);
  advice.words = fmt::format(
      "{} of {} starts are in walls or off the map. Either the game's walls are not where this level has "
      "them, or it logs other coordinates.{}",
      with_commas(bad_starts_), with_commas(starts_), advice.words);
  return advice;
}

}  // namespace tilescope
