// What the names in real projects say about collision.
#pragma once

#include <string_view>

#include "tilescope/map.hpp"

namespace tilescope {

/// An `actor` is someone or something that is met there, such as an enemy or an exit. It counts only if no
/// other word of the name says more, so "PlayerCollision" is collision.
enum class Meaning : std::uint8_t { none, collision, terrain, one_way, slope, harmless, scenery, actor };

/// Of the name of a layer, value, class or property.
Meaning meaning_of_name(std::string_view name);
/// Whether the player goes through what has this meaning.
bool is_passable(Meaning meaning);
/// Whether it says so outright, as "JumpThrough" does and "Platform" does not.
bool spells_one_way(std::string_view name);
bool names_one_way_layer(std::string_view name);
bool names_walls(std::string_view name);
/// Blocks, crates and the like: they are solid, but seldom all that is.
bool names_blocks(std::string_view name);
/// Whether it says that the thing is not meant to be seen.
bool names_barrier(std::string_view name);
/// What a value with this name is in a collision layer.
Tile tile_for_name(std::string_view name);
/// What an object with a name such as oWall is among actors of all kinds. Nothing if the name does not say.
std::optional<Tile> tile_for_entity(std::string_view name);
/// Whether the game moves it, so that its place in the level is only where it starts.
bool names_mover(std::string_view name);
/// Whether a body that the game moves is something to stand on or push, and no creature.
bool names_platform(std::string_view name);
/// How surely the name is that of the player's start. 0 if it is not.
int spawn_rank(std::string_view name);
/// The rank of "spawn" or "start", which do not say whose.
inline constexpr int bare_spawn_rank = 2;
/// Whether a layer is for something other than the player, as "EnemyCollision" is.
bool names_other_actor(std::string_view name);

}  // namespace tilescope
