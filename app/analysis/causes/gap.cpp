#include "analysis/causes/rule.hpp"
#include "analysis/experiments/traced_step.hpp"
#include "analysis/habits/measure_habits.hpp"

namespace tilescope::causes::gap {

/// Whether the judge would let the frame pass, were that skin declared.
bool is_excused_by(const Clues& clues, double skin) {
  const Frame& frame = clues.frame;
  if (clues.verdict == Verdict::restless) return frame.judgement.by <= skin;
  // A skin does not break a promise, though a thicker one might hide that.
  if (clues.verdict == Verdict::slid || clues.verdict == Verdict::hopped) return false;
  // These faults take several frames, so the judge would pass one frame of them with any skin.
  if (clues.verdict == Verdict::drifted || frame.judgement.sunk > 0) return false;
  JudgeSettings with_skin = clues.settings;
  with_skin.habits.skin = skin;
  const Answer answer{.result = frame.result,
                      .report = clues.verdict == Verdict::misreported ? frame.report : Report()};
  return rule_on(with_skin, clues.map, frame.query.step, answer).verdict == Verdict::ok;
}

std::string skin_cure(double skin) {
  return fmt::format("the habit skin={} is given", brief(skin));
}

Fit by_geometry(const Clues& clues) {
  const std::optional<double> usual = clues.profile.fixed_gap[static_cast<std::size_t>(clues.evidence.side)];
  const std::string because =
      usual ? fmt::format("Stops on that side of the box usually end {} px from the face.", brief(*usual))
            : "";
  const double skin = clues.profile.habits.skin.value_or(0);
  if (skin > clues.settings.habits.skin && is_excused_by(clues, skin))
    return Conclusion{.because = because, .cure = skin_cure(skin)};
  const double apart = clues.evidence.gap.value_or(0);
  if (!usual || apart <= 0 || !is_stop_or_push(clues.verdict) || !clues.is_own_move) return std::nullopt;
  // A thin skin varies by as much as it is thick.
  const double slack = std::min(*usual, pixel_of(clues.map.layout().tile) / 8);
  return fits_if(std::abs(apart - *usual) <= slack && !clues.is_whole_pixel_miss(), because);
}

Fit by_skin(const Reproduction& repro) {
  const Clues& clues = repro.whole_clues;
  const double thickest = thickest_skin_tiles * 16 * pixel_of(repro.whole.tile());
  if (!clues.settings.audits || !is_excused_by(clues, thickest)) return std::nullopt;
  const std::optional<double> skin = measure_skin(repro.runner, repro.scale(), longest(clues.move));
  // A measured skin is rounded up, so one that is close to the given one says nothing new.
  if (!skin || *skin <= 1.5 * clues.settings.habits.skin || !is_excused_by(clues, *skin)) return std::nullopt;
  return Conclusion{.because = "It keeps about as clear of faces on every side, which looks like a habit.",
                    .cure = skin_cure(*skin),
                    .is_complete = true};
}

/// A wrong tile size or a dropped fraction can leave one gap at this face too, but not the same one for a box
/// of whole pixels at a plain block elsewhere.
bool is_same_at_a_block(const Reproduction& repro, Direction side, double apart) {
  const Vec2 tile = repro.experiment.tile();
  const double pixel = pixel_of(tile);
  if (apart > tile[axis_of(side)] / 2) return false;
  const Vec2 size = nearest_box({.numbers = Numbers::whole}, repro.experiment.box()).size;
  const double distance = std::ceil(std::abs(apart) + 2 * pixel);
  const Approach approach{.side = side, .distance = distance, .move = 2 * distance};
  const Arrival arrival = approach_block(repro.runner, {tile, size}, Tile::solid, {approach}).front();
  return std::abs(arrival.gap - apart) <= std::min(pixel / 4, std::abs(apart) * 0.75);
}

/// For a gap of a few pixels at most, which moves at the fault's own face show.
Fit by_head_on_stops(const Reproduction& repro) {
  const std::optional<HeadOnStops>& stops = repro.head_on();
  if (!stops || stops->gaps.size() < 3) return std::nullopt;
  const double pixel = pixel_of(repro.experiment.tile());
  const double least = stops->gaps.front();
  const double most = stops->gaps.back();
  const bool is_fixed = most - least <= std::min(pixel / 8, std::abs(most));
  const bool is_near_face = least > 0 || (repro.clues.verdict == Verdict::embedded && least > -4 * pixel);
  const Direction side = repro.clues.evidence.side;
  if (!is_fixed || !is_near_face || !is_same_at_a_block(repro, side, most)) return std::nullopt;
  return blame(stops->face.surface, "From any distance, its {} side stops {} px {} that face.",
               side_name(side), brief(std::abs(most)), most > 0 ? "before" : "past");
}

std::string_view size_name(Axis axis) {
  return axis == Axis::x ? "width" : "height";
}

/// The gap at a plain block. A solver that takes the box's width for its height, or leaves its size out,
/// meets the block sooner or later than the box does. So it is given room for that.
std::optional<double> gap_at_a_block(ExperimentRunner& runner, const ProbeScale& scale, Direction side) {
  if (const std::optional<double> apart = fixed_gap_at_a_block(runner, scale, side)) return apart;
  for (const double size_taken : {scale.size[other(axis_of(side))], 0.0}) {
    const double excess = size_taken - scale.size[axis_of(side)];
    const std::optional<double> apart =
        fixed_gap_at_a_block(runner, scale, side, std::max(excess, 0.0), std::max(-excess, 0.0));
    if (apart && std::abs(*apart - excess) <= runner.tolerance()) return apart;
  }
  return std::nullopt;
}

/// What the gap is made of. That is found by changing the box's size, since 16 px may be a tile or a box.
std::string origin_of_gap(ExperimentRunner& runner, const ProbeScale& scale, Direction side, double apart) {
  const Axis axis = axis_of(side);
  const double near = pixel_of(scale.tile) / 8;
  const auto follows_size_on = [&](Axis changed) {
    const ProbeScale larger{scale.tile, scale.size + oriented(changed, 2.0, 0.0)};
    const std::optional<double> other_gap = gap_at_a_block(runner, larger, side);
    return other_gap && std::abs(*other_gap - apart) > near;
  };
  if (follows_size_on(other(axis)))
    return fmt::format("It uses the box's {} where it needs the {}.", size_name(other(axis)),
                       size_name(axis));
  std::string flush =
      fmt::format("To end flush, {} must be the tile's {} edge{}.", name_of(axis), side_name(opposite(side)),
                  is_positive(side) ? fmt::format(" minus the box's {}", size_name(axis)) : " itself");
  if (follows_size_on(axis)) {
    const bool is_size = std::abs(std::abs(apart) - scale.size[axis]) <= near;
    return fmt::format("That {} the box's {}. {}", is_size ? "is" : "changes with", size_name(axis), flush);
  }
  const double tiles = std::round(std::abs(apart) / scale.tile[axis]);
  if (std::abs(std::abs(apart) - tiles * scale.tile[axis]) > near) return flush;
  const std::string_view index = index_name(axis);
  return fmt::format("That is {}, so it takes the wrong grid line. A tile's {} edge is at {} * tile.",
                     counted(static_cast<std::uint64_t>(tiles), "whole tile"), side_name(opposite(side)),
                     is_positive(side) ? std::string(index) : fmt::format("({} + 1)", index));
}

/// What the fault's box was put that far from, or has gone into on its way there.
std::optional<Surface> owner_at_gap(const Reproduction& repro, Direction side, double apart) {
  const Clues& clues = repro.clues;
  const Axis across = other(axis_of(side));
  const Box swept = repro.experiment.swept();
  const Box reached =
      hull(swept, {clues.target.at + unit_vector(side) * std::max(apart, 0.0), clues.target.size});
  for (const Surface& owner : owners_in(clues.map, clues.solids, reached)) {
    if (intersection(swept, owner.owner).size[across] > 0 &&
        std::abs(gap_to(clues.end, side, owner.owner) - apart) <= pixel_of(repro.experiment.tile()))
      return owner;
  }
  // A solver with a wrong size for the box takes it to be short of the face, or beyond it already.
  const Contact* face = clues.entry();
  if (face == nullptr || clues.evidence.side != side) return std::nullopt;
  return face->gap > apart || face->gap_at_start < apart ? std::optional(face->surface) : std::nullopt;
}

/// For a gap so large that the box is thrown back, or into the wall.
Fit by_plain_block(const Reproduction& repro) {
  ExperimentRunner& runner = repro.runner;
  const ProbeScale scale{repro.scale().tile,
                         nearest_box({.numbers = Numbers::whole}, repro.experiment.box()).size};
  if (!repro.is_plain() || stops_at_a_block(runner, repro.scale())) return std::nullopt;
  for (const Direction side : directions) {
    if (dot(repro.clues.move, unit_vector(side)) <= 0) continue;
    const std::optional<double> apart = gap_at_a_block(runner, scale, side);
    if (!apart || std::abs(*apart) < 2 * pixel_of(scale.tile)) continue;
    // A box that is put flush with the tile's far face has left by the wrong side, and has no gap.
    if (std::abs(*apart + scale.size[axis_of(side)] + scale.tile[axis_of(side)]) <= runner.tolerance())
      continue;
    // A solver that skips the first tile stops at the second, but only if it starts near.
    const std::optional<double> from_afar =
        fixed_gap_at_a_block(runner, scale, side, scale.tile[axis_of(side)]);
    if (from_afar && std::abs(*from_afar - *apart) > pixel_of(scale.tile)) continue;
    const std::optional<Surface> owner = owner_at_gap(repro, side, *apart);
    if (!owner || !ends_alike_elsewhere(runner, scale) || sees_tiles_shifted(runner, scale) != 0) continue;
    return blame(*owner, "From any distance, its {} side stops {} px {} a plain face. {}", side_name(side),
                 brief(std::abs(*apart)), *apart > 0 ? "before" : "past",
                 origin_of_gap(runner, scale, side, *apart));
  }
  return std::nullopt;
}

Fit by_experiment(const Reproduction& repro) {
  if (Fit skin = by_skin(repro)) return skin;
  if (Fit large = by_plain_block(repro)) return large;
  return by_head_on_stops(repro);
}

constexpr CauseInfo info{
    .key = "gap",
    .symptom = "stops a fixed distance short of walls, or inside them",
    .shows = "The box stops a fixed distance from a face.",
    .mistake =
        "A pixel or an epsilon is added when snapping, the box's size is left out, the face is taken one "
        "tile off, or a stepping loop tests the wrong pixel.",
    .cure = "Snap exactly, and test overlap strictly. If the gap is meant, declare it as the habit skin.",
    .engine_cure =
        "Check that the player's shape and the tile's collider match their pictures. In Godot, safe_margin "
        "is also kept clear of walls.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::gap
