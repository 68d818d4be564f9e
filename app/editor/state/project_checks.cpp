#include "editor/state/project_checks.hpp"

#include <utility>

#include "base/pause.hpp"
#include "levels/level_walk.hpp"
#include "lint/lint.hpp"

namespace tilescope {
namespace {

ProjectCounts counts_in(const Path& file, const Baseline& baseline, const std::stop_token& stop) {
  ProjectCounts counts;
  const auto count = [&](std::variant<Scene, Level> content, const Path& path) {
    const Level* level = std::get_if<Level>(&content);
    const std::string name = level != nullptr ? level->level : "";
    const LintReport report = lint(lint_subject(std::move(content), path, {}), stop);
    LevelCount& found = counts.levels.emplace_back(LevelCount{name});
    for (const Flaw& flaw : report.flaws) {
      if (flaw.advice.severity == Severity::error &&
          !baseline.without_accepted(flaw, *report.subject.map).places.empty())
        found.errors.push_back(key_of(flaw.cause, flaw.advice));
    }
  };
  const auto note_failure = [&](const std::string&, const Error& error) {
    counts.failures.emplace_back(error.what());
  };
  walk_levels(file, "", {count, note_failure});
  return counts;
}

}  // namespace

void ProjectChecks::start(const Path& file, Baseline baseline, Scheduler& scheduler) {
  job_.reset();
  if (std::exchange(file_, file) != file) counts_ = {};
  job_ = std::make_unique<Job<ProjectCounts>>(scheduler,
                                              [file, accepted = std::move(baseline)](const TimeSlice& slice) {
                                                try {
                                                  return counts_in(file, accepted, slice.stop);
                                                } catch (const Stopped&) {
                                                  return ProjectCounts();
                                                }
                                              });
}

void ProjectChecks::poll() {
  if (job_ && job_->is_done()) counts_ = std::exchange(job_, nullptr)->take();
}

}  // namespace tilescope
