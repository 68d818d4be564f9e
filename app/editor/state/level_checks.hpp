// The checks of an open level, run again in the background whenever it has changed.
#pragma once

#include "base/job.hpp"
#include "editor/state/baseline_file.hpp"

namespace tilescope {

struct LevelProblem {
  Problem problem;
  std::string key;  ///< It is the same after an edit.
  bool is_ignored = false;
  std::string instead{};      ///< For one that is gone, from trouble_instead().
  std::set<Cause> besides{};  ///< The causes that its culprit had with it.
};

struct LevelFindings {
  LintReport report;
  std::vector<LevelProblem> problems{};   ///< One for each of its flaws.
  bool is_as_in_file = true;              ///< Nothing has been painted over the level.
  std::map<Cause, std::string> doubts{};  ///< From why_not_ruled_out().

  /// Without those that are ignored.
  std::size_t count_errors() const;
};

/// At the top of the level's Godot project, or else beside it.
Path usual_baseline_of(const Source& source);

class LevelChecks {
 public:
  /// Null until the scene's level has been read.
  const SubjectRef& level() const { return level_; }
  /// `level` is what `source` holds now. It may be null.
  void set_level(SubjectRef level, const Source& source);
  /// Takes in a run that has ended, and starts another if the scene has changed. Returns whether one has
  /// ended.
  bool update(const Scene& scene, std::uint64_t map_version, Scheduler& scheduler);
  /// Null until the first run has ended. After an edit they are the old ones for a moment.
  const LevelFindings* findings() const { return findings_ ? &*findings_ : nullptr; }
  /// Those that the level's file had, and has no longer.
  const std::vector<LevelProblem>& mended() const { return mended_; }
  bool is_busy() const { return job_ != nullptr; }

  const BaselineFile& baseline() const { return baseline_; }
  /// Reads it again if it has changed on disk. Returns whether it had.
  bool watch_baseline();
  /// Writes one of findings() to the baseline, or takes it out. Throws an Error if that cannot be done.
  void set_ignored(std::size_t problem, bool is_ignored);

 private:
  struct Checked {
    std::uint64_t map_version = 0;
    SceneSolids solids{};
    std::optional<Box> body{};

    friend bool operator==(const Checked&, const Checked&) = default;
  };

  /// The last findings that were about the level's file itself.
  struct FileFindings {
    std::vector<LevelProblem> problems;
    std::map<Cause, std::string> doubts;
    ImportChoices choices;
    std::optional<Box> body;
  };

  void apply_baseline();
  void note_mended(const LevelFindings& now, const std::optional<Box>& body);

  SubjectRef level_;
  ImportChoices choices_;
  BaselineFile baseline_;
  std::optional<Checked> checked_;
  std::optional<LevelFindings> findings_;
  std::optional<FileFindings> of_file_;
  std::vector<LevelProblem> mended_;
  std::unique_ptr<Job<LevelFindings>> job_;
};

}  // namespace tilescope
