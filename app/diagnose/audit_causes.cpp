// The causes of what only audit() finds: wrong reports, drift and unrest.
#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnose/inquiry.hpp"
#include "diagnose/measure_habits.hpp"

namespace tilescope {
namespace {

/// For a frame whose position is right if the solver is believed.
Conclusion hidden_motion_cause(Lab& lab, const Trial& trial, const Frame& fault) {
  if (fault.judgement.verdict == Verdict::misreported)
    return {Cause::lost_motion,
            "The move tried is the one before any tile stops it. Filled in from the result, it hides every "
            "snag."};
  const double miss = worst_miss({fault});
  if (miss > 0 && miss < 0x1p-22 * longest(fault.start().at))
    return {Cause::coordinates, "Each step loses no more than a 32-bit float does this far from 0."};
  const Frame alone = lab.run(with_tiles(trial, filled_cells(*trial.map, trial.map->cells()), Tile::empty));
  return {Cause::lost_motion,
          miss > 0 && worst_miss({alone}) > 0
              ? fmt::format("This step misses by {} px, as it does with no tile near.", brief(miss))
              : ""};
}

/// A wrong report may only betray a wrong stop that lost too little to be a fault, or that a nearby face
/// excuses. This is the same move with that luck taken away.
std::optional<Trial> without_luck(const Trial& trial, const Frame& fault, const Evidence& evidence) {
  const Direction side = fault.judgement.direction;
  const Axis axis = axis_of(side);
  const double sign = is_positive(side) ? 1 : -1;
  const Misreport misreport = fault.judgement.misreport;
  if (misreport == Misreport::blocked_by_nothing && sign * trial.move()[axis] > 0)
    return with_step(trial, trial.box().at,
                     trial.move() + oriented(axis, sign * 2 * pixel_of(trial.tile()), 0.0));
  if (misreport != Misreport::block_left_out || evidence.tiles.empty()) return std::nullopt;
  CellRange line = trial.map->cells();
  line[axis] = {evidence.tiles.front()[axis], evidence.tiles.front()[axis]};
  line[other(axis)] = trial.map->covered(hull(fault.start(), fault.end()))[other(axis)];
  return with_tiles(trial, filled_cells(*trial.map, line), Tile::empty);
}

Diagnosis diagnose_report(Lab& lab, const Trial& trial, const Frame& fault) {
  Diagnosis diagnosis = diagnose_by_geometry(*trial.map, fault, lab.standard());
  const Trial small = cut_out(trial, grown(cells_of(*trial.map, fault), margin_cells));
  const Frame again = lab.run(small);
  const bool is_here_too = Inquiry{lab, trial, fault, {}}.is_like_fault(again);
  const Trial& place = is_here_too ? small : trial;
  Frame same = is_here_too ? again : fault;
  same.judgement = fault.judgement;
  const std::optional<Trial> unlucky =
      without_luck(place, same, evidence_of(*place.map, same, lab.standard()));
  const Frame exposed = unlucky ? lab.run(*unlucky) : same;
  Cause cause = Cause::unknown;
  if (unlucky && is_wrong(exposed)) {
    cause = diagnose_position(lab, *unlucky, exposed, Detail::cause_only).cause;
  } else if (!is_here_too) {
    cause = place_cause(lab, trial, fault).cause;
  }
  if (cause == Cause::unknown) return diagnosis;
  diagnosis.cause = cause;
  diagnosis.because =
      "The position is right only by luck: with a small change to the move or the scene, it is not the same.";
  return diagnosis;
}

Diagnosis diagnose_unrest(Lab& lab, const Trial& trial, const Frame& fault) {
  Diagnosis diagnosis = diagnose_by_geometry(*trial.map, fault, lab.standard());
  const std::optional<double> skin =
      measure_skin(lab, {trial.tile(), trial.box().size}, longest(trial.move()));
  if (!skin || *skin < fault.judgement.by) return diagnosis;
  const Conclusion conclusion = skin_conclusion(*skin);
  return {.cause = conclusion.cause,
          .evidence = diagnosis.evidence,
          .because = conclusion.because,
          .cures = {conclusion.cure}};
}

}  // namespace

Diagnosis diagnose_audited(Lab& lab, const Trial& trial, const Frame& fault, Detail detail) {
  const Verdict verdict = fault.judgement.verdict;
  if (verdict == Verdict::restless) return diagnose_unrest(lab, trial, fault);
  if (verdict == Verdict::misreported && fault.judgement.misreport != Misreport::tried)
    return diagnose_report(lab, trial, fault);

  Diagnosis diagnosis{.evidence = evidence_of(*trial.map, fault, lab.standard())};
  lab.distrust_tried();
  const Frame bare = lab.rejudged(*trial.map, fault);
  if (verdict == Verdict::drifted && drops_fractions(lab, {trial.tile(), trial.box().size})) {
    diagnosis.cause = Cause::truncation;
    diagnosis.because =
        "Whole moves arrive exactly. Of the others, the fraction is dropped and never made up.";
  } else if (is_wrong(bare)) {
    const Evidence reported = diagnosis.evidence;
    diagnosis = diagnose_position(lab, trial, bare, detail);
    diagnosis.evidence.sentence = reported.sentence + " " + diagnosis.evidence.sentence;
  } else {
    const Conclusion conclusion =
        hidden_motion_cause(lab, cut_out(trial, grown(cells_of(*trial.map, fault), margin_cells)), fault);
    diagnosis.cause = conclusion.cause;
    diagnosis.because = conclusion.because;
  }
  return diagnosis;
}

}  // namespace tilescope
