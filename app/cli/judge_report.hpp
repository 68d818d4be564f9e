// What `judge` prints of a log's faults, and the cases and the baseline that it writes.
#pragma once

#include "analysis/problem_case.hpp"
#include "cli/commands.hpp"
#include "log/baseline.hpp"

namespace tilescope::cli {

class JudgeReport {
 public:
  /// Throws an Error for a baseline or a folder that cannot be used. Both must outlive it.
  JudgeReport(const Arguments& arguments, const IncidentList& list);

  /// To standard output, unless that is for JSON.
  void say(const std::string& line) const;
  /// With --follow --incidents: prints that part as it begins, with the cause that its first move suggests.
  void print_beginning(std::size_t part);
  /// Prints the problems, or their incidents, that the baseline does not accept and that have not been
  /// printed.
  void print_new(const LogCauses& causes);
  /// Does that under a heading, and then updates the baseline if it is to. Returns whether an error is new.
  bool print_all(const LogCauses& causes, std::uint64_t moves, UnmetEntries unmet);

 private:
  void print(Problem problem, const NewFaults& news, const LogCauses& causes);
  void print_new(const std::vector<LogProblem>& problems, const LogCauses& causes);
  std::string baseline_line(const std::vector<LogProblem>& problems, std::size_t new_count,
                            UnmetEntries unmet) const;

  const Arguments& arguments_;
  const IncidentList& list_;
  Baseline baseline_;
  CaseFolder cases_{arguments_.output};
  std::set<std::size_t> printed_parts_;
  std::set<std::pair<std::string, bool>>
      printed_causes_;  // A likely cause is printed again once it is confirmed.
};

}  // namespace tilescope::cli
