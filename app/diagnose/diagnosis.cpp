#include "diagnose/diagnosis.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnose/inquiry.hpp"
#include "play/explain.hpp"

namespace tilescope {
namespace {

/// Room around a fault, in cells, for the experiments that move the box.
constexpr Index margin_cells = 3;

/// If one half of a diagonal move has the fault alone, that half shows it more plainly.
void reduce_to_one_axis(Inquiry& inquiry) {
  if (!inquiry.is_diagonal()) return;
  const Axis axis = inquiry.evidence().axis();
  for (const Axis first : {axis, other(axis)}) {
    const Frame half = run_by_axis(inquiry, first).back();
    const auto is_entry = [](Verdict verdict) {
      return verdict == Verdict::embedded || verdict == Verdict::tunneled;
    };
    const Verdict verdict = half.judgement.verdict;
    if (verdict != inquiry.verdict() && !(is_entry(verdict) && is_entry(inquiry.verdict()))) continue;
    if (!is_entry(verdict) && evidence_of(inquiry.map(), half, inquiry.lab.standard()).axis() != axis)
      continue;
    inquiry.trial.query = half.query;
    inquiry.fault = half;
    return;
  }
}

/// The causes that explain most come first: a solver that drops fractions also leaves gaps and loses motion.
Conclusion conclude(Inquiry inquiry) {
  std::optional<Conclusion> found = open_ground_cause(inquiry);
  if (!found) found = layout_cause(inquiry);
  if (!found) found = rounding_cause(inquiry);
  if (!found) reduce_to_one_axis(inquiry);
  if (!found) found = whole_pixel_cause(inquiry);
  if (!found) found = one_way_cause(inquiry);
  if (!found) found = head_on_cause(inquiry);
  if (!found) found = touching_cause(inquiry);
  if (!found) found = entry_cause(inquiry);
  if (!found) found = push_cause(inquiry);
  return found && !inquiry.lab.has_failed() ? *found : Conclusion();
}

/// The fault in a small map at the origin, with no state if it needs none; or nothing if it is not there.
std::optional<Inquiry> isolate(Lab& lab, const Trial& trial, const Frame& fault) {
  const CellRange kept = grown(cells_of(*trial.map, fault), margin_cells);
  const Inquiry first{lab, trial, fault, {}};
  Trial small = cut_out(trial, kept);
  for (const bool keeps_state : {false, true}) {
    if (keeps_state && !state_json(trial.query)) break;
    small.query.state = keeps_state ? trial.query.state : nullptr;
    small.query.step.remainder = keeps_state ? trial.query.step.remainder : Vec2{};
    const Frame again = lab.run(small);
    if (again.judgement.verdict == fault.judgement.verdict && first.is_like_fault(again))
      return Inquiry{lab, {small.map, again.query}, again, first_cell(kept), trial.map->box_of(kept).at};
  }
  return std::nullopt;
}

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

Diagnosis diagnose_position(Lab& lab, const Trial& trial, const Frame& fault, Detail detail) {
  const std::optional<Inquiry> inquiry = isolate(lab, trial, fault);
  const bool is_error = fault.judgement.verdict == Verdict::invalid;
  const Conclusion conclusion = !inquiry   ? place_cause(lab, trial, fault)
                                : is_error ? Conclusion{Cause::error}
                                           : conclude(*inquiry);
  if (conclusion.cause == Cause::unknown && lab.has_failed())
    return diagnose_by_geometry(*trial.map, fault, lab.standard());

  const std::optional<Cell> culprit =
      conclusion.culprit ? std::optional(*conclusion.culprit + inquiry->corner) : std::nullopt;
  Diagnosis diagnosis{conclusion.cause, evidence_of(*trial.map, fault, lab.standard(), culprit),
                      conclusion.because};
  std::vector<Cell>& tiles = diagnosis.evidence.tiles;
  if (culprit && std::find(tiles.begin(), tiles.end(), *culprit) == tiles.end()) tiles.push_back(*culprit);
  if (!conclusion.cure.empty()) diagnosis.cures = {conclusion.cure};
  if (detail == Detail::cause_only || !inquiry || is_error) return diagnosis;
  find_in_code(*inquiry, conclusion, diagnosis);
  diagnosis.cures = find_cures(*inquiry, conclusion);
  return diagnosis;
}

bool is_same_fault(const Frame& a, const Frame& b) {
  return a.query.step == b.query.step && state_json(a.query) == state_json(b.query) && a.result == b.result &&
         a.report == b.report && a.judgement == b.judgement;
}

}  // namespace

bool Inquiry::is_like_fault(const Frame& frame) const {
  // The fault may have been far from 0, where floats are coarse.
  const double allowed = lab.tolerance() + 0x1p-22 * longest(fault.start().at);
  return (frame.judgement.verdict == Verdict::invalid) == (verdict() == Verdict::invalid) &&
         longest(displacement(frame) - displacement(fault)) <= allowed;
}

std::string Inquiry::name_of_tile(Cell cell) const {
  return tile_name(cell + corner);
}

std::string cures_sentence(const Diagnosis& diagnosis) {
  if (diagnosis.cures.empty()) return "";
  std::vector<std::string> parts;
  for (const std::string& cure : diagnosis.cures) parts.push_back("if " + cure);
  if (parts.size() > 1) parts.back().insert(0, "or ");
  return fmt::format("Goes away {}.", joined(parts, "; "));
}

std::vector<std::string> sentences_of(const Diagnosis& diagnosis) {
  std::vector<std::string> sentences{diagnosis.evidence.sentence, diagnosis.because, diagnosis.in_code,
                                     cures_sentence(diagnosis)};
  std::erase(sentences, "");
  return sentences;
}

Diagnosis diagnose(const MapRef& map, const Frame& fault, const Standard& standard, Stepper& stepper,
                   Detail detail, const std::stop_token& stop) {
  const Verdict verdict = fault.judgement.verdict;
  const bool hides_motion = verdict == Verdict::drifted || fault.judgement.misreport == Misreport::tried;
  if (fault.hung || (is_from_audit(verdict) && !hides_motion))
    return diagnose_by_geometry(*map, fault, standard);

  const Trial trial{map, fault.query};
  Lab lab(stepper, standard, stop);
  if (!hides_motion) return diagnose_position(lab, trial, fault, detail);

  Diagnosis diagnosis{.evidence = evidence_of(*map, fault, standard)};
  lab.distrust_tried();
  const Frame bare = lab.rejudged(*map, fault);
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
        hidden_motion_cause(lab, cut_out(trial, grown(cells_of(*map, fault), margin_cells)), fault);
    diagnosis.cause = conclusion.cause;
    diagnosis.because = conclusion.because;
  }
  return diagnosis;
}

