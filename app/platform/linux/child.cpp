#include "platform/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "base/error.hpp"
#include "platform/posix/descriptor.hpp"

namespace tilescope {

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

namespace {

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot make a pipe: {}", system_cause());
  fcntl(ends[0], F_SETPIPE_SZ, 1 << 19);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// `group` 0 starts a new process group. A stream of -1 is closed.
pid_t spawn(std::vector<std::string> arguments, const Path& folder, std::array<int, 3> streams, pid_t group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; const int source : streams) {
    source < 0 ? posix_spawn_file_actions_addclose(&actions, stream)
               : posix_spawn_file_actions_adddup2(&actions, source, stream);
    ++stream;
  }
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.string().c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& text) { return text.data(); });
  pid_t process = 0;
  const int problem = posix_spawn(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0)
    fail("cannot start a program in {}: {}", full_path(folder).string(), system_cause(problem));
  return process;
}

/// Appends what can be read now, and closes the descriptor at the end of its data.
void read_available(Descriptor& source, std::string& text) {
  std::array<char, 65536> block;  // NOLINT(*-member-init): read() fills it, on a hot path
  const ssize_t count = read(source.number(), block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  if (count == 0) source = Descriptor();
}

}  // namespace

struct Child::Handles {
  // We keep the reading end of the child's input too, so that writing to a dead child raises no signal.
  Pipe input = make_pipe();
  Descriptor output;
  Descriptor errors;
  Descriptor lifeline;
  std::size_t bytes_written = 0;
  pid_t guard = 0;
  pid_t process = 0;

  ~Handles() {
    if (guard == 0) return;
    kill(-guard, SIGKILL);
    if (process != 0) {
      kill(process, SIGKILL);
      waitpid(process, nullptr, 0);
    }
    waitpid(guard, nullptr, 0);
  }
};

std::vector<std::string> shell_command(const std::string& command) {
  return {"/bin/sh", "-c", command};
}

void start_detached(const std::vector<std::string>& arguments) {
  // The shell ends at once, so that nobody has to wait for the program.
  std::vector<std::string> words =
      shell_command(R"(command -v "$0" >/dev/null || exit 1; "$0" "$@" </dev/null >/dev/null 2>&1 &)");
  words.insert(words.end(), arguments.begin(), arguments.end());
  int status = 0;
  waitpid(spawn(words, {}, {-1, -1, -1}, 0), &status, 0);
  if (status != 0) fail("there is no program {}", arguments.front());
}

Child::Child(const Launch& launch) : handles_(std::make_unique<Handles>()) {
  // The guard leads the process group, and kills it when our end of its pipe closes, however we die.
  Pipe lifeline = make_pipe();
  handles_->guard = spawn(shell_command("read _; kill -KILL 0"), {}, {lifeline.reading.number(), -1, -1}, 0);
  handles_->lifeline = std::move(lifeline.writing);

  const std::string limit =
      launch.memory_mib > 0 ? fmt::format("ulimit -d {} 2>&-;", launch.memory_mib * 1024) : "";
  std::vector<std::string> arguments = shell_command(fmt::format(R"(ulimit -c 0; {} exec "$0" "$@")", limit));
  if (!launch.environment.empty()) arguments.insert(arguments.begin(), "/usr/bin/env");
  for (const auto& [name, value] : launch.environment)
    arguments.insert(arguments.begin() + 1, fmt::format("{}={}", name, value));
  arguments.insert(arguments.end(), launch.arguments.begin(), launch.arguments.end());
  Pipe output = make_pipe();
  Pipe errors = make_pipe();
  handles_->process = spawn(
      arguments, launch.folder,
      {handles_->input.reading.number(), output.writing.number(), errors.writing.number()}, handles_->guard);
  handles_->output = std::move(output.reading);
  handles_->errors = std::move(errors.reading);
  for (const Descriptor* ours : {&handles_->input.writing, &handles_->output, &handles_->errors}) {
    fcntl(ours->number(), F_SETFL, O_NONBLOCK);
  }
}

Child::~Child() = default;

bool Child::exchange(std::string_view& input, std::string& output, std::string& errors,
                     std::chrono::milliseconds patience) {
  Handles& handles = *handles_;
  if (!input.empty()) {
    const ssize_t written = write(handles.input.writing.number(), input.data(), input.size());
    const auto count = static_cast<std::size_t>(std::max<ssize_t>(written, 0));
    input.remove_prefix(count);
    handles.bytes_written += count;
  }
  std::array<pollfd, 3> waits{{{handles.output.number(), POLLIN, 0},
                               {handles.errors.number(), POLLIN, 0},
                               {input.empty() ? -1 : handles.input.writing.number(), POLLOUT, 0}}};
  poll(waits.data(), waits.size(), static_cast<int>(patience.count()));
  if (waits[0].revents != 0) read_available(handles.output, output);
  if (waits[1].revents != 0) read_available(handles.errors, errors);
  return static_cast<bool>(handles.output);
}

void Child::close_input() {
  handles_->input.writing = Descriptor();
}

bool Child::has_read_input() const {
  int unread = 0;
  ioctl(handles_->input.reading.number(), FIONREAD, &unread);
  return static_cast<std::size_t>(unread) < handles_->bytes_written;
}

Child::Ending Child::finish(std::string& errors, std::chrono::milliseconds patience) {
  close_input();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int status = 0;
  for (bool ended = false; !ended;) {
    if (handles_->process == 0 || std::chrono::steady_clock::now() > deadline)
      return {128 + SIGKILL, "stopped answering"};
    ended = waitpid(handles_->process, &status, WNOHANG) != 0;
    if (handles_->errors) read_available(handles_->errors, errors);
    if (!ended) std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  handles_->process = 0;
  const int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  // A shell reports its command's signal as 128 plus the number.
  const bool crashed = code > 128 && code < 128 + 32;
  return {code, crashed ? fmt::format("crashed ({})", strsignal(code - 128))
                        : fmt::format("exited with status {}", code)};
}

}  // namespace tilescope
