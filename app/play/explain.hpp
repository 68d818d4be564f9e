// A trace and a verdict in words, for the Why panel and `run --trace`.
#pragma once

#include "play/player.hpp"

namespace tilescope {

struct Decision {
  std::size_t event = 0;  ///< The last event of the trace that this decision covers.
  std::string_view kind;  ///< A stable word, for JSON output.
  std::string subject;    ///< "Tile (3, 3)".
  std::string numbers;    ///< "diffX -10, diffY -16". May be empty.
  std::string sentence;
  std::optional<Cell> cell{};
};

/// A push is told together with the comparison that led to it, so there are fewer decisions than events.
std::vector<Decision> explain(const Trace& trace, std::size_t most = SIZE_MAX);

/// "ejected by 16 px".
std::string verdict_label(const Judgement& judgement);
/// "up 16", "left 3 and up 2", or "nowhere".
std::string push_words(Vec2 push);

}  // namespace tilescope
