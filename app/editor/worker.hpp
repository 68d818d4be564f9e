// A thread that always works on the latest request, so that the window never waits for a solver.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "platform/system.hpp"

namespace tilescope {

using Clock = std::chrono::steady_clock;
/// Makes the window draw again. It may be called from any thread.
using Wake = std::function<void()>;

template <class Request, class Result>
class Worker {
 public:
  struct Turn {
    Worker& worker;
    std::uint64_t number = 0;
    std::stop_token stop;

    bool superseded() const { return worker.submitted_ != number || stop.stop_requested(); }
    void publish(Result result) const {
      std::shared_ptr<const Result> fresh = std::make_shared<const Result>(std::move(result));
      worker.update([&] {
        worker.latest_.swap(fresh);
        worker.answered_ = number;
      });
      worker.wake_();
    }
  };

  using Work = std::function<void(const Request&, const Turn&)>;

  Worker(Work work, Wake wake)
      : wake_(std::move(wake)),
        thread_([this, job = std::move(work)](const std::stop_token& stop) { serve(job, stop); }) {}

  void submit(Request request) {
    update([&] {
      waiting_ = std::move(request);
      ++submitted_;
    });
  }

  /// Waits for the last request's first result until `deadline`, and then takes whatever is there.
  std::shared_ptr<const Result> latest(Clock::time_point deadline = {}) {
    std::unique_lock lock(mutex_);
    if (deadline != Clock::time_point())
      changed_.wait_until(lock, deadline, [&] { return answered_ == submitted_; });
    return latest_;
  }

  bool is_idle() const { return finished_ == submitted_; }

 private:
  template <class Function>
  void update(Function change) {
    const std::lock_guard lock(mutex_);
    change();
    changed_.notify_all();
  }

  void serve(const Work& work, const std::stop_token& stop) {
    lower_thread_priority();
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return waiting_.has_value(); }) && !stop.stop_requested()) {
      const Turn turn{*this, submitted_, stop};
      std::optional<Request> request;
      request.swap(waiting_);
      lock.unlock();
      work(*request, turn);
      request.reset();
      lock.lock();
      finished_ = turn.number;
    }
  }

  Wake wake_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Request> waiting_;
  std::shared_ptr<const Result> latest_;
  std::atomic<std::uint64_t> submitted_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
  std::uint64_t answered_ = 0;
  std::jthread thread_;  // Last, so that it ends before the rest goes.
};

}  // namespace tilescope
