#include "platform/system.hpp"

#include <dlfcn.h>
#include <fcntl.h>

#include <csignal>
#include <thread>

#include "platform/native_path.hpp"
#include "platform/posix/descriptor.hpp"

namespace tilescope {
namespace {

/// A wrapper such as `timeout` or `make` passes on a signal that the whole process group has had already.
constexpr std::chrono::milliseconds same_interrupt{50};

sigset_t interrupt_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

void prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);
}

void show_last_words(const std::string& /*words*/) {}

Path own_program() {
  std::error_code ignored;
  return from_native(std::filesystem::read_symlink("/proc/self/exe", ignored));
}

int process_number() {
  return getpid();
}

bool is_fancy_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && !environment_value("NO_COLOR") && environment_value("TERM") != "dumb";
}

struct InterruptWatch::Watcher {
  std::jthread thread;
};

InterruptWatch::InterruptWatch() : watcher_(std::make_unique<Watcher>()) {
  const sigset_t signals = interrupt_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  watcher_->thread = std::jthread([this, signals](const std::stop_token& done) {
    std::chrono::steady_clock::time_point first;
    for (int number = 0; sigwait(&signals, &number) == 0 && !done.stop_requested();) {
      const auto now = std::chrono::steady_clock::now();
      if (interrupted_.request_stop()) first = now;
      if (now - first > same_interrupt) std::_Exit(128 + number);
    }
  });
}

InterruptWatch::~InterruptWatch() {
  watcher_->thread.request_stop();
  pthread_kill(watcher_->thread.native_handle(), SIGINT);
}

void lower_thread_priority() {
  // On Linux this is per thread, and children inherit it. A larger step could make a sound solver time out
  // on a busy machine.
  [[maybe_unused]] const int level = nice(7);
}

void* find_symbol(const Path& library, const char* symbol) {
  void* handle = dlopen(full_path(library).string().c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) fail("cannot load the plugin: {}", dlerror());
  return dlsym(handle, symbol);
}

PrivateStreams take_standard_streams() {
  const PrivateStreams streams{fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "rb"),
                               fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "wb")};
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  dup2(nothing.number(), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  return streams;
}

}  // namespace tilescope

#ifdef TILESCOPE_SANITIZED
// LeakSanitizer can tell the graphics driver's leaks from ours only while the driver is still loaded.
extern "C" int dlclose(void* /*library*/) noexcept {
  return 0;
}
#endif
