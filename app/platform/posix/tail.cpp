#include "platform/tail.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include "platform/file_access.hpp"
#include "platform/posix/descriptor.hpp"
#include "platform/tail_place.hpp"

namespace tilescope {

struct Tail::State {
  Path path;
  Descriptor pipe{};
  TailPlace place{};

  [[noreturn]] void refuse() const { refuse_reading(path, system_cause()); }

  std::string bytes_at(const Descriptor& file, std::size_t start, std::size_t most) const {
    std::string bytes(most, '\0');
    const ssize_t count = pread(file.number(), bytes.data(), most, static_cast<off_t>(start));
    if (count < 0) refuse();
    bytes.resize(static_cast<std::size_t>(count));
    return bytes;
  }

  TailPiece read_file(const Descriptor& file) {
    return place.read_on([&](std::size_t start, std::size_t most) { return bytes_at(file, start, most); });
  }

  TailPiece read_pipe(std::chrono::milliseconds patience) const {
    pollfd wanted{.fd = pipe.number(), .events = POLLIN, .revents = 0};
    if (poll(&wanted, 1, static_cast<int>(patience.count())) <= 0) return {.may_come_soon = true};
    std::string bytes(tail_block, '\0');
    const ssize_t count = ::read(pipe.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) refuse();
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return {.bytes = std::move(bytes), .may_come_soon = count != 0, .has_ended = count == 0};
  }
};

Tail::Tail(Path path) : state_(std::make_unique<State>(State{std::move(path)})) {
  if (state_->path == "-") state_->pipe = Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
}

Tail::Tail(Tail&&) noexcept = default;
Tail& Tail::operator=(Tail&&) noexcept = default;
Tail::~Tail() = default;

TailPiece Tail::read(std::chrono::milliseconds patience) {
  State& state = *state_;
  if (state.pipe) return state.read_pipe(patience);
  Descriptor file(open(state.path.string().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (file ? fstat(file.number(), &status) != 0 : errno != ENOENT) state.refuse();
  if (S_ISDIR(status.st_mode)) refuse_folder(state.path);
  if (S_ISCHR(status.st_mode) && isatty(file.number()) == 0 && !state.bytes_at(file, 0, 1).empty())
    fail("{}: this is a device, not a file", state.path.string());
  if (file && !S_ISREG(status.st_mode)) {
    state.pipe = std::move(file);
    return state.read_pipe(patience);
  }
  TailPiece piece = file ? state.read_file(file) : TailPiece{.is_missing = true};
  if (piece.bytes.empty() && patience.count() > 0) poll(nullptr, 0, static_cast<int>(patience.count()));
  return piece;
}

}  // namespace tilescope
