// The files that make a game log its map and its moves. `kits/` has their text.
#pragma once

#include <array>

#include "platform/files.hpp"

namespace tilescope {

enum class Kit : std::uint8_t { godot4, godot3, love, pygame, js, c, csharp };

struct KitInfo {
  Kit value;
  std::string_view key;  ///< Also its folder in `kits/`, and its name among the embedded files.
  std::string_view title;
  std::string_view file;
};

inline constexpr std::array kit_infos{KitInfo{Kit::godot4, "godot4", "Godot 4", "tilescope.gd"},
                                      KitInfo{Kit::godot3, "godot3", "Godot 3", "tilescope.gd"},
                                      KitInfo{Kit::love, "love", "LÖVE", "tilescope.lua"},
                                      KitInfo{Kit::pygame, "pygame", "pygame", "tilescope.py"},
                                      KitInfo{Kit::js, "js", "JavaScript and Phaser", "tilescope.js"},
                                      KitInfo{Kit::c, "c", "C or C++", "tilescope.h"},
                                      KitInfo{Kit::csharp, "csharp", "C#", "Tilescope.cs"}};

/// Where a kit logs, in the game's folder.
inline constexpr std::string_view kit_log_name = "tilescope.jsonl";

/// The comment at its top, which says what to add to the game.
std::string instructions_of(Kit kit);
/// Returns its path. Throws an Error if anything else has that name, which is then left alone.
Path write_kit(Kit kit, const Path& folder);

}  // namespace tilescope
