// Galleries: clickable cards in as many columns as fit.
#pragma once

#include "editor/widgets/widgets.hpp"

namespace tilescope {

struct CardGrid {
  Vec2 corner;
  Vec2 card;
  double gap = 0;
  std::size_t columns = 1;
  std::size_t count = 0;

  Box place(std::size_t index) const;
  /// Takes the grid's room from the layout. Call it after the cards.
  void end() const;
};

/// It starts at the cursor. The cards are widened to fill the line.
CardGrid card_grid(const Look& look, Vec2 least_card, std::size_t count);
/// A blank card for the caller to draw on. Returns whether it was clicked.
bool card(const Look& look, const char* id, const Box& place, bool selected = false);

}  // namespace tilescope
