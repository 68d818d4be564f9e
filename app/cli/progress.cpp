#include "cli/progress.hpp"

#include "base/text.hpp"
#include "platform/system.hpp"

namespace tilescope::cli {

Progress::Progress()
    : is_fancy_(is_fancy_terminal(stderr)), period_(std::chrono::milliseconds(is_fancy_ ? 200 : 30000)) {}

void Progress::show(const std::string& label, double done) {
  if (Clock::now() < due_ || done == 0) return;
  due_ = Clock::now() + period_;
  done = std::min(done, 1.0);
  const double seconds_left =
      std::chrono::duration<double>(Clock::now() - start_).count() * (1 - done) / done;
  const std::string state =
      fmt::format("{}: {:.0f}%, about {:.0f} s left", printable(label), 100 * done, seconds_left);
  const std::string bar(static_cast<std::size_t>(done * 24), '#');
  std::fputs((is_fancy_ ? fmt::format("\r\x1b[K[{:<24}] {}", bar, state) : state + "\n").c_str(), stderr);
}

void Progress::show_stage(const std::string& label) const {
  if (is_fancy_) std::fputs(fmt::format("\r\x1b[K{}...", printable(label)).c_str(), stderr);
}

void Progress::clear() const {
  if (is_fancy_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace tilescope::cli
