#include "analysis/causes/rule.hpp"

namespace tilescope::causes::no_snap {

Fit by_geometry(const Clues& clues) {
  const Contact* face = clues.evidence.face();
  if (clues.verdict != Verdict::snagged || !clues.is_own_move || face == nullptr ||
      face->gap <= clues.flush_gap)
    return std::nullopt;
  const Axis axis = clues.evidence.axis();
  // What it lost on the other axis may be explained by a face there, such as the floor that it walks on.
  const Direction across = direction_on(other(axis), clues.move[other(axis)] > 0);
  return fits_if(std::abs(clues.went[axis]) <= clues.tolerance &&
                 (!clues.is_pushed_across() || clues.ahead(across, 0)));
}

Fit by_experiment(const Reproduction& repro) {
  const Clues& clues = repro.clues;
  if (clues.verdict != Verdict::snagged || !repro.is_plain()) return std::nullopt;
  // A sound solver does not stop at a slope either, so moves straight at one would prove nothing.
  if (clues.evidence.face() != nullptr && !clues.evidence.face()->is_flat()) return by_geometry(clues);
  const std::optional<HeadOnStops>& stops = repro.head_on();
  if (!stops || stops->gaps.size() + stops->cancelled < 2 ||
      (!stops->gaps.empty() && stops->gaps.front() < 0))
    return std::nullopt;
  return Conclusion{stops->are_all_cancelled
                        ? "From any distance, a move that would reach the tile does not happen at all."
                        : "Moved straight at the tile, it stops at a distance that depends on the move.",
                    stops->face.surface};
}

constexpr CauseInfo info{.key = "no-snap",
                         .symptom = "stops up to {by} px short of walls and floors",
                         .shows = "A blocked move is cancelled or cut short, instead of ending flush.",
                         .mistake = "If the target overlaps a tile, the box stays where it was.",
                         .cure = "On a hit, set the position from the edge of the tile.",
                         .engine_cure =
                             "Always make the move, and keep the position that the engine gives. Do not skip "
                             "it when a test such as test_move or world:check finds a hit.",
                         .by_geometry = by_geometry,
                         .by_experiment = by_experiment,
                         .needs_flat_sides = true};

}  // namespace tilescope::causes::no_snap
