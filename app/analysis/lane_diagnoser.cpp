#include "analysis/lane_diagnoser.hpp"

namespace tilescope {

Diagnosis LaneDiagnoser::diagnose(const Scene& scene, const Frame& fault, const Frame& first_fault,
                                  const JudgeSettings& settings, const std::stop_token& stop) {
  const auto is_profiled = [&] {
    return std::ranges::equal(profiled_, scene.boxes, {}, {}, &SceneBox::drive);
  };
  if (last_map_.lock() != scene.map || !is_same_outcome(last_fault_, first_fault)) {
    if (lane_.is<Recording>() && (last_map_.lock() != scene.map || !is_profiled())) {
      profiled_.clear();
      for (const SceneBox& box : scene.boxes) profiled_.push_back(box.drive);
      profile_ = profile_of(scene);
    }
    const bool can_ask = !lane_.is<Recording>() && needs_experiments(*scene.map, first_fault);
    if (can_ask && !stepper_) stepper_ = make_stepper_(lane_);
    last_diagnosis_ =
        can_ask ? tilescope::diagnose(scene.map, first_fault, settings, *stepper_, Detail::full, stop)
                : diagnose_by_geometry(*scene.map, first_fault, settings, profile_);
    last_map_ = stop.stop_requested() ? nullptr : scene.map;
    last_fault_ = first_fault;
  }
  if (is_same_outcome(fault, first_fault)) return last_diagnosis_;
  return {last_diagnosis_.cause, evidence_of(*scene.map, fault, settings),
          "The box has been in the wall since an earlier frame, which has the cause."};
}

}  // namespace tilescope
