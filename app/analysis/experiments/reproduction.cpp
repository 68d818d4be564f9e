#include "analysis/experiments/reproduction.hpp"

#include "analysis/explain.hpp"

namespace tilescope {
namespace {

/// Finds what pushed the box by taking away all that leaves the result the same on the push's axis.
struct PushSearch {
  const Reproduction& repro;
  Direction direction{};
  const Clues& clues = repro.clues;
  Axis axis = axis_of(direction);
  Experiment thinned = repro.experiment;

  bool ends_the_same(const Experiment& experiment) const {
    const Frame frame = repro.runner.run(experiment);
    return frame.judgement.verdict != Verdict::invalid &&
           std::abs((frame.end().at - clues.end.at)[axis]) <= clues.tolerance;
  }

  /// Where several would do, it keeps one that the move overlaps and that the box was beside from the start,
  /// since that one can rightly block the other axis.
  std::vector<WrongPush> find_acting() {
    std::vector<Surface> owners = owners_of(thinned);
    const auto rank = [&](const Surface& surface) {
      const Vec2 shared = intersection(thinned.swept(), surface.owner).size;
      return std::pair(std::min({shared.x, shared.y, clues.tolerance}),
                       intersection(thinned.box(), surface.owner).size[axis]);
    };
    std::ranges::stable_sort(owners, {}, rank);
    const auto is_idle = [&](std::span<const Surface> some) {
      const Experiment thinner = without_owners(thinned, some);
      const bool is_same = ends_the_same(thinner);
      if (is_same) thinned = thinner;
      return is_same;
    };
    std::vector<WrongPush> acting;
    for (const Surface& owner : thin_out(owners, is_idle)) acting.push_back(clues.push_by(owner, direction));
    return acting;
  }

  /// A box may be at a face only because it began there. So the start is shifted, to see if the end follows.
  bool is_anchored(const Contact& face) const {
    const double pixel = pixel_of(thinned.tile());
    if (face.gap < -clues.tolerance || face.gap > clues.flush_gap + pixel) return false;
    const bool has_moved = std::abs(clues.went[axis]) > clues.tolerance;
    if (has_moved && face.gap <= clues.flush_gap && clues.verdict != Verdict::snagged) return true;
    const Vec2 back =
        unit_vector(direction) * (clues.settings.habits.numbers == Numbers::whole ? 1 : pixel / 8);
    return ends_the_same(with_step(thinned, thinned.box().at + back, thinned.move() - back));
  }

  std::optional<WrongPush> find() {
    const std::vector<WrongPush> acting = find_acting();
    if (acting.empty()) return std::nullopt;
    const WrongPush deepest = std::ranges::max(acting, {}, &WrongPush::reach);
    const WrongPush nearest =
        std::ranges::min(acting, {}, [](const WrongPush& push) { return std::abs(push.face.gap); });
    if (clues.acts_from_outside(deepest) || !is_anchored(nearest.face)) return deepest;
    // One push may have led the box to the next owner, which the move alone does not reach.
    return WrongPush{direction, nearest.face, true, deepest.reach};
  }
};

}  // namespace

bool Reproduction::is_plain() const {
  return recurs == Recurs::anywhere && clues.frame.kind() == StepKind::move && is_misplaced(clues.verdict);
}

bool Reproduction::needs_map_edge() const {
  return recurs == Recurs::in_its_map && is_near_map_edge(clues.map, clues.frame);
}

bool Reproduction::is_drift_of_floats() const {
  const double miss = worst_miss({found});
  return found.judgement.verdict == Verdict::drifted && miss > 0 &&
         miss < 2 * float32_spacing(found.start().at);
}

bool Reproduction::ends_alike(const Experiment& changed) const {
  return is_like_fault(runner.run(changed), clues.frame, runner.tolerance());
}

bool Reproduction::happens_on_open_ground() const {
  if (!is_plain()) return false;
  const Frame alone = runner.run(with_only_owners(whole, {}));
  const auto misses_alike = [&](Axis axis) {
    const auto is_at = [&](const Box& box) {
      return std::abs((alone.end().at - box.at)[axis]) <= runner.tolerance();
    };
    if (!is_at(whole_clues.end) || is_at(alone.target())) return false;
    // A move that goes astray may also end in a wall, or spoil the other axis. Dropped fractions are too
    // common to be blamed for that.
    const bool is_the_fault = axis == whole_clues.evidence.axis() && !is_entry(whole_clues.verdict);
    return is_the_fault || (!whole_clues.is_at_slope && !drops_fractions(runner, scale(), axis));
  };
  return is_wrong(alone) && std::ranges::any_of(axes, misses_alike);
}

const std::optional<WrongPush>& Reproduction::push() const {
  if (known_push) return *known_push;
  if (is_plain() && clues.push_direction)
    return known_push.emplace(PushSearch{*this, *clues.push_direction}.find());
  return known_push.emplace(recurs == Recurs::anywhere ? clues.push : std::nullopt);
}

bool Reproduction::is_snapped_to_floor() const {
  if (!is_plain() || clues.push_direction != Direction::down || clues.move.y >= 0) return false;
  const std::optional<Contact> ground = clues.ahead(Direction::down, 0);
  if (!ground) return false;
  const Experiment jump =
      with_only_owners(with_step(experiment, clues.end.at, {0, clues.move.y}), {&ground->surface, 1});
  return clues.is_at_slope || !is_wrong(runner.run(transposed(jump)));
}

bool Reproduction::climbs(const Surface& slope) const {
  const Vec2 touching =
      corner_against(foot_of(placed_at(experiment.box(), {}), runner.settings()), slope.normal);
  const double run = std::copysign((slope.ends[1].x - slope.ends[0].x) / 4, -slope.normal.x);
  const Vec2 move{run, std::clamp(whole.move().y, 0.0, std::abs(run) / 16)};
  const Vec2 middle = (slope.ends[0] + slope.ends[1]) / 2;
  const Experiment alone = with_step(with_only_owners(experiment, {&slope, 1}), middle - touching, move);
  return runner.run(alone).judgement.verdict != Verdict::snagged;
}

Surface Reproduction::in_users_map(Surface surface) const {
  surface.cell = surface.cell + corner;
  surface.owner.at = surface.owner.at + offset;
  for (Vec2& end : surface.ends) end = end + offset;
  // The simplest form may have a wall in the place of a one-way tile.
  if (!surface.is_solid && whole.map->tile(surface.cell - corner) == Tile::one_way) surface.one_way = true;
  return surface;
}

std::string Reproduction::name_of_owner(const Surface& surface) const {
  return surface.is_solid ? solid_name(in_users_map(surface).owner) : tile_name(surface.cell + corner);
}

}  // namespace tilescope
