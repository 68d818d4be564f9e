// The arguments that say which faults count.
#pragma once

#include "hunt/hunt.hpp"

namespace tilescope::cli {

struct FilterArguments {
  std::string verdicts;
  double least_by = 0;
};

FaultFilter fault_filter(const FilterArguments& arguments);

}  // namespace tilescope::cli
