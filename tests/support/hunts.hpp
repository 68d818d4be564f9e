// A whole hunt in one call.
#pragma once

#include "hunt/levels.hpp"
#include "platform/threads.hpp"

namespace tilescope::testing {

inline HuntReport hunt_to_the_end(const Terrain& level, const Lane& lane, const HuntOptions& options,
                                  const StepperFactory& make_stepper = make_builtin_stepper,
                                  const std::unique_ptr<Scheduler>& scheduler = make_threaded_scheduler()) {
  Hunt hunt(*scheduler, level, lane, options, make_stepper);
  while (!hunt.poll())
    scheduler->wait_until(Clock::now() + std::chrono::seconds(1), [&] { return hunt.poll(); });
  return hunt.report();
}

template <class... Rest>
HuntReport hunt_to_the_end(const MapRef& map, const Lane& lane, const HuntOptions& options,
                           const Rest&... rest) {
  return hunt_to_the_end(Terrain{map}, lane, options, rest...);
}

}  // namespace tilescope::testing
