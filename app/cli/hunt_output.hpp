// What `tilescope hunt` prints and saves.
#pragma once

#include "hunt/hunt.hpp"

namespace tilescope::cli {

/// Where the cases of one finding are saved. Each is empty if it is not.
struct CasePaths {
  std::string smallest;
  std::string worst;
  std::string lead_up;
};

struct SolverHunt {
  std::string solver;
  HuntReport report;
  std::vector<CasePaths> cases{};  ///< One for each finding, or none.
};

void save_cases(SolverHunt& outcome, const Path& folder);
/// `set` says what the hunt set out to try.
std::string outcome_json(const SolverHunt& outcome, const HuntOptions& options, const std::string& set);
void print_outcomes(const std::vector<SolverHunt>& outcomes, const HuntOptions& options,
                    const std::string& set);
/// It is empty if the report has no advice.
std::string advice_line(const SolverHunt& outcome);

}  // namespace tilescope::cli
