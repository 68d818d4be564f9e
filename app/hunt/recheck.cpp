#include "hunt/recheck.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace tilescope {

namespace {

/// The first frame of the scene's box that has a fault, or else its last. If a check found it, also the
/// cause.
std::pair<Frame, Cause> replayed(LanePlayer& player, const Scene& scene, const std::stop_token& stop) {
  const SceneBox& box = scene.boxes.front();
  LanePlayer::Progress progress = player.start(scene, box);
  FrameWindow window;
  Frame frame;
  while (progress.frames_done < frame_count(box) && !is_fault(frame.judgement.verdict)) {
    frame = player.advance(scene, box, progress, nullptr, stop);
    if (const auto symptom = window.add(*scene.map, frame, player.settings(*scene.map))) {
      frame.judgement = symptom->ruling;
      return {frame, symptom->diagnosis.cause};
    }
  }
  return {frame, Cause::unknown};
}

}  // namespace

std::string standing_words(const Recheck& recheck) {
  std::size_t failing = recheck.failing;
  for (const auto& [cause, count] : recheck.others) failing += count;
  if (recheck.failing > 0) return fmt::format("{} of {} still fail", failing, recheck.cases);
  if (recheck.unjudged > 0) return fmt::format("{} of {} unjudged", recheck.unjudged, recheck.cases);
  return recheck.passes() ? "Mended" : "Other faults left";
}

std::string mended_words(const std::vector<Recheck>& rechecks) {
  std::map<Cause, std::size_t> others;
  for (const Recheck& recheck : rechecks) {
    if (!recheck.is_mended()) return "";
    for (const auto& [cause, count] : recheck.others) others[cause] += count;
  }
  if (others.empty())
    return rechecks.empty() ? "" : "These cases all pass now. Hunt again, to look for others.";
  std::vector<std::string> parts;
  parts.reserve(others.size());
  for (const auto& [cause, count] : others)
    parts.push_back(fmt::format("{} in {}", name_of(cause), counted(count, "case")));
  return fmt::format("These causes are gone, but there is {}. Hunt again.", listed_in_words(parts));
}

Recheck Rechecker::recheck(const Problem& problem, const std::stop_token& stop) {
  Recheck now{problem.occurrences.size()};
  try {
    for (const Occurrence& occurrence : problem.occurrences) {
      const Scene& scene = occurrence.scene;
      if (!player_) player_.emplace(scene, scene.lanes.front(), make_stepper_);
      auto [frame, cause] = replayed(*player_, scene, stop);
      const Verdict verdict = frame.judgement.verdict;
      const bool is_example = now.passed.empty();
      if (is_example) now.example = frame;
      now.passed.push_back(verdict == Verdict::ok);
      if (verdict == Verdict::unjudged) ++now.unjudged;
      if (!is_fault(verdict)) continue;
      if (!is_example && cause == Cause::unknown && verdict != Verdict::invalid) {
        if (!experimenter_) experimenter_ = make_stepper_(scene.lanes.front());
        cause = diagnose(scene.map, frame, player_->settings(*scene.map), *experimenter_, Detail::cause_only,
                         stop)
                    .cause;
      }
      ++(is_example || cause == Cause::unknown || cause == problem.cause() ? now.failing : now.others[cause]);
    }
    return now;
  } catch (const Error&) {
    // It does not start any more, and its lane says why.
    return {now.cases, now.cases};
  }
}

std::optional<std::vector<Recheck>> Rechecker::run(const TimeSlice& slice) {
  while (done_.size() < problems_.size()) {
    done_.push_back(recheck(problems_[done_.size()], slice.stop));
    if (slice.is_over()) return std::nullopt;
  }
  return done_;
}

}  // namespace tilescope
