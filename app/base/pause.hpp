// The places in long work where it may be paused or stopped.
#pragma once

#include "base/task.hpp"

namespace tilescope {

/// A platform without threads defines this, and TILESCOPE_PAUSES. A task goes on later from here, if its turn
/// is over; the window's own work lets the browser have a turn. Returns whether the task has been cancelled.
bool pause_if_due();

/// Call it often in long work, but never with a lock held or a picture half drawn. It costs nothing where
/// tasks have threads.
inline void allow_pause() {
#ifdef TILESCOPE_PAUSES
  pause_if_due();
#endif
}

/// The same for a count whose steps are so small that a look at the clock would slow them.
inline void allow_pause_between(std::size_t count_before, std::size_t count) {
  constexpr std::size_t stride = 4096;
  if (count_before / stride != count / stride) allow_pause();
}

/// Leaves deep loops when a stop has been asked for. Whoever handed out the token catches it.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "stopped"; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
  allow_pause();
  if (stop.stop_requested()) throw Stopped();
}

}  // namespace tilescope
