#include "editor/state/level_checks.hpp"

#include <utility>

#include "base/pause.hpp"
#include "lint/lint.hpp"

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

std::optional<LevelFindings> findings_in(LintSubject subject, const std::stop_token& stop) {
  // Holding the editor's own version of the map would make the next stroke copy it.
  subject.map = share(*subject.map);
  try {
    LevelFindings found{lint(subject, stop)};
    for (const Flaw& flaw : found.report.flaws) found.problems.push_back(problem_of(flaw, subject));
    return found;
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace

std::size_t LevelFindings::count_errors() const {
  return static_cast<std::size_t>(std::ranges::count_if(problems, &Problem::is_error));
}

FlawRef flaw_ref(const Problem& problem, std::size_t occurrence) {
  return {key_of(problem.cause(), problem.advice), problem.advice.severity, occurrence};
}

void LevelChecks::set_level(SubjectRef level) {
  job_.reset();
  checked_.reset();
  level_ = std::move(level);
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
        scheduler, [held = std::move(subject)](const TimeSlice& slice) mutable {
          return held.map ? findings_in(std::exchange(held, {}), slice.stop) : std::nullopt;
        });
  }
  if (!job_ || !job_->is_done()) return false;
  const bool is_first = !findings_;
  findings_ = std::exchange(job_, nullptr)->take();
  return is_first;
}

}  // namespace tilescope
