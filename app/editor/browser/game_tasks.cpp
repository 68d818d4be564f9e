// A page can run no game, so there is never a GameSession to call, and the explorer is not linked.
#include "editor/state/game_session.hpp"

namespace tilescope {

// NOLINTBEGIN(readability-convert-member-functions-to-static, performance-unnecessary-value-param): a
// desktop's do more
void GameSession::play(std::shared_ptr<const ReadyGame> /*ready*/) {}

void GameSession::explore() {}

void GameSession::show_replay(const Replay& /*replay*/, const std::string& /*key*/) {}

void GameSession::replay_all() {}

Job<std::string>::Work GameSession::saving(PlayedMoment /*moment*/, Path /*path*/) const {
  return {};
}
// NOLINTEND(readability-convert-member-functions-to-static, performance-unnecessary-value-param)

}  // namespace tilescope
