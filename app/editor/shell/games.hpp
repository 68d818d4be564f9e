// Opening the user's game, and what the window does with it.
#pragma once

#include "editor/shell/editor.hpp"

namespace tilescope {

void choose_game(Editor& editor);
/// Shows its level if that can be read, and runs nothing.
void open_game(Editor& editor, const GameSpec& spec);
/// For a level that has just been opened. It does nothing unless that is in a Godot project.
void adopt_game_of(Editor& editor, const Path& level);
/// Offers to play it in its game.
void open_replay(Editor& editor, const Path& path);

/// Whether the user's scene is the level that was explored.
bool is_level_shown(const OpenScene& own, const LevelCoverage& coverage);

// The rest need a game. Those that run it ask first, once.
void play_game(Editor& editor);
void explore_game(Editor& editor);
void choose_godot(Editor& editor);
/// Whether a problem or a bookmark is selected that these two can do something with.
bool has_moment_to_replay(const Editor& editor);
void replay_selected(Editor& editor);
void save_selected_replay(Editor& editor);
/// Shows the moves that lead to it, on top of the level.
void open_explored(Editor& editor, const Problem& problem, const Occurrence& occurrence);
/// Follows its log once it is played, and shows its level once that is explored.
void take_game_news(Editor& editor);

}  // namespace tilescope
