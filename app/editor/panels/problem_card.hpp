// The one card for a problem, wherever it was found.
#pragma once

#include "editor/widgets/widgets.hpp"
#include "hunt/recheck.hpp"

namespace tilescope {

/// Before scaling, for card_grid().
inline constexpr Vec2 least_problem_card{200, 92};

struct ProblemCard {
  const Problem& problem;
  bool is_selected = false;
  std::optional<std::size_t> pin_index{};  ///< If it has pins on the level, the number and colour of those.
  const Recheck* recheck = nullptr;        ///< Null until it has been tried again.
  bool has_summary = false;  ///< In place of its verdict and place. It is for draw_listed_card().
};

struct CardInput {
  bool is_hovered = false;
  std::optional<std::size_t>
      clicked{};  ///< The index of an occurrence. The card itself stands for the first.
};

/// "no-snap", or "no-snap (likely)" if nothing has confirmed it.
std::string cause_words(const Problem& problem);
/// What to change, and the likeliest line.
void draw_fix(const Look& look, const Problem& problem);

/// The caller gives each card an ImGui id of its own.
CardInput draw_problem_card(const Look& look, const Box& place, const ProblemCard& shown);
/// The same as the next item of a list, as wide as that and as high as its summary needs.
CardInput draw_listed_card(const Look& look, const ProblemCard& shown);
/// Previous, next and "Place 2 of 5". Returns the place that was asked for. `whose` may be empty.
std::optional<std::size_t> draw_place_buttons(const Look& look, std::size_t place, std::size_t count,
                                              std::string_view whose = {});

}  // namespace tilescope
