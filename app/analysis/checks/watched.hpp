// What a check of the game loop is given, and what it gives back.
#pragma once

#include "analysis/diagnosis.hpp"

namespace tilescope {

/// The frames of a box are numbered from 1, so that 0 can stand for none.
using FrameNumber = std::uint64_t;

/// A log keeps 1,000 moves for a saved case, which must hold all the evidence of its fault.
inline constexpr FrameNumber oldest_evidence = 900;

struct WatchedFrame {
  Box start;
  Vec2 move;
  Box end;
  Verdict verdict = Verdict::ok;

  Vec2 gone() const { return end.at - start.at; }
  /// The part of the move that was not made.
  Vec2 lost() const { return move - gone(); }
  /// Whether the judge has found the box in a wrong place. A wrong report says nothing against its place.
  bool is_misplaced() const { return verdict != Verdict::ok && verdict != Verdict::misreported; }
};

struct Advice;

/// What is wrong on one frame, and why.
struct Symptom {
  /// A check picks the verdict that fits best, by which filters and baselines then know its fault.
  Ruling ruling;
  Diagnosis diagnosis;
  std::shared_ptr<const Advice> flaw{};  ///< What to change, if the move has run into a flaw of its level.
};

/// One judged frame of one box.
struct Watched {  // NOLINT(*-member-init): it cannot be made without its references
  const Map& map;
  const JudgeSettings& settings;
  const Frame& frame;
  const WatchedFrame& now;
  const WatchedFrame* last;  ///< Null if the frame before is missing, or was not judged.
  const LoggedMove* logged;  ///< Null in a hunt, whose game loop is Tilescope's own.
  FrameNumber number;

  /// A pixel of a game with 16 px tiles, by which speeds are large or small.
  double pixel() const;
  /// How far the game's rounding and its skin may take the box from where its move would.
  double slack() const {
    const double subpixels = subpixels_of(settings.habits);
    return settings.tolerance + settings.habits.skin + (subpixels > 0 ? 1 / subpixels : 0);
  }
  bool is_recent(FrameNumber then) const { return then != 0 && number - then < oldest_evidence; }
  /// Whether the box is in a wall by more than the tolerance. A cell with a shape counts as a whole wall.
  bool is_in_wall(const Box& box) const;
  /// Whether something that may be a floor is within a pixel of the feet.
  bool has_floor_under(const Box& box) const;

  /// A fault of this frame at that side of the box. It takes the frames from `first` on to show it.
  Symptom symptom(Judgement judgement, Direction side, FrameNumber first, std::string sentence) const;
};

}  // namespace tilescope
