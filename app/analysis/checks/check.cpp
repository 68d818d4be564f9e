#include "analysis/checks/check.hpp"

#include <utility>

namespace tilescope {

bool is_from_check(Cause cause) {
  return std::ranges::count(all_checks, cause, &Check::cause) > 0 || info_of(cause).is_in_level;
}

void FrameWindow::go_to(const LoggedMove& logged) {
  logged_ = &logged;
  if (!logged.game_frame) return;
  const std::int64_t game_frame = *logged.game_frame;
  // A game may log several moves in one frame. Anything may have happened in a frame that it leaves out.
  if (game_frame < game_frame_ || (game_frame > game_frame_ && game_frame - 1 != game_frame_)) last_.reset();
  game_frame_ = game_frame;
}

std::shared_ptr<const Symptom> FrameWindow::add(const Map& map, const Frame& frame,
                                                const JudgeSettings& settings,
                                                std::span<const Check> checks) {
  const LoggedMove* logged = std::exchange(logged_, nullptr);
  const Verdict verdict = frame.judgement.verdict;
  ++number_;
  // No check can say anything about a frame that has no result or was not judged.
  if (verdict == Verdict::invalid || verdict == Verdict::unjudged) {
    last_.reset();
    return nullptr;
  }
  const WatchedFrame now{frame.first().start(), frame.last().query.step.move, frame.last().end(), verdict};
  const Watched watched{map, settings, frame, now, last_ ? &*last_ : nullptr, logged, number_};
  std::shared_ptr<const Symptom> found;
  // Each check has its memory to keep up, so all of them run.
  for (const Check& check : checks) {
    std::optional<Symptom> symptom = check.look(watched, memory_);
    if (!symptom || found) continue;
    if (is_fault(verdict)) {
      const std::uint32_t frames = std::max(symptom->ruling.frames, frame.judgement.frames);
      symptom->ruling = frame.judgement;
      symptom->ruling.frames = frames;
    }
    if (symptom->diagnosis.cause == Cause::unknown) symptom->diagnosis.cause = check.cause;
    found = std::make_shared<const Symptom>(std::move(*symptom));
  }
  last_ = now;
  return found;
}

}  // namespace tilescope
