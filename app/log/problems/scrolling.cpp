#include "log/problems/scrolling.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr std::uint64_t least_misfits = 20;

/// Whether something that can stop the box lies in the part of its move that it did not make on that axis.
bool has_stopper(const Map& map, Box box, Axis axis, double lost) {
  const Box ahead =
      hull(box, {box.at + oriented(axis, lost + std::copysign(box.size[axis] / 8, lost), 0.0), box.size});
  box = grown(ahead, oriented(axis, 0.0, box.size[other(axis)] / -64));
  return map.any(map.covered(box), flag::wall | (axis == Axis::y && lost > 0 ? flag::one_way : 0));
}

/// Whether the box is deep in a wall, or stands on nothing. A solver's small faults do not count.
bool is_misfit(const Map& map, const Box& end, double fall_lost) {
  return !is_free(map, shrunk(end, end.size / 8)) ||
         (fall_lost > 0 && !has_stopper(map, end, Axis::y, fall_lost));
}

}  // namespace

void ScrollCheck::add(const JudgedMove& move) {
  const Map& map = *move.segment->map;
  const Frame& frame = move.frame;
  const Vec2 tile = map.layout().tile;
  const double pixel = pixel_of(tile);
  const Vec2 jump = last_end_ - frame.start().at;
  const bool is_same_map = std::exchange(map_, &map) == &map || move.segment->begins_with_set;
  const bool goes_on =
      is_same_map && !move.logged.skip && longest(jump) <= longest(last_move_) + longest(tile) / 2;
  scroll_ = goes_on ? scroll_ + jump : Vec2{};
  put_back_ += goes_on && longest(jump) > pixel / 4 && dot(jump, last_move_) > 0 ? 1U : 0U;
  last_end_ = frame.end().at;
  last_move_ = frame.query.step.move;
  const Verdict verdict = frame.judgement.verdict;
  if (verdict == Verdict::unjudged || verdict == Verdict::invalid || !frame.query.step.solids.empty()) return;

  ++moves_;
  const bool has_scrolled = longest(scroll_) > longest(tile) / 2;
  if (verdict == Verdict::ok && !has_scrolled) return;
  const Vec2 lost = frame.target().at - frame.end().at;
  const bool stands_still = std::abs(displacement(frame).x) <= move.settings.tolerance && lost.x != 0;
  if (stands_still && !has_stopper(map, {frame.end().at + scroll_, frame.end().size}, Axis::x, lost.x))
    scroll_.x += lost.x;
  // A game in whole pixels loses a fraction of any fall, with no floor near.
  const double least_lost = move.settings.habits.numbers == Numbers::whole ? 1 : pixel / 8;
  const double fall_lost = last_move_.y > 0 && lost.y >= least_lost ? lost.y : 0;
  const unsigned misfit = is_fault(verdict) && is_misfit(map, frame.end(), fall_lost) ? 1U : 0U;
  misfits_ += misfit;
  if (!has_scrolled) return;
  ++scrolled_;
  misfits_as_logged_ += misfit;
  misfits_scrolled_ += is_misfit(map, placed_at(frame.end(), frame.end().at + scroll_), fall_lost) ? 1U : 0U;
}

bool ScrollCheck::is_shown() const {
  return misfits_as_logged_ >= least_misfits && 20 * misfits_as_logged_ >= scrolled_ &&
         misfits_as_logged_ >= 4 * misfits_scrolled_;
}

bool ScrollCheck::is_suggested() const {
  return misfits_ >= least_misfits && 20 * misfits_ >= moves_ && 8 * put_back_ >= moves_;
}

std::string ScrollCheck::words() const {
  if (!is_shown())
    return fmt::format(
        "After {} of its moves the box is put back, and in {} it is deep in a wall or stands on nothing.",
        percentage(put_back_, moves_), percentage(misfits_, moves_));
  return fmt::format(
      "The box is held in place as it moves, and {} then end deep in a wall or on nothing. With that motion "
      "added "
      "back as a scroll, {} do.",
      counted(misfits_as_logged_, "move"), with_commas(misfits_scrolled_));
}

}  // namespace tilescope
