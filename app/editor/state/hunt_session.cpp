#include "editor/state/hunt_session.hpp"

#include <utility>

#include "base/error.hpp"
#include "hunt/levels.hpp"
#include "platform/threads.hpp"

namespace tilescope {

bool can_hunt_in(const OpenScene& open, const Lane& lane) {
  return !lane.is<Recording>() && open.may_run(lane);
}

std::vector<Lane> lanes_to_hunt(const OpenScene& open, HuntScope scope) {
  std::vector<Lane> lanes;
  for (const Lane& lane : open.scene().lanes) {
    if (can_hunt_in(open, lane) && (scope == HuntScope::every_lane || &lane == open.selected_lane()))
      lanes.push_back(lane);
  }
  return lanes;
}

Path unsaved_script_of(const std::vector<Lane>& lanes, const Scripts& scripts) {
  for (const Path& path : scripts.unsaved()) {
    const auto may_run_it = [&](const Lane& lane) {
      return lane.is<Script>() &&
             !path.lexically_relative(code_file_of(lane).parent_path()).string().starts_with("../");
    };
    if (std::ranges::any_of(lanes, may_run_it)) return path;
  }
  return {};
}

HuntSession::HuntSession(const OpenScene& open, const HuntSettings& settings, HuntScope scope)
    : scheduler_(open.services.scheduler),
      make_stepper_(open.make_stepper()),
      options_(settings.options),
      scope_(scope),
      level_{open.scene().map, open.scene().solids},
      place_(open.is_unsaved_example() ? "this example's map" : "your map") {
  const Vec2 tile = settings.tile.value_or(level_.map->layout().tile);
  if (const SceneBox* box = open.selected_box(); box != nullptr && settings.follow_box)
    take_box(options_, box->box);
  validate(options_, tile);
  for (const Lane& lane : lanes_to_hunt(open, scope)) {
    waiting_.push_back(lane);
    solver_stamps_[lane.id] = source_stamps(lane);
  }
  if (waiting_.empty()) fail("there is no solver to hunt in; add or select one in the Lanes tab");
  // One core is left for the window.
  options_.jobs = std::max(2U, core_count()) - 1;
  options_.is_generated = settings.generated;
  options_.vary = options_.vary && settings.generated && options_.mode != HuntMode::exhaustive;
  if (!settings.generated) return;
  level_ = {share(generated_level(options_, tile))};
  place_ = "generated tiles";
}

std::optional<LaneReport> HuntSession::poll_lane(const Lane& lane) {
  if (!hunt_ && stopped_) return LaneReport{lane, {.end = HuntEnd::stopped}};
  try {
    if (!hunt_) {
      hunt_.emplace(scheduler_, level_, lane, options_, make_stepper_);
      started_ = Clock::now();
    }
    if (!hunt_->poll()) return std::nullopt;
    return LaneReport{lane, hunt_->report()};
  } catch (const std::exception& error) {
    return LaneReport{.lane = lane, .error = error.what()};
  }
}

bool HuntSession::is_about(const Map& map) const {
  return map.size() == level_.map->size() && map.layout().origin == level_.map->layout().origin &&
         map.layout().tile == level_.map->layout().tile;
}

bool HuntSession::watch_solvers() {
  bool changed = false;
  for (std::size_t index = 0; index < reports_.size(); ++index) {
    LaneReport& done = reports_[index];
    if (!runs_code(done.lane)) continue;
    const std::vector<FileStamp> stamps = source_stamps(done.lane);
    if (std::exchange(solver_stamps_[done.lane.id], stamps) == stamps) continue;
    done.is_outdated = changed = true;
    if (done.report.problems.empty()) continue;
    done.rechecks.clear();
    rechecks_[index] = std::make_unique<Job<std::vector<Recheck>>>(
        scheduler_, [rechecker = std::make_shared<Rechecker>(done.report.problems, make_stepper_)](
                        const TimeSlice& slice) { return rechecker->run(slice); });
  }
  return changed;
}

void HuntSession::poll() {
  const auto done =
      std::ranges::find_if(rechecks_, [](const auto& entry) { return entry.second->is_done(); });
  if (done != rechecks_.end()) {
    const auto rechecked = rechecks_.extract(done);
    reports_[rechecked.key()].rechecks = rechecked.mapped()->take();
  }
  while (is_running()) {
    std::optional<LaneReport> ended = poll_lane(waiting_.front());
    if (!ended) return;
    reports_.push_back(std::move(*ended));
    hunt_.reset();
    waiting_.pop_front();
  }
}

void HuntSession::stop() {
  // The causes take as long as the machine needs, since the user can cut them short.
  const std::chrono::hours patience(std::exchange(stopped_, true) ? 0 : 24);
  if (hunt_) hunt_->stop(patience);
}

}  // namespace tilescope
