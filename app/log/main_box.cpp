#include "log/main_box.hpp"

#include "base/text.hpp"

namespace tilescope {
namespace {

/// A box that has made no move for this many of the game's frames is gone.
constexpr double frames_until_gone = 60;
/// A player presses the key up to about three seconds after what they felt.
constexpr std::uint64_t slowest_reaction = 180;

bool is_held_back(const JudgedMove& move) {
  const Sides sides = sides_that_lose(move.frame, move.settings);
  return (sides & ~(move.settings.habits.floating ? 0 : bit(Direction::down))) != 0 &&
         move.frame.judgement.verdict != Verdict::unjudged;
}

}  // namespace

bool MainBox::gives_way_to(const JudgedMove& move) const {
  if (name_.empty()) return true;
  if (lowercase(name_) == lowercase(preferred_)) return false;
  if (lowercase(move.box) == lowercase(preferred_)) return true;
  return last_move_ && static_cast<double>(move.game_frame()) >
                           static_cast<double>(last_move_->game_frame()) + frames_until_gone;
}

void MainBox::add(const JudgedMove& move, const std::optional<Sighting>& sighting) {
  if (move.box != name_) {
    if (!gives_way_to(move)) return;
    name_ = move.box;
    last_fault_.reset();
  }
  if (last_move_ && last_move_->game_frame() != move.game_frame()) {
    ++frames_since_fault_;
    ++frames_since_stop_;
  }
  last_move_ = move;
  // An old move would keep its version of the map from being used again.
  if (frames_since_stop_ > slowest_reaction) last_stop_.reset();
  if (is_held_back(move)) {
    last_stop_ = move;
    frames_since_stop_ = 0;
  }
  if (!sighting) return;
  frames_since_fault_ = 0;
  if (!last_fault_ || sighting->begins_visit)
    last_fault_ = {move.serial, move.game_frame(), sighting->incident};
}

void MainBox::choose(const std::string& box) {
  if (box != name_) last_fault_.reset();
  preferred_ = name_ = box;
}

const JudgedMove& MainBox::felt_move() const {
  return last_stop_ && last_stop_->box == name_ ? *last_stop_ : last_move_.value();
}

std::optional<FaultSeen> MainBox::felt_fault() const {
  return frames_since_fault_ <= slowest_reaction ? last_fault_ : std::nullopt;
}

}  // namespace tilescope
