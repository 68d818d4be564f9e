#include "platform/threads.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "platform/system.hpp"

namespace tilescope {
namespace {

/// A task sees a newer request only between slices.
constexpr std::chrono::milliseconds threaded_slice{2};

/// Lets the owner sleep until some task has ended a slice.
struct SliceCounter {
  std::mutex mutex;
  std::condition_variable changed;
  std::uint64_t count = 0;

  void add() {
    const std::lock_guard lock(mutex);
    ++count;
    changed.notify_all();
  }
};

class ThreadTask final : public RunningTask {
 public:
  ThreadTask(Task task, const ThreadOptions& options, SliceCounter& slices)
      : task_(std::move(task)),
        thread_([this, &options, &slices](const std::stop_token& stop) { serve(options, slices, stop); }) {}

  void wake() override {
    const std::lock_guard lock(mutex_);
    woken_ = true;
    wake_up_.notify_all();
  }

 private:
  void serve(const ThreadOptions& options, SliceCounter& slices, const std::stop_token& stop) {
    if (options.low_priority) lower_thread_priority();
    try {
      while (!stop.stop_requested()) {
        const TaskStatus status = task_({.deadline = Clock::now() + threaded_slice, .stop = stop});
        if (status == TaskStatus::done) break;
        slices.add();
        if (status == TaskStatus::working) continue;
        std::unique_lock lock(mutex_);
        wake_up_.wait(lock, stop, [&] { return woken_; });
        woken_ = false;
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
    done_ = true;
    slices.add();
    if (options.on_task_done && !stop.stop_requested()) options.on_task_done();
  }

  Task task_;
  std::mutex mutex_;
  std::condition_variable_any wake_up_;
  bool woken_ = false;
  std::jthread thread_;  // Last, so that it ends before the rest goes.
};

class ThreadedScheduler final : public Scheduler {
 public:
  explicit ThreadedScheduler(ThreadOptions options) : options_(std::move(options)) {}

  TaskHandle start(Task task) override {
    return std::make_unique<ThreadTask>(std::move(task), options_, slices_);
  }

  bool wait_until(Clock::time_point deadline, const std::function<bool()>& is_ready) override {
    for (std::unique_lock lock(slices_.mutex);;) {
      const std::uint64_t seen = slices_.count;
      lock.unlock();
      if (is_ready()) return true;
      if (Clock::now() >= deadline) return false;
      lock.lock();
      // MinGW converts a deadline to another clock, and a far one would overflow.
      slices_.changed.wait_until(lock, std::min(deadline, Clock::now() + std::chrono::hours(1)),
                                 [&] { return slices_.count != seen; });
    }
  }

  bool needs_time() const override { return false; }

 private:
  ThreadOptions options_;
  SliceCounter slices_;
};

}  // namespace

std::unique_ptr<Scheduler> make_threaded_scheduler(ThreadOptions options) {
  return std::make_unique<ThreadedScheduler>(std::move(options));
}

unsigned core_count() {
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace tilescope
