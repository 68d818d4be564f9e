#include "diagnose/diagnosis.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnose/inquiry.hpp"
#include "play/explain.hpp"

namespace tilescope {
namespace {

/// Room around a fault, in cells, for the experiments that move the box.
constexpr Index margin_cells = 3;

/// Puts a part of the move in the place of the whole, if it has the same kind of fault.
bool reduce_to(Inquiry& inquiry, const Frame& part) {
  const Verdict verdict = part.judgement.verdict;
  // A stop has one axis. What throws the box about may do so on both, one after the other.
  const bool is_alike = inquiry.verdict() != Verdict::snagged
                            ? is_wrong(part) && verdict != Verdict::snagged
                            : verdict == Verdict::snagged && axis_of(part.judgement.direction) ==
                                                                 axis_of(inquiry.fault.judgement.direction);
  if (!is_alike) return false;
  inquiry.trial.query = part.query;
  inquiry.fault = part;
  return true;
}

/// A part that has the fault alone shows it more plainly: one axis, or one of the solver's own substeps.
void reduce(Inquiry& inquiry) {
  const auto reduce_to_one_axis = [&] {
    const Axis axis = inquiry.evidence().axis();
    return inquiry.is_diagonal() && (reduce_to(inquiry, run_by_axis(inquiry, axis).back()) ||
                                     reduce_to(inquiry, run_by_axis(inquiry, other(axis)).back()));
  };
  reduce_to_one_axis();
  // A stop short of a face is measured on the whole move.
  const bool is_head_on_stop = inquiry.verdict() == Verdict::snagged && !inquiry.is_diagonal();
  while (!is_head_on_stop && longest(inquiry.trial.move()) > 2 * pixel_of(inquiry.trial.tile()) &&
         reduce_to(inquiry, run_in_substeps(inquiry, 2).back()))
    reduce_to_one_axis();
}

/// The causes that explain most come first: a solver that drops fractions also leaves gaps and loses motion.
Conclusion conclude(Inquiry inquiry) {
  std::optional<Conclusion> found = open_ground_cause(inquiry);
  if (!found) found = sunk_start_cause(inquiry);
  if (!found) found = layout_cause(inquiry);
  if (!found) found = rounding_cause(inquiry);
  if (!found) reduce(inquiry);
  if (!found) found = whole_pixel_cause(inquiry);
  if (!found) found = one_way_cause(inquiry);
  if (!found) found = head_on_cause(inquiry);
  if (!found) found = speed_cause(inquiry);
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
    // Rounding may make it a little different there, and it is the same fault all the same.
    const bool goes_wrong_alike = is_wrong(again) && again.judgement.direction == fault.judgement.direction;
    if (again.judgement.verdict == fault.judgement.verdict &&
        (first.is_like_fault(again) || goes_wrong_alike))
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
  const std::optional<Conclusion> by_skin = skin_cause(lab, trial, fault);
  const std::optional<Inquiry> inquiry = by_skin ? std::nullopt : isolate(lab, trial, fault);
  const bool is_error = fault.judgement.verdict == Verdict::invalid;
  const Conclusion conclusion = by_skin    ? *by_skin
                                : !inquiry ? place_cause(lab, trial, fault)
                                : is_error ? Conclusion{Cause::error}
                                           : conclude(*inquiry);
  if (conclusion.cause == Cause::unknown && lab.has_failed())
    return diagnose_by_geometry(*trial.map, fault, lab.standard());

  const std::optional<Cell> culprit =
      conclusion.culprit ? std::optional(*conclusion.culprit + inquiry->corner) : std::nullopt;
  const Map empty({1, 1}, {trial.tile()});
  Diagnosis diagnosis{
      conclusion.cause,
      evidence_of(conclusion.needs_no_tile ? empty : *trial.map, fault, lab.standard(), culprit),
      conclusion.because};
  std::vector<Cell>& tiles = diagnosis.evidence.tiles;
  if (culprit && std::find(tiles.begin(), tiles.end(), *culprit) == tiles.end()) tiles.push_back(*culprit);
  if (!conclusion.cure.empty()) diagnosis.cures = {conclusion.cure};
  if (detail == Detail::cause_only || !inquiry || is_error) return diagnosis;
  find_in_code(*inquiry, conclusion, diagnosis);
  diagnosis.cures = find_cures(*inquiry, conclusion);
  return diagnosis;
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

/// A failure has another cause than `error` only where the map's edge or origin may have a part in it.
bool needs_experiments(const Map& map, const Frame& fault) {
  if (fault.judgement.verdict != Verdict::invalid) return fault.judgement.verdict != Verdict::restless;
  if (fault.is_unanswered || fault.result.failure != Failure::reported) return false;
  const CellRange near = grown(cells_of(map, fault), 1);
  return map.layout().origin != Vec2{} || intersection(near, map.cells()) != near;
}

}  // namespace

bool Inquiry::is_like_fault(const Frame& frame) const {
  // The fault may have been far from 0, where floats are coarse.
  const double allowed = lab.tolerance() + 0x1p-22 * longest(fault.start().at);
  return (frame.judgement.verdict == Verdict::invalid) == (verdict() == Verdict::invalid) &&
         longest(displacement(frame) - displacement(fault)) <= allowed &&
         (verdict() != Verdict::misreported || frame.report == fault.report);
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
  if (!needs_experiments(*map, fault)) return diagnose_by_geometry(*map, fault, standard);

  const Trial trial{map, fault.query};
  Lab lab(stepper, standard, stop);
  if (!is_from_audit(verdict)) return diagnose_position(lab, trial, fault, detail);
  if (!hides_motion) return diagnose_report(lab, trial, fault);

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

Diagnosis LaneDiagnoser::diagnose(const Scene& scene, const Frame& fault, const Frame& first_fault,
                                  const Standard& standard, const std::stop_token& stop) {
  const auto is_profiled = [&] {
    return std::equal(profiled_.begin(), profiled_.end(), scene.boxes.begin(), scene.boxes.end(),
                      [](const Drive& drive, const SceneBox& box) { return drive == box.drive; });
  };
  if (last_map_.lock() != scene.map || !is_same_outcome(last_fault_, first_fault)) {
    if (lane_.is<Recording>() && (last_map_.lock() != scene.map || !is_profiled())) {
      profiled_.clear();
      for (const SceneBox& box : scene.boxes) profiled_.push_back(box.drive);
      profile_ = profile_of(scene);
    }
    const bool can_ask = !lane_.is<Recording>() && needs_experiments(*scene.map, first_fault);
    if (can_ask && !stepper_) stepper_ = make_stepper_(lane_);
    last_diagnosis_ =
        can_ask ? tilescope::diagnose(scene.map, first_fault, standard, *stepper_, Detail::full, stop)
                : diagnose_by_geometry(*scene.map, first_fault, standard, profile_);
    last_map_ = stop.stop_requested() ? nullptr : scene.map;
    last_fault_ = first_fault;
  }
  if (is_same_outcome(fault, first_fault)) return last_diagnosis_;
  return {last_diagnosis_.cause, evidence_of(*scene.map, fault, standard),
          "The box has been in the wall since an earlier frame, which has the cause."};
}

}  // namespace tilescope
