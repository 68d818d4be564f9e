#include "editor/state/game_session.hpp"

#include <utility>

#include "platform/threads.hpp"

namespace tilescope {

GameSession::GameSession(GameSpec game, Scheduler& scheduler)
    : spec(std::move(game)), scheduler_(scheduler), baseline_(usual_baseline_of(spec.folder / "game")) {
  // The window needs a core too.
  options.jobs = std::clamp(core_count() - 1, 1U, 8U);
  listing_ = std::make_unique<Job<std::vector<std::string>>>(
      scheduler, [listed = spec](const TimeSlice& slice) { return levels_of(listed, slice.stop); });
}

bool GameSession::watch_files() {
  const bool has_new_baseline = baseline_.watch();
  if (has_new_baseline) list_explored();
  if (explored_.empty() || activity_ != Activity::none || !sources_.has_changed()) return has_new_baseline;
  replay_all();
  return true;
}

bool GameSession::is_gone(const std::string& key) const {
  const auto found = news_.replayed.find(key);
  return found != news_.replayed.end() && found->second.outcome == ReplayResult::Outcome::is_gone;
}

void GameSession::set_ignored(std::size_t problem, bool is_ignored) {
  const LogProblem& found = news_.exploration->problems.at(problem).found;
  baseline_.rewrite([&](const Baseline& now) {
    return is_ignored ? now.text_ignoring(*news_.incidents, found)
                      : now.text_without(*news_.incidents, found);
  });
  list_explored();
}

void GameSession::list_explored() {
  explored_.clear();
  if (!news_.exploration) return;
  for (const ExploredProblem& explored : news_.exploration->problems) {
    explored_.push_back({key_of(explored.found.problem),
                         baseline_.baseline().new_faults(*news_.incidents, explored.found).count == 0});
  }
}

void GameSession::stop() {
  task_.reset();
  replay_.reset();
  poll();
}

void GameSession::poll() {
  for (std::unique_ptr<Job<bool>>* job : {&task_, &replay_}) {
    if (*job && (*job)->is_done()) std::exchange(*job, nullptr)->take();
  }
  if (!task_) activity_ = Activity::none;
  if (listing_ && listing_->is_done()) {
    std::vector<std::string> levels = std::exchange(listing_, nullptr)->take();
    shared_->update([&](News& news) { news.levels = std::move(levels); });
  }
  const std::shared_ptr<const Exploration> before = news_.exploration;
  shared_->update([&](const News& news) { news_ = news; });
  if (news_.exploration != before) list_explored();
}

}  // namespace tilescope
