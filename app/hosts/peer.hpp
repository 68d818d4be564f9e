// Where a user's solver runs: in a child process, or in a browser inside the page.
#pragma once

#include "platform/child.hpp"
#include "scene/lane.hpp"

namespace tilescope {

class Peer {
 public:
  virtual ~Peer() = default;
  /// As Child::exchange. It returns within moments, or else once `is_given_up` says so.
  virtual bool exchange(std::string_view& input, std::string& output, std::string& errors,
                        const std::function<bool()>& is_given_up) = 0;
  /// As Child::finish. It says how the solver ended.
  virtual std::string finish(std::string& errors, std::chrono::milliseconds patience) = 0;
  virtual bool has_read_input() const = 0;
  /// The clock for the solver's timeout.
  virtual Clock::time_point now() const = 0;
  /// For a script that has not answered: the file and line of its loop, or an empty text if that is not found
  /// within the slice. `request` is the map and the move, or empty if the script is still loading.
  virtual std::string find_loop(std::string_view request, const TimeSlice& slice) = 0;
};

/// A desktop and a browser each define this. `host_program` is Tilescope itself, which hosts scripts and
/// plugins.
std::unique_ptr<Peer> start_peer(const Lane& lane, const Path& host_program);

}  // namespace tilescope
