// The places in long work where it may be paused or stopped.
#pragma once

#include "base/task.hpp"
#include "platform/traits.hpp"

namespace tilescope {

/// For browsers only. A task goes on later from here, if its turn is over; the window's own work lets the
/// browser have a turn. Returns whether the task has been cancelled.
bool pause_if_due();
/// For browsers only. The same at once. Returns false if it is not possible.
bool pause_now();

/// Call it often in long work, but never with a lock held or a picture half drawn. It costs nothing where
/// tasks have threads.
inline void allow_pause() {
  if constexpr (is_browser) pause_if_due();
}

/// Leaves deep loops when a stop has been asked for. Whoever handed out the token catches it.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "stopped"; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
  allow_pause();
  if (stop.stop_requested()) throw Stopped();
}

/// For browsers only. Its tasks run in turn on the window's thread, and give way at allow_pause().
std::unique_ptr<Scheduler> make_pausing_scheduler();

}  // namespace tilescope
