#include "hunt/recheck.hpp"

#include "base/error.hpp"

namespace tilescope {

Frame Rechecker::last_frame(const Scene& scene, const std::stop_token& stop) {
  if (!player_) player_.emplace(scene, scene.lanes.front(), make_stepper_);
  const SceneBox& box = scene.boxes.front();
  LanePlayer::Progress progress = player_->start(scene, box);
  Frame frame;
  while (progress.frames_done < frame_count(box))
    frame = player_->advance(scene, box, progress, nullptr, stop);
  return frame;
}

bool Rechecker::still_shows(Cause cause, const Scene& scene, const std::stop_token& stop) {
  const Frame frame = last_frame(scene, stop);
  if (!is_fault(frame.judgement.verdict)) return false;
  if (frame.judgement.verdict == Verdict::invalid || !player_) return true;
  if (!experimenter_) experimenter_ = make_stepper_(scene.lanes.front());
  const Cause now =
      diagnose(scene.map, frame, player_->standard(*scene.map), *experimenter_, Detail::cause_only, stop)
          .cause;
  return now == cause || now == Cause::unknown;
}

Recheck Rechecker::recheck(const Finding& finding, const std::stop_token& stop) {
  std::vector<const Scene*> others;
  for (const std::optional<Scene>* scene : {&finding.worst, &finding.lead_up}) {
    if (*scene) others.push_back(&**scene);
  }
  for (const Occurrence& occurrence : finding.occurrences) others.push_back(&occurrence.scene);
  const std::size_t cases = others.size() + 1;
  try {
    const Frame smallest = last_frame(finding.scene, stop);
    std::size_t failing = is_fault(smallest.judgement.verdict) ? 1 : 0;
    for (const Scene* scene : others) failing += still_shows(finding.diagnosis.cause, *scene, stop) ? 1U : 0U;
    return {cases, failing, smallest};
  } catch (const Error&) {
    return {cases, cases};  // It does not start any more, and its lane says why.
  }
}

std::optional<std::vector<Recheck>> Rechecker::run(const TimeSlice& slice) {
  while (done_.size() < findings_.size()) {
    done_.push_back(recheck(findings_[done_.size()], slice.stop));
    if (slice.is_over()) return std::nullopt;
  }
  return done_;
}

}  // namespace tilescope
