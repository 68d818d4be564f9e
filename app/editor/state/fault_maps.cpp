#include "editor/state/fault_maps.hpp"

namespace tilescope {
namespace {

class ScanWork {
 public:
  explicit ScanWork(StepperFactory make_stepper) : make_stepper_(std::move(make_stepper)) {}

  SliceOutcome<FaultMap> run_slice(const FaultMapRequest& request, const TimeSlice& slice) {
    try {
      // The first pass always ends, so that a drag has something to show.
      if (!scan_ || (scan_->has_picture() && scan_->request() != request)) begin(request);
      if (!scan_->scan(slice)) return {};
      return {.result = scan_->faults(), .finished = scan_->faults().complete && scan_->request() == request};
    } catch (const std::exception&) {
      scan_.reset();
      return {.result = FaultMap{}, .finished = true};  // The lane itself shows why it cannot run.
    }
  }

 private:
  void begin(const FaultMapRequest& request) {
    scan_.reset();
    if (!stepper_) stepper_ = make_stepper_(request.lane);
    if (rival_lane_ != request.rival) rival_ = request.rival ? make_stepper_(*request.rival) : nullptr;
    rival_lane_ = request.rival;
    scan_.emplace(request, *stepper_, rival_.get());
  }

  StepperFactory make_stepper_;
  std::unique_ptr<Stepper> stepper_;
  std::unique_ptr<Stepper> rival_;
  std::optional<Lane> rival_lane_;
  std::optional<FaultScan> scan_;
};

}  // namespace

void FaultMaps::request(const std::vector<FaultMapRequest>& requests, const StepperFactory& make_stepper) {
  std::erase_if(scans_, [&](const auto& entry) {
    return std::ranges::count(requests, entry.second.request->lane, &FaultMapRequest::lane) == 0;
  });
  for (const FaultMapRequest& wanted : requests) {
    LaneScan& scan = scans_[wanted.lane.id];
    if (!scan.task) {
      scan.task = std::make_unique<LatestRequestTask<FaultMapRequest, FaultMap>>(
          scheduler_, std::bind_front(&ScanWork::run_slice, std::make_shared<ScanWork>(make_stepper)),
          on_result_);
    }
    if (scan.request != wanted) scan.task->submit(wanted);
    scan.request = wanted;
    if (auto latest = scan.task->latest(); latest != scan.picture.map) scan.picture.set(std::move(latest));
  }
}

const FaultPicture* FaultMaps::picture_of(LaneId lane) const {
  const FaultPicture* picture = scans_.contains(lane) ? &scans_.at(lane).picture : nullptr;
  return picture != nullptr && picture->map && !picture->map->samples.empty() ? picture : nullptr;
}

bool FaultMaps::is_idle() const {
  return std::ranges::all_of(
      scans_, [](const auto& entry) { return entry.second.task->is_idle(entry.second.picture.map); });
}

}  // namespace tilescope
