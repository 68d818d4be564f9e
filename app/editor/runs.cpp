#include "editor/runs.hpp"

#include "render/lane_view.hpp"

namespace tilescope {
namespace {

constexpr std::chrono::milliseconds patience{8};

FaultScanner::Work scanner_work(const StepperFactory& make_stepper) {
  struct Steppers {
    std::unique_ptr<Stepper> own;
    std::unique_ptr<Stepper> rival;
    std::optional<Lane> rival_lane;
  };
  return [make_stepper, held = std::make_shared<Steppers>()](const FaultMapRequest& request,
                                                             const FaultScanner::Turn& turn) {
    try {
      if (!held->own) held->own = make_stepper(request.lane);
      if (held->rival_lane != request.rival)
        held->rival = request.rival ? make_stepper(*request.rival) : nullptr;
      held->rival_lane = request.rival;
      scan_faults(
          request, *held->own, held->rival.get(), [&](const FaultMap& faults) { turn.publish(faults); },
          [&] { return turn.superseded(); }, turn.stop);
    } catch (const std::exception&) {
      turn.publish({});  // The lane itself shows why it cannot run.
    }
  };
}

}  // namespace

void Runs::match_lanes(const Scene& scene) {
  const Lane* leader = find_lane(scene, scene.follow);
  const std::optional<Lane> followed = leader != nullptr ? std::optional(*leader) : std::nullopt;
  std::vector<LiveLane> matched;
  for (const Lane& lane : scene.lanes) {
    const auto same = std::find_if(lanes_.begin(), lanes_.end(), [&](const LiveLane& live) {
      return live.runner && live.lane == lane && live.leader == followed;
    });
    LiveLane& live = matched.emplace_back(same != lanes_.end() ? std::move(*same) : LiveLane{lane, followed});
    if (!live.runner) live.runner = std::make_unique<LaneRunner>(lane_work(lane, make_stepper_), wake_);
    live.tolerance = tolerance_of(lane, *scene.map);
  }
  if (matched.size() != lanes_.size() && !matched.empty()) matched[0].marked = {};
  lanes_ = std::move(matched);
}

void Runs::update(const RunRequest& request) {
  const bool changed = request != request_;
  if (request.scene != request_.scene) match_lanes(*request.scene);
  request_ = request;
  for (LiveLane& live : lanes_) {
    if (changed) live.runner->submit(request);
  }
  const Clock::time_point deadline = changed ? Clock::now() + patience : Clock::time_point();
  for (LiveLane& live : lanes_) {
    if (auto run = live.runner->latest(deadline)) live.run = std::move(run);
  }
  update_marks();
}

void Runs::update_marks() {
  const Track none;
  std::size_t first = SIZE_MAX;
  std::size_t end = 0;
  for (LiveLane& live : lanes_) {
    const Track& track = live.run->tracks && request_.box < live.run->tracks->size()
                             ? (*live.run->tracks)[request_.box]
                             : none;
    const std::size_t same = track.shared_with(live.marked);
    if (same != track.size() || same != live.marks.size()) first = std::min(first, same);
    live.marked = track;
    live.marks.resize(track.size());
    end = std::max(end, track.size());
  }
  std::vector<const Frame*> results(lanes_.size());
  for (std::size_t index = first; index < end; ++index) {
    bool alike = true;
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
      results[lane] = index < lanes_[lane].marked.size() ? &lanes_[lane].marked[index] : nullptr;
      alike = alike && results[lane] != nullptr && results[lane]->result.at == results[0]->result.at;
    }
    const std::vector<bool> odd = alike ? std::vector<bool>() : disagreeing(results);
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
      if (results[lane] == nullptr) continue;
      lanes_[lane].marks[index] = static_cast<std::uint8_t>(
          static_cast<int>(results[lane]->judgement.verdict) + (!alike && odd[lane] ? mark_disagrees : 0));
    }
  }
}

void Runs::scan(std::size_t lane, const std::optional<FaultMapRequest>& request) {
  LiveLane& live = lanes_[lane];
  if (!request) {
    live.scanner.reset();
  } else if (request != live.scanning) {
    if (!live.scanner) live.scanner = std::make_unique<FaultScanner>(scanner_work(make_stepper_), wake_);
    live.scanner->submit(*request);
  }
  live.scanning = request;
  std::shared_ptr<const FaultMap> faults = live.scanner ? live.scanner->latest() : nullptr;
  if (faults && faults->samples.empty()) faults = nullptr;
  if (faults && faults != live.faults)
    live.fault_samples->set_bytes(faults->lattice.count, faults->samples.data());
  live.faults = faults;
}

void Runs::reload(const Lane& lane) {
  for (LiveLane& live : lanes_) {
    live.scanner.reset();
    live.scanning.reset();
    if (live.lane.spec != lane.spec && (!live.leader || live.leader->spec != lane.spec)) continue;
    live.runner = std::make_unique<LaneRunner>(lane_work(live.lane, make_stepper_), wake_);
    live.runner->submit(request_);
  }
}

std::vector<const Frame*> Runs::frames(std::size_t box, std::size_t number) const {
  std::vector<const Frame*> found;
  for (const LiveLane& live : lanes_) found.push_back(live.run->frame(box, number));
  return found;
}

std::vector<bool> Runs::disagreeing(const std::vector<const Frame*>& frames) const {
  std::vector<double> tolerances;
  for (const LiveLane& live : lanes_) tolerances.push_back(live.tolerance);
  return odd_ones_out(frames, tolerances);
}

bool Runs::is_idle() const {
  return std::all_of(lanes_.begin(), lanes_.end(), [](const LiveLane& live) {
    return live.runner->is_idle() && live.runner->latest() == live.run &&
           (!live.scanner || live.scanner->is_idle());
  });
}

}  // namespace tilescope
