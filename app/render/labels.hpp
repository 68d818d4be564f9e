// Labels on a canvas. They never cover one another, and only the few that say most are drawn unasked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/pen.hpp"

namespace tilescope {

/// A label of this priority or more is drawn at any zoom, during playback, and however many there are.
inline constexpr int essential_priority = 9;

struct Label {
  std::string text;
  Vec2 anchor;  ///< On the screen.
  Vec2 away;    ///< The side of the anchor that it would best be on, as -1, 0 or 1 on each axis.
  Colour colour = 0;
  int priority = 0;        ///< Higher ones choose first. One with no room left is not drawn.
  bool is_detail = false;  ///< It is drawn only when asked for.
  bool is_name = false;    ///< It is about another box, so it does not count among the few.
};

/// Which labels are wanted besides the few.
struct MoreLabels {
  bool all = false;
  std::optional<Vec2> pointer{};  ///< Over something that is drawn, it brings out the nearest ones.
};

struct LabelRoom {
  std::vector<Box> busy{};   ///< Labels keep off these if they can.
  std::vector<Box> taken{};  ///< And off these always.
};

/// The size of a length, with no exponent however small it is: "7", "0.08", "0.00000012".
std::string pixel_words(double length);
/// Those to draw, in the order in which they choose their places.
std::vector<Label> chosen_labels(const Pen& pen, std::vector<Label> labels, const LabelRoom& room,
                                 const MoreLabels& more);
void draw_labels(const Pen& pen, std::vector<Label> labels, LabelRoom room);

}  // namespace tilescope
