// What `tilescope hunt` prints.
#pragma once

#include "hunt/hunt.hpp"

namespace tilescope::cli {

struct SolverHunt {
  std::string solver;
  HuntReport report;
};

std::string outcome_json(const SolverHunt& outcome, const HuntOptions& options);
void print_outcomes(const std::vector<SolverHunt>& outcomes, const HuntOptions& options);

}  // namespace tilescope::cli