bool stays_in_wall(const Frame& before, const Frame& frame) {
  return before.judgement.verdict == Verdict::embedded && before.end() == frame.start();
}

Diagnosis LaneDiagnoser::diagnose(const Scene& scene, const Frame& fault, const Frame& first_fault,
                                  const Standard& standard, const std::stop_token& stop) {
  const auto is_profiled = [&] {
    return std::equal(profiled_.begin(), profiled_.end(), scene.boxes.begin(), scene.boxes.end(),
                      [](const Drive& drive, const SceneBox& box) { return drive == box.drive; });
  };
  if (last_map_.lock() != scene.map || !is_same_fault(last_fault_, first_fault)) {
    if (lane_.is<Recording>() && (last_map_.lock() != scene.map || !is_profiled())) {
      profiled_.clear();
      for (const SceneBox& box : scene.boxes) profiled_.push_back(box.drive);
      profile_ = profile_of(scene);
    }
    if (!lane_.is<Recording>() && !stepper_) stepper_ = make_stepper_(lane_);
    last_diagnosis_ =
        stepper_ ? tilescope::diagnose(scene.map, first_fault, standard, *stepper_, Detail::full, stop)
                 : diagnose_by_geometry(*scene.map, first_fault, standard, profile_);
    last_map_ = stop.stop_requested() ? nullptr : scene.map;
    last_fault_ = first_fault;
  }
  if (&fault == &first_fault) return last_diagnosis_;
  return {last_diagnosis_.cause, evidence_of(*scene.map, fault, standard),
          "The box has been in the wall since an earlier frame, which has the cause."};
}

}  // namespace tilescope
