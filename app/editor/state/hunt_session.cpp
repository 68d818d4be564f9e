#include "editor/state/hunt_session.hpp"

#include "base/error.hpp"
#include "hunt/levels.hpp"
#include "platform/threads.hpp"

namespace tilescope {

HuntSession::HuntSession(const OpenScene& open, const HuntSettings& settings)
    : scheduler_(open.services.scheduler),
      make_stepper_(open.make_stepper()),
      options_(settings.options),
      map_(open.scene().map),
      place_(open.is_finding ? "a finding's map" : "your map") {
  const Vec2 tile = map_->layout().tile;
  validate(options_, tile);
  for (const Lane& lane : open.scene().lanes) {
    if (!lane.is<Recording>() && open.may_run(lane)) waiting_.push_back(lane);
  }
  if (waiting_.empty()) fail("there is no solver to hunt in; add one in the Lanes tab");
  // One core is left for the window.
  options_.jobs = std::max(2U, core_count()) - 1;
  options_.is_generated = settings.generated;
  options_.vary = options_.vary && settings.generated && options_.mode != HuntMode::exhaustive;
  if (!settings.generated) return;
  map_ = share(generated_level(options_, tile));
  place_ = "generated tiles";
}

std::optional<LaneReport> HuntSession::poll_lane(const Lane& lane) {
  if (!hunt_ && stopped_) return LaneReport{lane, {.end = HuntEnd::stopped}};
  try {
    if (!hunt_) {
      hunt_.emplace(scheduler_, map_, lane, options_, make_stepper_);
      started_ = Clock::now();
    }
    if (!hunt_->poll()) return std::nullopt;
    return LaneReport{lane, hunt_->report()};
  } catch (const std::exception& error) {
    return LaneReport{.lane = lane, .error = error.what()};
  }
}

void HuntSession::poll() {
  while (is_running()) {
    std::optional<LaneReport> ended = poll_lane(waiting_.front());
    if (!ended) return;
    reports_.push_back(std::move(*ended));
    hunt_.reset();
    waiting_.pop_front();
  }
}

void HuntSession::stop() {
  stopped_ = true;
  if (hunt_) hunt_->stop();
}

}  // namespace tilescope
