// The one card for a problem, wherever it was found.
#pragma once

#include "editor/actions/actions.hpp"
#include "editor/state/problem_list.hpp"

namespace tilescope {

struct ProblemCard {
  const Problem& problem;
  Standing standing = Standing::open;
  bool is_selected = false;
  std::optional<std::size_t> number{};  ///< If it has pins on the level, the number and colour of those.
  const Recheck* recheck = nullptr;     ///< Null until a hunt's has been tried again.
  std::string_view instead{};
};

/// What stands under the selected card.
struct CardDetails {
  std::size_t place = 0;
  std::size_t places = 0;
  std::string place_words{};
  std::string remark{};
  const GameSession* game = nullptr;  ///< Null unless it can be replayed there.
};

struct CardInput {
  bool is_hovered = false;
  bool is_clicked = false;
};

/// "no-snap", or "no-snap (likely)" if nothing has confirmed it.
std::string cause_words(const Problem& problem);
/// What to change, and the likeliest line.
void draw_fix(const Look& look, const Problem& problem);

/// As the next item of a list. The caller gives each card an ImGui id of its own.
CardInput draw_problem_card(const Look& look, const ProblemCard& shown);
/// Right after its card. The buttons act on the selected problem. Returns the place that was asked for.
std::optional<std::size_t> draw_card_details(const Look& look, Actions& actions, const ProblemCard& shown,
                                             const CardDetails& details);
/// What the last replay of a problem gave, if there was one.
void draw_replay_result(const GameSession& game, const Look& look, const std::string& key);

}  // namespace tilescope
