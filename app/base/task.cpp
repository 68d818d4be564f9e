#include "base/task.hpp"

#include <algorithm>
#include <list>

namespace tilescope {
namespace {

/// Short, so that every lane gets a turn within one display frame.
constexpr std::chrono::milliseconds inline_slice{2};

class InlineTask final : public RunningTask {
 public:
  InlineTask(std::list<InlineTask*>& queue, Task task) : queue_(queue), task_(std::move(task)) {
    queue_.push_back(this);
  }
  InlineTask(const InlineTask&) = delete;
  InlineTask& operator=(const InlineTask&) = delete;
  ~InlineTask() override { queue_.remove(this); }

  void wake() override {
    if (status_ != TaskStatus::waiting) return;
    status_ = TaskStatus::working;
    queue_.push_back(this);
  }

  /// For a task that has been taken off the queue.
  void run_slice(Clock::time_point deadline) {
    try {
      status_ = task_({.deadline = deadline});
    } catch (...) {
      failure_ = std::current_exception();
      status_ = TaskStatus::done;
    }
    done_ = status_ == TaskStatus::done;
    if (status_ == TaskStatus::working) queue_.push_back(this);
  }

 private:
  std::list<InlineTask*>& queue_;
  Task task_;
  TaskStatus status_ = TaskStatus::working;
};

class InlineScheduler final : public Scheduler {
 public:
  TaskHandle start(Task task) override { return std::make_unique<InlineTask>(queue_, std::move(task)); }

  bool wait_until(Clock::time_point deadline, const std::function<bool()>& is_ready) override {
    while (!is_ready()) {
      if (queue_.empty() || Clock::now() >= deadline) return false;
      InlineTask* next = queue_.front();
      queue_.pop_front();
      next->run_slice(std::min(deadline, Clock::now() + inline_slice));
    }
    return true;
  }

  bool needs_time() const override { return !queue_.empty(); }

 private:
  std::list<InlineTask*> queue_;  // Those that are working, the next one first.
};

}  // namespace

std::unique_ptr<Scheduler> make_inline_scheduler() {
  return std::make_unique<InlineScheduler>();
}

}  // namespace tilescope
