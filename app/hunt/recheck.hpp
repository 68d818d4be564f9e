// Trying a hunt's findings again, with a solver that has changed since.
#pragma once

#include "hunt/hunt.hpp"

namespace tilescope {

struct Recheck {
  std::size_t cases = 0;
  std::size_t failing = 0;
  std::optional<Frame> smallest{};  ///< How the smallest case ends now.

  bool is_mended() const { return cases > 0 && failing == 0; }
};

/// A finding is mended when its smallest case has no fault, and each of its others has either none or one of
/// another known cause. The larger cases may hold a second flaw, which has a finding of its own.
class Rechecker {
 public:
  /// The findings are those of one lane.
  Rechecker(std::vector<Finding> findings, StepperFactory make_stepper)
      : findings_(std::move(findings)), make_stepper_(std::move(make_stepper)) {}

  /// Goes on until the slice is over. Returns one for each finding, once all are done.
  std::optional<std::vector<Recheck>> run(const TimeSlice& slice = {});

 private:
  Frame last_frame(const Scene& scene, const std::stop_token& stop);
  bool still_shows(Cause cause, const Scene& scene, const std::stop_token& stop);
  Recheck recheck(const Finding& finding, const std::stop_token& stop);

  std::vector<Finding> findings_;
  StepperFactory make_stepper_;
  // These two serve all cases, since a solver may be slow to start.
  std::optional<LanePlayer> player_;
  std::unique_ptr<Stepper> experimenter_;
  std::vector<Recheck> done_;
};

}  // namespace tilescope
