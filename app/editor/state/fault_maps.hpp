// The lanes' fault maps, scanned in the background and kept on the graphics card.
#pragma once

#include <map>

#include "base/latest_request.hpp"
#include "render/grid_painter.hpp"

namespace tilescope {

class FaultMaps {
 public:
  FaultMaps(Scheduler& scheduler, std::function<void()> on_result)
      : scheduler_(scheduler), on_result_(std::move(on_result)) {}

  /// Asks for these maps, one for a lane at most, drops all others, and takes in what has been scanned.
  void request(const std::vector<FaultMapRequest>& requests, const StepperFactory& make_stepper);
  void clear() { scans_.clear(); }

  /// Null until the lane has a map.
  const FaultPicture* picture_of(LaneId lane) const;
  /// Whether every scan has ended, and request() has taken it in.
  bool is_idle() const;

 private:
  struct LaneScan {
    std::unique_ptr<LatestRequestTask<FaultMapRequest, FaultMap>> task;
    std::optional<FaultMapRequest> request;
    FaultPicture picture;
  };

  Scheduler& scheduler_;
  std::function<void()> on_result_;
  std::map<LaneId, LaneScan> scans_;
};

}  // namespace tilescope
