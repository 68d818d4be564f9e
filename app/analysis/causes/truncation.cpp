#include "analysis/causes/rule.hpp"

namespace tilescope::causes::truncation {

Fit by_geometry(const Clues& clues) {
  const bool is_whole = clues.profile.ends_whole || clues.settings.habits.numbers == Numbers::whole;
  return fits_if(clues.is_whole_pixel_miss() || (clues.verdict == Verdict::drifted && is_whole),
                 clues.profile.ends_whole ? "Every result in the log is a whole number." : "");
}

/// Whether the result is rounded to whole pixels, and that is all that is wrong with it.
bool is_only_rounded(const Clues& clues) {
  const Frame& frame = clues.frame;
  JudgeSettings whole = clues.settings;
  whole.habits.numbers = Numbers::whole;
  return clues.settings.audits && !is_from_audit(clues.verdict) && frame.kind() != StepKind::resize &&
         frame.judgement.by < 1 && longest(clues.correction) > clues.tolerance && clues.went != Vec2{} &&
         are_whole(frame.end().at) && !are_whole(sweep(clues.map, frame.query.step).at) &&
         rule_on(whole, clues.map, frame.query.step, {frame.result}).verdict == Verdict::ok;
}

struct Survey {
  std::ptrdiff_t wrong = 0;
  std::ptrdiff_t all = 0;
};

/// A solver may have other flaws, which show in whole pixels too, so only faults of the same kind count.
std::ptrdiff_t count_wrong_alike(const Reproduction& repro, const std::vector<Frame>& frames) {
  return std::ranges::count_if(frames, [&](const Frame& frame) {
    const Verdict verdict = frame.judgement.verdict;
    return verdict == Verdict::invalid ||
           (is_misplaced(verdict) && is_entry(verdict) == is_entry(repro.clues.verdict));
  });
}

/// Tries some moves near the fault's, in whole pixels or off them, and counts those that are wrong alike.
Survey survey(const Reproduction& repro, bool with_fractions, int count, Random& random) {
  constexpr std::array<double, 8> offsets{0, 0, 0, 0, 1, -1, 2, -2};
  constexpr std::array<double, 4> fractions{0, 0.25, 0.5, 0.75};
  const auto near = [&](Vec2 value) {
    return per_axis([&](Axis axis) {
      const double whole = random.chance(0.5) ? std::floor(value[axis]) : std::ceil(value[axis]);
      const double moved = whole + random.pick(offsets);
      return moved + (with_fractions ? random.pick(fractions) : 0);
    });
  };
  const std::vector<Frame> frames = repro.runner.run_variants(repro.experiment, count, [&](Step& step) {
    step.box = placed_at(nearest_box({.numbers = Numbers::whole}, step.box), near(step.box.at));
    step.move = near(step.move);
  });
  return {count_wrong_alike(repro, frames), std::ssize(frames)};
}

/// Whether the fault stays when the part of the move that it lost is magnified to whole pixels. Such a fault
/// is only small, and no matter of fractions.
bool stays_when_magnified(const Reproduction& repro) {
  Vec2 lost = repro.clues.correction * -1;
  const std::vector<Frame> frames = repro.runner.run_variants(repro.experiment, 4, [&](Step& step) {
    lost = lost * 2;
    step.box = nearest_box({.numbers = Numbers::whole}, repro.clues.end);
    step.move = per_axis([&](Axis axis) { return std::round(lost[axis]); });
  });
  return count_wrong_alike(repro, frames) > 0;
}

Fit by_survey(const Reproduction& repro) {
  const Experiment& experiment = repro.experiment;
  const Clues& clues = repro.clues;
  const bool has_fraction =
      !are_whole(experiment.box().at) || !are_whole(experiment.move()) || !are_whole(experiment.box().size);
  // A slope, a skin, or tiles off whole pixels give even a sound solver fractions to work with.
  const auto has_slope = [&](const Surface& owner) { return clues.has_slope(owner); };
  const bool can_be_whole =
      clues.settings.habits.skin == 0 && are_whole(experiment.tile()) && pixel_of(experiment.tile()) >= 0.25;
  // What is one-way is still there only if it acts unlike a wall, and a fraction may be all that shows it.
  const bool is_at_one_way = clues.evidence.face() != nullptr && clues.evidence.face()->surface.one_way;
  if (!repro.is_plain() || !has_fraction || !can_be_whole || is_at_one_way ||
      std::ranges::any_of(owners_of(experiment), has_slope))
    return std::nullopt;

  Random random(1);
  // Most faults that are no matter of fractions show in the first few whole moves.
  for (const int count : {6, 18}) {
    if (survey(repro, false, count, random).wrong > 0) return std::nullopt;
  }
  const Survey fractional = survey(repro, true, 96, random);
  if (fractional.wrong < 4 || stays_when_magnified(repro)) return std::nullopt;
  const Survey whole = survey(repro, false, 192, random);
  return fits_if(whole.wrong == 0 && whole.all >= 24,
                 fmt::format("Of the moves tried near this one, {} of {} with fractions are wrong, and none "
                             "of {} in whole pixels.",
                             fractional.wrong, fractional.all, whole.all));
}

Fit by_experiment(const Reproduction& repro) {
  const Clues& clues = repro.whole_clues;
  const auto truncates = [&] { return drops_fractions(repro.runner, repro.scale(), clues.evidence.axis()); };
  if (clues.verdict == Verdict::drifted)
    return fits_if(truncates(),
                   "Whole moves arrive exactly. Of the others, the fraction is dropped and never made up.");
  if (repro.happens_on_open_ground()) {
    if (!truncates()) return std::nullopt;
    return Conclusion{
        .because =
            "It ends the same with no tile anywhere, and whole moves from whole starts arrive exactly.",
        .needs_no_tile = true};
  }
  const Vec2 origin = clues.map.layout().origin;
  if (repro.recurs != Recurs::anywhere)
    return fits_if(clues.verdict != Verdict::invalid && !are_whole(origin) && truncates(),
                   "The solver drops fractions, and the map's origin has one: " + brief(origin) + ".");
  if (is_only_rounded(clues) && truncates())
    return Conclusion{"The result is a whole number, and with the habit numbers=whole it is right."};
  return by_survey(repro);
}

constexpr CauseInfo info{
    .key = "truncation",
    .symptom = "loses fractions of a pixel, and so moves unevenly or shakes",
    .shows = "The fractions of a position or a move are dropped or rounded.",
    .mistake =
        "The position is kept in integers, tested through a whole-pixel rectangle, or stepped by whole "
        "pixels only.",
    .cure = "Keep the fraction: store floats and round only to draw, or carry a remainder to the next frame.",
    .engine_cure = "Do not round the body's position or its velocity. Round only where the sprite is drawn.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = change::whole_numbers | change::removing};

}  // namespace tilescope::causes::truncation
