// A task that ends with a result.
#pragma once

#include <optional>

#include "base/task.hpp"

namespace tilescope {

template <class Result>
class Job {
 public:
  /// Returns nothing for as long as it wants more slices.
  using Work = std::function<std::optional<Result>(const TimeSlice&)>;

  Job(Scheduler& scheduler, Work work)
      : task_(scheduler.start([this, run = std::move(work)](const TimeSlice& slice) mutable {
          result_ = run(slice);
          if (!result_) return TaskStatus::working;
          run = nullptr;  // What it held, such as a solver's process, goes now and not in the owner's time.
          return TaskStatus::done;
        })) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  bool is_done() const { return task_->is_done(); }

  /// Once it is done. Throws whatever the work threw.
  Result take() {
    task_->rethrow_failure();
    return std::move(*result_);
  }

 private:
  std::optional<Result> result_;
  TaskHandle task_;  // Last, so that it ends before the result goes.
};

}  // namespace tilescope
