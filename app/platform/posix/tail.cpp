#include "platform/tail.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include "platform/file_access.hpp"
#include "platform/posix/descriptor.hpp"

namespace tilescope {

struct Tail::Stream {
  Descriptor pipe;

  TailPiece read(const Path& path, std::chrono::milliseconds patience) const {
    pollfd wanted{.fd = pipe.number(), .events = POLLIN, .revents = 0};
    if (poll(&wanted, 1, static_cast<int>(patience.count())) <= 0) return {.may_come_soon = true};
    std::string bytes(block, '\0');
    const ssize_t count = ::read(pipe.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) refuse_reading(path, system_cause());
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return {.bytes = std::move(bytes), .may_come_soon = count != 0, .has_ended = count == 0};
  }
};

Tail::Tail(Path path) : path_(std::move(path)) {
  Descriptor input(path_ == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : -1);
  if (input) stream_ = std::make_shared<Stream>(Stream{std::move(input)});
}

TailPiece Tail::read(std::chrono::milliseconds patience) {
  if (stream_) return stream_->read(path_, patience);
  Descriptor file(open(path_.string().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const auto bytes_at = [&](std::size_t start, std::size_t most) {
    std::string bytes(most, '\0');
    const ssize_t count = pread(file.number(), bytes.data(), most, static_cast<off_t>(start));
    if (count < 0) refuse_reading(path_, system_cause());
    bytes.resize(static_cast<std::size_t>(count));
    return bytes;
  };
  struct stat status {};
  if (file ? fstat(file.number(), &status) != 0 : errno != ENOENT) refuse_reading(path_, system_cause());
  if (S_ISDIR(status.st_mode)) refuse_folder(path_);
  if (S_ISCHR(status.st_mode) && isatty(file.number()) == 0 && !bytes_at(0, 1).empty())
    fail("{}: this is a device, not a file", path_.string());
  if (file && !S_ISREG(status.st_mode)) {
    stream_ = std::make_shared<Stream>(Stream{std::move(file)});
    return stream_->read(path_, patience);
  }
  TailPiece piece = file ? read_on(bytes_at) : TailPiece{.is_missing = true};
  if (piece.bytes.empty() && patience.count() > 0) poll(nullptr, 0, static_cast<int>(patience.count()));
  return piece;
}

}  // namespace tilescope
