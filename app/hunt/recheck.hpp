// Trying a hunt's problems again, with a solver that has changed since.
#pragma once

#include "hunt/hunt.hpp"

namespace tilescope {

struct Recheck {
  std::size_t cases = 0;
  std::size_t failing = 0;                ///< Those that may still have the problem's cause.
  std::map<Cause, std::size_t> others{};  ///< Those that fail for another, by that cause.
  std::size_t unjudged = 0;
  std::vector<bool> passed{};      ///< For each of the problem's occurrences.
  std::optional<Frame> example{};  ///< How the first of them ends.

  /// The larger cases may hold a second flaw, which has a problem of its own.
  bool is_mended() const { return cases > 0 && failing == 0 && unjudged == 0; }
  bool passes() const { return is_mended() && others.empty(); }
};

/// "Mended", or "3 of 9 still fail".
std::string standing_words(const Recheck& recheck);
/// For all the problems of a lane. It is empty unless each is mended.
std::string mended_words(const std::vector<Recheck>& rechecks);

/// A problem is mended when its smallest case is `ok`, and each of its others is either that or has a fault
/// of another known cause.
class Rechecker {
 public:
  /// The problems are those of one lane.
  Rechecker(std::vector<Problem> problems, StepperFactory make_stepper)
      : problems_(std::move(problems)), make_stepper_(std::move(make_stepper)) {}

  /// Goes on until the slice is over. Returns one for each problem, once all are done.
  std::optional<std::vector<Recheck>> run(const TimeSlice& slice = {});

 private:
  Recheck recheck(const Problem& problem, const std::stop_token& stop);

  std::vector<Problem> problems_;
  StepperFactory make_stepper_;
  // These two serve all cases, since a solver may be slow to start.
  std::optional<LanePlayer> player_;
  std::unique_ptr<Stepper> experimenter_;
  std::vector<Recheck> done_;
};

}  // namespace tilescope
