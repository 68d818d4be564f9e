// Background work that needs no thread: it runs until a deadline, keeps its place, and can be cancelled.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <stop_token>

namespace tilescope {

using Clock = std::chrono::steady_clock;

/// One turn of a task. The default one never ends, for a caller that waits for the whole result.
struct TimeSlice {
  Clock::time_point deadline = Clock::time_point::max();
  std::stop_token stop{};

  bool is_over() const {
    return stop.stop_requested() || (deadline != Clock::time_point::max() && Clock::now() >= deadline);
  }
};

enum class TaskStatus : std::uint8_t {
  working,  ///< It wants another slice.
  waiting,  ///< It has nothing to do until it is woken.
  done,
};

/// Does some work, at least a little, and returns soon after its slice is over.
using Task = std::function<TaskStatus(const TimeSlice&)>;

/// A task that has been started. Destroying this cancels it, and waits for the slice that it is in.
class RunningTask {
 public:
  virtual ~RunningTask() = default;
  /// Gives a waiting task more slices. One that is about to wait gets another too.
  virtual void wake() = 0;
  bool is_done() const { return done_; }
  /// Throws what ended a task that is done, if anything did.
  void rethrow_failure() const {
    if (done_ && failure_) std::rethrow_exception(failure_);
  }

 protected:
  std::exception_ptr failure_;
  std::atomic<bool> done_ = false;
};

using TaskHandle = std::unique_ptr<RunningTask>;

/// Runs tasks. One thread owns it, and it outlives their handles.
class Scheduler {
 public:
  virtual ~Scheduler() = default;
  virtual TaskHandle start(Task task) = 0;
  /// Lets the tasks work until `is_ready` says yes, or until the deadline. Returns its last answer.
  virtual bool wait_until(Clock::time_point deadline, const std::function<bool()>& is_ready) = 0;
  /// Whether there is a task that gets on only inside wait_until().
  virtual bool needs_time() const = 0;
};

/// Runs its tasks in turn, on the caller's thread. platform/threads.hpp has the other kind.
std::unique_ptr<Scheduler> make_inline_scheduler();

}  // namespace tilescope
