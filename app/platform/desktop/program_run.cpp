#include "platform/child.hpp"

namespace tilescope {

ProgramRun::ProgramRun(const Launch& launch) : child_(launch) {
  child_.close_input();
}

std::optional<Outcome> ProgramRun::wait(const TimeSlice& slice) {
  std::string_view no_input;
  while (child_.exchange(no_input, outcome_.output, outcome_.errors, std::chrono::milliseconds(5))) {
    if (slice.is_over()) return std::nullopt;
  }
  outcome_.status = child_.finish(outcome_.errors, std::chrono::seconds(60)).status;
  return outcome_;
}

}  // namespace tilescope
