#include "platform/pause.hpp"

#include <array>
#include <utility>

#include "platform/browser/imports.hpp"
#include "platform/page.hpp"

namespace tilescope {
namespace {

/// A browser calls a task long from 50 ms on, and the frame has still to be drawn.
constexpr double longest_hold_ms = 12;
constexpr std::size_t fiber_stack_size = std::size_t{1} << 20U;

/// WebAssembly's stack is aligned to 16 bytes, and what malloc gives only to 8.
struct alignas(16) FiberStack {
  std::array<std::byte, fiber_stack_size> bytes;
};

class PausingTask;

/// A page has one thread, so what is running on it is a fact about the whole program.
struct Thread {
  PausingTask* task = nullptr;
  double task_due_ms = 0;
  double browser_due_ms = 0;
  Clock::duration paused{};  // Of the work that is running.
};

Thread& the_thread() {
  static Thread thread;
  return thread;
}

/// Runs each slice of a task on a fiber, so that one slice can be spread over several turns.
class PausingTask {
 public:
  explicit PausingTask(Task task) : task_(std::move(task)) {}
  ~PausingTask() {
    cancel_.request_stop();
    while (stack_) run_until(Clock::now() + std::chrono::milliseconds(2));
  }

  TaskStatus operator()(const TimeSlice& slice) {
    const bool was_paused = stack_ != nullptr;
    if (!was_paused) {
      stack_ = std::make_unique_for_overwrite<FiberStack>();
      slice_ = {slice.deadline, cancel_.get_token()};
    }
    run_until(slice.deadline);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    // It may have been woken while it was paused.
    return stack_ || (was_paused && *status_ == TaskStatus::waiting) ? TaskStatus::working : *status_;
  }

  bool is_cancelled() const { return cancel_.stop_requested(); }

 private:
  static void run_slice(void* argument) {
    auto& self = *static_cast<PausingTask*>(argument);
    try {
      self.status_ = self.task_(self.slice_);
    } catch (...) {
      self.failure_ = std::current_exception();
      self.status_ = TaskStatus::done;
    }
  }

  void run_until(Clock::time_point deadline) {
    // A task that minds its deadline gets the time to end its slice by itself.
    constexpr double grace_ms = 2;
    Thread& thread = the_thread();
    PausingTask* const outer = std::exchange(thread.task, this);
    thread.task_due_ms =
        page_now_ms() + std::chrono::duration<double, std::milli>(deadline - Clock::now()).count() + grace_ms;
    status_.reset();
    page_run_fiber(this, run_slice, stack_->bytes.data() + fiber_stack_size);
    thread.task = outer;
    if (status_) stack_.reset();
    pause_if_due();
  }

  Task task_;
  std::stop_source cancel_;
  TimeSlice slice_;
  std::unique_ptr<FiberStack> stack_;  // Null between slices.
  std::optional<TaskStatus> status_;   // Absent until the slice has ended.
  std::exception_ptr failure_;
};

class PausingScheduler final : public Scheduler {
 public:
  TaskHandle start(Task task) override {
    return turns_->start([pausing = std::make_shared<PausingTask>(std::move(task))](const TimeSlice& slice) {
      return (*pausing)(slice);
    });
  }
  bool wait_until(Clock::time_point deadline, const std::function<bool()>& is_ready) override {
    return turns_->wait_until(deadline, is_ready);
  }
  bool needs_time() const override { return turns_->needs_time(); }

 private:
  std::unique_ptr<Scheduler> turns_ = make_inline_scheduler();
};

}  // namespace

bool pause_now() {
  // All fibers share one list of the exceptions that are being handled.
  if (!page_can_suspend() || std::uncaught_exceptions() > 0 || std::current_exception()) return false;
  const Clock::time_point start_of_pauses = Clock::now() - the_thread().paused;
  if (the_thread().task != nullptr) {
    page_suspend_fiber();
  } else {
    page_let_browser_work();
    the_thread().browser_due_ms = page_now_ms() + longest_hold_ms;
  }
  the_thread().paused = Clock::now() - start_of_pauses;
  return true;
}

Clock::duration time_paused() {
  return the_thread().paused;
}

bool pause_if_due() {
  const Thread& thread = the_thread();
  if (page_now_ms() >= (thread.task != nullptr ? thread.task_due_ms : thread.browser_due_ms)) pause_now();
  return thread.task != nullptr && thread.task->is_cancelled();
}

std::unique_ptr<Scheduler> make_pausing_scheduler() {
  return page_can_suspend() ? std::make_unique<PausingScheduler>() : make_inline_scheduler();
}

void run_page(std::function<void()> turn) {
  const auto take_turn = [](void* argument) {
    the_thread().browser_due_ms = page_now_ms() + longest_hold_ms;
    try {
      (*static_cast<std::function<void()>*>(argument))();
    } catch (const std::exception& error) {
      page_show_failure((std::string("Tilescope has stopped: ") + error.what()).c_str());
    }
  };
  // It lasts as long as the page.
  page_run_frames(take_turn, new std::function(std::move(turn)));
}

}  // namespace tilescope
