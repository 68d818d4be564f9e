// The changes under which a fault goes. They are worth knowing even when no cause fits.
#include <fmt/format.h>

#include "analysis/experiments/reproduction.hpp"
#include "analysis/explain.hpp"
#include "base/text.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_cures = 3;

/// Each function tries one change, and returns its words if it cures the fault.
struct CureSearch {
  const Reproduction& repro;
  std::optional<Surface> culprit;
  ExperimentRunner& runner = repro.runner;
  const Experiment& experiment = repro.whole;

  std::string by_axis() const {
    for (const Axis first : axes) {
      if (experiment.is_diagonal() && is_right(runner.run_by_axis(experiment, first)))
        return fmt::format("the move is split into {}, then {}", name_of(first), name_of(other(first)));
    }
    return "";
  }

  std::string by_substeps() const {
    const std::optional<int> count = runner.substeps_that_cure(experiment);
    return count ? fmt::format("the move is split into {} substeps", *count) : "";
  }

  std::string by_whole_numbers() const {
    Experiment whole = experiment;
    whole.query.step.box = nearest_box({.numbers = Numbers::whole}, experiment.box());
    // Rounded outward, so that a small move does not vanish.
    whole.query.step.move = per_axis([&](Axis axis) {
      return std::copysign(std::ceil(std::abs(experiment.move()[axis])), experiment.move()[axis]);
    });
    const bool cures = whole.query.step != experiment.query.step && runner.passes(whole);
    return cures ? "the start and the move are whole numbers" : "";
  }

  /// Shows where a solver that probes a few points does look.
  std::string by_filling_in() const {
    if (!culprit || culprit->is_solid) return "";
    for (const Direction direction : directions) {
      const Cell beside = neighbour(culprit->cell, direction);
      if (experiment.map->tile(beside) != Tile::empty) continue;
      const Experiment filled = with_tiles(experiment, {&beside, 1}, Tile::solid);
      // A wall that makes the same result right has cured nothing.
      if (runner.passes(filled) &&
          !is_like_fault(runner.run(filled), repro.whole_clues.frame, runner.tolerance()))
        return tile_name(beside + repro.corner) + " is filled in";
    }
    return "";
  }

  std::string by_removing() const {
    const bool cures = culprit && !is_entry(repro.whole_clues.verdict) &&
                       runner.passes(without_owners(experiment, {&*culprit, 1}));
    return cures ? repro.name_of_owner(*culprit) + " is removed" : "";
  }

  std::string by_symmetry() const {
    if (runner.passes(mirrored(experiment, Axis::x))) return "the scene is mirrored left to right";
    // Slopes, steps and what is one-way are floors, and do not act alike as ceilings or walls.
    if (repro.whole_clues.is_at_slope || runner.settings().habits.step > 0 ||
        std::ranges::any_of(owners_of(experiment), &Surface::one_way))
      return "";
    if (runner.passes(mirrored(experiment, Axis::y))) return "the scene is turned upside down";
    return runner.passes(transposed(experiment)) ? "x and y are swapped" : "";
  }

  /// The box keeps the corner that leads, so that it still meets what it met.
  std::string by_reshaping() const {
    const Vec2 size = experiment.box().size;
    const double side = std::min(size.x, size.y);
    const double small = std::min({side, experiment.tile().x, experiment.tile().y});
    for (const Vec2 changed : {Vec2{side, side}, Vec2{small, small}}) {
      Experiment reshaped = experiment;
      Box& box = reshaped.query.step.box;
      for (const Axis axis : axes) {
        if (!culprit || is_positive(side_towards(experiment.box(), axis, culprit->owner)))
          box.at[axis] += size[axis] - changed[axis];
      }
      box.size = changed;
      const bool still_meets = !culprit || overlaps(reshaped.swept(), culprit->owner);
      if (changed != size && still_meets && runner.passes(reshaped))
        return fmt::format("the box is {}", brief_size(changed));
    }
    return "";
  }
};

}  // namespace

void add_cures(const Reproduction& repro, const std::optional<Surface>& culprit, Diagnosis& diagnosis) {
  constexpr std::array searches{std::pair{change::splitting, &CureSearch::by_axis},
                                std::pair{change::splitting, &CureSearch::by_substeps},
                                std::pair{change::filling_in, &CureSearch::by_filling_in},
                                std::pair{change::reshaping, &CureSearch::by_reshaping},
                                std::pair{change::symmetry, &CureSearch::by_symmetry},
                                std::pair{change::whole_numbers, &CureSearch::by_whole_numbers},
                                std::pair{change::removing, &CureSearch::by_removing}};
  for (const auto& [kind, try_change] : searches) {
    if ((info_of(diagnosis.cause).changes & kind) == 0 || diagnosis.cures.size() == most_cures) continue;
    if (const std::string words = (CureSearch{repro, culprit}.*try_change)(); !words.empty())
      diagnosis.cures.push_back(words);
  }
}

}  // namespace tilescope
