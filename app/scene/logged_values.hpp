// What a game says of a move besides its geometry. It is kept as JSON, and read only when it is shown.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

/// One of the game's own numbers, flags or words.
struct GameValue {
  std::string name;
  std::string text;
  std::optional<double> number{};  ///< A flag is 0 or 1.
};

/// The JSON under that key of a move's extras, or null.
const std::string* extra_of(const LoggedMove& logged, std::string_view key);
std::vector<GameValue> values_of(const LoggedMove& logged);
/// What the game gives as `on_floor`, if anything.
std::optional<bool> on_floor_of(const LoggedMove& logged);
/// "vy 3.5, state fall".
std::string values_words(const LoggedMove& logged);

}  // namespace tilescope
