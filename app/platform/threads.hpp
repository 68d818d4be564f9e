// Tasks on threads.
#pragma once

#include "base/task.hpp"

namespace tilescope {

struct ThreadOptions {
  bool low_priority = false;             ///< The owner goes first when cores are short, as a window must.
  std::function<void()> on_task_done{};  ///< Called on the task's thread.
};

/// Gives each task a thread of its own, since one may have to wait for a solver's process.
std::unique_ptr<Scheduler> make_threaded_scheduler(ThreadOptions options = {});

/// At least 1.
unsigned core_count();

}  // namespace tilescope
