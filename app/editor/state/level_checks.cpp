#include "editor/state/level_checks.hpp"

#include <utility>

#include "base/pause.hpp"
#include "explore/game.hpp"
#include "lint/lint.hpp"
#include "lint/mending.hpp"

namespace tilescope {
namespace {

/// The first box, once the user has given it a size of their own.
std::optional<Box> resized_body(const Scene& scene, const LintSubject& level) {
  if (scene.boxes.empty()) return std::nullopt;
  const Box body = placed_at(scene.boxes.front().box, {});
  const bool is_usual = body == Box{{}, usual_box_size(scene.map->layout().tile)};
  const bool is_levels = level.body && body == level.body->box;
  return is_levels || (is_usual && (!level.start || level.start->size == Vec2{})) ? std::nullopt
                                                                                  : std::optional(body);
}

std::optional<LevelFindings> findings_in(LintSubject subject, const LintSubject& level,
                                         const std::stop_token& stop) {
  // Holding the editor's own version of the map would make the next stroke copy it.
  subject.map = share(*subject.map);
  try {
    LevelFindings found{lint(subject, stop)};
    for (const Flaw& flaw : found.report.flaws) {
      const std::string key = key_of(flaw.cause, flaw.advice);
      found.problems.push_back(
          {problem_of(flaw, subject), flaw.advice.severity == Severity::note ? key + "note" : key});
    }
    for (LevelProblem& one : found.problems)
      one.besides = causes_of(found.report, one.problem.advice.culprit);
    found.is_as_in_file = *subject.map == *level.map && subject.solids == level.solids;
    for (const Cause cause : lint_causes()) found.doubts[cause] = why_not_ruled_out(found.report, cause);
    return found;
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace

std::size_t LevelFindings::count_errors() const {
  const auto counts = [](const LevelProblem& one) { return one.problem.is_error() && !one.is_ignored; };
  return static_cast<std::size_t>(std::ranges::count_if(problems, counts));
}

Path usual_baseline_of(const Source& source) {
  const std::optional<GameSpec> game = godot_game_at(source.file);
  return usual_baseline_of(game ? game->folder / "project.godot" : full_path(source.file));
}

void LevelChecks::set_level(SubjectRef level, const Source& source) {
  job_.reset();
  checked_.reset();
  level_ = std::move(level);
  choices_ = source.choices;
  baseline_ = BaselineFile(usual_baseline_of(source));
  if (!level_) findings_.reset();
}

bool LevelChecks::update(const Scene& scene, std::uint64_t map_version, Scheduler& scheduler) {
  if (!level_) return false;
  const Checked now{map_version, scene.solids, resized_body(scene, *level_)};
  if (checked_ != now) {
    // The last run has to end first, since only one thread may read the level's pictures.
    job_.reset();
    checked_ = now;
    LintSubject subject = *level_;
    subject.map = scene.map;
    subject.solids = scene.solids;
    if (now.body) subject = with_body(std::move(subject), {now.body->size, now.body->radius});
    job_ = std::make_unique<Job<LevelFindings>>(
        scheduler, [held = std::move(subject), level = level_](const TimeSlice& slice) mutable {
          return held.map ? findings_in(std::exchange(held, {}), *level, slice.stop) : std::nullopt;
        });
  }
  if (!job_ || !job_->is_done()) return false;
  findings_ = std::exchange(job_, nullptr)->take();
  apply_baseline();
  note_mended(*findings_, now.body);
  return true;
}

/// A problem also goes when it is painted over, or the layers or the box are others. That mends no file.
void LevelChecks::note_mended(const LevelFindings& now, const std::optional<Box>& body) {
  std::set<std::string> present;
  for (const Flaw& flaw : now.report.flaws) present.insert(key_of(flaw.cause, flaw.advice));
  const auto is_present = [&](const LevelProblem& old) {
    return present.contains(key_of(old.problem.cause(), old.problem.advice));
  };
  std::erase_if(mended_, is_present);
  if (!now.is_as_in_file) return;
  if (of_file_ && of_file_->choices == choices_ && of_file_->body == body) {
    for (const LevelProblem& old : of_file_->problems) {
      const Cause cause = old.problem.cause();
      const std::string doubt = found_or(now.doubts, cause, std::string());
      if (!is_present(old) && (doubt.empty() || doubt == of_file_->doubts[cause])) mended_.push_back(old);
    }
  }
  for (LevelProblem& gone : mended_)
    gone.instead =
        trouble_instead(now.report, gone.problem.cause(), gone.problem.advice.culprit, gone.besides);
  of_file_ = {now.problems, now.doubts, choices_, body};
}

void LevelChecks::apply_baseline() {
  for (std::size_t index = 0; findings_ && index < findings_->problems.size(); ++index) {
    const LintReport& report = findings_->report;
    findings_->problems[index].is_ignored =
        baseline_.baseline().without_accepted(report.flaws[index], *report.subject.map).places.empty();
  }
}

bool LevelChecks::watch_baseline() {
  if (!baseline_.watch()) return false;
  apply_baseline();
  return true;
}

void LevelChecks::set_ignored(std::size_t problem, bool is_ignored) {
  const LintReport& report = findings_.value().report;
  const Flaw& flaw = report.flaws.at(problem);
  baseline_.rewrite([&](const Baseline& now) {
    return is_ignored ? now.text_with_flaws({listed_flaw(flaw, *report.subject.map)}, UnmetEntries::keep)
                      : now.text_without(flaw);
  });
  apply_baseline();
}

}  // namespace tilescope
