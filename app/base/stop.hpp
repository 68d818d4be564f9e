// Stopping long work.
#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace tilescope {

/// Leaves deep loops when a stop has been asked for. Whoever handed out the token catches it.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "stopped"; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

/// A stop that follows another after a delay, for work that is worth a last moment.
class DelayedStop {
 public:
  DelayedStop(const std::stop_token& first, std::chrono::milliseconds delay)
      : on_first_(first, [this, delay] {
          timer_ = std::jthread([this, delay](const std::stop_token& done) {
            std::mutex mutex;
            std::unique_lock lock(mutex);
            std::condition_variable_any().wait_for(lock, done, delay, [] { return false; });
            source_.request_stop();
          });
        }) {}

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread timer_;
  std::stop_callback<std::function<void()>>
      on_first_;  // Last, so that it cannot start a timer that has gone.
};

}  // namespace tilescope
