#include "explore/by_hand.hpp"

namespace tilescope {

PlayedMoment replay_up_to(const GameSpec& game, const std::vector<PlayedStretch>& stretches,
                          std::int64_t frame, ReplayedProblem problem) {
  const auto has_begun = [&](const PlayedStretch& stretch) { return stretch.first_frame <= frame; };
  const auto stretch = std::find_if(stretches.rbegin(), stretches.rend(), has_begun);
  if (stretch == stretches.rend()) fail("The keys of that moment were not recorded.");
  PlayedMoment moment{{.game = game, .problem = std::move(problem)}, frame - stretch->first_frame};
  if (!stretch->scene.empty()) moment.replay.game.scene = stretch->scene;
  const std::int64_t end = frame + frames_after_fault;
  PlanStep step{};
  std::int64_t start = stretch->first_frame;
  for (const auto& [changed, keys] : stretch->keys) {
    if (changed >= end) break;
    step.frames = changed - start;
    add_step(moment.replay.plan, step);
    start = std::max(start, changed);
    step.keys = keys;
  }
  add_step(moment.replay.plan, {end - start, step.keys});
  return moment;
}

}  // namespace tilescope
