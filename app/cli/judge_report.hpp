// What `tilescope judge` makes of one run of a game: its output, its cases and its baseline.
#pragma once

#include "cli/judge.hpp"
#include "follow/baseline.hpp"
#include "follow/main_box.hpp"
#include "follow/replay.hpp"

namespace tilescope::cli {

class JudgeReport {
 public:
  /// Throws an Error for a bad argument, before any move is read.
  JudgeReport(const JudgeArguments& arguments, const SolverArguments& solvers, std::stop_token stop);

  void add(const JudgedMove& move);
  void add(const Bookmark& mark);
  void add(const MapDifferences& differences) const;
  void add(const LogAdvice& advice) const;
  /// Prints what has not been printed yet. Returns whether there is an incident that is not accepted.
  bool finish(const std::vector<std::string>& summary);

 private:
  struct Rival {
    std::string label;
    std::unique_ptr<LogReplay> replay;
  };

  /// To standard output, unless that is for JSON.
  void say(const std::string& line) const;
  /// Returns what to add to the frame's JSON.
  JsonMembers compare(const JudgedMove& move);
  void report(std::size_t index);
  void report_rivals() const;
  std::string closing_line(std::size_t new_count) const;

  const JudgeArguments& arguments_;
  std::stop_token stop_;
  FaultFilter filter_ = fault_filter(arguments_.filter);
  IncidentList incidents_{filter_};
  ClipMaker clips_;
  Baseline baseline_;
  std::vector<Rival> rivals_;
  std::set<std::size_t> reported_;
  std::map<std::string, int> cases_saved_;  // By the stem of their names.
  MainBox main_box_;
};

}  // namespace tilescope::cli
