// The checks of an open level, run again in the background whenever it has changed.
#pragma once

#include "base/job.hpp"
#include "lint/flaw.hpp"

namespace tilescope {

struct LevelFindings {
  LintReport report;
  std::vector<Problem> problems{};  ///< One for each of its flaws.

  std::size_t count_errors() const;
};

/// One place of a flaw. It is known by its key, so that it outlasts an edit.
struct FlawRef {
  std::string key;
  Severity severity = Severity::error;
  std::size_t occurrence = 0;

  bool is_of(const Problem& problem) const {
    return severity == problem.advice.severity && key == key_of(problem.cause(), problem.advice);
  }
};

FlawRef flaw_ref(const Problem& problem, std::size_t occurrence);

class LevelChecks {
 public:
  /// Null until the scene's level has been read.
  const SubjectRef& level() const { return level_; }
  void set_level(SubjectRef level);
  /// Takes in a run that has ended, and starts another if the scene has changed. Returns whether these are
  /// the first findings for the level.
  bool update(const Scene& scene, std::uint64_t map_version, Scheduler& scheduler);
  /// Null until the first run has ended. After an edit they are the old ones for a moment.
  const LevelFindings* findings() const { return findings_ ? &*findings_ : nullptr; }
  bool is_busy() const { return job_ != nullptr; }

 private:
  struct Checked {
    std::uint64_t map_version = 0;
    SceneSolids solids{};
    std::optional<Box> body{};

    friend bool operator==(const Checked&, const Checked&) = default;
  };

  SubjectRef level_;
  std::optional<Checked> checked_;
  std::optional<LevelFindings> findings_;
  std::unique_ptr<Job<LevelFindings>> job_;
};

}  // namespace tilescope
