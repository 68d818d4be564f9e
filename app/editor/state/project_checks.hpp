// How many errors each level of a project has, so that one clean level does not pass for a clean game.
#pragma once

#include "base/job.hpp"
#include "log/baseline.hpp"

namespace tilescope {

struct LevelCount {
  std::string name;
  std::vector<std::string> errors{};  ///< By key_of().
};

struct ProjectCounts {
  std::vector<LevelCount> levels{};
  std::vector<std::string> failures{};  ///< For those that cannot be read.
};

class ProjectChecks {
 public:
  /// Starts afresh. The counts of the same file stay until there are new ones.
  void start(const Path& file, Baseline baseline, Scheduler& scheduler);
  /// Takes in a run that has ended.
  void poll();
  const Path& file() const { return file_; }
  const ProjectCounts& counts() const { return counts_; }
  bool is_busy() const { return job_ != nullptr; }

 private:
  Path file_;
  ProjectCounts counts_;
  std::unique_ptr<Job<ProjectCounts>> job_;
};

}  // namespace tilescope
