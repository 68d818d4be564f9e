// Copying a game, and what each engine needs done to the copy.
#pragma once

#include "explore/game.hpp"

namespace tilescope {

/// By their paths from the folder, sorted. It leaves out what no game reads, such as `.git`. Throws an Error
/// past the limits.
std::vector<Path> game_files(const Path& folder);
void copy_game(const ReadyGame& game, const std::vector<Path>& files, const GameSetup& setup);
/// The full path of a program that is named by its path or is on the PATH, or nothing.
std::optional<Path> find_program(const Path& name, const Path& folder = {});
/// The variables that send what a program saves for its user to that folder.
std::map<std::string, std::string> saves_in(const Path& folder);

void prepare_godot_game(ReadyGame& game, const GameSetup& setup);
void prepare_kit_game(ReadyGame& game, const GameSetup& setup);

}  // namespace tilescope
