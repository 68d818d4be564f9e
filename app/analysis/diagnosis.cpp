#include "analysis/diagnosis.hpp"

#include "analysis/causes/rule.hpp"

namespace tilescope {
namespace {

/// The first cause in the table that fits. `repro` is null if the solver cannot be asked.
std::pair<Cause, Conclusion> conclude(const Clues& clues, const Reproduction* repro) {
  for (const CauseInfo& rule : cause_infos) {
    if (rule.needs_flat_sides && clues.is_at_arc) continue;
    Fit fit;
    if (repro != nullptr && rule.by_experiment != nullptr) {
      fit = rule.by_experiment(*repro);
    } else if (rule.by_geometry != nullptr) {
      fit = rule.by_geometry(clues);
      // The simplest form of a fault may show what the whole move hides.
      if (!fit && repro != nullptr) fit = rule.by_geometry(repro->clues);
    }
    if (fit) return {rule.value, std::move(*fit)};
  }
  return {Cause::unknown, {}};
}

Diagnosis diagnosis_of(Cause cause, Evidence evidence, const Conclusion& conclusion) {
  Diagnosis diagnosis{cause, std::move(evidence), conclusion.because};
  if (!conclusion.cure.empty()) diagnosis.cures = {conclusion.cure};
  return diagnosis;
}

void append_sentence(std::string& text, std::string_view sentence) {
  if (!text.empty()) text += ' ';
  text += sentence;
}

/// `next_step` is for when no cause fits. It depends on why there are no experiments.
Diagnosis by_geometry_alone(const Map& map, const Frame& fault, const JudgeSettings& settings,
                            const LogProfile& profile, std::string_view next_step) {
  Clues clues{{map, fault, settings}, profile};
  const auto [cause, conclusion] = conclude(clues, nullptr);
  Diagnosis diagnosis = diagnosis_of(cause, std::move(clues.evidence), conclusion);
  if (cause == Cause::unknown) append_sentence(diagnosis.because, next_step);
  return diagnosis;
}

/// A script's error begins with its place, as in "player.lua:13: attempt to index a nil value".
void point_to_failure(const Frame& fault, Diagnosis& diagnosis) {
  const std::string message = fault.failure();
  const std::vector<std::string_view> parts = split(message, ':');
  if (parts.size() < 3 || !parts[0].ends_with(".lua")) return;
  const std::optional<std::int64_t> line = parse_integer(parts[1]);
  if (!line || *line < 1 || *line > INT32_MAX) return;
  diagnosis.file = parts[0];
  diagnosis.line = static_cast<int>(*line);
}

/// The evidence in the user's own map, narrowed to what the experiments have found.
Evidence evidence_after(const Reproduction& repro, const Conclusion& conclusion, const Map& map,
                        Frame fault) {
  const JudgeSettings& settings = repro.runner.settings();
  if (conclusion.needs_no_tile) {
    fault.query.set_solids({});
    return evidence_of(Map({1, 1}, {map.layout().tile}), fault, settings);
  }
  if (!conclusion.culprit) return evidence_of(map, fault, settings);
  const Surface culprit = repro.in_users_map(*conclusion.culprit);
  Evidence evidence = evidence_of(map, fault, settings, culprit);
  const auto is_culprit = [&](const Contact& contact) { return has_same_owner(contact.surface, culprit); };
  if (std::ranges::none_of(evidence.contacts, is_culprit))
    evidence.contacts.push_back(Contacts{map, fault, settings}.contact(fault.end(), culprit));
  return evidence;
}

/// A wrong report may only betray a wrong stop that lost too little to be a fault, or that a nearby face
/// excuses. This is the same move with that luck taken away.
std::optional<Experiment> without_luck(const Experiment& experiment, const Clues& clues) {
  const Ruling& ruling = clues.frame.judgement;
  const Vec2 forward = unit_vector(ruling.direction);
  if (ruling.misreport == Misreport::blocked_by_nothing && dot(clues.move, forward) > 0)
    return with_step(experiment, experiment.box().at, clues.move + forward * 2 * pixel_of(experiment.tile()));
  const Contact* stopper = clues.evidence.face();
  if (ruling.misreport != Misreport::block_left_out || stopper == nullptr) return std::nullopt;
  const Axis axis = axis_of(ruling.direction);
  Box line = grown(hull(clues.frame.start(), clues.frame.end()), {-clues.rounding, -clues.rounding});
  line.at[axis] = stopper->owner().center()[axis];
  line.size[axis] = 0;
  return without_owners(experiment, owners_in(clues.map, experiment.solids(), line));
}

Diagnosis diagnose_by_experiment(ExperimentRunner& runner, const Experiment& experiment, const Frame& fault,
                                 Detail detail) {
  const Map& map = *experiment.map;
  const JudgeSettings& settings = runner.settings();
  // A solver's own account of the move that it tried may hide a wrong position, which says more.
  if (fault.judgement.verdict == Verdict::drifted || fault.judgement.misreport == Misreport::tried) {
    runner.distrust_tried();
    if (const Frame bare = runner.rejudged(map, fault); is_wrong(bare)) {
      Diagnosis diagnosis = diagnose_by_experiment(runner, experiment, bare, detail);
      diagnosis.evidence.sentence.insert(0, evidence_of(map, fault, settings).sentence + " ");
      return diagnosis;
    }
  }
  const Reproduction repro = reproduce(runner, experiment, fault);
  if (const auto unlucky = without_luck(repro.whole, repro.whole_clues);
      unlucky && is_wrong(runner.run(*unlucky))) {
    const Cause cause =
        diagnose_by_experiment(runner, *unlucky, runner.run(*unlucky), Detail::cause_only).cause;
    if (cause != Cause::unknown)
      return {cause, evidence_of(map, fault, settings),
              "The position is right only by luck: with a small change to the move or the scene, it is not "
              "the same."};
  }

  const auto [cause, conclusion] = conclude(repro.whole_clues, &repro);
  if (runner.has_failed())
    return by_geometry_alone(map, fault, settings, {},
                             "The solver failed or hung when it was asked again, so mend that first.");
  if (detail == Detail::cause_only) return {cause};
  Diagnosis diagnosis = diagnosis_of(cause, evidence_after(repro, conclusion, map, fault), conclusion);
  if (runner.has_hidden_state() && cause != Cause::unknown)
    append_sentence(diagnosis.because,
                    "But it gives two answers to one question, which misleads experiments. Keep what it "
                    "remembers in its state.");
  if (conclusion.is_complete || repro.recurs == Recurs::never) return diagnosis;
  if (settings.audits && fault.judgement.verdict == Verdict::drifted)
    find_in_code(repro, std::nullopt, diagnosis);
  if (!has_wrong_position(fault)) return diagnosis;

  std::optional<Surface> culprit = conclusion.culprit;
  const std::vector<Contact>& contacts = repro.whole_clues.evidence.contacts;
  if (!culprit && !conclusion.needs_no_tile && !contacts.empty()) culprit = contacts.front().surface;
  if (settings.audits && !(culprit && culprit->is_solid))
    find_in_code(repro, culprit ? std::optional(culprit->cell) : std::nullopt, diagnosis);
  if (fault.kind() == StepKind::move && repro.recurs == Recurs::anywhere)
    add_cures(repro, culprit, diagnosis);
  return diagnosis;
}

}  // namespace

std::string cures_sentence(const Diagnosis& diagnosis) {
  std::vector<std::string> parts;
  for (const std::string& cure : diagnosis.cures) parts.push_back("if " + cure);
  if (parts.size() > 1) parts.back().insert(0, "or ");
  return parts.empty() ? "" : fmt::format("Goes away {}.", joined(parts, "; "));
}

std::vector<std::string> sentences_of(const Diagnosis& diagnosis) {
  std::vector<std::string> sentences{diagnosis.evidence.sentence, diagnosis.because, diagnosis.in_code,
                                     cures_sentence(diagnosis)};
  std::erase(sentences, "");
  return sentences;
}

bool needs_experiments(const Map& map, const Frame& fault) {
  if (fault.judgement.sunk > 0) return false;
  if (fault.judgement.verdict != Verdict::invalid) return true;
  if (fault.is_unanswered || fault.result.failure != Failure::reported) return false;
  return map.layout().origin != Vec2{} || is_near_map_edge(map, fault);
}

Diagnosis diagnose(const MapRef& map, const Frame& fault, const JudgeSettings& settings, Stepper& stepper,
                   Detail detail, const std::stop_token& stop, KnownAnswers* known) {
  Diagnosis diagnosis;
  if (needs_experiments(*map, fault)) {
    KnownAnswers own;
    ExperimentRunner runner(stepper, settings, stop, known != nullptr ? known : &own);
    diagnosis = diagnose_by_experiment(runner, {map, fault.query}, fault, detail);
  } else {
    diagnosis = diagnose_by_geometry(*map, fault, settings);
  }
  if (fault.judgement.verdict == Verdict::invalid) point_to_failure(fault, diagnosis);
  return diagnosis;
}

Diagnosis diagnose_by_geometry(const Map& map, const Frame& fault, const JudgeSettings& settings,
                               const LogProfile& profile) {
  return by_geometry_alone(map, fault, settings, profile,
                           "Play longer, or give your code as a solver, so that it can be tested.");
}

}  // namespace tilescope
