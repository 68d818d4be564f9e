#include "analysis/causes/rule.hpp"
#include "analysis/experiments/traced_step.hpp"

namespace tilescope::causes::touching {

Fit by_geometry(const Clues& clues) {
  const std::optional<WrongPush> push = clues.sure_push();
  // A push that ends at something only touched may as well have come from code outside the solver.
  return fits_if(clues.verdict == Verdict::snagged && push && push->is_anchored &&
                 clues.acts_from_outside(*push));
}

/// With the box shifted by `nudge`. In a gap that it fits exactly, it can only become smaller instead.
Experiment nudged(const Experiment& experiment, Vec2 nudge, bool keeps_target) {
  Experiment apart =
      with_step(experiment, experiment.box().at + nudge, experiment.move() - (keeps_target ? nudge : Vec2{}));
  if (is_free(*apart.map, apart.box(), apart.solids())) return apart;
  apart = experiment;
  apart.query.step.box = intersection(experiment.box(), {experiment.box().at + nudge, experiment.box().size});
  return apart;
}

/// For a fault that goes when the box is a hair clear of what that side of it touches, at the start or the
/// target.
Fit by_nudge(const Reproduction& repro, Direction side) {
  const Experiment& experiment = repro.experiment;
  const Clues& clues = repro.clues;
  const bool has_entered = is_entry(clues.verdict);
  const bool is_whole = clues.settings.habits.numbers == Numbers::whole;
  const double hair = 0x1p-10 * pixel_of(experiment.tile());
  const Box target{experiment.box().at + experiment.move(), experiment.box().size};
  const auto is_flush = [&](const Box& box, const Surface& one) {
    return std::abs(gap_to(box, side, one.owner)) < hair / 2;
  };
  const auto is_touched = [&](const Surface& one) {
    return is_flush(experiment.box(), one) || is_flush(target, one);
  };
  std::vector<Surface> touched =
      owners_in(clues.map, experiment.solids(), grown(experiment.swept(), {hair, hair}));
  std::erase_if(touched, [&](const Surface& one) { return !is_touched(one); });
  if (touched.empty()) return std::nullopt;

  const bool presses = dot(experiment.move(), unit_vector(side)) > 0;
  const bool presses_in =
      presses && std::ranges::none_of(touched, [&](const Surface& one) { return is_flush(target, one); });
  // A move that presses in overlaps anyway, so a stop or a push there is no matter of touching.
  if (presses_in && !has_entered) return std::nullopt;
  // In whole pixels the nudge is a pixel, which would change a move on the same axis too much.
  if (is_whole && experiment.move()[axis_of(side)] != 0 && !has_entered) return std::nullopt;

  // A nudge moves the box's other edge too, so what it touches must be what acts.
  const std::vector<Contact>& contacts = clues.evidence.contacts;
  const auto named = std::ranges::find_if(contacts, is_touched, &Contact::surface);
  if (has_entered ? named == contacts.end() : repro.ends_alike(without_owners(experiment, touched)))
    return std::nullopt;
  const double amount = is_whole ? 1 : hair;
  if (!repro.runner.passes(nudged(experiment, unit_vector(opposite(side)) * amount, presses_in)) ||
      (has_entered && repro.runner.substeps_that_cure(experiment)))
    return std::nullopt;
  const Surface& culprit = named != contacts.end() ? named->surface : touched.front();
  const char* effect =
      has_entered && presses ? "from there the solver lets it in" : "the solver takes that for an overlap";
  return Conclusion{fmt::format("The box's {} side only touches {}, and {}.", side_name(side),
                                repro.name_of_owner(culprit), effect),
                    culprit, fmt::format("the box is {} px clear of it", brief(amount))};
}

/// For a stop or a push by something that the move never overlaps, which ends a little further from it.
Fit by_clearance(const Reproduction& repro, const WrongPush& push) {
  const Experiment& experiment = repro.experiment;
  const Surface& culprit = push.face.surface;
  const Direction side = side_towards(experiment.box(), other(axis_of(push.direction)), culprit.owner);
  const double apart = -push.reach;
  const double skin = repro.clues.settings.habits.skin;
  const std::string name = repro.name_of_owner(culprit);
  std::string because =
      fmt::format("The box only touches {}, and the solver takes that for an overlap.", name);
  if (apart > repro.clues.tolerance) {
    because = fmt::format("The move stays {} px clear of {}, which acts as if they overlapped.", brief(apart),
                          name);
    if (apart <= skin) because += fmt::format(" The box has come nearer than its skin of {}.", brief(skin));
  }
  for (const double pixels : {0.125, 0.25, 0.5, 1.0, 2.0}) {
    const double amount = pixels * pixel_of(experiment.tile());
    Experiment further =
        with_step(experiment, experiment.box().at - unit_vector(side) * amount, experiment.move());
    if (!is_free(*further.map, further.box(), further.solids()))
      further = with_only_owners(further, {&culprit, 1});
    if (repro.runner.passes(further))
      return Conclusion{because, culprit, fmt::format("the box starts {} px further from it", brief(amount))};
  }
  return std::nullopt;
}

/// For a tile that acts from further than a few pixels, as when a loop covers one cell too many.
Fit by_long_reach(const Reproduction& repro, const WrongPush& push) {
  const Surface& culprit = push.face.surface;
  const Experiment alone = with_only_owners(repro.experiment, {&culprit, 1});
  const Box swept = alone.swept();
  const Direction side =
      std::ranges::max(directions, {}, [&](Direction one) { return gap_to(swept, one, culprit.owner); });
  const double apart = gap_to(swept, side, culprit.owner);
  const auto acts_from = [&](double distance) {
    const Vec2 start = alone.box().at - unit_vector(side) * (distance - apart);
    return !repro.runner.passes(with_step(alone, start, alone.move()));
  };
  const double tile = alone.tile()[axis_of(side)];
  const double pixel = pixel_of(alone.tile());
  const double far = longest(alone.box().size) + 2 * tile;
  if (culprit.is_solid || !is_wrong(repro.runner.run(alone)) || acts_from(far)) return std::nullopt;
  const std::string acts = fmt::format(
      "The move {} {}, which acts as if they overlapped.",
      apart > repro.clues.tolerance ? fmt::format("stays {} px clear of", brief(apart)) : "only touches",
      repro.name_of_owner(culprit));
  if (acts_from(tile - pixel) && !acts_from(tile + pixel))
    return blame(culprit, "{} It does so from up to one tile away, so the {}s tested go one too far {}.",
                 acts, index_name(axis_of(side)), name_of(side));
  return blame(culprit, "{} So the solver looks too far past the box's {} side.", acts, side_name(side));
}

Fit by_experiment(const Reproduction& repro) {
  if (!repro.is_plain()) return std::nullopt;
  // With a skin, what touches the box is meant to act.
  for (const Direction side : directions) {
    if (Fit fit = repro.clues.settings.habits.skin == 0 ? by_nudge(repro, side) : std::nullopt) return fit;
  }
  const std::optional<WrongPush>& push = repro.push();
  if (!push || !repro.clues.acts_from_outside(*push)) return std::nullopt;
  // An overlap pushes a box away. A floor that pulls it down is a snap.
  if (repro.is_snapped_to_floor()) return std::nullopt;
  const Fit near = by_clearance(repro, *push);
  return near ? near : by_long_reach(repro, *push);
}

constexpr CauseInfo info{
    .key = "touching",
    .symptom = "is stopped or thrown by tiles that it only touches or passes",
    .shows = "A tile that only touches the box, or is near it, acted as if it overlapped.",
    .mistake =
        "The last cell is floor((x + w) / tile), a range of cells is one too long, the overlap test has <= "
        "where it needs <, or a hit at distance 0 is skipped.",
    .cure =
        "Take the last cell as ceil((x + w) / tile) - 1, test overlap strictly, and "
        "count a hit at distance 0.",
    .engine_cure =
        "Make the player's shape a pixel smaller than the gaps that it must fit. In Godot, safe_margin "
        "counts towards its size.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::touching
