// A task that always works on the latest request, so that its owner never waits for a stale one.
#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "base/task.hpp"

namespace tilescope {

/// What one slice of work on a request came to.
template <class Result>
struct SliceOutcome {
  std::optional<Result> result{};  ///< Something new to show, finished or not.
  bool finished = false;
};

template <class Request, class Result>
class LatestRequestTask {
 public:
  /// Gets the latest request for every slice, and notices for itself when that has changed.
  using Work = std::function<SliceOutcome<Result>(const Request&, const TimeSlice&)>;

  /// `on_result` may be called from any thread.
  LatestRequestTask(Scheduler& scheduler, Work work, std::function<void()> on_result)
      : work_(std::move(work)),
        on_result_(std::move(on_result)),
        task_(scheduler.start([this](const TimeSlice& slice) { return run_slice(slice); })) {}

  void submit(Request request) {
    {
      const std::lock_guard lock(mutex_);
      request_ = std::move(request);
      ++submitted_;
    }
    task_->wake();
  }

  /// Null until there is one. It may answer an earlier request.
  std::shared_ptr<const Result> latest() const {
    const std::lock_guard lock(mutex_);
    return latest_;
  }

  /// Whether latest() answers the last request, at least in part.
  bool has_answered() const {
    const std::lock_guard lock(mutex_);
    return answered_ == submitted_;
  }

  /// Whether there is no work left, and no result newer than the one that the owner has `taken`.
  bool is_idle(const std::shared_ptr<const Result>& taken) const {
    const std::lock_guard lock(mutex_);
    return finished_ == submitted_ && latest_ == taken;
  }

 private:
  TaskStatus run_slice(const TimeSlice& slice) {
    std::unique_lock lock(mutex_);
    if (finished_ == submitted_) return TaskStatus::waiting;
    const Request request = *request_;
    const std::uint64_t number = submitted_;
    lock.unlock();

    SliceOutcome<Result> outcome = work_(request, slice);
    // After the swap this holds the old result, which is then freed outside the lock.
    std::shared_ptr<const Result> result;
    if (outcome.result) result = std::make_shared<const Result>(std::move(*outcome.result));
    lock.lock();
    if (outcome.result) {
      latest_.swap(result);
      answered_ = number;
    }
    if (outcome.finished) finished_ = number;
    lock.unlock();
    if (outcome.result) on_result_();
    return TaskStatus::working;
  }

  Work work_;
  std::function<void()> on_result_;
  mutable std::mutex mutex_;
  std::optional<Request> request_;
  std::shared_ptr<const Result> latest_;
  std::uint64_t submitted_ = 0;
  std::uint64_t answered_ = 0;
  std::uint64_t finished_ = 0;
  TaskHandle task_;  // Last, so that it ends before the rest goes.
};

}  // namespace tilescope
