// Applying the user's choices, or our guesses, to a level's layers and values.
#pragma once

#include "import/level.hpp"

namespace tilescope {

std::vector<std::size_t> chosen_layers(const Level& level, const ImportChoices& choices);

/// For each of `layers`, what each of its values becomes.
std::vector<std::vector<Tile>> chosen_tiles(const Level& level, const std::vector<std::size_t>& layers,
                                            const ImportChoices& choices, std::vector<std::string>& warnings);

/// The first few of many names, for a message.
std::string some_of(std::vector<std::string> names);

}  // namespace tilescope
