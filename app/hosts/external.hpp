// Users' solvers. On a desktop each runs in a child process, so nothing that it does can take the program
// down.
#pragma once

#include <mutex>

#include "base/lists.hpp"
#include "play/stepper.hpp"

namespace tilescope {

/// Which code the user has agreed to run. It is no part of a scene, so no file can bring it along. It is for
/// the code, whatever a lane's options. Any thread may use this.
class Consent {
 public:
  void allow(const Lane& lane) {
    const std::lock_guard lock(mutex_);
    sources_.push_back(lane.source);
  }

  bool allows(const Lane& lane) const {
    const std::lock_guard lock(mutex_);
    return !runs_code(lane) || is_one_of(lane.source, sources_);
  }

 private:
  mutable std::mutex mutex_;
  std::vector<SolverSource> sources_;
};

enum class LogKind : std::uint8_t { printed, warning };

/// Gets what a solver printed, or a warning about it. It may be called from any thread.
using SolverLog = std::function<void(const std::string& lane, LogKind kind, std::string_view text)>;

/// Hears at once of a reply that is overdue, which frames may take much longer to show. It may be called from
/// any thread.
using HangReport = std::function<void(LaneId lane, const std::string& message)>;

struct ExternalSetup {
  Path host_program;  ///< Tilescope itself, which hosts scripts and plugins.
  std::shared_ptr<const Consent> consent;
  SolverLog log{};
  std::optional<double> timeout{};  ///< In seconds, in place of each lane's own.
  HangReport on_hang{};
};

/// Whether this is a browser, and the lane is a plugin or a program.
bool needs_desktop(const Lane& lane);

/// Makes steppers for every kind of lane. It throws an Error for code that the user has not agreed to run.
StepperFactory stepper_factory(ExternalSetup setup);

/// Changes when a file that the lane's solver is made of changes.
std::vector<FileStamp> source_stamps(const Lane& lane);

/// The first argument that turns the program into a host.
inline constexpr std::string_view host_argument = "--host-solver";
/// Serves a `lua:` or `plugin:` spec on standard input and output until the input ends.
int run_host(const std::string& spec);

}  // namespace tilescope
